package cf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/syntax"
)

// The places of Switch's operands.
const (
	switchFlag = iota
	switchDefault
	switchCases
)

func parseSwitch(p *syntax.Parser, op *syntax.Draft) {
	op.AddOperands(switchFlag, p.Operand())
	p.Expect(":")
	pos, flag := p.Pos(), p.Type()
	integer, ok := flag.(*ir.IntegerType)
	if !ok {
		p.Fail(pos, "cf.switch needs an integer type, but has %v; arith.index_cast turns an index into one", flag)
	}
	op.AddOperandTypes(switchFlag, flag)
	for _, token := range [...]string{",", "[", "default"} {
		p.Expect(token)
	}
	parseTarget(p, op, switchDefault)
	var values []num.Value
	var sizes []int64
	for p.Accept(",") {
		if !p.AtInt() {
			p.Fail(p.Pos(), "expected the integer of a case, as in 42: ^bb1")
		}
		values = append(values, num.FromInt64(p.Int(), integer.Width()))
		sizes = append(sizes, int64(parseTarget(p, op, switchCases)))
	}
	p.Expect("]")
	for i, property := range caseProperties(p.Context(), flag, values, sizes) {
		op.SetProperty(i, property)
	}
	p.AttrDict(op)
}

// parseTarget returns the number of operands that it added to slot.
func parseTarget(p *syntax.Parser, op *syntax.Draft, slot int) int {
	p.Expect(":")
	block, operands, types := p.SuccessorAndOperands()
	op.AddSuccessor(block)
	op.AddOperands(slot, operands...)
	op.AddOperandTypes(slot, types...)
	return len(operands)
}

func printSwitch(w *syntax.Printer, op *ir.Op) {
	cases, ok := writtenCases(op)
	if !ok {
		w.Decline()
		return
	}
	flag := op.Operand(0)
	w.Text(" ").Value(flag).Text(" : ").Type(flag.Type()).Text(", [").Indent(1)
	for i, edge := range op.Edges() {
		if i == 0 {
			w.Newline().Text("default")
		} else {
			w.Text(",").Newline().Int(cases[i-1])
		}
		w.Text(": ").SuccessorAndOperands(edge.To, op, edge.Operands)
	}
	w.Indent(-1).Newline().Text("]").AttrDict(op, "case_values", "case_operand_segments")
}

// writtenCases returns the cases as the custom form has them: a plain vector
// of 64-bit numbers. It reports false if they are anything else.
func writtenCases(op *ir.Op) ([]int64, bool) {
	if attr, ok := op.Property(0).(*ir.DenseElementsAttr); ok {
		if vector, ok := attr.Type().(*ir.VectorType); !ok || vector.Rank() != 1 || vector.Scalable() != nil {
			return nil, false
		}
	}
	flag := op.Operand(0).Type().(*ir.IntegerType)
	var cases []int64
	for _, value := range CaseValues(op) {
		written := value.Int64(flag.Width())
		if flag.Width() == 1 || flag.Signedness() == ir.Unsigned {
			written = int64(value.Bits())
		}
		if !num.FromInt64(written, flag.Width()).Equal(value) {
			return nil, false
		}
		cases = append(cases, written)
	}
	return cases, true
}
