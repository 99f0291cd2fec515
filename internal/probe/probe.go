// Package probe learns the numbers that a program computes, by running it with prints added.
package probe

import (
	"context"
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Values lists every value below root, in an order that all copies of it share.
func Values(root *ir.Op) []*ir.Value {
	var values []*ir.Value
	for op := range root.Walk() {
		for i := range op.NumResults() {
			values = append(values, op.Result(i))
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				values = append(values, block.Args()...)
			}
		}
	}
	return values
}

// After returns the first place where v can be used.
func After(v *ir.Value) ir.Point {
	if op := v.Op(); op != nil {
		return ir.Point{Block: op.Block(), Before: op.Next()}
	}
	return ir.Point{Block: v.Block(), Before: v.Block().First()}
}

// A Sighting is one time that a value was computed.
type Sighting struct {
	// Index is the value's place among those that were asked for.
	Index int
	Bits  num.Value
}

// mostRuns bounds the search for the values that are poison, which cannot be printed.
const mostRuns = 16

// Run evaluates @main, and returns in order each time that it computes one of values. It leaves out
// those that are no numbers or are ever poison. The module must be valid and have no compile-time
// code; afterwards it is fit for nothing.
func Run(ctx context.Context, c *ir.Context, module *ir.Op, values []*ir.Value, limits eval.Fuel) ([]Sighting, error) {
	p := prober{Builder: ir.NewBuilder(c), values: values, prints: map[*ir.Value]*ir.Op{}}
	for i, v := range values {
		p.watch(i, v)
	}
	for run := 1; ; run++ {
		var output strings.Builder
		_, err := eval.NewProgram(c, module).Call(ctx, "main", nil, eval.Options{Limits: &limits, Output: &output})
		sightings, unfinished := p.read(output.String())
		d, faulted := errors.AsType[*diag.Diagnostic](err)
		if !faulted || unfinished == nil || d.Code != diag.Poison && d.Code != diag.Uninitialized {
			return sightings, err
		} else if run == mostRuns {
			return sightings, nil
		}
		p.forget(unfinished)
	}
}

type prober struct {
	*ir.Builder
	values []*ir.Value
	// prints has the op that prints each watched value. The op before it prints the value's index.
	prints map[*ir.Value]*ir.Op
}

// mark sets a sighting apart from what the program itself prints.
const mark = "\x00probe "

func (p *prober) watch(index int, v *ir.Value) {
	scalar, ok := ir.NumType(v.Type())
	if !ok || !v.Used() || v.Constant() != nil {
		return
	}
	if owner := v.Block().Region().Owner(); owner.Has(ir.SealedRegions) || owner.Isolation().Def() != function.Func {
		return
	}
	c, bits := p.Context(), v
	if p.At(After(v)); scalar.Format != nil {
		bits = p.Value(arith.Bitcast, c.IntegerType(scalar.Width), v)
	}
	p.Build(vector.Print, &ir.Spec{Properties: []ir.Attr{nil, c.StringAttr(mark + strconv.Itoa(index) + " ")}})
	p.prints[v] = p.Op(vector.Print, bits)
}

// forget stops watching a value, and those that are computed from it.
func (p *prober) forget(v *ir.Value) {
	printer := p.prints[v]
	if printer == nil {
		return
	}
	delete(p.prints, v)
	printer.Prev().Erase()
	printer.Erase()
	for use := range v.Uses() {
		for _, result := range use.User().Results() {
			defer p.forget(result) // which changes lists of uses
		}
	}
}

// read also returns the value that was announced but not printed, if any.
func (p *prober) read(output string) (sightings []Sighting, unfinished *ir.Value) {
	_, output, _ = strings.Cut(output, mark)
	var number big.Int
	for entry := range strings.SplitSeq(output, mark) {
		line, _, _ := strings.Cut(entry, "\n")
		place, digits, _ := strings.Cut(line, " ")
		index, err := strconv.Atoi(place)
		if err != nil || index < 0 || index >= len(p.values) {
			continue
		}
		scalar, _ := ir.NumType(p.values[index].Type())
		if small, err := strconv.ParseInt(digits, 10, 64); err == nil {
			sightings = append(sightings, Sighting{index, num.FromInt64(small, scalar.Width)})
		} else if _, ok := number.SetString(digits, 10); ok {
			sightings = append(sightings, Sighting{index, num.FromBig(new(big.Int).Set(&number), scalar.Width)})
		} else {
			unfinished = p.values[index]
		}
	}
	return sightings, unfinished
}
