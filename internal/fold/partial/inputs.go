package partial

import (
	"iter"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

const (
	// deepestNest keeps the work linear, since each level of a nest is tried with all that is in it.
	deepestNest = 64
	// longestView is how many ops may lie between a constant global and a use of it.
	longestView = 8
)

// A piece is code that runs as a whole: an op, or a terminator with the detour or the loop that it starts.
type piece struct {
	op     *ir.Op
	detour *detour
	loop   *Loop
	order  int
	// postponed is set for an allocation that is run later than it stands.
	postponed bool
}

// blocks lists those that follow the op.
func (p piece) blocks() []*ir.Block {
	switch {
	case p.detour != nil:
		return p.detour.blocks
	case p.loop != nil:
		return p.loop.blocks
	}
	return nil
}

// ops visits those that are not inside another.
func (p piece) ops(yield func(*ir.Op) bool) {
	if !yield(p.op) {
		return
	}
	for _, block := range p.blocks() {
		for op := range block.Ops() {
			if !yield(op) {
				return
			}
		}
	}
}

// everyOp visits all the ops of some pieces, nested ones included.
func everyOp(pieces []piece) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		for _, p := range pieces {
			for op := range p.ops {
				for nested := range op.Walk() {
					if !yield(nested) {
						return
					}
				}
			}
		}
	}
}

// values lists what later code may use of a piece.
func (p piece) values() (values []*ir.Value) {
	for op := range p.ops {
		values = append(values, op.Results()...)
	}
	if d := p.detour; d != nil {
		for _, block := range d.blocks {
			values = append(values, block.Args()...)
		}
		if d.exclusive {
			values = append(values, d.to.Args()...)
		}
	}
	return values
}

// walk calls accept for each value that a piece uses from outside. It stops at
// the first op that cannot be run or uses a value that is refused, and returns that.
func (e *Evaluator) walk(p piece, accept func(*ir.Value) bool) *ir.Op {
	e.stamp++
	e.blocks = scratch.Extended(e.blocks, p.op.Block().Region().Unit().NumBlocks())
	if p.detour == nil && p.loop == nil {
		return e.walkOp(p.op, accept, 0)
	}
	for _, block := range p.blocks() {
		e.blocks[block.ID()] = e.stamp
	}
	for op := range p.ops {
		var stop *ir.Op
		if p.loop != nil && cf.IsJump(op) {
			stop = e.walkJump(p.loop, op, accept)
		} else {
			stop = e.walkOp(op, accept, 0)
		}
		if stop != nil {
			return stop
		}
	}
	return nil
}

func (e *Evaluator) walkOp(op *ir.Op, accept func(*ir.Value) bool, depth int) *ir.Op {
	for i := range op.NumOperands() {
		if v := op.Operand(i); e.blocks[v.Block().ID()] != e.stamp && !accept(v) {
			return op
		}
	}
	if depth == deepestNest || !e.runnable(op) {
		return op
	}
	for _, region := range op.Regions() {
		for block := region.Entry(); block != nil; block = block.Next() {
			e.blocks[block.ID()] = e.stamp
		}
		for block := region.Entry(); block != nil; block = block.Next() {
			for nested := block.First(); nested != nil; nested = nested.Next() {
				if stop := e.walkOp(nested, accept, depth+1); stop != nil {
					return stop
				}
			}
		}
	}
	return nil
}

// runnable reports whether the interpreter may be given op. It may still refuse it.
func (e *Evaluator) runnable(op *ir.Op) bool {
	switch def := op.Def(); def {
	case function.Call, function.Constant:
		_, settled := e.Reach(e.Symbols.Resolve(e.Function, function.Callee(op)))
		return settled
	case memref.GetGlobal:
		return e.Symbols.Resolve(e.Function, memref.GlobalName(op)) != nil
	default:
		if def.Callee != "" {
			_, settled := e.Reach(e.Symbols.Implementation(op))
			return settled
		}
		return def.Effects != 0 && !def.Has(ir.IsolatedFromAbove) && !def.Has(ir.SymbolTable)
	}
}

// known reports whether v is a constant, poison, an empty tensor, a cast of those, or a known view of a constant global.
func (e *Evaluator) known(v *ir.Value) bool { return e.knownWithin(v, longestView) }

func (e *Evaluator) knownWithin(v *ir.Value, steps int) bool {
	switch op := v.Op(); {
	case op == nil || steps == 0:
		return false
	case op.Has(ir.ConstantLike) || op.Def() == data.Constant:
		return e.runnable(op)
	case op.Def() == ub.Poison:
		return !isReference(v)
	case op.Def() == memref.GetGlobal:
		_, ok := e.constantGlobal(v)
		return ok
	case !spellsKnown(op) && (!isReference(v) || !isView(op)):
		return false
	default:
		for i := range op.NumOperands() {
			if !e.knownWithin(op.Operand(i), steps-1) {
				return false
			}
		}
		return true
	}
}

// isView reports whether op does nothing but give other references to the memory of its one reference.
func isView(op *ir.Op) bool {
	if def := op.Def(); def.Effects != ir.Pure || def.Trace == nil || len(op.Regions()) > 0 {
		return false
	}
	references := 0
	for i := range op.NumOperands() {
		if isReference(op.Operand(i)) {
			references++
		}
	}
	return references == 1
}

// viewed returns what v is a view of, or else v.
func (e *Evaluator) viewed(v *ir.Value) *ir.Value {
	for steps := 0; steps < longestView && v.Op() != nil && isView(v.Op()); steps++ {
		source := v
		if v.Op().Def().Trace(v, e.Symbols, func(from *ir.Value) { source = from }) != ir.PassedMemory {
			break
		}
		v = source
	}
	return v
}

// constantGlobal returns the global that v is, if that never changes and its contents are in the module.
func (e *Evaluator) constantGlobal(v *ir.Value) (info memref.GlobalInfo, ok bool) {
	if op := v.Op(); op != nil && op.Def() == memref.GetGlobal {
		if global := e.Symbols.Resolve(e.Function, memref.GlobalName(op)); global != nil {
			info = memref.GlobalOf(global)
		}
	}
	_, initialized := info.Initial.(ir.ElementsAttr)
	return info, info.Constant && initialized
}
