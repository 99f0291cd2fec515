package representation

import (
	"slices"

	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// body rewrites one function at a time. It meets each value before its uses, and notes what stands for it.
type body struct {
	ir.Expansion
	*types
	statics *statics

	table *ir.Op    // the symbol table around the function
	held  []holding // by the ID of a value whose type changes
	built []*ir.Op
}

// A holding is where a value is now: in other values or, for an owner that is borrowed mutably, in a slot.
type holding struct {
	values []*ir.Value
	slot   *ir.Value
}

func newBody(c *ir.Context, statics *statics, checked bool) *body {
	b := &body{Expansion: ir.Expansion{Rewriter: ir.NewRewriter(c, nil), Checked: checked}, types: newTypes(c), statics: statics}
	b.OnBuild(func(op *ir.Op) { b.built = append(b.built, op) })
	return b
}

func (b *body) function(fn *ir.Op) {
	b.table, b.built = fn.Parent(), b.built[:0]
	b.held = scratch.Zeroed(b.held, fn.Region(0).Unit().NumValues())
	b.declare(fn)
	b.region(fn.Region(0))
	b.eraseUnread()
}

// eraseUnread removes the work on parts that nothing went on to use, which the interpreter would otherwise do.
func (b *body) eraseUnread() {
	for _, op := range slices.Backward(b.built) {
		idle := op.Def().Effects == ir.Pure || op.Def() == mem.Load
		if idle && op.Block() != nil && op.Synthetic() && op.NumResults() > 0 && !op.Used() {
			op.Erase()
		}
	}
}

func (b *body) region(region *ir.Region) {
	if region.SingleBlock() {
		b.block(region.Entry())
		return
	}
	flow := ir.NewFlow(region)
	for block := range region.Blocks() {
		if !flow.Reaches(block) { // and so may use a value ahead of its definition
			block.Erase()
		}
	}
	for _, block := range flow.Order {
		b.block(block)
	}
}

func (b *body) block(block *ir.Block) {
	first := block.First()
	if first != nil && slices.ContainsFunc(block.Args(), b.changesValue) {
		b.Before(first)
		b.Synthetic = true
		b.arguments(block)
	}
	for op := first; op != nil; {
		next := op.Next()
		b.op(op)
		op = next
	}
}

func (b *body) arguments(block *ir.Block) {
	old := slices.Clone(block.Args())
	b.AddArgs(block, b.convert(ir.TypesOf(old)...)...)
	b.defineAll(old, slices.Clone(block.Args()[len(old):]))
	block.EraseArgs(func(arg *ir.Value) bool { return arg.Index() < len(old) })
}

func (b *body) op(op *ir.Op) {
	if !b.concerns(op) {
		b.regions(op)
		return
	}
	b.Before(op)
	b.Synthetic, b.Metered = true, b.Checked && !op.Synthetic()
	if !forwards(op.Def()) {
		prim.Spend(&b.Expansion, prim.Step)
	}
	ruleFor(op.Def())(b, op)
	op.Erase()
}

func (b *body) regions(op *ir.Op) {
	if !op.Has(ir.IsolatedFromAbove) {
		for _, region := range op.Regions() {
			b.region(region)
		}
	}
}

// define says which values, of the converted types, stand for v.
func (b *body) define(v *ir.Value, values []*ir.Value) {
	switch {
	case !b.changesValue(v):
		v.ReplaceUses(values[0])
	case own.KindOf(v.Type()) == own.Owner && own.IsMutated(v):
		l := b.layoutOf(v)
		b.held[v.ID()].slot = b.slot(l)
		b.store(l, values, b.held[v.ID()].slot, 0)
	default:
		b.held[v.ID()].values = values
	}
}

// defineAll shares out new values among the old ones whose place they take.
func (b *body) defineAll(old, values []*ir.Value) {
	for _, v := range old {
		n := b.count(v.Type())
		if !b.dissolves(v.Type()) {
			values[0].SetPos(v.Pos())
		}
		b.define(v, values[:n:n])
		values = values[n:]
	}
}

// values returns what stands for v here.
func (b *body) values(v *ir.Value) []*ir.Value {
	if !b.changesValue(v) {
		return []*ir.Value{v}
	}
	if slot := b.held[v.ID()].slot; slot != nil {
		return b.load(b.layoutOf(v), slot, 0)
	}
	return b.held[v.ID()].values
}

// give defines v by its parts.
func (b *body) give(v *ir.Value, parts ...*ir.Value) {
	if !b.dissolves(v.Type()) {
		parts = []*ir.Value{b.join(v.Type(), parts)}
	}
	b.define(v, parts)
}

// parts returns those of some values, one after another, in a new slice.
func (b *body) parts(values ...*ir.Value) (parts []*ir.Value) {
	for _, v := range values {
		if b.dissolves(v.Type()) {
			parts = append(parts, b.values(v)...)
		} else {
			parts = append(parts, b.split(b.values(v)[0])...)
		}
	}
	return parts
}

// place returns a pointer to what v is or borrows, or nil if that is in registers.
func (b *body) place(v *ir.Value) *ir.Value {
	switch {
	case !b.dissolves(v.Type()):
		return nil
	case own.KindOf(v.Type()) == own.Mut:
		return b.values(v)[0]
	}
	return b.held[v.ID()].slot
}

// contents returns the parts of what v is or borrows.
func (b *body) contents(v *ir.Value) []*ir.Value {
	if place := b.place(v); place != nil {
		return b.load(b.layoutOf(v), place, 0)
	}
	return b.parts(v)
}

// layoutOf returns the layout of what v is or borrows.
func (b *body) layoutOf(v *ir.Value) *layout.Layout { return layout.Of(b.c, own.OwnerOf(v.Type())) }

func (b *body) slot(l *layout.Layout) *ir.Value {
	return mem.NewSlot(&b.Builder, mem.Bytes(b.c, l.Size, l.Alignment))
}

func (b *body) load(l *layout.Layout, pointer *ir.Value, offset int64) []*ir.Value {
	parts := make([]*ir.Value, len(l.Parts))
	for i, part := range l.Parts {
		parts[i] = mem.NewLoad(&b.Builder, part.Type, pointer, offset+part.Offset)
	}
	return parts
}

func (b *body) store(l *layout.Layout, parts []*ir.Value, pointer *ir.Value, offset int64) {
	for i, part := range l.Parts {
		mem.NewStore(&b.Builder, parts[i], pointer, offset+part.Offset)
	}
}
