package scf

import (
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// Grid builds loops over every point of a shape, in row-major order. They carry values
// along, from inits through each run of body to the results, and spend no fuel.
func Grid(x *ir.Expansion, sizes []extent.Extent, inits []*ir.Value, body func(point, carried []*ir.Value) []*ir.Value) []*ir.Value {
	if len(sizes) == 0 {
		return body(nil, inits)
	}
	k, after := extent.Calculator{X: x}, x.Point()
	zero, one := k.Index(extent.Fixed(0)), k.Index(extent.Fixed(1))
	grid := make([]bounds, len(sizes))
	for i, size := range sizes {
		grid[i] = bounds{lower: zero, upper: k.Index(size), step: one}
	}
	results, point, carried := nest(x, grid, inits)
	x.Op(Yield, body(point, carried)...)
	x.At(after)
	return results
}

// Choose builds a scf.if whose regions yield what the two functions build. otherwise may be nil.
func Choose(x *ir.Expansion, condition *ir.Value, then, otherwise func() []*ir.Value) []*ir.Value {
	after, spec := x.Point(), &ir.Spec{Operands: []*ir.Value{condition}, Regions: []*ir.Region{x.NewRegion(If), x.NewRegion(If)}}
	for i, fill := range [...]func() []*ir.Value{then, otherwise} {
		if fill != nil {
			x.AtEnd(x.NewBlock(spec.Regions[i]))
			spec.Results = ir.TypesOf(x.Op(Yield, fill()...).Operands())
		}
	}
	x.At(after)
	return x.Build(If, spec).Results()
}
