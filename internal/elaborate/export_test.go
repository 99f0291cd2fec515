package elaborate

import "github.com/assay/assay/ir"

// InsertSharedDrops is InsertDrops as it is for a huge function.
func InsertSharedDrops(c *ir.Context, body *ir.Region, checked bool) {
	(&dropper{alwaysShares: true}).run(c, body, checked)
}
