package assay_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/syntax"
)

type values = []eval.Value

func thrice(e *eval.Evaluation, carried values) (values, error) {
	for range 3 {
		_ = e.Spend(eval.Fuel{Iterations: 1, Branches: 2})
		carried, _ = e.Run(0, carried...) // a failure counts even though it is ignored here
	}
	return carried, nil
}

func callSymbol(e *eval.Evaluation, operands values) (values, error) {
	fn, _ := e.Symbol(e.Op().Attr("symbol").(*ir.SymbolRefAttr))
	return e.Call(fn, operands...)
}

const nestedRegions = `
func.func private @add(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
func.func @main() -> (i32, complex<f32>) {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %n, %z = "toy.op"(%one, %i) ({
  ^bb0(%n0: i32, %z0: complex<f32>):
    %z1 = complex.add %z0, %i : complex<f32>
    %n1 = "toy.op"(%n0) ({
    ^bb0(%k: i32):
      %k1 = func.call @add(%k, %two) : (i32, i32) -> i32
      "toy.yield"(%k1) : (i32) -> ()
    }) : (i32) -> i32
    cf.br ^exit
  ^exit:
    "toy.yield"(%n1, %z1) : (i32, complex<f32>) -> ()
  }) : (i32, complex<f32>) -> (i32, complex<f32>)
  return %n, %z : i32, complex<f32>
}`

func TestHooksRunRegionsUnderFuel(t *testing.T) {
	const want = "[19 : i32 [0.000000e+00 : f32, 4.000000e+00 : f32]]"
	m := parsed(t, toy(ir.Nested, thrice), nestedRegions)
	spent := wantMain(t, m, want).Spent
	if spent.Steps != 5+3*4+9*4 || spent.Iterations != 12 || spent.Branches != 24 || spent.Depth != 4 {
		t.Errorf("spent %+v", spent)
	}
	for code, limits := range map[diag.Code]assay.Limits{
		diag.StepQuota: {Steps: new(spent.Steps - 1)}, diag.IterationQuota: {Iterations: new(spent.Iterations - 1)},
		diag.BranchQuota: {Branches: new(spent.Branches - 1)}, diag.DepthQuota: {Depth: new(spent.Depth - 1)},
	} {
		if got := outcomeOf(m.Eval(t.Context(), "main", assay.EvalOptions{Limits: limits})); got != string(code) {
			t.Errorf("one unit short gives %s, want %s", got, code)
		}
	}
	wantFolded(t, m, "arith.constant 19", "toy.op")
	wantMain(t, m, want)
}

func TestAFaultInARegionIsTracedOnce(t *testing.T) {
	m := parsed(t, toy(ir.Nested, thrice), strings.Replace(nestedRegions, "arith.addi %a, %b : i32", "arith.subi %b, %b : i32\n%q = arith.divui %a, %sum : i32", 1))
	_, err := m.Eval(t.Context(), "main", assay.EvalOptions{})
	const want = "called from @main as @add(1, 2)|run by this toy.op in @main|run by this toy.op in @main|"
	var got string
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		for _, note := range d.Notes {
			got += note.Message + "|"
		}
	}
	if got != want {
		t.Errorf("%v has the notes %q", err, got)
	}
}

const endless = `func.func @main() {
  "toy.op"() <{symbol = @main}> : () -> ()
  return
}`

func TestReentryStaysUnderTheDepthQuota(t *testing.T) {
	var m *assay.Module
	for name, hook := range map[string]eval.HookFunc{
		"by a call": callSymbol,
		"by a new evaluation": func(e *eval.Evaluation, _ values) (values, error) {
			_, err := m.Eval(e.Context(), "main", assay.EvalOptions{})
			return nil, err
		},
	} {
		for depth, want := range map[uint64]int{50: 50, 1 << 40: 10_001} {
			calls := 0
			m = parsed(t, toy(ir.Calls, func(e *eval.Evaluation, operands values) (values, error) {
				calls++
				return hook(e, operands)
			}), endless)
			options := assay.EvalOptions{Limits: assay.Limits{Depth: &depth}}
			if depth > 50 && name != "by a call" {
				continue // each level walks a longer chain of contexts
			}
			if got := outcomeOf(m.Eval(t.Context(), "main", options)); got != "depth-quota" || calls != want {
				t.Errorf("%s, a depth of %d gives %s after %d calls", name, depth, got, calls)
			}
		}
	}
}

func TestAHookHearsOfCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	m := parsed(t, toy(ir.IO, func(e *eval.Evaluation, _ values) (values, error) {
		for e.Spend(eval.Fuel{}) == nil {
			cancel()
		}
		return nil, nil
	}), endless)
	if _, err := m.Eval(ctx, "main", assay.EvalOptions{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestHooksUseSymbols(t *testing.T) {
	m := parsed(t, toy(ir.Calls, func(e *eval.Evaluation, operands values) (values, error) {
		table, _ := e.Symbol(e.IR().SymbolRefAttr("table"))
		element, _ := e.Load(table, 1)
		return callSymbol(e, values{element, operands[0]})
	}), `
memref.global constant @table : memref<2xi32> = dense<[3, 40]>
func.func private @add(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
func.func @main() -> (i32, i32) {
  %two = arith.constant 2 : i32
  %early = comptime.eval -> (i32) {
    %r = "toy.op"(%two) <{symbol = @add}> : (i32) -> i32
    comptime.yield %r : i32
  }
  %late = "toy.op"(%early) <{symbol = @add}> : (i32) -> i32
  return %early, %late : i32, i32
}`)
	wantMain(t, m, "[42 : i32 82 : i32]")
	wantFolded(t, m, "arith.constant 42", "comptime")
	wantMain(t, m, "[42 : i32 82 : i32]")
}

const lending = `
!buf = !own.array<i32>
func.func private @sink(%a: !buf) { return }
func.func @main() -> !buf {
  %n = arith.constant 2 : index
  %a = own.alloc %n : !buf
  %b = own.alloc %n : !buf
  %m = own.borrow_mut %b : !buf
  %c = "toy.op"(%a, %m) <{symbol = @sink}> : (!buf, !own.mut<!buf>) -> !buf
  return %c : !buf
}`

func TestHooksKeepTheRulesOfHandles(t *testing.T) {
	type handles = func(e *eval.Evaluation, owner, mut eval.Value) eval.Value
	ok := func(v eval.Value, _ error) eval.Value { return v }
	for _, c := range []struct {
		want string
		do   handles
	}{
		{"[dense<[0, 7, 0]> : tensor<3xi32>]", func(e *eval.Evaluation, owner, mut eval.Value) eval.Value {
			fresh := must(e.Alloc(ir.I32, 3))
			_ = e.Store(must(e.Make(ir.I32, 7)), mut, 0)
			_ = e.Store(must(e.Load(must(e.Borrow(mut)), 0)), must(e.BorrowMut(fresh)), 1)
			_ = e.Drop(owner)
			return must(e.Move(fresh))
		}},
		{"[dense<2> : tensor<1xi32>]", func(e *eval.Evaluation, owner, _ eval.Value) eval.Value {
			return must(e.Make(owner.Type(), must(e.Shape(owner))))
		}},
		{"use-after-move", func(e *eval.Evaluation, owner, _ eval.Value) eval.Value { must(e.Move(owner)); return owner }},
		{"use-after-move", func(e *eval.Evaluation, owner, _ eval.Value) eval.Value {
			must(callSymbol(e, values{owner}))
			return owner
		}},
		{"use-after-drop", func(e *eval.Evaluation, owner, _ eval.Value) eval.Value { _ = e.Drop(owner); return owner }},
		{"double-drop", func(e *eval.Evaluation, owner, _ eval.Value) eval.Value {
			_, _ = e.Drop(owner), e.Drop(owner)
			return owner
		}},
		{"borrow-conflict", func(e *eval.Evaluation, owner, _ eval.Value) eval.Value {
			ref := must(e.Borrow(owner))
			must(e.BorrowMut(owner))
			return ok(e.Load(ref, 0))
		}},
		{"invalid-handle", func(e *eval.Evaluation, _, mut eval.Value) eval.Value { return ok(e.Move(mut)) }},
		{"invalid-handle", func(e *eval.Evaluation, owner, mut eval.Value) eval.Value {
			_ = e.Store(must(e.Load(mut, 0)), must(e.Borrow(owner)), 0)
			return owner
		}},
		{"out-of-bounds", func(e *eval.Evaluation, _, mut eval.Value) eval.Value { return ok(e.Load(mut, 2)) }},
		{"negative-size", func(e *eval.Evaluation, _, _ eval.Value) eval.Value { return ok(e.Alloc(ir.I32, -1)) }},
		{"memory-quota", func(e *eval.Evaluation, _, _ eval.Value) eval.Value { return ok(e.Alloc(ir.I32, 1<<40)) }},
		{"type-mismatch", func(_ *eval.Evaluation, _, mut eval.Value) eval.Value { return mut }},
		{"type-mismatch", func(*eval.Evaluation, eval.Value, eval.Value) eval.Value { return eval.Value{} }},
	} {
		m := parsed(t, toy(0, func(e *eval.Evaluation, in values) (values, error) { return values{c.do(e, in[0], in[1])}, nil }), lending)
		wantMain(t, m, c.want)
	}
	misused := strings.Replace(lending, "return %c", "return %a", 1)
	wantMain(t, parsed(t, toy(0, nil), misused), "use-after-move")
}

func TestOwnersThatAHookKeepsAreDropped(t *testing.T) {
	m := parsed(t, toy(0, func(e *eval.Evaluation, _ values) (values, error) {
		_, err := e.Alloc(ir.I8, 1000)
		return nil, err
	}), `func.func @main() {
  %n = arith.constant 1000 : index
  affine.for %i = 0 to 50 {
    %a = own.alloc %n : !own.array<i8>
    "toy.op"(%a) : (!own.array<i8>) -> ()
  }
  return
}`)
	if spent := wantMain(t, m, "[]").Spent; spent.Memory < 2000 || spent.Memory > 2100 {
		t.Errorf("the peak is %d bytes", spent.Memory)
	}
}

func TestValuesOfAUsersTypeFlow(t *testing.T) {
	m := parsed(t, toy(ir.Pure, func(e *eval.Evaluation, in values) (values, error) {
		var held any
		_ = e.Read(in[0], &held)
		text, to := fmt.Sprint(held), e.Op().Result(0).Type()
		if ir.IsIndex(to) {
			return values{must(e.Make(to, len(text)))}, nil
		}
		return values{must(e.Make(to, text+text))}, nil
	}), `
func.func @twice(%x: !toy.thing) -> !toy.thing {
  %y = "toy.op"(%x) : (!toy.thing) -> !toy.thing
  return %y : !toy.thing
}
func.func @main() -> index {
  %x = "toy.constant"() <{value = "a"}> : () -> !toy.thing
  %y = affine.for %i = 0 to 3 iter_args(%t = %x) -> !toy.thing {
    %u = func.call @twice(%t) : (!toy.thing) -> !toy.thing
    affine.yield %u : !toy.thing
  }
  %n = "toy.op"(%y) : (!toy.thing) -> index
  return %n : index
}`)
	twice := must(assay.Compile[func(context.Context, string) (string, error)](t.Context(), m, "twice", assay.EvalOptions{}))
	if got, err := twice(t.Context(), "ab"); got != "abab" || err != nil {
		t.Errorf("@twice gives %q, %v", got, err)
	}
	wantMain(t, m, "[24 : index]")
	wantFolded(t, m, "func.func @main", "")
	wantMain(t, m, "[24 : index]")
}

const (
	atRunTime = `func.func @main() -> i32 {
  %x = arith.constant 21 : i32
  %r = "toy.op"(%x) : (i32) -> i32
  return %r : i32
}`
	atCompileTime = `func.func @main() -> i32 {
  %r = comptime.eval -> (i32) {
    %x = arith.constant 21 : i32
    %y = "toy.op"(%x) : (i32) -> i32
    comptime.yield %y : i32
  }
  return %r : i32
}`
)

func double(e *eval.Evaluation, in values) (values, error) {
	var x int32
	_ = e.Read(in[0], &x)
	result, err := e.Make(ir.I32, 2*x)
	return values{result}, err
}

func TestEffectsDecideWhenAHookRuns(t *testing.T) {
	for effects, want := range map[ir.Effects]string{
		ir.Pure: "[42 : i32]", ir.Traps: "[42 : i32]", 0: "unknown-effect", ir.IO: "effect-violation", ir.Writes: "effect-violation", ir.Reads: "needs-runtime-value",
	} {
		runs := 0
		options := toy(effects, func(e *eval.Evaluation, in values) (values, error) { runs++; return double(e, in) })
		wantMain(t, parsed(t, options, atCompileTime), want)
		m := parsed(t, options, atRunTime)
		if want == "[42 : i32]" {
			wantFolded(t, m, "arith.constant 42", "toy.op")
		} else if wantFolded(t, m, "toy.op", ""); runs > 0 {
			t.Errorf("with effects %b, the hook ran before the program did", effects)
		}
		wantMain(t, m, "[42 : i32]")
	}
}

func TestHooksRaiseDiagnostics(t *testing.T) {
	warns := toy(ir.Pure, func(e *eval.Evaluation, in values) (values, error) {
		e.Warnf("toy-doubt", "is this wise")
		return in, nil
	})
	m := parsed(t, warns, atCompileTime)
	if wantMain(t, m, "[21 : i32]"); len(m.Warnings()) != 1 || m.Warnings()[0].Code != "toy-doubt" {
		t.Errorf("compile time warns %v", m.Warnings())
	}
	if got := wantMain(t, parsed(t, warns, atRunTime), "[21 : i32]").Warnings; len(got) != 1 {
		t.Errorf("the run warns %v", got)
	}
	m = parsed(t, toy(ir.Traps, func(e *eval.Evaluation, _ values) (values, error) { return nil, e.Op().Errorf("toy-fault", "no") }), atRunTime)
	wantFolded(t, m, "toy.op", "")
	wantMain(t, m, "toy-fault")
	m = parsed(t, toy(ir.Traps, func(*eval.Evaluation, values) (values, error) { return nil, io.ErrUnexpectedEOF }), atCompileTime)
	if err := m.Verify(t.Context()); !errors.Is(err, io.ErrUnexpectedEOF) || !strings.HasPrefix(err.Error(), "toy.mlir:4:10: ") {
		t.Error(err)
	}
}

func TestAnEvaluationEndsWithItsHook(t *testing.T) {
	for want, ending := range map[string]error{"[21 : i32]": nil, "assertion-failed": io.EOF} {
		var kept *eval.Evaluation
		wantMain(t, parsed(t, toy(0, func(e *eval.Evaluation, in values) (values, error) { kept = e; return in, ending }), atRunTime), want)
		if _, err := kept.Alloc(ir.I8, 1); err == nil {
			t.Errorf("after %s, it still allocates", want)
		}
	}
}

func TestInterfacesAreAttachedInOneRegistry(t *testing.T) {
	const text = `func.func private @product(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}
func.func @main() -> i32 {
  %x = arith.constant 5 : i32
  %r = call @product(%x) : (i32) -> i32
  return %r : i32
}`
	changed := must(dialect.Standard().AttachToOp(arith.MulI, eval.Hook.With(double)))
	wantMain(t, parsed(t, assay.Options{Registry: changed}, text), "[10 : i32]")
	wantMain(t, parsed(t, assay.Options{}, text), "[25 : i32]")

	options := toy(0, double)
	op := options.Registry.Op("toy.op")
	options.Registry = must(options.Registry.AttachToOp(op,
		eval.Hook.With(func(_ *eval.Evaluation, in values) (values, error) { return in, nil }),
		syntax.Custom(func(*syntax.Parser, *syntax.Draft) {}, func(w *syntax.Printer, _ *ir.Op) { w.Text(" hidden") })))
	m := parsed(t, options, atRunTime)
	if wantMain(t, m, "[21 : i32]"); !strings.Contains(m.String(), "toy.op hidden") {
		t.Errorf("printed as\n%v", m)
	}
	if _, err := dialect.Standard().AttachToOp(op); err == nil {
		t.Error("attached to an op of another registry")
	}
	if _, err := dialect.Standard().AttachToOp(function.Return, eval.Hook.With(double)); err == nil {
		t.Error("hooked a terminator")
	}
	if _, err := dialect.Standard().AttachToType("builtin.nothing"); err == nil {
		t.Error("attached to no type")
	}
}

func TestAPanicInAnyHookNamesTheOp(t *testing.T) {
	form := func(read func(*syntax.Parser, *syntax.Draft), write func(*syntax.Printer, *ir.Op)) []ir.Implementation {
		return []ir.Implementation{syntax.Custom(read, write)}
	}
	check := func(*ir.Context, *ir.Op) error { panic("boom") }
	for _, c := range []struct {
		doing string
		edit  func(*ir.OpDef)
	}{
		{"parsing", func(d *ir.OpDef) {
			d.Interfaces = form(func(*syntax.Parser, *syntax.Draft) { panic("boom") }, func(*syntax.Printer, *ir.Op) {})
		}},
		{"printing", func(d *ir.OpDef) {
			d.Interfaces = form(func(*syntax.Parser, *syntax.Draft) {}, func(*syntax.Printer, *ir.Op) { panic("boom") })
		}},
		{"verifying", func(d *ir.OpDef) { d.Verify = check }},
		{"verifying", func(d *ir.OpDef) { d.VerifyRegions = check }},
		{"verifying", func(d *ir.OpDef) { d.Traits = []*ir.Trait{{Name: "odd", Check: check}} }},
		{"folding", func(d *ir.OpDef) { d.Fold = func(*ir.Context, *ir.Op, []ir.Attr, []ir.Folded) bool { panic("boom") } }},
		{"simplifying", func(d *ir.OpDef) { d.Simplify = func(*ir.Rewriter, *ir.Op) bool { panic("boom") } }},
		{"expanding", func(d *ir.OpDef) { d.Expand = func(*ir.Expansion, *ir.Op) bool { panic("boom") } }},
		{"computing", func(d *ir.OpDef) { d.Compute = func(*ir.Op, int) (num.Operation, bool) { panic("boom") } }},
		{"evaluating", func(d *ir.OpDef) {
			d.Interfaces = []ir.Implementation{eval.Hook.With(func(*eval.Evaluation, values) (values, error) { panic("boom") })}
		}},
	} {
		text := atRunTime
		if c.doing == "parsing" {
			text = "func.func @main() {\ntoy.op\n}"
		}
		m, err := assay.New(toy(ir.Pure, nil, c.edit)).Parse(t.Context(), "toy.mlir", text)
		if err == nil {
			err = errors.Join(m.Format(t.Context(), io.Discard, assay.FormatOptions{}), m.Fold(t.Context()))
		}
		if crash, ok := errors.AsType[*assay.InternalError](err); !ok || !strings.HasSuffix(crash.Message, "panic while "+c.doing+" toy.op: boom") {
			t.Errorf("a panic while %s gives %v", c.doing, err)
		}
	}
}

func TestAPanicWhileCompilingIsMetAtEachCall(t *testing.T) {
	options := toy(0, nil, func(d *ir.OpDef) { d.Expand = func(*ir.Expansion, *ir.Op) bool { panic("boom") } })
	options.NoFaultSearch = true
	m := parsed(t, options, atRunTime)
	for range 2 {
		if _, err := m.Eval(t.Context(), "main", assay.EvalOptions{}); err == nil || !strings.Contains(err.Error(), "expanding toy.op") {
			t.Error(err)
		}
	}
}

func TestAHookIsHeldToItsEffectsOnMemory(t *testing.T) {
	const text = `memref.global @g : memref<i32> = dense<1>
func.func @main() -> i32 {
  %m = memref.alloca() : memref<i32>
  %one = arith.constant 1 : i32
  memref.store %one, %m[] : memref<i32>
  "toy.op"(%m) : (memref<i32>) -> ()
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}`
	const both, refused = ir.Reads | ir.Writes, "effect-violation"
	for _, c := range []struct {
		op, slot          ir.Effects
		operand, toGlobal string
	}{
		{0, 0, "[2 : i32]", "[1 : i32]"}, {both, 0, "[2 : i32]", "[1 : i32]"}, {ir.Calls, 0, "[2 : i32]", "[1 : i32]"},
		{both, both, "[2 : i32]", refused}, {both, ir.Reads, refused, refused},
		{ir.Pure, 0, refused, refused}, {ir.Reads, 0, refused, refused}, {ir.Writes, 0, refused, refused},
	} {
		for global, want := range map[bool]string{false: c.operand, true: c.toGlobal} {
			increment := func(e *eval.Evaluation, in values) (values, error) {
				if global {
					in[0], _ = e.Symbol(e.IR().SymbolRefAttr("g"))
				}
				var x int32
				_ = e.Read(in[0], &x)
				sum, _ := e.Make(ir.I32, x+1)
				return nil, e.Store(sum, in[0])
			}
			m := parsed(t, toy(c.op, increment, func(d *ir.OpDef) { d.Operands = []ir.Slot{{Name: "memory", Effects: c.slot}} }), text)
			if wantMain(t, m, want); want != refused {
				wantFolded(t, m, "", "")
				wantMain(t, m, want)
			}
		}
	}
}

func TestAValueOfAnotherEvaluationIsRefused(t *testing.T) {
	for _, use := range []func(e *eval.Evaluation, kept, fresh eval.Value) eval.Value{
		func(_ *eval.Evaluation, kept, _ eval.Value) eval.Value { return kept },
		func(e *eval.Evaluation, kept, fresh eval.Value) eval.Value { _, _ = e.Shape(kept); return fresh },
		func(e *eval.Evaluation, kept, fresh eval.Value) eval.Value {
			_ = e.Read(kept, new([]int32))
			return fresh
		},
	} {
		var made values
		m := parsed(t, toy(0, func(e *eval.Evaluation, _ values) (values, error) {
			made = append(made, must(e.Make(e.Op().Result(0).Type(), []int32{1})))
			return values{use(e, made[0], made[len(made)-1])}, nil
		}), `func.func @main() {
  %m = "toy.op"() : () -> memref<1xi32>
  return
}`)
		wantMain(t, m, "[]")
		wantMain(t, m, "type-mismatch")
	}
}

func TestACrashLeavesTheModuleUnverified(t *testing.T) {
	m := parsed(t, toy(ir.IO, nil, func(d *ir.OpDef) {
		d.Simplify = func(_ *ir.Rewriter, op *ir.Op) bool { op.Block().Last().Erase(); panic("boom") }
	}), atRunTime)
	crash, later := m.Fold(t.Context()), m.Lower(t.Context(), "")
	if _, invalid := errors.AsType[*assay.Error](later); crash == nil || !invalid {
		t.Errorf("%v, and then %v", crash, later)
	}
}

func TestNilIsAnError(t *testing.T) {
	r, c := dialect.Standard(), assay.New(assay.Options{})
	failure := func(_ *ir.Registry, err error) error { return err }
	_, constant := assay.As[int]((*ir.IntegerAttr)(nil))
	for i, err := range []error{
		constant, c.Adopt("none", nil).Clone().Fold(t.Context()),
		failure(r.With(nil)), failure(r.With(&ir.Dialect{Name: "a", Ops: []*ir.OpDef{nil}})),
		failure(r.With(&ir.Dialect{Name: "a", Ops: []*ir.OpDef{ir.Define(&ir.OpDef{Name: "a.b", Interfaces: []ir.Implementation{nil}})}})),
		failure(r.AttachToOp(nil)), failure(r.AttachToOp(arith.AddI, nil)), failure(r.AttachToType("builtin.f64", nil)),
	} {
		if err == nil || !strings.Contains(err.Error(), "nil") || strings.Contains(err.Error(), "internal") {
			t.Errorf("case %d gives %v", i, err)
		}
	}
}
