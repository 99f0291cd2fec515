// Package comptime defines the ops that run while a module is being built.
package comptime

import (
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

// Dialect is the comptime dialect.
var Dialect = &ir.Dialect{Name: "comptime", Ops: []*ir.OpDef{Eval, Yield, Assert, Warning, Error}}

var (
	scalar = ir.Either(ir.AnySignlessOrIndex, ir.AnyFloat, ir.TypeOf[*ir.ComplexType]("a complex number", nil))
	// A memory space is refused by the evaluation, at the op that brings it in.
	table = ir.TypeOf("a memref of those whose strides are static and not negative, or allow row-major order", func(t *ir.MemRefType) bool {
		return scalar.Allows(t.Elem()) && canLayOut(t)
	})
	shaped = ir.TypeOf("a tensor or a vector of those", func(t ir.ShapedType) bool { return ir.IsShapedValue(t) && scalar.Allows(t.Elem()) })
	static = ir.TypeConstraint{Doc: "data that can be copied, or an !own.ref", Test: func(t ir.Type) bool {
		_, isDialects := t.(*ir.DialectType)
		return own.KindOf(t) == own.Ref || isDialects && own.IsValue(t) && !own.IsPointer(t) && own.CapabilitiesOf(t).Copy != own.NoCopy
	}}
	quota = ir.IntOf(ir.I64, "a whole number of type i64", func(n int64) bool { return n >= 0 })
)

// Eval is comptime.eval.
var Eval = ir.Define(&ir.OpDef{
	Name:    "comptime.eval",
	Doc:     "Runs a region at compile time. Its results become constants, a memref a constant global, and data static data.",
	Results: []ir.Slot{{Name: "results", Count: ir.Variadic, Type: ir.Either(scalar, table, shaped, ir.AnyFunction, static)}},
	Properties: []ir.Property{
		{Name: "max_steps", Kind: quota, Optional: true},
		{Name: "max_branches", Kind: quota, Optional: true},
		{Name: "max_iterations", Kind: quota, Optional: true},
		{Name: "max_depth", Kind: quota, Optional: true},
		{Name: "max_memory", Kind: quota, Optional: true},
	},
	Regions:    []ir.RegionSlot{{Name: "body", NoArguments: true}},
	Traits:     []*ir.Trait{ir.AllocationScope},
	Effects:    ir.Pure, // the running program sees only constants
	Trace:      traceResult,
	Verify:     verifyEval,
	Interfaces: []ir.Implementation{evalSyntax},
})

// Quotas returns the limits that a comptime.eval asks for, each nil where it does not.
func Quotas(op *ir.Op) (steps, branches, iterations, depth, memory *uint64) {
	asked := func(i int) *uint64 {
		if n, ok := op.Property(i).(*ir.IntegerAttr); ok {
			return new(n.Value().Bits())
		}
		return nil
	}
	return asked(0), asked(1), asked(2), asked(3), asked(4)
}

// traceResult knows that an owner which is not counted is a new copy of the static data.
func traceResult(v *ir.Value, _ *ir.Symbols, _ func(*ir.Value)) ir.Origin {
	if own.KindOf(v.Type()) == own.Owner && !own.IsCounted(v.Type()) {
		return ir.FreshMemory
	}
	return ir.ConstantMemory
}

// Yielded returns the types that the region of a comptime.eval gives. Where the op's result
// is an !own.ref, the region may give the value itself, which then lives for ever.
func Yielded(op *ir.Op) []ir.Type {
	for block := range op.Region(0).Blocks() {
		if last := block.Last(); last != nil && last.Name() == yieldName {
			return ir.TypesOf(last.Operands())
		}
	}
	return ir.TypesOf(op.Results())
}

const yieldName = "comptime.yield"

func verifyYield(_ *ir.Context, op *ir.Op) error {
	got, want := typelist.Operands(op), typelist.Results(op.Parent())
	if !slices.EqualFunc(op.Operands(), op.Parent().Results(), func(v, result *ir.Value) bool {
		return v.Type() == result.Type() || v.Type() == own.OwnerOf(result.Type())
	}) {
		return op.Errorf(diag.TypeMismatch, "comptime.yield gives %v, but its comptime.eval has the results %v", got, want)
	}
	isBorrow := func(v *ir.Value) bool { return own.KindOf(v.Type()) == own.Ref }
	if slices.ContainsFunc(op.Parent().Results(), isBorrow) && !slices.Equal(ir.TypesOf(op.Operands()), Yielded(op.Parent())) {
		return op.Errorf(diag.TypeMismatch, "comptime.yield gives %v, but must give the same types as the first one in its region", got)
	}
	return nil
}

func verifyEval(_ *ir.Context, op *ir.Op) error {
	if op.Region(0).Empty() {
		return op.Errorf(diag.InvalidOp, "the region of comptime.eval is empty, but needs at least a comptime.yield")
	}
	return nil
}

// Yield is comptime.yield.
var Yield = ir.Define(&ir.OpDef{
	Name:     yieldName,
	Doc:      "Gives the results of a comptime.eval.",
	Operands: []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent("comptime.eval")},
	Effects:  ir.Pure,
	Format:   "attr-dict ($results^ `:` type($results))?",
	Verify:   verifyYield,
})

// Assert is comptime.assert.
var Assert = ir.Define(&ir.OpDef{
	Name:       "comptime.assert",
	Doc:        "Fails the build unless a condition is true at compile time.",
	Operands:   []ir.Slot{{Name: "condition", Type: ir.OnlyI1}},
	Properties: []ir.Property{{Name: "message", Kind: ir.AnyString}},
	Effects:    ir.Pure, // nothing is left of it in the running program
	Format:     "$condition `,` $message attr-dict",
})

// Warning is comptime.warning.
var Warning = report("comptime.warning", "Warns when compile-time code reaches it. Does nothing at run time.", ir.Pure,
	func(x *ir.Expansion, op *ir.Op) { x.Erase(op) })

// Error is comptime.error.
var Error = report("comptime.error", "Fails the build when compile-time code reaches it. Aborts at run time.", ir.Traps,
	func(x *ir.Expansion, op *ir.Op) {
		x.Build(cf.Assert, &ir.Spec{Operands: []*ir.Value{arith.Const(&x.Builder, ir.False)}, Properties: []ir.Attr{op.Property(0)}})
		x.Erase(op)
	})

// Placeholder stands, in the message of a Warning or an Error, for the next of its operands.
const Placeholder = "{}"

// Message returns the text of an Assert, a Warning or an Error.
func Message(op *ir.Op) string { return op.Property(0).(*ir.StringAttr).Text() }

func report(name, doc string, effects ir.Effects, atRunTime func(*ir.Expansion, *ir.Op)) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       name,
		Doc:        doc,
		Operands:   []ir.Slot{{Name: "values", Count: ir.Variadic}},
		Properties: []ir.Property{{Name: "message", Kind: ir.AnyString}},
		Effects:    effects,
		Format:     "$message (`,` $values^ `:` type($values))? attr-dict",
		Verify: func(_ *ir.Context, op *ir.Op) error {
			if n := strings.Count(Message(op), Placeholder); n != op.NumOperands() {
				return op.Errorf(diag.InvalidOp, "the message has %d of %s, but needs one for each value, and there are %d", n, Placeholder, op.NumOperands())
			}
			return nil
		},
		Expand: func(x *ir.Expansion, op *ir.Op) bool {
			if !x.Checked {
				atRunTime(x, op)
			}
			return !x.Checked
		},
	})
}
