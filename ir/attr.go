package ir

import (
	"slices"
	"strings"

	"github.com/assay/assay/num"
)

// An Attr is a constant attached to an op or a type. Attributes are immutable and
// interned: two attributes of one Context are the same exactly when they are ==.
// Slices that their methods return must not be changed.
type Attr interface {
	// String returns the attribute as MLIR text.
	String() string
	writeAttr(w *textWriter)
}

// A TypedAttr is an attribute that has a type, such as 42 : i32.
type TypedAttr interface {
	Attr
	// Type returns the type of the attribute's value.
	Type() Type
}

// These attributes are shared by all contexts.
var (
	True  = &IntegerAttr{I1, num.Word(1)}
	False = &IntegerAttr{I1, num.Word(0)}
	// Present is the unit attribute, whose only meaning is that it is there.
	Present = &UnitAttr{}
)

// UnitAttr is the Go type of [Present].
type UnitAttr struct{ _ byte } // not empty, so that its address is its own

// An IntegerAttr is a constant of an integer or index type.
type IntegerAttr struct {
	typ   Type
	value num.Value
}

// BoolAttr returns True or False.
func BoolAttr(b bool) *IntegerAttr {
	if b {
		return True
	}
	return False
}

// IntegerAttr returns the constant of integer or index type t with the given bits.
func (c *Context) IntegerAttr(t Type, value num.Value) *IntegerAttr {
	if t == I1 {
		return BoolAttr(value.Bits()&1 != 0)
	}
	return intern(c, internIntegerAttr.key().number(t, value), func() *IntegerAttr { return &IntegerAttr{t, value} })
}

// IntAttr returns x, wrapped to the width of the integer or index type t.
func (c *Context) IntAttr(t Type, x int64) *IntegerAttr {
	return c.IntegerAttr(t, num.FromInt64(x, bitWidth(t)))
}

// Type returns the integer or index type.
func (a *IntegerAttr) Type() Type { return a.typ }

// Value returns the bits.
func (a *IntegerAttr) Value() num.Value { return a.value }

// Int64 returns the low 64 bits of the value, sign-extended unless the type is unsigned.
// For True that is -1.
func (a *IntegerAttr) Int64() int64 {
	if isUnsigned(a.typ) {
		return int64(a.value.Bits())
	}
	return a.value.Int64(bitWidth(a.typ))
}

// A FloatAttr is a constant of a floating-point type.
type FloatAttr struct {
	typ   Type
	value num.Value
}

// FloatAttr returns the constant of float type t with the given bits.
func (c *Context) FloatAttr(t Type, value num.Value) *FloatAttr {
	return intern(c, internFloatAttr.key().number(t, value), func() *FloatAttr { return &FloatAttr{t, value} })
}

// Type returns the float type.
func (a *FloatAttr) Type() Type { return a.typ }

// Value returns the bits.
func (a *FloatAttr) Value() num.Value { return a.value }

// NumberAttr returns a *FloatAttr if t is a float type, and otherwise an *IntegerAttr.
func (c *Context) NumberAttr(t Type, value num.Value) TypedAttr {
	if _, ok := t.(*FloatType); ok {
		return c.FloatAttr(t, value)
	}
	return c.IntegerAttr(t, value)
}

// NumberOf returns the bits of an *IntegerAttr or a *FloatAttr, and false for anything else.
func NumberOf(attr Attr) (num.Value, bool) {
	switch attr := attr.(type) {
	case *IntegerAttr:
		return attr.value, true
	case *FloatAttr:
		return attr.value, true
	}
	return num.Value{}, false
}

func (k internKey) number(t Type, value num.Value) internKey {
	if value.Wide() != nil {
		return AppendPacked(k.ref(t), t, value)
	}
	return k.ref(t).word(value.Bits())
}

func bitWidth(t Type) int {
	n, _ := NumType(t)
	return n.Width
}

func isUnsigned(t Type) bool {
	integer, ok := t.(*IntegerType)
	return ok && integer.signedness == Unsigned
}

// A StringAttr is a string of bytes.
type StringAttr struct {
	text string
	typ  Type
}

// StringAttr returns the string attribute with the given text.
func (c *Context) StringAttr(text string) *StringAttr { return c.TypedStringAttr(text, None) }

// TypedStringAttr returns "text" : t.
func (c *Context) TypedStringAttr(text string, t Type) *StringAttr {
	return intern(c, internStringAttr.key().ref(t).text(text), func() *StringAttr { return &StringAttr{text, t} })
}

// Text returns the string, without quotes or escapes.
func (a *StringAttr) Text() string { return a.text }

// Type returns the type written after the string, or None.
func (a *StringAttr) Type() Type { return a.typ }

// A SymbolRefAttr is @name or @root::@nested.
type SymbolRefAttr struct {
	root   string
	nested []string
}

// SymbolRefAttr returns a reference to root, or to a symbol nested in it.
func (c *Context) SymbolRefAttr(root string, nested ...string) *SymbolRefAttr {
	key := internSymbolRefAttr.key().text(root)
	for _, name := range nested {
		key = key.text(name)
	}
	return intern(c, key, func() *SymbolRefAttr { return &SymbolRefAttr{root, slices.Clone(nested)} })
}

// Root returns the first name.
func (a *SymbolRefAttr) Root() string { return a.root }

// Nested returns the names after the first.
func (a *SymbolRefAttr) Nested() []string { return a.nested }

// Flat reports whether the reference is a single name.
func (a *SymbolRefAttr) Flat() bool { return len(a.nested) == 0 }

// A TypeAttr is a type used as an attribute.
type TypeAttr struct{ value Type }

// TypeAttr returns the attribute that holds t.
func (c *Context) TypeAttr(t Type) *TypeAttr {
	return intern(c, internTypeAttr.key().ref(t), func() *TypeAttr { return &TypeAttr{t} })
}

// Value returns the type.
func (a *TypeAttr) Value() Type { return a.value }

// An ArrayAttr is a list of any attributes.
type ArrayAttr struct{ elems []Attr }

// ArrayAttr returns the list of elems.
func (c *Context) ArrayAttr(elems []Attr) *ArrayAttr {
	return intern(c, internRefs(internArrayAttr.key(), elems), func() *ArrayAttr {
		return &ArrayAttr{slices.Clip(slices.Clone(elems))}
	})
}

// Elems returns the attributes in the list. A nil list is empty.
func (a *ArrayAttr) Elems() []Attr {
	if a == nil {
		return nil
	}
	return a.elems
}

// A NamedAttr is an entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value Attr
}

func compareAttrNames(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) }

// A DictionaryAttr maps names to attributes. A nil dictionary is empty.
type DictionaryAttr struct{ entries []NamedAttr }

// DictionaryAttr returns the dictionary of entries, which may be in any order.
// Of several entries with one name, the last is kept.
func (c *Context) DictionaryAttr(entries []NamedAttr) *DictionaryAttr {
	sorted := append(make([]NamedAttr, 0, 8), entries...)
	slices.Reverse(sorted)
	slices.SortStableFunc(sorted, compareAttrNames)
	sorted = slices.CompactFunc(sorted, func(a, b NamedAttr) bool { return a.Name == b.Name })
	key := internDictionaryAttr.key()
	for _, entry := range sorted {
		key = key.text(entry.Name).ref(entry.Value)
	}
	return intern(c, key, func() *DictionaryAttr {
		return &DictionaryAttr{append(make([]NamedAttr, 0, len(sorted)), sorted...)}
	})
}

// Entries returns the entries, sorted by name.
func (a *DictionaryAttr) Entries() []NamedAttr {
	if a == nil {
		return nil
	}
	return a.entries
}

// Len returns the number of entries.
func (a *DictionaryAttr) Len() int { return len(a.Entries()) }

// Get returns the attribute with the given name, or nil.
func (a *DictionaryAttr) Get(name string) Attr {
	if i, ok := slices.BinarySearchFunc(a.Entries(), NamedAttr{Name: name}, compareAttrNames); ok {
		return a.entries[i].Value
	}
	return nil
}

// A DistinctAttr is distinct[7]<attr>: it differs from those with other numbers.
type DistinctAttr struct {
	id    uint64
	value Attr
}

// DistinctAttr returns distinct[id]<value>.
func (c *Context) DistinctAttr(id uint64, value Attr) *DistinctAttr {
	return intern(c, internDistinctAttr.key().word(id).ref(value), func() *DistinctAttr { return &DistinctAttr{id, value} })
}

// ID returns the number that sets the attribute apart.
func (a *DistinctAttr) ID() uint64 { return a.id }

// Value returns the attribute that is made distinct.
func (a *DistinctAttr) Value() Attr { return a.value }

// An OpaqueAttr is an attribute of a dialect that is not registered, kept as text.
type OpaqueAttr struct {
	dialect, data string
	typ           Type
}

// OpaqueAttr returns the attribute written #dialect<data> : t or #dialect.data : t.
// t is None if no type is written.
func (c *Context) OpaqueAttr(dialect, data string, t Type) *OpaqueAttr {
	key := internOpaqueAttr.key().text(dialect).text(data).ref(t)
	return intern(c, key, func() *OpaqueAttr { return &OpaqueAttr{dialect, data, t} })
}

// Dialect returns the name of the attribute's dialect.
func (a *OpaqueAttr) Dialect() string { return a.dialect }

// Data returns the text after the dialect's name.
func (a *OpaqueAttr) Data() string { return a.data }

// Type returns the type written after the attribute, or None.
func (a *OpaqueAttr) Type() Type { return a.typ }
