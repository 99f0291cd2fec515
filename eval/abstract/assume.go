package abstract

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// lesson is one value that a condition narrowed.
type lesson struct {
	of            *value
	before, after ranges.Range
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
	m.learned = append(m.learned, lesson{known, known.Range, narrowed})
	known.Range = narrowed
	if op := v.Op(); op != nil && depth > 0 {
		if operation, ok := scalarOperation(op, v.Index()); ok && onIntegers(&operation) {
			x, y := operands(op, &operation)
			m.narrowOperands(&operation, narrowed, x, y, depth-1)
		}
	}
}

func (m *machine) narrowOperands(operation *num.Operation, result ranges.Range, x, y *ir.Value, depth int) {
	a, b := ranges.Narrow(operation, result, m.value(x).Range, m.value(y).Range)
	if m.narrow(x, a, depth); m.live && operation.Kind.Arity() == 2 {
		m.narrow(y, b, depth)
	}
}

// unlearn puts back what was narrowed since there were n lessons.
func (m *machine) unlearn(n int) {
	for i := len(m.learned) - 1; i >= n; i-- {
		m.learned[i].of.Range = m.learned[i].before
	}
	m.learned = m.learned[:n]
}

// relearn applies lessons that were put back.
func (m *machine) relearn(lessons []lesson) {
	for _, l := range lessons {
		m.learned = append(m.learned, lesson{l.of, l.of.Range, l.after})
		l.of.Range = l.after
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
