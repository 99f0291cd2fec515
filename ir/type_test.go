package ir_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func TestStrides(t *testing.T) {
	const dyn = ir.Dynamic
	c := ir.NewContext(nil)
	d0, d1, s0, four := c.AffineDim(0), c.AffineDim(1), c.AffineSymbol(0), c.AffineConstant(4)
	sum := func(x, y *ir.AffineExpr) *ir.AffineExpr { return c.AffineBinary(ir.AffineAdd, x, y) }
	product := func(x, y *ir.AffineExpr) *ir.AffineExpr { return c.AffineBinary(ir.AffineMul, x, y) }
	mapped := func(results ...*ir.AffineExpr) *ir.MemRefType {
		return c.MemRefType([]int64{2, 3}, ir.I8, c.AffineMapAttr(2, 1, results), nil)
	}
	for typ, want := range map[*ir.MemRefType][]int64{ // the strides, then the offset
		c.MemRefType(nil, ir.I8, nil, nil):                                        {0},
		c.MemRefType([]int64{2, dyn, 3, 4}, ir.I8, nil, nil):                      {dyn, 12, 4, 1, 0},
		c.MemRefType([]int64{2, 0}, ir.I8, nil, nil):                              {dyn, 1, 0},
		c.MemRefType([]int64{2, 1 << 40, 1 << 40}, ir.I8, nil, nil):               {dyn, 1 << 40, 1, 0},
		c.MemRefType([]int64{2}, ir.I8, c.StridedLayoutAttr([]int64{-3}, 7), nil): {-3, 7},

		mapped(d0, d1): {3, 1, 0},
		mapped(product(sum(sum(d0, d1), four), four)): {4, 4, 16},
		mapped(sum(sum(product(d0, s0), d1), s0)):     {dyn, 1, dyn},
		mapped(d1, d0): nil,
		mapped(c.AffineBinary(ir.AffineMod, d0, four)):   nil,
		c.UnrankedMemRefType(ir.I8, c.StringAttr("far")): nil,
	} {
		strides, offset, ok := typ.Strides()
		if ok != (want != nil) || ok && !slices.Equal(append(slices.Clone(strides), offset), want) {
			t.Errorf("%v has strides %v and offset %d (%v), want %v", typ, strides, offset, ok, want)
		}
	}
}

func TestEqualThingsAreOne(t *testing.T) {
	c := ir.NewContext(nil)
	build := func() []fmt.Stringer {
		pair := c.TensorType([]int64{2}, ir.I8, nil)
		return []fmt.Stringer{
			c.IntegerType(7), c.IntegerTypeOf(7, ir.Unsigned), c.FloatType(num.F80),
			c.FunctionType([]ir.Type{pair}, nil), c.FunctionType(nil, []ir.Type{pair}), c.TupleType(pair),
			c.IntAttr(c.IntegerType(100), -1), c.IntAttr(c.IntegerType(100), 1), c.IntAttr(c.Index(), 1),
			c.SymbolRefAttr("a", "bc"), c.SymbolRefAttr("ab", "c"),
			c.DenseElementsOf(pair, num.Word(1), num.Word(2)), c.DenseElementsOf(pair, num.Word(1)),
		}
	}
	var results [4][]fmt.Stringer
	var builders sync.WaitGroup
	for i := range results {
		builders.Go(func() { results[i] = build() })
	}
	builders.Wait()
	for _, result := range results {
		for i, thing := range result {
			if at := slices.Index(results[0], thing); at != i {
				t.Errorf("%v is equal to thing %d, want %d", thing, at, i)
			}
		}
	}
}
