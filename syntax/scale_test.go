package syntax_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/syntax"
)

// functions returns the text of n functions, with extra[i] ahead of function i.
func functions(n int, extra map[int]string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, `%s
func.func @f%d(%%a: i32, %%m: memref<8xi32>) -> i32 {
  %%c0 = arith.constant 0 : index
  %%c1 = arith.constant 1 : index
  %%k = arith.constant %[2]d : i32 loc(#later)
  %%sum = scf.for %%i = %%c0 to %%c1 step %%c1 iter_args(%%acc = %%a) -> (i32) {
    %%x = memref.load %%m[%%i] : memref<8xi32>
    %%y = arith.muli %%x, %%k overflow<nsw> : i32
    %%less = arith.cmpi slt, %%y, %%acc : i32
    %%z = arith.select %%less, %%y, %%acc : i32
    scf.yield %%z : i32
  }
  return %%sum : i32
}
`, extra[i], i)
	}
	return text.String() + "#later = loc(\"f\":1:2)\n"
}

func TestWorkersChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, extra := range map[string]map[int]string{
		"plain":          nil,
		"a comment":      {333: "// note"},
		"mistakes":       {7: "func.func @a(i33x)", 200: "func.func @b() { return %x : i1 }", 390: "func.func @c() { nope }"},
		"an outer value": {100: "%k = arith.constant 1 : i32"},
		"a forward use":  {100: `"a.use"(%k) : (i32) -> ()`},
		"a later alias":  {100: "#later2 = 1", 300: "module attributes {a.b = #later2} {}"},
		"nested modules": {50: "module {", 150: "module @b {", 250: "}", 350: "}"},
		"a nested scope": {50: `"a.op"() ({ ^bb0(%x: i1):`, 350: "}) : () -> ()"},
		"distinct":       {50: "module attributes {a.b = distinct[0]<1>} {}", 350: "module attributes {a.b = distinct[0]<2>} {}"},
		"opaque text":    {50: "module attributes {a.b = #a.b<", 350: ">} {}"},
	} {
		result := func(workers int) []string {
			runtime.GOMAXPROCS(workers)
			c := newContext(t)
			module, err := tryParse(t, c, functions(400, extra))
			if err != nil {
				return []string{irtest.Describe(c, err)}
			}
			return []string{printed(t, c, module, false), formatted(t, functions(400, extra), syntax.PrintOptions{Valid: true})}
		}
		if serial, parallel := result(1), result(4); !slices.Equal(serial, parallel) {
			t.Errorf("%s: one worker gives %.300q, and four give %.300q", name, serial, parallel)
		}
	}
}

func TestLimits(t *testing.T) {
	attr := func(text string) string { return "module attributes {a.b = " + text + "} {}" }
	aliases := func(n int, format string) (text string) {
		for i := range n {
			text += fmt.Sprintf(format+"\n", i+1, i)
		}
		return "#a0 = [1]\n" + text
	}
	for name, text := range map[string]string{
		"regions":     strings.Repeat("module {", 20_000),
		"types":       attr(strings.Repeat("tuple<", 2000)),
		"functions":   attr(strings.Repeat("(", 2000)),
		"arrays":      attr(strings.Repeat("[", 2000)),
		"elements":    attr("dense<" + strings.Repeat("[", 2000)),
		"locations":   attr("loc(" + strings.Repeat("callsite(", 2000)),
		"parentheses": attr("affine_map<(i) -> (" + strings.Repeat("(", 2000)),
		"operators":   attr("affine_map<(i, j) -> (i" + strings.Repeat(" + j + i", 2000)),
		"digits":      attr(strings.Repeat("9", 200_000) + " : i1000000"),
		"wide":        attr("dense<[1" + strings.Repeat(", 1", 99) + "]> : tensor<100xi16000000>"),
		"alias size":  aliases(60, "#a%d = [#a%d, #a%[2]d]"),
		"alias depth": aliases(2000, "#a%d = [#a%d]"),
	} {
		_, err := tryParse(t, newContext(t), text)
		if list := irtest.Diagnostics(err); len(list) != 1 || list[0].Code != diag.InputLimit {
			t.Errorf("%s: got %v, want one input-limit error", name, err)
		}
	}
	c := newContext(t)
	printed(t, c, parse(t, c, strings.Repeat("module {", 9000)+attr(strings.Repeat("[", 900)+strings.Repeat("]", 900))+strings.Repeat("}", 9000)), false)
}

func TestLargeConstantsPrintInHexadecimal(t *testing.T) {
	c := newContext(t)
	module := parse(t, c, "module attributes {a.b = dense<[-2"+strings.Repeat(", 1", 19_999)+"]> : tensor<20000xi9>} {}")
	text := printed(t, c, module, false)
	if !strings.Contains(text, `dense<"0xfe010100`) || parse(t, c, text).Attr("a.b") != module.Attr("a.b") {
		t.Errorf("printed as %.100s", text)
	}
}

func TestCancellation(t *testing.T) {
	c, text := newContext(t), functions(400, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := syntax.Parse(ctx, c, source(t, c, text), syntax.ParseOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("Parse returned %v", err)
	}
	var out strings.Builder
	if err := syntax.Print(ctx, c, &out, parse(t, c, text), syntax.PrintOptions{}); !errors.Is(err, context.Canceled) || out.Len() > 0 {
		t.Errorf("Print returned %v, and wrote %d bytes", err, out.Len())
	}
}

func BenchmarkParse(b *testing.B) {
	text := functions(20_000, nil)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		parse(b, newContext(b), text)
	}
}

func BenchmarkParseTiny(b *testing.B) {
	text := functions(1, nil)
	for b.Loop() {
		parse(b, newContext(b), text)
	}
}

func BenchmarkPrint(b *testing.B) {
	c := newContext(b)
	module := parse(b, c, functions(20_000, nil))
	for b.Loop() {
		if err := syntax.Print(b.Context(), c, io.Discard, module, syntax.PrintOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}
