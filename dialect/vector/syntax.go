package vector

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// parseTypes reads a colon and a list of types that fit the constraints.
func parseTypes(p *syntax.Parser, op *syntax.Draft, wanted ...ir.TypeConstraint) []ir.Type {
	p.Expect(":")
	pos, types := p.Pos(), p.Types()
	if len(types) != len(wanted) {
		p.Fail(pos, "%s has %d types here, but needs %d", op.Def().Name, len(types), len(wanted))
	}
	for i, t := range types {
		if !wanted[i].Allows(t) {
			p.Fail(pos, "%s has %v as type %d, but needs %s", op.Def().Name, t, i+1, wanted[i].Doc)
		}
	}
	return types
}

// parseOperands reads one operand for each of the first slots, with commas between them.
func parseOperands(p *syntax.Parser, op *syntax.Draft, slots int) {
	for i := range slots {
		if i > 0 {
			p.Expect(",")
		}
		op.AddOperands(i, p.Operand())
	}
}

// printFactorTypes writes the types of the first two operands.
func printFactorTypes(w *syntax.Printer, op *ir.Op) *syntax.Printer {
	return w.Text(" : ").OperandTypes(op, ir.Span{End: 2})
}

func printOperands(w *syntax.Printer, op *ir.Op) *syntax.Printer {
	return w.Text(" ").Operands(op, ir.Span{End: op.NumOperands()})
}

// parseFactorTypes reads what printFactorTypes writes.
func parseFactorTypes(p *syntax.Parser, op *syntax.Draft, first, second ir.TypeConstraint) (lhs *ir.VectorType, rhs ir.Type) {
	types := parseTypes(p, op, first, second)
	op.AddOperandTypes(0, types[0])
	op.AddOperandTypes(1, types[1])
	return types[0].(*ir.VectorType), types[1]
}

func parseShuffle(p *syntax.Parser, op *syntax.Draft) {
	parseOperands(p, op, 2)
	mask := p.DenseArray(ir.I64)
	if mask.Len() == 0 {
		p.Fail(op.Pos(), "vector.shuffle %s", emptyShuffle)
	}
	op.SetProperty(0, mask)
	p.AttrDict(op)
	first, _ := parseFactorTypes(p, op, fixedVector, fixedVector)
	op.AddResultTypes(0, shuffled(p.Context(), first, mask.Len()))
}

func printShuffle(w *syntax.Printer, op *ir.Op) {
	printFactorTypes(printOperands(w, op).Text(" ").IndexList("[]", op, ir.Span{}, ShuffleMask(op)).AttrDict(op, "mask"), op)
}

func parseOuterProduct(p *syntax.Parser, op *syntax.Draft) {
	if parseOperands(p, op, 2); p.Accept(",") {
		op.AddOperands(2, p.Operand())
	}
	p.AttrDict(op)
	lhs, rhs := parseFactorTypes(p, op, withRank, ir.AnyType)
	if isVector(rhs) && !withRank.Allows(rhs) {
		p.Fail(op.Pos(), "vector.outerproduct has %v on its right, but needs a scalar or a vector of rank 1", rhs)
	}
	op.AddResultTypes(0, outerProductOf(p.Context(), lhs, rhs))
}

func printOuterProduct(w *syntax.Printer, op *ir.Op) {
	if lhs, result := sourceAndResult(op); result != outerProductOf(w.Context(), lhs, op.Operand(1).Type()) {
		w.Decline()
	}
	printFactorTypes(printOperands(w, op).AttrDict(op), op)
}

func parseContract(p *syntax.Parser, op *syntax.Draft) {
	c, pos := p.Context(), p.Pos()
	keys, ok := p.Attr().(*ir.DictionaryAttr)
	if !ok {
		p.Fail(pos, "vector.contract must start with a dictionary that has its indexing_maps and iterator_types")
	}
	for _, key := range keys.Entries() {
		if names, ok := key.Value.(*ir.ArrayAttr); ok && key.Name == iteratorsProperty.Name {
			iterators := slices.Clone(names.Elems())
			for i, attr := range iterators {
				if name, ok := attr.(*ir.StringAttr); ok {
					number, known := iteratorAttr.Enum.Value(name.Text())
					if !known {
						p.Fail(pos, `vector.contract has the iterator type %v, but needs "parallel" or "reduction"`, name)
					}
					iterators[i] = c.EnumAttr(iteratorAttr, number)
				}
			}
			key.Value = c.ArrayAttr(iterators)
		}
		op.AddAttr(key.Name, key.Value)
	}
	parseOperands(p, op, 3)
	p.AttrDict(op)
	parseFactorTypes(p, op, withRank, withRank)
	p.Expect("into")
	result := p.Type()
	op.AddOperandTypes(2, result)
	op.AddResultTypes(0, result)
}

func printContract(w *syntax.Printer, op *ir.Op) {
	c, keys, elided := w.Context(), []ir.NamedAttr(nil), []string(nil)
	for i, key := range contractionKeys {
		value := op.Property(i)
		if i == contractIterators {
			var names []ir.Attr
			for _, iterator := range elemsOf(op, i) {
				name, _ := iteratorAttr.Enum.Name(iterator.(*ir.DialectAttr).Enum())
				names = append(names, c.StringAttr(name))
			}
			value = c.ArrayAttr(names)
		}
		if elided = append(elided, key.Name); value != nil {
			keys = append(keys, ir.NamedAttr{Name: key.Name, Value: value})
		}
	}
	printOperands(w.Text(" ").Attr(c.DictionaryAttr(keys)), op).AttrDict(op, elided...)
	printFactorTypes(w, op).Text(" into ").ResultTypes(op)
}

func parseTransfer(p *syntax.Parser, op *syntax.Draft) {
	slot := baseSlot(op.Def())
	parseOperands(p, op, slot+1)
	op.AddOperands(slot+1, p.OperandsIn("[]")...)
	if slot == 0 {
		p.Expect(",")
		op.AddOperands(2, p.Operand())
	}
	if p.Accept(",") {
		op.AddOperands(maskSlot, p.Operand())
	}
	written := p.Context().DictionaryAttr(p.AttrDict(op)).Get(transferProperties[transferMap].Name)

	wanted := []ir.TypeConstraint{anyVector, anyVector}
	wanted[slot] = container
	types := parseTypes(p, op, wanted...)
	base, moved := types[slot].(ir.ShapedType), types[1-slot].(*ir.VectorType)
	if op.AddOperandTypes(slot, base); slot == 0 {
		op.AddOperandTypes(2, base.Elem())
		op.AddResultTypes(0, moved)
	} else if op.AddOperandTypes(0, moved); !ir.IsMemRef(base) {
		op.AddResultTypes(0, base)
	}
	completeTransfer(p, op, written, base, moved)
}

// completeTransfer works out what the custom form may leave out: the map, in_bounds and the type of the mask.
func completeTransfer(p *syntax.Parser, op *syntax.Draft, written ir.Attr, base ir.ShapedType, moved *ir.VectorType) {
	c, name := p.Context(), op.Def().Name
	if rank := moved.Rank() - len(shapeOf(base.Elem())); written == nil {
		if rank < 0 || rank > base.Rank() {
			p.Fail(op.Pos(), "%s needs a permutation_map to move %v, as %v has rank %d", name, moved, base, base.Rank())
		}
		written = minorIdentity(c, base.Rank(), rank)
	}
	m, ok := written.(*ir.AffineMapAttr)
	if !ok {
		p.Fail(op.Pos(), "the permutation_map of %s is %v, but must be an affine map", name, written)
	}
	op.SetProperty(transferMap, m)
	op.SetProperty(transferInBounds, c.ArrayAttr(slices.Repeat([]ir.Attr{ir.False}, len(m.Results()))))
	if op.NumOperands(maskSlot) > 0 {
		along, ok := projection(m)
		if !ok || len(along) != moved.Rank() {
			p.Fail(op.Pos(), "%s has a mask, so its map must give a different dimension, or 0, for each one of %v, unlike %v", name, moved, m)
		}
		op.AddOperandTypes(maskSlot, transferMask(c, moved, along))
	}
}

func printTransfer(w *syntax.Printer, op *ir.Op) {
	t, slot := transferOf(op), baseSlot(op.Def())
	indices := op.OperandSpan(slot + 1)
	w.Text(" ").Operands(op, ir.Span{End: indices.Start}).Text("[").Operands(op, indices).Text("]")
	if indices.End < op.NumOperands() {
		w.Text(", ").Operands(op, ir.Span{Start: indices.End, End: op.NumOperands()})
	}
	var elided []string
	if dims, rank := len(t.indices), len(t.inBounds); rank <= dims && t.permutation == minorIdentity(w.Context(), dims, rank) {
		elided = append(elided, transferProperties[transferMap].Name)
	}
	if !slices.Contains(t.inBounds, ir.Attr(ir.True)) {
		elided = append(elided, transferProperties[transferInBounds].Name)
	}
	types := []ir.Type{t.vector.Type(), t.vector.Type()}
	types[slot] = t.base.Type()
	w.AttrDict(op, elided...).Text(" : ").Types(types)
}

func parseMask(p *syntax.Parser, op *syntax.Draft) {
	if op.AddOperands(0, p.Operand()); p.Accept(",") {
		op.AddOperands(1, p.Operand())
	}
	if block := p.Region(op).Last(); block.Last() == nil || block.Last().Def() != Yield {
		var results []*ir.Value
		if only := block.Last(); only != nil && only == block.First() {
			results = only.Results()
		}
		b := ir.NewBuilder(p.Context())
		b.Pos = op.Pos()
		b.AtEnd(block)
		b.Op(Yield, results...)
	}
	p.AttrDict(op)
	op.AddOperandTypes(0, parseTypes(p, op, ir.AnyType)...)
	results := p.ArrowTypes()
	if op.AddResultTypes(0, results...); op.NumOperands(1) > 0 {
		if len(results) == 0 {
			p.Fail(op.Pos(), "vector.mask has a passthru, but no result for it to go to")
		}
		op.AddOperandTypes(1, results[0])
	}
}

func printMask(w *syntax.Printer, op *ir.Op) {
	if op.NumOperands() > 1 && (op.NumResults() == 0 || op.Operand(1).Type() != op.Result(0).Type()) {
		w.Decline()
	}
	printOperands(w, op).Text(" ").Wrapper(op.Region(0)).AttrDict(op).Text(" : ").Type(op.Operand(0).Type()).ArrowTypes(ir.TypesOf(op.Results()))
}
