package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/govalue"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// hosts is attached to func.func, and so reaches every evaluation in a context.
var hosts = &ir.Interface[map[string]any]{Name: "eval.hosts"}

// WithHosts returns a context in which a function without a body runs the Go function that has its name.
// No others are bound, even if the registry of c comes from a context that had some.
func WithHosts(c *ir.Context, functions map[string]any) *ir.Context {
	if len(functions) == 0 && !hosts.InUse(c) {
		return c
	}
	bound, err := c.Registry().AttachToOp(function.Func, hosts.With(maps.Clone(functions)))
	if err != nil {
		return c // it has no func.func, and so nothing to bind
	}
	return c.With(bound)
}

// CheckHosts reports each declaration in a module that the Go function of its name does not fit.
func CheckHosts(c *ir.Context, module *ir.Op) error {
	if !hosts.InUse(c) {
		return nil
	}
	var found diag.List
	for op := range module.Walk() {
		if h := findHost(c, op); h != nil && h.misfit != nil {
			found = append(found, h.refuse(op))
		}
	}
	return found.Err()
}

// goSignature is how a Go function's type matches that of a function: one for one,
// after a context.Context that may come first and before an error that may come last.
type goSignature struct{ takesContext, givesError bool }

func matchSignature(c *ir.Context, t *ir.FunctionType, goType reflect.Type) (s goSignature, err error) {
	if goType == nil || goType.Kind() != reflect.Func || goType.IsVariadic() {
		return s, errors.New("it must be a function with a fixed number of arguments")
	}
	ins, outs := slices.Collect(goType.Ins()), slices.Collect(goType.Outs())
	if s.takesContext = len(ins) > 0 && ins[0] == reflect.TypeFor[context.Context](); s.takesContext {
		ins = ins[1:]
	}
	if s.givesError = len(outs) > 0 && outs[len(outs)-1] == reflect.TypeFor[error](); s.givesError {
		outs = outs[:len(outs)-1]
	}
	if err := matchTypes(c, "argument", t.Inputs(), ins); err != nil {
		return s, err
	}
	return s, matchTypes(c, "result", t.Results(), outs)
}

func matchTypes(c *ir.Context, what string, types []ir.Type, goTypes []reflect.Type) error {
	if len(types) != len(goTypes) {
		return fmt.Errorf("the number of %ss is %d in Go, but must be %d", what, len(goTypes), len(types))
	}
	for i, t := range types {
		if err := checkGoType(c, t, goTypes[i]); err != nil {
			return fmt.Errorf("in %s %d, %w", what, i+1, err)
		}
	}
	return nil
}

// host is the Go function that a declaration is bound to.
type host struct {
	fn reflect.Value
	goSignature
	misfit error
	// pure is set if compile time may call it, and writes if it may change its arguments.
	pure, writes bool
}

func findHost(c *ir.Context, declaration *ir.Op) *host {
	if declaration.Def() != function.Func || !declaration.Region(0).Empty() {
		return nil
	}
	functions, _ := hosts.Attached(c, function.Func)
	name, _ := declaration.SymbolName()
	fn, bound := functions[name]
	if !bound {
		return nil
	}
	h, t := &host{fn: reflect.ValueOf(fn)}, function.Type(declaration)
	h.goSignature, h.misfit = matchSignature(c, t, reflect.TypeOf(fn))
	if h.misfit == nil && slices.ContainsFunc(t.Results(), func(t ir.Type) bool { return own.KindOf(t).IsBorrow() }) {
		h.misfit = errors.New("a host function cannot give a borrow")
	}
	if h.misfit == nil && h.fn.IsNil() {
		h.misfit = errors.New("it is nil")
	}
	declared, known := effects.External(declaration)
	h.pure, h.writes = known && !declared.ChangesState() && !declared.ReadsState(), !known || declared.Has(effects.Write)
	return h
}

func (h *host) refuse(declaration *ir.Op) *diag.Diagnostic {
	var goType reflect.Type
	if h.fn.IsValid() {
		goType = h.fn.Type()
	}
	return declaration.Errorf(diag.TypeMismatch, "%s has the type %v, and cannot be bound to a Go %v: %v",
		declaration.Describe(), function.Type(declaration), goType, h.misfit)
}

func (m *machine) callHost(s *step, callee *routine, operands []*variable) error {
	t, e := function.Type(callee.op), &Evaluation{m: m, op: s.op, call: instr{step: s}}
	args, _ := m.valuesOf(t.Inputs(), slices.Clone(m.gather(operands)))
	e.hold(args)
	results, err := e.callHost(callee, args)
	if err != nil {
		return err
	}
	return e.finish(t.Results(), results)
}

// callHost takes arguments that have been passed, and drops the owners among them.
func (e *Evaluation) callHost(callee *routine, args []Value) ([]Value, error) {
	h := callee.host
	switch {
	case h == nil || e.m.sealed() && !h.pure:
		return nil, e.m.callExternal(e.op, callee.op)
	case h.misfit != nil:
		return nil, h.refuse(callee.op)
	}
	if err := e.admitMemory(callee, args); err != nil {
		return nil, err
	}
	in := make([]reflect.Value, 0, len(args)+1)
	if h.takesContext {
		in = append(in, reflect.ValueOf(e.Context()))
	}
	var lent []lentMemory
	for _, arg := range args {
		x := reflect.New(h.fn.Type().In(len(in))).Elem()
		copied, err := e.hostArgument(arg, x, h.writes)
		if err != nil {
			return nil, err
		}
		if in = append(in, x); copied.view != nil {
			lent = append(lent, copied)
		}
	}
	var out []reflect.Value
	err := e.guard("calling the host function", callee.op.Describe(), func() (err error) {
		if out = h.fn.Call(in); h.givesError {
			err, _ = reflect.TypeAssert[error](out[len(out)-1])
		}
		return err
	})
	for i := 0; i < len(lent) && err == nil; i++ {
		err = e.writeBack(lent[i])
	}
	types := function.Type(callee.op).Results()
	results := make([]Value, len(types))
	for i := 0; i < len(types) && err == nil; i++ {
		results[i], err = e.make(types[i], out[i])
	}
	return results, cmp.Or(err, e.m.ctx.Err())
}

// admitMemory keeps memory that can change from a function that is declared pure, since the folder
// would merge its calls and drop the stores before them. A compile-time region runs as it is written.
func (e *Evaluation) admitMemory(callee *routine, args []Value) error {
	if h := callee.host; !h.pure || e.m.compileTime && !e.m.tentative {
		return nil
	}
	for _, arg := range args {
		if v, ok := arg.parts[0].object.(*view); ok && own.KindOf(arg.typ) != own.Owner && !ir.IsShapedValue(arg.typ) && v.buffer.storage != inConstant {
			return e.op.Errorf(diag.EffectViolation, `the host function %s is given a %v that is not constant, but does not declare the effect "read"`,
				callee.op.Describe(), arg.typ).Notef(callee.op.Pos(), "it is declared here")
		}
	}
	return nil
}

// lentMemory is memory whose elements were copied to or from a Go slice, which the other side may change.
type lentMemory struct {
	typ     ir.Type
	view    *view
	slice   reflect.Value
	numbers []num.Value
}

func isWritable(t ir.Type) bool { return ir.IsMemRef(t) || own.KindOf(t) == own.Mut }

func (e *Evaluation) hostArgument(arg Value, dst reflect.Value, writes bool) (lentMemory, error) {
	v, isMemory := arg.parts[0].object.(*view)
	if !isMemory || !writes || !isWritable(arg.typ) {
		err := e.m.toGo(e.op, arg, dst)
		if err == nil && own.KindOf(arg.typ) == own.Owner {
			e.drop(v.handle)
		}
		return lentMemory{}, err
	}
	t := govalue.DataType(e.IR(), arg.typ)
	data, err := e.m.contents(e.op, v, true)
	if err != nil {
		return lentMemory{}, err
	}
	if err := govalue.Decode(t, data, dst); err != nil {
		return lentMemory{}, unconverted(e.op, err)
	}
	// What an unchanged slice converts back to may differ from data in the bits of a narrower NaN.
	data, err = govalue.Encode(t, dst)
	return lentMemory{t, v, dst, data.Numbers}, err
}

// writeBack stores the elements that a host function changed, or that were undefined.
func (e *Evaluation) writeBack(lent lentMemory) error {
	v := lent.view
	data, err := govalue.Encode(lent.typ, lent.slice)
	if err == nil && len(lent.numbers) > 0 && !slices.Equal(data.Shape, v.sizes) {
		err = fmt.Errorf("the shape %v has become %v", v.sizes, data.Shape)
	}
	if err != nil {
		return unconverted(e.op, err)
	}
	return e.m.eachScalar(e.op, v, func(i int, at uint64, field element) error {
		if data.Numbers[i].Equal(lent.numbers[i]) && v.buffer.read(at, field, e.op).taint() == nil {
			return nil
		}
		err := e.m.checkAccess(e.op, v, true)
		if err == nil {
			v.buffer.write(at, field, scalarValue(data.Numbers[i], field.width))
		}
		return err
	})
}
