package abstract

import (
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// lesson is one value that a condition narrowed, or else how it compares with another.
type lesson struct {
	of, other     *value
	before, after ranges.Range
	held, holds   *TypeSet
	orders        orders
}

// deepestLesson is how many ops lie between a condition and the furthest value that it narrows.
const deepestLesson = 5

// assume keeps the runs in which v lies within r, and so is not poison. The path ends if there are none.
func (m *machine) assume(v *ir.Value, r ranges.Range) { m.narrow(v, r, deepestLesson) }

func (m *machine) narrow(v *ir.Value, r ranges.Range, depth int) {
	known := m.value(v)
	narrowed := known.Meet(r)
	if narrowed.IsEmpty() {
		m.live = false
		return
	}
	if narrowed == known.Range {
		return
	}
	if m.learn(known, narrowed); m.boxes != nil && v.Producer(dyn.Is) != nil {
		m.narrowBox(v.Op(), narrowed == always)
	}
	operation, ok := integerOperation(v)
	if !ok || depth == 0 {
		return
	}
	x, y := operands(v.Op(), &operation)
	if holds := ordersOf[operation.IntPredicate]; operation.Kind == num.CmpI {
		if narrowed == never {
			holds ^= anyOrder
		}
		m.relate(x, y, holds)
	}
	a, b := ranges.Narrow(&operation, narrowed, m.value(x).Range, m.value(y).Range)
	if m.narrow(x, a, depth-1); m.live && operation.Kind.Arity() == 2 {
		m.narrow(y, b, depth-1)
	}
}

// integerOperation returns what v is, if that is a function of one or two integers.
func integerOperation(v *ir.Value) (num.Operation, bool) {
	if v.Op() == nil {
		return num.Operation{}, false
	}
	operation, ok := scalarOperation(v.Op(), v.Index())
	return operation, ok && onIntegers(&operation)
}

// recompute narrows v by what has been learned of its operands since it was defined.
func (m *machine) recompute(v *ir.Value) {
	if operation, ok := integerOperation(v); ok && operation.Steps() == 0 {
		x, y := operands(v.Op(), &operation)
		if now := m.value(v).Meet(ranges.Apply(&operation, m.value(x).Range, m.value(y).Range)); !now.IsEmpty() {
			m.learn(m.value(v), now)
		}
	}
}

func (m *machine) learn(of *value, r ranges.Range) {
	m.learned = append(m.learned, lesson{of: of, before: of.Range, after: r})
	of.Range = r
}

// unlearn puts back what was narrowed since there were n lessons.
func (m *machine) unlearn(n int) {
	for i := len(m.learned) - 1; i >= n; i-- {
		if l := &m.learned[i]; l.other == nil {
			l.of.Range, l.of.holds = l.before, l.held
		}
	}
	m.learned = m.learned[:n]
}

// relearn applies lessons that were put back.
func (m *machine) relearn(lessons []lesson) {
	for _, l := range lessons {
		if l.other == nil {
			l.before, l.held = l.of.Range, l.of.holds
			l.of.Range, l.of.holds = l.after, l.holds
		}
		m.learned = append(m.learned, l)
	}
}

// branchOn keeps the runs in which the first operand of op, which decides where it goes, lies within r.
func (m *machine) branchOn(op *ir.Op, r ranges.Range) {
	m.decide(m.operand(op, 0))
	m.assume(op.Operand(0), r)
}

// otherwise keeps the runs in which the first operand of op equals none of the cases.
func (m *machine) otherwise(op *ir.Op, cases []ranges.Range) {
	flag := m.operand(op, 0)
	rest, differs := flag.Range, comparison(num.NE, flag.Width())
	for _, c := range cases {
		rest, _ = ranges.Narrow(differs, always, rest, c)
	}
	// Cases in no order may cover all of a range without wearing it away.
	if least, most, ok := flag.Unsigned(); !flag.isConstant() && (!ok || most-least < uint64(len(cases)) || !flag.IsFull()) {
		m.witnessed = false
	}
	m.branchOn(op, rest)
}

// assert is no choice between ways on: a witness gets past it unless it always fails.
func (m *machine) assert(op *ir.Op) {
	m.equate(op.Operand(0), op)
	m.tested |= m.operand(op, 0).chosenBy
	m.assume(op.Operand(0), always)
}
