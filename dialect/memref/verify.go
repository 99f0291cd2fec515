package memref

import (
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// all runs checks until one fails.
func all(checks ...ir.Check) ir.Check {
	return func(c *ir.Context, op *ir.Op) error {
		for _, check := range checks {
			if err := check(c, op); err != nil {
				return err
			}
		}
		return nil
	}
}

// agree checks a relation between the types of an op's source and result.
func agree(wants string, holds func(source, result *ir.MemRefType) bool) ir.Check {
	return func(_ *ir.Context, op *ir.Op) error {
		if holds(sourceAndResult(op)) {
			return nil
		}
		return extent.Mismatch(op, "%s", wants)
	}
}

var (
	sameElements = agree("the element type must not change", func(source, result *ir.MemRefType) bool {
		return source.Elem() == result.Elem()
	})
	sameSpace = agree("the memory space must not change", func(source, result *ir.MemRefType) bool {
		return source.MemorySpace() == result.MemorySpace()
	})
	identityLayouts = agree("both must have the identity layout", func(source, result *ir.MemRefType) bool {
		return hasIdentityLayout(source) && hasIdentityLayout(result)
	})
)

// withLayout returns a memref of t's elements and memory space.
func withLayout(c *ir.Context, t *ir.MemRefType, shape, strides []int64, offset int64) *ir.MemRefType {
	return c.MemRefType(shape, t.Elem(), c.StridedLayoutAttr(strides, offset), t.MemorySpace())
}
