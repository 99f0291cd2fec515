package gen

import (
	"slices"

	"github.com/assay/assay/ir"
)

// This file steers round what MLIR 22 cannot run, or runs wrongly. The page
// docs/generators.md has the list.

// runsUpstream reports whether MLIR 22 has an op, and can lower it.
func runsUpstream(def *ir.OpDef) bool {
	dialects := []string{"affine", "arith", "builtin", "cf", "complex", "func", "index", "math", "memref", "scf", "ub"}
	return slices.Contains(dialects, def.Dialect())
}

func miscompiledUpstream(in *instance) bool { return false }

func misjudgedUpstream(in *instance, args []ir.Attr) bool { return false }

func inexactUpstream(in *instance) bool { return false }
