package data

import (
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

func buildAt(b *ir.Builder, def *ir.OpDef, position int, results []ir.Type, operands ...*ir.Value) *ir.Op {
	return b.Build(def, &ir.Spec{Operands: operands, Results: results, Properties: []ir.Attr{b.Context().IntAttr(ir.I64, int64(position))}})
}

// BuildUnpack builds a data.unpack, and returns the fields.
func BuildUnpack(b *ir.Builder, whole *ir.Value) []*ir.Value {
	return b.Build(Unpack, &ir.Spec{Operands: []*ir.Value{whole}, Results: unpacked(b.Context(), whole.Type())}).Results()
}

// BuildField builds a data.field.
func BuildField(b *ir.Builder, whole *ir.Value, position int) *ir.Value {
	field := own.Like(b.Context(), whole.Type(), Fields(own.OwnerOf(whole.Type()))[position])
	return buildAt(b, Field, position, []ir.Type{field}, whole).Result(0)
}

// BuildVariant builds a data.variant of the enum t.
func BuildVariant(b *ir.Builder, t ir.Type, arm int, payload ...*ir.Value) *ir.Value {
	return buildAt(b, Variant, arm, []ir.Type{t}, payload...).Result(0)
}

// BuildPayload builds a data.payload, and returns its results.
func BuildPayload(b *ir.Builder, whole *ir.Value, arm int) []*ir.Value {
	return buildAt(b, Payload, arm, bound(b.Context(), whole.Type(), arm), whole).Results()
}

// BuildConstant builds a data.constant, which gives an !own.ref of t.
func BuildConstant(b *ir.Builder, t ir.Type, value ir.Attr) *ir.Value {
	return b.Build(Constant, &ir.Spec{Results: []ir.Type{own.RefOf(b.Context(), t)}, Properties: []ir.Attr{value}}).Result(0)
}

// CallThroughField replaces a data.invoke by a func.call_indirect. Only that has the op's cost and attributes.
func CallThroughField(r *ir.Rewriter, invoke *ir.Op) {
	r.Before(invoke)
	callee := BuildField(&r.Builder, invoke.Operand(0), Position(invoke))
	if own.IsHandle(callee) {
		callee = r.Value(own.Copy, own.OwnerOf(callee.Type()), callee)
	}
	synthetic := r.Synthetic
	r.Synthetic = invoke.Synthetic()
	call := r.Build(function.CallIndirect, &ir.Spec{
		Operands: append([]*ir.Value{callee}, invoke.Operands()...), Results: ir.TypesOf(invoke.Results()), Attrs: invoke.Attrs(),
	})
	r.Synthetic = synthetic
	r.Replace(invoke, call.Results()...)
}
