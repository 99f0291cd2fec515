package eval

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A call to a short run of arithmetic is followed by shadow steps: the callee's
// own, on the caller's registers. They are only translated, never run. As they
// change none of the call's operands before their last instruction, one that cannot
// do its work leaves the whole call to be made as a step, with a real frame.

const longestInlined = 32

func isObject(t ir.Type) bool { return bankOf(t) == inObject }

// isArithmetic reports whether fn is a few ops on words and pairs.
func isArithmetic(fn *ir.Op) bool {
	body := fn.Region(0)
	if !body.SingleBlock() || slices.ContainsFunc(function.Type(fn).Inputs(), isObject) {
		return false
	}
	ops := 0
	for op := range body.Entry().Ops() {
		switch def := op.Def(); {
		case def == function.Return:
			return op.NumOperands() > 0
		case def.Compute == nil && def != arith.Constant && def != arith.Select,
			ops == longestInlined, slices.ContainsFunc(ir.TypesOf(op.Results()), isObject):
			return false
		}
		ops++
	}
	return false
}

// inline adds the shadow steps of a direct call, if its callee suits.
func (c *compiler) inline(call step) {
	if !isArithmetic(call.call.callee.op) {
		return
	}
	callee := c.program.compiled(call.call.callee)
	if !callee.isSupported() || callee.hasHooks {
		return
	}
	actual := map[*variable]*variable{}
	for i, param := range callee.params {
		actual[param] = call.in[i]
	}
	shadow := func(original step, out *variable) {
		s := c.add(call.op, original.kind, nil)
		s.at, s.in, s.out, s.shadows = call.at, original.in, []*variable{out}, call.call
		s.operation, s.literal = original.operation, original.literal
	}
	last := len(callee.steps) - 1
	for i, s := range callee.steps {
		s.in = slices.Clone(s.in)
		for j, v := range s.in {
			if !v.constant {
				s.in[j] = actual[v]
			}
		}
		switch known := s.constantResult(); {
		case s.kind == stepPay:
		case s.kind == stepReturn:
			for j, result := range s.in {
				if result.register() != call.out[j].register() {
					shadow(step{kind: stepMove, in: s.in[j : j+1]}, call.out[j])
				}
			}
		case known != nil:
			actual[s.out[0]] = known
		default:
			var out *variable
			switch j := slices.Index(callee.steps[last].in, s.out[0]); {
			case j >= 0 && len(call.out) > 1: // such results share no register with an operand
				out = &variable{typ: call.out[j].typ, bank: call.out[j].bank, reg: call.out[j].reg}
			case j >= 0 && i == last-1:
				out = call.out[0]
			default:
				out = c.temporary(s.out[0])
				out.fleeting = s.out[0].fleeting
			}
			actual[s.out[0]] = out
			shadow(s, out)
		}
	}
	call.call.inlined, call.call.resume = callee, int32(len(c.code.steps))
}

// constantResult returns what arithmetic on constants gives, or nil.
func (s *step) constantResult() *variable {
	if s.kind != stepCompute || s.out[0].boxed() || slices.ContainsFunc(s.in, func(v *variable) bool { return !v.constant }) {
		return nil
	}
	n, outcome := s.operation.ApplyTo(num.Word(s.operand(0).bits), num.Word(s.operand(1).bits), num.Word(s.operand(2).bits))
	if outcome != num.Defined {
		return nil
	}
	return &variable{typ: s.out[0].typ, reg: noRegister, constant: true, bits: n.Bits()}
}
