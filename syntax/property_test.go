package syntax_test

import (
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/syntax"
)

// A generator draws types, attributes and ops.
type generator struct {
	*rapid.T
	c *ir.Context
}

func (g generator) upTo(n int) int { return rapid.IntRange(0, n).Draw(g.T, "n") }
func (g generator) coin() bool     { return g.upTo(1) == 1 }

func (g generator) text() string {
	return string(rapid.SliceOfN(rapid.OneOf(rapid.ByteRange('a', 'c'), rapid.Byte()), 1, 4).Draw(g.T, "text"))
}

func oneOf[T any](g generator, choices ...T) T { return choices[g.upTo(len(choices)-1)] }

func several[T any](n int, draw func() T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = draw()
	}
	return items
}

func (g generator) numberType() ir.Type {
	if g.coin() {
		return g.c.FloatType(oneOf(g, num.Formats...))
	}
	return g.c.IntegerTypeOf(oneOf(g, 1, 7, 8, 32, 64, 65, 200), ir.Signedness(g.upTo(2)))
}

func (g generator) number(t ir.Type) num.Value {
	n, _ := ir.NumType(t)
	return num.FromBytes(rapid.SliceOfN(rapid.Byte(), 25, 25).Draw(g.T, "bits"), n.Width)
}

func (g generator) shape(sizes ...int64) []int64 {
	return several(g.upTo(3), func() int64 { return oneOf(g, sizes...) })
}

func (g generator) typ(depth int) ir.Type {
	types := func() []ir.Type { return several(g.upTo(2), func() ir.Type { return g.typ(depth - 1) }) }
	switch c := g.c; g.upTo(min(depth, 1) * 9) {
	case 1:
		return c.TupleType(types()...)
	case 2:
		return c.FunctionType(types(), types())
	case 3:
		shape := g.shape(1, 4)
		return c.VectorType(shape, g.numberType(), several(len(shape), g.coin))
	case 4:
		return c.TensorType(g.shape(0, 3, ir.Dynamic), c.ComplexType(g.numberType()), oneOf(g, nil, g.attr(depth-1)))
	case 5:
		shape := g.shape(0, 3, ir.Dynamic)
		strided := c.StridedLayoutAttr(several(len(shape), func() int64 { return oneOf[int64](g, -2, 1, ir.Dynamic) }), oneOf[int64](g, 0, 5, ir.Dynamic))
		return c.MemRefType(shape, g.numberType(), oneOf[ir.Attr](g, nil, strided, g.affineMap(len(shape))), oneOf[ir.Attr](g, nil, c.IntAttr(ir.I64, 3), c.StringAttr("x")))
	case 6:
		return oneOf[ir.Type](g, ir.None, c.Index(), c.UnrankedTensorType(ir.I8), c.UnrankedMemRefType(ir.F32, c.IntAttr(ir.I32, 1)))
	case 7:
		return c.OpaqueType("llvm", oneOf(g, "ptr", "", `struct<"a>", (i8)>`, "a<b> c<d>", "func<() -> i1>", "1", "a-"))
	case 8:
		return c.DialectType(toyBox, c.TypeAttr(g.typ(depth-1)), c.IntAttr(ir.I64, 2), g.attr(depth-1))
	}
	return g.numberType()
}

func (g generator) affineMap(dims int) *ir.AffineMapAttr {
	return g.c.AffineMapAttr(dims, 2, several(g.upTo(2), func() *ir.AffineExpr { return g.affine(dims, 3) }))
}

func (g generator) affine(dims, depth int) *ir.AffineExpr {
	switch kind := ir.AffineKind(g.upTo(2 + min(depth, 1)*5)); {
	case kind == ir.AffineDim && dims > 0:
		return g.c.AffineDim(g.upTo(dims - 1))
	case kind == ir.AffineSymbol:
		return g.c.AffineSymbol(g.upTo(1))
	case kind == ir.AffineAdd:
		return g.c.AffineBinary(kind, g.affine(dims, depth-1), g.affine(dims, depth-1))
	case kind > ir.AffineAdd:
		return g.c.AffineBinary(kind, g.affine(dims, depth-1), g.affine(0, depth-1))
	}
	return g.c.AffineConstant(int64(g.upTo(8) - 4))
}

func (g generator) attr(depth int) ir.Attr {
	c, number := g.c, g.numberType()
	numbers := func(n int) []num.Value { return several(n, func() num.Value { return g.number(number) }) }
	switch g.upTo(min(depth, 1) * 11) {
	case 1:
		return c.TypedStringAttr(g.text(), oneOf(g, ir.None, number))
	case 2:
		return c.SymbolRefAttr(g.text(), several(g.upTo(2), g.text)...)
	case 3:
		return c.TypeAttr(g.typ(depth - 1))
	case 4:
		number = oneOf(g, ir.I64, ir.F64)
		return c.ArrayAttr([]ir.Attr{g.attr(depth - 1), c.NumberAttr(number, g.number(number))})
	case 5:
		return g.dictionary(depth - 1)
	case 6:
		number = oneOf(g, ir.I1, ir.I8, ir.F32, c.IntegerType(128))
		return c.DenseArrayAttr(number, numbers(g.upTo(3)))
	case 7:
		parts := 1 + g.upTo(1)
		t := c.TensorType(g.shape(0, 1, 2), []ir.Type{number, c.ComplexType(number)}[parts-1], nil)
		n, _ := t.NumElements()
		return c.DenseElementsOf(t, numbers(parts*oneOf(g, 1, int(n)))...)
	case 8:
		return g.affineMap(2)
	case 9:
		return g.location(2)
	case 10:
		return oneOf[ir.Attr](g, ir.Present, c.EnumAttr(toyFlags, uint64(g.upTo(7))), c.OpaqueAttr("gpu", "x<1>", oneOf(g, ir.None, number)))
	}
	return c.NumberAttr(number, g.number(number))
}

func (g generator) dictionary(depth int) *ir.DictionaryAttr {
	return g.c.DictionaryAttr(several(g.upTo(2), func() ir.NamedAttr { return ir.NamedAttr{Name: g.text(), Value: g.attr(depth)} }))
}

func (g generator) location(depth int) ir.Location {
	inner := func() ir.Location { return g.location(depth - 1) }
	switch g.upTo(1 + min(depth, 1)*3) {
	case 1:
		return g.c.FileRangeLoc(ir.FileRange{File: g.text(), Line: 1, Column: 2, EndLine: uint32(g.upTo(2)), EndColumn: uint32(g.upTo(2))})
	case 2:
		return g.c.NameLoc(g.text(), inner())
	case 3:
		return g.c.CallSiteLoc(inner(), inner())
	case 4:
		return g.c.FusedLoc(several(g.upTo(2), inner), oneOf[ir.Attr](g, nil, ir.True))
	}
	return ir.Nowhere
}

func TestAttributesReadBack(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(t *rapid.T) {
		g := generator{t, newContext(t)}
		for _, want := range []ir.Attr{g.attr(3), g.c.TypeAttr(g.typ(3)), g.affineMap(2)} {
			if got, err := syntax.ParseAttr(g.c, source(t, g.c, want.String()), nil); got != want {
				t.Fatalf("%v\nreads back as\n%v (%v)", want, got, err)
			}
		}
	})
}

// What mlir-opt prints for an attribute that we wrote is that attribute.
func TestMLIRReadsTheSameAttributes(t *testing.T) {
	command := exec.CommandContext(t.Context(), irtest.Tool(t, "mlir-opt-22"), "--allow-unregistered-dialect", "--mlir-print-local-scope")
	c := newContext(t)
	attrs := rapid.Custom(func(t *rapid.T) ir.Attr {
		g := generator{t, c}
		return oneOf[ir.Attr](g, g.attr(2), g.affineMap(2))
	})
	// mlir-opt lacks the toy dialect and knows more of the others. It tidies locations, and
	// prints the widest floats and sums inside sums in ways that it reads back differently.
	unfit := regexp.MustCompile(`toy\.|llvm|gpu\.|loc\(|f80|f128|\+ \(`)
	var want []ir.Attr
	var text strings.Builder
	for seed := range 2000 {
		if a := attrs.Example(seed); !unfit.MatchString(a.String()) {
			want = append(want, a)
			fmt.Fprintf(&text, "\"a.op\"() {a = %v} : () -> ()\n", a)
		}
	}
	command.Stdin = strings.NewReader(text.String())
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	op := parse(t, c, string(output)).Region(0).Entry().First()
	for _, a := range want {
		if got := op.Attr("a"); got != a {
			t.Errorf("%v\ncomes back as\n%v", a, got)
		}
		op = op.Next()
	}
}

// An opGenerator draws nests of ops whose values and blocks compete for a few names.
type opGenerator struct {
	generator
	b     *ir.Builder
	names *diag.Source
}

func (g opGenerator) name() diag.Pos { return oneOf(g.generator, diag.NoPos, g.names.Pos(3*g.upTo(4))) }

// fill adds blocks to region, and ops to those. Their operands are chosen
// afterwards, from anywhere in their own region or those around it.
func (g opGenerator) fill(region *ir.Region, depth int) {
	blocks := several(1+g.upTo(2), func() *ir.Block {
		return g.b.NewBlock(region, several(g.upTo(2), g.numberType)...)
	})
	for _, block := range blocks {
		block.SetPos(g.name())
		for i, arg := range block.Args() {
			arg.SetPos(g.name())
			block.SetArgLoc(i, oneOf(g.generator, nil, g.location(1)))
		}
		for range g.upTo(3) {
			def := g.c.UnregisteredOp("x." + oneOf(g.generator, "op", "a b"))
			spec := ir.Spec{
				Operands:   several(g.upTo(2), func() *ir.Value { return ir.NewPlaceholder(ir.I1, diag.NoPos) }),
				Results:    several(g.upTo(3), func() ir.Type { return g.typ(1) }),
				Properties: []ir.Attr{oneOf[ir.Attr](g.generator, nil, g.dictionary(0))},
				Attrs:      g.dictionary(1),
				Successors: several(g.upTo(1), func() *ir.Block { return oneOf(g.generator, blocks...) }),
			}
			for range g.upTo(min(depth, 2)) {
				g.b.AtEnd(block)
				spec.Regions = append(spec.Regions, g.b.NewRegion(def))
				g.fill(spec.Regions[len(spec.Regions)-1], depth-1)
			}
			g.b.AtEnd(block)
			g.b.Loc = oneOf(g.generator, nil, g.location(1))
			for _, result := range g.b.Build(def, &spec).Results() {
				result.SetPos(g.name())
			}
		}
	}
}

func (g opGenerator) connect(region *ir.Region, visible []*ir.Value) {
	for block := range region.Blocks() {
		visible = append(visible, block.Args()...)
		for op := range block.Ops() {
			visible = append(visible, op.Results()...)
		}
	}
	for block := range region.Blocks() {
		for op := range block.Ops() {
			for i := range op.NumOperands() {
				op.Use(i).Set(oneOf(g.generator, visible...))
			}
			for _, nested := range op.Regions() {
				g.connect(nested, slices.Clip(visible))
			}
		}
	}
}

// outline describes all of an op but its names, without the printer's help.
func outline(root *ir.Op) (lines []string) {
	numbers := map[any]int{}
	number := func(thing any) int {
		if numbers[thing] == 0 {
			numbers[thing] = len(numbers) + 1
		}
		return numbers[thing]
	}
	note := func(parts ...any) { lines = append(lines, fmt.Sprintln(parts...)) }
	for op := range root.Walk() {
		note(op.Name(), number(op.Block()), op.Attrs().Entries(), op.Loc(), op.OperandSegments(), op.ResultSegments())
		for i := range op.Def().Properties {
			note("property", op.Property(i))
		}
		for _, v := range op.Operands() {
			note("operand", number(v))
		}
		for _, v := range op.Results() {
			note("result", number(v), v.Type())
		}
		for _, block := range op.Successors() {
			note("successor", number(block))
		}
		for i, region := range op.Regions() {
			note("region", i)
			for block := range region.Blocks() {
				note("block", number(block))
				for j, v := range block.Args() {
					note("argument", number(v), v.Type(), block.ArgLoc(j))
				}
			}
		}
	}
	return lines
}

func TestOpsReadBack(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(t *rapid.T) {
		c := newContext(t)
		g := opGenerator{generator{t, c}, ir.NewBuilder(c), source(t, c, "%a %0 ^a ^0 %_0")}
		module := parse(t, c, `%a = "x.holder"() ({}) : () -> i1`)
		holder := module.Region(0).Entry().First()
		g.fill(holder.Region(0), 2)
		g.connect(holder.Region(0), holder.Results())

		text := printed(t, c, module, g.coin())
		if !slices.Equal(outline(parse(t, c, text)), outline(module)) {
			t.Fatalf("the IR changes when read back from\n%s", text)
		}
	})
}
