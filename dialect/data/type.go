package data

import (
	"slices"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Form is what sort of data a type is.
type Form uint8

// The forms of type.
const (
	NotData Form = iota
	StructForm
	TupleForm
	// EnumForm is also that of optionals and results.
	EnumForm
	BoxForm
	ListForm
	MapForm
	StringForm
	RcForm
	CellForm
	IntegerForm
	VarForm
	selfForm
)

// The types.
var (
	StructType = named(define("data.struct", "Named fields, and what may be done with them as a whole.", kind{form: StructForm},
		ir.Param{Name: "name"}, ir.Param{Name: "names"}, ir.Param{Name: "types"}, ir.Param{Name: "options"}), parseStruct, writeStruct)
	EnumType = named(define("data.enum", "One of several named arms, each with a payload.", kind{form: EnumForm},
		ir.Param{Name: "name"}, ir.Param{Name: "names"}, ir.Param{Name: "payloads"}), parseEnum, writeEnum)
	TupleType = alwaysBracketed(define("data.tuple", "Numbered fields. With none, it is the unit type.", kind{form: TupleForm},
		ir.Param{Name: "fields", Kind: ir.ParamType, Variadic: true}))

	OptionalType = define("data.optional", "The enum of None and Some(T).", kind{EnumForm, []string{"None", "Some"}}, typeParams("value")...)
	ResultType   = define("data.result", "The enum of Ok(T) and Err(E).", kind{EnumForm, []string{"Ok", "Err"}}, typeParams("value", "error")...)

	BoxType    = define("data.box", "Owns one value on the heap.", kind{form: BoxForm}, typeParams("value")...)
	ListType   = define("data.list", "Owns a growing run of values on the heap.", kind{form: ListForm}, typeParams("element")...)
	MapType    = define("data.map", "Owns a hash map on the heap.", kind{form: MapForm}, typeParams("key", "value")...)
	StringType = define("data.string", "Counted bytes that never change.", kind{form: StringForm})
	RcType     = define("data.rc", "A counted reference to a value that does not change while it is shared.", kind{form: RcForm}, typeParams("value")...)
	CellType   = define("data.cell", "A counted reference to a value that any holder may replace.", kind{form: CellForm}, typeParams("value")...)

	IntegerType = define("data.integer", "An integer of any size: one word while it is small, and counted when it is not.", kind{form: IntegerForm})

	VarType  = define("data.var", "A local variable, which holds a value or is unset.", kind{form: VarForm}, typeParams("value")...)
	SelfType = define("data.self", "The struct or enum of the given name around it.", kind{form: selfForm}, ir.Param{Name: "name"})
)

// The arms of an optional and of a result.
const (
	None = 0
	Some = 1
	Ok   = 0
	Err  = 1
)

// kind is what the functions on types know of a definition. They cannot name the definitions, which name them.
type kind struct {
	form Form
	// arms names those of an enum whose last arms each hold one parameter.
	arms []string
}

var kinds = &ir.Interface[kind]{Name: "data.kind"}

func define(name, doc string, k kind, params ...ir.Param) *ir.TypeDef {
	ownership := own.Ownership{
		Capabilities: func(t *ir.DialectType) own.Capabilities { return traitsOf(t).Capabilities },
		Variable:     k.form == VarForm,
	}
	return &ir.TypeDef{
		Name: name, Doc: doc, Params: params,
		Interfaces: []ir.Implementation{kinds.With(k), own.Owned.With(ownership)},
		Check:      func(params []ir.Attr) error { return check(name, k, params) },
	}
}

func named(def *ir.TypeDef, parse func(*syntax.Parser) []ir.Attr, write func(ir.TypeWriter, []ir.Attr)) *ir.TypeDef {
	def.Named, def.Write, def.Interfaces = true, write, append(def.Interfaces, syntax.CustomType(parse))
	return def
}

func alwaysBracketed(def *ir.TypeDef) *ir.TypeDef {
	def.Write = writeList
	return def
}

func typeParams(names ...string) []ir.Param {
	params := make([]ir.Param, len(names))
	for i, name := range names {
		params[i] = ir.Param{Name: name, Kind: ir.ParamType}
	}
	return params
}

// The parameters of a struct and of an enum.
const (
	nameParam = iota
	namesParam
	membersParam
	optionsParam
)

// The options of a struct.
const (
	noCopyOption     = "nocopy"
	noDropOption     = "nodrop"
	destructorOption = "destructor"
	failingOption    = "failing"
)

// FormOf returns the form of t. A borrow is NotData; see [own.OwnerOf].
func FormOf(t ir.Type) Form { return kindOf(t).form }

func kindOf(t ir.Type) (k kind) {
	if t, ok := t.(*ir.DialectType); ok {
		k, _ = kinds.OfType(t.Def())
	}
	return k
}

// OnHeap reports whether a value of this form is one pointer to an object on the heap.
func (f Form) OnHeap() bool { return BoxForm <= f && f <= CellForm }

// IsCounted reports whether the object of this form has a reference count. A small integer has no object.
func (f Form) IsCounted() bool { return StringForm <= f && f <= IntegerForm }

// Only allows the types of the given forms.
func Only(doc string, forms ...Form) ir.TypeConstraint {
	return ir.TypeConstraint{Doc: doc, Test: func(t ir.Type) bool { return slices.Contains(forms, FormOf(t)) }}
}

// An Arm is one case of an enum. Its place among the arms is its tag.
type Arm struct {
	Name    string
	Payload []ir.Type
}

// Options is what a struct declares about itself. A destructor takes the struct's fields, and returns nothing.
type Options struct {
	NoCopy, NoDrop bool
	// Destructor and FailingDestructor name functions, or are empty.
	Destructor, FailingDestructor string
}

// StructOf returns a struct type. Like the other constructors it checks nothing.
func StructOf(c *ir.Context, name string, names []string, fields []ir.Type, options Options) ir.Type {
	return c.DialectType(StructType, structParams(c, name, names, fields, options)...)
}

func structParams(c *ir.Context, name string, names []string, fields []ir.Type, options Options) []ir.Attr {
	var entries []ir.NamedAttr
	for option, set := range map[string]bool{noCopyOption: options.NoCopy, noDropOption: options.NoDrop} {
		if set {
			entries = append(entries, ir.NamedAttr{Name: option, Value: ir.Present})
		}
	}
	for option, symbol := range map[string]string{destructorOption: options.Destructor, failingOption: options.FailingDestructor} {
		if symbol != "" {
			entries = append(entries, ir.NamedAttr{Name: option, Value: c.SymbolRefAttr(symbol)})
		}
	}
	return []ir.Attr{c.StringAttr(name), stringsAttr(c, names), c.ArrayAttr(typeAttrs(c, fields)), c.DictionaryAttr(entries)}
}

// EnumOf returns an enum type.
func EnumOf(c *ir.Context, name string, arms ...Arm) ir.Type {
	return c.DialectType(EnumType, enumParams(c, name, arms)...)
}

func enumParams(c *ir.Context, name string, arms []Arm) []ir.Attr {
	names := mapped(arms, func(arm Arm) string { return arm.Name })
	payloads := mapped(arms, func(arm Arm) ir.Attr { return c.ArrayAttr(typeAttrs(c, arm.Payload)) })
	return []ir.Attr{c.StringAttr(name), stringsAttr(c, names), c.ArrayAttr(payloads)}
}

// TupleOf returns !data.tuple<fields>.
func TupleOf(c *ir.Context, fields ...ir.Type) ir.Type { return instance(c, TupleType, fields...) }

// OptionalOf returns !data.optional<value>.
func OptionalOf(c *ir.Context, value ir.Type) ir.Type { return instance(c, OptionalType, value) }

// ResultOf returns !data.result<value, failure>.
func ResultOf(c *ir.Context, value, failure ir.Type) ir.Type {
	return instance(c, ResultType, value, failure)
}

// BoxOf returns !data.box<value>.
func BoxOf(c *ir.Context, value ir.Type) ir.Type { return instance(c, BoxType, value) }

// ListOf returns !data.list<element>.
func ListOf(c *ir.Context, element ir.Type) ir.Type { return instance(c, ListType, element) }

// MapOf returns !data.map<key, value>.
func MapOf(c *ir.Context, key, value ir.Type) ir.Type { return instance(c, MapType, key, value) }

// String returns !data.string.
func String(c *ir.Context) ir.Type { return instance(c, StringType) }

// Integer returns !data.integer.
func Integer(c *ir.Context) ir.Type { return instance(c, IntegerType) }

// RcOf returns !data.rc<value>.
func RcOf(c *ir.Context, value ir.Type) ir.Type { return instance(c, RcType, value) }

// CellOf returns !data.cell<value>.
func CellOf(c *ir.Context, value ir.Type) ir.Type { return instance(c, CellType, value) }

// VarOf returns !data.var<value>.
func VarOf(c *ir.Context, value ir.Type) ir.Type { return instance(c, VarType, value) }

// Self returns !data.self<name>, for use within the struct or enum of that name.
func Self(c *ir.Context, name string) ir.Type { return c.DialectType(SelfType, c.StringAttr(name)) }

func instance(c *ir.Context, def *ir.TypeDef, params ...ir.Type) ir.Type {
	return c.DialectType(def, typeAttrs(c, params)...)
}

func typeAttrs(c *ir.Context, types []ir.Type) []ir.Attr {
	return mapped(types, func(t ir.Type) ir.Attr { return c.TypeAttr(t) })
}

func stringsAttr(c *ir.Context, texts []string) ir.Attr {
	return c.ArrayAttr(mapped(texts, func(text string) ir.Attr { return c.StringAttr(text) }))
}

func elems(a ir.Attr) []ir.Attr { return a.(*ir.ArrayAttr).Elems() }
func text(a ir.Attr) string     { return a.(*ir.StringAttr).Text() }
func typeIn(a ir.Attr) ir.Type  { return a.(*ir.TypeAttr).Value() }

func mapped[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i := range from {
		to[i] = convert(from[i])
	}
	return to
}
