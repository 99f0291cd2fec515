package failures

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// checkAll splits the body at each op that may fail. It goes backwards, so that each op moves once.
func (l *lowering) checkAll() {
	var found []*ir.Op
	for block := range l.body.Blocks() {
		for op := range block.Ops() {
			if l.sites[op] != nil {
				found = append(found, op)
			}
		}
	}
	for _, op := range slices.Backward(found) {
		s := l.sites[op]
		l.Before(op)
		l.Metered = l.Checked && !op.Synthetic()
		switch {
		case op.Def() == fail.Panic:
			l.panic(op, s)
		case op.Def() == fail.Unwrap:
			l.unwrap(op, s)
		case s.callee != nil:
			l.call(op, s)
		case s.Kind != fail.Panics:
			l.compare(op, s)
		}
	}
}

// splitAfter returns the block in which control goes on after op, and leaves the builder just after op.
func (l *lowering) splitAfter(op *ir.Op) *ir.Block {
	next := l.SplitAfter(op)
	l.AtEnd(op.Block())
	return next
}

// failIf goes on in a new block if condition holds, and else in next.
func (l *lowering) failIf(condition *ir.Value, next *ir.Block) {
	failed := l.NewBlock(l.body)
	failed.MoveTo(l.body, next)
	cf.Branch(&l.Builder, condition, cf.To(failed), cf.To(next))
	l.AtEnd(failed)
}

func (l *lowering) panic(op *ir.Op, s *site) {
	prim.Spend(&l.Expansion, prim.Step)
	f := failure{value: op.Operand(0)}
	if op.NumOperands() > 1 {
		f.traceback = op.Operand(1)
	}
	dead := l.splitAfter(op)
	l.raise(f, s)
	l.AddArgs(dead, ir.TypesOf(op.Results())...)
	l.Replace(op, dead.Args()...)
}

func (l *lowering) unwrap(op *ir.Op, s *site) {
	prim.Spend(&l.Expansion, prim.Step)
	b, source, next := &l.Builder, op.Operand(0), l.splitAfter(op)
	good, bad, f := data.Ok, data.Err, failure{}
	if s.Error == nil {
		good, bad, f.message = data.Some, data.None, fail.Message(op)
	}
	l.failIf(isArm(b, source, bad), next)
	if payload := data.BuildPayload(b, source, bad); len(payload) > 0 {
		f.value = payload[0]
	}
	l.raise(f, s)
	l.AtStart(next)
	l.Replace(op, data.BuildPayload(b, source, good)...)
}

// call takes apart the result of a function that panics.
func (l *lowering) call(op *ir.Op, s *site) {
	b, next := &l.Builder, l.splitAfter(op)
	name, _ := s.callee.SymbolName()
	l.Synthetic = op.Synthetic()
	call := l.Build(function.Call, &ir.Spec{
		Operands:   op.Operands(),
		Results:    []ir.Type{l.outcomeOf(s.callee, ir.TypesOf(op.Results()))},
		Properties: []ir.Attr{l.c.SymbolRefAttr(name), op.Attr("arg_attrs"), nil, op.Attr("no_inline")},
		Attrs:      op.Attrs(),
	})
	l.Synthetic = true
	outcome := call.Result(0)
	l.failIf(isArm(b, outcome, data.Err), next)
	f := failure{value: data.BuildPayload(b, outcome, data.Err)[0]}
	if l.traced[s.callee] {
		parts := data.BuildUnpack(b, f.value)
		f.value, f.traceback = parts[0], parts[1]
	}
	l.raise(f, s)

	l.AtStart(next)
	results := data.BuildPayload(b, outcome, data.Ok)
	if op.NumResults() != 1 {
		results = data.BuildUnpack(b, results[0])
	}
	l.Replace(op, results...)
}

// compare looks at the last result of an op that fails by what it gives.
func (l *lowering) compare(op *ir.Op, s *site) {
	if op.RemoveAttr(l.c, fail.Attribute); op.Has(fail.Fallible) {
		checked := ir.NamedAttr{Name: fail.Attribute, Value: fail.Convention{Kind: fail.Never}.Attr(l.c)}
		op.SetAttrs(l.c.DictionaryAttr(append(slices.Clip(op.Attrs().Entries()), checked)))
	}
	next, culprit := l.splitAfter(op), op.Name()
	if op.Def() == function.Call {
		culprit = function.Callee(op).String()
	}
	if s.Kind != fail.Always {
		l.failIf(l.isReserved(op.Result(op.NumResults()-1), s.Value), next)
	}
	if s.Kind == fail.Ambiguous {
		l.rare[l.Point().Block] = true
		l.failIf(l.Build(function.Call, &ir.Spec{Results: []ir.Type{ir.I1}, Properties: []ir.Attr{s.Check}}).Result(0), next)
	}
	l.raise(failure{message: fmt.Sprintf("%s failed", culprit)}, s)
}

// isReserved compares floats by their bits, so that a NaN can be reserved.
func (l *lowering) isReserved(v *ir.Value, reserved ir.Attr) *ir.Value {
	b := &l.Builder
	switch reserved := reserved.(type) {
	case *ir.IntegerAttr:
		return arith.Cmp(b, num.EQ, v, arith.Const(b, reserved))
	case *ir.FloatAttr:
		number, _ := ir.NumType(v.Type())
		bits := l.c.IntegerType(number.Width)
		return arith.Cmp(b, num.EQ, l.Value(arith.Bitcast, bits, v), arith.Const(b, l.c.IntegerAttr(bits, reserved.Value())))
	}
	return l.Value(mem.Equal, ir.I1, v, l.reserved(reserved))
}

func (l *lowering) reserved(value ir.Attr) *ir.Value {
	if sentinel, ok := value.(*ir.DialectAttr); ok {
		return mem.NewSentinel(&l.Builder, sentinel.Params()[0].(*ir.IntegerAttr).Int64())
	}
	return arith.Const(&l.Builder, value.(ir.TypedAttr))
}

// The weights of a branch's two sides, which are those of clang's __builtin_expect.
const rareWeight, usualWeight = 1, 2000

// weigh marks as rare each side of a branch that leads straight to a failure.
func (l *lowering) weigh() {
	for block := range l.body.Blocks() {
		branch := block.Last()
		if branch.Def() != cf.CondBr || branch.Property(0) != nil {
			continue
		}
		switch first, second := l.rare[branch.Successors()[0]], l.rare[branch.Successors()[1]]; {
		case first && !second:
			branch.SetProperty(0, l.c.DenseI32Array(rareWeight, usualWeight))
		case second && !first:
			branch.SetProperty(0, l.c.DenseI32Array(usualWeight, rareWeight))
		}
	}
}
