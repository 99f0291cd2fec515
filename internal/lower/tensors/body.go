package tensors

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/lifetime"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// body converts one function at a time. The ops on tensors stay until the
// end, with their code ahead of them, so that the facts about their values hold.
type body struct {
	buffers
	flow   *ir.Flow
	states []state // by value ID
	// live has the tensors that outlive a jump, except those that only pass through its block on every way.
	live     map[link][]*ir.Value
	liveness *lifetime.Finder
	// fusions has, for an elementwise op, the earlier ops that its loop runs too.
	fusions map[*ir.Op][]*ir.Op
	visit   int
	jump    *jump
	// moved has the operands whose buffers the op or the jump at hand has taken over.
	moved []*ir.Value
	spent []*ir.Op
}

func newBody(c *ir.Context) *body { return &body{buffers: newBuffers(ir.NewRewriter(c, nil), nil)} }

func (f *body) convert(fn *ir.Op, t *table) {
	region := fn.Region(0)
	if region.Empty() {
		return
	}
	f.table, f.flow, f.jump, f.spent = t, ir.NewFlow(region), nil, f.spent[:0]
	for block := range region.Blocks() {
		if !f.flow.Reaches(block) {
			f.X.EraseBlock(block)
		}
	}
	f.states = scratch.Zeroed(f.states, region.Unit().NumValues())
	f.live, f.liveness = map[link][]*ir.Value{}, lifetime.NewFinder(f.flow)
	f.classify()
	f.fuse()
	f.findLocals()
	f.findCounted()
	for _, block := range f.flow.Order {
		f.receive(block)
	}
	for _, block := range f.flow.Order {
		f.block(block)
	}
	for _, op := range slices.Backward(f.spent) {
		op.Erase()
	}
	expand(f.X.Context(), region)
}

// retype converts the type of a value that is no tensor, but may be a function on them.
func (f *body) retype(v *ir.Value) { v.SetType(storage(f.X.Context(), v.Type())) }

// receive makes a block take buffers, and after all else their counts.
func (f *body) receive(block *ir.Block) {
	for _, arg := range block.Args() {
		if s := f.state(arg); s.kind == held {
			if s.data = arg; s.counted {
				s.count = block.AddArg(countType(f.X.Context()))
			}
			f.retype(arg)
		}
	}
}

func (f *body) block(block *ir.Block) {
	leaving, terminator := f.enter(block), block.Last()
	first := block.First()
	f.X.Before(first)
	for _, arg := range block.Args() {
		if s := f.state(arg); s.kind == held && !arg.Used() {
			f.release(s.holding)
		}
	}
	for op := first; op != terminator; op = op.Next() {
		if f.meetsTensor(op) {
			f.op(op)
		}
	}
	place := 0
	for edge := range exits(terminator) {
		f.leave(terminator, place, edge, leaving)
		place++
	}
	f.X.Before(terminator)
	for i := range terminator.NumOperands() {
		if v := terminator.Operand(i); f.state(v).kind != other {
			terminator.Use(i).Set(f.data(v))
		}
	}
}

func (f *body) meetsTensor(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if f.state(op.Operand(i)).kind != other {
			return true
		}
	}
	for i := range op.NumResults() {
		if f.state(op.Result(i)).kind != other {
			return true
		}
	}
	return false
}

func (f *body) op(op *ir.Op) {
	f.X.Before(op)
	f.moved, f.spent = f.moved[:0], append(f.spent, op)
	if f.isFused(op) {
		return
	}
	ruleFor(op)(f, op)
	for v := range f.reads(op) {
		if f.endsAt(v, op) && !slices.Contains(f.moved, v) {
			f.release(f.state(v).holding)
			f.state(v).lastUser = nil // it may be read twice
		}
	}
	for _, v := range op.Results() {
		if s := f.state(v); s.kind == held && !v.Used() {
			f.release(s.holding)
		}
	}
}

// leave builds what happens to buffers on one way out of a block, in a new block if there is another way.
func (f *body) leave(terminator *ir.Op, place int, edge ir.Edge, leaving []*ir.Value) {
	f.follow(terminator, edge)
	f.X.Before(terminator)
	args, region := terminator.OperandsIn(edge.Operands), terminator.Block().Region()
	detour := edge.To != nil && terminator.Def() != cf.Br
	if detour {
		f.X.AtEnd(f.X.NewBlock(region, storages(f.X.Context(), ir.TypesOf(args))...))
	}
	f.moved = f.moved[:0]
	var counts []*ir.Value
	for i, v := range args {
		if operand := edge.Operands.Start + i; f.state(v).kind != other {
			h := f.pass(terminator, operand)
			if args[i] = h.data; edge.To == nil || f.state(receiver(edge, operand)).counted {
				counts = append(counts, f.counted(h).count)
			}
		}
	}
	for _, v := range leaving {
		if f.endsAt(v, terminator) && !slices.Contains(f.moved, v) {
			f.release(f.state(v).holding)
		}
	}
	switch block := f.X.Point().Block; {
	case !detour && len(counts) > 0:
		f.X.SetOperands(terminator, append(args, counts...))
	case !detour:
	case block.First() == nil && len(counts) == 0:
		block.Erase()
	default:
		block.MoveTo(region, terminator.Block().Next())
		cf.Jump(&f.X.Builder, cf.To(edge.To, append(args, counts...)...))
		terminator.SetSuccessor(place, block)
	}
}

// data returns the buffer of a tensor, to be read while the tensor is live.
func (f *body) data(v *ir.Value) *ir.Value {
	if f.state(v).kind == constant {
		return f.global(f.table.constants[v.Constant()], storage(f.X.Context(), v.Type()))
	}
	return f.state(v).data
}

// holding returns the buffer of a tensor, with its count.
func (f *body) holding(v *ir.Value) holding {
	if f.state(v).kind == constant {
		return holding{f.data(v), f.unowned()}
	}
	return f.state(v).holding
}

// pass returns a hold on the buffer of an operand, for another value to keep.
func (f *body) pass(op *ir.Op, i int) holding {
	v := op.Operand(i)
	h := f.holding(v)
	if f.moves(op, i) {
		f.moved = append(f.moved, v)
	} else if f.state(v).kind == held {
		f.retain(h)
	}
	return h
}

// writable returns a buffer with the elements of an operand, which nothing else reads.
func (f *body) writable(op *ir.Op, i int) holding {
	if f.moves(op, i) {
		return f.unshare(f.pass(op, i))
	}
	return holding{data: f.copyOf(f.data(op.Operand(i)))}
}

// give makes h stand for a result, which need not be a tensor.
func (f *body) give(result *ir.Value, h holding) {
	switch s := f.state(result); {
	case s.kind == other:
		result.ReplaceUses(h.data)
	case s.counted:
		s.holding = f.counted(h)
	default:
		s.holding = h
	}
}

func (f *body) twinOf(call *ir.Op) *ir.SymbolRefAttr {
	return f.table.twins[function.Callee(call).Root()]
}
