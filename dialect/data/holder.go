package data

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Holder is the interface of a type of another dialect whose values each hold one of some other type. Its constant is
// [type, value]. The hook refuses a type, or says whether it is shared: then the value may name a node of its !data.rc.
var Holder = &ir.Interface[func(held ir.Type) (shared bool, err error)]{Name: "data.holder"}

// Held takes apart the constant of a [Holder]. The type is nil for any other attribute.
func Held(constant ir.Attr) (ir.Type, ir.Attr) {
	if pair, ok := constant.(*ir.ArrayAttr); ok && len(pair.Elems()) == 2 {
		if t, ok := pair.Elems()[0].(*ir.TypeAttr); ok {
			return t.Value(), pair.Elems()[1]
		}
	}
	return nil, nil
}

func (k constantCheck) holder(t ir.Type, constant ir.Attr, holding func(ir.Type) (bool, error)) error {
	held, value := Held(constant)
	if held == nil {
		return k.want(t, constant, "[type, value]")
	}
	shared, err := holding(held)
	if err != nil {
		return k.op.Errorf(diag.TypeMismatch, "%s has %v in %v, but %v", k.op.Name(), held, t, err)
	}
	if ref, ok := value.(*ir.SymbolRefAttr); ok && shared && ref.Flat() {
		if node := k.symbols.Resolve(k.op, ref); node != nil && node.Name() == nodeName && FormOf(NodeType(node)) == RcForm && Pointee(NodeType(node)) == held {
			return nil
		}
	}
	return k.value(held, value)
}
