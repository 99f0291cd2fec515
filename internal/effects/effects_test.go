package effects_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

func analyze(tb testing.TB, c *ir.Context, module *ir.Op) *effects.Analysis {
	tb.Helper()
	analysis, err := effects.Analyze(tb.Context(), c, module)
	if err != nil {
		tb.Fatal(err)
	}
	return analysis
}

// checkMarks compares each mark of a kind with the answer for the first op on its line.
func checkMarks(t *testing.T, registry *ir.Registry, text, kind string, answer func(*effects.Analysis, *ir.Op) string) {
	t.Helper()
	c := ir.NewContext(registry)
	module, err := irtest.Load(t, c, text)
	if err != nil {
		t.Fatal(irtest.Describe(c, err))
	}
	analysis, ops, marks := analyze(t, c, module), slices.Collect(module.Walk())[1:], irtest.Marks(text, kind)
	if len(marks) == 0 {
		t.Fatalf("there is no mark of the kind %q", kind)
	}
	for _, mark := range marks {
		op := ops[slices.IndexFunc(ops, func(op *ir.Op) bool { return c.Sources().Position(op.Pos()).Line == mark.Line })]
		if got := answer(analysis, op); got != mark.Value {
			t.Errorf("line %d: %s has %s: %s, want %s", mark.Line, op.Describe(), kind, got, mark.Value)
		}
	}
}

func inferred(a *effects.Analysis, fn *ir.Op) string { return a.Function(fn).String() }

func TestInference(t *testing.T) {
	irtest.Each(t, "testdata/infer/*.mlir", func(t *testing.T, text string) {
		checkMarks(t, dialect.Standard(), text, "effects", inferred)
	})
}

func TestSelfContained(t *testing.T) {
	irtest.Each(t, "testdata/contained/*.mlir", func(t *testing.T, text string) {
		checkMarks(t, dialect.Standard(), text, "contained", func(a *effects.Analysis, op *ir.Op) string {
			return strconv.FormatBool(a.SelfContained(op))
		})
	})
}

func TestCheck(t *testing.T) {
	irtest.Each(t, "testdata/check/*.mlir", func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		irtest.Expect(t, c, text, "error", effects.Check(t.Context(), c, module))
	})
}

func notesOf(t *testing.T, text string) []string {
	t.Helper()
	c, module := irtest.Parse(t, text)
	var notes []string
	for _, d := range irtest.Diagnostics(effects.Check(t.Context(), c, module)) {
		for _, note := range d.Notes {
			notes = append(notes, fmt.Sprintf("%d: %s", c.Sources().Position(note.Pos).Line, note.Message))
		}
	}
	return notes
}

func TestNotesLeadThroughRecursionToTheEffect(t *testing.T) {
	got := notesOf(t, `func.func @quiet(%c: i1) attributes {assay.effects = []} {
  call @ping(%c) : (i1) -> ()
  return
}
func.func private @ping(%c: i1) {
  %ping = constant @ping : (i1) -> ()
  %pong = constant @pong : (i1) -> ()
  %next = arith.select %c, %ping, %pong : (i1) -> ()
  call_indirect %next(%c) : (i1) -> ()
  return
}
func.func private @pong(%c: i1) {
  call @ping(%c) : (i1) -> ()
  vector.print %c : i1
  return
}`)
	want := []string{"9: @ping makes the indirect call", "12: which may run @pong", "14: vector.print has the effect io", "1: @quiet declares its effects here"}
	if !slices.Equal(got, want) {
		t.Errorf("the notes are %q, want %q", got, want)
	}
}

func TestNotesSkipTheMiddleOfALongChain(t *testing.T) {
	notes := notesOf(t, chain(1000))
	if len(notes) > 12 || !strings.HasSuffix(notes[len(notes)-2], "memref.store has the effect write:host") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestOpsOfAnotherDialect(t *testing.T) {
	in, out := []ir.Slot{{Name: "in"}}, []ir.Slot{{Name: "out"}}
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: []*ir.OpDef{
		ir.Define(&ir.OpDef{Name: "my.new", Results: out, Effects: ir.Allocates, Trace: ir.Gives(ir.FreshMemory)}),
		ir.Define(&ir.OpDef{Name: "my.view", Operands: in, Results: out, Effects: ir.Pure, Trace: ir.ViewOf(0)}),
		ir.Define(&ir.OpDef{Name: "my.pick", Operands: in, Results: out, Effects: ir.Pure}),
		ir.Define(&ir.OpDef{Name: "my.clear", Operands: []ir.Slot{{Name: "in", Effects: ir.Writes}}, Effects: ir.Writes}),
		ir.Define(&ir.OpDef{Name: "my.poke", Operands: in, Effects: ir.Writes}),
	}})
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for i, each := range [][3]string{
		{"view", "clear", "none"},
		{"pick", "clear", "write:unified, alloc:unified"},
		{"view", "poke", "write:unified, alloc:unified"},
	} {
		fmt.Fprintf(&text, `func.func @f%d() { // effects: %s
  %%a = "my.new"() : () -> !m
  %%b = "my.%s"(%%a) : (!m) -> !m
  "my.%s"(%%b) : (!m) -> ()
  return
}
`, i, each[2], each[0], each[1])
	}
	checkMarks(t, registry, "!m = memref<i32, \"unified\">\n"+text.String(), "effects", inferred)
}

func TestASlotCannotHaveEffectsThatItsOpLacks(t *testing.T) {
	def := ir.Define(&ir.OpDef{Name: "my.peek", Operands: []ir.Slot{{Name: "in", Effects: ir.Writes}}, Effects: ir.Reads})
	if _, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: []*ir.OpDef{def}}); err == nil {
		t.Error("the definition was registered")
	}
}

func TestManyResults(t *testing.T) {
	const n = 40
	types := strings.Repeat("!m, ", n-1) + "!m"
	checkMarks(t, dialect.Standard(), fmt.Sprintf(`!m = memref<i32>
func.func @wide(%%m: !m) -> (%[1]s) {
  %%own = memref.alloc() : !m
  return %[2]s%%m : %[1]s
}
func.func @first(%%m: !m) { // effects: none
  %%r:%[3]d = call @wide(%%m) : (!m) -> (%[1]s)
  memref.dealloc %%r#0 : !m
  return
}
func.func @last(%%m: !m) { // effects: free:host
  %%r:%[3]d = call @wide(%%m) : (!m) -> (%[1]s)
  memref.dealloc %%r#%[4]d : !m
  return
}`, types, strings.Repeat("%own, ", n-1), n, n-1), "effects", inferred)
}

func TestCancellation(t *testing.T) {
	c, module := irtest.Parse(t, ring(10))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := effects.Check(ctx, c, module); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
