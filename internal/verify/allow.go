package verify

import (
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/ir"
)

// AllowAttr lists the codes of the warnings that are silenced on an op and within it.
const AllowAttr = "assay.allow"

var allowList = ir.ArrayOf(ir.AnyString)

// checkOwnAttrs also refuses a misspelt name, which would otherwise turn a check off in silence.
func checkOwnAttrs(c *ir.Context, op *ir.Op) error {
	isDefinition := op.Def() == irdl.Operation // which has more, and is checked as it is loaded
	for _, entry := range op.Attrs().Entries() {
		switch {
		case isDefinition || !strings.HasPrefix(entry.Name, "assay.") || entry.Name == AllowAttr || entry.Name == effects.Attribute:
		case cabi.IsAttribute(entry.Name): // checked with the meaning
		case entry.Name == fail.Attribute && op.Def().Dialect() == dyn.Dialect.Name: // which are gone before checks are written
			return op.Errorf(diag.InvalidAttribute, "%s is on %s, but no op of dyn can declare how it fails; put it on an overload, or on a function around the op", entry.Name, op.Name())
		case entry.Name == fail.Attribute:
			if err := fail.VerifyDeclaration(c, op); err != nil {
				return err
			}
		case entry.Name == ir.CalleeAttr && op.Def().Callee != "":
			if ref, ok := entry.Value.(*ir.SymbolRefAttr); !ok || !ref.Flat() || ref.Root() == "" {
				return op.Errorf(diag.InvalidAttribute, "%s is %s, but must be like @name", entry.Name, brief(entry.Value))
			}
		default:
			return op.Errorf(diag.InvalidAttribute, "Assay has no attribute %q; it has %s, %s, %s and %s", entry.Name, AllowAttr, cabi.Attribute, effects.Attribute, fail.Attribute)
		}
	}
	if attr := op.Attrs().Get(AllowAttr); attr != nil && !allowList.Allows(attr) {
		return op.Errorf(diag.InvalidAttribute, `%s is %v, but must list codes, as in ["%s"]`, AllowAttr, attr, diag.ComptimeWarning)
	}
	return nil
}

// Allowed has the codes that are silenced at the position of each op.
type Allowed map[diag.Pos]*allowance

// allowance is one op's list, and those of the ops around it.
type allowance struct {
	codes []ir.Attr
	outer *allowance
}

// Allowances gathers the assay.allow attributes of a valid module.
func Allowances(module *ir.Op) Allowed {
	allowed, of := Allowed{}, map[*ir.Op]*allowance{}
	for op := range module.Walk() {
		around := of[op.Parent()]
		if list, ok := op.Attrs().Get(AllowAttr).(*ir.ArrayAttr); ok {
			around = &allowance{list.Elems(), around}
		}
		if around != nil && op.Pos() != diag.NoPos {
			allowed[op.Pos()] = around
		}
		if around != nil && len(op.Regions()) > 0 {
			of[op] = around
		}
	}
	return allowed
}

// Covers reports whether d is silenced where it is, or at a call or region that led to it.
func (a Allowed) Covers(d *diag.Diagnostic) bool {
	covers := func(pos diag.Pos) bool {
		for at := a[pos]; at != nil; at = at.outer {
			if slices.ContainsFunc(at.codes, func(code ir.Attr) bool { return code.(*ir.StringAttr).Text() == string(d.Code) }) {
				return true
			}
		}
		return false
	}
	return covers(d.Pos) || slices.ContainsFunc(d.Notes, func(note diag.Note) bool { return covers(note.Pos) })
}
