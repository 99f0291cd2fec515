package affine

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Both ops have their basis as their first property, and what it leaves to operands as their second slot.
const dynamicBasis = 1

var staticBasis = ir.Property{Name: "static_basis", Kind: ir.DenseArrayOf(ir.I64)}

// LinearizeIndex is affine.linearize_index.
var LinearizeIndex = ir.Define(&ir.OpDef{
	Name:       linearizeName,
	Doc:        "Gives the place of a point in a row-major grid of the given sizes.",
	Operands:   []ir.Slot{extent.Indices("multi_index"), extent.Indices("dynamic_basis")},
	Results:    []ir.Slot{{Name: "linear_index", Type: ir.OnlyIndex}},
	Properties: []ir.Property{staticBasis, {Name: "disjoint", Kind: unitOrBool, Default: func(*ir.Context) ir.Attr { return ir.False }}},
	Traits:     []*ir.Trait{ir.OperandSegments},
	Effects:    ir.Pure,
	Verify:     func(_ *ir.Context, op *ir.Op) error { return verifyBasis(op, op.OperandSpan(0).Len()) },
	Expand:     expandLinearize,
	Fold:       foldOneDimension,
	Simplify:   simplifyBasis,
	Interfaces: []ir.Implementation{syntax.Custom(parseLinearize, printLinearize)},
})

// unitOrBool is a flag that MLIR's generic form writes as false where it is not set.
var unitOrBool = ir.AttrConstraint{Doc: "a unit attribute, true or false", Test: func(a ir.Attr) bool {
	return ir.AnyUnit.Allows(a) || ir.AnyBool.Allows(a)
}}

// DelinearizeIndex is affine.delinearize_index.
var DelinearizeIndex = ir.Define(&ir.OpDef{
	Name:       delinearizeName,
	Doc:        "Gives the point at a place in a row-major grid of the given sizes.",
	Operands:   []ir.Slot{{Name: "linear_index", Type: ir.OnlyIndex}, extent.Indices("dynamic_basis")},
	Results:    []ir.Slot{extent.Indices("multi_index")},
	Properties: []ir.Property{staticBasis},
	Effects:    ir.Pure,
	Verify:     verifyDelinearize,
	Expand:     expandDelinearize,
	Fold:       foldOneDimension,
	Simplify:   simplifyBasis,
	Interfaces: []ir.Implementation{syntax.Custom(parseDelinearize, printDelinearize)},
})

func basisOf(op *ir.Op) []int64 { return op.Property(0).(*ir.DenseArrayAttr).Int64s() }

func verifyBasis(op *ir.Op, rank int) error {
	basis := basisOf(op)
	if len(basis) != rank && len(basis) != rank-1 {
		return op.Errorf(diag.InvalidOp, "%s has %d indices and %d sizes, but needs a size for each index, or for each but the first",
			op.Name(), rank, len(basis))
	}
	if given, dynamic := op.OperandSpan(dynamicBasis).Len(), countDynamic(basis); given != dynamic {
		return op.Errorf(diag.InvalidOp, "the basis of %s leaves %d of its sizes to operands, but there are %d", op.Name(), dynamic, given)
	}
	return nil
}

func verifyDelinearize(_ *ir.Context, op *ir.Op) error {
	for i, size := range basisOf(op) {
		if size <= 0 && size != ir.Dynamic {
			return op.Errorf(diag.InvalidOp, "size %d of %s is %d, but must be positive", i, op.Name(), size)
		}
	}
	return verifyBasis(op, op.NumResults())
}

// parseBasis reads all from the keyword ahead of the basis on.
func parseBasis(p *syntax.Parser, op *syntax.Draft, keyword string) {
	p.Expect(keyword)
	dynamic, static := p.IndexList("()")
	op.AddOperands(dynamicBasis, dynamic...)
	op.SetProperty(0, static)
	p.AttrDict(op)
	p.Expect(":")
}

func printBasis(w *syntax.Printer, op *ir.Op, keyword string) {
	w.Text(keyword).IndexList("()", op, op.OperandSpan(dynamicBasis), basisOf(op)).
		AttrDict(op, staticBasis.Name, "disjoint").Text(" : ").ResultTypes(op)
}

func parseLinearize(p *syntax.Parser, op *syntax.Draft) {
	if p.Accept("disjoint") {
		op.SetProperty(1, ir.Present)
	}
	op.AddOperands(0, p.OperandsIn("[]")...)
	parseBasis(p, op, "by")
	op.AddResultTypes(0, parseType(p, op, &ir.OnlyIndex))
}

func printLinearize(w *syntax.Printer, op *ir.Op) {
	if flag := op.Property(1); flag != nil && flag != ir.Attr(ir.False) {
		w.Text(" disjoint")
	}
	printBasis(w.Text(" [").Operands(op, op.OperandSpan(0)), op, "] by ")
}

func parseDelinearize(p *syntax.Parser, op *syntax.Draft) {
	op.AddOperands(0, p.Operand())
	if parseBasis(p, op, "into"); p.AtType() {
		op.AddResultTypes(0, p.Types()...)
	}
}

func printDelinearize(w *syntax.Printer, op *ir.Op) {
	if op.NumResults() == 0 { // what follows might be read as its types
		w.Decline()
	}
	printBasis(w.Text(" ").Value(op.Operand(0)), op, " into ")
}

// basis builds the sizes of op's grid. The last belongs to the last index.
func (k calculator) basis(op *ir.Op) []*ir.Value {
	var sizes []*ir.Value
	dynamic := op.OperandGroup(dynamicBasis)
	for _, static := range basisOf(op) {
		if static == ir.Dynamic {
			sizes, dynamic = append(sizes, dynamic[0]), dynamic[1:]
		} else {
			sizes = append(sizes, k.int(static))
		}
	}
	return sizes
}

func expandLinearize(x *ir.Expansion, op *ir.Op) bool {
	k, point := calculator{x}, op.OperandGroup(0)
	if len(point) == 0 {
		x.Replace(op, k.int(0))
		return true
	}
	sizes, place := k.basis(op), point[0]
	for i, size := range sizes[len(sizes)+1-len(point):] {
		place = k.exactly(arith.AddI, k.exactly(arith.MulI, place, size), point[i+1])
	}
	x.Replace(op, place)
	return true
}

func expandDelinearize(x *ir.Expansion, op *ir.Op) bool {
	k := calculator{x}
	sizes, point, rest := k.basis(op), make([]*ir.Value, op.NumResults()), op.Operand(0)
	for i := range sizes {
		sizes[i] = k.divisor(sizes[i])
	}
	for i := len(point) - 1; i > 0; i-- {
		size := sizes[len(sizes)-len(point)+i]
		point[i], rest = k.mod(rest, size), k.floorDiv(rest, size)
	}
	if len(point) > 0 {
		point[0] = rest
	}
	x.Replace(op, point...)
	return true
}

// foldOneDimension answers for a grid in which a point is its own place.
func foldOneDimension(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	if len(results) != 1 || op.OperandSpan(0).Len() != 1 {
		return false
	}
	results[0].Value = op.Operand(0)
	return true
}

// simplifyBasis makes the sizes that are positive constants static.
func simplifyBasis(r *ir.Rewriter, op *ir.Op) bool {
	dynamic := op.OperandGroup(dynamicBasis)
	if len(dynamic) == 0 {
		return false
	}
	basis, operands := slices.Clone(basisOf(op)), op.OperandGroup(0)
	first := len(operands)
	for i := range basis {
		if basis[i] != ir.Dynamic {
			continue
		}
		if size, _ := known(dynamic[0]); size > 0 {
			basis[i] = size
		} else {
			operands = append(operands, dynamic[0])
		}
		dynamic = dynamic[1:]
	}
	if len(operands) == op.NumOperands() {
		return false
	}
	op.SetProperty(0, r.Context().DenseI64Array(basis...))
	r.SetOperands(op, operands, int32(first), int32(len(operands)-first))
	return true
}
