// Package prim defines the few ops that expansions need and no upstream dialect has.
package prim

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Dialect is the prim dialect.
var Dialect = &ir.Dialect{
	Name:  "prim",
	Ops:   []*ir.OpDef{StackMark, StackRelease, Freeze},
	Types: []*ir.TypeDef{markType},
}

var (
	markType = &ir.TypeDef{Name: "prim.mark", Doc: "A height of the stack."}
	anyMark  = ir.TypeOf("!prim.mark", IsMark)
)

// IsMark reports whether t is !prim.mark.
func IsMark(t ir.Type) bool {
	typ, ok := t.(*ir.DialectType)
	return ok && typ.Def() == markType
}

// StackMark is prim.stack_mark.
var StackMark = ir.Define(&ir.OpDef{
	Name:    "prim.stack_mark",
	Doc:     "Gives the present height of the function's stack.",
	Results: []ir.Slot{{Name: "mark", Type: anyMark, Effects: ir.Pure}},
	Effects: ir.Reads | ir.Writes,
	Format:  "attr-dict `:` qualified(type($mark))",
})

// StackRelease is prim.stack_release.
var StackRelease = ir.Define(&ir.OpDef{
	Name:     "prim.stack_release",
	Doc:      "Frees what the function has put on the stack since a mark.",
	Operands: []ir.Slot{{Name: "mark", Type: anyMark, Effects: ir.Pure}},
	Effects:  ir.Writes | ir.Frees,
	Format:   "$mark attr-dict `:` qualified(type($mark))",
})

// Freeze is prim.freeze. It lets an expansion branch on a value that the op as written only computes with.
var Freeze = ir.Define(&ir.OpDef{
	Name:      "prim.freeze",
	Doc:       "Gives an integer back, or any one number if it is poison.",
	Operands:  []ir.Slot{{Name: "value", Type: ir.AnySignless}},
	Results:   []ir.Slot{{Name: "result", Type: ir.AnySignless}},
	TypeRules: []ir.TypeRule{ir.SameType("value", "result")},
	Effects:   ir.Pure,
	Format:    "$value attr-dict `:` type($result)",
})

// Mark builds a prim.stack_mark.
func Mark(b *ir.Builder) *ir.Value { return b.Value(StackMark, b.Context().DialectType(markType)) }

// The ops below exist only in the interpreter's own copy of a function, so they are not registered.

// SpendOp charges one unit of fuel.
var SpendOp = ir.Define(&ir.OpDef{
	Name:       "prim.spend",
	Properties: []ir.Property{{Name: "fuel"}},
	Effects:    ir.Traps,
})

// Fuel is a kind of fuel that an expansion must charge for the op that it replaces.
type Fuel uint8

// The kinds of fuel.
const (
	Step Fuel = iota
	Branch
	Iteration
)

// Spend charges the op being expanded one unit, each time that control passes this point.
func Spend(x *ir.Expansion, fuel Fuel) {
	if x.Metered {
		spend(&x.Builder, fuel)
	}
}

// PayFor keeps the step of an op that is being replaced. What is built for it is metered if the user wrote the op.
func PayFor(x *ir.Expansion, op *ir.Op) {
	x.Metered = x.Checked && !op.Synthetic()
	Spend(x, Step)
}

func spend(b *ir.Builder, fuel Fuel) {
	b.Build(SpendOp, &ir.Spec{Properties: []ir.Attr{b.Context().IntAttr(ir.I8, int64(fuel))}})
}

// Spent returns what a SpendOp charges.
func Spent(op *ir.Op) Fuel { return Fuel(op.Property(0).(*ir.IntegerAttr).Int64()) }

// Retire erases a terminator of the op being expanded but keeps its step. It
// returns the terminator's operands, and leaves the builder where that was,
// with the position of the op being expanded.
func Retire(x *ir.Expansion, terminator *ir.Op) []*ir.Value {
	operands, pos, loc := terminator.Operands(), x.Pos, x.Loc
	x.Before(terminator)
	if x.Checked && !terminator.Synthetic() {
		spend(&x.Builder, Step)
	}
	x.Erase(terminator)
	x.Pos, x.Loc = pos, loc
	return operands
}

// RequireOp faults unless its first operand is true. The other operands are shown in its message.
var RequireOp = ir.Define(&ir.OpDef{
	Name:       "prim.require",
	Operands:   []ir.Slot{{Name: "holds", Type: ir.OnlyI1}, {Name: "shown", Count: ir.Variadic}},
	Properties: []ir.Property{{Name: "code"}, {Name: "message"}},
	Effects:    ir.Traps,
	Fold: func(_ *ir.Context, _ *ir.Op, constants []ir.Attr, _ []ir.Folded) bool {
		return constants[0] == ir.Attr(ir.True)
	},
})

// Require makes it undefined behaviour for holds, an i1, to be false or poison.
// Each {} in message stands for one of the shown integers. Use it only where
// x.Checked is set: emitted code assumes what the interpreter checks.
func Require(x *ir.Expansion, holds *ir.Value, code diag.Code, message string, shown ...*ir.Value) {
	c := x.Context()
	x.Build(RequireOp, &ir.Spec{
		Operands:   append([]*ir.Value{holds}, shown...),
		Properties: []ir.Attr{c.StringAttr(string(code)), c.StringAttr(message)},
	})
}

// Requirement returns the code and the message of a RequireOp.
func Requirement(op *ir.Op) (diag.Code, string) {
	return diag.Code(op.Property(0).(*ir.StringAttr).Text()), op.Property(1).(*ir.StringAttr).Text()
}
