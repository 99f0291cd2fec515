package tensors

import (
	"slices"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// elementwise runs one loop for op and for those that are fused into it. It writes over an operand that nothing needs afterwards.
func (f *body) elementwise(op *ir.Op) {
	members := append(slices.Clip(f.fusions[op]), op)
	sources, buffers, sliced := f.sources(members)
	outputs := f.outputs(op, sources, buffers, sliced)
	sizes := []extent.Extent{{}}
	if len(sliced) > 0 {
		sizes = f.sizes(outputs[0], typeOf(outputs[0]))
	} else { // every buffer can be taken as one row
		sizes[0] = f.length(outputs[0])
		for _, list := range [...][]*ir.Value{buffers, outputs} {
			for i, buffer := range list {
				list[i] = f.flat(buffer, sizes[0])
			}
		}
	}
	scf.Grid(f.X, sizes, nil, func(point, _ []*ir.Value) []*ir.Value {
		elements := map[*ir.Value]*ir.Value{}
		for i, v := range sources {
			elements[v] = f.load(buffers[i], point...)
		}
		for _, member := range members {
			if member.Def() != tensor.ExtractSlice {
				f.compute(member, elements)
			}
		}
		for i, output := range outputs {
			f.store(elements[op.Result(i)], output, point...)
		}
		return nil
	})
}

// sources lists the values whose elements a loop loads, with their buffers, and those that it takes slices of.
func (f *body) sources(members []*ir.Op) (sources, buffers []*ir.Value, sliced map[*ir.Value]bool) {
	seen, sliced := map[*ir.Value]bool{}, map[*ir.Value]bool{}
	for _, member := range members {
		if member.Def() == tensor.ExtractSlice {
			whole, part := member.Operand(0), member.Result(0)
			sources, buffers, sliced[whole] = append(sources, part), append(buffers, f.window(member, f.data(whole), f.storageOf(part))), true
			continue
		}
		for _, v := range member.Operands() {
			if k := f.state(v).kind; (k == held || k == constant || k == local) && !seen[v] {
				sources, buffers, seen[v] = append(sources, v), append(buffers, f.data(v)), true
			}
		}
	}
	return sources, buffers, sliced
}

// outputs gives each result of a loop its buffer.
func (f *body) outputs(op *ir.Op, sources, buffers []*ir.Value, sliced map[*ir.Value]bool) (outputs []*ir.Value) {
	var model *ir.Value
	reusable := -1
	for i, v := range sources {
		if model = buffers[i]; !f.state(v).counted && !sliced[v] && f.endsAt(v, op) && model.Type() == ir.Type(f.storageOf(op.Result(0))) {
			reusable = i
		}
	}
	for i, result := range op.Results() {
		if i == 0 && reusable >= 0 && f.state(result).kind == held {
			outputs, f.moved = append(outputs, buffers[reusable]), append(f.moved, sources[reusable])
		} else {
			outputs = append(outputs, f.room(result, model))
		}
		f.give(result, holding{data: outputs[i]})
	}
	return outputs
}

// room returns a new buffer for v, with the sizes of model.
func (f *body) room(v, model *ir.Value) *ir.Value {
	if f.state(v).kind == local {
		return f.onStack(f.storageOf(v))
	}
	return f.allocLike(f.storageOf(v), model)
}

func (f *body) onStack(t *ir.MemRefType) *ir.Value {
	defer f.X.At(f.X.Point())
	f.X.AtStart(f.flow.Order[0])
	return f.X.Build(memref.Alloca, &ir.Spec{Results: []ir.Type{t}, OperandSegments: []int32{0, 0}}).Result(0)
}

// compute adds the elements of op's results to those of its operands.
func (f *body) compute(op *ir.Op, elements map[*ir.Value]*ir.Value) {
	operands, types := op.Operands(), ir.TypesOf(op.Results())
	for i, v := range operands {
		if s := f.state(v); s.kind == uniform {
			operands[i] = s.data
		} else if s.kind != other {
			operands[i] = elements[v]
		}
	}
	for i, t := range types {
		types[i] = ir.ElementType(t)
	}
	for i, element := range f.scalar(op, operands, types) {
		elements[op.Result(i)] = element
	}
}

func (f *body) scalar(op *ir.Op, operands []*ir.Value, results []ir.Type) []*ir.Value {
	if op.Def() != tensor.Bitcast {
		return f.rebuild(op, operands, results).Results()
	}
	// No op casts a scalar to or from a signed or an unsigned integer, so the bits go through memory.
	c := f.X.Context()
	number, _ := ir.NumType(results[0])
	size, _ := c.Target().Layout(number)
	bytes := f.onStack(c.MemRefType([]int64{size}, ir.I8, nil, nil))
	as := func(elem ir.Type) *ir.Value {
		return f.X.Value(memref.View, c.MemRefType(nil, elem, nil, nil), bytes, f.int(0))
	}
	f.store(operands[0], as(operands[0].Type()))
	return []*ir.Value{f.load(as(results[0]))}
}
