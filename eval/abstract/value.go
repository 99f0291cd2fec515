package abstract

import (
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// value is what is known of an ir.Value. Its Range is never empty, and has no width unless it is a number.
type value struct {
	ranges.Range
	// view is nil unless this is a memref, a tensor or a vector of which more is known than its type.
	view *view
	// chosenBy has the arguments through which a caller can give it any value of its Range.
	chosenBy inputs
	// holds is nil unless this is a box of which a [Typer] knows something.
	holds *TypeSet
}

func unknown(t ir.Type) value {
	if scalar, ok := ir.NumType(t); ok {
		return value{Range: ranges.Full(scalar.Width)}
	}
	return value{}
}

func word(width int, n uint64) ranges.Range { return ranges.Constant(width, num.Word(n)) }

var always, never = word(1, 1), word(1, 0)

func truth(holds bool) ranges.Range {
	if holds {
		return always
	}
	return never
}

// within is the value of type t that lies in r. One that can only be poison counts as unknown,
// so that undefined behaviour proves nothing.
func within(r ranges.Range, t ir.Type) value {
	if r.IsEmpty() || r.Width() == 0 {
		return unknown(t)
	}
	return value{Range: r}
}

func constant(attr ir.Attr, t ir.Type) value {
	scalar, isScalar := ir.NumType(t)
	if n, ok := ir.NumberOf(attr); ok && isScalar {
		return value{Range: ranges.Constant(scalar.Width, n)}
	}
	if elements, ok := attr.(*ir.DenseElementsAttr); ok && ir.IsShapedValue(t) {
		return value{view: &view{elements: elements}}
	}
	return unknown(t)
}

func isInteger(t ir.Type) bool {
	switch t.(type) {
	case *ir.IntegerType, *ir.IndexType:
		return true
	}
	return false
}

func isMemRef(v *ir.Value) bool { return ir.IsMemRef(v.Type()) }

func (v *value) isConstant() bool {
	_, ok := v.Constant()
	return ok
}

func (v *value) join(other *value) {
	if v.Range != other.Range {
		v.Range, v.chosenBy = v.Join(other.Range), 0
	}
	if v.chosenBy != other.chosenBy {
		v.chosenBy = 0
	}
	v.view, v.holds = v.view.join(other.view), v.holds.Join(other.holds)
}

func rangesOf(values []value) []ranges.Range {
	all := make([]ranges.Range, len(values))
	for i := range values {
		all[i] = values[i].Range
	}
	return all
}

func resultRanges(fn *ir.Op, returned state) []ranges.Range {
	if returned.live {
		return rangesOf(returned.values)
	}
	var all []ranges.Range
	for _, t := range function.Type(fn).Results() {
		all = append(all, unknown(t).Range)
	}
	return all
}

// path is what is known of the runs that reach a point, apart from their values. The zero path has no runs.
type path struct {
	live bool
	witness
	// freed lists the buffers that every one of them has freed.
	freed     *release
	variables *variables
}

// state is what control takes along an edge. Its values never change.
type state struct {
	path
	values []value
}

// join gives a state that holds the runs of both.
func (m *machine) join(a, b state) state {
	if !a.live {
		return b
	}
	if !b.live {
		return a
	}
	if !a.witnessed {
		a.witness = b.witness
	}
	a.freed, a.values = a.freed.common(b.freed), m.states.copyOf(a.values)
	if a.variables != b.variables {
		a.variables = a.variables.join(b.variables)
	}
	for i := range a.values {
		a.values[i].join(&b.values[i])
	}
	return a
}

func (s state) equals(other state) bool {
	return s.live == other.live && s.freed == other.freed && s.variables == other.variables && slices.Equal(s.values, other.values)
}

// unknowns is the state in which control brings any values to the given ones.
func (m *machine) unknowns(values []*ir.Value) state {
	s := state{m.path, m.states.take(len(values))}
	for i, v := range values {
		s.values[i] = unknown(v.Type())
	}
	return s
}

// passing is the state in which control leaves with some operands of op.
func (m *machine) passing(op *ir.Op, span ir.Span) state {
	if !m.live {
		return state{}
	}
	s := state{m.path, m.states.take(span.Len())}
	for i := range s.values {
		s.values[i] = *m.operand(op, span.Start+i)
	}
	return s
}

func operandsFrom(op *ir.Op, first int) ir.Span { return ir.Span{Start: first, End: op.NumOperands()} }
