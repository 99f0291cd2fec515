package cf

import "github.com/assay/assay/ir"

// Retarget replaces a jump by one that has its cost and its attributes, and makes the same choice among other targets.
func Retarget(r *ir.Rewriter, old *ir.Op, targets []Target) {
	synthetic := r.Synthetic
	r.Before(old)
	r.Synthetic = old.Synthetic()
	var rebuilt *ir.Op
	if old.Def() == Br {
		rebuilt = Jump(&r.Builder, targets[0])
	} else {
		rebuilt = Like(&r.Builder, old, old.Operand(0), targets)
	}
	if old.Attrs() != nil {
		rebuilt.SetAttrs(old.Attrs())
	}
	r.Synthetic = synthetic
	r.Erase(old)
}
