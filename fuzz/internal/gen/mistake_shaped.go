package gen

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

func shapedMistakes() []mistake {
	// hidden makes a tensor of n elements whose type does not say so.
	hidden := func(p *program, elem ir.Type, n int64) *value {
		t := tensorOf(p.c, []int64{ir.Dynamic}, elem)
		return p.def(t, "tensor.splat %v[%v] : %v", p.sound(elem), p.index(n), t)
	}
	return []mistake{
		{name: "behaviour/unlike-tensors", phase: "eval", code: diag.ShapeMismatch, needs: "tensor.splat arith.xori", write: func(p *program) {
			elem := p.someType(isInteger)
			short := hidden(p, elem, p.between(0, 2))
			p.wrong(typeList{short.typ}, "arith.xori %v, %v : %v", short, hidden(p, elem, 3), short.typ)
		}},
		{name: "behaviour/slice-outside-tensor", phase: "eval", code: diag.OutOfBounds, needs: "tensor.splat tensor.extract_slice", write: func(p *program) {
			v := hidden(p, p.someType(isNumber), 3)
			t := p.tensorLike(v, []int64{2})
			p.wrong(typeList{t}, "tensor.extract_slice %v[%v] [2] [1] : %v to %v", v, p.index(oneOf[int64](p, -1, 2, 3)), v.typ, t)
		}},
		{name: "behaviour/zero-lane", phase: "eval", code: diag.DivisionByZero, needs: vectors.needs + " arith.remui", write: func(p *program) {
			t := vectorOf(p.c, p.shape(), p.someType(isInteger))
			v := p.force(p.sound(t))
			divisor := p.insert(p.freshInt(t.Elem(), 0), v, mapped(shapeOf(v), p.indexBelow))
			p.wrong(typeList{t}, "arith.remui %v, %v : %v", v, divisor, t)
		}},
	}
}
