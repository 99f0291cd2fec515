package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/elaborate/readout"
	"github.com/assay/assay/internal/elaborate/substitute"
	"github.com/assay/assay/ir"
)

// CallAtCompileTime evaluates a comptime.eval, or another op, such as a comptime.assert,
// that stands outside one. inputs are the ops that compute the outer values it uses, each after
// those that it uses in turn. The code may not touch the running program's state.
func (p *Program) CallAtCompileTime(ctx context.Context, op *ir.Op, inputs []*ir.Op, opts Options) (Result, error) {
	e, err := p.prepareAlone(ctx, op, inputs)
	if err != nil {
		return Result{}, err
	}
	if e != nil {
		result, err := e.program.start(ctx, opts, func(m *machine) ([]ir.Attr, error) {
			m.compileTime = true
			return m.evaluateEntry(e, op, nil)
		})
		if pending, ok := errors.AsType[*PendingError](err); ok && givesMoreThanNumbers(pending.Region) {
			p.foreseen.Delete(op)
		}
		return result, err
	}
	return p.start(ctx, opts, func(m *machine) ([]ir.Attr, error) {
		m.compileTime = true
		c := compiler{copier: copier{program: p}, code: &code{op: op.Isolation()}}
		return m.evaluate(op, c.compile(c.alone(Task{Op: op, Inputs: inputs})), nil)
	})
}

// Provide records the results of a comptime.eval, for the code that reaches it. Those of any other op,
// which must suit arith.constant, stand for it among the inputs of [Program.CallAtCompileTime].
func (p *Program) Provide(op *ir.Op, results []ir.Attr) {
	if op.Def() != comptime.Eval {
		if p.givenInputs.Store(op, results); givesMoreThanNumbers(op) {
			return
		}
	}
	all, b := make([]known, 0, len(results)), ir.NewBuilder(p.c)
	for i, result := range results {
		if substitute.IsConstant(op.Result(i).Type()) { // only a lowered copy of the code can take it
			_, nodes := readout.Split(result)
			for _, node := range nodes {
				p.symbols.Add(ir.NearestSymbolTable(op), data.BuildNode(b, node.Name, node.Type, node.Contents))
			}
			continue
		}
		switch attr := result.(type) {
		case *ir.DenseElementsAttr:
			if t := op.Result(i).Type(); ir.IsShapedValue(t) {
				all = append(all, known{value: value{object: p.denseShaped(attr, t)}})
				continue
			}
			table := p.newGlobal(op, attr)
			table.tableType = comptime.TableType(p.c, op.Result(i).Type().(*ir.MemRefType), attr.Shaped().Shape())
			all = append(all, known{table: table})
		case *ir.SymbolRefAttr:
			all = append(all, known{value: value{object: p.routine(p.symbols.Resolve(op, attr))}})
		case *ir.ArrayAttr:
			for _, field := range fieldValues(attr) {
				all = append(all, known{value: field})
			}
		default:
			all = append(all, known{value: numberValue(attr)})
		}
	}
	p.region(op).attrs.Store(&results)
	p.region(op).results.Store(&all)
}

// PendingError stops an evaluation that reaches a comptime.eval whose results were not provided.
type PendingError struct{ Region *ir.Op }

func (e *PendingError) Error() string { return "a comptime.eval has not been evaluated yet" }

// region is a comptime.eval, as the code around it sees it.
type region struct {
	op      *ir.Op
	results atomic.Pointer[[]known]
	// attrs has the results as they were provided.
	attrs atomic.Pointer[[]ir.Attr]
}

// known is one result of a region: a table, or else a value.
type known struct {
	value value
	table *global
}

// copier copies code of a program, and remembers what the copies stand for.
type copier struct {
	program *Program
	// regions says which comptime.eval each copy of one stands for.
	regions map[*ir.Op]*region
	// originals says which op of the module each copy of one with a hook stands for.
	originals map[*ir.Op]*ir.Op
}

// copy clones op without the bodies of the regions in it, other than keep's: each runs on its own.
func (c *copier) copy(b *ir.Builder, op, keep *ir.Op, values map[*ir.Value]*ir.Value) *ir.Op {
	mayHaveHooks := Hook.InUse(c.program.c)
	if mayHaveHooks && c.originals == nil {
		c.originals = map[*ir.Op]*ir.Op{}
	}
	return b.CloneWith(op, ir.CloneOptions{
		Values: values,
		Hollow: func(nested *ir.Op) bool { return nested.Def() == comptime.Eval && nested != keep },
		Copied: func(original, clone *ir.Op) {
			if original.Def() == comptime.Eval && original != keep {
				c.standsFor(clone, original)
			} else if mayHaveHooks && hookOf(c.program.c, original) != nil {
				if c.originals[clone] = original; c.program.lowering != nil {
					c.originals[clone] = cmp.Or(c.program.lowering.originals[original], original)
				}
			}
		},
	})
}

// standsFor notes that a hollow comptime.eval is to give the results of original.
func (c *copier) standsFor(hollow, original *ir.Op) {
	if c.regions == nil {
		c.regions = map[*ir.Op]*region{}
	}
	c.regions[hollow] = c.program.region(original)
}

// alone makes a function of a compile-time op and its inputs.
func (c *copier) alone(t Task) *ir.Op {
	p, op, results := c.program, t.Op, ir.TypesOf(t.Op.Results())
	if op.Def() == comptime.Eval {
		results = comptime.Yielded(op)
	}
	b := ir.NewRewriter(p.c, nil)
	b.Pos = op.Pos()
	body := b.NewRegion(function.Func)
	signature := p.c.TypeAttr(p.c.FunctionType(nil, results))
	fn := b.Build(function.Func, &ir.Spec{Regions: []*ir.Region{body}})
	fn.SetProperty(function.Func.PropertyIndex("function_type"), signature)

	b.AtEnd(b.NewBlock(body))
	values := map[*ir.Value]*ir.Value{}
	for _, input := range t.Awaited {
		hollow := b.Build(comptime.Eval, &ir.Spec{Results: ir.TypesOf(input.Results()), Regions: []*ir.Region{b.NewRegion(comptime.Eval)}})
		c.standsFor(hollow, input)
		for i, result := range input.Results() {
			values[result] = hollow.Result(i)
		}
	}
	for _, input := range t.Inputs {
		if slices.ContainsFunc(input.Results(), func(v *ir.Value) bool { return values[v] != nil }) {
			continue
		}
		results, given := p.givenInputs.Load(input)
		if !given {
			c.copy(&b.Builder, input, nil, values)
			continue
		}
		for i, result := range results.([]ir.Attr) {
			values[input.Result(i)] = arith.Const(&b.Builder, result.(ir.TypedAttr))
		}
	}
	clone := c.copy(&b.Builder, op, op, values)
	b.Pos = op.Pos()
	if op.Def() != comptime.Eval {
		b.Synthetic = true
		b.Op(function.Return, clone.Results()...)
		return fn
	}
	for block := range clone.Region(0).Blocks() {
		if yield := block.Last(); yield.Def() == comptime.Yield {
			b.Before(yield)
			b.Op(function.Return, yield.Operands()...)
			yield.Erase()
		}
	}
	b.AtEnd(body.Entry())
	b.InlineBlock(clone.Region(0).Entry())
	for block := range clone.Region(0).Blocks() {
		block.MoveTo(body, nil)
	}
	clone.Erase()
	return fn
}

// recall makes a step that waits for a region, and one that gives each of its results.
func (c *compiler) recall(s *step, r *region) {
	whole, results := *s, r.results.Load()
	if s.is(stepPay, nil); results == nil {
		s.is(stepOther, func(*machine, *step) error { return r.await() })
	}
	for i, out := range whole.out {
		s = c.add(whole.op, stepOther, func(m *machine, s *step) error { return m.recall(s, (*r.results.Load())[i]) })
		s.at, s.out = whole.at, whole.out[i:i+1]
		switch {
		case results == nil:
		case (*results)[i].table != nil:
			s.kind, s.global = stepGlobal, (*results)[i].table
		case !out.boxed():
			s.kind, s.in = stepMove, []*variable{{typ: out.typ, reg: noRegister, constant: true, bits: (*results)[i].value.bits}}
		}
	}
}

func (r *region) await() error {
	if r.results.Load() == nil {
		return &PendingError{r.op}
	}
	return nil
}

func (m *machine) recall(s *step, result known) error {
	if result.table != nil {
		return m.giveGlobal(s, result.table)
	}
	m.set(s.out[0], result.value)
	return nil
}

// mostWarnings is how many one evaluation may raise.
const mostWarnings = 20

func (m *machine) warn(s *step) error {
	if !m.compileTime || len(m.warnings) == mostWarnings {
		return nil
	}
	m.addWarning(s.op.Errorf(diag.ComptimeWarning, "%s", m.format(comptime.Message(s.op), s.in)))
	return nil
}

func (m *machine) addWarning(d *diag.Diagnostic) {
	d.Severity = diag.Warning
	m.noteCallers(d)
	if m.warnings = append(m.warnings, d); len(m.warnings) == mostWarnings {
		d.Notef(diag.NoPos, "this is warning %d of one evaluation; any more are left out", mostWarnings)
	}
}

func (m *machine) raise(s *step) error {
	code := diag.AssertionFailed
	if m.compileTime {
		code = diag.ComptimeError
	}
	return s.op.Errorf(code, "%s", m.format(comptime.Message(s.op), s.in))
}

// runtimeOnly refuses what compile-time code may not do; what completes "compile-time code ...".
func runtimeOnly(op *ir.Op, code diag.Code, what string, args ...any) *diag.Diagnostic {
	return op.Errorf(code, "compile-time code %s", fmt.Sprintf(what, args...))
}
