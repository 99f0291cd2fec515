package vector

import (
	"cmp"
	"slices"

	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// The places of a transfer's properties.
const (
	transferMap = iota
	transferInBounds
)

var (
	transferProperties = []ir.Property{{Name: "permutation_map", Kind: anyMap}, {Name: "in_bounds", Kind: ir.ArrayOf(ir.AnyBool)}}
	optionalMask       = ir.Slot{Name: "mask", Type: rankedMask, Count: ir.Optional}
	transferInterfaces = []ir.Implementation{syntax.Custom(parseTransfer, printTransfer), maskable.With(masksTransfer)}
)

// TransferRead is vector.transfer_read.
var TransferRead = ir.Define(&ir.OpDef{
	Name:       "vector.transfer_read",
	Doc:        "Reads a block of a memref or a tensor, permuted or broadcast, and pads what is masked or past its end.",
	Operands:   []ir.Slot{readFrom(container), extent.Indices("indices"), {Name: "padding"}, optionalMask},
	Results:    slot("vector", anyVector),
	Properties: transferProperties,
	Traits:     []*ir.Trait{ir.OperandSegments},
	Interfaces: transferInterfaces,
	Effects:    ir.Reads,
	Verify:     verifyTransfer,
})

// TransferWrite is vector.transfer_write.
var TransferWrite = ir.Define(&ir.OpDef{
	Name:       "vector.transfer_write",
	Doc:        "Writes a block of a memref or a tensor, perhaps permuted, less what is masked or past its end.",
	Operands:   []ir.Slot{{Name: "valueToStore", Type: anyVector}, writtenTo(container), extent.Indices("indices"), optionalMask},
	Results:    updatedTensor,
	Properties: transferProperties,
	Traits:     []*ir.Trait{ir.OperandSegments},
	Interfaces: transferInterfaces,
	Effects:    ir.Writes,
	Verify:     verifyTransfer,
})

// maskSlot is the place of a transfer's mask among its slots.
const maskSlot = 3

// baseSlot is 0 for an op that reads and 1 for one that writes, as what it writes comes first.
func baseSlot(def *ir.OpDef) int {
	if def.Effects == ir.Reads {
		return 0
	}
	return 1
}

// A transfer is the parts of a TransferRead or a TransferWrite.
type transfer struct {
	base, vector  *ir.Value
	indices       []*ir.Value
	padding, mask *ir.Value // each may be nil
	permutation   *ir.AffineMapAttr
	inBounds      []ir.Attr
}

func transferOf(op *ir.Op) transfer {
	base := baseSlot(op.Def())
	t := transfer{
		base: op.Operand(base), vector: op.Operand(0), indices: op.OperandGroup(base + 1),
		permutation: op.Property(transferMap).(*ir.AffineMapAttr), inBounds: elemsOf(op, transferInBounds),
	}
	if base == 0 {
		t.vector, t.padding = op.Result(0), op.Operand(1+len(t.indices))
	}
	if op.OperandSpan(maskSlot).Len() > 0 {
		t.mask = fromEnd(op, 1)
	}
	return t
}

// minorIdentity returns the map from some dimensions to the last of them.
func minorIdentity(c *ir.Context, dims, results int) *ir.AffineMapAttr {
	last := make([]*ir.AffineExpr, results)
	for i := range last {
		last[i] = c.AffineDim(dims - results + i)
	}
	return c.AffineMapAttr(dims, 0, last)
}

// maskOrder returns the dimensions of a vector that are not broadcast, in the order of the base's that they run along.
func maskOrder(along []int) (order []int) {
	for dim, baseDim := range along {
		if baseDim != broadcastDim {
			order = append(order, dim)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(along[a], along[b]) })
	return order
}

// transferMask returns the type of the mask for a vector whose leading dimensions run along those of a base.
func transferMask(c *ir.Context, t *ir.VectorType, along []int) *ir.VectorType {
	if order := maskOrder(along); len(order) > 0 {
		return vectorOf(c, ir.I1, chosen(dimensionsOf(t), order)...)
	}
	return vectorOf(c, ir.I1, dimension{size: 1})
}

const badPermutation = "has the map %v, but needs one without symbols whose results are different dimensions, or 0"

func verifyTransfer(c *ir.Context, op *ir.Op) error {
	t := transferOf(op)
	base, moved := containerOf(t.base), typeOf(t.vector)
	along, ok := projection(t.permutation)
	switch elemBits := rowBits(base.Elem()); {
	case op.Attr("masked") != nil:
		return invalid(op, "has the attribute 'masked', which is gone; use 'in_bounds'")
	case !ok:
		return invalid(op, badPermutation, t.permutation)
	case t.padding == nil && slices.Contains(along, broadcastDim):
		return invalid(op, "has the map %v, but only a read can broadcast", t.permutation)
	case elemBits != 0 && rowBits(moved)%elemBits != 0, len(shapeOf(base.Elem())) > moved.Rank():
		return mismatch(op, "moves %v, which is no whole number of the elements of %v", moved, base)
	case t.mask != nil && isVector(base.Elem()):
		return invalid(op, "cannot have a mask, as the elements of %v are vectors", base)
	case t.padding != nil && !isVector(base.Elem()) && !ir.IsNumber(base.Elem()):
		return mismatch(op, "reads %v, whose elements cannot be lanes", base)
	}
	if err := cmp.Or(
		hasCount(op, "indices", len(t.indices), base.Rank(), base),
		hasCount(op, "dimensions in the map", t.permutation.NumDims(), base.Rank(), base),
		hasCount(op, "results in the map", len(along), moved.Rank()-len(shapeOf(base.Elem())), moved),
		hasCount(op, "entries in 'in_bounds'", len(t.inBounds), len(along), moved),
	); err != nil {
		return err
	}
	if t.mask != nil {
		if err := hasType(op, "mask", t.mask.Type(), transferMask(c, moved, along)); err != nil {
			return err
		}
	}
	if t.padding != nil {
		return hasType(op, "padding", t.padding.Type(), base.Elem())
	}
	if !returnsBase(op, base) {
		return mismatch(op, "writes to %v and gives %v, but must give a tensor's type, and nothing for a memref", base, ir.TypesOf(op.Results()))
	}
	return nil
}

// returnsBase reports whether an op that writes gives the tensor that it updates, or nothing for a memref.
func returnsBase(op *ir.Op, base ir.Type) bool {
	if ir.IsMemRef(base) {
		return op.NumResults() == 0
	}
	return op.NumResults() == 1 && op.Result(0).Type() == base
}
