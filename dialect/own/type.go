package own

import (
	"fmt"
	"slices"

	"github.com/assay/assay/ir"
)

// The types of handle.
var (
	ArrayType = wrapper("own.array", "Owns an array on the heap.", "element", ir.Either(ir.AnySignlessOrIndex, ir.AnyFloat),
		Owned.With(Ownership{Capabilities: func(*ir.DialectType) Capabilities { return OnHeap }}))
	RefType = wrapper("own.ref", "A shared borrow, through which a value can be read.", "value", AnyValue)
	MutType = wrapper("own.mut", "A mutable borrow, through which a value can be read and written.", "value", AnyValue)
)

// wrapper defines a type whose one parameter is a type.
func wrapper(name, doc, param string, allowed ir.TypeConstraint, interfaces ...ir.Implementation) *ir.TypeDef {
	return &ir.TypeDef{
		Name:       name,
		Doc:        doc,
		Params:     []ir.Param{{Name: param, Kind: ir.ParamType}},
		Interfaces: interfaces,
		Check: func(params []ir.Attr) error {
			if t := params[0].(*ir.TypeAttr).Value(); !allowed.Allows(t) {
				return fmt.Errorf("the %s of !%s is %v, but must be %s", param, name, t, allowed.Doc)
			}
			return nil
		},
	}
}

// Kind is the part that a value plays in ownership.
type Kind uint8

// The kinds of value. All but None are handles.
const (
	None  Kind = iota // plain data, which is copied freely
	Owner             // is consumed at most once, and dropped if it is not
	Ref               // a shared borrow
	Mut               // a mutable borrow
)

// IsBorrow reports whether k is Ref or Mut.
func (k Kind) IsBorrow() bool { return k == Ref || k == Mut }

// KindOf classifies a type.
func KindOf(t ir.Type) Kind {
	if t, ok := t.(*ir.DialectType); ok {
		return kindOf(t)
	}
	return None
}

func kindOf(t *ir.DialectType) Kind {
	switch def := t.Def(); {
	case def == RefType:
		return Ref
	case def == MutType:
		return Mut
	case def == ArrayType || CapabilitiesOf(t).Copy != Plain:
		return Owner
	}
	return None
}

// IsHandle reports whether v is an owner or a borrow.
func IsHandle(v *ir.Value) bool { return KindOf(v.Type()) != None }

// IsArray reports whether t is an array or a borrow of one.
func IsArray(t ir.Type) bool { return Element(t) != nil }

// Array returns !own.array<element>.
func Array(c *ir.Context, element ir.Type) ir.Type { return wrap(c, ArrayType, element) }

// RefOf returns the type of a shared borrow of a value, a variable or a borrow.
func RefOf(c *ir.Context, t ir.Type) ir.Type { return wrap(c, RefType, lent(t)) }

// MutOf returns the type of a mutable borrow of a value, a variable or a borrow.
func MutOf(c *ir.Context, t ir.Type) ir.Type { return wrap(c, MutType, lent(t)) }

// Like returns a borrow of part, of the same kind as whole, or part itself if whole is no borrow.
func Like(c *ir.Context, whole, part ir.Type) ir.Type {
	if KindOf(whole).IsBorrow() {
		return wrap(c, whole.(*ir.DialectType).Def(), part)
	}
	return part
}

func lent(t ir.Type) ir.Type {
	if IsVariable(t) {
		return unwrap(t)
	}
	return OwnerOf(t)
}

// OwnerOf returns the type that t borrows, or t itself if it is no borrow.
func OwnerOf(t ir.Type) ir.Type {
	if borrow, ok := t.(*ir.DialectType); ok && (borrow.Def() == RefType || borrow.Def() == MutType) {
		return unwrap(t)
	}
	return t
}

// Element returns the element type of an array or of a borrow of one, and otherwise nil.
func Element(t ir.Type) ir.Type {
	if array, ok := OwnerOf(t).(*ir.DialectType); ok && array.Def() == ArrayType {
		return unwrap(array)
	}
	return nil
}

// Storage returns the type of the memory behind an array or a borrow of one: memref<?xT>.
func Storage(c *ir.Context, handle ir.Type) *ir.MemRefType {
	return c.MemRefType([]int64{ir.Dynamic}, Element(handle), nil, nil)
}

// InUse is false if no IR of the context can hold a handle, or any other type that is [Owned].
func InUse(c *ir.Context) bool { return c.HasInstance(ArrayType) || BeyondArrays(c) }

// BeyondArrays is false if arrays are all that the IR of the context can own or borrow.
func BeyondArrays(c *ir.Context) bool {
	other := func(t *ir.DialectType) bool { return !IsArray(t) }
	return slices.ContainsFunc(c.Instantiated(), func(def *ir.TypeDef) bool {
		if def == RefType || def == MutType {
			return slices.ContainsFunc(c.Instances(def), other)
		}
		_, owned := Owned.OfType(def)
		return owned && def != ArrayType
	})
}

func wrap(c *ir.Context, def *ir.TypeDef, t ir.Type) ir.Type {
	return c.DialectType(def, c.TypeAttr(t))
}

func unwrap(t ir.Type) ir.Type { return t.(*ir.DialectType).Params()[0].(*ir.TypeAttr).Value() }

// ValueOrBorrow allows the types of a constraint and their borrows, as an operand that is only read does.
func ValueOrBorrow(value ir.TypeConstraint) ir.TypeConstraint {
	return ir.TypeConstraint{Doc: value.Doc + ", or a borrow of one", Test: func(t ir.Type) bool { return value.Allows(OwnerOf(t)) }}
}

// MutableBorrow allows an !own.mut of the types of a constraint.
func MutableBorrow(value ir.TypeConstraint) ir.TypeConstraint {
	return ir.TypeConstraint{Doc: "an !own.mut of " + value.Doc, Test: func(t ir.Type) bool { return KindOf(t) == Mut && value.Allows(OwnerOf(t)) }}
}
