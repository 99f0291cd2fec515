package vector

import (
	"cmp"
	"math"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

const castFormat = "$source attr-dict `:` type($source) `to` type($result)"

// ShapeCast is vector.shape_cast.
var ShapeCast = pure(&ir.OpDef{
	Name:     "vector.shape_cast",
	Doc:      "Gives the same lanes, in the same order, another shape.",
	Operands: slot("source", anyVector),
	Results:  slot("result", anyVector),
	Format:   castFormat,
	Verify:   keepsElements(verifyShapeCast),
})

// BitCast is vector.bitcast.
var BitCast = pure(&ir.OpDef{
	Name:     "vector.bitcast",
	Doc:      "Reads the bits along the last dimension as lanes of another type.",
	Operands: slot("source", anyVector),
	Results:  slot("result", anyVector),
	Format:   castFormat,
	Verify:   verifyBitCast,
})

// Shuffle is vector.shuffle.
var Shuffle = pure(&ir.OpDef{
	Name:       "vector.shuffle",
	Doc:        "Picks entries along the first dimension of two vectors, laid end to end.",
	Operands:   []ir.Slot{{Name: "v1", Type: fixedVector}, {Name: "v2", Type: fixedVector}},
	Results:    slot("vector", withRank),
	Properties: []ir.Property{{Name: "mask", Kind: i64Array}},
	Interfaces: []ir.Implementation{syntax.Custom(parseShuffle, printShuffle)},
	Verify:     verifyShuffle,
})

// Transpose is vector.transpose.
var Transpose = pure(&ir.OpDef{
	Name:       "vector.transpose",
	Doc:        "Permutes the dimensions of a vector.",
	Operands:   slot("vector", anyVector),
	Results:    slot("result", anyVector),
	Properties: []ir.Property{{Name: "permutation", Kind: i64Array}},
	Format:     "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
	Verify:     keepsElements(verifyTranspose),
})

// Interleave is vector.interleave.
var Interleave = pure(&ir.OpDef{
	Name:      "vector.interleave",
	Doc:       "Takes lanes from two vectors in turn, along the last dimension.",
	Operands:  []ir.Slot{{Name: "lhs", Type: anyVector}, {Name: "rhs", Type: anyVector}},
	Results:   slot("result", withRank),
	TypeRules: []ir.TypeRule{ir.SameType("lhs", "rhs"), derived("lhs", "result", "an operand's type with its last dimension doubled", doubled)},
	Format:    "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
})

// Deinterleave is vector.deinterleave.
var Deinterleave = pure(&ir.OpDef{
	Name: "vector.deinterleave",
	Doc:  "Gives the even and the odd lanes along the last dimension.",
	Operands: slot("source", ir.TypeOf("a vector whose last dimension is even", func(t *ir.VectorType) bool {
		return t.Rank() > 0 && t.Shape()[t.Rank()-1]%2 == 0
	})),
	Results:   []ir.Slot{{Name: "res1", Type: withRank}, {Name: "res2", Type: withRank}},
	TypeRules: []ir.TypeRule{ir.SameType("res1", "res2"), derived("source", "res1", "the source's type with its last dimension halved", halved)},
	Format:    "$source attr-dict `:` type($source) `->` type($res1)",
})

var (
	i64List = ir.ArrayOf(anyI64)

	offsetsProperty = ir.Property{Name: "offsets", Kind: i64List}
	stridesProperty = ir.Property{Name: "strides", Kind: i64List}
)

// The places of the properties of a strided slice. One that is inserted has no sizes.
const (
	sliceOffsets = iota
	sliceStrides
	sliceSizes
)

// ExtractStridedSlice is vector.extract_strided_slice.
var ExtractStridedSlice = pure(&ir.OpDef{
	Name:       "vector.extract_strided_slice",
	Doc:        "Gives a block of a vector.",
	Operands:   slot("source", withRank),
	Results:    slot("result", withRank),
	Properties: []ir.Property{offsetsProperty, stridesProperty, {Name: "sizes", Kind: i64List}},
	Format:     castFormat,
	Verify:     verifyExtractSlice,
})

// InsertStridedSlice is vector.insert_strided_slice.
var InsertStridedSlice = pure(&ir.OpDef{
	Name:       "vector.insert_strided_slice",
	Doc:        "Gives a vector with a block of it replaced.",
	Operands:   []ir.Slot{{Name: "valueToStore", Type: withRank}, {Name: "dest", Type: withRank}},
	Results:    slot("result", withRank),
	Properties: []ir.Property{offsetsProperty, stridesProperty},
	TypeRules:  []ir.TypeRule{ir.SameType("dest", "result")},
	Format:     "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)",
	Verify:     keepsElements(verifyInsertSlice),
})

// ShuffleMask returns the entry that a Shuffle picks for each of its result's, or Poisoned.
func ShuffleMask(op *ir.Op) []int64 { return integers(op, 0) }

func doubled(c *ir.Context, t *ir.VectorType) ir.Type {
	dims := dimensionsOf(t)
	if len(dims) == 0 {
		dims = []dimension{{size: 1}}
	}
	last := &dims[len(dims)-1]
	if last.size > math.MaxInt64/2 {
		return nil
	}
	last.size *= 2
	return vectorOf(c, t.Elem(), dims...)
}

func halved(c *ir.Context, t *ir.VectorType) ir.Type {
	dims := dimensionsOf(t)
	if len(dims) == 0 || dims[len(dims)-1].size < 2 {
		return nil
	}
	dims[len(dims)-1].size /= 2
	return vectorOf(c, t.Elem(), dims...)
}

// product wraps round for a shape whose lanes cannot be counted, as MLIR's does.
func product(sizes []int64) int64 {
	n := int64(1)
	for _, size := range sizes {
		n *= size
	}
	return n
}

func numScalable(t *ir.VectorType) (n int) {
	for _, scalable := range t.Scalable() {
		if scalable {
			n++
		}
	}
	return n
}

func verifyShapeCast(_ *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	if from, to := product(source.Shape()), product(result.Shape()); from != to {
		return mismatch(op, "turns %v into %v, but they have %d and %d lanes", source, result, from, to)
	}
	if from, to := numScalable(source), numScalable(result); from != to {
		return mismatch(op, "turns %v into %v, but they have %d and %d scalable dimensions", source, result, from, to)
	}
	return nil
}

func verifyBitCast(_ *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	if err := sameSizes(op, source, result, 0, source.Rank()-1); err != nil {
		return err
	}
	if from, to := rowBits(source), rowBits(result); from != to {
		return mismatch(op, "turns %v into %v, but their last dimensions hold %d and %d bits", source, result, from, to)
	}
	return nil
}

// entries counts what a shuffle may pick from t.
func entries(t *ir.VectorType) int64 {
	if t.Rank() == 0 {
		return 1
	}
	return t.Shape()[0]
}

func shuffled(c *ir.Context, first *ir.VectorType, picks int) *ir.VectorType {
	return c.VectorType(slices.Concat([]int64{int64(picks)}, first.Shape()[min(1, first.Rank()):]), first.Elem(), nil)
}

func verifyShuffle(c *ir.Context, op *ir.Op) error {
	first, second, mask := typeOf(op.Operand(0)), typeOf(op.Operand(1)), ShuffleMask(op)
	if err := cmp.Or(sameElements(op, first, second), sameSizes(op, first, second, 1, first.Rank())); err != nil {
		return err
	}
	if len(mask) == 0 {
		return invalid(op, emptyShuffle)
	}
	for i, pick := range mask {
		if pick < Poisoned || pick-entries(first) >= entries(second) {
			return invalid(op, "picks entry %d at place %d of its mask, but %v and %v have %d between them",
				pick, i, first, second, entries(first)+entries(second))
		}
	}
	return hasType(op, "result", op.Result(0).Type(), shuffled(c, first, len(mask)))
}

const emptyShuffle = "has an empty mask, but must pick at least one entry"

func verifyTranspose(_ *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	order := integers(op, 0)
	if err := cmp.Or(sameSizes(op, source, result, 0, 0), hasCount(op, "dimensions in the permutation", len(order), source.Rank(), source)); err != nil {
		return err
	}
	seen := make([]bool, len(order))
	for to, from := range order {
		if from < 0 || from >= int64(len(order)) || seen[from] {
			return invalid(op, "has %v, but needs a permutation of the dimensions from 0 to %d", order, len(order)-1)
		}
		if seen[from] = true; source.Shape()[from] != result.Shape()[to] {
			return differ(op, source, int(from), result, to)
		}
	}
	return nil
}

// verifyBlock checks that a block, given for the leading dimensions of whole, lies within it and has unit strides.
func verifyBlock(op *ir.Op, whole *ir.VectorType, sizes []int64) error {
	for dim, offset := range integers(op, sliceOffsets) {
		if size, limit := sizes[dim], whole.Shape()[dim]; offset < 0 || size < 1 || size > limit-offset {
			return invalid(op, "takes %d lanes from offset %d in dimension %d of %v, which has %d", size, offset, dim, whole, limit)
		}
	}
	if strides := integers(op, sliceStrides); slices.ContainsFunc(strides, func(stride int64) bool { return stride != 1 }) {
		return invalid(op, "has the strides %v, but each must be 1", strides)
	}
	return nil
}

func verifyExtractSlice(c *ir.Context, op *ir.Op) error {
	source, result := sourceAndResult(op)
	offsets, sizes, strides := integers(op, sliceOffsets), integers(op, sliceSizes), integers(op, sliceStrides)
	if len(sizes) != len(offsets) || len(strides) != len(offsets) || len(offsets) > source.Rank() {
		return invalid(op, "has %d offsets, %d sizes and %d strides, but needs equally many, and for %v at most %d",
			len(offsets), len(sizes), len(strides), source, source.Rank())
	}
	if err := verifyBlock(op, source, sizes); err != nil {
		return err
	}
	dims := dimensionsOf(source)
	for i, size := range sizes {
		if dims[i].scalable && size != dims[i].size {
			return invalid(op, "takes %d lanes in dimension %d of %v, but must take all of a scalable one", size, i, source)
		}
		dims[i].size = size
	}
	return hasType(op, "result", result, vectorOf(c, source.Elem(), dims...))
}

// padded gives a shape leading dimensions of size 1, up to a rank.
func padded(shape []int64, rank int) []int64 {
	return slices.Concat(slices.Repeat([]int64{1}, rank-len(shape)), shape)
}

func verifyInsertSlice(_ *ir.Context, op *ir.Op) error {
	part, dest := sourceAndResult(op)
	added := dest.Rank() - part.Rank()
	if added < 0 {
		return mismatch(op, "puts %v into %v, whose rank is lower", part, dest)
	}
	if err := cmp.Or(
		hasCount(op, "offsets", len(integers(op, sliceOffsets)), dest.Rank(), dest),
		hasCount(op, "strides", len(integers(op, sliceStrides)), part.Rank(), part),
	); err != nil {
		return err
	}
	around := dimensionsOf(dest)[added:]
	for i, dim := range dimensionsOf(part) {
		if (dim.scalable || around[i].scalable) && dim != around[i] {
			return differ(op, part, i, dest, added+i)
		}
	}
	return verifyBlock(op, dest, padded(part.Shape(), dest.Rank()))
}
