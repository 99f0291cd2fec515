package tensors

import (
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/ir"
)

// elementwise runs one loop over the buffers as rows. It writes over an operand that nothing needs afterwards.
func (f *body) elementwise(op *ir.Op) {
	operands, reusable := op.Operands(), -1
	var model *ir.Value
	for i, v := range operands {
		switch s := f.state(v); s.kind {
		case held, constant:
			operands[i] = f.data(v)
			if model = operands[i]; !s.counted && f.endsAt(v, op) && model.Type() == ir.Type(f.storageOf(op.Result(0))) {
				reusable = i
			}
		case uniform:
			operands[i] = s.data
		case other:
		}
	}
	outputs, elems := make([]*ir.Value, op.NumResults()), make([]ir.Type, op.NumResults())
	for i, result := range op.Results() {
		if elems[i] = ir.ElementType(result.Type()); i == 0 && reusable >= 0 {
			outputs[i], f.moved = operands[reusable], append(f.moved, op.Operand(reusable))
		} else {
			outputs[i] = f.allocLike(f.storageOf(result), model)
		}
		f.give(result, holding{data: outputs[i]})
	}
	n := f.length(outputs[0])
	for _, list := range [...][]*ir.Value{operands, outputs} {
		for i, v := range list {
			if ir.IsMemRef(v.Type()) {
				list[i] = f.flat(v, n)
			}
		}
	}
	f.times(n, func(at *ir.Value) {
		for i, v := range operands {
			if ir.IsMemRef(v.Type()) {
				operands[i] = f.load(v, at)
			}
		}
		for i, element := range f.scalar(op, operands, elems) {
			f.store(element, outputs[i], at)
		}
	})
}

func (f *body) scalar(op *ir.Op, operands []*ir.Value, results []ir.Type) []*ir.Value {
	if op.Def() != tensor.Bitcast {
		return f.rebuild(op, operands, results).Results()
	}
	// No op casts a scalar to or from a signed or an unsigned integer, so the bits go through memory.
	c, here := f.X.Context(), f.X.Point()
	number, _ := ir.NumType(results[0])
	size, _ := c.Target().Layout(number)
	f.X.AtStart(f.flow.Order[0])
	bytes := f.X.Build(memref.Alloca, &ir.Spec{Results: []ir.Type{c.MemRefType([]int64{size}, ir.I8, nil, nil)}, OperandSegments: []int32{0, 0}}).Result(0)
	f.X.At(here)
	as := func(elem ir.Type) *ir.Value {
		return f.X.Value(memref.View, c.MemRefType(nil, elem, nil, nil), bytes, f.int(0))
	}
	f.store(operands[0], as(operands[0].Type()))
	return []*ir.Value{f.load(as(results[0]))}
}
