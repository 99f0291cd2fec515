//go:build unix

package main

// statement writes a few ops, in about the mix that scalar code has.
func (g *generator) statement() {
	t := pick(g, i32, i64)
	canNest := g.depth < maxNesting
	switch roll := g.random.IntN(100); {
	case roll < 10:
		g.binary(f64, "addf", "subf", "mulf", "divf")
	case roll < 18:
		g.byConstant(t)
	case roll < 24:
		g.choose(pick(g, i32, i64, f64), t)
	case roll < 29:
		g.resize(t)
	case roll < 32:
		g.define(f64, g.value("arith.sitofp %s : %v to f64", g.use(t), t))
	case roll < 39:
		g.define(i32, g.value("memref.load %s[%s] : %s", pick(g, g.buffers...), g.index(), bufferType))
	case roll < 43:
		g.op("memref.store %s, %s[%s] : %s", g.use(i32), pick(g, g.buffers...), g.index(), bufferType)
	case roll < 46:
		g.redundancy(t)
	case roll < 49 && !g.isLeaf:
		callee := pick(g, g.leaves[max(0, len(g.leaves)-3):]...)
		g.define(i64, g.value("func.call %s(%s, %s, %s, %s) : %s",
			callee, g.use(i32), g.use(i64), g.use(f64), pick(g, g.buffers...), signature))
	case roll >= 97 && canNest:
		g.forLoop(t)
	case roll >= 94 && canNest:
		g.conditional(t)
	case roll == 93 && canNest:
		g.whileLoop()
	case roll >= 90 && g.depth == 1:
		g.diamond(t)
	default:
		g.binary(t, "addi", "addi", "subi", "muli", "xori", "xori", "andi", "ori", "maxsi", "minui")
	}
}

func (g *generator) binary(t scalarType, ops ...string) {
	a, b := g.pair(t)
	g.define(t, g.value("arith.%s %s, %s : %v", pick(g, ops...), a, b, t))
}

func (g *generator) byConstant(t scalarType) {
	amount := g.value("arith.constant %d : %v", 2+g.random.IntN(29), t)
	op := pick(g, "shli", "shrui", "shrsi", "divsi", "remui", "muli", "addi")
	g.define(t, g.value("arith.%s %s, %s : %v", op, g.use(t), amount, t))
}

func (g *generator) condition(t scalarType) string {
	a, b := g.pair(t)
	if t == f64 {
		return g.value("arith.cmpf %s, %s, %s : f64", pick(g, "olt", "oge", "ugt"), a, b)
	}
	return g.value("arith.cmpi %s, %s, %s : %v", pick(g, "slt", "sge", "ult", "ugt", "ne"), a, b, t)
}

func (g *generator) choose(compared, t scalarType) {
	condition := g.condition(compared)
	a, b := g.pair(t)
	g.define(t, g.value("arith.select %s, %s, %s : %v", condition, a, b, t))
}

func (g *generator) resize(from scalarType) {
	if from == i64 {
		g.define(i32, g.value("arith.trunci %s : i64 to i32", g.use(i64)))
	} else {
		g.define(i64, g.value("arith.%s %s : i32 to i64", pick(g, "extsi", "extui"), g.use(i32)))
	}
}

// index returns a position inside any buffer.
func (g *generator) index() string {
	return g.value("arith.andi %s, %%c63 : index", g.value("arith.index_cast %s : i32 to index", g.use(i32)))
}

// redundancy writes something that a folder should remove.
func (g *generator) redundancy(t scalarType) {
	a, b := g.pair(t)
	product := g.value("arith.muli %s, %s : %v", a, b, t)
	var operand string
	switch g.random.IntN(3) {
	case 0:
		operand = g.value("arith.constant 0 : %v", t)
	case 1:
		operand = g.value("arith.muli %s, %s : %v", g.constant(t), g.constant(t), t)
	default:
		operand = g.value("arith.muli %s, %s : %v", a, b, t)
	}
	g.define(t, g.value("arith.addi %s, %s : %v", product, operand, t))
}

func (g *generator) smallBody(t scalarType) string { return g.body(2+g.random.IntN(12), t) }

func (g *generator) forLoop(t scalarType) {
	trips := g.value("arith.constant %d : index", 2+g.random.IntN(7))
	result, counter, carried := g.name("%v"), g.name("%i"), g.name("%acc")
	g.op("%s = scf.for %s = %%c0 to %s step %%c1 iter_args(%s = %s) -> (%v) {", result, counter, trips, carried, g.use(t), t)
	g.nested(func() {
		g.define(t, carried)
		g.define(i32, g.value("memref.load %s[%s] : %s", pick(g, g.buffers...), counter, bufferType))
		g.op("scf.yield %s : %v", g.smallBody(t), t)
	})
	g.line("}")
	g.define(t, result)
}

func (g *generator) conditional(t scalarType) {
	condition, result := g.condition(t), g.name("%v")
	arm := func() { g.op("scf.yield %s : %v", g.smallBody(t), t) }
	g.op("%s = scf.if %s -> (%v) {", result, condition, t)
	g.nested(arm)
	g.line("} else {")
	g.nested(arm)
	g.line("}")
	g.define(t, result)
}

// whileLoop visits the bytes of a word.
func (g *generator) whileLoop() {
	zero, eight := g.value("arith.constant 0 : i32"), g.value("arith.constant 8 : i32")
	result, rest, carried := g.name("%v"), g.name("%rest"), g.name("%acc")
	g.op("%s:2 = scf.while (%s = %s, %s = %s) : (i32, i64) -> (i32, i64) {", result, rest, g.use(i32), carried, g.use(i64))
	g.nested(func() {
		g.op("scf.condition(%s) %s, %s : i32, i64", g.value("arith.cmpi ne, %s, %s : i32", rest, zero), rest, carried)
	})
	g.line("} do {")
	g.line("^body(%s: i32, %s: i64):", rest, carried)
	g.nested(func() {
		g.define(i32, rest)
		g.define(i64, carried)
		g.op("scf.yield %s, %s : i32, i64", g.value("arith.shrui %s, %s : i32", rest, eight), g.smallBody(i64))
	})
	g.line("}")
	g.define(i64, result+"#1")
}

// diamond is a conditional as a graph of blocks.
func (g *generator) diamond(t scalarType) {
	left, right, join, result := g.name("^bb"), g.name("^bb"), g.name("^bb"), g.name("%v")
	g.op("cf.cond_br %s, %s, %s", g.condition(t), left, right)
	for _, label := range []string{left, right} {
		g.line("%s:", label)
		g.nested(func() { g.op("cf.br %s(%s : %v)", join, g.smallBody(t), t) })
	}
	g.line("%s(%s: %v):", join, result, t)
	g.define(t, result)
}
