package fuzz

import (
	"slices"

	"github.com/assay/assay/ir"
)

// firstDifference compares two modules of one context. It returns the first op of a that b
// does not have in its place, or nil if they are the same but for names and positions.
func firstDifference(c *ir.Context, a, b *ir.Op) *ir.Op {
	p := pairing{c: c}
	return p.regions(a, b)
}

// A pairing gives, by ID, the counterparts of what one unit defines.
type pairing struct {
	c      *ir.Context
	values []*ir.Value
	blocks []*ir.Block
}

// pair records two counterparts when either their definition or a use is first met. It is false if they contradict the record.
func pair[T any](table []*T, id int, other *T) bool {
	if table[id] == nil {
		table[id] = other
	}
	return table[id] == other
}

func (p *pairing) value(a, b *ir.Value) bool {
	return a.Type() == b.Type() && pair(p.values, a.ID(), b)
}

func (p *pairing) block(a, b *ir.Block) bool { return pair(p.blocks, a.ID(), b) }

func (p *pairing) regions(a, b *ir.Op) *ir.Op {
	if !p.sameLabel(a, b) {
		return a
	}
	for i, region := range a.Regions() {
		inner := p
		if a.Has(ir.IsolatedFromAbove) {
			inner = &pairing{p.c, make([]*ir.Value, region.Unit().NumValues()), make([]*ir.Block, region.Unit().NumBlocks())}
		}
		x, y := region.Entry(), b.Region(i).Entry()
		for ; x != nil && y != nil; x, y = x.Next(), y.Next() {
			if !inner.block(x, y) || !slices.EqualFunc(x.Args(), y.Args(), inner.value) {
				return a
			}
			if op := inner.ops(x, y); op != nil {
				return op
			}
		}
		if x != nil || y != nil {
			return a
		}
	}
	return nil
}

func (p *pairing) ops(x, y *ir.Block) *ir.Op {
	a, b := x.First(), y.First()
	for ; a != nil && b != nil; a, b = a.Next(), b.Next() {
		if !p.sameLinks(a, b) {
			return a
		}
		if op := p.regions(a, b); op != nil {
			return op
		}
	}
	if b != nil {
		return x.Region().Owner()
	}
	return a
}

func (p *pairing) sameLinks(a, b *ir.Op) bool {
	if a.NumOperands() != b.NumOperands() || a.NumResults() != b.NumResults() {
		return false
	}
	for i := range a.NumOperands() {
		if !p.value(a.Operand(i), b.Operand(i)) {
			return false
		}
	}
	for i := range a.NumResults() {
		if !p.value(a.Result(i), b.Result(i)) {
			return false
		}
	}
	return slices.EqualFunc(a.Successors(), b.Successors(), p.block)
}

func (p *pairing) sameLabel(a, b *ir.Op) bool {
	if a.Def() != b.Def() || a.Loc() != b.Loc() || len(a.Regions()) != len(b.Regions()) ||
		a.Attrs() != b.Attrs() && a.Attrs().Len()+b.Attrs().Len() > 0 ||
		!slices.Equal(a.OperandSegments(), b.OperandSegments()) || !slices.Equal(a.ResultSegments(), b.ResultSegments()) {
		return false
	}
	for i := range a.Def().Properties {
		if a.Property(i) != b.Property(i) && p.meaning(a, i) != p.meaning(b, i) {
			return false
		}
	}
	return true
}

// meaning returns a property, or what its absence means.
func (p *pairing) meaning(op *ir.Op, i int) ir.Attr {
	if usual := op.Def().Properties[i].Default; op.Property(i) == nil && usual != nil {
		return usual(p.c)
	}
	return op.Property(i)
}
