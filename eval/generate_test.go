package eval_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// generator writes programs of primitive ops on arbitrary block graphs. They
// may loop for ever, make poison and fault; an op mostly uses the value just
// before it, so that runs of ops fuse.
type generator struct {
	*rand.Rand
	text       strings.Builder
	names      int
	scope      []named
	types      []string
	signatures []signature
	leafType   signature
	// risk is the percentage of ops that take no care to be defined.
	risk int
}

type named struct{ name, typ string }

type signature struct{ params, results []string }

const bufferLength = 4

func generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.risk = pick(g, 0, 0, 3, 15)
	g.types = []string{"i1", pick(g, "i3", "i8", "i16", "i32"), pick(g, "i33", "i64", "i64", "i100", "i128", "i130"), pick(g, "f32", "f64", "f16")}
	g.signatures = []signature{{results: g.types}}
	for range g.IntN(3) {
		g.signatures = append(g.signatures, signature{g.someTypes(5), g.someTypes(2)})
	}
	g.leafType = signature{g.someTypes(3), pick(g, g.types[1:2], g.types[2:3], g.types[1:3], []string{g.types[1], g.types[1]})}
	for i := range g.signatures {
		g.function(i)
	}
	g.leaf()
	return g.text.String()
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) risky() bool { return g.IntN(100) < g.risk }

func (g *generator) someTypes(most int) []string {
	types := make([]string, g.IntN(most+1))
	for i := range types {
		types[i] = pick(g, g.types...)
	}
	return types
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) fresh(typ string) string {
	g.names++
	name := fmt.Sprintf("%%v%d", g.names)
	g.scope = append(g.scope, named{name, typ})
	return name
}

func (g *generator) define(typ, format string, args ...any) string {
	name := g.fresh(typ)
	g.line("  %s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (g *generator) arguments(types []string) string {
	var list []string
	for _, typ := range types {
		list = append(list, g.fresh(typ)+": "+typ)
	}
	return strings.Join(list, ", ")
}

func widthOf(typ string) (width int) {
	_, _ = fmt.Sscanf(typ[1:], "%d", &width)
	return width
}

func (g *generator) constant(typ string) string {
	if typ[0] == 'f' {
		infinity := map[string]string{"f16": "0x7C00", "f32": "0x7F800000", "f64": "0x7FF0000000000000"}[typ]
		return g.literal(typ, pick(g, "0.0", "-0.0", "1.0", "-2.5", "0.1", "3.0e4", "7.0", infinity))
	}
	width := min(widthOf(typ), 64)
	top := uint64(1) << (width - 1)
	bits := pick(g, 0, 1, 2, 3, 4, 7, top, top-1, math.MaxUint64, g.Uint64())
	if widthOf(typ) > 64 && g.IntN(2) == 0 {
		return g.literal(typ, pick(g, fmt.Sprint(int64(bits)), fmt.Sprintf("0x%x%016x", g.Uint32(), bits)))
	}
	return g.literal(typ, fmt.Sprint(bits&(top+top-1)))
}

// literal leaves the constant out of scope, so that it is not the latest value.
func (g *generator) literal(typ, text string) string {
	name := g.define(typ, "arith.constant %s : %s", text, typ)
	g.scope = g.scope[:len(g.scope)-1]
	return name
}

func (g *generator) value(typ string) string {
	var found []int
	for i, v := range g.scope {
		if v.typ == typ {
			found = append(found, i)
		}
	}
	if len(found) == 0 || g.IntN(4) == 0 {
		return g.constant(typ)
	}
	i := pick(g, found[len(found)-1], pick(g, found...))
	name := g.scope[i].name
	if g.IntN(2) == 0 { // this is its last use
		g.scope = slices.Delete(g.scope, i, i+1)
	}
	return name
}

func (g *generator) values(types []string) string {
	var list []string
	for _, typ := range types {
		list = append(list, g.value(typ))
	}
	return strings.Join(list, ", ")
}

func (g *generator) function(index int) {
	g.scope = nil
	sig := g.signatures[index]
	g.line("func.func @f%d(%s) -> (%s) {", index, g.arguments(sig.params), strings.Join(sig.results, ", "))
	successors, params := make([][]int, 1+g.IntN(6)), [][]string{nil}
	for block := range len(successors) - 1 {
		params = append(params, g.someTypes(6))
		successors[block] = []int{block + 1}
		for range pick(g, 0, 1, 1, 1, 3) {
			successors[block] = append(successors[block], 1+g.IntN(len(successors)-1))
		}
		g.Shuffle(len(successors[block]), func(i, j int) {
			successors[block][i], successors[block][j] = successors[block][j], successors[block][i]
		})
	}
	g.buffers()
	scopes := make([][]named, len(successors))
	for block := range successors {
		if block > 0 {
			g.scope = slices.Clone(scopes[dominator(successors, block)])
			g.line("^b%d(%s):", block, g.arguments(params[block]))
		}
		for range g.IntN(10) {
			g.op(index)
		}
		g.terminator(successors[block], params, sig.results)
		scopes[block] = g.scope
	}
	g.line("}")
}

// dominator finds the latest earlier block without which block is cut off from the entry.
func dominator(successors [][]int, block int) int {
	for without := block - 1; without > 0; without-- {
		reached := map[int]bool{0: true}
		for range successors {
			for _, from := range slices.Collect(maps.Keys(reached)) {
				for _, to := range successors[from] {
					if to != without {
						reached[to] = true
					}
				}
			}
		}
		if !reached[block] {
			return without
		}
	}
	return 0
}

func (g *generator) terminator(successors []int, params [][]string, results []string) {
	if len(successors) == 0 {
		if operands := g.values(results); operands != "" {
			g.line("  return %s : %s", operands, strings.Join(results, ", "))
		} else {
			g.line("  return")
		}
		return
	}
	typ := pick(g, g.types[1:3]...)
	var condition string
	if len(successors) == 2 {
		condition = g.condition(typ)
	}
	var edges []string
	for _, to := range successors {
		edge := fmt.Sprintf("^b%d", to)
		if operands := g.values(params[to]); operands != "" {
			edge += fmt.Sprintf("(%s : %s)", operands, strings.Join(params[to], ", "))
		}
		edges = append(edges, edge)
	}
	switch len(edges) {
	case 1:
		g.line("  cf.br %s", edges[0])
	case 2:
		g.line("  cf.cond_br %s, %s, %s", condition, edges[0], edges[1])
	default:
		g.line("  cf.switch %s : %s, [default: %s, 0: %s, 2: %s, %d: %s]", g.value(typ), typ, edges[0], edges[1], edges[2], pick(g, 3, -1), edges[3])
	}
}

// condition makes one in the shapes that a loop's latch has, among others.
func (g *generator) condition(typ string) string {
	predicate := pick(g, "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
	x, y, step := g.value(typ), g.value(typ), g.value(typ)
	shape := g.IntN(5)
	switch shape {
	case 0:
		return g.value("i1")
	case 1:
		x = g.define(typ, "arith.addi %s, %s : %s", x, step, typ)
	}
	condition := g.define("i1", "arith.cmpi %s, %s, %s : %s", predicate, x, y, typ)
	g.scope = g.scope[:len(g.scope)-g.IntN(2)]
	if shape == 2 {
		g.define(typ, "arith.addi %s, %s : %s", x, step, typ)
	}
	return condition
}

func bufferType(typ string) string { return fmt.Sprintf("memref<%dx%s>", bufferLength, typ) }

func (g *generator) buffers() {
	for i := range bufferLength + 1 {
		g.line("  %%i%d = arith.constant %d : index", i, i)
	}
	for _, typ := range g.types {
		g.line("  %%s%s = memref.alloca() : memref<%[1]s>", typ)
		if !g.risky() {
			g.line("  memref.store %s, %%s%s[] : memref<%[2]s>", g.value(typ), typ)
		}
		g.line("  %%m%s = memref.alloc() : %s", typ, bufferType(typ))
		for i := range bufferLength {
			if !g.risky() {
				g.line("  memref.store %s, %%m%s[%%i%d] : %s", g.value(typ), typ, i, bufferType(typ))
			}
		}
	}
}

func (g *generator) op(function int) {
	typ := pick(g, g.types...)
	if len(g.scope) > 0 && g.IntN(3) > 0 {
		typ = g.scope[len(g.scope)-1].typ
	}
	element := fmt.Sprintf("%%m%s[%%i%d] : %s", typ, g.IntN(bufferLength), bufferType(typ))
	if g.risky() && g.IntN(8) == 0 {
		element = fmt.Sprintf("%%m%s[%%i%d] : %s", typ, bufferLength, bufferType(typ))
	}
	kind := g.IntN(16)
	if g.IntN(5) == 0 {
		element, kind = fmt.Sprintf("%%s%s[] : memref<%[1]s>", typ), g.IntN(2)
	}
	switch {
	case kind == 0:
		g.define(typ, "memref.load %s", element)
	case kind == 1:
		g.line("  memref.store %s, %s", g.value(typ), element)
	case kind == 2:
		g.define(typ, "arith.select %s : %s", g.values([]string{"i1", typ, typ}), typ)
	case kind == 3 && (function+1 < len(g.signatures) || g.risky()):
		callee := (function + 1) % len(g.signatures)
		g.call(fmt.Sprint("f", callee), g.signatures[callee])
	case kind == 4:
		g.call("leaf", g.leafType)
	case kind <= 6:
		g.convert(typ, pick(g, g.types...))
	case typ[0] == 'f':
		g.float(typ)
	default:
		g.integer(typ)
	}
}

// leaf writes a function that is short and simple enough to be inlined.
func (g *generator) leaf() {
	g.scope = nil
	results := g.leafType.results
	g.line("func.func @leaf(%s) -> (%s) {", g.arguments(g.leafType.params), strings.Join(results, ", "))
	for range g.IntN(5) {
		g.integer(pick(g, results...))
	}
	g.terminator(nil, nil, g.leafType.results)
	g.line("}")
}

func (g *generator) call(callee string, sig signature) {
	operands := g.values(sig.params)
	var names []string
	for _, typ := range sig.results {
		names = append(names, g.fresh(typ))
	}
	if len(names) > 0 {
		g.text.WriteString("  " + strings.Join(names, ", ") + " =")
	}
	g.line("  call @%s(%s) : (%s) -> (%s)", callee, operands, strings.Join(sig.params, ", "), strings.Join(sig.results, ", "))
}

func (g *generator) convert(from, to string) {
	var op string
	switch {
	case from == to || from[0] == 'f' && g.risk == 0:
		return
	case from[0] == 'f':
		op = pick(g, "fptosi", "fptoui")
	case to[0] == 'f' && widthOf(from) == widthOf(to):
		op = "bitcast"
	case to[0] == 'f':
		op = pick(g, "sitofp", "uitofp")
	case widthOf(from) > widthOf(to):
		op = "trunci"
	default:
		op = pick(g, "extsi", "extui")
	}
	g.define(to, "arith.%s %s : %s to %s", op, g.value(from), from, to)
}

func (g *generator) float(typ string) {
	operands, flags := g.values([]string{typ, typ}), ""
	if g.risky() {
		flags = pick(g, "fastmath<nnan>", "fastmath<ninf>")
	}
	if g.IntN(4) == 0 {
		predicate := pick(g, "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "ule", "une", "uno")
		g.define("i1", "arith.cmpf %s, %s %s : %s", predicate, operands, flags, typ)
		return
	}
	g.define(typ, "arith.%s %s %s : %s", pick(g, "addf", "addf", "subf", "mulf", "mulf", "divf", "maximumf"), operands, flags, typ)
}

func (g *generator) integer(typ string) {
	x := g.value(typ)
	switch op := pick(g, "addi", "addi", "subi", "muli", "shli", "shrui", "shrsi", "andi", "andi", "ori", "xori", "xori",
		"minsi", "minui", "maxsi", "maxui", "divsi", "divui", "remsi", "remui", "cmpi", "cmpi", "mului_extended", "addui_extended"); {
	case op == "cmpi":
		g.scope = append(g.scope, named{x, typ})
		g.condition(typ)
	case op == "addui_extended":
		y := g.value(typ)
		g.line("  %s, %s = arith.%s %s, %s : %s, i1", g.fresh(typ), g.fresh("i1"), op, x, y, typ)
	case op == "mului_extended":
		y := g.value(typ)
		g.line("  %s, %s = arith.%s %s, %s : %s", g.fresh(typ), g.fresh(typ), op, x, y, typ)
	case slices.Contains([]string{"addi", "subi", "muli", "shli"}, op) && (g.risky() || g.risk > 0 && g.IntN(3) == 0):
		g.define(typ, "arith.%s %s, %s overflow<%s> : %s", op, x, g.value(typ), pick(g, "nsw", "nuw", "nsw, nuw"), typ)
	case op[:2] == "sh" && !g.risky():
		g.define(typ, "arith.%s %s, %s : %s", op, x, g.literal(typ, fmt.Sprint(g.IntN(widthOf(typ)))), typ)
	case (op[:3] == "div" || op[:3] == "rem") && !g.risky():
		if typ != "i1" {
			g.define(typ, "arith.%s %s, %s : %s", op, x, g.literal(typ, pick(g, "1", "2", "3", "-2")), typ)
		}
	default:
		g.define(typ, "arith.%s %s, %s : %s", op, x, g.value(typ), typ)
	}
}
