package ir

import (
	"slices"
	"strings"
)

// TypeConstraint is a set of types. The zero value allows every type.
type TypeConstraint struct {
	// Doc completes "must be ...", such as "a signless integer".
	Doc  string
	Test func(Type) bool
	// Only, if set, is the one type allowed, which a custom form need not spell.
	Only Type
}

// Allows reports whether t is in the set.
func (c *TypeConstraint) Allows(t Type) bool {
	if c.Only != nil {
		return t == c.Only || IsIndex(c.Only) && IsIndex(t) || c.Test != nil && c.Test(t)
	}
	return c.Test == nil || c.Test(t)
}

// Common type constraints.
var (
	AnyType            = TypeConstraint{Doc: "any type"}
	AnyInteger         = TypeOf[*IntegerType]("an integer", nil)
	AnySignless        = TypeOf("a signless integer", func(t *IntegerType) bool { return t.Signedness() == Signless })
	AnyFloat           = TypeOf[*FloatType]("a float", nil)
	AnyFunction        = TypeOf[*FunctionType]("a function type", nil)
	AnySignlessOrIndex = Either(AnySignless, OnlyIndex)
	OnlyIndex          = TypeConstraint{Doc: "index", Only: index64}
	OnlyI1             = TypeConstraint{Doc: "i1", Only: I1}
)

// Only allows just t, which must be a type that all contexts share.
func Only(t Type) TypeConstraint { return TypeConstraint{Doc: t.String(), Only: t} }

// OnlyInstance allows just the one type of a definition that has no parameters.
func OnlyInstance(def *TypeDef) TypeConstraint {
	c := TypeOf("!"+def.Name, func(t *DialectType) bool { return t.def == def })
	c.Only = &DialectType{def: def}
	return c
}

// TypeOf allows the types of Go type T that pass test, which may be nil.
func TypeOf[T Type](doc string, test func(T) bool) TypeConstraint {
	return TypeConstraint{Doc: doc, Test: func(t Type) bool {
		typed, ok := t.(T)
		return ok && (test == nil || test(typed))
	}}
}

// Either allows what any of the choices does.
func Either(choices ...TypeConstraint) TypeConstraint {
	docs := make([]string, len(choices))
	for i := range choices {
		docs[i] = choices[i].Doc
	}
	return TypeConstraint{Doc: strings.Join(docs, " or "), Test: func(t Type) bool {
		for i := range choices {
			if choices[i].Allows(t) {
				return true
			}
		}
		return false
	}}
}

// Elementwise allows the scalars of a constraint, and vectors and tensors of them.
func Elementwise(scalar TypeConstraint) TypeConstraint {
	return TypeConstraint{Doc: scalar.Doc + ", or a vector or tensor of such", Test: func(t Type) bool {
		switch shaped := t.(type) {
		case *VectorType:
			t = shaped.Elem()
		case *TensorType:
			t = shaped.Elem()
		}
		return scalar.Allows(t)
	}}
}

// AttrConstraint is a set of attributes, with what a custom form needs to know
// to write them briefly. The zero value allows every attribute.
type AttrConstraint struct {
	// Doc completes "must be ...", such as "a string".
	Doc  string
	Test func(Attr) bool

	Form AttrForm
	// Type is that of the number for NumberForm and EnumForm, and of the elements for DenseArrayForm.
	Type Type
	// Enum names the values for EnumForm.
	Enum *Enum
	// Def is the attribute's definition for DialectForm.
	Def *AttrDef
}

// AttrForm says how a property is written in a custom form.
type AttrForm uint8

// The forms of a property.
const (
	FullForm       AttrForm = iota // as any attribute
	UnitForm                       // by being there
	NumberForm                     // 4, without its type
	EnumForm                       // the name of an integer
	DialectForm                    // <nsw>, without #arith.overflow
	StringForm                     // "text"
	SymbolNameForm                 // @name, for a string
	SymbolRefForm                  // @name, without a type
	TypeForm                       // a type
	DenseArrayForm                 // [1, 2]
)

// Allows reports whether a is in the set.
func (c *AttrConstraint) Allows(a Attr) bool { return c.Test == nil || c.Test(a) }

// Common attribute constraints.
var (
	AnyAttr       = AttrConstraint{Doc: "any attribute"}
	AnyTypedAttr  = AttrOf[TypedAttr]("an attribute with a type", nil)
	AnyUnit       = AttrOf[*UnitAttr]("a unit attribute", nil).as(UnitForm, nil)
	AnyString     = AttrOf[*StringAttr]("a string", nil).as(StringForm, nil)
	AnySymbolName = AnyString.as(SymbolNameForm, nil)
	AnyFlatSymbol = AttrOf("a symbol reference without nesting", (*SymbolRefAttr).Flat).as(SymbolRefForm, nil)
	AnyBool       = IntOf(I1, "true or false", nil)
	AnyIndexAttr  = AttrOf("an index", func(a *IntegerAttr) bool { return IsIndex(a.Type()) }).as(NumberForm, index64)
)

func (c AttrConstraint) as(form AttrForm, typ Type) AttrConstraint {
	c.Form, c.Type = form, typ
	return c
}

// AttrOf allows the attributes of Go type A that pass test, which may be nil.
func AttrOf[A Attr](doc string, test func(A) bool) AttrConstraint {
	return AttrConstraint{Doc: doc, Test: func(a Attr) bool {
		typed, ok := a.(A)
		return ok && (test == nil || test(typed))
	}}
}

// IntOf allows the integers of type t that pass test, which may be nil.
func IntOf(t Type, doc string, test func(int64) bool) AttrConstraint {
	return AttrOf(doc, func(a *IntegerAttr) bool {
		return a.Type() == t && (test == nil || test(a.Int64()))
	}).as(NumberForm, t)
}

// EnumOf allows the integers of type t that enum names.
func EnumOf(t Type, doc string, enum *Enum) AttrConstraint {
	c := IntOf(t, doc, func(value int64) bool {
		_, named := enum.Name(uint64(value))
		return named
	})
	c.Form, c.Enum = EnumForm, enum
	return c
}

// InstanceOf allows the instances of a dialect's attribute.
func InstanceOf(def *AttrDef) AttrConstraint {
	c := AttrOf("a #"+def.Name, func(a *DialectAttr) bool { return a.Def() == def })
	c.Form, c.Def = DialectForm, def
	return c
}

// TypeAttrOf allows the attributes that hold a type of the set.
func TypeAttrOf(types TypeConstraint) AttrConstraint {
	return AttrOf(types.Doc, func(a *TypeAttr) bool { return types.Allows(a.Value()) }).as(TypeForm, nil)
}

// DenseArrayOf allows the dense arrays of one element type.
func DenseArrayOf(elem Type) AttrConstraint {
	return AttrOf("an array<"+elem.String()+">", func(a *DenseArrayAttr) bool { return a.Elem() == elem }).as(DenseArrayForm, elem)
}

// ArrayOf allows the arrays whose elements are all in the set.
func ArrayOf(elem AttrConstraint) AttrConstraint {
	return AttrOf("an array in which each element is "+elem.Doc, func(a *ArrayAttr) bool {
		return !slices.ContainsFunc(a.Elems(), func(e Attr) bool { return !elem.Allows(e) })
	})
}
