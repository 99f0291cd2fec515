package effects

import (
	"context"
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

// Undeclare takes the declared effects from a function that has a body. They have been
// checked, and would have to cover all that lowering adds to it and to its callees.
func Undeclare(c *ir.Context, fn *ir.Op) {
	if !fn.Region(0).Empty() {
		fn.RemoveAttr(c, Attribute)
	}
}

// UndeclareUnproved takes away only the declarations that inference no longer bears out. It follows
// rewrites of data, which add no effect but may hide that some memory stays in its function.
func UndeclareUnproved(ctx context.Context, c *ir.Context, module *ir.Op) error {
	declaring := slices.DeleteFunc(function.All(module), func(fn *ir.Op) bool {
		return fn.Region(0).Empty() || fn.Attr(Attribute) == nil
	})
	if len(declaring) == 0 {
		return nil
	}
	analysis, err := Analyze(ctx, c, module)
	if err != nil {
		return err
	}
	for _, fn := range declaring {
		if declared, _ := Declared(fn); analysis.Function(fn)&^(declared|MayNotReturn) != 0 {
			Undeclare(c, fn)
		}
	}
	return nil
}
