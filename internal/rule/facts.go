package rule

import (
	"context"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// facts runs an analysis when a rule first asks what only that can tell. It serves one goroutine.
type facts struct {
	run *run
	ctx context.Context
	err error

	oracle   *effects.Oracle
	analyzer *abstract.Analyzer
	// known is about function, the latest that was asked of.
	function *ir.Op
	known    *abstract.Facts
}

func (f *facts) Effects(op *ir.Op) []string {
	analyze := f.run.effects
	if name, _ := op.SymbolName(); f.run.Resolved != nil && op.Def() == function.Func && op.Parent().Parent() == nil {
		if resolved := f.run.symbols.In(f.run.Resolved, name); resolved != nil {
			op, analyze = resolved, f.run.resolvedEffects
		}
	}
	analysis, err := analyze()
	if err != nil {
		f.err = err
		return nil
	}
	switch {
	case op.Def() == function.Func:
		return names(analysis.Function(op))
	case op.Parent() == nil || op.Def().Dialect() == irdl.Dialect.Name: // these never run
		return nil
	}
	if f.oracle == nil {
		f.oracle = new(analysis.Oracle())
	}
	return names(f.oracle.Of(op))
}

// names takes what is unknown to have every effect, so that a rule against one does not pass unchecked.
func names(set effects.Set) []string {
	if set.Has(effects.Unknown) {
		set = ^effects.Set(0)
	}
	return (set &^ effects.MayNotReturn).Names()
}

func (f *facts) Constant(v *ir.Value) ir.Attr {
	if evaluate := f.run.Analysis.Evaluate; evaluate != nil && v.Op() != nil {
		if results := evaluate(v.Op(), nil); results != nil {
			return results[v.Index()]
		}
	}
	if known := f.Range(v); known.Width() > 0 {
		if bits, ok := known.Constant(); ok {
			return f.run.c.NumberAttr(v.Type(), bits)
		}
	}
	return nil
}

func (f *facts) Range(v *ir.Value) ranges.Range {
	fn := v.Block().Region().Owner().Isolation()
	if _, isNumber := ir.NumType(v.Type()); !isNumber || fn.Def() != function.Func {
		return ranges.Range{}
	}
	if f.analyzer == nil {
		f.analyzer = abstract.NewAnalyzer(f.run.c, &f.run.symbols, f.run.Analysis)
	}
	if fn != f.function {
		f.function, f.known = fn, f.analyzer.Function(f.ctx, fn, nil)
	}
	return f.known.Range(v)
}
