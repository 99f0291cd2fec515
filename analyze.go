package assay

import (
	"context"
	"fmt"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// Analyze returns what holds in every run of the function named entry.
// arguments has a range for each of its own, or is nil for any.
func (m *Module) Analyze(ctx context.Context, entry string, arguments []ranges.Range) (facts *abstract.Facts, err error) {
	fn, err := m.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	if name, _ := fn.SymbolName(); fn.Parent() != m.op { // the facts must be about the values that the caller has
		if fn = new(ir.Symbols).In(m.op, name); fn == nil {
			return nil, fmt.Errorf("@%s exists only after the stage \"overloads\"", name)
		}
	}
	if arguments != nil {
		if err := checkRanges(fn, arguments); err != nil {
			return nil, err
		}
	}
	err = m.phaseOn(ctx, "analyze", fn.Describe(), func() error {
		m.mu.Lock()
		options := m.analysisOptions(&m.verdict)
		m.mu.Unlock()
		facts = abstract.Analyze(ctx, m.context.ir, fn, arguments, options)
		return ctx.Err()
	})
	return facts, err
}

func checkRanges(fn *ir.Op, arguments []ranges.Range) error {
	if err := checkArgumentCount(fn, len(arguments)); err != nil {
		return err
	}
	for i, t := range function.Type(fn).Inputs() {
		if scalar, _ := ir.NumType(t); arguments[i].Width() != 0 && arguments[i].Width() != scalar.Width {
			return fmt.Errorf("argument %d of %s is %v, but its range has %d bits", i+1, fn.Describe(), t, arguments[i].Width())
		}
	}
	return nil
}

func (m *Module) analysisOptions(v *verdict) abstract.Options {
	options := abstract.Options{Limits: m.context.limits}
	if v.constants != nil {
		options.Evaluate = v.constants.Results(m.running(v))
	}
	return options
}
