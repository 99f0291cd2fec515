package runner_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/runner"
)

func TestOnlyFittingDeclarationsAreFound(t *testing.T) {
	for declaration, want := range map[string]bool{
		"@printI64(index)":                                   true,
		"@printMemrefI32(memref<*xui32>)":                    true,
		"@printMemref2dF32(memref<?x4xf32>)":                 true,
		"@printI64(i32)":                                     false,
		"@printI64(i64) -> i64":                              false,
		"@printF16(f16)":                                     false,
		"@printNewline(i64)":                                 false,
		"@printNewline() { return }":                         false,
		"@printNewline() attributes {llvm.emit_c_interface}": false,
		"@printMemrefF32()":                                  false,
		"@printMemrefF32(memref<4xf32>)":                     false,
		"@printMemrefF32(memref<*xi32>)":                     false,
		"@printMemrefC32(memref<*xf32>)":                     false,
		"@printMemref2dF32(memref<4xf32>)":                   false,
		"@printMemref2dF64(memref<4x4xf64>)":                 false,
		"@verifyMemRefF32(memref<*xf32>) -> i64":             false,
	} {
		_, module := irtest.Parse(t, "func.func private "+declaration)
		if got := runner.Find(module.Region(0).Entry().First()) != nil; got != want {
			t.Errorf("%s is found: %v, want %v", declaration, got, want)
		}
	}
}

// program gathers the parts of a module that calls the runner.
type program struct{ top, main strings.Builder }

func (p *program) call(name, attributes, result, types string, args ...string) {
	if declaration := fmt.Sprintf("func.func private @%s(%s) -> (%s) %s\n", name, types, result, attributes); !strings.Contains(p.top.String(), declaration) {
		p.top.WriteString(declaration)
	}
	call := fmt.Sprintf("func.call @%s(%s) : (%s) -> (%s)", name, strings.Join(args, ", "), types, result)
	if result == "" {
		p.main.WriteString(call + "\n")
		return
	}
	p.call("printI64", "", "", "i64", p.value("%s", call))
	p.call("printNewline", "", "", "")
}

func (p *program) value(format string, args ...any) string {
	name := fmt.Sprintf("%%v%d", p.main.Len())
	fmt.Fprintf(&p.main, "%s = %s\n", name, fmt.Sprintf(format, args...))
	return name
}

// memref returns a global as an unranked memref, and as a ranked one.
func (p *program) memref(shape, elem, contents string) (unranked, ranked string) {
	name := p.top.Len()
	fmt.Fprintf(&p.top, "memref.global @g%d : memref<%s%s> = dense<%s>\n", name, shape, elem, contents)
	ranked = p.value("memref.get_global @g%d : memref<%s%s>", name, shape, elem)
	return p.value("memref.cast %s : memref<%s%s> to memref<*x%[3]s>", ranked, shape, elem), ranked
}

const twin = "attributes {" + runner.CInterface + "}"

func (p *program) callOnElements(name, elem, one, other string) {
	t := "memref<*x" + elem + ">"
	first, ranked := p.memref("4x", elem, one)
	second, _ := p.memref("4x", elem, other)
	p.call("printMemref"+name, twin, "", t, first)
	p.call("verifyMemRef"+name, twin, "i64", t+", "+t, first, second)
	if !strings.HasSuffix(name, "16") {
		p.call("printMemrefShape"+name, twin, "", t, first)
		p.call("printMemref1d"+name, twin, "", "memref<4x"+elem+">", ranked)
	}
}

func everyFunction() string {
	var p program
	for _, c := range [][4]string{
		{"I8", "i8", "[65, 0, -56, 10]", "[65, 66, -56, 10]"},
		{"I16", "i16", "[1, -2, 32767, 0]", "0"},
		{"I32", "i32", "[1, -2, -2147483648, 0]", "1"},
		{"I64", "i64", "[1, -2, 9223372036854775807, 0]", "-2"},
		{"Ind", "index", "[1, -2, 3, 0]", "3"},
		{"F16", "f16", "[0.1, -0.0, 0x7C00, 65504.0]", "[0.1, 0.0, 0x7C00, 1.0]"},
		{"BF16", "bf16", "[0.1, -0.0, 0x7FC0, 1.0e30]", "[0.1, 0.0, 0x7FC0, 1.0]"},
		{"F32", "f32", "[1234567.0, 1.0e-5, 0xFFC00000, 0xFF800000]", "[1234568.0, 1.00001e-5, 0xFFC00000, 0xFF800000]"},
		{"F64", "f64", "[1.0, 100000.5, -0.0, 1.0e-310]", "[1.0000000000001, 100000.500001, 0.0, 0.0]"},
		{"C32", "complex<f32>", "[(1.0, -2.5), (0.0, 0.0), (1.0e9, 0.1), (3.0, 4.0)]", "(-0.0, 0.0)"},
		{"C64", "complex<f64>", "[(1.0, -2.5), (0.0, 0.0), (1.0e9, 0.1), (3.0, 4.0)]", "(3.0, 4.0)"},
	} {
		p.callOnElements(c[0], c[1], c[2], c[3])
	}
	for rank, shape := range []string{"", "4x", "3x1x", "2x3x4x", "3x1x2x2x"} {
		all, ranked := p.memref(shape, "f32", "0.5")
		other, _ := p.memref("2x3x4x", "f32", "1.0")
		p.call(fmt.Sprintf("printMemref%ddF32", rank), twin, "", "memref<"+shape+"f32>", ranked)
		if rank > 0 {
			p.call("verifyMemRefF32", twin, "i64", "memref<*xf32>, memref<*xf32>", all, other)
		}
	}
	const part = "memref<2x2xf32, strided<[3, 2], offset: 3>>"
	_, whole := p.memref("3x3x", "f32", "[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]")
	view := p.value("memref.subview %s[1, 0] [2, 2] [1, 2] : memref<3x3xf32> to %s", whole, part)
	p.call("printMemrefF32", twin, "", "memref<*xf32>", p.value("memref.cast %s : %s to memref<*xf32>", view, part))
	for _, c := range [][3]string{
		{"I64", "-5", "i64"}, {"U64", "-5", "i64"}, {"F32", "0.1", "f32"}, {"F64", "1.0e100", "f64"},
		{"F16", "0x3555", "i16"}, {"BF16", "0x4049", "i16"}, {"Flops", "1.5e9", "f64"},
	} {
		p.call("printOpen", "", "", "")
		p.call("print"+c[0], "", "", c[2], p.value("arith.constant %s : %s", c[1], c[2]))
		p.call("printComma", "", "", "")
		p.call("printClose", "", "", "")
	}
	_, text := p.memref("4x", "i8", "[104, 105, 0, 33]")
	p.call("printString", "", "", "index", p.value("memref.extract_aligned_pointer_as_index %s : memref<4xi8> -> index", text))
	return p.top.String() + "func.func @main() {\n" + p.main.String() + "return\n}"
}

func TestEvalPrintsAsTheLibrariesDo(t *testing.T) {
	m, err := assay.New(assay.Options{}).Parse(t.Context(), "program.mlir", everyFunction())
	if err != nil {
		t.Fatal(err)
	}
	var evalOut, evalErr, llvm strings.Builder
	if _, err := m.Eval(t.Context(), "main", assay.EvalOptions{Output: &evalOut, ErrorOutput: &evalErr}); err != nil {
		t.Fatal(err)
	}
	if err := m.Emit(t.Context(), &llvm, assay.EmitOptions{Entry: "main"}); err != nil {
		t.Fatal(err)
	}
	folder, _ := output(t, "", irtest.Tool(t, "llvm-config-22"), "--libdir")
	folder = strings.TrimSpace(folder)
	libraries, _ := filepath.Glob(filepath.Join(folder, "libmlir_[cfr]*_utils.so.22*"))
	executable := filepath.Join(t.TempDir(), "program")
	output(t, llvm.String(), irtest.Tool(t, "clang-22"), append([]string{"-w", "-o", executable, "-Wl,-rpath," + folder, "-x", "ir", "-", "-x", "none"}, libraries...)...)
	wantOut, wantErr := output(t, "", executable)
	address := regexp.MustCompile(`base@ = 0x[0-9a-f]+ `)
	for got, want := range map[string]string{evalOut.String(): wantOut, evalErr.String(): wantErr} {
		if got, want := address.ReplaceAllString(got, "@"), address.ReplaceAllString(want, "@"); got != want {
			t.Errorf("eval prints:\n%s\nthe libraries print:\n%s", got, want)
		}
	}
}

func output(t *testing.T, input, name string, args ...string) (stdout, stderr string) {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), name, args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, complaints.String())
	}
	return string(out), complaints.String()
}
