package data

import (
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

var identified = search{refusal: func(t ir.Type) string {
	if form := FormOf(t); form == RcForm || form == CellForm || form == VarForm || IsAlias(t) {
		return "can be told from an equal one"
	}
	return ""
}}

// IsOnlyContents reports whether a program can tell a value of type t from a copy of an equal one in no way.
func IsOnlyContents(t ir.Type) bool {
	_, found := identified.in(t)
	can := own.CapabilitiesOf(t)
	return !found && can.Copy != own.NoCopy && max(can.End, can.FailingEnd) <= own.Dropped
}
