package runtime

import (
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
)

// inline builds the ops of a template, which so take on the position of the op that they replace.
func (b *body) inline(r routine, arguments []*ir.Value) []*ir.Value {
	if b.inlined[r] == nil {
		b.inlined[r] = b.parse(r)
	}
	region := b.inlined[r].Region(0)
	in := inliner{b, r, make([]*ir.Value, region.Unit().NumValues())}
	in.define(region.Entry().Args(), arguments)
	return in.block(region.Entry())
}

type inliner struct {
	*body
	routine routine
	// values has, by ID, what stands for each value of the template.
	values []*ir.Value
}

func (in inliner) define(old, with []*ir.Value) {
	for i, v := range old {
		in.values[v.ID()] = with[i]
	}
}

// block builds all but the terminator, and returns what that passes on.
func (in inliner) block(block *ir.Block) []*ir.Value {
	for op := block.First(); ; op = op.Next() {
		operands := op.Operands()
		for i, v := range operands {
			operands[i] = in.values[v.ID()]
		}
		switch {
		case op.Next() == nil:
			return operands
		case isPlaceholder(op):
			in.define(op.Results(), in.resolve(in.routine, op, operands))
		default:
			in.define(op.Results(), in.twin(op, operands).Results())
		}
	}
}

func (in inliner) twin(op *ir.Op, operands []*ir.Value) *ir.Op {
	spec, point := ir.Spec{Operands: operands, Results: ir.TypesOf(op.Results())}, in.Point()
	for i := range op.Def().Properties {
		spec.Properties = append(spec.Properties, op.Property(i))
	}
	for _, region := range op.Regions() {
		spec.Regions = append(spec.Regions, in.NewRegion(op.Def()))
		for block := range region.Blocks() {
			in.AtEnd(in.NewBlock(spec.Regions[len(spec.Regions)-1]))
			in.Op(scf.Yield, in.block(block)...)
			in.At(point)
		}
	}
	return in.Build(op.Def(), &spec)
}
