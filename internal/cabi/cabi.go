// Package cabi decides which functions follow the target's C ABI, and what their signatures are to C.
//
// Representation leaves only the parts of each value, so the stage [Record] first writes
// each such signature into an attribute. The emitter then gathers the parts as C would.
package cabi

import (
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

const (
	// Attribute makes a function follow the C ABI whatever its types. It is a unit, or a dictionary of options.
	Attribute = "assay.c"
	// SignatureAttribute is what [Record] leaves on a function or an indirect call.
	SignatureAttribute = "assay.c_signature"

	nameOption     = "name"
	variadicOption = "variadic"
)

// Declaration is what [Attribute] says of a function.
type Declaration struct {
	// Name, if not empty, is the symbol that an external function stands for.
	Name string
	// Variadic says that C takes the arguments after the first Fixed through its "...".
	Variadic bool
	Fixed    int
}

// Declared reads the [Attribute] of a valid op, and reports whether it has one.
func Declared(op *ir.Op) (d Declaration, stated bool) {
	attr := op.Attrs().Get(Attribute)
	if options, ok := attr.(*ir.DictionaryAttr); ok {
		if name, ok := options.Get(nameOption).(*ir.StringAttr); ok {
			d.Name = name.Text()
		}
		if fixed, ok := options.Get(variadicOption).(*ir.IntegerAttr); ok {
			d.Variadic, d.Fixed = true, int(fixed.Int64())
		}
	}
	return d, attr != nil
}

// Recorded returns the [SignatureAttribute] of an op, or nil.
func Recorded(op *ir.Op) *ir.FunctionType {
	if attr, ok := op.Attrs().Get(SignatureAttribute).(*ir.TypeAttr); ok {
		signature, _ := attr.Value().(*ir.FunctionType)
		return signature
	}
	return nil
}

// Of returns the signature in shapes that a lowered function or indirect call has to C.
// It is nil if MLIR's convention applies, or comes to the same.
func Of(c *ir.Context, op *ir.Op) *ir.FunctionType {
	if op.Attrs() == nil {
		return nil
	}
	if recorded := Recorded(op); recorded != nil {
		return Signature(c, recorded)
	}
	if _, stated := Declared(op); stated {
		return unlessPlain(c, op)
	}
	return nil
}

func unlessPlain(c *ir.Context, op *ir.Op) *ir.FunctionType {
	signature := Signature(c, Extended(c, op))
	if d, _ := Declared(op); signature == nil || IsPlain(signature) && !d.Variadic {
		return nil
	}
	return signature
}

// typeOf returns the type of a function, or of the one that an indirect call runs.
func typeOf(op *ir.Op) *ir.FunctionType {
	if op.Def() == function.Func {
		return function.Type(op)
	}
	return op.Operand(0).Type().(*ir.FunctionType)
}

// Extended returns the type of a function or of an indirect callee, in
// which each integer that has llvm.signext or llvm.zeroext has that sign.
func Extended(c *ir.Context, op *ir.Op) *ir.FunctionType {
	signed := func(property string, types []ir.Type) (to []ir.Type) {
		all, _ := op.Attr(property).(*ir.ArrayAttr)
		for i, t := range types {
			if integer, ok := t.(*ir.IntegerType); ok && i < len(all.Elems()) {
				if attrs := all.Elems()[i].(*ir.DictionaryAttr); attrs.Get("llvm.zeroext") != nil {
					t = c.IntegerTypeOf(integer.Width(), ir.Unsigned)
				} else if attrs.Get("llvm.signext") != nil {
					t = c.IntegerTypeOf(integer.Width(), ir.Signed)
				}
			}
			to = append(to, t)
		}
		return to
	}
	t := typeOf(op)
	return c.FunctionType(signed("arg_attrs", t.Inputs()), signed("res_attrs", t.Results()))
}
