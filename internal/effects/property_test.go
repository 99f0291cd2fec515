package effects_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// harness runs @top on memory that holds %start, and gives its result, whether
// it gave back memory that was there before, and what that memory then holds.
const harness = `
!m = memref<i32>
!f = (!m, !m, i32) -> (!m, i32)
memref.global @state : !m = dense<0>
memref.global constant @fixed : !m = dense<7>
func.func @main(%x: i32, %start: i32) -> (i32, i1, i32, i32, i32) {
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  %g = memref.get_global @state : !m
  %k = memref.get_global @fixed : !m
  memref.store %start, %a[] : !m
  memref.store %start, %b[] : !m
  memref.store %start, %g[] : !m
  %m, %r = call @top(%a, %b, %x) : (!m, !m, i32) -> (!m, i32)
  %pm = memref.extract_aligned_pointer_as_index %m : !m -> index
  %pa = memref.extract_aligned_pointer_as_index %a : !m -> index
  %pb = memref.extract_aligned_pointer_as_index %b : !m -> index
  %pg = memref.extract_aligned_pointer_as_index %g : !m -> index
  %pk = memref.extract_aligned_pointer_as_index %k : !m -> index
  %isa = arith.cmpi eq, %pm, %pa : index
  %isb = arith.cmpi eq, %pm, %pb : index
  %isg = arith.cmpi eq, %pm, %pg : index
  %isk = arith.cmpi eq, %pm, %pk : index
  %argument = arith.ori %isa, %isb : i1
  %global = arith.ori %isg, %isk : i1
  %old = arith.ori %argument, %global : i1
  %va = memref.load %a[] : !m
  %vb = memref.load %b[] : !m
  %vg = memref.load %g[] : !m
  return %r, %old, %va, %vb, %vg : i32, i1, i32, i32, i32
}
`

// generator writes functions that pass a few memrefs around in every way that the analysis follows.
type generator struct {
	*rapid.T
	text             strings.Builder
	names, functions int
	memrefs, numbers []string
	lastCall         string
}

func (g *generator) below(n int) int { return rapid.IntRange(0, n-1).Draw(g.T, "choice") }

func (g *generator) memref() string { return g.memrefs[len(g.memrefs)-1-g.below(len(g.memrefs))] }
func (g *generator) number() string { return g.numbers[len(g.numbers)-1-g.below(len(g.numbers))] }

func (g *generator) name() string {
	g.names++
	return fmt.Sprintf("%%v%d", g.names)
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) value(format string, args ...any) string {
	name := g.name()
	g.line("%s = "+format, append([]any{name}, args...)...)
	return name
}

func (g *generator) condition() string { return g.value("arith.trunci %s : i32 to i1", g.number()) }

func (g *generator) call(call string) {
	r := g.name()
	g.line("%s:2 = %s : (!m, !m, i32) -> (!m, i32)", r, call)
	g.memrefs, g.numbers, g.lastCall = append(g.memrefs, r+"#0"), append(g.numbers, r+"#1"), call
}

func (g *generator) arguments() string {
	return fmt.Sprintf("(%s, %s, %s)", g.memref(), g.memref(), g.number())
}

// block writes some statements that see args, and then a terminator that takes a memref.
func (g *generator) block(depth int, terminator string, args ...string) {
	memrefs, numbers, lastCall := len(g.memrefs), len(g.numbers), g.lastCall
	g.memrefs = append(g.memrefs, args...)
	for range g.below(3) {
		g.statement(depth)
	}
	g.line(terminator, g.memref())
	g.memrefs, g.numbers, g.lastCall = g.memrefs[:memrefs], g.numbers[:numbers], lastCall
}

func (g *generator) statement(depth int) {
	switch kind := rapid.SampledFrom(strings.Fields(
		"call store alloc load region call select box global again indirect region alloc store print assert")).Draw(g.T, "kind"); {
	case kind == "store":
		g.line("memref.store %s, %s[] : !m", g.number(), g.memref())
	case kind == "load":
		g.numbers = append(g.numbers, g.value("memref.load %s[] : !m", g.memref()))
	case kind == "select":
		g.memrefs = append(g.memrefs, g.value("arith.select %s, %s, %s : !m", g.condition(), g.memref(), g.memref()))
	case kind == "box":
		box := g.value("memref.alloca() : memref<!m>")
		g.line("memref.store %s, %s[] : memref<!m>", g.memref(), box)
		if g.below(2) == 1 {
			box = g.value("memref.assume_alignment %s, 1 : memref<!m>", box)
		}
		g.memrefs = append(g.memrefs, g.value("memref.load %s[] : memref<!m>", box))
	case kind == "global":
		g.memrefs = append(g.memrefs, g.value("memref.get_global @%s : !m", []string{"state", "fixed"}[g.below(2)]))
	case kind == "print":
		g.line("vector.print %s : i32", g.number())
	case kind == "assert":
		g.line(`cf.assert %s, "odd"`, g.condition())
	case kind == "call" && g.functions > 0:
		g.call(fmt.Sprintf("func.call @f%d%s", g.below(g.functions), g.arguments()))
	case kind == "again" && g.lastCall != "":
		g.line("memref.store %s, %s[] : !m", g.number(), g.memref())
		g.call(g.lastCall)
	case kind == "indirect" && g.functions > 0:
		target := func() string { return g.value("func.constant @f%d : !f", g.below(g.functions)) }
		g.call("func.call_indirect " + g.value("arith.select %s, %s, %s : !f", g.condition(), target(), target()) + g.arguments())
	case kind == "region" && depth < 2:
		g.memrefs = append(g.memrefs, g.region(depth+1))
	default:
		m := g.value("memref.alloc() : !m")
		g.line("memref.store %s, %s[] : !m", g.number(), m)
		g.memrefs = append(g.memrefs, m)
	}
}

func (g *generator) region(depth int) (result string) {
	const yield = "scf.yield %s : !m"
	switch arg := g.name(); g.below(3) {
	case 0:
		result = g.value("scf.if %s -> !m {", g.condition())
		g.block(depth, yield)
		g.line("} else {")
		g.block(depth, yield)
	case 1:
		result = g.value("scf.for %s = %%zero to %%two step %%one iter_args(%s = %s) -> !m {", g.name(), arg, g.memref())
		g.block(depth, yield, arg)
	default:
		result = g.value("scf.execute_region -> !m {")
		g.line("cf.cond_br %s, ^join(%s : !m), ^other\n^other:", g.condition(), g.memref())
		g.block(depth, "cf.br ^join(%s : !m)")
		g.line("^join(%s: !m):", arg)
		g.block(depth, yield, arg)
	}
	g.line("}")
	return result
}

func (g *generator) function(name string) {
	g.memrefs, g.numbers, g.lastCall = []string{"%a", "%b"}, []string{"%x"}, ""
	g.line("func.func %s(%%a: !m, %%b: !m, %%x: i32) -> (!m, i32) {", name)
	g.line("%%zero = arith.constant 0 : index\n%%one = arith.constant 1 : index\n%%two = arith.constant 2 : index")
	for range 1 + g.below(6) {
		g.statement(0)
	}
	sum := g.number()
	for _, number := range g.numbers[g.below(len(g.numbers)):] {
		sum = g.value("arith.addi %s, %s : i32", sum, number)
	}
	g.line("return %s, %s : !m, i32\n}", g.memref(), sum)
}

func program(t *rapid.T) string {
	g := &generator{T: t}
	for n := g.below(4); g.functions < n; g.functions++ {
		g.function(fmt.Sprint("private @f", g.functions))
	}
	g.function("@top")
	return harness + g.text.String()
}

// run is what one evaluation shows.
type run struct {
	printed, result, memory string
	fresh, trapped          bool
}

// observe returns false if the run has undefined behaviour.
func observe(tb testing.TB, c *ir.Context, module *ir.Op, x, start int64) (run, bool) {
	tb.Helper()
	var printed strings.Builder
	result, err := eval.NewProgram(c, module).Call(tb.Context(), "main", []ir.Attr{c.IntAttr(ir.I32, x), c.IntAttr(ir.I32, start)}, eval.Options{Output: &printed})
	if err == nil {
		return run{printed.String(), result.Values[0].String(), fmt.Sprint(result.Values[2:]), result.Values[1] == ir.Attr(ir.False), false}, true
	}
	fault, ok := errors.AsType[*diag.Diagnostic](err)
	if !ok || fault.Code != diag.AssertionFailed && fault.Code != diag.ConstantWrite {
		tb.Fatal(err)
	}
	return run{printed: printed.String(), trapped: true}, fault.Code == diag.AssertionFailed
}

func TestInferenceCoversWhatRunsShowAndFoldingKeepsIt(t *testing.T) {
	irtest.Seed(t)
	var seen, spared effects.Set
	observable := []effects.Set{effects.Read, effects.Write, effects.Alloc, effects.IO, effects.Trap}
	rapid.Check(t, func(rt *rapid.T) {
		for range 10 {
			text := program(rt)
			c, module := irtest.Parse(t, text)
			inferred := analyze(t, c, module).Function(new(ir.Symbols).In(module, "top"))
			folded := foldedCopy(t, c, module)
			for x := range int64(2) {
				var runs []run
				for _, start := range []int64{10, 11} {
					want, defined := observe(t, c, module, x, start)
					if !defined {
						break
					}
					if got, _ := observe(t, c, folded, x, start); got != want {
						rt.Fatalf("%s\nfolded to:\n%s\nwhich on %d gives %+v, want %+v", text, irtest.Print(t, c, folded), x, got, want)
					}
					runs = append(runs, want)
				}
				for i, shown := range evidence(runs) {
					effect := observable[i]
					if shown && !inferred.Has(effect) {
						rt.Fatalf("%s\nshows %v on %d in %+v, but @top has only %v", text, effect, x, runs, inferred)
					}
					if shown {
						seen |= effect
					} else if !inferred.Has(effect) {
						spared |= effect
					}
				}
			}
		}
	})
	if slices.ContainsFunc(observable, func(effect effects.Set) bool { return !seen.Has(effect) || !spared.Has(effect) }) {
		t.Errorf("the programs tell too little: they show %v, and are found free of %v", seen, spared)
	}
}

// evidence tells whether runs from memory that holds 10, and 11, show a read, a write, an allocation, io and a trap.
func evidence(runs []run) []bool {
	if len(runs) < 2 {
		return nil
	}
	a, b := runs[0], runs[1]
	return []bool{
		a.printed != b.printed || a.result != b.result,
		!a.trapped && a.memory != "[10 : i32 10 : i32 10 : i32]",
		a.fresh, a.printed != "", a.trapped,
	}
}

// foldedCopy also checks that the copy is valid and has settled.
func foldedCopy(tb testing.TB, c *ir.Context, module *ir.Op) *ir.Op {
	tb.Helper()
	folded := ir.NewBuilder(c).Clone(module)
	var texts [2]string
	for i := range texts {
		if err := fold.Module(tb.Context(), c, folded, fold.Options{}); err != nil {
			tb.Fatal(err)
		}
		irtest.Verify(tb, c, folded)
		texts[i] = irtest.Print(tb, c, folded)
	}
	if texts[0] != texts[1] {
		tb.Fatalf("folding once gave:\n%s\nbut folding again gave:\n%s", texts[0], texts[1])
	}
	return folded
}
