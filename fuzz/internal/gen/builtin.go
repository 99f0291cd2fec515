package gen

import (
	"pgregory.net/rapid"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A drawer draws builtin types and attributes straight from rapid, so that they shrink part by part.
type drawer struct {
	t     *rapid.T
	c     *ir.Context
	depth int
}

// Types generates valid builtin types.
func Types(c *ir.Context) *rapid.Generator[ir.Type] {
	return rapid.Custom(func(t *rapid.T) ir.Type { return drawer{t, c, 3}.typ() })
}

// Attrs generates valid builtin attributes.
func Attrs(c *ir.Context) *rapid.Generator[ir.Attr] {
	return rapid.Custom(func(t *rapid.T) ir.Attr { return drawer{t, c, 3}.attr() })
}

func (d drawer) between(least, most int) int { return rapid.IntRange(least, most).Draw(d.t, "number") }
func (d drawer) flip() bool                  { return rapid.Bool().Draw(d.t, "choice") }
func (d drawer) inner() drawer               { return drawer{d.t, d.c, d.depth - 1} }

func (d drawer) text() string {
	if d.flip() {
		return string(rapid.SliceOf(rapid.Byte()).Draw(d.t, "bytes"))
	}
	return rapid.String().Draw(d.t, "text")
}

func (d drawer) name() string {
	if d.flip() {
		return "n" + d.text()
	}
	return rapid.SampledFrom([]string{"a", "b.c", "_1", "true", "i32"}).Draw(d.t, "name")
}

func several[T any](d drawer, least int, draw func() T) []T {
	return mapped(make([]struct{}, d.between(least, 3)), func(struct{}) T { return draw() })
}

// either draws from one of the choices. Once depth is spent, it is from the first few, which do not nest.
func either[T any](d drawer, leaves int, choices ...func() T) T {
	if d.depth <= 0 {
		choices = choices[:leaves]
	}
	return choices[d.between(0, len(choices)-1)]()
}

func (d drawer) integer() ir.Type {
	return d.c.IntegerTypeOf(d.between(1, 300), ir.Signedness(d.between(0, 2)))
}

func (d drawer) float() ir.Type {
	return d.c.FloatType(rapid.SampledFrom(num.Formats).Draw(d.t, "format"))
}

func (d drawer) number() ir.Type {
	return either(d, 3, d.integer, d.float, func() ir.Type { return d.c.Index() })
}

func (d drawer) complex() ir.Type { return d.c.ComplexType(either(d, 2, d.float, d.integer)) }

func (d drawer) extent(least int) int64 {
	if d.flip() {
		return ir.Dynamic
	}
	return int64(d.between(least, 1000))
}

func (d drawer) shape() []int64 { return several(d, 0, func() int64 { return d.extent(0) }) }

func (d drawer) smallShape() []int64 {
	return several(d, 0, func() int64 { return int64(d.between(1, 3)) })
}

func (d drawer) vector() ir.Type {
	shape := d.smallShape()
	return d.c.VectorType(shape, d.number(), mapped(shape, func(int64) bool { return d.flip() }))
}

func (d drawer) element() ir.Type { return either(d, 3, d.number, d.complex, d.vector) }

func (d drawer) layout(rank int) ir.Attr {
	strides := mapped(make([]int64, rank), func(int64) int64 { return d.extent(1) })
	return d.c.StridedLayoutAttr(strides, d.extent(0))
}

func (d drawer) memref() ir.Type {
	elem, shape := either(d, 1, d.element, d.inner().memref), d.shape()
	none := func() ir.Attr { return nil }
	space := either(d, 3, none,
		func() ir.Attr { return d.c.IntAttr(ir.I64, int64(d.between(1, 9))) },
		func() ir.Attr { return d.c.StringAttr(d.name()) })
	if d.between(0, 4) == 4 {
		return d.c.UnrankedMemRefType(elem, space)
	}
	layout := either(d, 3, none, func() ir.Attr { return d.layout(len(shape)) }, func() ir.Attr { return d.affineMap(len(shape)) })
	return d.c.MemRefType(shape, elem, layout, space)
}

func (d drawer) typ() ir.Type {
	types := func() []ir.Type { return several(d, 0, d.inner().typ) }
	return either(d, 2, d.element, func() ir.Type { return ir.None },
		d.memref,
		func() ir.Type { return d.c.TensorType(d.shape(), d.element(), nil) },
		func() ir.Type { return d.c.FunctionType(types(), types()) },
		func() ir.Type { return d.c.TupleType(types()...) },
		func() ir.Type { return d.c.TensorType(d.shape(), d.element(), d.c.StringAttr(d.name())) },
		func() ir.Type { return d.c.UnrankedTensorType(d.element()) },
	)
}

// bits draws a value of a number type, often a boundary one.
func (d drawer) bits(t ir.Type) num.Value {
	scalar, rolls := scalarOf(t), dice(rapid.Uint64().Draw(d.t, "bits"))
	if scalar.Format == nil || scalar.Format != num.F80 && d.flip() {
		return rolls.integerBits(scalar.Width)
	}
	return rolls.floatBits(scalar.Format)
}

func (d drawer) numbers(t ir.Type, count int64) []num.Value {
	return mapped(make([]int, count), func(int) num.Value { return d.bits(t) })
}

func (d drawer) dense() ir.Attr {
	shape, part := d.smallShape(), either(d, 2, d.integer, d.float)
	elem, count := part, int64(1)
	if d.flip() {
		count = product(shape)
	}
	if scalarOf(part).Width > 1 && d.between(0, 3) == 3 {
		elem, count = d.c.ComplexType(part), 2*count
	}
	return d.c.DenseElementsOf(d.c.TensorType(shape, elem, nil), d.numbers(part, count)...)
}

func (d drawer) sparse() ir.Attr {
	elem, size := d.number(), int64(d.between(2, 50))
	at := d.c.DenseElementsOf(d.c.TensorType([]int64{2, 1}, ir.I64, nil), num.Word(0), num.Word(uint64(size-1)))
	held := d.c.DenseElementsOf(d.c.TensorType([]int64{2}, elem, nil), d.numbers(elem, 2)...)
	return d.c.SparseElementsAttr(d.c.TensorType([]int64{size}, elem, nil), at, held)
}

func (d drawer) affineExpr(dims, symbols int) *ir.AffineExpr {
	constant := func(least int) *ir.AffineExpr { return d.c.AffineConstant(int64(d.between(least, 20))) }
	operand := func() *ir.AffineExpr { return d.inner().affineExpr(dims, symbols) }
	return either(d, 1,
		func() *ir.AffineExpr {
			switch i := d.between(0, dims+symbols); {
			case i < dims:
				return d.c.AffineDim(i)
			case i < dims+symbols:
				return d.c.AffineSymbol(i - dims)
			}
			return constant(-20)
		},
		func() *ir.AffineExpr { return d.c.AffineBinary(ir.AffineAdd, operand(), operand()) },
		func() *ir.AffineExpr { return d.c.AffineBinary(ir.AffineMul, operand(), constant(-20)) },
		func() *ir.AffineExpr {
			kinds := []ir.AffineKind{ir.AffineMod, ir.AffineFloorDiv, ir.AffineCeilDiv}
			return d.c.AffineBinary(kinds[d.between(0, 2)], operand(), constant(1))
		})
}

func (d drawer) affineMap(dims int) ir.Attr {
	symbols := d.between(0, 2)
	return d.c.AffineMapAttr(dims, symbols, several(d, 1, func() *ir.AffineExpr { return d.affineExpr(dims, symbols) }))
}

func (d drawer) integerSet() ir.Attr {
	dims, symbols := d.between(0, 2), d.between(0, 2)
	return d.c.IntegerSetAttr(dims, symbols, several(d, 1, func() ir.AffineConstraint {
		return ir.AffineConstraint{Expr: d.affineExpr(dims, symbols), Equality: d.flip()}
	}))
}

func (d drawer) location() ir.Location {
	inner := d.inner().location
	return either(d, 2,
		func() ir.Location { return ir.Nowhere },
		func() ir.Location {
			return d.c.FileLoc(d.text(), uint32(d.between(0, 9999)), uint32(d.between(0, 200)))
		},
		func() ir.Location { return d.c.NameLoc(d.text(), inner()) },
		func() ir.Location { return d.c.CallSiteLoc(inner(), inner()) },
		func() ir.Location {
			return d.c.FusedLoc([]ir.Location{d.c.NameLoc("first", inner()), d.c.NameLoc("second", inner())}, nil)
		})
}

func (d drawer) attr() ir.Attr {
	return either(d, 5,
		func() ir.Attr { t := d.number(); return d.c.NumberAttr(t, d.bits(t)) },
		func() ir.Attr { return d.c.StringAttr(d.text()) },
		func() ir.Attr { return ir.Present },
		d.dense,
		func() ir.Attr { return d.c.SymbolRefAttr(d.name(), several(d, 0, d.name)...) },
		func() ir.Attr { return d.c.ArrayAttr(several(d, 0, d.inner().attr)) },
		func() ir.Attr {
			return d.c.DictionaryAttr(several(d, 0, func() ir.NamedAttr { return ir.NamedAttr{Name: d.name(), Value: d.inner().attr()} }))
		},
		func() ir.Attr { return d.c.TypeAttr(d.inner().typ()) },
		func() ir.Attr {
			elem := rapid.SampledFrom([]ir.Type{ir.I64, ir.I1, ir.I8, ir.I16, ir.I32, ir.F32, ir.F64}).Draw(d.t, "element")
			return d.c.DenseArrayAttr(elem, d.numbers(elem, int64(d.between(0, 5))))
		},
		func() ir.Attr { return d.affineMap(d.between(0, 3)) },
		d.integerSet,
		func() ir.Attr { return d.layout(d.between(0, 3)) },
		d.sparse,
		func() ir.Attr { return d.location() },
		func() ir.Attr { return d.c.TypedStringAttr(d.text(), d.number()) },
	)
}
