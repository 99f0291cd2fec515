package vector

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

var (
	punctuationAttr = &ir.AttrDef{
		Name: "vector.punctuation",
		Doc:  "What vector.print writes after its operand.",
		Enum: ir.NewEnum("no_punctuation", "newline", "comma", "open", "close"),
	}
	punctuationText = [...]string{"", "\n", ", ", "( ", " )"}
)

const newline = 1

// The places of Print's properties.
const (
	printPunctuation = iota
	printLiteral
)

// Print is vector.print.
var Print = ir.Define(&ir.OpDef{
	Name: "vector.print",
	Doc:  "Writes a number, a vector or a string to standard output.",
	Operands: []ir.Slot{{
		Name: "source", Count: ir.Optional,
		Type: ir.Either(ir.AnyInteger, ir.OnlyIndex, ir.AnyFloat, anyVector),
	}},
	Properties: []ir.Property{
		{Name: "punctuation", Kind: ir.InstanceOf(punctuationAttr), Default: func(c *ir.Context) ir.Attr {
			return c.EnumAttr(punctuationAttr, newline)
		}},
		{Name: "stringLiteral", Kind: ir.AnyString, Optional: true},
	},
	Effects: ir.IO,
	Format:  "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
	Verify: func(_ *ir.Context, op *ir.Op) error {
		if op.Property(printLiteral) != nil && (op.NumOperands() > 0 || punctuation(op) != newline) {
			return op.Errorf(diag.InvalidOp, "vector.print of a string takes no operand and no punctuation; print those with another op")
		}
		return nil
	},
})

func punctuation(op *ir.Op) uint64 {
	if attr, ok := op.Property(printPunctuation).(*ir.DialectAttr); ok {
		return attr.Enum()
	}
	return newline
}

// PrintText returns what a vector.print writes after its operand, if it has
// one: its string, to which no newline is added, or else its punctuation.
func PrintText(op *ir.Op) string {
	if literal, ok := op.Property(printLiteral).(*ir.StringAttr); ok {
		return literal.Text()
	}
	return punctuationText[punctuation(op)]
}
