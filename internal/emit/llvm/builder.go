package llvm

import (
	"slices"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/num"
)

type (
	// Block is a basic block.
	Block = ir.Block
	// Phi is a phi instruction.
	Phi = ir.InstPhi
	// Case is one case of a switch.
	Case = ir.Case
)

// leastRoom is the instructions that a new block has room for.
const leastRoom = 16

// Builder builds one function. Until a block is started, that is a declaration.
type Builder struct {
	// Func has the linkage, parameters and attributes for the caller to set.
	Func *ir.Func

	symbol Value
	block  *Block
	slots  []ir.Instruction
	// room is unused storage, from which each block's list of instructions is cut.
	room []ir.Instruction
	// subprogram is the node that describes the function, if it has line tables.
	subprogram Node
	marks      []mark
}

// NewBuilder starts the function fn, whose address is a Symbol.
func NewBuilder(fn *Callee) *Builder {
	signature := fn.Signature()
	params := make([]*ir.Param, len(signature.Params))
	for i, t := range signature.Params {
		params[i] = ir.NewParam("", t)
	}
	return &Builder{Func: &ir.Func{Sig: signature, Params: params}, symbol: fn.Value}
}

// Params returns the function's parameters in a new slice.
func (b *Builder) Params() []Value {
	params := make([]Value, len(b.Func.Params))
	for i, param := range b.Func.Params {
		params[i] = param
	}
	return params
}

// Expect prepares for about so many instructions.
func (b *Builder) Expect(instructions int) { b.room = make([]ir.Instruction, 0, instructions) }

// Start places block last in the function, and goes on building in it.
func (b *Builder) Start(block *Block) {
	if last := b.block; last != nil {
		b.room, last.Insts = last.Insts[len(last.Insts):], slices.Clip(last.Insts)
	}
	if cap(b.room) < leastRoom {
		b.room = make([]ir.Instruction, 0, leastRoom*min(1+len(b.Func.Blocks), leastRoom))
	}
	block.Insts = append(b.room, block.Insts...)
	b.Func.Blocks, b.block = append(b.Func.Blocks, block), block
}

// Current returns the block that is being built.
func (b *Builder) Current() *Block { return b.block }

// local is an instruction that gives a value.
type local interface {
	ir.Instruction
	Value
	Name() string
	SetName(string)
	ID() int64
	SetID(int64)
	IsUnnamed() bool
}

func add[I local](b *Builder, inst I) Value {
	b.block.Insts = append(b.block.Insts, inst)
	return inst
}

// NewPhi adds a phi to a block that is not started yet.
func NewPhi(block *Block, t Type) *Phi {
	phi := &Phi{Typ: t, Incs: make([]*ir.Incoming, 0, 2)}
	block.Insts = append(block.Insts, phi)
	return phi
}

// Feed gives phi the value x when control comes from a block.
func Feed(phi *Phi, x Value, from *Block) { phi.Incs = append(phi.Incs, ir.NewIncoming(x, from)) }

// Select picks x if cond holds, and otherwise y.
func (b *Builder) Select(cond, x, y Value) Value { return add(b, ir.NewSelect(cond, x, y)) }

// Freeze gives x, or some one value in place of poison.
func (b *Builder) Freeze(x Value) Value { return add(b, ir.NewInstFreeze(x)) }

// Extract reads a field of an aggregate.
func (b *Builder) Extract(aggregate Value, path ...uint64) Value {
	return add(b, ir.NewExtractValue(aggregate, path...))
}

// Insert replaces a field of an aggregate.
func (b *Builder) Insert(aggregate, x Value, path ...uint64) Value {
	return add(b, &ir.InstInsertValue{X: aggregate, Elem: x, Indices: path, Typ: aggregate.Type()})
}

// Call calls fn, and returns its result unless that is void.
func (b *Builder) Call(fn *Callee, args ...Value) Value { return b.CallFast(fn, 0, args...) }

// CallFast is Call with fastmath flags.
func (b *Builder) CallFast(fn *Callee, flags num.Flags, args ...Value) Value {
	return add(b, &ir.InstCall{Callee: fn, Args: args, Typ: fn.Signature().RetType, FastMathFlags: fastMathFlags(flags)})
}

// CallWith is Call with attributes on the result and on each argument.
func (b *Builder) CallWith(fn *Callee, result []ir.ReturnAttribute, attrs [][]ir.ParamAttribute, args []Value) Value {
	marked := make([]Value, len(args))
	for i, arg := range args {
		marked[i] = ir.NewArg(arg, attrs[i]...)
	}
	return add(b, &ir.InstCall{Callee: fn, Args: marked, Typ: fn.Signature().RetType, ReturnAttrs: result})
}

// alloca gives llir's instruction an opaque pointer as its result.
type alloca struct{ ir.InstAlloca }

func (*alloca) Type() Type       { return Ptr }
func (a *alloca) String() string { return typed(a) }

func newAlloca(elem Type, count Value, align int64) *alloca {
	return &alloca{ir.InstAlloca{ElemType: elem, NElems: count, Align: ir.Align(align)}}
}

// Alloca grows the stack by count elements each time that it runs.
func (b *Builder) Alloca(elem Type, count Value, align int64) Value {
	return add(b, newAlloca(elem, count, align))
}

// Slot reserves count elements in the function's frame, once.
func (b *Builder) Slot(elem Type, count, align int64) Value {
	slot := newAlloca(elem, I64(count), align)
	b.slots = append(b.slots, slot)
	return slot
}

// PointerSlot reserves a pointer in the function's frame, which is null at first.
func (b *Builder) PointerSlot(align int64) Value {
	slot := b.Slot(Ptr, 1, align)
	b.slots = append(b.slots, &ir.InstStore{Src: Zero(Ptr), Dst: slot, Align: ir.Align(align)})
	return slot
}

// Element returns the address index elements on from base, within the same object.
func (b *Builder) Element(elem Type, base, index Value) Value { return b.step(elem, base, index, true) }

// Displace returns the address some bytes on from base, wherever that is.
func (b *Builder) Displace(base, bytes Value) Value { return b.step(types.I8, base, bytes, false) }

func (b *Builder) step(elem Type, base, index Value, inBounds bool) Value {
	if n, ok := Known(index); ok && n == 0 {
		return base
	}
	return add(b, &ir.InstGetElementPtr{ElemType: elem, Src: base, Indices: []Value{index}, Typ: base.Type(), InBounds: inBounds})
}

// Load reads a value of type t.
func (b *Builder) Load(t Type, address Value, align int64) Value {
	return add(b, &ir.InstLoad{ElemType: t, Src: address, Align: ir.Align(align)})
}

// Store writes x.
func (b *Builder) Store(x, address Value, align int64) {
	b.block.Insts = append(b.block.Insts, &ir.InstStore{Src: x, Dst: address, Align: ir.Align(align)})
}

// Atomic applies op to the integer at address, indivisibly, and returns what was there.
func (b *Builder) Atomic(op enum.AtomicOp, address, x Value) Value {
	return add(b, &ir.InstAtomicRMW{Op: op, Dst: address, X: x, Ordering: enum.AtomicOrderingAcquireRelease, Typ: x.Type()})
}

// Exchange replaces the integer at address by update of it, indivisibly. It runs
// update's code again after losing a race, and the last run's values stay usable.
func (b *Builder) Exchange(t Type, address Value, update func(old Value) Value) {
	first := add(b, &ir.InstLoad{
		ElemType: t, Src: address, Align: ir.Align(Width(t) / 8), Atomic: true, Ordering: enum.AtomicOrderingMonotonic,
	})
	attempt, done := new(Block), new(Block)
	old := NewPhi(attempt, t)
	Feed(old, first, b.block)
	b.Br(attempt)
	b.Start(attempt)
	outcome := add(b, ir.NewCmpXchg(address, old, update(old), enum.AtomicOrderingAcquireRelease, enum.AtomicOrderingMonotonic))
	Feed(old, b.Extract(outcome, 0), b.block)
	b.CondBr(b.Extract(outcome, 1), done, attempt)
	b.Start(done)
}

// InSpace returns a pointer to the same place in another address space.
func (b *Builder) InSpace(pointer Value, space Pointer) Value {
	if space.Equal(pointer.Type()) {
		return pointer
	}
	return add(b, &ir.InstAddrSpaceCast{From: pointer, To: space})
}

// AddressOf returns a pointer as an integer of type t.
func (b *Builder) AddressOf(t Type, pointer Value) Value {
	return add(b, &ir.InstPtrToInt{From: pointer, To: t})
}

// PointerTo undoes AddressOf.
func (b *Builder) PointerTo(address Value) Value {
	return add(b, &ir.InstIntToPtr{From: address, To: Ptr})
}

// Br ends the block with a jump.
func (b *Builder) Br(to *Block) { b.block.Term = ir.NewBr(to) }

// CondBr ends the block with a choice of two.
func (b *Builder) CondBr(cond Value, yes, no *Block) { b.block.Term = ir.NewCondBr(cond, yes, no) }

// Switch ends the block with a choice among cases that all differ.
func (b *Builder) Switch(x Value, otherwise *Block, cases []*Case) {
	b.block.Term = ir.NewSwitch(x, otherwise, cases...)
}

// Ret ends the block by returning x, or nothing if x is nil.
func (b *Builder) Ret(x Value) { b.block.Term = ir.NewRet(x) }

// BeforeReturns runs the code that last builds ahead of each return that there is so far.
func (b *Builder) BeforeReturns(last func()) {
	var value *Phi
	var exit *Block
	for _, block := range b.Func.Blocks {
		ret, ok := block.Term.(*ir.TermRet)
		if !ok {
			continue
		}
		if exit == nil {
			exit = new(Block)
		}
		if ret.X != nil && value == nil {
			value = NewPhi(exit, ret.X.Type())
		}
		if block.Term = ir.NewBr(exit); value != nil {
			Feed(value, ret.X, block)
		}
	}
	if exit == nil {
		return
	}
	b.Start(exit)
	if last(); value == nil {
		b.Ret(nil)
	} else {
		b.Ret(value)
	}
}

// Unreachable ends a block that control never leaves.
func (b *Builder) Unreachable() { b.block.Term = ir.NewUnreachable() }

// Bridge adds a block that only jumps to another, and stays in the current one.
func (b *Builder) Bridge(to *Block) *Block {
	bridge := &Block{Term: ir.NewBr(to)}
	b.Func.Blocks = append(b.Func.Blocks, bridge)
	return bridge
}

// If runs the code that then builds only when cond holds. That code may end its block.
func (b *Builder) If(cond Value, then func()) {
	taken, after := new(Block), new(Block)
	b.CondBr(cond, taken, after)
	b.Start(taken)
	if then(); b.block.Term == nil {
		b.Br(after)
	}
	b.Start(after)
}

// Loop runs the code that body builds for each integer from 0 up to count. Each
// round takes the values that the last one gave, and Loop returns the final ones.
func (b *Builder) Loop(count Value, initial []Value, body func(i Value, carried []Value) []Value) []Value {
	head, round, done := new(Block), new(Block), new(Block)
	state := slices.Concat([]Value{Int(count.Type(), 0)}, initial)
	for i, x := range state {
		phi := NewPhi(head, x.Type())
		Feed(phi, x, b.block)
		state[i] = phi
	}
	b.Br(head)
	b.Start(head)
	b.CondBr(b.ICmp(num.SLT, state[0], count), round, done)
	b.Start(round)
	carried := body(state[0], state[1:])
	for i, x := range slices.Concat([]Value{b.Sum(state[0], Int(count.Type(), 1))}, carried) {
		Feed(state[i].(*Phi), x, b.block)
	}
	b.Br(head)
	b.Start(done)
	return state[1:]
}

// Times runs the code that body builds for each integer from 0 up to count.
func (b *Builder) Times(count Value, body func(i Value)) {
	b.Loop(count, nil, func(i Value, _ []Value) []Value {
		body(i)
		return nil
	})
}
