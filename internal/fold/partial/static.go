package partial

import (
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/ir"
)

// largestStatic is how many numbers, bytes and brackets a data.constant that the folder makes may have.
const largestStatic = 1 << 16

func isData(v *ir.Value) bool { return stages.IsData(v.Type()) }

// mayBeStatic reports whether static data, or a copy of it, could stand for v.
func mayBeStatic(v *ir.Value) bool {
	return isData(v) && own.KindOf(v.Type()) != own.Mut && data.IsOnlyContents(own.OwnerOf(v.Type()))
}

// isConsumed reports whether a member may consume v, which other code then drops only if it is still owned.
func isConsumed(v *ir.Value, isMember func(*ir.Op) bool) bool {
	return hasUser(v, func(op *ir.Op) bool { return isMember(op) && own.Consumes(op, slices.Index(op.Operands(), v)) }, true)
}

// savesWork reports whether the pieces do more than spell data out, as the copy of a constant would again.
func savesWork(pieces []piece) bool {
	return slices.ContainsFunc(pieces, func(p piece) bool { return p.detour != nil || p.op.Def().Effects&(ir.Calls|ir.Nested) != 0 })
}

// fitsStatic refuses a result that is large, or that brings nodes.
func fitsStatic(result ir.Attr) bool {
	room := largestStatic
	for pending := []ir.Attr{result}; len(pending) > 0 && room >= 0; room-- {
		next := pending[len(pending)-1]
		switch pending = pending[:len(pending)-1]; next := next.(type) {
		case *ir.DictionaryAttr:
			return false
		case *ir.ArrayAttr:
			pending = append(pending, next.Elems()...)
		case *ir.StringAttr:
			room -= len(next.Text())
		case *ir.DenseElementsAttr:
			room -= next.Len()
		}
	}
	return room >= 0
}
