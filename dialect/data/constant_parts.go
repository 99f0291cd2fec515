package data

import "github.com/assay/assay/ir"

// ConstantArm takes apart the attribute that spells an enum of type t in a valid data.constant.
func ConstantArm(t ir.Type, value ir.Attr) (arm int, payload []ir.Attr) {
	parts := elems(value)
	arm, _ = Place(t, text(parts[0]))
	return arm, parts[1:]
}
