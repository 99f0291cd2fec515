package handles

import "github.com/assay/assay/ir"

// endsScope reports whether the scope of an owner defined in home ends on a jump,
// within home's region, from a block that home dominates to the block to. A nil
// to stands for leaving the region, as a yield, a condition or a return does.
//
// So a jump ends the scopes of the blocks from its own up the dominator tree, as
// far as the target's immediate dominator, which it spares.
func endsScope(dominance *ir.Dominance, home, to *ir.Block) bool {
	return to == nil || to == home || !dominance.Dominates(home, to)
}
