package fuzz

import (
	"context"
	"math"
	"slices"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
)

// This file checks what a program with data leaves on the heap, and how gas bounds it.

// leaksNothing holds Assay to freeing all data. What a program allocates by hand is its own affair, and a
// second free needs no property, since the interpreter faults on it.
func leaksNothing(_ context.Context, s *subject) error {
	if heap := s.want.Heap; heap.Leaked > 0 && !slices.ContainsFunc(s.ops(), func(def *ir.OpDef) bool { return def == mem.Alloc || def == mem.Realloc }) {
		return failf(wrongResult, "the program leaks %d of its %d allocations", heap.Leaked, heap.Allocations)
	}
	return nil
}

// paysGas checks that charging gas keeps the program, that every trip of a loop is charged,
// and that the gas which one run takes is enough for another, but one unit less is not.
func paysGas(ctx context.Context, s *subject) error {
	if !s.hasData { // others would cost as much, and have nothing that these lack
		return nil
	}
	charged := func(initial uint64) (*assay.Module, error) {
		m := s.module.Clone()
		return m, blame(m.LowerWithGas(ctx, "gas", &assay.Gas{Initial: initial}), refused, "charging gas")
	}
	m, err := charged(math.MaxInt64)
	if err != nil {
		return err
	}
	addGauge(s.context.IR(), m.Op())
	left, err := run(ctx, m, gauge, s.plenty())
	if err != nil {
		return blame(err, wrongResult, "with all the gas there is, the program does not run")
	}
	spent := uint64(math.MaxInt64 - left.Values[0].(*ir.IntegerAttr).Int64())
	trips := s.want.Spent.Iterations
	if alwaysFailsInLoop(s.root) { // a body that never reaches its end is no loop, so count the trips that are left
		trips = left.Spent.Iterations
	}
	if spent < trips && !slices.ContainsFunc(s.ops(), loopsForFree) {
		return failf(missed, "the program makes %d trips of loops, but is charged %d", trips, spent).because("too little gas")
	}
	if m, err = charged(spent); err == nil {
		err = s.keptBy(ctx, m, "charging gas")
	}
	if err != nil || spent == 0 {
		return err
	}
	if m, err = charged(spent - 1); err != nil {
		return err
	}
	if _, err = run(ctx, m, entry, s.plenty()); err == nil {
		return failf(missed, "the program is charged %d, but also runs on less gas", spent).because("enough gas")
	} else if codeOf(err) != diag.AssertionFailed {
		return blame(err, faulted, "one unit short of its gas")
	}
	return nil
}

// loopsForFree is true of an op whose region runs once for each element, which costs iterations but no gas.
func loopsForFree(def *ir.OpDef) bool {
	return def.Dialect() == "tensor" && len(def.Regions) > 0
}

func alwaysFailsInLoop(root *ir.Op) bool {
	var symbols ir.Symbols
	for op := range root.Walk() {
		switch op.Def() {
		case scf.For, scf.While, affine.For:
			for nested := range op.Walk() {
				if edge, _ := fail.EdgeOf(nested, &symbols); edge.Always {
					return true
				}
			}
		}
	}
	return false
}

// gauge names the function that calls @main, and returns the gas that is left.
const gauge = "fuzz.gauge"

func addGauge(c *ir.Context, module *ir.Op) {
	b := ir.NewBuilder(c)
	b.AtEnd(module.Region(0).Entry())
	function.New(b, gauge, nil, []ir.Type{ir.I64})
	call(b, entry, function.Type(new(ir.Symbols).In(module, entry)).Results())
	b.Op(function.Return, mem.NewLoad(b, ir.I64, mem.NewAddressOf(b, "assay_gas"), 0))
}
