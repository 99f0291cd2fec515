package syntax_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// tester is what *testing.T and *rapid.T have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func source(t tester, c *ir.Context, text string) *diag.Source {
	t.Helper()
	src, err := c.Sources().Add("test.mlir", text)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return src
}

func tryParse(t tester, c *ir.Context, text string) (*ir.Op, error) {
	t.Helper()
	return syntax.Parse(context.Background(), c, source(t, c, text), syntax.ParseOptions{AllowUnregistered: true})
}

func parse(t tester, c *ir.Context, text string) *ir.Op {
	t.Helper()
	module, err := tryParse(t, c, text)
	if err != nil {
		t.Fatalf("%.500s in\n%.1500s", irtest.Describe(c, err), text)
	}
	return module
}

func printed(t tester, c *ir.Context, op *ir.Op, generic bool) string {
	t.Helper()
	var text strings.Builder
	if err := syntax.Print(context.Background(), c, &text, op, syntax.PrintOptions{Generic: generic}); err != nil {
		t.Fatalf("%v", err)
	}
	return text.String()
}

func TestErrors(t *testing.T) {
	irtest.Each(t, "testdata/errors/*.mlir", func(t *testing.T, text string) {
		c := newContext(t)
		_, err := tryParse(t, c, text)
		irtest.Expect(t, c, text, "error", err)
	})
}

// The files in testdata/printed are exactly as they are printed.
func TestPrinted(t *testing.T) {
	for _, file := range irtest.Cases(t, "testdata/printed/*.mlir") {
		name, text := file.Name, file.Text
		saved := map[string]string{
			"as it is":          text,
			"from Windows":      "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\r\n"),
			"through generic":   func() string { c := newContext(t); return printed(t, c, parse(t, c, text), true) }(),
			"with tabs instead": strings.Replace(text, "\n  ", "\n\t", 1),
		}
		for how, input := range saved {
			c := newContext(t)
			module := parse(t, c, input)
			if got := printed(t, c, module, false); got != text {
				t.Errorf("%s, %s: printed\n%s", name, how, got)
			}
		}
	}
}

func TestSpellings(t *testing.T) {
	for written, want := range map[string]string{
		`0x10 : i8`:                          `16 : i8`,
		`255 : i8`:                           `-1 : i8`,
		`010`:                                `10 : i64`,
		`1 : i1`:                             `true`,
		`1.`:                                 `1.000000e+00 : f64`,
		`0x3F800000 : f32`:                   `1.000000e+00 : f32`,
		`"a\n\22"`:                           `"a\0A\22"`,
		`@"a" :: @"b c"`:                     `@a::@"b c"`,
		`{b, "a" = unit}`:                    `{a, b}`,
		`tensor<0xf32>`:                      `tensor<0xf32>`,
		`tensor< 2 x ? x i1 >`:               `tensor<2x?xi1>`,
		`memref<2xf32, 0>`:                   `memref<2xf32>`,
		`dense<[7, 7]> : tensor<2xi8>`:       `dense<7> : tensor<2xi8>`,
		`dense<"0x05"> : tensor<3xi1>`:       `dense<[true, false, true]> : tensor<3xi1>`,
		`dense<"0xFF"> : tensor<30xi1>`:      `dense<true> : tensor<30xi1>`,
		`dense<"0x0100FFFF"> : vector<2xi9>`: `dense<[1, -1]> : vector<2xi9>`,
		`dense<[[], []]> : tensor<2x0xi8>`:   `dense<> : tensor<2x0xi8>`,
		`sparse<1, 2> : tensor<4xi8>`:        `sparse<[[1]], [2]> : tensor<4xi8>`,
		`#arith<overflow<nuw, nsw>>`:         `#arith.overflow<nsw, nuw>`,
		`#gpu<address_space<global>>`:        `#gpu.address_space<global>`,
		`loc("f":3)`:                         `loc("f":3:0)`,

		`memref<2xf32, affine_map<(i) -> (i * 1 + 0)>>`:            `memref<2xf32>`,
		`affine_map<(i, j)[n] -> (j + i, n * i, 2 + i + j)>`:       `affine_map<(d0, d1)[s0] -> (d0 + d1, d0 * s0, d0 + d1 + 2)>`,
		`affine_map<(i) -> (i - (i floordiv 4) * 4, -7 mod 4)>`:    `affine_map<(d0) -> (d0 mod 4, 1)>`,
		`affine_map<(i, j) -> ((i * 4 + j) floordiv 2, i + i)>`:    `affine_map<(d0, d1) -> (d0 * 2 + d1 floordiv 2, d0 * 2)>`,
		`affine_map<() -> (-7 floordiv 2, -7 ceildiv 2, 1 mod 0)>`: `affine_map<() -> (-4, -3, 1 mod 0)>`,
		`affine_set<(i)[n] : (i <= n, i == 2)>`:                    `affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 == 0)>`,
	} {
		c := newContext(t)
		if got, err := syntax.ParseAttr(c, source(t, c, written), nil); err != nil || got.String() != want {
			t.Errorf("%s reads as %v (%v), want %s", written, got, err, want)
		}
	}
}

func TestUnregistered(t *testing.T) {
	for text, want := range map[string]string{
		`"my.op"() : () -> ()`:                          "--allow-unregistered-dialect",
		`func.func private @f(!my.type)`:                "--allow-unregistered-dialect",
		`module attributes {my.a = #my.attr} {}`:        "--allow-unregistered-dialect",
		`func.func private @f(!llvm.ptr)`:               "",
		`func.func private @f(memref<f32, #gpu.space>)`: "",
		"ML\xefR\x0d": "bytecode",
	} {
		c := newContext(t)
		_, err := syntax.Parse(context.Background(), c, source(t, c, text), syntax.ParseOptions{})
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestResources(t *testing.T) {
	for attr, want := range map[string]string{
		"dense_resource<a> : tensor<2xi16>": "dense<[1, -1]> : tensor<2xi16>",
		"dense_resource<a> : tensor<4xi1>":  "dense<[true, false, true, true]> : tensor<4xi1>",
		"dense_resource<a> : tensor<3xi16>": "",
		"dense_resource<b> : tensor<2xi16>": "",
	} {
		c := newContext(t)
		module := parse(t, c, "module attributes {a.b = "+attr+`} {} {-# dialect_resources: {builtin: {a: "0x020000000100FFFF"}} #-}`)
		got, ok := module.Attr("a.b").(*ir.DenseResourceAttr).Elements(c, module)
		if ok != (want != "") || ok && got.String() != want {
			t.Errorf("%s holds %v, want %q", attr, got, want)
		}
	}
}

func TestInvalidOpsPrintInGenericForm(t *testing.T) {
	for _, text := range []string{
		`%x = "arith.constant"() : () -> i32`,
		`%x = "arith.addi"(%x, %x, %x) : (i32, i32, i32) -> i32`,
		`%x = "arith.cmpi"(%x, %x) <{predicate = "eq"}> : (i1, i1) -> i1`,
		"\"func.func\"() ({\n  }) : () -> ()",
	} {
		c := newContext(t)
		if got := printed(t, c, parse(t, c, text), false); !strings.Contains(got, text) {
			t.Errorf("%s printed as\n%s", text, got)
		}
	}
}

func TestNamesStayUniqueWhenOpsMove(t *testing.T) {
	c := newContext(t)
	module := parse(t, c, `
		"a.outer"() ({ %x = "a.first"() : () -> i1 }) : () -> ()
		%x = "a.second"() : () -> i1
		"a.use"(%x) : (i1) -> ()`)
	body := module.Region(0).Entry()
	body.First().Region(0).Entry().First().MoveTo(body, body.First())
	text := printed(t, c, module, false)
	if got := parse(t, c, text).Region(0).Entry().Last().Operand(0).Op().Name(); got != "a.second" {
		t.Errorf("the use now reads %s in\n%s", got, text)
	}
	if got, want := printed(t, c, body.Last(), false), "\"a.use\"(%x_0) : (i1) -> ()\n"; got != want {
		t.Errorf("one op prints as %q, want %q", got, want)
	}
}

// FuzzParse checks that no text makes the parser or printer panic, and that what is read can be read again.
func FuzzParse(f *testing.F) {
	for _, seed := range irtest.Cases(f, "testdata/*/*.mlir") {
		f.Add(strings.TrimSpace(seed.Text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := newContext(t)
		module, err := tryParse(t, c, text)
		if err != nil {
			if list := irtest.Diagnostics(err); len(list) == 0 || c.Sources().Position(list[0].Pos).Line == 0 {
				t.Fatalf("an error with no position: %v", err)
			}
			return
		}
		printed(t, c, module, false)
		generic := printed(t, c, module, true)
		if again := parse(t, c, generic); !slices.Equal(outline(again), outline(module)) {
			t.Fatalf("the IR changes when read back from\n%s", generic)
		}
	})
}
