package overloads_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/predicate"
	"github.com/assay/assay/syntax"
)

func parse(tb testing.TB, options assay.Options, text string) (*assay.Context, *assay.Module) {
	tb.Helper()
	c := assay.New(options)
	m, err := c.Parse(tb.Context(), "input.mlir", text)
	if err != nil {
		tb.Fatal(err)
	}
	return c, m
}

// gives evaluates an entry on arguments as the command line has them, and returns its results or its error.
func gives(tb testing.TB, m *assay.Module, entry string, texts ...string) string {
	tb.Helper()
	args, err := m.ParseArgs(tb.Context(), entry, texts...)
	if err != nil {
		return err.Error()
	}
	result, err := m.Eval(tb.Context(), entry, assay.EvalOptions{Args: args})
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(result.Values)
}

func TestErrors(t *testing.T) {
	irtest.Each(t, "testdata/errors.mlir", func(t *testing.T, text string) {
		c, m := parse(t, assay.Options{}, text)
		irtest.Expect(t, c.IR(), text, "error", m.Verify(t.Context()))
	})
}

// In each case, the overload that is first in the list must win, in whichever order they are declared.
func TestTheMostSpecificWins(t *testing.T) {
	const prologue = `!T = !dyn.param<"T">
!U = !dyn.param<"U">
!number = !dyn.abstract<"number">
!N = !dyn.param<"N", !number>
!ints = !data.list<i32>
dyn.type i8 : i32
dyn.type i32 : !number
dyn.type f32 : !number
dyn.type i1 : !ints
func.func private @widen(i8) -> i32
func.func private @listed(i1) -> !ints
dyn.conversion @widen
dyn.conversion @listed
`
	for _, c := range [][]string{
		{"i8", "i8", "i32", "!number", "!dyn.any"},
		{"i8", "i32", "!N", "!T"},
		{"i8", "!N", "!dyn.any"},
		{"i8", "!number", "!N"},
		{"i8", "!T", "!dyn.pack<!dyn.any>"},
		{"i8", "!dyn.pack<i32>", "!T"},
		{"i8; i32", "!T; !T", "!T; !U"},
		{"i8; f32", "!T; !U", "!T; !T"},
		{"i8; i8", "i32; !dyn.pack<i32>", "!dyn.pack<i32>"},
		{"!ints", "!ints", "!data.list<!N>", "!data.list<!T>", "!T"},
		{"!data.list<!ints>", "!data.list<!data.list<!T>>", "!data.list<!T>", "!data.list<!N>"},
		{"!ints", "!data.list<!N>", "!data.list<!T>"},
		{"i1", "!data.list<!T>", "!dyn.any"},
		{"!ints; i8", "!data.list<!T>; !T", "!ints; !number"},
		{"!own.ref<i8>", "!own.ref<!T>", "!own.ref<i32>", "!T", "i8"},
		{"tensor<2xi8>", "tensor<2xi8>", "!T", "!dyn.any"},
	} {
		declared := func(types string) (list string) {
			for i, t := range strings.Split(types, "; ") {
				list += fmt.Sprintf(", %%a%d: %s", i, t)
			}
			return list[2:]
		}
		var forwards, backwards string
		for i, params := range c[1:] {
			one := fmt.Sprintf("func.func private @o%d(%s) {\nreturn\n}\ndyn.overload \"f\" = @o%[1]d\n", i, declared(params))
			forwards, backwards = forwards+one, one+backwards
		}
		args := []string{"%a0", "%a0, %a1"}[strings.Count(c[0], ";")]
		caller := fmt.Sprintf("func.func @f(%s) {\ndyn.call \"f\"(%s) : (%s) -> ()\nreturn\n}", declared(c[0]), args, strings.ReplaceAll(c[0], ";", ","))
		for _, set := range []string{forwards, backwards} {
			_, m := parse(t, assay.Options{}, prologue+set+caller)
			if err := m.Lower(t.Context(), "overloads"); err != nil {
				t.Errorf("%q: %v", c, err)
			} else if text := m.String(); !strings.Contains(strings.ReplaceAll(text, `"`, ""), "call @o0") {
				t.Errorf("%q gives\n%s", c, text)
			}
		}
	}
}

func TestNoArgumentIsOfAnAbstractType(t *testing.T) {
	_, m := parse(t, assay.Options{}, `!shape = !dyn.abstract<"shape">
dyn.type i8 : !shape
func.func @make(%n: i32, %b: i8) -> (!dyn.any, !shape) {
  %any = dyn.box %n : i32
  %shape = dyn.cast %b : i8 to !shape
  return %any, %shape : !dyn.any, !shape
}
func.func @take(%shape: !shape) -> !shape {
  return %shape : !shape
}`)
	if got := gives(t, m, "make", "1", "2"); got != "[[i32, 1 : i32] [i8, 2 : i8]]" {
		t.Error(got)
	}
	if got := gives(t, m, "take", "[i32, 3 : i32]"); !strings.Contains(got, "no constant has an abstract type") {
		t.Error(got)
	}
}

func TestRemarksLeaveThePreludeOut(t *testing.T) {
	_, m := parse(t, assay.Options{}, `numeric.prelude
func.func @f(%n: i64) -> !dyn.any {
  %range = dyn.call "range"(%n, %n) : (i64, i64) -> !dyn.any
  return %range : !dyn.any
}`)
	remarks, err := m.FoldWithRemarks(t.Context())
	if err != nil || len(remarks) == 0 {
		t.Fatal(remarks, err)
	}
	for _, r := range remarks {
		if m.Sources().Position(r.Pos).Line == 0 {
			t.Errorf("%q is about no line", r.Message)
		}
	}
}

func TestNoBoxLeavesTheProgram(t *testing.T) {
	const text = `func.func private @unused(!dyn.any)
func.func private @gives() -> !data.list<!dyn.any> // error: unsupported-op has no body
func.func private @takes(!dyn.any) // error: unsupported-op has no body
func.func private @panics() attributes {assay.fails = #fail.panic<!dyn.any>} // error: unsupported-op has no body
func.func @f() -> ((!dyn.any) -> ()) {
  call @gives() : () -> !data.list<!dyn.any>
  %takes = func.constant @takes : (!dyn.any) -> ()
  call @panics() : () -> ()
  return %takes : (!dyn.any) -> ()
}`
	c, m := parse(t, assay.Options{}, text)
	if err := m.Verify(t.Context()); err != nil {
		t.Fatal(err)
	}
	irtest.Expect(t, c.IR(), text, "error", m.Clone().Fold(t.Context()))
	irtest.Expect(t, c.IR(), text, "error", m.Lower(t.Context(), "boxes"))
}

func TestBoxesAsArgumentsAndResults(t *testing.T) {
	_, m := parse(t, assay.Options{}, `!list = !data.list<!dyn.any>
func.func @twice(%x: !dyn.any) -> !dyn.any {
  %one = arith.constant 1 : i8
  dyn.box %one : i8
  %list = data.list(%x, %x) : !list
  %box = dyn.box %list : !list
  return %box : !dyn.any
}`)
	const list = "!data.list<!dyn.any>"
	shared := "{value = [" + list + ", [[" + list + ", @node0], [" + list + ", @node0]]], where = {node0 = [!data.rc<" + list + ">, [[[i8, 2 : i8]]]]}}"
	for arg, want := range map[string]string{
		"[i8, 5]":                   "[[" + list + ", [[i8, 5 : i8], [i8, 5 : i8]]]]",
		"[" + list + ", [[i8, 2]]]": "[" + shared + "]",
		shared:                      "[i8, 2 : i8]",
		"[f32, 1.0]":                "the module never boxes that type",
		"5":                         "argument 1 of @twice",
		"[i8, 1.5]":                 "a number of that type",
	} {
		if got := gives(t, m, "twice", arg); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", arg, got, want)
		}
	}
}

func TestAGenericFunctionIsNoEntry(t *testing.T) {
	_, m := parse(t, assay.Options{}, "func.func @f(%all: !dyn.pack<i8>) {\nreturn\n}")
	if got := gives(t, m, "f"); !strings.Contains(got, "@f is generic") {
		t.Errorf("it gives %s", got)
	}
}

func TestARuleKnowsTheEffectsOfAFunctionThatCallsASet(t *testing.T) {
	const text = `func.func private @quiet(i8) attributes {assay.effects = []}
dyn.overload "f" = @quiet
func.func @f(%x: i8) {
  dyn.call "f"(%x) : (i8) -> ()
  return
}
func.func @g(%x: i8) { // error: silence
  dyn.call "f"(%x) : (i8) -> ()
  vector.print %x : i8
  return
}`
	check, err := predicate.Compile(`!("io" in op.effects)`)
	if err != nil {
		t.Fatal(err)
	}
	c, m := parse(t, assay.Options{}, text)
	m.SetRules(assay.Rule{Name: "silence", Message: "it prints", Check: check, Ops: []string{"func.func"}})
	irtest.Expect(t, c.IR(), text, "error", m.Verify(t.Context()))
}

const libraryText = `func.func private @helper() -> i32 {
  %r = arith.constant 1 : i32
  return %r : i32
}
func.func private @small(%x: i8) -> i32 {
  %r = call @helper() : () -> i32
  return %r : i32
}
func.func private @replaced(%x: i16) -> i32 {
  ub.unreachable
}
func.func private @unreached(%x: f32) -> i32 {
  ub.unreachable
}
func.func private @through(%x: !dyn.param<"T">) {
  dyn.call "f"(%x) : (!dyn.param<"T">) -> i32
  return
}
dyn.overload "through" = @through
dyn.overload "f" = @small
dyn.overload "f" = @replaced
dyn.overload "f" = @unreached`

func TestALibraryGivesWhatIsReached(t *testing.T) {
	library := ir.Define(&ir.OpDef{
		Name: "my.library", Format: "attr-dict",
		Verify: func(c *ir.Context, _ *ir.Op) error { dyn.NoteUse(c); return nil },
		Interfaces: []ir.Implementation{dyn.Library.With(func(c *ir.Context) *ir.Op {
			source, _ := c.Sources().Add("library.mlir", libraryText)
			module, _ := syntax.Parse(t.Context(), c, source, syntax.ParseOptions{})
			return module
		})},
	})
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: []*ir.OpDef{library}})
	if err != nil {
		t.Fatal(err)
	}
	_, m := parse(t, assay.Options{Registry: registry}, `my.library
my.library
func.func private @helper(%x: i16) -> i32 {
  %r = arith.constant 2 : i32
  return %r : i32
}
dyn.overload "f" = @helper
func.func @main(%a: i8, %b: i16) -> (i32, i32) {
  %box = dyn.box %a : i8
  %x = dyn.call "f"(%box) : (!dyn.any) -> i32
  %y = dyn.call "f"(%b) : (i16) -> i32
  return %x, %y : i32, i32
}`)
	for range 2 {
		if got := gives(t, m, "main", "0", "0"); got != "[1 : i32 2 : i32]" {
			t.Errorf("it gives %s", got)
		}
		if err := m.Lower(t.Context(), "overloads"); err != nil {
			t.Fatal(err)
		}
	}
	if text := m.String(); strings.Contains(text, "ub.unreachable") {
		t.Errorf("too much is pulled into\n%s", text)
	}

	const mistaken = `my.library
func.func @f(%x: f16) {
  dyn.call "through"(%x) : (f16) -> () // error: no-overload no overload of "f" takes (f16)
  return
}`
	c, m := parse(t, assay.Options{Registry: registry}, mistaken)
	irtest.Expect(t, c.IR(), mistaken, "error", m.Verify(t.Context()))
}

// manyCalls has n generic functions, each with a static call and a dispatch over 16 boxed types.
func manyCalls(n int) string {
	var text strings.Builder
	text.WriteString("!T = !dyn.param<\"T\">\n")
	for width := 1; width <= 16; width++ {
		fmt.Fprintf(&text, "func.func private @add%d(i%[1]d, i%[1]d) -> i%[1]d\ndyn.overload \"add\" = @add%[1]d\n", width)
	}
	for i := range n {
		fmt.Fprintf(&text, `func.func private @generic%d(%%x: !T) -> !dyn.any {
  %%a = dyn.call "add"(%%x, %%x) : (!T, !T) -> !dyn.any
  %%b = dyn.call "add"(%%a, %%a) : (!dyn.any, !dyn.any) -> !dyn.any
  return %%b : !dyn.any
}
func.func @f%[1]d(%%x: i%[2]d) -> i%[2]d {
  %%r = dyn.call @generic%[1]d(%%x) : (i%[2]d) -> i%[2]d
  return %%r : i%[2]d
}
`, i, 1+i%16)
	}
	return text.String()
}

func BenchmarkVerify(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			_, m := parse(b, assay.Options{}, manyCalls(n))
			for b.Loop() {
				if err := m.Verify(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// wideDispatch boxes n types, and has one call that chooses between an overload for each.
func wideDispatch(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, `!t%[1]d = !data.struct<"T%[1]d", a: i32, b: i32>
dyn.overload "first" = @first%[1]d
func.func private @first%[1]d(%%x: !t%[1]d) -> i32 {
  %%a = data.field %%x[a] : !t%[1]d
  return %%a : i32
}
func.func @make%[1]d(%%n: i32) -> !dyn.any {
  %%x = data.pack(%%n, %%n) : !t%[1]d
  %%box = dyn.box %%x : !t%[1]d
  return %%box : !dyn.any
}
`, i)
	}
	return b.String() + `func.func @choose(%box: !dyn.any) -> i32 {
  %a = dyn.call "first"(%box) : (!dyn.any) -> i32
  return %a : i32
}`
}

func BenchmarkWideDispatch(b *testing.B) {
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			text := wideDispatch(n)
			for b.Loop() {
				_, m := parse(b, assay.Options{}, text)
				if err := m.Emit(b.Context(), io.Discard, assay.EmitOptions{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
