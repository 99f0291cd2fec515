package stack

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// A larger value stays in its box, where it is cheap to move and leaves frames small.
const mostBytes, mostParts = 256, 32

// webs sorts the carriers of one function at a time into sets whose types must change together.
// A carrier is a small box, an optional of a carrier, a borrow of either, or a slot for one.
type webs struct {
	c       *ir.Context
	types   map[ir.Type]ir.Type
	members []*ir.Value
	// parents is a forest, in which a value is at one more than its ID, and a root is its own parent.
	parents []int32
}

// outside is in the web of all that escapes. It is always a root.
const outside = 0

func newWebs(c *ir.Context) *webs { return &webs{c: c, types: map[ir.Type]ir.Type{}} }

// unboxed returns what the type of a carrier becomes, and nil for any other type.
func (w *webs) unboxed(t ir.Type) ir.Type {
	instance, ok := t.(*ir.DialectType)
	if !ok {
		return nil
	}
	to, known := w.types[t]
	if known {
		return to
	}
	switch instance.Def() {
	case data.BoxType:
		if l := layout.Of(w.c, data.Pointee(t)); l != nil && l.Size <= mostBytes && len(l.Parts) <= mostParts {
			to = data.StructOf(w.c, "stack.box", []string{"value"}, data.Parts(t), data.Options{NoCopy: true})
		}
	case data.OptionalType:
		if to = w.unboxed(data.Parts(t)[0]); to != nil {
			to = data.OptionalOf(w.c, to)
		}
	case own.RefType, own.MutType:
		if to = w.unboxed(own.OwnerOf(t)); to != nil {
			to = own.Like(w.c, t, to)
		}
	}
	w.types[t] = to
	return to
}

func (w *webs) carries(v *ir.Value) bool {
	if isSlot(v) {
		return w.unboxed(mem.TypeOf(v.Op())) != nil
	}
	return w.unboxed(v.Type()) != nil
}

func isSlot(v *ir.Value) bool { return v.Op() != nil && v.Op().Def() == mem.Slot }

// accessedSlot returns the slot that op uses as a variable's is used, as a whole and with its own type, or else nil.
func accessedSlot(op *ir.Op) *ir.Value {
	var slot *ir.Value
	var offset int64
	var t ir.Type
	switch def := op.Def(); {
	case def == mem.Store:
		slot, offset = mem.Accessed(op)
		t = op.Operand(0).Type()
	case def == mem.Load && own.KindOf(op.Result(0).Type()) != own.Mut:
		slot, offset = mem.Accessed(op)
		t = own.OwnerOf(op.Result(0).Type())
	case def == data.Cast && own.KindOf(op.Result(0).Type()) == own.Mut:
		slot, t = op.Operand(0), own.OwnerOf(op.Result(0).Type())
	}
	if slot == nil || offset != 0 || !isSlot(slot) || mem.TypeOf(slot.Op()) != t {
		return nil
	}
	return slot
}

func (w *webs) find(fn *ir.Op) {
	body := fn.Region(0)
	w.members, w.parents = w.members[:0], w.parents[:0]
	for node := range int32(1 + body.Unit().NumValues()) {
		w.parents = append(w.parents, node)
	}
	w.region(body)
}

func (w *webs) region(region *ir.Region) {
	for block := range region.Blocks() {
		for _, arg := range block.Args() {
			if w.carries(arg) {
				if w.members = append(w.members, arg); block == region.Entry() {
					w.source(region.Owner(), arg)
				}
			}
		}
		for op := range block.Ops() {
			w.op(op)
		}
	}
}

func (w *webs) op(op *ir.Op) {
	for i := range op.NumOperands() {
		if v := op.Operand(i); w.carries(v) && !w.keeps(op, v) {
			w.join(v, nil)
		}
	}
	for i := range op.NumResults() {
		if v := op.Result(i); w.carries(v) {
			w.members = append(w.members, v)
			w.source(op, v)
		}
	}
	switch {
	case op.Def() == own.Replace || op.Def() == own.Assign || op.Def() == mem.Store:
		w.join(op.Operand(0), op.Operand(1))
	case cf.IsJump(op):
		for _, target := range cf.Targets(op) {
			for i, arg := range target.Block.Args() {
				w.join(arg, target.Args[i])
			}
		}
	case !op.Has(ir.IsolatedFromAbove):
		for _, successor := range op.Successors() {
			for _, arg := range successor.Args() {
				w.join(arg, nil)
			}
		}
		for _, region := range op.Regions() {
			w.region(region)
		}
	}
}

// source joins a result of op, or an argument of one of its regions, to where it comes from.
func (w *webs) source(op *ir.Op, v *ir.Value) {
	switch {
	case op.Def() == data.Box || op.Def() == mem.Slot:
	case accessedSlot(op) != nil:
		w.join(v, accessedSlot(op))
	case op.Def() == own.Replace:
		w.join(v, op.Operand(1))
	case !handsOn(op) || op.Def().Trace(v, nil, func(from *ir.Value) { w.join(v, from) }) != ir.PassedMemory:
		w.join(v, nil)
	}
}

// handsOn reports whether op only passes its operands on, to the values whose Trace names them.
func handsOn(op *ir.Op) bool {
	switch def := op.Def(); def {
	case own.Move, own.Borrow, own.BorrowMut, arith.Select, data.Variant, data.Payload, data.Match:
		return true
	default:
		return def.Trace != nil && len(op.Regions()) > 0 && (def.Dialect() == "scf" || def.Dialect() == "affine")
	}
}

// keeps reports whether user leaves a carrier within its web.
func (w *webs) keeps(user *ir.Op, v *ir.Value) bool {
	if accessedSlot(user) != nil {
		return true
	} else if isSlot(v) {
		return false
	}
	switch user.Def() {
	case data.Unbox, data.Deref, data.Tag, own.Drop, own.DropIfOwned, own.KeepAlive, own.Replace, own.Assign:
		return true
	case data.Variant:
		return w.carries(user.Result(0))
	}
	if isReader(user) {
		// A borrow that came back could outlast the slot.
		lendable := data.FormOf(own.OwnerOf(v.Type())) == data.BoxForm && !slices.ContainsFunc(user.Results(), isBorrow)
		return lendable && (own.KindOf(v.Type()) == own.Ref || own.KindOf(v.Type()) == own.Owner && !isCall(user))
	}
	return handsOn(user) || cf.IsJump(user) || user.Has(ir.Terminator) && len(user.Successors()) == 0 && user.Def() != function.Return && handsOn(user.Parent())
}

// isReader reports whether op needs a real box, but keeps none that it borrows.
func isReader(op *ir.Op) bool { return isCall(op) || op.Def() == own.Copy || op.Def() == data.Equal }

func isCall(op *ir.Op) bool { return op.Def() == function.Call || op.Def() == function.CallIndirect }

func isBorrow(v *ir.Value) bool { return own.KindOf(v.Type()).IsBorrow() }

// join makes one web of two. What is nil, or no carrier, is outside.
func (w *webs) join(a, b *ir.Value) {
	x, y := w.root(a), w.root(b)
	w.parents[max(x, y)] = min(x, y)
}

func (w *webs) root(v *ir.Value) int32 {
	if v == nil || !w.carries(v) {
		return outside
	}
	node := int32(1 + v.ID())
	for w.parents[node] != node {
		w.parents[node] = w.parents[w.parents[node]]
		node = w.parents[node]
	}
	return node
}

func (w *webs) escapes(v *ir.Value) bool { return w.root(v) == outside }
