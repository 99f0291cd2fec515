package affine

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// The ops of a copy that goes on in the background.
var (
	DMAStart = dma(dmaStartName, "Starts a copy that goes on in the background.")
	DMAWait  = dma(dmaWaitName, "Waits for the end of an affine.dma_start.")
)

// dma defines an op whose operands are memrefs, each with the operands of its
// map, and then a number of elements. A start may add a stride and the elements in each.
func dma(name, doc string) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       name,
		Doc:        doc,
		Operands:   []ir.Slot{{Name: "operands", Count: ir.Variadic}},
		Effects:    ir.Reads | ir.Writes,
		Verify:     verifyDMA,
		Sources:    dimsAndSymbols,
		Interfaces: []ir.Implementation{syntax.Custom(parseDMA, printDMA)},
	})
}

// dmaMaps names the map of each memref. In MLIR they are attributes, and not properties.
func dmaMaps(def *ir.OpDef) []string {
	if def.Name == dmaStartName {
		return []string{"src_map", "dst_map", "tag_map"}
	}
	return []string{"tag_map"}
}

// A dmaPart is the map of one memref, and its operands, which follow that memref.
type dmaPart struct {
	m       *ir.AffineMapAttr
	indices ir.Span
}

// dmaParts also counts the operands that follow the last part.
func dmaParts(op *ir.Op) (parts []dmaPart, rest int, err error) {
	next := 0
	for _, name := range dmaMaps(op.Def()) {
		m, ok := op.Attr(name).(*ir.AffineMapAttr)
		if !ok {
			return nil, 0, op.Errorf(diag.InvalidAttribute, "%s needs the attribute %q, an affine map", op.Name(), name)
		}
		span := ir.Span{Start: next + 1, End: next + 1 + numInputs(m)}
		if span.End > op.NumOperands() || !ranked.Allows(op.Operand(next).Type()) {
			return nil, 0, op.Errorf(diag.InvalidOp, "%s needs a ranked memref as operand %d, and then %d operands for its %q",
				op.Name(), next, span.Len(), name)
		}
		parts, next = append(parts, dmaPart{m, span}), span.End
	}
	return parts, op.NumOperands() - next, nil
}

func verifyDMA(_ *ir.Context, op *ir.Op) error {
	_, rest, err := dmaParts(op)
	if err == nil && op.Name() == dmaStartName && rest != 1 && rest != 3 {
		return op.Errorf(diag.InvalidOp, "affine.dma_start has %d operands after its tag, but takes 1, or 3 with a stride", rest)
	}
	return err
}

func parseDMA(p *syntax.Parser, op *syntax.Draft) {
	var memrefs []int
	for _, name := range dmaMaps(op.Def()) {
		source, m, operands := parseElement(p)
		memrefs = append(memrefs, op.NumOperands(0))
		op.AddOperands(0, source)
		op.AddOperands(0, operands...)
		op.AddAttr(name, m)
		p.Expect(",")
	}
	if op.AddOperands(0, p.Operand()); op.Def().Name == dmaStartName && p.Accept(",") {
		op.AddOperands(0, p.Operands()...)
	}
	types, before := slices.Repeat([]ir.Type{p.Context().Index()}, op.NumOperands(0)), ":"
	for _, place := range memrefs {
		if before == "," && !p.At(",") {
			p.Fail(op.Pos(), "affine.dma_start needs three types: of its source, its target and its tag")
		}
		p.Expect(before)
		types[place], before = p.Type(), ","
	}
	op.AddOperandTypes(0, types...)
}

func printDMA(w *syntax.Printer, op *ir.Op) {
	parts, rest, err := dmaParts(op)
	sizes := op.OperandsIn(ir.Span{Start: op.NumOperands() - rest, End: op.NumOperands()})
	if err != nil || op.Attrs().Len() != len(parts) || op.Name() == dmaWaitName && rest != 1 ||
		slices.ContainsFunc(sizes, func(v *ir.Value) bool { return !ir.IsIndex(v.Type()) }) {
		w.Decline()
		return
	}
	var types []ir.Type
	for _, part := range parts {
		source := op.Operand(part.indices.Start - 1)
		printElement(w, Access{source, Applied{part.m, op.OperandsIn(part.indices)}}).Text(",")
		types = append(types, source.Type())
	}
	w.Text(" ").Values(sizes).Text(" : ").Types(types)
}
