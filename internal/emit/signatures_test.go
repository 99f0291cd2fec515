package emit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

// This file makes a module and a C program that call each other with random signatures.
// The module only moves values to and from memory, so it is clang that says what each should hold.

// A specimen is a type, and one value of it.
type specimen struct {
	mlir string
	// c is the type in C, unless only the header knows its name. promoted is what "..." makes of it, if it changes.
	c, promoted string
	leaves      []leaf
}

// A leaf is a scalar within a specimen: how C selects it, and its value.
type leaf struct{ path, value string }

func (s specimen) within(path string) (leaves []leaf) {
	for _, l := range s.leaves {
		leaves = append(leaves, leaf{path + l.path, l.value})
	}
	return leaves
}

func (s specimen) each(variable, format string) string {
	var text strings.Builder
	for _, l := range s.within(variable) {
		fmt.Fprintf(&text, format, l.path, l.value)
	}
	return text.String()
}

func (s specimen) set(variable string) string   { return s.each(variable, "  %s = %s;\n") }
func (s specimen) check(variable string) string { return s.each(variable, "  CHECK(%s == %s);\n") }

type signatures struct {
	*rand.Rand
	arch    ir.Arch
	names   int
	mlir, c strings.Builder
	// palette has the scalars of the present signature. With few, structs of floats alone are common.
	palette []func() specimen
}

func (g *signatures) scalars() []func() specimen {
	integer := func(mlir, c, promoted string, bits int) func() specimen {
		return func() specimen {
			return specimen{mlir, c, promoted, []leaf{{"", fmt.Sprintf("(%s)%#xu", c, g.Uint64()>>(64-bits))}}}
		}
	}
	number := func(mlir, c, promoted, format string) func() specimen {
		return func() specimen {
			return specimen{mlir, c, promoted, []leaf{{"", fmt.Sprintf(format, c, g.IntN(200)-100, g.IntN(200))}}}
		}
	}
	const half, pair = "(%s)(%d * 0.5 + %d)", "(%[1]s){%d, %d}"
	all := []func() specimen{
		integer("i1", "bool", "int", 1), integer("i8", "int8_t", "int", 8), integer("ui8", "uint8_t", "int", 8),
		integer("si16", "int16_t", "int", 16), integer("ui16", "uint16_t", "int", 16), integer("i32", "int32_t", "", 32),
		integer("i64", "int64_t", "", 64), integer("index", "intptr_t", "", 32), integer("!mem.ptr", "void *", "", 32),
		integer("i7", "uint8_t", "int", 7), integer("i40", "uint64_t", "", 40), integer("f8E5M2", "uint8_t", "int", 8),
		integer("!data.optional<!data.string>", "void *", "", 32),
		number("complex<f32>", "float _Complex", "", pair), number("complex<f64>", "double _Complex", "", pair),
	}
	all = append(all, slices.Repeat([]func() specimen{number("f32", "float", "double", half), number("f64", "double", "", half)}, 5)...)
	wide := func(width int) func() specimen {
		return func() specimen {
			return specimen{fmt.Sprint("i", width), fmt.Sprint("assay_int", width), "", []leaf{{".bytes[0]", fmt.Sprint(g.IntN(256))}, {".bytes[15]", fmt.Sprint(g.IntN(256))}}}
		}
	}
	if all = append(all, wide(200)); g.arch == ir.I386 {
		all = append(all, wide(128))
	} else {
		all = append(all, number("i128", "__int128_t", "", "((%s)%d * 0x7000000000000003 * 8 + %d)"))
	}
	if g.arch == ir.Wasm32 {
		all = append(all, integer("f16", "uint16_t", "int", 16))
	} else {
		all = append(all, number("f16", "_Float16", "", half), number("complex<f16>", "_Float16 _Complex", "", pair), number("bf16", "__bf16", "", half))
	}
	if g.arch == ir.AMD64 || g.arch == ir.I386 {
		return append(all, number("f80", "long double", "", half), number("complex<f80>", "long double _Complex", "", pair), number("f128", "__float128", "", half),
			number("complex<f128>", "assay_complex128", "", pair))
	}
	return append(all, number("f128", "long double", "", half), number("complex<f128>", "long double _Complex", "", pair))
}

func (g *signatures) scalar() specimen { return g.palette[g.IntN(len(g.palette))]() }

// named returns a specimen whose type C can name.
func (g *signatures) named(depth int) specimen {
	g.names++
	name := fmt.Sprint("T", g.names)
	switch choice := g.IntN(10); {
	case depth == 0 || choice < 4:
		return g.scalar()
	case choice < 8:
		fields, leaves := g.fields(depth-1, 1+g.IntN(1+g.IntN(5)), ".f%d", "f%d: ")
		return specimen{fmt.Sprintf("!data.struct<%q, %s>", name, fields), name, "", leaves}
	default:
		return g.enum(name, depth-1)
	}
}

func (g *signatures) fields(depth, count int, path, label string) (string, []leaf) {
	var types []string
	var leaves []leaf
	for len(leaves) == 0 || len(types) < count {
		var field specimen
		switch g.IntN(16) {
		case 0:
			field.mlir = "!data.tuple<>"
		case 1:
			inner, leaves := g.fields(max(depth-1, 0), 2, "._%d", "")
			field = specimen{mlir: "!data.tuple<" + inner + ">", leaves: leaves}
		default:
			field = g.named(depth)
		}
		leaves = append(leaves, field.within(fmt.Sprintf(path, len(types)))...)
		if label == "" {
			types = append(types, field.mlir)
		} else {
			types = append(types, fmt.Sprintf(label, len(types))+field.mlir)
		}
	}
	return strings.Join(types, ", "), leaves
}

func (g *signatures) enum(name string, depth int) specimen {
	arms := make([]string, 2+g.IntN(2))
	chosen := g.IntN(len(arms))
	s := specimen{c: name, leaves: []leaf{{".tag", fmt.Sprintf("%s_A%d", name, chosen)}}}
	for i := range arms {
		if arms[i] = fmt.Sprint("A", i); g.IntN(3) > 0 {
			payload, leaves := g.fields(depth, 1+g.IntN(2), fmt.Sprintf(".A%d._%%d", i), "")
			if arms[i] += "(" + payload + ")"; i == chosen {
				s.leaves = append(s.leaves, leaves...)
			}
		}
	}
	list := strings.Join(arms, ", ")
	if !strings.Contains(list, "(") {
		s.leaves[0].path, s.promoted = "", "int"
	} else if strings.Contains(list, "!data.string") {
		list += ", Tagged(i8)" // or it might be one pointer
	}
	s.mlir = fmt.Sprintf("!data.enum<%q, %s>", name, list)
	return s
}

// crowd often returns arguments that leave few registers of one kind, or none.
func (g *signatures) crowd() []specimen {
	switch g.IntN(3) {
	case 0:
		return slices.Repeat([]specimen{{"i64", "int64_t", "", []leaf{{"", "-1"}}}}, 4+g.IntN(3))
	case 1:
		return slices.Repeat([]specimen{{"f64", "double", "", []leaf{{"", "-1"}}}}, 7+g.IntN(2))
	default:
		return nil
	}
}

// room is the bytes of the shared global that each value has.
const room = 1 << 14

const (
	mlirPrologue = "mem.global @shared = [#mem.zeros<524288>]\n"
	cPrologue    = `#include <stdarg.h>
#include "module.h"
int printf(const char *, ...);
static int failures;
static void check(int holds, const char *where, const char *what) { if (!holds) failures = printf("%s: not %s\n", where, what); }
#define CHECK(...) check(__VA_ARGS__, __func__, #__VA_ARGS__)
#if defined __i386__ || defined __x86_64__
/* clang needs this even to copy a __bf16, and GCC 12's libgcc lacks it. */
_Float16 __truncsfbf2(float x) { union { float whole; _Float16 halves[2]; } bits = {x}; return bits.halves[1]; }
#endif
#define SHARED(T, i) (*(T *)(shared + (i) * 16384))
`
)

// generate returns the module and the program, which prints what it finds wrong and then "checked".
// For each N, C calls assayN, and callsN calls cN.
func generate(seed uint64, arch ir.Arch, count int) (mlir, c string) {
	g := &signatures{Rand: rand.New(rand.NewPCG(seed, uint64(arch))), arch: arch}
	var main strings.Builder
	for n := range count {
		g.palette = g.scalars()
		g.Shuffle(len(g.palette), func(i, j int) { g.palette[i], g.palette[j] = g.palette[j], g.palette[i] })
		g.palette = g.palette[:1+g.IntN(5)]
		arguments, results := g.crowd(), []specimen(nil)
		for range 1 + g.IntN(1+g.IntN(13)) {
			arguments = append(arguments, g.named(2))
		}
		for range []int{0, 1, 1, 1, 1, 2}[g.IntN(6)] {
			results = append(results, g.named(2))
		}
		fixed := 0
		// On i686, clang's own va_arg looks for a __float128 in the wrong place.
		misread := slices.ContainsFunc(arguments, func(s specimen) bool { return arch == ir.I386 && strings.Contains(s.mlir, "f128") })
		if g.IntN(4) == 0 && !misread {
			fixed = 1 + g.IntN(len(arguments))
		}
		g.writeModule(n, arguments, results, fixed)
		g.writeProgram(n, arguments, results, fixed)
		fmt.Fprintf(&main, "  test%d();\n", n)
	}
	return mlirPrologue + g.mlir.String(), cPrologue + g.c.String() + "int main(void) {\n" + main.String() + "  printf(\"checked\\n\");\n  return failures != 0;\n}\n"
}

func listed(specimens []specimen, item func(i int, s specimen) string) string {
	var items []string
	for i, s := range specimens {
		items = append(items, item(i, s))
	}
	return strings.Join(items, ", ")
}

// writeModule makes cN variadic unless fixed is 0.
func (g *signatures) writeModule(n int, arguments, results []specimen, fixed int) {
	printf := func(format string, args ...any) { fmt.Fprintf(&g.mlir, format, args...) }
	types := func(specimens []specimen) string {
		return listed(specimens, func(_ int, s specimen) string { return s.mlir })
	}
	values := func(specimens []specimen, stem string) string {
		return listed(specimens, func(i int, _ specimen) string { return fmt.Sprint(stem, i) })
	}
	move := func(format string, specimens []specimen, stem string, first int) {
		for i, s := range specimens {
			printf(format, stem, i, (first+i)*room, s.mlir)
		}
	}
	const load, store, start = "  %s%d = mem.load %%p[%d] : %s\n", "  mem.store %s%d, %%p[%d] : %s\n", "{\n  %p = mem.address_of @shared\n"
	signature := fmt.Sprintf("(%s) -> (%s)", types(arguments), types(results))
	exported, imported := "", ""
	if !strings.Contains(signature, "!") {
		exported, imported = "attributes {assay.c}", "attributes {assay.c}"
	}
	if fixed > 0 {
		imported = fmt.Sprintf("attributes {assay.c = {variadic = %d}}", fixed)
	}
	printf("func.func private @c%d%s %s\n", n, signature, imported)
	printf("func.func @assay%d(%s) -> (%s) %s %s", n, listed(arguments, func(i int, s specimen) string { return fmt.Sprintf("%%a%d: %s", i, s.mlir) }), types(results), exported, start)
	move(store, arguments, "%a", 0)
	move(load, results, "%r", len(arguments))
	assigned, returned := "", ""
	if results != nil {
		assigned, returned = values(results, "%r")+" = ", values(results, "%r")+" : "+types(results)
	}
	printf("  return %s\n}\nfunc.func @calls%d() %s", returned, n, start)
	move(load, arguments, "%a", 0)
	if imported == "" && n%3 == 0 {
		printf("  %%f = constant @c%d : %s\n  %scall_indirect %%f(%s) : %[2]s\n", n, signature, assigned, values(arguments, "%a"))
	} else {
		printf("  %scall @c%d(%s) : %s\n", assigned, n, values(arguments, "%a"), signature)
	}
	move(store, results, "%r", len(arguments))
	printf("  return\n}\n")
}

func (g *signatures) writeProgram(n int, arguments, results []specimen, fixed int) {
	printf := func(format string, args ...any) { fmt.Fprintf(&g.c, format, args...) }
	shared := func(i int, s specimen) string { return fmt.Sprintf("SHARED(%s, %d)", s.c, i) }
	each := func(specimens []specimen, do func(specimen, string) string, variable func(int, specimen) string) {
		for i, s := range specimens {
			printf("%s", do(s, variable(i, s)))
		}
	}
	argument := func(i int, _ specimen) string { return fmt.Sprint("a", i) }
	sharedResult := func(i int, s specimen) string { return shared(len(arguments)+i, s) }
	result := func(i int, _ specimen) string {
		if len(results) == 1 {
			return "r"
		}
		return fmt.Sprint("r._", i)
	}
	declared := func(i int, s specimen) string { return fmt.Sprintf("%s a%d", s.c, i) }

	named, rest := arguments, ""
	if fixed > 0 {
		named, rest = arguments[:fixed], ", ..."
	}
	printf("typedef __typeof__(assay%d(%s)) R%[1]d;\nc%[1]d_fn c%[1]d;\n", n, listed(arguments, shared))
	printf("R%d c%[1]d(%s%s) {\n", n, listed(named, declared), rest)
	if fixed > 0 {
		printf("  va_list list;\n  va_start(list, a%d);\n", fixed-1)
		for i, s := range arguments[fixed:] {
			passed := s.promoted
			if passed == "" {
				passed = s.c
			}
			printf("  %s = va_arg(list, %s);\n", declared(fixed+i, s), passed)
		}
	}
	each(arguments, specimen.check, argument)
	assigned := ""
	if results != nil {
		assigned = fmt.Sprintf("R%d r = ", n)
		printf("  R%d r;\n", n)
		each(results, specimen.set, result)
		printf("  return r;\n")
	}
	const wipe = "  for (int i = 0; i < %d; i++) __builtin_memset(&SHARED(char, i), 0x5A, 2048);\n"
	printf("}\nstatic void test%d(void) {\n", n)
	for i, s := range arguments {
		printf("  %s;\n%s", declared(i, s), s.set(argument(i, s)))
	}
	printf(wipe, len(arguments)+len(results))
	each(results, specimen.set, sharedResult)
	printf("  %sassay%d(%s);\n", assigned, n, listed(arguments, argument))
	each(arguments, specimen.check, shared)
	each(results, specimen.check, result)
	printf(wipe, len(arguments)+len(results))
	each(arguments, specimen.set, shared)
	printf("  calls%d();\n", n)
	each(results, specimen.check, sharedResult)
	printf("  c%d(%s);\n}\n", n, listed(arguments, argument))
}
