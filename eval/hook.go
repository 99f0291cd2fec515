package eval

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// HookFunc runs one op, and gives a value for each of its results. An error that is
// no *diag.Diagnostic is reported at the op. Many evaluations may call it at once.
type HookFunc func(e *Evaluation, operands []Value) ([]Value, error)

// Hook is the interface of ops that are evaluated in Go. For the interpreter it wins over Compute and Expand.
var Hook = &ir.Interface[HookFunc]{Name: "eval.hook", Suits: func(def *ir.OpDef) error {
	if def.Has(ir.Terminator) || def.Has(ir.Symbol) {
		return errors.New("a terminator or a symbol cannot have an evaluation hook")
	}
	return nil
}}

// An Evaluation is what a hook may do while its op runs. It serves the hook's own goroutine
// until the hook returns. Once a method fails, so does the whole evaluation, whatever the hook returns.
type Evaluation struct {
	m    *machine
	op   *ir.Op
	site *hookSite
	// call is where the frames that the hook starts lead back to.
	call     instr
	captured []value
	// owners has those that the hook has held, some of which have ended.
	owners  []*handle
	failure error
}

// A Rewrite is a change to the module that a hook asked for; see [Evaluation.Rewrite].
type Rewrite struct {
	// Op is the op whose hook that was, and Module the one that was evaluated.
	Op, Module *ir.Op
	Apply      func(r *ir.Rewriter, module, op *ir.Op) error
}

var errNotRunning = errors.New("an Evaluation is used while its hook is not the one running")

func (m *machine) runHook(s *step, site *hookSite) error {
	if err := m.admitHook(s.op); err != nil {
		return err
	}
	e := &Evaluation{m: m, op: s.op, site: site, call: instr{step: s}}
	defer func() { e.failure = errNotRunning }()
	inputs := slices.Clone(m.gather(s.in))
	var operands, results []Value
	operands, e.captured = m.valuesOf(site.operands, inputs)
	e.bar(operands)
	e.hold(operands)
	err := e.guard("evaluating", s.op.Name(), func() (err error) {
		results, err = site.hook(e, operands)
		return err
	})
	if err != nil {
		return err
	}
	return e.finish(site.results, results)
}

// admitHook keeps from compile time the ops that may touch what is outside the evaluation.
func (m *machine) admitHook(op *ir.Op) error {
	switch def := op.Def(); {
	case !m.sealed():
	case def.Effects == 0:
		return runtimeOnly(op, diag.UnknownEffect, "cannot run %s, whose definition states no effects", op.Name())
	case def.Effects&ir.IO != 0, def.Effects&(ir.Writes|ir.Frees) != 0 && !def.LocatesEffects():
		return runtimeOnly(op, diag.EffectViolation, "cannot run %s, which changes more than the memory of its operands", op.Name())
	case def.Effects&ir.Reads != 0 && !def.LocatesEffects():
		return runtimeOnly(op, diag.NeedsRuntimeValue, "cannot run %s, which reads more than the memory of its operands", op.Name())
	}
	return nil
}

// sealed reports whether nobody asked for the effects of this run.
func (m *machine) sealed() bool { return m.compileTime || m.tentative }

// guard runs a user's code, and makes its error or its panic one of the evaluation.
func (e *Evaluation) guard(doing, name string, run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &parallel.PanicError{Unit: e.m.Describe(), Message: ir.Blamed(doing, name, cause).String(), Stack: debug.Stack()}
		}
	}()
	err = run()
	if _, located := err.(*diag.Diagnostic); e.failure != nil || err == nil || located { //nolint:errorlint // a wrapped one is another evaluation's
		return e.fail(err)
	}
	if e.m.ctx.Err() != nil {
		return e.m.ctx.Err()
	}
	d := e.op.Errorf(diag.AssertionFailed, "%s failed: %.1000s", name, err)
	d.Cause = err
	// The fault of an inner evaluation becomes this one's, so that no chain grows with the depth.
	if inner, ok := errors.AsType[*diag.Diagnostic](err); ok {
		d.Code, d.Message, d.Cause = inner.Code, inner.Message, inner.Cause
	}
	return d
}

// fail records the first error, and returns that.
func (e *Evaluation) fail(err error) error {
	if e.failure == nil {
		e.failure = err
	}
	return e.failure
}

// do runs the work of a method, unless the evaluation is over.
func do[T any](e *Evaluation, work func() (T, error)) (result T, err error) {
	if err := e.fail(e.m.ctx.Err()); err != nil {
		return result, err
	}
	if result, err = work(); err != nil {
		err = e.fail(err)
	}
	return result, err
}

func (e *Evaluation) act(work func() error) error {
	_, err := do(e, func() (struct{}, error) { return struct{}{}, work() })
	return err
}

func (e *Evaluation) misuse(format string, args ...any) error {
	return e.op.Errorf(diag.TypeMismatch, "in evaluating %s, %s", e.op.Name(), fmt.Sprintf(format, args...))
}

// finish gives the op its results, and drops the owners that are left.
func (e *Evaluation) finish(types []ir.Type, results []Value) error {
	parts, err := e.pass("results", types, results)
	if err != nil {
		return err
	}
	for _, h := range slices.Backward(e.owners) {
		if h.ended == nil {
			e.drop(h)
		}
	}
	if err := e.checkLive(types, parts); err != nil {
		return err
	}
	for i, part := range parts {
		e.m.set(e.call.step.out[i], part)
	}
	return nil
}

// Op returns the op that is running, to read but not to change.
func (e *Evaluation) Op() *ir.Op { return e.op }

// IR returns the context in which to make types and attributes.
func (e *Evaluation) IR() *ir.Context { return e.m.program.c }

// CompileTime reports whether the op runs in a compile-time region, or because the folder or the verifier tries it.
func (e *Evaluation) CompileTime() bool { return e.m.sealed() }

// nesting is how deep the evaluations are that a new one runs within. It is also the key of itself in a context.
type nesting struct {
	frames, limit uint64
	reentries     int
}

// mostReentries bounds Go's own stack, whatever the depth quota.
const mostReentries = 10_000

// Context returns that of the evaluation. Any evaluation that is started with it continues this one's count of depth.
func (e *Evaluation) Context() context.Context {
	m := e.m
	return context.WithValue(m.ctx, nesting{}, nesting{m.outer.frames + uint64(m.depth) + 1, m.limits.Depth, m.outer.reentries + 1})
}

// Spend pays for work before it is done. Depth is not spent, and Memory is held until the evaluation ends.
func (e *Evaluation) Spend(fuel Fuel) error {
	return e.act(func() error {
		if err := e.m.pay(e.op, cost{fuel.Steps, fuel.Branches, fuel.Iterations}); err != nil {
			return err
		}
		return e.m.reserve(e.op, fuel.Memory)
	})
}

// Warnf raises a warning at the op. For an error, return one from [ir.Op.Errorf].
func (e *Evaluation) Warnf(code diag.Code, format string, args ...any) {
	if e.failure == nil && len(e.m.warnings) < mostWarnings {
		e.m.addWarning(e.op.Errorf(code, format, args...))
	}
}

// Rewrite queues a change to the module, which is made only if the whole evaluation succeeds, and
// kept only if the module is valid after all of them. apply works on a copy of the module, and is
// given the copy of the running op, or nil if there is none by then. r stands ahead of that op.
func (e *Evaluation) Rewrite(apply func(r *ir.Rewriter, module, op *ir.Op) error) error {
	return e.act(func() error {
		if apply == nil {
			return e.misuse("the rewrite is nil")
		}
		if e.m.tentative {
			return e.op.Errorf(diag.UnsupportedOp, "%s rewrites the module, which only an evaluation that was asked for may do", e.op.Name())
		}
		e.m.rewrites = append(e.m.rewrites, Rewrite{e.op, e.m.program.source().module, apply})
		return e.m.reserve(e.op, bytesPerObject)
	})
}

// Run evaluates a region of the op, in a frame of its own, and returns the operands of the terminator that ends it.
func (e *Evaluation) Run(region int, args ...Value) ([]Value, error) {
	return do(e, func() ([]Value, error) {
		if region < 0 || region >= len(e.site.regions) || e.site.regions[region] == nil {
			return nil, e.op.Errorf(diag.UnsupportedOp,
				"cannot run region %d of %s: it must have blocks that run in order, and pass the same types at every exit", region, e.op.Name())
		}
		body := e.site.regions[region]
		return e.enter(body.code, body.arguments, args, e.captured)
	})
}

// Symbol returns what a symbol means at the op: a function to [Evaluation.Call], or the memref of a global.
func (e *Evaluation) Symbol(ref *ir.SymbolRefAttr) (Value, error) {
	return do(e, func() (Value, error) {
		p := e.m.program
		if e.m.tentative { // the folder may be changing that function just now
			return Value{}, e.op.Errorf(diag.UnsupportedOp, "%s uses %v, which only an evaluation that was asked for may do", e.op.Name(), ref)
		}
		switch symbol := p.symbols.Resolve(e.call.step.code.op, ref); {
		case symbol != nil && symbol.Def() == function.Func:
			return e.m.valueOf(function.Type(symbol), value{object: p.routine(symbol)}), nil
		case symbol != nil && symbol.Def() == memref.Global:
			v, err := e.m.globalView(e.op, p.global(symbol))
			global := e.m.valueOf(memref.GlobalOf(symbol).Type, value{object: v})
			global.barred = barredBy(e.op.Def(), 0)
			return global, err
		}
		return Value{}, e.op.Errorf(diag.InvalidSymbol, "%s uses %v, which is no function and no global", e.op.Name(), ref)
	})
}

// Call evaluates a function, and passes handles as func.call does.
func (e *Evaluation) Call(fn Value, args ...Value) ([]Value, error) {
	return do(e, func() ([]Value, error) {
		callee, err := objectOf[*routine](e, fn, "a function")
		if err != nil {
			return nil, err
		}
		if !callee.op.Region(0).Empty() {
			code := e.m.program.compiled(callee)
			return e.enter(code, code.signature.Inputs(), args, nil)
		}
		inputs := function.Type(callee.op).Inputs()
		parts, err := e.pass("arguments", inputs, args)
		if err != nil {
			return nil, err
		}
		args, _ = e.m.valuesOf(inputs, parts)
		e.hold(args)
		return e.callHost(callee, args)
	})
}

// enter runs code to its end on the machine's own stack.
func (e *Evaluation) enter(code *code, inputs []ir.Type, args []Value, captured []value) ([]Value, error) {
	m := e.m
	parts, err := e.pass("arguments", inputs, args)
	if err != nil {
		return nil, err
	}
	if err := m.takeBack(e.op, captured); err != nil {
		return nil, err
	}
	m.outer.reentries++
	if err := m.descend(&e.call, code); err != nil {
		return nil, err
	}
	m.pin()
	next := m.next
	m.enter(code, append(parts, captured...))
	e.failure = errNotRunning // and so it stays, if the hook recovers a panic from below
	if e.failure = m.run(); e.failure != nil {
		return nil, e.failure
	}
	m.outer.reentries--
	m.current, m.next = e.call.step, next
	results, _ := e.m.valuesOf(code.signature.Results(), slices.Clone(m.results))
	e.hold(results)
	return results, nil
}
