package comptime

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
)

// find lists the ops of one kind in the order of a walk.
func find(module *ir.Op, def *ir.OpDef) (ops []*ir.Op) {
	for op := range module.Walk() {
		if op.Def() == def {
			ops = append(ops, op)
		}
	}
	return ops
}

// Provide gives the results to a program of the module that was run, or of a clone of it.
func (o *Outcome) Provide(module *ir.Op, program *eval.Program) {
	for i, op := range find(module, comptime.Eval) {
		program.Provide(op, o.results[i])
	}
}

// Results looks up those of the regions of the module that was run, or of a clone of it.
// It has the form of abstract.Options.Evaluate.
func (o *Outcome) Results(module *ir.Op) func(*ir.Op, []ir.Attr) []ir.Attr {
	results := map[*ir.Op][]ir.Attr{}
	for i, op := range find(module, comptime.Eval) {
		results[op] = o.results[i]
	}
	return func(op *ir.Op, _ []ir.Attr) []ir.Attr { return results[op] }
}

// Substitute replaces each region of the module that was run, or of a clone of
// it, by its results, and erases the assertions. The outcome must have no errors.
func (o *Outcome) Substitute(c *ir.Context, module *ir.Op) {
	s := substituter{Rewriter: ir.NewRewriter(c, nil), globals: map[placed]*ir.SymbolRefAttr{}}
	// An outer region comes first, and takes those within it along.
	for i, op := range find(module, comptime.Eval) {
		if op.Block() != nil {
			s.replace(op, o.results[i])
		}
	}
	for _, op := range find(module, comptime.Assert) {
		op.Erase()
	}
}

type substituter struct {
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

func (s *substituter) replace(op *ir.Op, results []ir.Attr) {
	values := make([]*ir.Value, len(results))
	for i, result := range op.Results() {
		s.Before(op)
		switch attr := results[i].(type) {
		case *ir.DenseElementsAttr:
			if t, ok := result.Type().(*ir.MemRefType); ok {
				values[i] = s.table(op, attr, t)
			} else if values[i] = arith.Const(&s.Builder, attr); attr.Type() != result.Type() {
				values[i] = s.Value(tensor.Cast, result.Type(), values[i])
			}
		case *ir.SymbolRefAttr:
			values[i] = s.Build(function.Constant, &ir.Spec{Results: []ir.Type{result.Type()}, Properties: []ir.Attr{attr}}).Result(0)
		case *ir.ArrayAttr:
			values[i] = complex.Const(&s.Builder, attr, result.Type())
		case ir.TypedAttr:
			values[i] = arith.Const(&s.Builder, attr)
		}
		values[i].SetPos(result.Pos())
	}
	s.Replace(op, values...)
}

func (s *substituter) table(op *ir.Op, contents *ir.DenseElementsAttr, want *ir.MemRefType) *ir.Value {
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
func (s *substituter) global(op *ir.Op, contents *ir.DenseElementsAttr) *ir.Value {
	static := s.Context().MemRefType(contents.Shaped().Shape(), contents.Shaped().Elem(), nil, nil)
	key := placed{ir.NearestSymbolTable(op), contents}
	if s.globals[key] == nil {
		s.globals[key] = s.define(op, key, static)
	}
	s.Before(op)
	return s.Build(memref.GetGlobal, &ir.Spec{Results: []ir.Type{static}, Properties: []ir.Attr{s.globals[key]}}).Result(0)
}

// define makes a constant global, ahead of the function that holds op.
func (s *substituter) define(op *ir.Op, key placed, t *ir.MemRefType) *ir.SymbolRefAttr {
	c, name := s.Context(), ""
	for ; name == "" || s.symbols.In(key.table, name) != nil; s.named++ {
		name = fmt.Sprint("__table", s.named)
	}
	for op.Parent() != key.table {
		op = op.Parent()
	}
	s.At(ir.Point{Block: op.Block(), Before: op})
	s.Build(memref.Global, &ir.Spec{
		Properties: []ir.Attr{c.StringAttr(name), c.StringAttr(ir.Private), c.TypeAttr(t), key.contents, ir.Present},
	})
	return c.SymbolRefAttr(name)
}
