// Package typelist compares and prints runs of types where they lie, without copying them, and says where shapes differ.
package typelist

import (
	"strings"

	"github.com/assay/assay/ir"
)

// List is the types of some operands, results or values, or a plain slice of types.
type List struct {
	user, maker *ir.Op
	values      []*ir.Value
	types       []ir.Type
	span        ir.Span
}

// Of lists types.
func Of(types ...ir.Type) List { return List{types: types, span: ir.Span{End: len(types)}} }

// Args lists the types of a block's arguments.
func Args(block *ir.Block) List {
	return List{values: block.Args(), span: ir.Span{End: len(block.Args())}}
}

// Operands lists the types of an op's operands.
func Operands(op *ir.Op) List { return List{user: op, span: ir.Span{End: op.NumOperands()}} }

// Results lists the types of an op's results.
func Results(op *ir.Op) List { return List{maker: op, span: ir.Span{End: op.NumResults()}} }

// In keeps the part of the list that span covers.
func (l List) In(span ir.Span) List {
	l.span = ir.Span{Start: l.span.Start + span.Start, End: l.span.Start + span.End}
	return l
}

// From leaves out the first n types, or all if there are fewer.
func (l List) From(n int) List {
	l.span.Start = min(l.span.Start+n, l.span.End)
	return l
}

// Len counts the types.
func (l List) Len() int { return l.span.Len() }

func (l *List) at(i int) ir.Type {
	switch i += l.span.Start; {
	case l.user != nil:
		return l.user.Operand(i).Type()
	case l.maker != nil:
		return l.maker.Result(i).Type()
	case l.values != nil:
		return l.values[i].Type()
	}
	return l.types[i]
}

// Equal reports whether two lists have the same types in the same order.
func (l List) Equal(other List) bool {
	if l.Len() != other.Len() {
		return false
	}
	for i := range l.Len() {
		if l.at(i) != other.at(i) {
			return false
		}
	}
	return true
}

// String gives the types in parentheses, or "nothing".
func (l List) String() string {
	if l.Len() == 0 {
		return "nothing"
	}
	names := make([]string, l.Len())
	for i := range names {
		if names[i] = "no type"; l.at(i) != nil {
			names[i] = l.at(i).String()
		}
	}
	return "(" + strings.Join(names, ", ") + ")"
}
