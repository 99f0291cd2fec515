package stages

import (
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/ir"
)

// Needed reports whether a module has data, failures or pointers. If not, only [Drops] could change it.
func Needed(c *ir.Context, module *ir.Op) bool {
	return mem.InUse(c)
}
