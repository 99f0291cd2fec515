// Package build writes a module from Go, with one call for each thing that a front end says.
//
// Arithmetic picks its op from the type of its operands, and control flow takes a Go function for
// each body, whose results give the op's. No method returns an error: [Builder.Module] reports the first
// constant that did not fit or function that was defined twice, and every other mistake in the IR is found,
// at its position, when the module is verified. No value, type or function may be nil.
package build

import (
	"reflect"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/builtin"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/govalue"
	"github.com/assay/assay/ir"
)

// Value is an SSA value.
type Value = *ir.Value

// Values is a run of them.
type Values = []*ir.Value

// Types is a run of types.
type Types = []ir.Type

// A Builder makes one module, and serves one goroutine. Its ir.Builder makes any op that has no helper here.
type Builder struct {
	*ir.Builder
	module  *ir.Op
	mistake error
}

// New starts an empty module.
func New(c *ir.Context) *Builder {
	b := ir.NewBuilder(c)
	return &Builder{Builder: b, module: builtin.NewModule(b)}
}

// Module returns the builtin.module, and a *diag.Diagnostic if something could not be built.
func (b *Builder) Module() (*ir.Op, error) { return b.module, b.mistake }

// refuse returns a stand-in, so that building can go on.
func (b *Builder) refuse(t ir.Type, format string, args ...any) Value {
	standIn := b.Value(ub.Poison, t)
	b.note(standIn.Op().Errorf(diag.TypeMismatch, format, args...))
	return standIn
}

func (b *Builder) note(mistake *diag.Diagnostic) {
	if b.mistake == nil {
		b.mistake = mistake
	}
}

// keepPlace returns what brings the builder back to where it is.
func (b *Builder) keepPlace() (back func()) {
	point, pos, loc := b.Point(), b.Pos, b.Loc
	return func() {
		b.At(point)
		b.Pos, b.Loc = pos, loc
	}
}

// A Func is a function of the module.
type Func struct {
	Op *ir.Op
	b  *Builder
}

// Declare adds a private function without a body. It can be called at once, and given a body later.
func (b *Builder) Declare(name string, inputs, results Types) *Func {
	defer b.keepPlace()()
	b.AtEnd(b.module.Region(0).Entry())
	op, _ := function.New(b.Builder, name, inputs, results)
	op.Region(0).Entry().Erase()
	return (&Func{op, b}).setVisibility(b.Context().StringAttr(ir.Private))
}

// Func adds a public function, which returns what body does.
func (b *Builder) Func(name string, inputs, results Types, body func(args Values) Values) *Func {
	return b.Declare(name, inputs, results).Define(body).Export()
}

// Define gives a declared function its body, which may call the function itself.
func (f *Func) Define(body func(args Values) Values) *Func {
	if !f.Op.Region(0).Empty() {
		f.b.note(f.Op.Errorf(diag.Redefinition, "%s is given a second body", f.Op.Describe()))
		return f
	}
	results := f.b.fill(f.Op.Region(0), function.Type(f.Op).Inputs(), body)
	f.b.end(f.Op.Region(0), function.Return, results)
	return f
}

// Export makes a function that has a body public.
func (f *Func) Export() *Func { return f.setVisibility(nil) }

func (f *Func) setVisibility(visibility ir.Attr) *Func {
	f.Op.SetProperty(function.Func.PropertyIndex(ir.SymbolVisibilityAttr), visibility)
	return f
}

// Effects declares all that the function may do, such as "io". With no names it is pure.
func (f *Func) Effects(names ...string) *Func {
	c, list := f.b.Context(), make([]ir.Attr, len(names))
	for i, name := range names {
		list[i] = c.StringAttr(name)
	}
	others := slices.DeleteFunc(slices.Clone(f.Op.Attrs().Entries()), func(a ir.NamedAttr) bool { return a.Name == effects.Attribute })
	f.Op.SetAttrs(c.DictionaryAttr(append(others, ir.NamedAttr{Name: effects.Attribute, Value: c.ArrayAttr(list)})))
	return f
}

// Call calls a function.
func (b *Builder) Call(f *Func, args ...Value) Values {
	name, _ := f.Op.SymbolName()
	callee := []ir.Attr{b.Context().SymbolRefAttr(name)}
	return b.Build(function.Call, &ir.Spec{Operands: args, Results: function.Type(f.Op).Results(), Properties: callee}).Results()
}

// Const gives a Go value as a constant of type t, which must hold it exactly; see assay.Context.Attr.
func (b *Builder) Const(t ir.Type, x any) Value {
	attr, err := govalue.Attr(b.Context(), t, reflect.ValueOf(x))
	if err != nil {
		return b.refuse(t, "cannot build a constant: %v", err)
	}
	if parts, ok := attr.(*ir.ArrayAttr); ok {
		return complex.Const(b.Builder, parts, t)
	}
	if constant := arith.Dialect.Constant(b.Builder, attr, t); constant != nil {
		return constant.Result(0)
	}
	return b.refuse(t, "cannot build a constant of type %v", t)
}

// Bool gives a constant of type i1.
func (b *Builder) Bool(x bool) Value { return arith.Const(b.Builder, ir.BoolAttr(x)) }

// Index gives a constant of type index.
func (b *Builder) Index(x int) Value { return arith.Int(b.Builder, b.Context().Index(), int64(x)) }

// I32 gives a constant of type i32.
func (b *Builder) I32(x int32) Value { return arith.Int(b.Builder, ir.I32, int64(x)) }

// I64 gives a constant of type i64.
func (b *Builder) I64(x int64) Value { return arith.Int(b.Builder, ir.I64, x) }

// F32 gives a constant of type f32.
func (b *Builder) F32(x float32) Value { return b.Const(ir.F32, x) }

// F64 gives a constant of type f64.
func (b *Builder) F64(x float64) Value { return b.Const(ir.F64, x) }
