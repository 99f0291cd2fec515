package representation

import (
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
)

// forwards reports whether ops of def only hand values on, and so can hand on their parts instead.
func forwards(def *ir.OpDef) bool {
	switch def.Dialect() {
	case "func", "cf", "scf", "affine":
		return def != scf.Parallel // which reduces whole values
	}
	return def == mem.Cast || def == memref.AllocaScope || def == memref.AllocaScopeReturn
}

// forward builds the op again, with what stands for each operand and each result. The copy pays the op's fuel.
func (b *body) forward(op *ir.Op) {
	def := op.Def()
	spec := ir.Spec{Results: b.convert(ir.TypesOf(op.Results())...), Attrs: op.Attrs(), Successors: op.Successors()}
	starts := make([]int64, 0, op.NumOperands()+1) // of what stands for each operand
	for i := range op.NumOperands() {
		starts = append(starts, int64(len(spec.Operands)))
		spec.Operands = append(spec.Operands, b.values(op.Operand(i))...)
	}
	starts = append(starts, int64(len(spec.Operands)))
	for i := range def.Properties {
		spec.Properties = append(spec.Properties, op.Property(i))
	}
	for i, slot := range def.Operands {
		span := op.OperandSpan(i)
		if def.Has(ir.OperandSegments) {
			spec.OperandSegments = append(spec.OperandSegments, int32(starts[span.End]-starts[span.Start]))
		}
		if slot.Groups != "" {
			spec.Properties[def.PropertyIndex(slot.Groups)] = b.regroup(op.Attr(slot.Groups).(*ir.DenseArrayAttr), starts[span.Start:])
		}
	}
	for _, region := range op.Regions() {
		moved := b.NewRegion(def)
		for block := range region.Blocks() {
			block.MoveTo(moved, nil)
		}
		spec.Regions = append(spec.Regions, moved)
	}
	b.Synthetic = op.Synthetic()
	twin := b.Build(def, &spec)
	b.Synthetic = true
	b.defineAll(op.Results(), twin.Results())
	b.regions(twin)
}

func (b *body) regroup(groups *ir.DenseArrayAttr, starts []int64) ir.Attr {
	var sizes []int64
	for _, size := range groups.Int64s() {
		sizes, starts = append(sizes, starts[size]-starts[0]), starts[size:]
	}
	return b.c.DenseI32Array(sizes...)
}
