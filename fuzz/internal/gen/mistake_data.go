package gen

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/ir"
)

func dataMistakes() []mistake {
	refused := func(code diag.Code, needs string, write func(*program)) mistake {
		return mistake{name: "data/" + string(code), phase: "verify", code: code, needs: needs, write: func(p *program) { p.inFunction(func() { write(p) }) }}
	}
	wrapped := func(p *program, options data.Options) *value {
		x := p.sound(p.someType(isNumber))
		t := data.StructOf(p.c, p.name("S"), []string{"x"}, typeList{x.typ}, options)
		return p.def(t, "data.pack(%v) : %v", x, t)
	}
	return []mistake{
		refused(diag.NotCopyable, "data.pack own.copy", func(p *program) {
			v := wrapped(p, data.Options{NoCopy: true})
			p.wrong(typeList{v.typ}, "own.copy %v : %v", v, v.typ)
		}),
		refused(diag.NotConsumed, "data.pack data.unpack scf.if scf.yield scf.execute_region", func(p *program) {
			p.emit("scf.execute_region {")
			p.enter(1)
			v := wrapped(p, data.Options{NoDrop: true})
			p.emit("scf.if %v {", p.condition())
			p.define(data.Fields(v.typ), "data.unpack %v : %v", v, v.typ)
			p.line("}")
			p.wrong(nil, "scf.yield")
			p.leave()
			p.line("}")
		}),
		refused(diag.NotExhaustive, "data.match data.yield", func(p *program) {
			p.wrong(nil, "data.match %v : i8", p.sound(ir.I8))
			gap := p.between(-127, 126)
			p.line("case -128 to %d, %d to 127 {\n}", gap-1, gap+1)
		}),
		refused(diag.UnsetVariable, "data.var data.set data.get scf.if scf.yield", func(p *program) {
			x := p.force(p.sound(p.someType(isNumber)))
			v := p.def(data.VarOf(p.c, x.typ), "data.var : %v", data.VarOf(p.c, x.typ))
			p.emit("scf.if %v {", p.condition())
			p.emit("data.set %v, %v : %v", x, v, v.typ)
			p.line("}")
			p.wrong(typeList{x.typ}, "data.get %v : %v", v, v.typ)
		}),
		{name: "data/uncaught-failure", phase: "eval", code: diag.UncaughtFailure, needs: "fail.panic", write: func(p *program) {
			x := p.sound(p.someType(isInteger))
			p.wrong(nil, "fail.panic %v : %v", x, x.typ)
		}},
	}
}
