package dyn

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

var anyCallee = ir.AttrConstraint{
	Doc:  "the name of an overload set in quotes, or a function",
	Test: func(a ir.Attr) bool { return ir.AnyString.Allows(a) || ir.AnyFlatSymbol.Allows(a) },
}

// Call is dyn.call.
var Call = ir.Define(&ir.OpDef{
	Name:          "dyn.call",
	Doc:           "Calls the most specific overload for the types that the arguments have at run time, or one function, with casts on both sides.",
	Operands:      []ir.Slot{{Name: "operands", Count: ir.Variadic}},
	Results:       []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Properties:    []ir.Property{{Name: "callee", Kind: anyCallee}},
	Traits:        []*ir.Trait{own.LikeCall},
	Format:        "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
	Verify:        noteUse,
	VerifySymbols: verifyFunction,
})

var anyPack = ir.TypeConstraint{Doc: "a !dyn.pack", Test: func(t ir.Type) bool { return FormOf(t) == PackForm }}

// Count is dyn.count.
var Count = ir.Define(&ir.OpDef{
	Name:     "dyn.count",
	Doc:      "Gives the number of arguments in a pack, which is a constant in each instance.",
	Operands: []ir.Slot{{Name: "pack", Type: anyPack}},
	Results:  []ir.Slot{{Name: "count", Type: ir.OnlyIndex}},
	Effects:  ir.Pure,
	Format:   "$pack attr-dict `:` type($pack)",
})

const eachName, yieldName = "dyn.each", "dyn.yield"

// Each is dyn.each. Its region takes a position, an element, and the values that are carried.
var Each = ir.Define(&ir.OpDef{
	Name:       eachName,
	Doc:        "Repeats its region for each argument in a pack. Each instance has the loop unrolled.",
	Operands:   []ir.Slot{{Name: "pack", Type: anyPack}, {Name: "inits", Count: ir.Variadic}},
	Results:    []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Regions:    []ir.RegionSlot{{Name: "body", Body: ir.OneBlock, Terminator: yieldName, ImplicitTerminator: true}},
	Effects:    ir.Nested,
	Interfaces: []ir.Implementation{syntax.Custom(parseEach, printEach)},
	Verify:     verifyEach,
})

// Yield is dyn.yield.
var Yield = ir.Define(&ir.OpDef{
	Name:     yieldName,
	Doc:      "Ends the region of a dyn.each, and gives the values to carry on with.",
	Operands: []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent(eachName)},
	Effects:  ir.Pure,
	Format:   "attr-dict ($results^ `:` type($results))?",
	Verify: func(_ *ir.Context, op *ir.Op) error {
		if got, want := typelist.Operands(op), typelist.Results(op.Parent()); !got.Equal(want) {
			return op.Errorf(diag.TypeMismatch, "dyn.yield gives %v, but its dyn.each has the results %v", got, want)
		}
		return nil
	},
})

func eachTakes(c *ir.Context, pack ir.Type, carried []ir.Type) []ir.Type {
	return slices.Concat([]ir.Type{c.Index()}, Parts(pack), carried)
}

func verifyEach(c *ir.Context, op *ir.Op) error {
	if got, want := typelist.Of(ir.TypesOf(op.Operands()[1:])...), typelist.Results(op); !got.Equal(want) {
		return op.Errorf(diag.TypeMismatch, "dyn.each starts with %v, but its results are %v", got, want)
	}
	want := typelist.Of(eachTakes(c, op.Operand(0).Type(), ir.TypesOf(op.Results()))...)
	if got := typelist.Args(op.Region(0).Entry()); !got.Equal(want) {
		return op.Errorf(diag.TypeMismatch, "the region of dyn.each takes %v, but must take %v", got, want)
	}
	return nil
}

// dyn.each %i, %x in %pack : !dyn.pack<i32> iter_args(%sum = %zero) -> (i32) { ... }
func parseEach(p *syntax.Parser, op *syntax.Draft) {
	args := []syntax.Argument{p.Argument()}
	p.Expect(",")
	args = append(args, p.Argument())
	p.Expect("in")
	operand := p.Operand()
	p.Expect(":")
	pos, pack := p.Pos(), p.Type()
	if !anyPack.Allows(pack) {
		p.Fail(pos, "dyn.each goes through a !dyn.pack, but this is %v", pack)
	}
	op.AddOperands(0, operand)
	op.AddOperandTypes(0, pack)
	var results []ir.Type
	if pos = p.Pos(); p.Accept("iter_args") {
		carried, inits := p.Assignments()
		if results = p.ArrowTypes(); len(results) != len(carried) {
			p.Fail(pos, "this names %d values, but %d types follow", len(carried), len(results))
		}
		args = append(args, carried...)
		op.AddOperands(1, inits...)
		op.AddOperandTypes(1, results...)
		op.AddResultTypes(0, results...)
	}
	for i, t := range eachTakes(p.Context(), pack, results) {
		args[i].Type = t
	}
	p.Region(op, args...)
	p.AttrDict(op)
}

func printEach(w *syntax.Printer, op *ir.Op) {
	args, pack := op.Region(0).Entry().Args(), op.Operand(0)
	if w.Text(" ").Values(args[:2]).Text(" in ").Value(pack).Text(" : ").Type(pack.Type()); len(args) > 2 {
		w.Text(" iter_args").Assignments(args[2:], op, op.OperandSpan(1)).ArrowResults(op)
	}
	w.Text(" ").Body(op.Region(0)).AttrDict(op)
}
