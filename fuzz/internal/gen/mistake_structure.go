package gen

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

func structureMistakes() []mistake {
	verified := func(name string, code diag.Code, needs string, write func(*program)) mistake {
		return mistake{name: name, phase: "verify", code: code, needs: needs, write: write}
	}
	return []mistake{
		verified("shape/operand-count", diag.InvalidOp, "arith.addi", func(p *program) {
			t := p.someType(isInteger)
			operands := p.sounds(oneOf(p, typeList{t}, typeList{t, t, t}))
			p.wrong(typeList{t}, `"arith.addi"(%v) : (%v) -> %v`, operands, operands.types(), t)
		}),
		verified("shape/result-count", diag.InvalidOp, "arith.negf", func(p *program) {
			t := p.someType(isFloat)
			p.wrong(typeList{t, t}, `"arith.negf"(%v) : (%v) -> (%[2]v, %[2]v)`, p.sound(t), t)
		}),
		verified("shape/missing-property", diag.InvalidAttribute, "arith.cmpi", func(p *program) {
			t := p.someType(isInteger)
			p.wrong(typeList{ir.I1}, `"arith.cmpi"(%v) : (%v, %[2]v) -> i1`, p.sounds(typeList{t, t}), t)
		}),
		verified("shape/index-count", diag.InvalidOp, "memref.alloca memref.load", func(p *program) {
			v := p.row("memref.alloca", p.someType(isNumber))
			p.wrong(typeList{v.elem()}, "memref.load %v[%v] : %v", v, oneOf(p, values{}, values{p.index(0), p.index(0)}), v.typ)
		}),
		verified("shape/missing-size", diag.InvalidOp, "memref.alloca", func(p *program) {
			t := p.c.MemRefType([]int64{ir.Dynamic}, p.someType(isNumber), nil, nil)
			p.wrong(typeList{t}, "memref.alloca() : %v", t)
		}),
		verified("shape/missing-terminator", diag.Terminator, "func.func", func(p *program) {
			p.helper("()", "%x = arith.constant 1 : i8"+mark)
		}),
		verified("shape/unknown-callee", diag.UndefinedName, "func.call", func(p *program) {
			p.wrong(nil, "func.call @missing() : () -> ()")
		}),
		verified("type/mixed-operands", diag.TypeMismatch, "arith.muli", func(p *program) {
			narrow, wide := p.twoIntegers()
			p.wrong(typeList{wide}, `"arith.muli"(%v, %v) : (%v, %v) -> %[4]v`, p.sound(narrow), p.sound(wide), narrow, wide)
		}),
		verified("type/float-as-integer", diag.TypeMismatch, "arith.andi", func(p *program) {
			t := p.someType(isFloat)
			p.wrong(typeList{t}, "arith.andi %v : %v", p.sounds(typeList{t, t}), t)
		}),
		verified("type/narrowing-extension", diag.TypeMismatch, "arith.extsi", func(p *program) {
			narrow, wide := p.twoIntegers()
			p.wrong(typeList{narrow}, "arith.extsi %v : %v to %v", p.sound(wide), wide, narrow)
		}),
		verified("type/returned-value", diag.TypeMismatch, "func.func", func(p *program) {
			narrow, wide := p.twoIntegers()
			p.helper("(%x: "+narrow.String()+") -> "+wide.String(), "func.return %x : "+narrow.String()+mark)
		}),
		verified("type/call-argument", diag.TypeMismatch, "func.call", func(p *program) {
			narrow, wide := p.twoIntegers()
			p.wrong(nil, "func.call %s(%v) : (%v) -> ()", p.helper("(%x: "+narrow.String()+")", "func.return"), p.sound(wide), wide)
		}),
		verified("type/block-argument", diag.TypeMismatch, "cf.br", func(p *program) {
			narrow, wide := p.twoIntegers()
			p.helper("(%x: "+narrow.String()+")", "cf.br ^next(%x : "+narrow.String()+")"+mark, "^next(%y: "+wide.String()+"):", "func.return")
		}),
		{name: "type/misdeclared-value", phase: "parse", code: diag.TypeMismatch, needs: "arith.xori", write: func(p *program) {
			narrow, wide := p.twoIntegers()
			p.wrong(typeList{wide}, "arith.xori %v, %v : %v", p.sound(narrow), p.sound(wide), wide)
		}},
		verified("dominance/use-before-definition", diag.Dominance, "arith.addi", func(p *program) {
			// Order is free in a block that nothing reaches, so these have functions of their own.
			t := p.someType(isInteger).String()
			p.helper("(%x: "+t+")", "%early = arith.addi %x, %late : "+t+mark, "%late = arith.addi %x, %x : "+t, "func.return")
		}),
		verified("dominance/other-branch", diag.Dominance, "arith.addi cf.br cf.cond_br", func(p *program) {
			t := p.someType(isInteger).String()
			p.helper("(%c: i1, %x: "+t+") -> "+t,
				"cf.cond_br %c, ^side, ^join", "^side:", "%y = arith.addi %x, %x : "+t, "cf.br ^join", "^join:", "func.return %y : "+t+mark)
		}),
		verified("dominance/own-result", diag.Dominance, "scf.execute_region scf.yield", func(p *program) {
			t := p.someType(anyType).String()
			p.helper("()", "%x = scf.execute_region -> "+t+" {", "scf.yield %x : "+t+mark, "}", "func.return")
		}),
		{name: "dominance/out-of-region", phase: "parse", code: diag.UndefinedName, needs: "scf.if scf.yield arith.addi", write: func(p *program) {
			p.emit("scf.if %v {", p.condition())
			inner := p.def(ir.I32, "arith.constant 1 : i32")
			p.line("}")
			p.wrong(typeList{ir.I32}, "arith.addi %v, %v : i32", p.sound(ir.I32), inner)
		}},
	}
}
