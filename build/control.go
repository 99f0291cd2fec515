package build

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
)

// fill adds a block to a region, and has body build in it.
func (b *Builder) fill(region *ir.Region, arguments Types, body func(args Values) Values) Values {
	defer b.keepPlace()()
	block := b.NewBlock(region, arguments...)
	b.AtEnd(block)
	return body(slices.Clone(block.Args()))
}

// end adds the terminator of a region's last block.
func (b *Builder) end(region *ir.Region, terminator *ir.OpDef, operands Values) {
	defer b.keepPlace()()
	b.AtEnd(region.Last())
	b.Op(terminator, operands...)
}

// region builds a whole one for an op of def, and returns the types that it passes on.
func (b *Builder) region(def, terminator *ir.OpDef, arguments Types, body func(args Values) Values) (*ir.Region, Types) {
	region := b.NewRegion(def)
	results := b.fill(region, arguments, body)
	b.end(region, terminator, results)
	return region, ir.TypesOf(results)
}

func withoutArgs(body func() Values) func(Values) Values {
	return func(Values) Values { return body() }
}

// If runs one of two bodies, and gives what that returns. If they return nothing, otherwise may be nil.
func (b *Builder) If(condition Value, then, otherwise func() Values) Values {
	yes, results := b.region(scf.If, scf.Yield, nil, withoutArgs(then))
	no := b.NewRegion(scf.If)
	if otherwise != nil {
		no, _ = b.region(scf.If, scf.Yield, nil, withoutArgs(otherwise))
	}
	return b.Build(scf.If, &ir.Spec{Operands: Values{condition}, Results: results, Regions: []*ir.Region{yes, no}}).Results()
}

// For runs body for each i from start up to end, by a positive step. The first turn is given the
// initial values, each later one what the turn before returned, and the loop gives what the last one did.
func (b *Builder) For(start, end, step Value, initial Values, body func(i Value, carried Values) Values) Values {
	types := ir.TypesOf(initial)
	region, _ := b.region(scf.For, scf.Yield, append(Types{start.Type()}, types...), func(args Values) Values { return body(args[0], args[1:]) })
	return b.Build(scf.For, &ir.Spec{Operands: append(Values{start, end, step}, initial...), Results: types, Regions: []*ir.Region{region}}).Results()
}

// While runs body for as long as test holds, and carries values along as For does.
func (b *Builder) While(initial Values, test func(carried Values) Value, body func(carried Values) Values) Values {
	types := ir.TypesOf(initial)
	before, _ := b.region(scf.While, scf.Condition, types, func(args Values) Values { return append(Values{test(slices.Clone(args))}, args...) })
	after, _ := b.region(scf.While, scf.Yield, types, body)
	return b.Build(scf.While, &ir.Spec{Operands: initial, Results: types, Regions: []*ir.Region{before, after}}).Results()
}

// Comptime gives what body returns, which must be computed at compile time.
func (b *Builder) Comptime(body func() Values) Values {
	region, results := b.region(comptime.Eval, comptime.Yield, nil, withoutArgs(body))
	return b.Build(comptime.Eval, &ir.Spec{Results: results, Regions: []*ir.Region{region}}).Results()
}

// Assert aborts the program with a message unless condition holds.
func (b *Builder) Assert(condition Value, message string) {
	b.Build(cf.Assert, &ir.Spec{Operands: Values{condition}, Properties: []ir.Attr{b.Context().StringAttr(message)}})
}
