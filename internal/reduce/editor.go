package reduce

import (
	"iter"
	"slices"
	"strconv"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/builtin"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/internal/probe"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// An editor changes one copy of the module.
type editor struct {
	*ir.Rewriter
	module *assay.Module
	root   *ir.Op
	seen   observations
	hidden int
	// depth is how many fillers of data are in the making.
	depth int
}

// An edit is one change. Those of a pass are listed before any is made, so each checks that its op is still there.
type edit func()

// eachOp lists the edits that offer gives for the ops below the root; it gives nil for none.
func (e *editor) eachOp(offer func(op *ir.Op) edit) []edit {
	var edits []edit
	for op := range e.root.Walk() {
		if op != e.root {
			edits = e.at(edits, op, offer(op))
		}
	}
	return edits
}

// at appends a change, to be made with the builder ahead of op unless that is gone.
func (e *editor) at(edits []edit, op *ir.Op, change edit) []edit {
	if change == nil {
		return edits
	}
	return append(edits, func() {
		if op.Block() != nil {
			e.Before(op)
			change()
		}
	})
}

func blocksOf(op *ir.Op) iter.Seq[*ir.Block] {
	return func(yield func(*ir.Block) bool) {
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				if !yield(block) {
					return
				}
			}
		}
	}
}

func (e *editor) values() []*ir.Value { return probe.Values(e.root) }

func (e *editor) after(v *ir.Value) { e.At(probe.After(v)) }

// intact reports whether every operand and successor is still in the module, as the verifier assumes.
func (e *editor) intact() bool {
	values, blocks := map[*ir.Value]bool{}, map[*ir.Block]bool{}
	for _, v := range e.values() {
		values[v] = true
	}
	for op := range e.root.Walk() {
		for block := range blocksOf(op) {
			blocks[block] = true
		}
		if slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return !values[v] }) ||
			slices.ContainsFunc(op.Successors(), func(b *ir.Block) bool { return !blocks[b] }) {
			return false
		}
	}
	return true
}

func isFiller(op *ir.Op) bool {
	return op.Has(ir.ConstantLike) || isEmptyData(op) || op.NumOperands() == 0 && (op.Def() == builtin.UnrealizedCast || op.Def() == memref.Alloca)
}

// number returns the constant x of a type that arith.constant can give, or nil.
func (e *editor) number(t ir.Type, x int64) ir.TypedAttr {
	elem := t
	shaped, isShaped := t.(ir.ShapedType)
	if isShaped {
		_, isMemory := t.(*ir.MemRefType)
		if _, counted := shaped.NumElements(); isMemory || !counted {
			return nil
		}
		elem = shaped.Elem()
	}
	scalar, ok := ir.NumType(elem)
	if integer, isInteger := elem.(*ir.IntegerType); !ok || isInteger && integer.Signedness() != ir.Signless {
		return nil
	}
	value := num.FromInt64(x, scalar.Width)
	if scalar.Format != nil {
		value = scalar.Format.FromFloat64(float64(x))
	}
	if isShaped {
		return e.Context().DenseElementsOf(shaped, value)
	}
	return e.Context().NumberAttr(t, value)
}

// filler builds some value of any type: the number x where there is one.
func (e *editor) filler(t ir.Type, x int64) *ir.Value {
	if constant := e.number(t, x); constant != nil {
		return arith.Const(&e.Builder, constant)
	}
	if memory, ok := t.(*ir.MemRefType); ok && memory.Static() && memory.Layout() == nil {
		return e.Build(memref.Alloca, &ir.Spec{Results: []ir.Type{t}, OperandSegments: []int32{0, 0}}).Result(0)
	}
	if v := e.fillData(t, x); v != nil {
		return v
	}
	return e.Value(builtin.UnrealizedCast, t)
}

// hide builds a load of value from a public global, which no folder can see through.
func (e *editor) hide(value ir.TypedAttr, bits num.Value) *ir.Value {
	c, here := e.Context(), e.Point()
	var symbols ir.Symbols
	name := "input" + strconv.Itoa(e.hidden)
	for symbols.In(e.root, name) != nil {
		e.hidden++
		name = "input" + strconv.Itoa(e.hidden)
	}
	cell := c.MemRefType(nil, value.Type(), nil, nil)
	e.AtStart(e.root.Region(0).Entry())
	e.Build(memref.Global, &ir.Spec{Properties: []ir.Attr{
		c.StringAttr(name), nil, c.TypeAttr(cell), c.DenseElementsOf(c.TensorType(nil, value.Type(), nil), bits),
	}})
	e.At(here)
	global := e.Build(memref.GetGlobal, &ir.Spec{Results: []ir.Type{cell}, Properties: []ir.Attr{c.SymbolRefAttr(name)}})
	return e.Value(memref.Load, value.Type(), global.Result(0))
}

// rebuild puts in op's place a copy without the operands that drop picks, and without one
// result unless that is -1. The result must be unused.
func (e *editor) rebuild(op *ir.Op, drop func(operand int) bool, result int) {
	def := op.Def()
	spec := ir.Spec{Attrs: op.Attrs(), Successors: op.Successors(), ResultSegments: op.ResultSegments()}
	for i := range max(len(def.Properties), 1) { // an unregistered op has one dictionary
		spec.Properties = append(spec.Properties, op.Property(i))
	}
	kept := func(span ir.Span) (n int) {
		for i := span.Start; i < span.End; i++ {
			if !drop(i) {
				n++
			}
		}
		return n
	}
	for i, v := range op.Operands() {
		if !drop(i) {
			spec.Operands = append(spec.Operands, v)
		}
	}
	for slot := range op.OperandSegments() {
		span := op.OperandSpan(slot)
		spec.OperandSegments = append(spec.OperandSegments, int32(kept(span)))
		if groups := def.Operands[slot].Groups; groups != "" {
			var sizes []int64
			for _, size := range op.Attr(groups).(*ir.DenseArrayAttr).Int64s() {
				span.End = span.Start + int(size)
				sizes, span.Start = append(sizes, int64(kept(span))), span.End
			}
			spec.Properties[def.PropertyIndex(groups)] = e.Context().DenseI32Array(sizes...)
		}
	}
	results := slices.DeleteFunc(op.Results(), func(v *ir.Value) bool { return v.Index() == result })
	spec.Results = ir.TypesOf(results)
	e.Before(op)
	for _, region := range op.Regions() {
		moved := e.NewRegion(def)
		for block := range region.Blocks() {
			block.MoveTo(moved, nil)
		}
		spec.Regions = append(spec.Regions, moved)
	}
	rebuilt := e.Build(def, &spec)
	for i, v := range results {
		v.ReplaceUses(rebuilt.Result(i))
	}
	e.Erase(op)
}

// dropOperand rebuilds op without one operand. An index below zero is none.
func (e *editor) dropOperand(op *ir.Op, index int) {
	e.rebuild(op, func(i int) bool { return i == index }, -1)
}

// dropArg removes an argument of a block, and gives its users a filler.
func (e *editor) dropArg(arg *ir.Value) {
	if arg.Used() {
		e.after(arg)
		arg.ReplaceUses(e.filler(arg.Type(), 0))
	}
	arg.Block().EraseArgs(func(v *ir.Value) bool { return v == arg })
}

// users returns the ops whose properties are the name of each symbol, and some op for each other mention, as of a destructor.
func (e *editor) users() map[string][]*ir.Op {
	users := map[string][]*ir.Op{}
	var user *ir.Op
	scanner := mention.NewScanner(func(name string) {
		if known := users[name]; known == nil || known[len(known)-1] != user {
			users[name] = append(known, user)
		}
	})
	for user = range e.root.Walk() {
		scanner.Op(user)
	}
	return users
}

// sweepAfter makes an edit, and erases unreachable blocks and the ops and symbols that it left dead.
func (e *editor) sweepAfter(edit func(*editor)) {
	users, spared := e.users(), map[*ir.Op]bool{}
	for op := range e.root.Walk() {
		if isDead(op, users) {
			spared[op] = true
		}
	}
	edit(e)
	for changed := true; changed; {
		changed, users = false, e.users()
		for _, op := range slices.Backward(slices.Collect(e.root.Walk())) {
			if op.Block() == nil {
				continue
			}
			changed = eraseUnreachable(op) || changed
			if isDead(op, users) && !spared[op] {
				op.Erase()
				changed = true
			}
		}
	}
}

func isDead(op *ir.Op, users map[string][]*ir.Op) bool {
	if name, named := op.SymbolName(); named {
		return users[name] == nil
	}
	effects := op.Def().Effects
	return op.NumResults() > 0 && !op.Used() && effects != 0 && effects&^(ir.Pure|ir.Reads|ir.Allocates) == 0
}

func eraseUnreachable(op *ir.Op) (erased bool) {
	for _, region := range op.Regions() {
		if region.Empty() || region.SingleBlock() {
			continue
		}
		flow := ir.NewFlow(region)
		for block := range region.Blocks() {
			if !flow.Reaches(block) {
				block.Erase()
				erased = true
			}
		}
	}
	return erased
}
