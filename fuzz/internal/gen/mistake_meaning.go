package gen

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// inFunction has write fill a function of its own, whose blocks are sure to be
// reached and so to be checked. Statements at random come first.
func (p *program) inFunction(write func()) {
	f := &function{name: p.name("@f"), params: p.arguments(ir.I1, p.c.Index()), types: typeList{ir.I64}}
	p.defineFunction(f, 1, func() {
		p.statements()
		write()
		p.yield("func.return", f.types)
	})
}

func ownershipMistakes() []mistake {
	about := func(name string, code diag.Code, needs string, write func(p *program, a *value)) mistake {
		return mistake{name: "ownership/" + name, phase: "verify", code: code, needs: handling + " " + needs, write: func(p *program) {
			p.inFunction(func() { write(p, p.allocateOwner(p.handleType(own.ArrayType, p.someType(isNumber)), 2)) })
		}}
	}
	return []mistake{
		about("use-after-move", diag.UseAfterMove, "own.move", func(p *program, a *value) {
			p.def(a.typ, "own.move %v : %v", a, a.typ)
			p.wrong(typeList{a.typ}, "own.borrow %v : %v", a, a.typ)
		}),
		about("use-after-drop-on-one-path", diag.UseAfterDrop, "own.drop scf.if scf.yield", func(p *program, a *value) {
			p.emit("scf.if %v {", p.condition())
			p.emit("own.drop %v : %v", a, a.typ)
			p.line("}")
			p.wrong(typeList{a.typ}, "own.borrow_mut %v : %v", a, a.typ)
		}),
		about("double-drop", diag.DoubleDrop, "own.drop", func(p *program, a *value) {
			p.emit("own.drop %v : %v", a, a.typ)
			p.wrong(nil, "own.drop %v : %v", a, a.typ)
		}),
		about("move-in-loop", diag.UseAfterMove, "own.move scf.for scf.yield", func(p *program, a *value) {
			p.countTo(2, false, func(*value) { p.wrong(typeList{a.typ}, "own.move %v : %v", a, a.typ) })
		}),
		about("conflicting-borrows", diag.BorrowConflict, "", func(p *program, a *value) {
			first := p.borrow(a, a.typ, p.oneIn(2))
			p.wrong(typeList{a.typ}, "own.borrow_mut %v : %v", a, a.typ)
			p.loadFrom(first, p.index(0))
		}),
		about("drop-while-borrowed", diag.BorrowConflict, "own.drop", func(p *program, a *value) {
			borrow := p.borrow(a, a.typ, p.oneIn(2))
			p.wrong(nil, "own.drop %v : %v", a, a.typ)
			p.loadFrom(borrow, p.index(0))
		}),
		about("dangling-borrow", diag.DanglingBorrow, "scf.execute_region scf.yield", func(p *program, a *value) {
			t := p.handleType(own.RefType, a.typ)
			p.def(t, "scf.execute_region -> %v {", t)
			p.enter(1)
			p.wrong(nil, "scf.yield %v : %v", p.borrow(p.allocateOwner(a.typ, 1), a.typ, false), t)
			p.leave()
			p.line("}")
		}),
		about("selected-owner", diag.InvalidHandle, "arith.select", func(p *program, a *value) {
			p.wrong(typeList{a.typ}, "arith.select %v, %v, %v : %v", p.condition(), a, p.allocateOwner(a.typ, 1), a.typ)
		}),
	}
}

func effectMistakes() []mistake {
	effect := func(name string, code diag.Code, needs string, write func(*program)) mistake {
		return mistake{name: "effect/" + name, phase: "verify", code: code, needs: needs, assayOnly: true, write: write}
	}
	// inRegion has write add to a compile-time region, after statements at random.
	inRegion := func(p *program, write func()) {
		p.def(ir.I64, "comptime.eval -> (i64) {")
		p.enterComptime()
		p.statements()
		write()
		p.yield("comptime.yield", typeList{ir.I64})
		p.line("}")
	}
	const region = "comptime.eval comptime.yield "
	state := func(p *program) *view {
		return p.global(p.newGlobal("", "@state", ir.I32, nil, []ir.Attr{p.literal(ir.I32)}))
	}
	return []mistake{
		effect("undeclared-write", diag.EffectViolation, "memref.store", func(p *program) {
			p.helper(`(%m: memref<i8>, %x: i8) attributes {assay.effects = [`+oneOf(p, "", `"read"`, `"write:device"`)+`]}`,
				"memref.store %x, %m[] : memref<i8>"+mark, "func.return")
		}),
		effect("undeclared-print-in-callee", diag.EffectViolation, "func.call vector.print", func(p *program) {
			callee := p.helper("()", `vector.print str "loud"`, "func.return")
			p.helper(`() attributes {assay.effects = ["trap"]}`, "func.call "+callee+"() : () -> ()"+mark, "func.return")
		}),
		effect("unknown-callee", diag.UnknownEffect, "func.call", func(p *program) {
			p.declare("func.func private @outside()")
			p.helper(`() attributes {assay.effects = ["io"]}`, "func.call @outside() : () -> ()"+mark, "func.return")
		}),
		effect("print-at-compile-time", diag.EffectViolation, region+"vector.print", func(p *program) {
			inRegion(p, func() { p.wrong(nil, "vector.print %v : i32", p.sound(ir.I32)) })
		}),
		effect("read-at-compile-time", diag.NeedsRuntimeValue, region+hiding, func(p *program) {
			inRegion(p, func() { p.wrong(typeList{ir.I32}, "memref.load %v[] : memref<i32>", state(p)) })
		}),
		effect("write-at-compile-time", diag.EffectViolation, region+hiding+" memref.store", func(p *program) {
			inRegion(p, func() { p.wrong(nil, "memref.store %v, %v[] : memref<i32>", p.sound(ir.I32), state(p)) })
		}),
		effect("run-time-value", diag.NeedsRuntimeValue, region+hiding+" arith.addi", func(p *program) {
			input := p.force(p.inputInt(ir.I32, 1))
			inRegion(p, func() { p.wrong(typeList{ir.I32}, "arith.addi %v, %v : i32", input, p.sound(ir.I32)) })
		}),
		effect("write-to-table", diag.EffectViolation, region+"memref.alloc memref.store", func(p *program) {
			p.inFunction(func() {
				table := p.table(func() {})
				p.wrong(nil, "memref.store %v, %v[%v] : %v", p.sound(table.elem()), table, p.position(table), table.typ)
			})
		}),
	}
}

func behaviourMistakes() []mistake {
	fault := func(code diag.Code, needs string, write func(*program)) mistake {
		return mistake{name: "behaviour/" + string(code), phase: "eval", code: code, needs: needs, write: write}
	}
	branchOn := func(p *program, v *value) {
		p.wrong(nil, "scf.if %v {", p.def(ir.I1, "arith.cmpi slt, %v, %v : %v", v, p.sound(v.typ), v.typ))
		p.line("}")
	}
	const branching = "scf.if scf.yield arith.cmpi "
	return []mistake{
		fault(diag.DivisionByZero, "arith.divui arith.remsi", func(p *program) {
			t := p.someType(isInteger)
			p.keep(p.wrong(typeList{t}, "arith.%s %v, %v : %v", oneOf(p, "divui", "remsi"), p.sound(t), p.freshInt(t, 0), t)...)
		}),
		fault(diag.Overflow, "arith.divsi", func(p *program) {
			_, t := p.twoIntegers()
			p.keep(p.wrong(typeList{t}, "arith.divsi %v, %v : %v", p.fresh(t, p.least(t)), p.freshInt(t, -1), t)...)
		}),
		fault(diag.Poison, branching+"arith.shli", func(p *program) {
			_, t := p.twoIntegers()
			branchOn(p, p.def(t, "arith.shli %v, %v : %v", p.sound(t), p.freshInt(t, int64(scalarOf(t).Width)), t))
		}),
		fault(diag.Uninitialized, branching+"memref.alloca memref.load", func(p *program) {
			v := p.row("memref.alloca", p.someType(isInteger))
			branchOn(p, p.load(v, p.position(v)...))
		}),
		fault(diag.OutOfBounds, "memref.alloca memref.store", func(p *program) {
			v := p.row("memref.alloca", p.someType(isNumber))
			p.wrong(nil, "memref.store %v, %v[%v] : %v", p.sound(v.elem()), v, p.index(oneOf(p, -1, v.size, p.farIndex())), v.typ)
		}),
		fault(diag.UseAfterFree, "memref.alloc memref.dealloc memref.store", func(p *program) {
			v := p.row("memref.alloc", p.someType(isNumber))
			p.emit("memref.dealloc %v : %v", v, v.typ)
			p.wrong(nil, "memref.store %v, %v[%v] : %v", p.sound(v.elem()), v, p.position(v), v.typ)
		}),
		fault(diag.DoubleFree, "memref.alloc memref.dealloc", func(p *program) {
			v := p.row("memref.alloc", p.someType(isNumber))
			p.emit("memref.dealloc %v : %v", v, v.typ)
			p.wrong(nil, "memref.dealloc %v : %v", v, v.typ)
		}),
		fault(diag.InvalidFree, "memref.alloca memref.dealloc", func(p *program) {
			v := p.row("memref.alloca", p.someType(isNumber))
			p.wrong(nil, "memref.dealloc %v : %v", v, v.typ)
		}),
		fault(diag.ConstantWrite, hiding+" memref.store", func(p *program) {
			table := p.global(p.newGlobal("constant ", "@table", ir.I32, nil, []ir.Attr{p.literal(ir.I32)}))
			p.wrong(nil, "memref.store %v, %v[] : %v", p.sound(ir.I32), table, table.typ)
		}),
		fault(diag.NegativeSize, "memref.alloca", func(p *program) {
			t := p.c.MemRefType([]int64{ir.Dynamic}, p.someType(isNumber), nil, nil)
			p.wrong(typeList{t}, "memref.alloca(%v) : %v", p.index(p.between(-3, -1)), t)
		}),
		fault(diag.ShapeMismatch, "memref.alloca memref.cast", func(p *program) {
			t := p.c.MemRefType([]int64{ir.Dynamic}, ir.I8, nil, nil)
			p.wrong(typeList{t}, "memref.cast %v : %v to memref<4xi8>", p.def(t, "memref.alloca(%v) : %v", p.index(oneOf[int64](p, 0, 3, 5)), t), t)
		}),
		fault(diag.InvalidStep, "scf.for scf.yield "+hiding, func(p *program) {
			p.wrong(nil, "scf.for %v = %v to %v step %v {", p.argument(p.c.Index()), p.index(0), p.index(2), p.inputInt(p.c.Index(), p.between(-1, 0)))
			p.line("}")
		}),
		fault(diag.AssertionFailed, "cf.assert", func(p *program) {
			p.wrong(nil, `cf.assert %v, "planted"`, p.fresh(ir.I1, isFalse))
		}),
	}
}
