package data

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// As in package own, no op here is Pure, since one that has handles depends on their state.

var (
	anyRecord = Only("a struct or a tuple", StructForm, TupleForm)
	anyEnum   = Only("an enum", EnumForm)
	// memberProperty is the place of a field or an arm. It is the first property of each op that names one.
	memberProperty = []ir.Property{{Name: "position", Kind: ir.IntOf(ir.I64, "a position", func(n int64) bool { return n >= 0 })}}
)

// Position returns the place of the field or the arm that an op names.
func Position(op *ir.Op) int { return int(op.Property(0).(*ir.IntegerAttr).Int64()) }

// Pack is data.pack.
var Pack = ir.Define(&ir.OpDef{
	Name:     "data.pack",
	Doc:      "Makes a struct or a tuple of its fields.",
	Operands: []ir.Slot{{Name: "fields", Count: ir.Variadic, Effects: ir.Pure}},
	Results:  []ir.Slot{{Name: "result", Type: anyRecord}},
	TypeRules: []ir.TypeRule{{From: "result", To: "fields", Doc: "the types of the fields",
		DeriveAll: func(_ *ir.Context, t ir.Type) ([]ir.Type, bool) { return Fields(t), true }}},
	Effects:    ir.Reads,
	Trace:      holdsOperands,
	Interfaces: own.Reading(),
	Format:     "`(` $fields `)` attr-dict `:` type($result)",
})

// Unpack is data.unpack.
var Unpack = ir.Define(&ir.OpDef{
	Name:     "data.unpack",
	Doc:      "Takes a struct or a tuple apart, without running its destructor. Of a borrow, it gives a borrow of each field.",
	Operands: []ir.Slot{{Name: "whole", Type: own.ValueOrBorrow(anyRecord), Effects: ir.Reads}},
	Results:  []ir.Slot{{Name: "fields", Count: ir.Variadic}},
	TypeRules: []ir.TypeRule{{From: "whole", To: "fields", Doc: "the types of the fields",
		DeriveAll: func(c *ir.Context, t ir.Type) ([]ir.Type, bool) { return unpacked(c, t), true }}},
	Effects:    ir.Reads,
	Trace:      holdsOperands,
	Interfaces: own.Reading(),
	Format:     "$whole attr-dict `:` type($whole)",
	Simplify:   simplifyParts,
})

func unpacked(c *ir.Context, t ir.Type) []ir.Type { return eachLike(c, t, Fields(own.OwnerOf(t))) }

// Field is data.field.
var Field = projection(&ir.OpDef{
	Name:     "data.field",
	Doc:      "Gives a copy of one field of a value, or a borrow of one field of a borrow.",
	Operands: []ir.Slot{{Name: "whole", Type: own.ValueOrBorrow(anyRecord), Effects: ir.Reads}},
	Results:  []ir.Slot{{Name: "field"}},
	Effects:  ir.Reads,
	Trace:    holdsOperands,
	Verify:   own.VerifyCopied,
	Simplify: simplifyParts,
}, own.Usage{Reads: []string{"whole"}}, func(c *ir.Context, t ir.Type, i int) (_, results []ir.Type) {
	return nil, []ir.Type{own.Like(c, t, Fields(own.OwnerOf(t))[i])}
})

// With is data.with.
var With = projection(&ir.OpDef{
	Name:     "data.with",
	Doc:      "Gives a struct or a tuple with one field replaced, and drops the old field.",
	Operands: []ir.Slot{{Name: "whole", Type: anyRecord, Effects: ir.Frees}, {Name: "field", Effects: ir.Pure}},
	Results:  []ir.Slot{{Name: "result"}},
	Effects:  ir.Reads | ir.Frees,
	Trace:    holdsOperands,
	Verify:   func(_ *ir.Context, op *ir.Op) error { return own.VerifyDroppable(op, op.Operand(1).Type()) },
	Simplify: simplifyWith,
}, own.Usage{}, func(_ *ir.Context, t ir.Type, i int) (operands, results []ir.Type) {
	return Fields(t)[i : i+1], []ir.Type{t}
})

// Invoke is data.invoke. The counts stage makes a func.call_indirect of it, so no later stage meets one.
var Invoke = projection(&ir.OpDef{
	Name:     "data.invoke",
	Doc:      "Calls the function in a field, with the struct or tuple itself ahead of the other arguments.",
	Operands: []ir.Slot{{Name: "receiver", Type: own.ValueOrBorrow(anyRecord)}, {Name: "arguments", Count: ir.Variadic}},
	Results:  []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Verify: func(_ *ir.Context, op *ir.Op) error {
		if receiver := op.Operand(0).Type(); method(receiver, Position(op)) == nil {
			return op.Errorf(diag.TypeMismatch, "data.invoke needs a field that is a function whose first argument is %v, but the field is %v",
				receiver, Fields(own.OwnerOf(receiver))[Position(op)])
		}
		return nil
	},
}, own.Usage{}, func(_ *ir.Context, t ir.Type, i int) (operands, results []ir.Type) {
	if f := method(t, i); f != nil {
		return f.Inputs()[1:], f.Results()
	}
	return nil, nil
})

// method returns the type of field i if that is a function that takes the receiver first, and otherwise nil.
func method(receiver ir.Type, i int) *ir.FunctionType {
	if f, ok := Fields(own.OwnerOf(receiver))[i].(*ir.FunctionType); ok && len(f.Inputs()) > 0 && f.Inputs()[0] == receiver {
		return f
	}
	return nil
}

// Variant is data.variant.
var Variant = ir.Define(&ir.OpDef{
	Name:       "data.variant",
	Doc:        "Makes an enum of one arm and its payload.",
	Operands:   []ir.Slot{{Name: "payload", Count: ir.Variadic, Effects: ir.Pure}},
	Results:    []ir.Slot{{Name: "result", Type: anyEnum}},
	Properties: memberProperty,
	Effects:    ir.Reads,
	Trace:      holdsOperands,
	Interfaces: append(own.Reading(), syntax.Custom(parseVariant, printVariant)),
	Verify: func(_ *ir.Context, op *ir.Op) error {
		t := op.Result(0).Type()
		if err := verifyPosition(op, t); err != nil {
			return err
		}
		return verifyTypes(op, "operands", typelist.Operands(op), Arms(t)[Position(op)].Payload)
	},
})

// Tag is data.tag.
var Tag = ir.Define(&ir.OpDef{
	Name:       "data.tag",
	Doc:        "Gives the position of an enum's arm.",
	Operands:   []ir.Slot{{Name: "whole", Type: own.ValueOrBorrow(anyEnum), Effects: ir.Reads}},
	Results:    []ir.Slot{{Name: "tag", Type: ir.Only(ir.I32)}},
	Effects:    ir.Reads,
	Interfaces: own.Reading("whole"),
	Format:     "$whole attr-dict `:` type($whole)",
	Fold:       foldTag,
})

// Payload is data.payload.
var Payload = projection(&ir.OpDef{
	Name:     "data.payload",
	Doc:      "Takes an enum apart, as data.unpack does a struct. It is undefined if the enum has another arm.",
	Operands: []ir.Slot{{Name: "whole", Type: own.ValueOrBorrow(anyEnum), Effects: ir.Reads}},
	Results:  []ir.Slot{{Name: "payload", Count: ir.Variadic}},
	Effects:  ir.Reads,
	Trace:    holdsOperands,
	Simplify: simplifyParts,
}, own.Usage{}, func(c *ir.Context, t ir.Type, i int) (_, results []ir.Type) { return nil, bound(c, t, i) })

// bound returns the types of the payload of an arm of t, which may be a borrow.
func bound(c *ir.Context, t ir.Type, arm int) []ir.Type {
	return eachLike(c, t, Arms(own.OwnerOf(t))[arm].Payload)
}

// holdsOperands is the Trace of an op whose results are made of its operands, or are parts of them.
func holdsOperands(v *ir.Value, _ *ir.Symbols, from func(*ir.Value)) ir.Origin {
	for i := range v.Op().NumOperands() {
		switch operand := v.Op().Operand(i); operand.Type().(type) {
		case *ir.MemRefType, *ir.DialectType: // a number, such as an index, holds no memory
			from(operand)
		}
	}
	return ir.PassedMemory
}

// A signature gives the types of an op's other operands and of its results, from its first operand's and a member of that.
type signature func(c *ir.Context, whole ir.Type, position int) (operands, results []ir.Type)

// projection completes an op that is written "%whole[member], %others : type".
func projection(def *ir.OpDef, usage own.Usage, types signature) *ir.OpDef {
	further := def.Verify
	def.Properties = memberProperty
	def.Interfaces = []ir.Implementation{own.Uses.With(usage), syntax.Custom(types.parse, printProjection)}
	def.Verify = func(c *ir.Context, op *ir.Op) error {
		whole := op.Operand(0).Type()
		if err := verifyPosition(op, own.OwnerOf(whole)); err != nil {
			return err
		}
		if further != nil {
			if err := further(c, op); err != nil {
				return err
			}
		}
		operands, results := types(c, whole, Position(op))
		if err := verifyTypes(op, "other operands", typelist.Operands(op).From(1), operands); err != nil {
			return err
		}
		return verifyTypes(op, "results", typelist.Results(op), results)
	}
	return ir.Define(def)
}

func numMembers(t ir.Type) int { return len(Fields(t)) + len(Arms(t)) }

func verifyPosition(op *ir.Op, t ir.Type) error {
	if position := op.Property(0).(*ir.IntegerAttr).Int64(); position >= int64(numMembers(t)) {
		return op.Errorf(diag.InvalidOp, "%s names member %d, but %v has %d", op.Name(), position, t, numMembers(t))
	}
	return nil
}

func verifyTypes(op *ir.Op, what string, got typelist.List, want []ir.Type) error {
	if !got.Equal(typelist.Of(want...)) {
		return op.Errorf(diag.TypeMismatch, "the %s of %s are %v, but must be %v", what, op.Name(), got, typelist.Of(want...))
	}
	return nil
}
