// Package substitute puts constants in the place of compile-time regions.
package substitute

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/internal/elaborate/readout"
	"github.com/assay/assay/ir"
)

// Substituter works on one module.
type Substituter struct {
	*ir.Rewriter
	symbols ir.Symbols
	// globals lets equal tables share one global.
	globals map[placed]*ir.SymbolRefAttr
	named   int
}

// placed is a table's contents in one symbol table.
type placed struct {
	table    *ir.Op
	contents *ir.DenseElementsAttr
}

// New returns a substituter.
func New(c *ir.Context) *Substituter {
	return &Substituter{Rewriter: ir.NewRewriter(c, nil), globals: map[placed]*ir.SymbolRefAttr{}}
}

// IsConstant reports whether a result of type t becomes a data.constant.
func IsConstant(t ir.Type) bool { return data.FormOf(t) != data.NotData || own.KindOf(t) != own.None }

// Data builds a data.constant, and a copy of it unless t is a borrow. It returns the value of type t, and the constant.
func Data(b *ir.Builder, value ir.Attr, t ir.Type) (*ir.Value, *ir.Op) {
	borrow := data.BuildConstant(b, own.OwnerOf(t), value)
	if borrow.Type() == t {
		return borrow, borrow.Op()
	}
	return b.Value(own.Copy, t, borrow), borrow.Op()
}

// DefineNodes adds the nodes that the results of a region bring, ahead of the function that holds it.
func (s *Substituter) DefineNodes(op *ir.Op, results []ir.Attr) {
	for _, result := range results {
		_, nodes := readout.Split(result)
		for _, node := range nodes {
			s.aheadOfMember(op)
			data.BuildNode(&s.Builder, node.Name, node.Type, node.Contents)
		}
	}
}

// aheadOfMember moves ahead of the member of a symbol table that holds op, with the position of op.
func (s *Substituter) aheadOfMember(op *ir.Op) {
	s.Before(op)
	for table := ir.NearestSymbolTable(op); op.Parent() != table; {
		op = op.Parent()
	}
	s.At(ir.Point{Block: op.Block(), Before: op})
}

// Replace replaces a region by its results, whose nodes must be defined too.
func (s *Substituter) Replace(op *ir.Op, results []ir.Attr) {
	values := make([]*ir.Value, len(results))
	for i, result := range op.Results() {
		s.Before(op)
		values[i] = s.constant(op, results[i], result.Type())
		values[i].SetPos(result.Pos())
	}
	s.Rewriter.Replace(op, values...)
}

func (s *Substituter) constant(op *ir.Op, result ir.Attr, t ir.Type) *ir.Value {
	if IsConstant(t) {
		value, _ := readout.Split(result)
		v, _ := Data(&s.Builder, value, t)
		return v
	}
	switch attr := result.(type) {
	case *ir.DenseElementsAttr:
		if t, ok := t.(*ir.MemRefType); ok {
			return s.table(op, attr, t)
		}
		if attr.Type() != t {
			return s.Value(tensor.Cast, t, arith.Const(&s.Builder, attr))
		}
	case *ir.SymbolRefAttr:
		return s.Build(function.Constant, &ir.Spec{Results: []ir.Type{t}, Properties: []ir.Attr{attr}}).Result(0)
	case *ir.ArrayAttr:
		return complex.Const(&s.Builder, attr, t)
	}
	return arith.Const(&s.Builder, result.(ir.TypedAttr))
}

func (s *Substituter) table(op *ir.Op, contents *ir.DenseElementsAttr, want *ir.MemRefType) *ir.Value {
	if want.Layout() == nil {
		v := s.global(op, contents)
		if v.Type() != ir.Type(want) {
			v = s.Value(memref.Cast, want, v)
		}
		return v
	}
	// MLIR lays out a global's elements densely, whatever its type says.
	c := s.Context()
	laidOut := comptime.TableType(c, want, contents.Shaped().Shape())
	strides, offset, _ := laidOut.Strides()
	return s.Build(memref.ReinterpretCast, &ir.Spec{
		Operands:        []*ir.Value{s.global(op, spread(c, contents, strides, offset))},
		OperandSegments: []int32{1, 0, 0, 0},
		Results:         []ir.Type{want},
		Properties:      []ir.Attr{c.DenseI64Array(offset), c.DenseI64Array(laidOut.Shape()...), c.DenseI64Array(strides...)},
	}).Result(0)
}

// spread returns a row that has the contents where the strides and the offset put them, and zero between.
func spread(c *ir.Context, contents *ir.DenseElementsAttr, strides []int64, offset int64) *ir.DenseElementsAttr {
	shape, elem := contents.Shaped().Shape(), contents.Shaped().Elem()
	place := func(n int64) int64 {
		at := offset
		for dim, size := range slices.Backward(shape) {
			at, n = at+n%size*strides[dim], n/size
		}
		return at
	}
	count, length, size := contents.Len(), int64(0), int64(ir.PackedSize(elem))
	if count > 0 {
		length = place(int64(count-1)) + 1
	}
	row := make([]byte, length*size)
	for n := range count {
		copy(row[place(int64(n))*size:][:size], contents.Bytes()[int64(n)*size%max(1, int64(len(contents.Bytes()))):])
	}
	return c.DenseElementsAttr(c.TensorType([]int64{length}, elem, nil), row)
}

// global builds, ahead of op, a memref.get_global of a constant that has the contents.
func (s *Substituter) global(op *ir.Op, contents *ir.DenseElementsAttr) *ir.Value {
	static := s.Context().MemRefType(contents.Shaped().Shape(), contents.Shaped().Elem(), nil, nil)
	key := placed{ir.NearestSymbolTable(op), contents}
	if s.globals[key] == nil {
		s.globals[key] = s.define(op, key, static)
	}
	s.Before(op)
	return s.Build(memref.GetGlobal, &ir.Spec{Results: []ir.Type{static}, Properties: []ir.Attr{s.globals[key]}}).Result(0)
}

// define makes a constant global, ahead of the function that holds op.
func (s *Substituter) define(op *ir.Op, key placed, t *ir.MemRefType) *ir.SymbolRefAttr {
	c, name := s.Context(), ""
	for ; name == "" || s.symbols.In(key.table, name) != nil; s.named++ {
		name = fmt.Sprint("__table", s.named)
	}
	s.aheadOfMember(op)
	s.Build(memref.Global, &ir.Spec{
		Properties: []ir.Attr{c.StringAttr(name), c.StringAttr(ir.Private), c.TypeAttr(t), key.contents, ir.Present},
	})
	return c.SymbolRefAttr(name)
}
