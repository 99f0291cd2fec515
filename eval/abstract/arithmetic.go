package abstract

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// scalarOperation returns what one result of op is, if that is a function of one or two scalars.
func scalarOperation(op *ir.Op, result int) (num.Operation, bool) {
	compute := op.Def().Compute
	if _, isScalar := ir.NumType(op.Result(result).Type()); compute == nil || !isScalar {
		return num.Operation{}, false
	}
	operation, ok := compute(op, result)
	return operation, ok && operation.Kind.Arity() <= 2
}

// operands gives the only operand of a unary operation twice.
func operands(op *ir.Op, operation *num.Operation) (x, y *ir.Value) {
	return op.Operand(0), op.Operand(operation.Kind.Arity() - 1)
}

func onIntegers(operation *num.Operation) bool {
	return operation.In.Format == nil && operation.Out.Format == nil
}

func (m *machine) compute(op *ir.Op) {
	for i := range op.NumResults() {
		if result := op.Result(i); !m.apply(op, result) {
			if *m.value(result) = unknown(result.Type()); m.faults && ir.IsShapedValue(result.Type()) {
				m.computeLanes(op, result)
			}
		}
	}
	if tensor.IsElementwise(op) {
		m.elementwise(op)
	}
}

// apply reports whether it has defined a result of an arithmetic op.
func (m *machine) apply(op *ir.Op, result *ir.Value) bool {
	if _, isFloat := op.Operand(0).Type().(*ir.FloatType); isFloat && !m.operand(op, 0).isConstant() {
		return false
	}
	// A glance looks at such an op only if it may be a division.
	ignored := m.glances && !ir.IsIndex(result.Type()) && !m.expanding()
	if ignored && (op.NumOperands() == 1 || op.Def().Has(ir.Commutative)) {
		return false
	}
	scalar, ok := scalarOperation(op, result.Index())
	operation := &scalar
	if !ok || operation.Steps() > mostArithmeticSteps {
		return false
	}
	x, y := operands(op, operation)
	a, b := m.value(x), m.value(y)
	if m.faults && operation.Kind.IsDivision() {
		m.checkDivision(op, operation, a.Range, b.Range)
	}
	if ignored {
		return false
	}
	if !onIntegers(operation) {
		m.define(result, within(exactly(operation, a.Range, b.Range), result.Type()))
		return true
	}
	known := within(ranges.Apply(operation, a.Range, b.Range), result.Type())
	if !m.glances && operation.Kind.Arity() == 2 && !a.isConstant() && !b.isConstant() {
		known = within(known.Meet(m.related(operation, x, y)), result.Type())
	}
	known.chosenBy = chosenThrough(operation, a, b)
	m.define(result, known)
	if m.equalities && m.frame.site == nil && !known.isConstant() && result.Used() {
		if same, ok := ranges.Same(operation, a.Range, b.Range); ok && op.Operand(same).Type() == result.Type() {
			m.found.equalities = append(m.found.equalities, equality{value: result, other: op.Operand(same)})
		}
	}
	return true
}

// mostArithmeticSteps keeps arithmetic on huge numbers, whose fuel is not counted here, out of the analysis.
const mostArithmeticSteps = 1024

// exactly applies an operation to constants. It has no width otherwise.
func exactly(operation *num.Operation, a, b ranges.Range) ranges.Range {
	x, hasX := a.Constant()
	y, hasY := b.Constant()
	if hasX && hasY {
		if result, outcome := operation.Apply(x, y); outcome == num.Defined {
			return ranges.Constant(operation.Out.Width, result)
		}
	}
	return ranges.Range{}
}

func (m *machine) checkDivision(op *ir.Op, operation *num.Operation, dividend, divisor ranges.Range) {
	switch ranges.Fault(operation, dividend, divisor) {
	case num.DivisionByZero:
		m.report(op, diag.DivisionByZero, "the divisor is always zero")
	case num.DivisionOverflow:
		m.report(op, diag.Overflow, "the least value is always divided by -1")
	default:
		signed := operation.Kind == num.DivS
		if divisor.Contains(num.Value{}) || signed && !divisor.Meet(ranges.Signed(divisor.Width(), -1, -1)).IsEmpty() {
			m.doubts++
		}
	}
}

// choose runs an arith.select. One that picks among the values that it compares, or their sums and the like, is a clamp.
func (m *machine) choose(op *ir.Op) {
	if m.glances && !ir.IsIndex(op.Result(0).Type()) {
		m.forgetResults(op)
		return
	}
	m.equate(op.Operand(0), op)
	condition, before := op.Operand(0), m.path
	clamps := condition.Op() != nil && (follows(op.Operand(1), condition.Op()) || follows(op.Operand(2), condition.Op()))
	var chosen value
	some := false
	for i, holds := range [...]*ranges.Range{&always, &never} {
		mark := len(m.learned)
		if clamps && m.value(condition).Width() == 1 {
			m.assume(condition, *holds)
			m.recompute(op.Operand(i + 1))
		} else if known := m.value(condition); known.isConstant() && known.Range != *holds {
			m.live = false
		}
		if m.live && some {
			chosen.join(m.operand(op, i+1))
			chosen.chosenBy = 0
		} else if m.live {
			chosen, some = *m.operand(op, i+1), true
		}
		m.unlearn(mark)
		m.path = before
	}
	if !some {
		chosen = unknown(op.Result(0).Type())
	}
	m.define(op.Result(0), chosen)
}

// follows reports whether v is an operand of test, or is computed from the first.
func follows(v *ir.Value, test *ir.Op) bool {
	return usedBy(v, test) || test.NumOperands() == 2 && v.Op() != nil && usedBy(test.Operand(0), v.Op())
}

func usedBy(v *ir.Value, op *ir.Op) bool {
	return op.NumOperands() == 2 && (op.Operand(0) == v || op.Operand(1) == v)
}

// binary is an operation on two integers of one width.
func binary(kind num.Kind, a, b ranges.Range) ranges.Range {
	t := num.Type{Width: a.Width()}
	return ranges.Apply(&num.Operation{Kind: kind, In: t, Out: t}, a, b)
}

func comparison(predicate num.IntPredicate, width int) *num.Operation {
	return &num.Operation{Kind: num.CmpI, IntPredicate: predicate, In: num.Type{Width: width}, Out: num.Type{Width: 1}}
}
