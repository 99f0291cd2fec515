package assay_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/go-hclog"
	"golang.org/x/text/encoding/unicode"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
)

func parse(t *testing.T, c *assay.Context, text string) *assay.Module {
	t.Helper()
	m, err := c.Parse(t.Context(), "in.mlir", text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func evaluate(t *testing.T, m *assay.Module, entry string, texts ...string) string {
	args, err := m.ParseArgs(t.Context(), entry, texts...)
	if err != nil {
		return err.Error()
	}
	result, err := m.Eval(t.Context(), entry, assay.EvalOptions{Args: args})
	if err != nil {
		return err.Error()
	}
	return result.Values[0].String()
}

// phases lists the methods that need a valid module with a function @answer.
func phases(m *assay.Module) map[string]func(context.Context) error {
	return map[string]func(context.Context) error{
		"verify": m.Verify,
		"fold":   m.Fold,
		"lower":  func(ctx context.Context) error { return m.Lower(ctx, "") },
		"emit":   func(ctx context.Context) error { return m.Emit(ctx, io.Discard, assay.EmitOptions{NoFold: true}) },
		"eval": func(ctx context.Context) error {
			_, err := m.Eval(ctx, "answer", assay.EvalOptions{})
			return err
		},
	}
}

func TestEveryPhaseVerifiesFirst(t *testing.T) {
	m := parse(t, assay.New(assay.Options{}), "func.func @answer() -> i32 {\n  return\n}")
	for name, phase := range phases(m) {
		err := phase(t.Context())
		if _, ok := errors.AsType[*diag.Diagnostic](err); !ok || !strings.HasPrefix(err.Error(), "in.mlir:2:3: error: ") {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestCancellationLeavesTheModuleWhole(t *testing.T) {
	m := parse(t, assay.New(assay.Options{}), answer)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, phase := range phases(m) {
		if err := phase(cancelled); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gives %v", name, err)
		}
		if got := evaluate(t, m, "answer"); got != "42 : i32" {
			t.Errorf("after %s, @answer gives %s", name, got)
		}
	}
}

func TestPanicNamesPhaseAndFunction(t *testing.T) {
	broken := ir.Define(&ir.OpDef{Name: "test.broken", Doc: "Panics.", Verify: func(*ir.Context, *ir.Op) error { panic("oops") }})
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "test", Ops: []*ir.OpDef{broken}})
	if err != nil {
		t.Fatal(err)
	}
	m := parse(t, assay.New(assay.Options{Registry: registry}), `func.func @f() { "test.broken"() : () -> () return }`)
	bug, ok := errors.AsType[*assay.InternalError](m.Fold(t.Context()))
	if want := "internal error during verify of @f in in.mlir: panic while verifying test.broken: oops"; !ok || bug.Error() != want {
		t.Errorf("got %v, want %s", bug, want)
	}
}

func TestEvalSeesChanges(t *testing.T) {
	c := assay.New(assay.Options{})
	m := parse(t, c, answer)
	before := evaluate(t, m, "answer")
	clone := m.Clone()
	for op := range m.Op().Walk() {
		if op.Def() == arith.MulI {
			op.Use(1).Set(op.Operand(0))
		}
	}
	if after, cloned := evaluate(t, m, "answer"), evaluate(t, clone, "answer"); before != "42 : i32" || after != "36 : i32" || cloned != before {
		t.Errorf("before: %s, after: %s, the clone: %s", before, after, cloned)
	}
	if got := evaluate(t, c.Adopt("adopted", m.Op()), "answer"); got != "36 : i32" {
		t.Errorf("the adopted module gives %s", got)
	}
	if got := evaluate(t, c.Adopt("function", m.Op().Region(0).Entry().First()), "answer"); !strings.Contains(got, "must be builtin.module") {
		t.Errorf("an adopted function gives %s", got)
	}
}

func TestManyGoroutines(t *testing.T) {
	c := assay.New(assay.Options{})
	shared := parse(t, c, ratio)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got := evaluate(t, shared, "ratio", "84", "2"); got != "42 : i32" {
				t.Errorf("@ratio gives %s", got)
			}
			if err := shared.Clone().Emit(t.Context(), io.Discard, assay.EmitOptions{}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}

func TestParseArgs(t *testing.T) {
	for _, c := range []struct{ typ, text, want string }{
		{"i32", "-7", "-7 : i32"},
		{"i32", "0x10 : i32", "16 : i32"},
		{"i1", "true", "true"},
		{"i128", "18446744073709551616", "18446744073709551616 : i128"},
		{"f32", "2", "2.000000e+00 : f32"},
		{"f32", "0x7FC00001", "0x7FC00001 : f32"},
		{"memref<2xi8>", "dense<[1, 2]>", "dense<[1, 2]> : tensor<2xi8>"},
		{"memref<?xi8>", "dense<3> : tensor<4xi8>", "dense<3> : tensor<4xi8>"},
		{"memref<?xi8>", "dense<3>", "give its shape"},
		{"memref<*xi8>", "dense<3> : tensor<4xi8>", "dense<3> : tensor<4xi8>"},
		{"memref<2xi8>", "[1, 2]", "argument 1 of @f is memref<2xi8>, and cannot be"},
		{"memref<2xi8>", "dense<3> : tensor<4xi8>", "give elements of that type and shape"},
		{"i8", "300", `argument 1 of @f is i8, and cannot be "300"`},
		{"i32", "1 : i64", "its type differs"},
		{"i32", "true", "its type differs"},
		{"i32", "1 2", "cannot be"},
		{"i32", "", "cannot be"},
	} {
		m := parse(t, assay.New(assay.Options{}), strings.ReplaceAll("func.func @f(%x: T) -> T { return %x : T }", "T", c.typ))
		if got := evaluate(t, m, "f", c.text); !strings.Contains(got, c.want) {
			t.Errorf("%q as %s gives %s, want %s", c.text, c.typ, got, c.want)
		}
	}
}

func TestFoldOpLeavesOtherModulesAlone(t *testing.T) {
	m := parse(t, assay.New(assay.Options{}), answer)
	for op := range m.Clone().Op().Walk() {
		if changed, err := m.FoldOp(t.Context(), op); changed || err == nil {
			t.Errorf("the clone's %s gives %v, %v", op.Name(), changed, err)
		}
	}
}

func TestALongListOfSyntaxErrorsSaysThatItIsCut(t *testing.T) {
	_, err := assay.New(assay.Options{}).Parse(t.Context(), "in.mlir", strings.Repeat("func.func @f() {\n  oops\n}\n", 2000))
	found, ok := errors.AsType[*assay.Error](err)
	if !ok || len(found.Diagnostics) != 100 || len(found.Diagnostics[99].Notes) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestAnOmittedOperandDoesNotTakeTheNextLine(t *testing.T) {
	c := assay.New(assay.Options{})
	m := parse(t, c, strings.Replace(answer, "  %seven", "  vector.print punctuation <newline>\n  %seven", 1))
	if got := evaluate(t, parse(t, c, m.String()), "answer"); got != "42 : i32" {
		t.Errorf("got %s from\n%v", got, m)
	}
}

func TestSpecialize(t *testing.T) {
	c := assay.New(assay.Options{})
	m := parse(t, c, strings.Replace(ratio, "@ratio(%a: i32, %b: i32)", "private @ratio(%a: i32 {x.a}, %b: i32 {x.b})", 1))
	hundred := c.IR().IntAttr(ir.I32, 100)
	for name, args := range map[string][]ir.Attr{
		"too_few": {hundred}, "wrong_type": {ir.True, nil}, "ratio": {hundred, nil}, "": {hundred, nil},
	} {
		if err := m.Specialize(t.Context(), "ratio", name, args); err == nil {
			t.Errorf("%q is accepted", name)
		}
	}
	if err := errors.Join(m.Specialize(t.Context(), "ratio", "share", []ir.Attr{hundred, nil}), m.Fold(t.Context()), m.Verify(t.Context())); err != nil {
		t.Fatal(err)
	}
	if got := evaluate(t, m, "share", "4"); got != "25 : i32" || !strings.Contains(m.String(), "func.func @share(%b: i32 {x.b})") {
		t.Errorf("got %s from\n%v", got, m)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	windows := strings.ReplaceAll(ratio, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	if err != nil {
		t.Fatal(err)
	}
	c := assay.New(assay.Options{})
	want := parse(t, c, ratio).String()
	for name, text := range map[string]string{"CRLF": windows, "byte-order mark": "\uFEFF" + ratio, "UTF-16": utf16} {
		if m, err := c.Read(t.Context(), name, strings.NewReader(text)); err != nil || m.String() != want {
			t.Errorf("%s reads as %v (%v)", name, m, err)
		}
	}
}

func TestLoggerHearsOfEachPhaseOnce(t *testing.T) {
	var logged strings.Builder
	m := parse(t, assay.New(assay.Options{Logger: hclog.New(&hclog.LoggerOptions{Level: hclog.Debug, Output: &logged})}), answer)
	if err := m.Emit(t.Context(), io.Discard, assay.EmitOptions{Entry: "answer"}); err != nil {
		t.Fatal(err)
	}
	for _, phase := range []string{"parse", "verify", "fold", "lower", "emit"} {
		if strings.Count(logged.String(), "phase="+phase) != 1 {
			t.Errorf("%s is not logged once in\n%s", phase, &logged)
		}
	}
}

func BenchmarkParseAndFold(b *testing.B) {
	for b.Loop() {
		m, err := assay.New(assay.Options{}).Parse(b.Context(), "answer.mlir", answer)
		if err == nil {
			err = m.Fold(b.Context())
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
