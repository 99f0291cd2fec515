package dyn

import (
	"errors"
	"fmt"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Form is what part a type plays in this dialect.
type Form uint8

// The forms of type.
const (
	// Concrete is the form of every type of another dialect.
	Concrete Form = iota
	AnyForm
	AbstractForm
	ParamForm
	JoinForm
	PackForm
)

var forms = &ir.Interface[Form]{Name: "dyn.form"}

// The types. A parameter or a join counts as counted until it is replaced, so that generic code can be read.
var (
	AnyType = &ir.TypeDef{
		Name: "dyn.any", Doc: "A counted box that holds a value of any type. It is the top of the lattice.",
		Interfaces: append(counted(AnyForm), data.Holder.With(holding)),
	}
	AbstractType = &ir.TypeDef{
		Name: "dyn.abstract", Doc: "A named place in the lattice, and a box that holds a value of some type below it.",
		Params: []ir.Param{{Name: "name"}}, Interfaces: counted(AbstractForm), Check: checkName,
	}
	ParamType = &ir.TypeDef{
		Name: "dyn.param", Doc: "A type parameter of a generic function, with perhaps a bound that it must be at or below.",
		Params:     []ir.Param{{Name: "name"}, {Name: "bound", Kind: ir.ParamType, Variadic: true}},
		Interfaces: counted(ParamForm), Check: checkParam,
	}
	JoinType = &ir.TypeDef{
		Name: "dyn.join", Doc: "The nearest common ancestor of two types.",
		Params:     []ir.Param{{Name: "first", Kind: ir.ParamType}, {Name: "second", Kind: ir.ParamType}},
		Interfaces: counted(JoinForm), Check: checkValues,
	}
	PackType = &ir.TypeDef{
		Name: "dyn.pack", Doc: "As the last parameter of a generic function, any number of arguments.",
		Params:     []ir.Param{{Name: "element", Kind: ir.ParamType}},
		Interfaces: []ir.Implementation{forms.With(PackForm)}, Check: checkValues,
	}
)

func counted(form Form) []ir.Implementation {
	capabilities := func(*ir.DialectType) own.Capabilities {
		return own.Capabilities{Copy: own.Counted, End: own.Dropped, FailingEnd: own.Dropped}
	}
	return []ir.Implementation{forms.With(form), own.Owned.With(own.Ownership{Capabilities: capabilities})}
}

func invalid(format string, args ...any) error {
	return diag.Errorf(diag.NoPos, diag.InvalidType, format, args...)
}

func checkName(params []ir.Attr) error {
	if name, ok := params[0].(*ir.StringAttr); !ok || name.Text() == "" {
		return invalid("this type takes a name in quotes, but has %v", params[0])
	}
	return nil
}

func checkParam(params []ir.Attr) error {
	if len(params) > 2 || len(params) == 2 && !anyPlace.Allows(typeIn(params[1])) {
		return invalid("a type parameter takes a name and at most one bound, which must be %s", anyPlace.Doc)
	}
	return checkName(params)
}

func checkValues(params []ir.Attr) error {
	for _, param := range params {
		if !own.IsValue(typeIn(param)) {
			return invalid("%v has no place in the lattice; it must be %s", param, own.AnyValue.Doc)
		}
	}
	return nil
}

// anyPlace allows the types that a declaration can name.
var anyPlace = ir.TypeConstraint{Doc: "a type of value that holds no type parameter", Test: func(t ir.Type) bool { return own.IsValue(t) && !IsOpen(t) }}

// FormOf returns the form of t.
func FormOf(t ir.Type) (form Form) {
	if t, ok := t.(*ir.DialectType); ok {
		form, _ = forms.OfType(t.Def())
	}
	return form
}

// Any returns !dyn.any.
func Any(c *ir.Context) ir.Type { return c.DialectType(AnyType) }

// IsAny reports whether t is !dyn.any.
func IsAny(t ir.Type) bool { return FormOf(t) == AnyForm }

// IsBox reports whether t is !dyn.any or an abstract type, whose values have a type of their own at run time.
func IsBox(t ir.Type) bool { return IsAny(t) || FormOf(t) == AbstractForm }

// Name returns the name of an abstract type or of a type parameter.
func Name(t ir.Type) string { return t.(*ir.DialectType).Params()[0].(*ir.StringAttr).Text() }

// Bound returns that of a type parameter.
func Bound(c *ir.Context, param ir.Type) ir.Type {
	if bounds := Parts(param); len(bounds) > 0 {
		return bounds[0]
	}
	return Any(c)
}

// Parts returns the types that are written directly in a function type or in a dialect's type.
func Parts(t ir.Type) []ir.Type {
	switch t := t.(type) {
	case *ir.FunctionType:
		return slices.Concat(t.Inputs(), t.Results())
	case *ir.DialectType:
		return appendTypes(nil, t.Params())
	}
	return nil
}

func appendTypes(types []ir.Type, attrs []ir.Attr) []ir.Type {
	for _, attr := range attrs {
		switch attr := attr.(type) {
		case *ir.TypeAttr:
			types = append(types, attr.Value())
		case *ir.ArrayAttr:
			types = appendTypes(types, attr.Elems())
		}
	}
	return types
}

// formSet has a bit for each form.
type formSet uint8

var formsMemo ir.TypeMemo[formSet]

func formsIn(t ir.Type) formSet {
	gather := func() formSet {
		set := formSet(1) << FormOf(t)
		for _, part := range Parts(t) {
			set |= formsIn(part)
		}
		return set
	}
	if t, ok := t.(*ir.DialectType); ok {
		return formsMemo.Of(t, func(*ir.Context, *ir.DialectType) formSet { return gather() })
	}
	return gather()
}

// Holds reports whether t, or any type within it, has one of the forms.
func Holds(t ir.Type, wanted ...Form) bool {
	set := formsIn(t)
	return slices.ContainsFunc(wanted, func(form Form) bool { return set&(1<<form) != 0 })
}

// IsOpen reports whether t holds a type parameter, a join or a pack, and so is still to be worked out.
func IsOpen(t ir.Type) bool { return Holds(t, ParamForm, JoinForm, PackForm) }

// Unboxable says why no !dyn.any can hold a value of type t, or is nil.
func Unboxable(t ir.Type) error {
	switch capabilities := own.CapabilitiesOf(t); {
	case !own.IsValue(t):
		return fmt.Errorf("a box holds only %s", own.AnyValue.Doc)
	case capabilities.Copy == own.NoCopy || max(capabilities.End, capabilities.FailingEnd) > own.Dropped:
		return errors.New("what a box holds must be copyable, and have no destructor and no linear part")
	case !IsBox(t) && !IsOpen(t) && Holds(t, AbstractForm):
		return errors.New("a box does not record the abstract types within what it holds; use !dyn.any for those")
	}
	return nil
}

// IsShared reports whether a box keeps a value of type t behind a counted reference, as it does all but single words.
func IsShared(t ir.Type) bool {
	if number, isNumber := ir.NumType(t); isNumber {
		return number.Width > 64
	}
	switch form, fields := data.FormOf(t), data.Fields(t); form {
	case data.StructForm, data.TupleForm:
		return len(fields) > 1 || len(fields) == 1 && IsShared(fields[0])
	case data.NotData:
		_, isFunction := t.(*ir.FunctionType)
		return !isFunction && !own.IsPointer(t)
	default:
		return !form.IsCounted() && form != data.IntegerForm
	}
}

func holding(t ir.Type) (shared bool, err error) {
	if _, unbound := data.Unbound(t); unbound || IsBox(t) || IsOpen(t) {
		return false, errors.New("a box holds a concrete type")
	}
	return IsShared(t), Unboxable(t)
}
