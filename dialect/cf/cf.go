// Package cf defines MLIR's cf dialect: jumps between blocks, and assertions.
package cf

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/syntax"
)

// Dialect is the cf dialect.
var Dialect = &ir.Dialect{Name: "cf", Ops: []*ir.OpDef{Assert, Br, CondBr, Switch}}

// Assert is cf.assert.
var Assert = ir.Define(&ir.OpDef{
	Name:       "cf.assert",
	Doc:        "Aborts the program with a message unless its operand is true.",
	Operands:   []ir.Slot{{Name: "arg", Type: ir.OnlyI1}},
	Properties: []ir.Property{{Name: "msg", Kind: ir.AnyString}},
	Effects:    ir.Traps,
	Format:     "$arg `,` $msg attr-dict",
	Simplify:   simplifyAssert,
})

// Message returns what a cf.assert says when it fails.
func Message(op *ir.Op) string { return op.Property(0).(*ir.StringAttr).Text() }

// Br is cf.br.
var Br = ir.Define(&ir.OpDef{
	Name:       "cf.br",
	Doc:        "Jumps to a block.",
	Operands:   []ir.Slot{{Name: "destOperands", Count: ir.Variadic}},
	Successors: []ir.SuccessorSlot{{Name: "dest", Operands: "destOperands"}},
	Traits:     []*ir.Trait{ir.Terminator},
	Effects:    ir.Pure,
	Format:     "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
})

// CondBr is cf.cond_br.
var CondBr = ir.Define(&ir.OpDef{
	Name: "cf.cond_br",
	Doc:  "Jumps to one of two blocks.",
	Operands: []ir.Slot{
		{Name: "condition", Type: ir.OnlyI1},
		{Name: "trueDestOperands", Count: ir.Variadic},
		{Name: "falseDestOperands", Count: ir.Variadic},
	},
	Properties: []ir.Property{{Name: "branch_weights", Kind: ir.DenseArrayOf(ir.I32), Optional: true}},
	Successors: []ir.SuccessorSlot{
		{Name: "trueDest", Operands: "trueDestOperands"},
		{Name: "falseDest", Operands: "falseDestOperands"},
	},
	Traits:  []*ir.Trait{ir.Terminator, ir.OperandSegments},
	Effects: ir.Pure,
	Format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` " +
		"$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` " +
		"$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
	Verify:   verifyWeights,
	Simplify: simplifyCondBr,
})

// Switch is cf.switch. Its first successor is the default.
var Switch = ir.Define(&ir.OpDef{
	Name: "cf.switch",
	Doc:  "Jumps to the block of the first case that equals an integer, or else to a default.",
	Operands: []ir.Slot{
		{Name: "flag", Type: ir.AnyInteger},
		{Name: "defaultOperands", Count: ir.Variadic},
		{Name: "caseOperands", Count: ir.Variadic, Groups: "case_operand_segments"},
	},
	Properties: []ir.Property{
		{Name: "case_values", Kind: integerElements, Optional: true},
		{Name: "case_operand_segments", Kind: ir.DenseArrayOf(ir.I32)},
	},
	Successors: []ir.SuccessorSlot{
		{Name: "defaultDestination", Operands: "defaultOperands"},
		{Name: "caseDestinations", Count: ir.Variadic, Operands: "caseOperands"},
	},
	Traits:     []*ir.Trait{ir.Terminator, ir.OperandSegments},
	Effects:    ir.Pure,
	Verify:     verifySwitch,
	Simplify:   simplifySwitch,
	Interfaces: []ir.Implementation{syntax.Custom(parseSwitch, printSwitch)},
})

var integerElements = ir.AttrOf("dense integer elements", func(a *ir.DenseElementsAttr) bool {
	return ir.AnyInteger.Allows(a.Shaped().Elem())
})

// CaseValues returns the value that leads to each successor of a cf.switch after the first.
func CaseValues(op *ir.Op) []num.Value {
	values := make([]num.Value, len(op.Successors())-1)
	for i := range values {
		values[i] = op.Property(0).(*ir.DenseElementsAttr).At(i)
	}
	return values
}

// Target is a block to jump to, with the values for its arguments.
type Target struct {
	Block *ir.Block
	Args  []*ir.Value
}

// To returns a Target.
func To(block *ir.Block, args ...*ir.Value) Target { return Target{block, args} }

// Jump builds a cf.br.
func Jump(b *ir.Builder, to Target) *ir.Op {
	return b.Build(Br, &ir.Spec{Operands: to.Args, Successors: []*ir.Block{to.Block}})
}

// Branch builds a cf.cond_br.
func Branch(b *ir.Builder, condition *ir.Value, ifTrue, ifFalse Target) *ir.Op {
	return branch(b, CondBr, condition, ifTrue, ifFalse)
}

// branch is given CondBr, whose own hook cannot name it.
func branch(b *ir.Builder, def *ir.OpDef, condition *ir.Value, ifTrue, ifFalse Target) *ir.Op {
	return b.Build(def, &ir.Spec{
		Operands:        slices.Concat([]*ir.Value{condition}, ifTrue.Args, ifFalse.Args),
		OperandSegments: []int32{1, int32(len(ifTrue.Args)), int32(len(ifFalse.Args))},
		Successors:      []*ir.Block{ifTrue.Block, ifFalse.Block},
	})
}

// Select builds a cf.switch that goes to cases[i] when flag equals values[i].
func Select(b *ir.Builder, flag *ir.Value, otherwise Target, values []num.Value, cases []Target) *ir.Op {
	spec := ir.Spec{Operands: append([]*ir.Value{flag}, otherwise.Args...), Successors: []*ir.Block{otherwise.Block}}
	sizes := make([]int64, len(cases))
	for i, to := range cases {
		spec.Operands, spec.Successors = append(spec.Operands, to.Args...), append(spec.Successors, to.Block)
		sizes[i] = int64(len(to.Args))
	}
	spec.OperandSegments = []int32{1, int32(len(otherwise.Args)), int32(len(spec.Operands) - 1 - len(otherwise.Args))}
	spec.Properties = caseProperties(b.Context(), flag.Type(), values, sizes)
	return b.Build(Switch, &spec)
}

func caseProperties(c *ir.Context, flag ir.Type, values []num.Value, sizes []int64) []ir.Attr {
	properties := []ir.Attr{nil, c.DenseI32Array(sizes...)}
	if len(values) > 0 {
		properties[0] = c.DenseElementsOf(c.VectorType([]int64{int64(len(values))}, flag, nil), values...)
	}
	return properties
}
