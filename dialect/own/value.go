package own

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Copy is own.copy.
var Copy = ir.Define(&ir.OpDef{
	Name:       "own.copy",
	Doc:        "Gives a value of its own that equals a value or a borrowed one. It retains what is counted, and clones the rest.",
	Operands:   []ir.Slot{{Name: "source", Type: ValueOrBorrow(AnyValue), Effects: ir.Reads}},
	Results:    []ir.Slot{{Name: "result"}},
	TypeRules:  []ir.TypeRule{isLent("source", "result")},
	Effects:    ir.Reads | ir.Allocates,
	Trace:      ir.ViewOf(0),
	Interfaces: Reading("source"),
	Format:     "$source attr-dict `:` type($source)",
	Verify:     VerifyCopied,
	Expand:     passPlain,
})

// VerifyCopied refuses an op whose result would be a copy of what cannot be copied.
func VerifyCopied(_ *ir.Context, op *ir.Op) error { return VerifyCopyable(op, op.Result(0).Type()) }

// VerifyCopyable refuses an op that would copy a type that cannot be copied.
func VerifyCopyable(op *ir.Op, t ir.Type) error {
	if CapabilitiesOf(t).Copy == NoCopy {
		return op.Errorf(diag.NotCopyable, "%s would copy %v, which is or holds a type that cannot be copied; borrow it, or move it", op.Name(), t)
	}
	return nil
}

// replaceable leaves out arrays, whose borrow is of their elements and not of the place that holds them.
var replaceable = MutableBorrow(ir.TypeConstraint{Doc: "anything but an array", Test: func(t ir.Type) bool { return !IsArray(t) }})

// Replace is own.replace.
var Replace = ir.Define(&ir.OpDef{
	Name:       "own.replace",
	Doc:        "Puts a value where a mutable borrow points, and gives the one that was there.",
	Operands:   []ir.Slot{{Name: "value"}, {Name: "place", Type: replaceable, Effects: ir.Reads | ir.Writes}},
	Results:    []ir.Slot{{Name: "old"}},
	TypeRules:  []ir.TypeRule{isLent("place", "value"), isLent("place", "old")},
	Effects:    ir.Reads | ir.Writes,
	Trace:      ir.ViewOf(1),
	Interfaces: Reading(),
	Format:     "$value `,` $place attr-dict `:` type($place)",
})

// Assign is own.assign.
var Assign = ir.Define(&ir.OpDef{
	Name:       "own.assign",
	Doc:        "Puts a value where a mutable borrow points, and then drops the one that was there.",
	Operands:   []ir.Slot{{Name: "value"}, {Name: "place", Type: replaceable, Effects: ir.Writes}},
	TypeRules:  []ir.TypeRule{isLent("place", "value")},
	Effects:    ir.Reads | ir.Writes | ir.Frees,
	Interfaces: Reading(),
	Format:     "$value `,` $place attr-dict `:` type($place)",
	Verify:     func(_ *ir.Context, op *ir.Op) error { return VerifyDroppable(op, op.Operand(0).Type()) },
})

// VerifyDroppable refuses an op that would drop a linear type.
func VerifyDroppable(op *ir.Op, t ir.Type) error {
	if CapabilitiesOf(t).Ending(IsFailing(op)) == Linear {
		return op.Errorf(diag.NotConsumed, "%s would drop %v, which is or holds a type that cannot be dropped; unpack it, or pass it on", op.Name(), t)
	}
	return nil
}

// KeepAlive is own.keep_alive.
var KeepAlive = ir.Define(&ir.OpDef{
	Name:       "own.keep_alive",
	Doc:        "Does nothing, but counts as a use: no earlier op takes the last reference to a counted value.",
	Operands:   []ir.Slot{{Name: "value", Type: ValueOrBorrow(AnyValue), Effects: ir.Pure}},
	Effects:    ir.Writes,
	Interfaces: Reading("value"),
	Format:     "$value attr-dict `:` type($value)",
	Expand:     func(x *ir.Expansion, op *ir.Op) bool { x.Erase(op); return true },
})

// passPlain expands a move, a copy or a drop of what is no handle, and so needs none.
func passPlain(x *ir.Expansion, op *ir.Op) bool {
	if IsHandle(op.Operand(0)) {
		return false
	}
	x.Replace(op, op.Operand(0))
	return true
}

func isLent(from, to string) ir.TypeRule {
	return ir.TypeRule{From: from, To: to, Derive: func(_ *ir.Context, t ir.Type) ir.Type { return OwnerOf(t) }, Doc: "the type that is borrowed"}
}
