package fuzz

import (
	"context"
	"slices"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/probe"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// staysInRanges checks each number that the run computes against what the abstract interpreter infers for it.
func staysInRanges(ctx context.Context, s *subject) error {
	// The first stage puts the results of compile-time code, which may not print, in its place.
	m := s.module.Clone()
	if err := m.Lower(ctx, "drops"); err != nil {
		return blame(err, refused, "lowering")
	}
	known := map[string]*abstract.Facts{}
	for fn := range m.Clone().Op().Children() {
		if name, _ := fn.SymbolName(); fn.Def() == function.Func && !fn.Region(0).Empty() {
			facts, err := m.Analyze(ctx, name, nil)
			if err != nil {
				return blame(err, refused, "analysing")
			}
			known[name] = facts
		}
	}
	root := m.Op()
	var values []*ir.Value
	var inferred []ranges.Range
	for fn := range root.Children() {
		name, _ := fn.SymbolName()
		facts := known[name]
		if facts == nil {
			continue
		}
		for _, v := range probe.Values(fn) {
			if r := rangeOf(v, facts); !r.IsFull() {
				values, inferred = append(values, v), append(inferred, r)
			}
		}
	}
	sightings, err := probe.Run(ctx, s.context.IR(), root, values, assay.DefaultLimits())
	for _, seen := range sightings {
		if v := values[seen.Index]; !inferred[seen.Index].Contains(seen.Bits) {
			return failf(wrongResult, "%s: a value is %v, but was inferred to be %v",
				m.Sources().Position(v.Pos()), s.context.IR().NumberAttr(v.Type(), seen.Bits), inferred[seen.Index])
		}
	}
	return blame(err, faulted, "with its values printed, the program does not run")
}

// rangeOf narrows the range of a value that its own block returns to that of the function's result.
func rangeOf(v *ir.Value, facts *abstract.Facts) ranges.Range {
	r, exit := facts.Range(v), v.Block().Last()
	if !facts.Complete || exit == nil || exit.Def() != function.Return || fail.Declared(exit.Parent()).CanFail() {
		return r
	}
	if i := slices.Index(exit.Operands(), v); i >= 0 && facts.Results[i].Width() == r.Width() {
		return r.Meet(facts.Results[i])
	}
	return r
}
