// Package handles checks the rules of ownership and borrowing, as Rust does with
// non-lexical lifetimes. Each function that has handles goes through these stages:
//
//   - screen.go refuses what treats a handle in a way that is not known;
//   - trace.go boils the function down to a flat graph of steps on handles;
//   - facts.go finds which borrows are live, and which moves and loans reach, at each step;
//   - rules.go holds each step to those facts, and report.go words what fails;
//   - holdings.go finds where owners end unconsumed, and linear.go refuses that of those that cannot be dropped.
//
// The same facts tell other phases which copies and drops are implicit: see implicit.go.
package handles

import (
	"context"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// maxErrors is how many errors one function may exceed before the rest go unsought.
const maxErrors = 100

// Check checks a valid module, which it only reads. What is wrong comes back as a diag.List.
func Check(ctx context.Context, c *ir.Context, module *ir.Op) error {
	symbols := new(ir.Symbols)
	found, err := checkUnits(ctx, c, symbols, []*ir.Op{module})
	if err != nil {
		return err
	}
	return append(checkDeclarations(c, symbols, module), found...).Err()
}

// checkUnits checks ops that share no values, and those nested in them.
func checkUnits(ctx context.Context, c *ir.Context, symbols *ir.Symbols, units []*ir.Op) (diag.List, error) {
	found := make([]diag.List, len(units))
	err := parallel.Each(ctx, units, func() func(int, *ir.Op) error {
		k := newChecker(ctx, c, symbols)
		return func(i int, unit *ir.Op) (err error) {
			found[i], err = k.checkUnit(unit)
			return err
		}
	})
	return slices.Concat(found...), err
}

// A checker checks one function at a time, and keeps its storage for the next.
type checker struct {
	ctx context.Context
	c   *ir.Context
	trace
	facts
	verdicts
}

func newChecker(ctx context.Context, c *ir.Context, symbols *ir.Symbols) *checker {
	return &checker{ctx: ctx, c: c, trace: trace{symbols: symbols, mayFail: fail.InUse(c)}}
}

func (k *checker) checkUnit(unit *ir.Op) (diag.List, error) {
	s := screen(k.c, unit)
	found := s.refusals
	if s.hasHandles && len(found) == 0 {
		k.record(unit.Region(0), s.hasLinear)
		k.analyse()
		if err := k.ctx.Err(); err != nil {
			return nil, err
		}
		found = k.judge()
	}
	if len(s.units) == 0 {
		return found, nil
	}
	nested, err := checkUnits(k.ctx, k.c, k.symbols, s.units)
	return append(found, nested...), err
}

// filled returns n copies of x, in storage if they fit.
func filled[T any](storage []T, n int, x T) []T {
	storage = slices.Grow(storage[:0], n)[:n]
	for i := range storage {
		storage[i] = x
	}
	return storage
}
