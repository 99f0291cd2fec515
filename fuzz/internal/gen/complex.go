package gen

import "github.com/assay/assay/ir"

func complexSort() *sort {
	return &sort{
		needs:  "complex.constant complex.create complex.re complex.im",
		weight: 1,
		has:    isComplex,
		draw:   func(p *program) ir.Type { return p.c.ComplexType(oneOf(p, ir.F32, ir.F64, p.floatType())) },
		literal: func(p *program, t ir.Type) ir.Attr {
			return p.c.ArrayAttr([]ir.Attr{p.literal(partOf(t)), p.literal(partOf(t))})
		},
		write: func(p *program, v *value) *value {
			if !v.hidden {
				return p.def(v.typ, "complex.constant %v : %v", v.among[0], v.typ)
			}
			parts := v.among[0].(*ir.ArrayAttr).Elems()
			return p.def(v.typ, "complex.create %v, %v : %v", p.input(partOf(v.typ), parts[0]), p.fresh(partOf(v.typ), parts[1]), v.typ)
		},
		observe: func(p *program, v *value) {
			for i, name := range [...]string{"re", "im"} {
				part := p.def(partOf(v.typ), "complex.%s %v : %v", name, v, v.typ)
				part.shaky = v.shaky
				for _, a := range v.among {
					part.among = append(part.among, a.(*ir.ArrayAttr).Elems()[i])
				}
				p.observe(part)
			}
		},
	}
}

func isComplex(t ir.Type) bool {
	c, ok := t.(*ir.ComplexType)
	return ok && isFloat(c.Elem())
}

func partOf(t ir.Type) ir.Type { return t.(*ir.ComplexType).Elem() }
