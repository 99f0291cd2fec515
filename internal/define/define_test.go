package define_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/fuzz"
	"github.com/assay/assay/internal/irtest"
)

func check(tb testing.TB, c *assay.Context, text string) (*assay.Module, error) {
	tb.Helper()
	m, err := c.Parse(tb.Context(), "input.mlir", text)
	if err == nil {
		err = m.Verify(tb.Context())
	}
	return m, err
}

func codeOf(err error) diag.Code {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return d.Code
	} else if err != nil {
		return diag.Code(err.Error())
	}
	return ""
}

func knowing(definitions string) *assay.Context {
	return assay.New(assay.Options{Dialects: []assay.Input{{Name: "dialect.mlir", Text: definitions}}})
}

func TestErrors(t *testing.T) {
	irtest.Each(t, "testdata/*.mlir", func(t *testing.T, text string) {
		c := assay.New(assay.Options{})
		_, err := check(t, c, text)
		irtest.Expect(t, c.IR(), text, "error", err)
	})
}

func TestADialectStaysWithItsInput(t *testing.T) {
	const use = `"d.a"() : () -> ()`
	c := assay.New(assay.Options{})
	for _, step := range []struct {
		text string
		want diag.Code
	}{
		{"irdl.dialect @d { irdl.operation @a }\n" + use, ""},
		{use, diag.UnknownOp},
		{"irdl.dialect @d { irdl.operation @b }\n" + use, diag.UnknownOp},
		{"// irdl.dialect @d { irdl.operation @a }\n" + use, diag.UnknownOp},
		{`module attributes {x.y = "\" irdl.dialect @d { irdl.operation @a }"} {` + use + "}", diag.UnknownOp},
		{"!t = i9 module { irdl.dialect @d { irdl.operation @a { irdl.is !t } } }\n" + use, ""},
	} {
		if _, err := check(t, c, step.text); codeOf(err) != step.want {
			t.Errorf("%s\ngives %v", step.text, err)
		}
	}
}

func TestATakenNameIsAnErrorOnlyInADialectFile(t *testing.T) {
	const text = "irdl.dialect @arith"
	if m, err := check(t, assay.New(assay.Options{}), text); err != nil || len(m.Warnings()) != 1 {
		t.Errorf("as an input, it gives %v", err)
	}
	if _, err := check(t, knowing(text), ""); codeOf(err) != diag.Redefinition {
		t.Errorf("as a dialect file, it gives %v", err)
	}
}

func TestExpressionsAreBoundedOverAllTheirUses(t *testing.T) {
	forty := "[" + strings.Repeat("1, ", 39) + "1]"
	product := "(" + strings.Repeat("a * ", 24) + "a)"
	for _, c := range []struct {
		attribute string
		// passed is the use that passes the limit, or 0.
		passed int
	}{
		{`assay.semantics = {r = "` + product + `"}`, 0},
		{`assay.semantics = {r = "` + strings.Repeat(product+" + ", 24) + product + `"}`, 117},
		{`assay.constraints = ["` + forty + `.all(p, p > 0)"]`, 0},
		{`assay.constraints = ["` + fmt.Sprintf("%s.all(p, %[1]s.all(q, %[1]s.all(r, p + q > r)))", forty) + `"]`, 4},
	} {
		var uses strings.Builder
		for i := range 200 {
			fmt.Fprintf(&uses, "func.func @f%d(%%x: i64) { %%r = \"d.o\"(%%x) : (i64) -> i64 return }\n", i)
		}
		context := knowing("irdl.dialect @d { irdl.operation @o attributes {" + c.attribute + "} { %t = irdl.is i64 irdl.operands(a: %t) irdl.results(r: %t) } }")
		_, err := check(t, context, uses.String())
		line := 0
		if d, ok := errors.AsType[*diag.Diagnostic](err); ok && d.Code == diag.InputLimit {
			line = context.IR().Sources().Position(d.Pos).Line
		}
		if line != c.passed || line == 0 && err != nil {
			t.Errorf("%.40s gives %v at use %d, want the limit at %d", c.attribute, err, line, c.passed)
		}
	}
}

func TestSharedConstraintsTakeNoExponentialTime(t *testing.T) {
	tower := func(height int, combine string) string {
		var text strings.Builder
		text.WriteString("irdl.dialect @d { irdl.operation @a {\n%0 = irdl.is i8\n")
		for i := range height {
			fmt.Fprintf(&text, "%%%d = irdl.%s(%%%d, %%%[3]d)\n", i+1, combine, i)
		}
		return text.String() + fmt.Sprintf("irdl.results(r: %%%d) } }", height)
	}
	for _, combine := range []string{"any_of", "all_of"} {
		for use, want := range map[string]diag.Code{"i8": "", "i16": diag.TypeMismatch} {
			if _, err := check(t, knowing(tower(500, combine)), `"d.a"() : () -> `+use); codeOf(err) != want {
				t.Errorf("%s of %s gives %v", combine, use, err)
			}
		}
	}
	if _, err := check(t, knowing(tower(2000, "any_of")), ""); codeOf(err) != diag.InputLimit {
		t.Errorf("a tower past the limit gives %v", err)
	}
}

func TestNestedNamesTakeNoExponentialTime(t *testing.T) {
	formula := "1"
	for range 25 {
		formula = "cel.bind(n, " + formula + ", n == a && n == b ? 1 : 0)"
	}
	_, err := check(t, assay.New(assay.Options{}), `irdl.dialect @d { irdl.operation @f attributes {assay.semantics = {r = "`+formula+`"}} {
  %a = irdl.is i8
  %b = irdl.is i16
  irdl.operands(a: %a, b: %b)
  irdl.results(r: %a)
} }
func.func @f(%a: i8, %b: i16) {
  "d.f"(%a, %b) : (i8, i16) -> i8
  return
}`)
	if err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("it gives %v", err)
	}
}

func TestTblgenOutputLoads(t *testing.T) {
	tool := irtest.Tool(t, "tblgen-to-irdl-22")
	resolved, err := filepath.EvalSymlinks(tool)
	if err != nil {
		t.Fatal(err)
	}
	headers := filepath.Join(resolved, "../../include")
	if _, err := os.Stat(filepath.Join(headers, "mlir/IR/OpBase.td")); err != nil {
		t.Skip("MLIR's .td files are not installed")
	}
	definitions, err := exec.CommandContext(t.Context(), tool, "-gen-dialect-irdl-defs", "-dialect=toy", "-I", headers, "testdata/toy.td").Output()
	if err != nil {
		t.Fatal(err)
	}
	const use = `func.func @f(%a: i32, %t: tensor<2xf32>) {
  "toy.cell.pack"(%a, %t) <{count = 2, label = "x", scale = 1.0 : f32, mode = #toy<mode fast>}> : (i32, tensor<2xf32>) -> !toy.cell<2 x 2>
  "toy.guard"() ({}) : () -> ()
  return
}`
	c := knowing(string(definitions))
	m, err := check(t, c, use)
	if err != nil || !strings.Contains(m.Warnings().Error(), "C++ predicate") {
		t.Fatalf("a valid use gives %v", err)
	}
	if _, err := check(t, c, strings.ReplaceAll(use, "i32", "i8")); codeOf(err) != diag.TypeMismatch {
		t.Errorf("a wrong operand gives %v", err)
	}
}

func readCase(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../testdata/cases/dialects/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func definitionsIn(text string) string {
	definitions, _, _ := strings.Cut(text, "\nfunc.func")
	return definitions
}

func TestAnOpWithBothIsEmittedAsItsFunction(t *testing.T) {
	m, err := check(t, knowing(definitionsIn(readCase(t, "function.mlir"))), `
func.func private @square(i32) -> i32
func.func @f(%x: i32) -> i32 {
  %r = "my.square"(%x) : (i32) -> i32
  return %r : i32
}`)
	var code strings.Builder
	if err == nil {
		err = m.Emit(t.Context(), &code, assay.EmitOptions{})
	}
	if err != nil || !strings.Contains(code.String(), "call i32 @square(") {
		t.Errorf("emit gives %v and\n%s", err, &code)
	}
}

func TestOpsWithSemanticsAreFuzzed(t *testing.T) {
	registry, _, err := knowing(definitionsIn(readCase(t, "bits.mlir"))).LoadDialects(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	campaign := fuzz.Campaign{Config: fuzz.Config{Registry: registry}, Count: 20}
	if known := strings.Join(campaign.Config.Vocabulary(), " "); !strings.Contains(known, "bits.rotl bits.safe_div bits.sat_add") {
		t.Errorf("the fuzzer knows only %s", known)
	}
	if report, err := campaign.Run(t.Context()); err != nil || len(report.Findings) > 0 {
		t.Errorf("the campaign gives %v and %+v", err, report)
	}
}

func BenchmarkVerifyUses(b *testing.B) {
	c := knowing(`irdl.dialect @d { irdl.operation @add {
  %i = irdl.is i32
  %f = irdl.is f32
  %t = irdl.any_of(%f, %i)
  irdl.operands(a: %t, b: %t)
  irdl.results(r: %t)
} }`)
	m, err := check(b, c, "func.func @f(%x: i32) {\n"+strings.Repeat("\"d.add\"(%x, %x) : (i32, i32) -> i32\n", 10_000)+"return }")
	for b.Loop() {
		if err == nil {
			err = m.Verify(b.Context())
		}
	}
	if err != nil {
		b.Fatal(err)
	}
}
