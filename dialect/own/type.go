package own

import (
	"fmt"

	"github.com/assay/assay/ir"
)

// The types of handle.
var (
	ArrayType = wrapper("own.array", "Owns an array on the heap.", "element",
		ir.Either(ir.AnySignlessOrIndex, ir.AnyFloat))
	RefType = wrapper("own.ref", "A shared borrow, through which an owner can be read.", "owner", anyOwner)
	MutType = wrapper("own.mut", "A mutable borrow, through which an owner can be read and written.", "owner", anyOwner)
)

// wrapper defines a type whose one parameter is a type.
func wrapper(name, doc, param string, allowed ir.TypeConstraint) *ir.TypeDef {
	return &ir.TypeDef{
		Name:   name,
		Doc:    doc,
		Params: []ir.Param{{Name: param, Kind: ir.ParamType}},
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
		switch t.Def() {
		case ArrayType:
			return Owner
		case RefType:
			return Ref
		case MutType:
			return Mut
		}
	}
	return None
}

// IsHandle reports whether v is an owner or a borrow.
func IsHandle(v *ir.Value) bool { return KindOf(v.Type()) != None }

// Array returns !own.array<element>.
func Array(c *ir.Context, element ir.Type) ir.Type { return wrap(c, ArrayType, element) }

// RefOf returns the type of a shared borrow of a handle.
func RefOf(c *ir.Context, handle ir.Type) ir.Type { return wrap(c, RefType, OwnerOf(handle)) }

// MutOf returns the type of a mutable borrow of a handle.
func MutOf(c *ir.Context, handle ir.Type) ir.Type { return wrap(c, MutType, OwnerOf(handle)) }

// OwnerOf returns the type that t borrows, or t itself if it is no borrow.
func OwnerOf(t ir.Type) ir.Type {
	if KindOf(t).IsBorrow() {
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

// Storage returns the type of the memory behind a handle: memref<?xT>.
func Storage(c *ir.Context, handle ir.Type) *ir.MemRefType {
	return c.MemRefType([]int64{ir.Dynamic}, Element(handle), nil, nil)
}

// InUse is false if no IR of the context can hold a handle.
func InUse(c *ir.Context) bool { return c.HasInstance(ArrayType) }

func wrap(c *ir.Context, def *ir.TypeDef, t ir.Type) ir.Type {
	return c.DialectType(def, c.TypeAttr(t))
}

func unwrap(t ir.Type) ir.Type { return t.(*ir.DialectType).Params()[0].(*ir.TypeAttr).Value() }

// anyOwner goes by name, because the definitions that KindOf knows are made from it.
var anyOwner = ir.TypeOf("an owner, such as !own.array<i32>", func(t *ir.DialectType) bool { return t.Def().Name == "own.array" })

func ofKind(doc string, a, b Kind) ir.TypeConstraint {
	return ir.TypeConstraint{Doc: doc, Test: func(t ir.Type) bool { return KindOf(t) == a || KindOf(t) == b }}
}
