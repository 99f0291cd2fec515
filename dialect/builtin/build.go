package builtin

import "github.com/assay/assay/ir"

// NewModule builds an empty module at the builder's point, and moves the builder into it.
func NewModule(b *ir.Builder) *ir.Op {
	body := b.NewRegion(Module)
	module := b.Build(Module, &ir.Spec{Regions: []*ir.Region{body}})
	b.AtEnd(b.NewBlock(body))
	return module
}
