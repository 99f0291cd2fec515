package data

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Equal is data.equal.
var Equal = ir.Define(&ir.OpDef{
	Name:       "data.equal",
	Doc:        "Tells whether two values are equal part by part. A NaN equals nothing, and a cell only itself.",
	Operands:   []ir.Slot{read("lhs", own.AnyValue), read("rhs", own.AnyValue)},
	Results:    []ir.Slot{{Name: "result", Type: ir.OnlyI1}},
	Effects:    ir.Reads,
	Interfaces: own.Reading("lhs", "rhs"),
	Format:     "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)",
	Verify:     verifyEqual,
})

var incomparable = search{opaque: CellForm, refusal: func(t ir.Type) string {
	switch t := t.(type) {
	case *ir.ComplexType:
		if !ir.AnyFloat.Allows(t.Elem()) {
			return "is a complex number of integers, on which nothing computes"
		}
	case *ir.DialectType:
		if FormOf(t) == NotData && !own.IsArray(t) && !own.IsPointer(t) {
			return "is of another dialect"
		}
	case *ir.FunctionType:
		return "is a function, whose address folding may change"
	case *ir.MemRefType:
		return "is a memref, which has no equality"
	}
	return ""
}}

func verifyEqual(_ *ir.Context, op *ir.Op) error {
	lhs, rhs := own.OwnerOf(op.Operand(0).Type()), own.OwnerOf(op.Operand(1).Type())
	if lhs != rhs {
		return op.Errorf(diag.TypeMismatch, "data.equal compares values of one type, but is given %v and %v", lhs, rhs)
	}
	if found, refused := incomparable.in(lhs); refused {
		return op.Errorf(diag.TypeMismatch, "data.equal cannot compare %v: %v", lhs, found)
	}
	return nil
}
