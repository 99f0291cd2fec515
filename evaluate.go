package assay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/datavalue"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Progress is the state of one evaluation.
type Progress struct {
	// What names the entry function or the compile-time op.
	What          string
	Elapsed       time.Duration
	Spent, Limits Fuel
	Done          bool
}

// Result is the values that a function returned, and the fuel that it spent.
type Result = eval.Result

// EvalOptions configure [Module.Eval].
type EvalOptions struct {
	// Args has one attribute for each argument. A memref is given, and returned,
	// as the dense elements of a tensor, a complex number as the array of its two parts,
	// and data as the attribute of a data.constant.
	Args []ir.Attr
	// Output receives what the program prints. Nil discards it.
	Output io.Writer
	// ErrorOutput is like Output, for what it prints to standard error.
	ErrorOutput io.Writer
	// Limits sets quotas for this call alone. They win over those of [Options].
	Limits Limits
}

// Eval runs the function named entry as it is written. Undefined behaviour or a
// spent quota is an [*Error], and the result then still has the fuel spent.
//
// Each function is compiled on its first call, and kept until the module changes.
func (m *Module) Eval(ctx context.Context, entry string, options EvalOptions) (Result, error) {
	if err := m.verifyOnce(ctx); err != nil {
		return Result{}, err
	}
	if err := m.checkConcrete(entry, options.Args); err != nil {
		return Result{}, err
	}
	return m.run(ctx, "@"+strings.TrimPrefix(entry, "@"), &options, func(with eval.Options) (Result, error) {
		return m.compiled().Call(ctx, entry, options.Args, with)
	})
}

// checkConcrete refuses arguments of abstract types, since nothing would hold their boxes to those.
func (m *Module) checkConcrete(entry string, args []ir.Attr) error {
	if len(args) == 0 || !m.context.ir.HasInstance(dyn.AbstractType) {
		return nil
	}
	if fn, _ := function.Entry(m.op, entry); fn != nil && !dyn.IsGeneric(fn) {
		for i, t := range function.Type(fn).Inputs() {
			if dyn.Holds(t, dyn.AbstractForm) {
				return m.publish("entry", fn.Errorf(diag.InvalidEntry,
					"argument %d of %s is %s, but no constant has an abstract type; take a !dyn.any, and check it with dyn.cast", i+1, fn.Describe(), dyn.Shown(t)))
			}
		}
	}
	return nil
}

// run makes one call of the named function, as options ask.
func (m *Module) run(ctx context.Context, name string, options *EvalOptions, call func(eval.Options) (Result, error)) (result Result, err error) {
	c := m.context
	err = m.phaseOn(ctx, "eval", name, func() (err error) {
		result, err = c.evaluate(name, options.Limits.Over(c.limits.Over(DefaultLimits())), func(with eval.Options) (Result, error) {
			with.Output, with.ErrorOutput = options.Output, options.ErrorOutput
			return call(with)
		})
		return err
	})
	return result, err
}

// evaluate makes one call under the given quotas, with the context's profile and progress.
func (c *Context) evaluate(what string, limits Fuel, call func(eval.Options) (Result, error)) (result Result, err error) {
	limits = atMost(limits, c.options.Ceiling)
	with := eval.Options{Limits: &limits, Profile: c.options.Profile != nil}
	if listener := c.options.Progress; listener != nil {
		start := time.Now()
		tell := func(spent Fuel, done bool) { listener(Progress{what, time.Since(start), spent, limits, done}) }
		with.Progress = func(spent Fuel) { tell(spent, false) }
		defer func() { tell(result.Spent, true) }()
	}
	if result, err = call(with); with.Profile {
		c.options.Profile.add(c.ir.Sources(), result.Samples)
	}
	return result, err
}

func (m *Module) compiled() *eval.Program {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.programOf(&m.verdict)
}

func (m *Module) programOf(v *verdict) *eval.Program {
	if v.program == nil {
		if v.program = eval.NewProgram(m.context.ir, m.running(v)); v.constants != nil {
			v.constants.Provide(m.running(v), v.program)
		}
	}
	return v.program
}

// function returns the function of that name in a verified module.
func (m *Module) function(ctx context.Context, name string) (*ir.Op, error) {
	if err := m.verifyOnce(ctx); err != nil {
		return nil, err
	}
	m.mu.Lock()
	module := m.running(&m.verdict)
	m.mu.Unlock()
	fn, err := function.Entry(module, name)
	if err != nil {
		if written, _ := function.Entry(m.op, name); written != nil && dyn.IsGeneric(written) {
			err = written.Errorf(diag.InvalidEntry, "%s is generic, so only its instances can run; call it from a function that is not", written.Describe())
		}
		return nil, m.publish("entry", err)
	}
	return fn, nil
}

// ParseArgs reads one argument of the function named entry from each text. A text
// is an MLIR attribute, whose type may be left out where the signature gives it:
// 42, -1.5, true, dense<[1, 2]>, and [1, -2] for a complex number.
func (m *Module) ParseArgs(ctx context.Context, entry string, texts ...string) ([]ir.Attr, error) {
	fn, err := m.function(ctx, entry)
	if err != nil {
		return nil, err
	}
	if err := checkArgumentCount(fn, len(texts)); err != nil {
		return nil, err
	}
	args := make([]ir.Attr, len(texts))
	for i, t := range function.Type(fn).Inputs() {
		err := m.phase(ctx, "parse", func() (err error) {
			args[i], err = m.context.parseArg(texts[i], t)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("argument %d of %s is %v, and cannot be %q: %w", i+1, fn.Describe(), t, texts[i], err)
		}
	}
	return args, nil
}

func checkArgumentCount(fn *ir.Op, given int) error {
	if signature := function.Type(fn); len(signature.Inputs()) != given {
		return fmt.Errorf("the number of arguments is %d, but %s takes %d: %v", given, fn.Describe(), len(signature.Inputs()), signature)
	}
	return nil
}

func (c *Context) parseArg(text string, t ir.Type) (ir.Attr, error) {
	if stages.IsData(t) {
		arg, err := c.parseAttr(text, nil)
		return datavalue.ImplyTypes(c.ir, t, arg), err
	}
	if own.KindOf(t) != own.None {
		t = own.Storage(c.ir, t)
	}
	switch typed := t.(type) {
	case *ir.FloatType:
		if value, ok := typed.Format().Parse(text); ok { // MLIR would refuse 2 and 1e9
			return c.ir.FloatAttr(t, value), nil
		}
	case *ir.ComplexType:
		return c.parseComplex(text, typed)
	case *ir.MemRefType:
		if t = c.ir.TensorType(typed.Shape(), typed.Elem(), nil); !typed.Ranked() {
			t = c.ir.UnrankedTensorType(typed.Elem())
		}
	}
	if shaped, ok := t.(ir.ShapedType); ok && !shaped.Static() && !strings.Contains(text, ":") {
		return nil, fmt.Errorf("give its shape, as in dense<0> : tensor<4x%v>", shaped.Elem())
	}
	implied := t
	if strings.Contains(text, ":") {
		implied = nil
	}
	arg, err := c.parseAttr(text, implied)
	if _, scalar := ir.NumType(t); err == nil && scalar && !hasType(arg, t) {
		return nil, errors.New("its type differs")
	}
	if shaped, ok := t.(ir.ShapedType); err == nil && ok {
		given, dense := arg.(*ir.DenseElementsAttr)
		if !dense || given.Shaped().Elem() != shaped.Elem() || !arith.CompatibleShapes(given.Type(), t) {
			return nil, errors.New("give elements of that type and shape, as in dense<[1, 2]>")
		}
	}
	return arg, err
}

func (c *Context) parseAttr(text string, implied ir.Type) (ir.Attr, error) {
	// The text is not entered in the context, which would hold it for ever.
	source, err := new(diag.Sources).Add("argument", text)
	if err != nil {
		return nil, err
	}
	attr, err := syntax.ParseAttr(c.ir, source, implied)
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return nil, errors.New(d.Message)
	}
	return attr, err
}

// parseComplex reads [re, im], as complex.constant has it, or (re, im), as dense elements do, or a #complex.number.
func (c *Context) parseComplex(text string, t *ir.ComplexType) (ir.Attr, error) {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "#") {
		attr, err := c.parseAttr(text, nil)
		if attr = complex.AsConstant(c.ir, attr); err == nil && !complex.IsConstant(attr, t) {
			err = errors.New("its type differs")
		}
		return attr, err
	}
	texts := strings.Split(text, ",")
	if len(texts) != 2 || !slices.Contains([]string{"[]", "()"}, text[:1]+text[len(text)-1:]) {
		return nil, errors.New("give its two parts, as in [1, -2]")
	}
	re, err := c.parseArg(strings.TrimSpace(texts[0][1:]), t.Elem())
	if err != nil {
		return nil, err
	}
	im, err := c.parseArg(strings.TrimSpace(texts[1][:len(texts[1])-1]), t.Elem())
	if err != nil {
		return nil, err
	}
	return c.ir.ArrayAttr([]ir.Attr{re, im}), nil
}

func hasType(value ir.Attr, t ir.Type) bool {
	typed, ok := value.(ir.TypedAttr)
	return ok && typed.Type() == t
}
