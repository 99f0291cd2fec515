package gen

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/ir"
)

var programs = flag.Int("programs", 1000, "how many programs to generate")

func generator(tb testing.TB, options Options) *Generator {
	tb.Helper()
	if options.Registry == nil {
		options.Registry = dialect.Standard()
	}
	if options.Ops == 0 {
		options.Ops = 100
	}
	g, err := New(options)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func example(g *Generator, seed int) string { return rapid.Custom(g.Program).Example(seed) }

// run takes a text as far as it goes, and returns the phase at which it stopped.
func run(t *testing.T, g *Generator, text string) (m *assay.Module, phase string, result assay.Result, err error) {
	t.Helper()
	if m, err = assay.New(assay.Options{Registry: g.Registry}).Parse(t.Context(), "generated.mlir", text); err != nil {
		return nil, "parse", result, err
	}
	if err = m.Verify(t.Context()); err != nil {
		return m, "verify", result, err
	}
	result, err = m.Eval(t.Context(), "main", assay.EvalOptions{})
	return m, "eval", result, err
}

func describe(err error) string {
	var text strings.Builder
	if failure, ok := errors.AsType[*assay.Error](err); ok && failure.Render(&text, false) == nil {
		return text.String()
	}
	return fmt.Sprint(err)
}

// census checks count programs, and counts their ops by name.
func census(t *testing.T, g *Generator, count int) map[string]int {
	t.Helper()
	seen := map[string]int{}
	for seed := range count {
		text := example(g, seed)
		m, phase, result, err := run(t, g, text)
		if err != nil {
			t.Fatalf("seed %d fails to %s: %s\n%s", seed, phase, describe(err), text)
		}
		if result.Heap.Leaked > 0 {
			t.Fatalf("seed %d leaks:\n%s", seed, text)
		}
		if warnings := m.Warnings(); len(warnings) > 0 {
			t.Fatalf("seed %d draws a warning: %s\n%s", seed, describe(&assay.Error{Diagnostics: warnings, Sources: m.Sources()}), text)
		}
		for op := range m.Op().Walk() {
			seen[op.Name()]++
		}
	}
	return seen
}

func TestProgramsRunAndCoverEveryEvaluableOp(t *testing.T) {
	notEvaluable := []string{"memref.dma_start", "memref.dma_wait", "affine.dma_start", "affine.dma_wait", "vector.vscale", "vector.scalable.extract", "vector.scalable.insert"}
	g := generator(t, Options{})
	seen := census(t, g, *programs)
	for _, topic := range g.topics {
		maps.Copy(seen, census(t, generator(t, Options{Topic: topic.name}), *programs/4))
	}
	if slices.ContainsFunc(g.Vocabulary(), func(name string) bool { return seen[name] == 0 }) {
		maps.Copy(seen, census(t, g, 10**programs)) // the rarest ops may be missing by chance
	}
	for _, def := range g.Registry.Ops() {
		// The ops of prim come only from lowering, and those of irdl and numeric only declare.
		want := !slices.Contains(notEvaluable, def.Name) && !among(def.Dialect(), "prim irdl numeric")
		if listed := slices.Contains(g.Vocabulary(), def.Name); listed != want || seen[def.Name] > 0 != want {
			t.Errorf("%s: generated %d times, in the vocabulary: %t, wanted: %t", def.Name, seen[def.Name], listed, want)
		}
	}
}

func TestExcludedOpsAreLeftOut(t *testing.T) {
	var names []string
	for _, f := range families() {
		names = append(names, strings.Fields(f.ops+" "+f.needs+" "+f.extras)...)
	}
	names = append(names, strings.Fields("arith.muli arith.xori arith.andi arith.extui arith.trunci arith.shrui arith.bitcast arith.cmpf "+
		"arith.index_cast arith.index_castui arith.remui arith.sitofp arith.divsi complex.re scf cf memref.* own")...)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		g := generator(t, Options{Exclude: []string{name}, Ops: 200})
		for op := range census(t, g, *programs/500) {
			if _, listed := slices.BinarySearch(g.vocabulary, op); !listed || op == name || strings.HasPrefix(op, strings.TrimSuffix(name, ".*")+".") {
				t.Errorf("without %s, %s is generated (in the vocabulary: %t)", name, op, listed)
			}
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, options := range map[string]Options{
		"cannot have 0 ops":      {},
		"neither an op nor":      {Ops: 1, Exclude: []string{"arith.add"}},
		"without arith.constant": {Ops: 1, Exclude: []string{"arith"}},
		"the checksum needs":     {Ops: 1, Exclude: []string{"arith.addi", "arith.xori"}},
	} {
		options.Registry = dialect.Standard()
		if _, err := New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestSizeIsAboutWhatIsAskedFor(t *testing.T) {
	for ops, count := range map[int]int{30: 100, 100: 100, 10000: 2} {
		total := 0
		for _, n := range census(t, generator(t, Options{Ops: ops}), count) {
			total += n
		}
		if mean := total / count; mean < ops*8/10 || mean > ops*11/10+25 {
			t.Errorf("asked for %d ops, got %d on average", ops, mean)
		}
	}
}

func TestEachMistakeIsFoundWithItsCode(t *testing.T) {
	g := generator(t, Options{Ops: 60})
	type drawn struct {
		text string
		Planted
	}
	mistakes := rapid.Custom(func(t *rapid.T) (d drawn) {
		d.text, d.Planted = g.Mistake(t)
		return d
	})
	seen := map[string]bool{}
	for seed := range *programs {
		want := mistakes.Example(seed)
		_, phase, _, err := run(t, g, want.text)
		var found []Planted
		if failure, ok := errors.AsType[*assay.Error](err); ok {
			for _, d := range failure.Diagnostics {
				if d.Severity == diag.Error {
					found = append(found, Planted{want.Name, phase, d.Code, failure.Sources.Position(d.Pos).Line})
				}
			}
		}
		if len(found) != 1 || found[0] != want.Planted {
			t.Fatalf("seed %d: planted %v, but found %v: %s", seed, want.Planted, found, describe(err))
		}
		seen[want.Name] = true
	}
	if len(seen) != len(g.mistakes) {
		t.Errorf("only %d of %d mistakes were planted", len(seen), len(g.mistakes))
	}
}

func TestTypesAndAttributesReadBack(t *testing.T) {
	c := assay.New(assay.Options{})
	attrs := rapid.OneOf(Attrs(c.IR()), rapid.Map(Types(c.IR()), func(t ir.Type) ir.Attr { return c.IR().TypeAttr(t) }))
	for seed := range 3 * *programs {
		want := attrs.Example(seed)
		text := fmt.Sprintf("module attributes {my.value = %s} {}", (*ir.Aliases)(nil).AppendAttr(nil, want))
		m, err := c.Parse(t.Context(), "attribute.mlir", text)
		if err != nil {
			t.Fatalf("seed %d: %s", seed, describe(err))
		}
		if got := m.Op().Attr("my.value"); got != want {
			t.Fatalf("seed %d: wrote %v, read %v", seed, want, got)
		}
	}
}

func BenchmarkProgram(b *testing.B) {
	g, seed := rapid.Custom(generator(b, Options{}).Program), 0
	for b.Loop() {
		seed++
		g.Example(seed)
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		generator(b, Options{})
	}
}
