package fold_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// undefined is the outcome of a run of which folding need keep nothing.
const undefined = "undefined"

// outcome runs @main on integers, and gives what it prints, and its results or the assertion that fails.
func outcome(tb testing.TB, c *ir.Context, module *ir.Op, numbers ...int64) string {
	tb.Helper()
	var args []ir.Attr
	for i, t := range function.Type(new(ir.Symbols).In(module, "main")).Inputs() {
		args = append(args, c.IntAttr(t, numbers[i]))
	}
	var printed strings.Builder
	limits := eval.DefaultLimits()
	limits.Iterations = 3000
	result, err := eval.NewProgram(c, module).Call(tb.Context(), "main", args, eval.Options{Limits: &limits, Output: &printed})
	switch fault, ok := errors.AsType[*diag.Diagnostic](err); {
	case err == nil:
		return fmt.Sprint(printed.String(), result.Values)
	case !ok || fault.Code == diag.UnsupportedOp:
		tb.Fatal(err)
	case fault.Code == diag.AssertionFailed:
		return printed.String() + "assertion failed"
	}
	return undefined
}

func TestFoldingKeepsResults(t *testing.T) {
	irtest.Seed(t)
	var runs, defined int
	rapid.Check(t, func(rt *rapid.T) {
		first := rapid.Uint64().Draw(rt, "seed")
		inputs := rapid.SliceOfN(rapid.SliceOfN(rapid.Int64Range(-128, 127), 3, 3), 3, 3).Draw(rt, "arguments")
		for i := range uint64(2) {
			text := generate(first, i)
			c, original := irtest.Parse(t, text)
			module := ir.NewBuilder(c).Clone(original)
			after := folded(t, c, module)
			for _, args := range inputs {
				want := outcome(t, c, original, args...)
				if runs++; want == undefined {
					continue
				}
				defined++
				if got := outcome(t, c, module, args...); got != want {
					rt.Fatalf("%s\nfolded to:\n%s\nwhich on %v gives %q, want %q", text, after, args, got, want)
				}
			}
		}
	})
	if 2*defined < runs {
		t.Errorf("only %d of %d runs were defined, which is too few to tell much", defined, runs)
	}
}

// generator writes programs that are full of things to fold: the same few
// constants, repeated expressions, and values that pass unchanged through branches and loops.
type generator struct {
	*rand.Rand
	text  strings.Builder
	names int
	scope map[string][]string // by type
	// helpers counts the functions written so far, which later ones may call.
	helpers int
}

var integerTypes = []string{"i1", "i8", "i32"}

func generate(seed, variant uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, variant)), scope: map[string][]string{}}
	g.line(`memref.global "private" @global : memref<4xi8> = dense<[3, 1, 4, 1]>`)
	for range g.IntN(4) {
		g.helper()
	}
	clear(g.scope)
	g.line("func.func @main(%s: i1, %s: i8, %s: i32) -> (i8, i32, i1) {", g.fresh("i1"), g.fresh("i8"), g.fresh("i32"))
	g.line("%%fuel = memref.alloca() : memref<i32>")
	g.line("memref.store %s, %%fuel[] : memref<i32>", g.literal("i32", 0))
	g.buffer("%heap", "alloc")
	g.body(2)
	g.line("return %s : i8, i32, i1\n}", g.values("i8", "i32", "i1"))
	return g.text.String()
}

const helperType = "(i1, i8, memref<4xi8>) -> i8"

func (g *generator) helper() {
	clear(g.scope)
	g.line("func.func %s @helper%d(%s: i1, %s: i8, %%heap: memref<4xi8>) -> i8 {", g.oneOf("", "private", "private"), g.helpers, g.fresh("i1"), g.fresh("i8"))
	g.line("%%fuel = memref.alloca() : memref<i32>")
	g.line("memref.store %s, %%fuel[] : memref<i32>", g.literal("i32", 0))
	g.body(g.IntN(2))
	g.line("return %s : i8\n}", g.value("i8"))
	g.helpers++
}

func (g *generator) body(depth int) {
	g.line("%%view = memref.cast %%heap : memref<4xi8> to memref<?xi8>")
	g.line("%%global = memref.get_global @global : memref<4xi8>")
	g.buffer("%local", "alloca")
	for range g.IntN(depth + 1) {
		g.statements(depth)
		g.blocks()
	}
	g.statements(depth)
}

// buffer allocates four bytes, and mostly fills them: one by one, in a loop, or in a loop of jumps.
func (g *generator) buffer(name, allocation string) {
	g.line("%s = memref.%s() : memref<4xi8>", name, allocation)
	zero, one, four, i := g.literal("index", 0), g.literal("index", 1), g.literal("index", 4), g.name()
	fill := func() {
		g.scoped(func() {
			n := g.define("i8", "arith.index_cast %s : index to i8", i)
			g.line("memref.store %s, %s[%s] : memref<4xi8>", g.define("i8", "arith.addi %s, %s : i8", n, g.value("i8")), name, i)
		})
	}
	switch kind := g.IntN(12); {
	case kind < 4:
		for n := range 4 {
			g.line("memref.store %s, %s[%s] : memref<4xi8>", g.value("i8"), name, g.literal("index", n))
		}
	case kind < 8:
		g.line("scf.for %s = %s to %s step %s {", i, zero, four, one)
		fill()
		g.line("}")
	case kind < 11:
		g.line("cf.br ^fill%s(%s : index)\n^fill%[1]s(%[3]s: index):", i[1:], zero, i)
		fill()
		next := g.define("", "arith.addi %s, %s : index", i, one)
		g.line("cf.cond_br %s, ^fill%s(%s : index), ^full%[2]s\n^full%[2]s:", g.define("", "arith.cmpi ult, %s, %s : index", next, four), i[1:], next)
	}
}

func (g *generator) call() {
	if g.helpers > 0 {
		g.define("i8", "func.call @helper%d(%s, %s) : %s", g.IntN(g.helpers), g.values("i1", "i8"), g.oneOf("%heap", "%heap", "%local", "%global"), helperType)
	}
}

func (g *generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) name() string {
	g.names++
	return fmt.Sprintf("%%v%d", g.names)
}

func (g *generator) fresh(t string) string {
	name := g.name()
	g.scope[t] = append(slices.Clip(g.scope[t]), name)
	return name
}

func (g *generator) define(t, format string, args ...any) string {
	name := g.fresh(t)
	g.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (g *generator) literal(t string, n int) string {
	name := g.name()
	g.line("%s = arith.constant %d : %s", name, n, t)
	return name
}

func (g *generator) value(t string) string {
	switch known := g.scope[t]; {
	case len(known) > 0 && g.IntN(3) > 0:
		return known[max(0, len(known)-1-g.IntN(1+g.IntN(5)))]
	case t == "i1":
		return g.literal(t, g.IntN(2))
	}
	return g.literal(t, []int{0, 0, 1, 1, 2, 3, -1, 100, 127, -128}[g.IntN(10)])
}

func (g *generator) values(types ...string) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = g.value(t)
	}
	return strings.Join(names, ", ")
}

// scoped writes what defines values that cannot be used afterwards.
func (g *generator) scoped(write func()) {
	outer := maps.Clone(g.scope)
	write()
	g.scope = outer
}

func (g *generator) statements(depth int) {
	for range g.IntN(8) {
		t := g.oneOf("i1", "i8", "i8", "i8", "i32")
		switch kind := g.IntN(24); {
		case kind < 3 && depth > 0:
			g.structured(t, depth-1)
		case kind > 21:
			g.call()
		case kind < 6, kind > 18:
			g.effect()
		case kind < 8:
			g.define("i1", "arith.cmpi %s, %s : %s", g.oneOf("eq", "ne", "slt", "sge", "ult", "ule", "ugt"), g.values(t, t), t)
		case kind < 9:
			g.define(t, "arith.select %s : %s", g.values("i1", t, t), t)
		case kind < 11:
			g.convert(t, g.oneOf(integerTypes...))
		case kind < 12:
			g.float()
		default:
			g.arithmetic(t)
		}
	}
}

func (g *generator) arithmetic(t string) {
	op, flags := g.oneOf("addi", "addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxui"), ""
	switch g.IntN(16) {
	case 0:
		op = g.oneOf("shli", "shrsi", "shrui", "divsi", "divui", "remsi", "ceildivsi", "ceildivui", "floordivsi")
	case 1:
		op, flags = g.oneOf("addi", "subi", "muli"), g.oneOf("overflow<nsw>", "overflow<nuw>")
	case 2:
		operands := g.values(t, t)
		g.line("%s, %s = arith.%s %s : %s", g.fresh(t), g.fresh(t), g.oneOf("mulsi_extended", "mului_extended"), operands, t)
		return
	}
	operands := g.values(t, t)
	for range 1 + g.IntN(5)/4 {
		g.define(t, "arith.%s %s %s : %s", op, operands, flags, t)
	}
}

func (g *generator) convert(from, to string) {
	switch order := slices.Index(integerTypes, to) - slices.Index(integerTypes, from); {
	case order > 0:
		g.define(to, "arith.%s %s : %s to %s", g.oneOf("extsi", "extui"), g.value(from), from, to)
	case order < 0:
		g.define(to, "arith.trunci %s : %s to %s", g.value(from), from, to)
	default:
		wide := g.define("index", "arith.%s %s : %s to index", g.oneOf("index_cast", "index_castui"), g.value(from), from)
		g.define(to, "arith.index_cast %s : index to %s", wide, to)
	}
}

// float passes bits through float arithmetic. Small negative integers are NaNs with payloads.
func (g *generator) float() {
	x := g.define("f32", "arith.bitcast %s : i32 to f32", g.value("i32"))
	for range g.IntN(3) {
		k := g.define("f32", "arith.constant %s : f32", g.oneOf("0.0", "-0.0", "1.0", "2.5"))
		x = g.define("f32", "arith.%s %s, %s : f32", g.oneOf("addf", "subf", "mulf", "divf", "maxnumf"), x, k)
	}
	g.define("i32", "arith.bitcast %s : f32 to i32", x)
}

func (g *generator) effect() {
	index := g.literal("index", g.IntN(4))
	if g.IntN(4) == 0 {
		index = g.define("", "arith.andi %s, %s : index", g.define("", "arith.index_cast %s : i8 to index", g.value("i8")), g.literal("index", 3))
	}
	element := fmt.Sprintf("%s[%s] : memref<4xi8>", g.oneOf("%heap", "%local", "%local", "%global"), index)
	if g.IntN(5) == 0 {
		element = fmt.Sprintf("%%view[%s] : memref<?xi8>", index)
	}
	switch g.IntN(12) {
	case 0:
		g.line(`cf.assert %s, "stop"`, g.value("i1"))
	case 1, 2, 3, 7, 8:
		g.define("i8", "memref.load %s", element)
	case 4, 5, 6:
		g.line("memref.store %s, %s", g.value("i8"), element)
	default:
		t := g.oneOf(integerTypes...)
		g.line("vector.print %s : %s", g.value(t), t)
	}
}

// refuel gives an i1 that is true only the first few times that any such is worked out.
func (g *generator) refuel() string {
	used := g.define("", "memref.load %%fuel[] : memref<i32>")
	g.line("memref.store %s, %%fuel[] : memref<i32>", g.define("", "arith.addi %s, %s : i32", used, g.literal("i32", 1)))
	return g.define("", "arith.cmpi ult, %s, %s : i32", used, g.literal("i32", 9))
}

func (g *generator) structured(t string, depth int) {
	first, second := g.name(), g.name()
	body := func(args ...string) {
		g.scoped(func() {
			g.scope[t] = slices.Concat(g.scope[t], args)
			g.statements(depth)
			g.line("scf.yield %s : %s, %s\n}", g.values(t, t), t, t)
		})
	}
	a, b := g.name(), g.name()
	switch g.IntN(3) {
	case 0:
		g.line("%s, %s = scf.if %s -> (%s, %[4]s) {", first, second, g.value("i1"), t)
		body()
		g.line("else {")
		body()
	case 1:
		upper := g.define("", "arith.andi %s, %s : i8", g.value("i8"), g.literal("i8", 3))
		g.line("%s, %s = scf.for %s = %s to %s step %s iter_args(%s = %s, %s = %s) -> (%s, %[11]s) : i8 {",
			first, second, g.name(), g.literal("i8", 0), upper, g.literal("i8", 1), a, g.value(t), b, g.value(t), t)
		body(a, b)
	default:
		g.line("%s, %s = scf.while (%s = %s, %s = %s) : (%s, %[7]s) -> (%[7]s, %[7]s) {", first, second, a, g.value(t), b, g.value(t), t)
		g.scoped(func() {
			g.scope[t] = slices.Concat(g.scope[t], []string{a, b})
			more := g.define("", "arith.andi %s, %s : i1", g.value("i1"), g.refuel())
			g.line("scf.condition(%s) %s : %s, %[3]s", more, g.values(t, t), t)
		})
		g.line("} do {\n^body(%s: %s, %s: %[2]s):", a, t, b)
		body(a, b)
	}
	g.scope[t] = slices.Concat(g.scope[t], []string{first, second})
}

// blocks writes an arbitrary graph, and ends in its exit. Blocks may be unreachable, and loops may have several entries.
func (g *generator) blocks() {
	count, label := 1+g.IntN(6), strings.Replace(g.name(), "%", "^", 1)
	target := func(block int) string { return fmt.Sprintf("%s_%d(%s : i8, i1)", label, block, g.values("i8", "i1")) }
	jump := func(from int) {
		forward := func() string { return target(from + 1 + g.IntN(count-from)) }
		switch kind := g.IntN(6); {
		case kind < 2:
			g.line("cf.br %s", forward())
		case kind < 4:
			g.line("cf.cond_br %s, %s, %s", g.value("i1"), forward(), forward())
		case kind < 5 || from == 0:
			g.line("cf.switch %s : i8, [default: %s, 0: %s, 1: %s]", g.value("i8"), forward(), forward(), forward())
		default:
			again := g.define("", "arith.andi %s, %s : i1", g.value("i1"), g.refuel())
			g.line("cf.cond_br %s, %s, %s", again, target(1+g.IntN(from)), forward())
		}
	}
	start := func(block int) { g.line("%s_%d(%s: i8, %s: i1):", label, block, g.fresh("i8"), g.fresh("i1")) }
	jump(0)
	for block := 1; block < count; block++ {
		g.scoped(func() {
			start(block)
			g.statements(1)
			jump(block)
		})
	}
	start(count)
}
