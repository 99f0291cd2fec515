package vector

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/syntax"
)

var floats = ir.TypeOf("a vector of floats", func(t *ir.VectorType) bool { return ir.AnyFloat.Allows(t.Elem()) })

// FMA is vector.fma.
var FMA = pure(&ir.OpDef{
	Name:      "vector.fma",
	Doc:       "Gives lhs*rhs + acc in each lane, rounded once.",
	Operands:  []ir.Slot{{Name: "lhs", Type: floats}, {Name: "rhs", Type: floats}, {Name: "acc", Type: floats}},
	Results:   slot("result", floats),
	TypeRules: []ir.TypeRule{ir.SameType("lhs", "rhs", "acc", "result")},
	Format:    "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
	Compute: func(op *ir.Op, result int) (num.Operation, bool) {
		o, ok := computesFMA(op, result)
		return o, ok && o.Supported()
	},
})

var computesFMA = arith.Computes(num.FMA)

// OuterProduct is vector.outerproduct.
var OuterProduct = pure(&ir.OpDef{
	Name:       "vector.outerproduct",
	Doc:        "Multiplies each lane by each lane of another vector, or by a scalar, and combines that with an accumulator.",
	Operands:   []ir.Slot{{Name: "lhs", Type: anyRow}, {Name: "rhs"}, {Name: "acc", Type: withRank, Count: ir.Optional}},
	Results:    slot("result", withRank),
	Properties: []ir.Property{addsByDefault},
	TypeRules:  []ir.TypeRule{ir.SameType("result", "acc")},
	Interfaces: []ir.Implementation{syntax.Custom(parseOuterProduct, printOuterProduct), maskable.With(masksResult)},
	Verify:     keepsElements(verifyOuterProduct),
})

var iteratorAttr = &ir.AttrDef{Name: "vector.iterator_type", Doc: "What a contraction does along a dimension.", Enum: ir.NewEnum("parallel", "reduction")}

const reductionIterator = 1

// The places of Contract's further properties.
const (
	contractMaps = iota + 1
	contractIterators
)

var (
	anyMap = ir.AttrOf[*ir.AffineMapAttr]("an affine map", nil)

	iteratorsProperty = ir.Property{Name: "iterator_types", Kind: ir.ArrayOf(ir.InstanceOf(iteratorAttr))}
	contractionKeys   = []ir.Property{addsByDefault, {Name: "indexing_maps", Kind: ir.ArrayOf(anyMap)}, iteratorsProperty}
)

// Contract is vector.contract.
var Contract = pure(&ir.OpDef{
	Name:       "vector.contract",
	Doc:        "Combines the products of lanes along shared dimensions with an accumulator, as a matrix product does.",
	Operands:   []ir.Slot{{Name: "lhs", Type: withRank}, {Name: "rhs", Type: withRank}, {Name: "acc"}},
	Results:    slot("result", ir.AnyType),
	Properties: contractionKeys,
	Interfaces: []ir.Implementation{syntax.Custom(parseContract, printContract), maskable.With(masksIterations)},
	Verify:     verifyContract,
})

// outerProductOf returns the type of a product of the first dimensions.
func outerProductOf(c *ir.Context, lhs *ir.VectorType, rhs ir.Type) *ir.VectorType {
	dims := dimensionsOf(lhs)[:1]
	if right, ok := rhs.(*ir.VectorType); ok {
		dims = append(dims, dimensionsOf(right)[0])
	}
	return vectorOf(c, lhs.Elem(), dims...)
}

func verifyOuterProduct(c *ir.Context, op *ir.Op) error {
	lhs, result := sourceAndResult(op)
	rhs := op.Operand(1).Type()
	if right, ok := rhs.(*ir.VectorType); ok {
		if right.Rank() != 1 {
			return mismatch(op, "has %v on its right, but needs a scalar or a vector of rank 1", right)
		}
		if isScalable(lhs, 0) && !isScalable(right, 0) {
			return mismatch(op, "has %v on its left, so %v on its right must be scalable too", lhs, right)
		}
	}
	want := outerProductOf(c, lhs, rhs)
	return cmp.Or(sameElements(op, lhs, rhs), sameSizes(op, result, want, 0, want.Rank()), verifyKind(op, result.Elem()))
}

// broadcastDim stands for a result of a map that is the constant 0.
const broadcastDim = -1

// projection returns the dimension that each result of m is, or broadcastDim. It
// reports false if a result is anything else, or if two are the same dimension.
func projection(m *ir.AffineMapAttr) ([]int, bool) {
	dims, seen := make([]int, len(m.Results())), make([]bool, m.NumDims())
	for i, e := range m.Results() {
		switch {
		case e.Kind() == ir.AffineConstant && e.Value() == 0:
			dims[i] = broadcastDim
		case e.Kind() == ir.AffineDim && !seen[e.Value()]:
			dims[i], seen[e.Value()] = int(e.Value()), true
		default:
			return nil, false
		}
	}
	return dims, m.NumSymbols() == 0
}

// A contraction is what the maps of a vector.contract say.
type contraction struct {
	// iterators has, for lhs, rhs and acc, the iterator that runs along each dimension.
	iterators [3][]int
	// space has the dimension that each iterator runs along.
	space []dimension
}

func elemsOf(op *ir.Op, property int) []ir.Attr { return op.Property(property).(*ir.ArrayAttr).Elems() }

func contractionOf(op *ir.Op) (k contraction, err error) {
	maps, count := elemsOf(op, contractMaps), len(elemsOf(op, contractIterators))
	if len(maps) != len(k.iterators) {
		return k, invalid(op, "has %d indexing maps, but needs three: for lhs, rhs and acc", len(maps))
	}
	k.space = make([]dimension, count)
	type source struct {
		vector *ir.VectorType
		dim    int
	}
	sources := make([]source, count)
	for i, attr := range maps {
		m, t := attr.(*ir.AffineMapAttr), op.Operand(i).Type()
		dims, ok := projection(m)
		if !ok || slices.Contains(dims, broadcastDim) || m.NumDims() != count || len(dims) != len(shapeOf(t)) {
			return k, invalid(op, "indexes %v by %v, but needs a map from its %d iterators to %d different ones of them", t, m, count, len(shapeOf(t)))
		}
		k.iterators[i] = dims
		for dim, iterator := range dims {
			vector, first := t.(*ir.VectorType), &sources[iterator]
			if first.vector == nil && i < 2 {
				*first, k.space[iterator].size = source{vector, dim}, vector.Shape()[dim]
			} else if first.vector != nil && vector.Shape()[dim] != k.space[iterator].size {
				return k, differ(op, first.vector, first.dim, vector, dim)
			}
			if i < 2 {
				k.space[iterator].scalable = isScalable(vector, dim)
			}
		}
	}
	if unused := slices.Index(sources, source{}); unused >= 0 {
		return k, invalid(op, "has an iterator, d%d, that runs along neither lhs nor rhs", unused)
	}
	return k, nil
}

func verifyContract(_ *ir.Context, op *ir.Op) error {
	lhs, acc, result := typeOf(op.Operand(0)), op.Operand(2).Type(), op.Result(0).Type()
	if t, ok := lhs.Elem().(*ir.IntegerType); ok && t.Signedness() != ir.Signless {
		return mismatch(op, "multiplies %v, but integers must be signless", lhs)
	}
	k, err := contractionOf(op)
	if err = cmp.Or(sameElements(op, lhs, op.Operand(1).Type()), err); err != nil {
		return err
	}
	contracted := 0
	for i, iterator := range elemsOf(op, contractIterators) {
		if iterator.(*ir.DialectAttr).Enum() == reductionIterator && slices.Contains(k.iterators[0], i) && slices.Contains(k.iterators[1], i) {
			contracted++
		}
	}
	switch {
	case contracted == 0:
		return invalid(op, "needs a reduction iterator that runs along both lhs and rhs")
	case isVector(acc) != (contracted < len(k.space)):
		return mismatch(op, "leaves %d dimensions, so it cannot accumulate into %v", len(k.space)-contracted, acc)
	}
	return cmp.Or(hasType(op, "result", result, acc), verifyKind(op, laneOf(result)))
}
