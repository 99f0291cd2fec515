package effects

import "github.com/assay/assay/ir"

// Undeclare takes the declared effects from a function that has a body. They have been
// checked, and would have to cover all that lowering adds to it and to its callees.
func Undeclare(c *ir.Context, fn *ir.Op) {
	if !fn.Region(0).Empty() {
		fn.RemoveAttr(c, Attribute)
	}
}
