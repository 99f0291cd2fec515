package ir

import (
	"slices"
	"sync/atomic"
)

// ParamKind says what a parameter of a dialect's type or attribute holds, and how it is written.
type ParamKind uint8

// The kinds of parameter.
const (
	ParamAttr        ParamKind = iota // any attribute
	ParamType                         // a type, held as a *TypeAttr
	ParamInt                          // a bare integer, held as an *IntegerAttr of type i64
	ParamFloat                        // a bare float, held as a *FloatAttr of type f64
	ParamLeadingType                  // a type, with a colon before it and no comma after it
)

// A Param declares a parameter of a dialect's type or attribute. Parameters are written
// in order between angle brackets, which are left out if there are none.
type Param struct {
	Name string
	Kind ParamKind
	// Keyed parameters are written "name = value".
	Keyed bool
	// Variadic lets the last parameter occur any number of times.
	Variadic bool
}

// ParamAt returns the declaration that covers position i, or nil.
func ParamAt(params []Param, i int) *Param {
	switch last := len(params) - 1; {
	case i <= last:
		return &params[i]
	case last >= 0 && params[last].Variadic:
		return &params[last]
	}
	return nil
}

// A TypeDef defines a type of a dialect, such as !own.array<i32>.
type TypeDef struct {
	// Name includes the dialect, as in "own.array".
	Name   string
	Doc    string
	Params []Param
	// Interfaces is read by [Interface.ForType].
	Interfaces []Implementation
	// Opaque keeps the type as an [OpaqueType], for want of a grammar for its parameters.
	Opaque bool
	// Check, if set, refuses parameters that are of the declared kinds but make no sense.
	// An error that is a *diag.Diagnostic keeps its code.
	Check func(params []Attr) error
	// Write, if set, spells what goes between the angle brackets. syntax.CustomType reads it back.
	Write func(w TypeWriter, params []Attr)
	// Named says that the first parameter is a string that names the type, so that text can refer to it briefly.
	Named bool
}

// A DialectType is an instance of a TypeDef.
type DialectType struct {
	def     *TypeDef
	params  []Attr
	context *Context
	memos   atomic.Pointer[memoEntry]
}

// DialectType returns the instance of def with the given parameters. It does not check them.
func (c *Context) DialectType(def *TypeDef, params ...Attr) *DialectType {
	return intern(c, internRefs(internDialectType.key().ref(def), params), func() *DialectType {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.instances == nil {
			c.instances = map[*TypeDef][]*DialectType{}
		}
		if c.instances[def] == nil {
			c.instantiated = append(c.instantiated, def)
		}
		t := &DialectType{def: def, params: slices.Clone(params), context: c}
		c.instances[def] = append(c.instances[def], t)
		return t
	})
}

// HasInstance reports whether the context has made a type of def. If not, a pass about such types has nothing to do.
func (c *Context) HasInstance(def *TypeDef) bool { return len(c.Instances(def)) > 0 }

// Instantiated returns the definitions that have an instance in the context, in no fixed order.
func (c *Context) Instantiated() []*TypeDef {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.instantiated)
}

// Instances returns the types of def that the context has made. Their order may differ from run to run.
func (c *Context) Instances(def *TypeDef) []*DialectType {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.instances[def])
}

// Def returns the type's definition.
func (t *DialectType) Def() *TypeDef { return t.def }

// Params returns the type's parameters.
func (t *DialectType) Params() []Attr { return t.params }

// An AttrDef defines an attribute of a dialect, such as #arith.overflow<nsw>.
// It has either Params or an Enum.
type AttrDef struct {
	// Name includes the dialect, as in "arith.overflow".
	Name   string
	Doc    string
	Params []Param
	Enum   *Enum
	// Bare drops the brackets of an Enum, which is then written as in #index<cmp_predicate slt>.
	Bare bool
	// ListOf makes the parameters any number of one Bare enum, written as in #irdl<variadicity_array[single, optional]>.
	ListOf *AttrDef
	// Opaque keeps the attribute as an [OpaqueAttr], for want of a grammar for its parameters.
	Opaque bool
	// Check, if set, refuses parameters that are of the declared kinds but make no sense.
	Check func(params []Attr) error
	// Retype, if set, gives the type that a function which bears the attribute has as a value.
	Retype func(c *Context, params []Attr, signature *FunctionType) *FunctionType
}

// A DialectAttr is an instance of an AttrDef.
type DialectAttr struct {
	def    *AttrDef
	params []Attr
	value  uint64
}

// DialectAttr returns the instance of def with the given parameters. It does not check them.
func (c *Context) DialectAttr(def *AttrDef, params ...Attr) *DialectAttr {
	return intern(c, internRefs(internDialectAttr.key().ref(def), params), func() *DialectAttr {
		return &DialectAttr{def: def, params: slices.Clone(params)}
	})
}

// EnumAttr returns the instance of def, which has an Enum, with the given value.
func (c *Context) EnumAttr(def *AttrDef, value uint64) *DialectAttr {
	return intern(c, internDialectAttr.key().ref(def).word(value), func() *DialectAttr {
		return &DialectAttr{def: def, value: value}
	})
}

// Def returns the attribute's definition.
func (a *DialectAttr) Def() *AttrDef { return a.def }

// Params returns the attribute's parameters.
func (a *DialectAttr) Params() []Attr { return a.params }

// Enum returns the value of an enum attribute. That of a nil attribute is 0.
func (a *DialectAttr) Enum() uint64 {
	if a == nil {
		return 0
	}
	return a.value
}

// An Enum gives names to numbers.
type Enum struct {
	Cases []EnumCase
	// Bits makes the cases flags, which are combined as in <nsw, nuw>.
	// A case may name no bits ("none") or several ("fast").
	Bits bool
}

// An EnumCase is one named value.
type EnumCase struct {
	Name  string
	Value uint64
}

// NewEnum returns the enum whose cases are numbered from 0.
func NewEnum(names ...string) *Enum {
	e := &Enum{Cases: make([]EnumCase, len(names))}
	for i, name := range names {
		e.Cases[i] = EnumCase{name, uint64(i)}
	}
	return e
}

// NewBitEnum returns the flags 1, 2, 4 and so on, with "none" for 0.
// If all is not empty, it names all the flags together.
func NewBitEnum(all string, flags ...string) *Enum {
	e := &Enum{Bits: true, Cases: []EnumCase{{"none", 0}}}
	for i, name := range flags {
		e.Cases = append(e.Cases, EnumCase{name, 1 << i})
	}
	if all != "" {
		e.Cases = append(e.Cases, EnumCase{all, 1<<len(flags) - 1})
	}
	return e
}

// Value returns the value of the case with the given name.
func (e *Enum) Value(name string) (uint64, bool) {
	for _, c := range e.Cases {
		if c.Name == name {
			return c.Value, true
		}
	}
	return 0, false
}

// Name returns the name of the case with the given value.
func (e *Enum) Name(value uint64) (string, bool) {
	for _, c := range e.Cases {
		if c.Value == value {
			return c.Name, true
		}
	}
	return "", false
}

// AppendName appends the name of value, or the names of its flags with commas between.
func (e *Enum) AppendName(dst []byte, value uint64) []byte {
	if name, ok := e.Name(value); ok {
		return append(dst, name...)
	}
	separator := ""
	for _, c := range e.Cases {
		if e.Bits && c.Value != 0 && value&c.Value == c.Value {
			dst = append(append(dst, separator...), c.Name...)
			value &^= c.Value
			separator = ", "
		}
	}
	return dst
}
