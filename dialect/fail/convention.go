package fail

import (
	"errors"
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

// Attribute is the name under which a function, or any one op, declares how it fails.
const Attribute = "assay.fails"

// Kind is a way to fail.
type Kind uint8

// The ways to fail. Those that go by a value look at the last result.
const (
	// Undeclared never fails: a failure that reaches such a function aborts the program.
	Undeclared Kind = iota
	// Never is checked: no failure may reach such a function.
	Never
	// Always fails whenever it returns.
	Always
	// False fails by giving false.
	False
	// Reserved fails by giving a reserved value.
	Reserved
	// Ambiguous fails by giving a reserved value, if a second check then gives true.
	Ambiguous
	// Panics fails with a value. An op that is no call does so through its expansion, which holds ops that fail.
	Panics
)

// Convention is how an op or a function fails.
type Convention struct {
	Kind Kind
	// Value is the reserved value: an integer, a float, or a #mem.sentinel.
	Value ir.Attr
	// Check names the second check of Ambiguous, a function of type () -> i1.
	Check *ir.SymbolRefAttr
	// Error is the type of the value that Panics carries. Nil stands for a message, which is a !data.string.
	Error ir.Type
}

// CanFail is false for Undeclared and Never.
func (c Convention) CanFail() bool { return c.Kind > Never }

// Carries reports whether the failure has a value of type t.
func (c Convention) Carries(t ir.Type) bool { return t == c.Error || c.Error == nil && isString(t) }

// ErrorType returns the type of the failure's value.
func (c Convention) ErrorType(in *ir.Context) ir.Type {
	if c.Error == nil {
		return data.String(in)
	}
	return c.Error
}

// conventionAttrs has the attribute of each Kind from Never on.
var conventionAttrs = [...]*ir.AttrDef{
	{Name: "fail.never", Doc: "Never fails, which is checked."},
	{Name: "fail.always", Doc: "Fails whenever it returns."},
	{Name: "fail.false", Doc: "Fails by giving false."},
	{Name: "fail.value", Doc: "Fails by giving a reserved value.", Params: []ir.Param{{Name: "value"}}},
	{
		Name:   "fail.ambiguous",
		Doc:    "Fails by giving a reserved value, if a function then gives true.",
		Params: []ir.Param{{Name: "value"}, {Name: "check"}},
		Check: func(params []ir.Attr) error {
			if !ir.AnyFlatSymbol.Allows(params[1]) {
				return fmt.Errorf("the check of #fail.ambiguous is %v, but must name a function, like @occurred", params[1])
			}
			return nil
		},
	},
	{
		Name:   "fail.panic",
		Doc:    "Fails with a value of a type.",
		Params: []ir.Param{{Name: "error", Kind: ir.ParamType}},
		Check: func(params []ir.Attr) error {
			if t := params[0].(*ir.TypeAttr).Value(); !anyError.Allows(t) {
				return fmt.Errorf("the error of #fail.panic is %v, but must be %s", t, anyError.Doc)
			}
			return nil
		},
		Retype: func(c *ir.Context, params []ir.Attr, signature *ir.FunctionType) *ir.FunctionType {
			outcome := data.ResultOf(c, Success(c, signature.Results()), params[0].(*ir.TypeAttr).Value())
			return c.FunctionType(signature.Inputs(), []ir.Type{outcome})
		},
	},
}

// EndsProgram reports whether fn is a @main that panics. Such a panic aborts, unless a call in the module takes it.
func EndsProgram(fn *ir.Op) bool {
	name, _ := fn.SymbolName()
	return name == "main" && Declared(fn).Kind == Panics && !fn.Region(0).Empty()
}

// MakesValues reports whether each function that op names is a value, whose type tells whether it panics.
func MakesValues(op *ir.Op) bool {
	return op.Def() == function.Constant || op.Def() == data.Constant || op.Def() == data.Node
}

// Attr returns the value of [Attribute] that declares the convention, or nil for Undeclared.
func (c Convention) Attr(in *ir.Context) ir.Attr {
	var params []ir.Attr
	switch c.Kind {
	case Undeclared:
		return nil
	case Reserved:
		params = []ir.Attr{c.Value}
	case Ambiguous:
		params = []ir.Attr{c.Value, c.Check}
	case Panics:
		params = []ir.Attr{in.TypeAttr(c.ErrorType(in))}
	case Never, Always, False:
	}
	return in.DialectAttr(conventionAttrs[c.Kind-Never], params...)
}

// Declared reads the [Attribute] of a function or an op. One that is absent or ill-formed is Undeclared.
func Declared(op *ir.Op) Convention {
	if op.Attrs() == nil {
		return Convention{}
	}
	attr, ok := op.Attrs().Get(Attribute).(*ir.DialectAttr)
	if !ok {
		return Convention{}
	}
	c, params := Convention{Kind: Kind(1 + slices.Index(conventionAttrs[:], attr.Def()))}, attr.Params()
	switch c.Kind {
	case False:
		c.Value = ir.False
	case Reserved:
		c.Value = params[0]
	case Ambiguous:
		c.Value, c.Check = params[0], params[1].(*ir.SymbolRefAttr)
	case Panics:
		c.Error = params[0].(*ir.TypeAttr).Value()
	case Undeclared, Never, Always:
	}
	return c
}

// Fails is the interface through which a kind of op declares how it fails. The op must be [Fallible] too.
// One such op that declares #fail.never is not checked, which is how lowering leaves it.
var Fails = &ir.Interface[func(op *ir.Op) Convention]{Name: "fails", Suits: func(def *ir.OpDef) error {
	if !def.Has(Fallible) || def.Has(ir.Terminator) || len(def.Regions) > 0 {
		return errors.New("an op that fails needs the trait fail.Fallible, and can be no terminator and have no regions")
	}
	return nil
}}

// Fallible is the trait of the ops that have the interface [Fails].
var Fallible = &ir.Trait{Name: "fallible", Check: func(c *ir.Context, _ *ir.Op) error {
	NoteUse(c)
	return nil
}}

// Of returns how running op fails: as it declares itself, or else as its definition or its callee does.
func Of(op *ir.Op, symbols *ir.Symbols) Convention {
	switch def := op.Def(); {
	case def == function.Func:
	case def == function.Call:
		if declared := Declared(op); declared.Kind != Undeclared {
			return declared
		}
		if callee := symbols.Resolve(op, function.Callee(op)); callee != nil {
			return Declared(callee)
		}
	case len(def.Interfaces) > 0 && def.Has(Fallible):
		if how, ok := Fails.Of(def); ok && Declared(op).Kind != Never {
			return how(op)
		}
	default:
		return Declared(op)
	}
	return Convention{}
}

// used is no type that IR can name. A context has an instance once it has verified something that has to do with failures.
var used = &ir.TypeDef{Name: "fail.used"}

// NoteUse makes [InUse] true, for ops that were built and not verified.
func NoteUse(c *ir.Context) { c.DialectType(used) }

// InUse is false if no verified IR of the context fails, catches or declares how it fails.
func InUse(c *ir.Context) bool { return c.HasInstance(used) }
