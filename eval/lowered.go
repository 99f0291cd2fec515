package eval

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/builtin"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/elaborate/boxes"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/internal/elaborate/substitute"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// The interpreter knows pointers, but no data. Code that may reach data runs in a program of its
// own: a copy of what it needs, which has been through the same stages as code that is emitted.

// lowering is what such a program knows of the one that it was made from.
type lowering struct {
	source *Program
	table  *ir.Op
	// originals says which op of the source each copy of one with a hook stands for.
	originals map[*ir.Op]*ir.Op
	// pending has the declarations that stand for regions without results yet, by name.
	pending map[string]*ir.Op
	// shownAs names, for messages, the function that a piece of code was cut from.
	shownAs map[*ir.Op]*ir.Op
	// signatures has that of each function while it still had data.
	signatures map[*ir.Op]*ir.FunctionType
}

// entry is a function that is ready to run.
type entry struct {
	program *Program
	fn      *ir.Op
	// fixed marks the arguments that fn has as constants, and stored lists the results that it leaves in globals.
	fixed  []bool
	stored []storedResult
	// nodePrefix starts the names of the nodes in those results, and of no function in them.
	nodePrefix string
	// boxes is what !dyn.any has become in the program, or nil.
	boxes *boxes.Enum
}

type storedResult struct {
	index  int
	typ    ir.Type
	global string
}

func (e *entry) code() *code { return e.program.compiled(e.program.routine(e.fn)) }

// lowerer makes such a program.
type lowerer struct {
	copier
	b      *ir.Rewriter
	table  *ir.Op
	module *ir.Op
	// copies has those of the table's members.
	copies map[*ir.Op]*ir.Op
	boxes  *boxes.Enum
	// added counts the members that were made for roots, and nodeStem starts the name of no member.
	added    int
	nodeStem string
}

// root is a function that evaluations are to start from, with arguments like args. It is shown as home.
type root struct {
	fn, home *ir.Op
	args     []ir.Attr
}

func (p *Program) newLowerer(all *closure) *lowerer {
	l := &lowerer{copier: copier{program: p}, b: ir.NewRewriter(p.c, nil), table: all.table, copies: map[*ir.Op]*ir.Op{}}
	l.module = builtin.NewModule(&l.b.Builder)
	for _, member := range all.members {
		l.copies[member] = l.copy(&l.b.Builder, member, nil, nil)
	}
	return l
}

// unusedName returns a name for a new member.
func (l *lowerer) unusedName(name string) string {
	for l.program.symbols.In(l.table, name) != nil {
		name += "_"
	}
	return name
}

// expose makes public the functions that an argument names, so that they keep the types that they have as values.
func (l *lowerer) expose(names []string) {
	for _, name := range names {
		if fn := l.copies[l.program.symbols.In(l.table, name)]; fn != nil && fn.Def() == function.Func && !fn.Region(0).Empty() {
			fn.SetPropertyNamed(ir.SymbolVisibilityAttr, nil)
		}
	}
}

// freshName is unusedName, but never gives the same twice.
func (l *lowerer) freshName(stem string) string {
	l.added++
	return l.unusedName(fmt.Sprint(stem, l.added))
}

// adopt makes a member of a function that was cut from home.
func (l *lowerer) adopt(fn, home *ir.Op) root {
	if name, named := home.SymbolName(); named {
		fn.SetLoc(l.program.c.NameLoc(name, ir.Nowhere)) // for tracebacks
	}
	fn.SetPropertyNamed(ir.SymbolNameAttr, l.program.c.StringAttr(l.freshName("assay.region")))
	fn.MoveTo(l.module.Region(0).Entry(), nil)
	return root{fn: fn, home: home}
}

// finish runs the stages, and returns the way to call each root.
func (l *lowerer) finish(ctx context.Context, roots ...root) ([]*entry, error) {
	c, checked := l.program.c, stages.Options{Checked: true}
	made := &lowering{
		source: l.program, table: l.table, originals: l.originals, pending: l.replaceRegions(),
		shownAs: map[*ir.Op]*ir.Op{}, signatures: map[*ir.Op]*ir.FunctionType{},
	}
	given, err := l.checkBoxes(roots)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(roots)) // a stage may give a name to another op
	for i, r := range roots {
		names[i], _ = r.fn.SymbolName()
	}
	l.boxes = boxes.Lower(c, l.module, given, true)
	if err := stages.Run(ctx, c, l.module, stages.Meaning, checked); err != nil {
		return nil, err
	}
	entries, symbols := make([]*entry, len(roots)), new(ir.Symbols)
	for i, r := range roots {
		fn := symbols.In(l.module, names[i])
		if entries[i], err = l.wrap(fn, r.home, r.args); err != nil {
			return nil, err
		}
		made.shownAs[fn], made.shownAs[entries[i].fn] = r.home, r.home
	}
	for _, fn := range function.All(l.module) {
		made.signatures[fn] = function.Type(fn)
	}
	if err := stages.Run(ctx, c, l.module, stages.Form, checked); err != nil {
		return nil, err
	}
	p := NewProgram(c, l.module)
	p.lowering, p.stepsOnly = made, l.program.stepsOnly
	for _, e := range entries {
		e.program, e.boxes = p, l.boxes
	}
	return entries, nil
}

func (l *lowerer) finishOne(ctx context.Context, r root) (*entry, error) {
	entries, err := l.finish(ctx, r)
	if err != nil {
		return nil, err
	}
	return entries[0], nil
}

// replaceRegions puts the results of each in its place, or else a call that will ask for them.
func (l *lowerer) replaceRegions() (pending map[string]*ir.Op) {
	if len(l.regions) == 0 {
		return nil
	}
	c, substituter := l.program.c, substitute.New(l.program.c)
	pending = map[string]*ir.Op{}
	for _, op := range slices.Collect(l.module.Walk()) {
		if op.Def() != comptime.Eval {
			continue
		}
		if results := l.regions[op].attrs.Load(); results != nil {
			substituter.Replace(op, *results)
			continue
		}
		name, types := l.unusedName(fmt.Sprint("assay.pending", len(pending))), ir.TypesOf(op.Results())
		l.b.AtEnd(ir.NearestSymbolTable(op).Region(0).Entry())
		declaration, _ := function.New(&l.b.Builder, name, nil, types)
		declaration.SetPropertyNamed(ir.SymbolVisibilityAttr, c.StringAttr(ir.Private))
		declaration.Region(0).Entry().Erase()
		pending[name] = l.regions[op].op
		l.b.Before(op)
		l.b.Replace(op, l.b.Build(function.Call, &ir.Spec{Results: types, Properties: []ir.Attr{c.SymbolRefAttr(name)}}).Results()...)
	}
	return pending
}

// prepare returns the way to call a function of the module, with arguments like args.
func (p *Program) prepare(ctx context.Context, fn *ir.Op, args []ir.Attr) (*entry, error) {
	if p.lowering != nil || !stages.Possible(p.c) {
		return &entry{program: p, fn: fn}, nil
	}
	if e, ready := p.entries.Load(fn); ready {
		return e.(*entry), nil
	}
	e, start := &entry{program: p, fn: fn}, new(contents)
	name, _ := fn.SymbolName()
	start.names = append(start.names, name)
	for _, arg := range args {
		mention.NewScanner(func(name string) { start.names = append(start.names, name) }).Attr(arg)
	}
	if all := p.closureOf(fn.Parent(), nil, start); all.data {
		l := p.newLowerer(all)
		l.expose(start.names[1:])
		var err error
		if e, err = l.finishOne(ctx, root{l.copies[fn], fn, args}); err != nil || slices.ContainsFunc(function.Type(fn).Inputs(), stages.IsData) {
			return e, err
		}
	}
	p.entries.Store(fn, e)
	return e, nil
}

// prepareAlone returns the way to run a compile-time op and its inputs, or nil if they can reach no data.
func (p *Program) prepareAlone(ctx context.Context, op *ir.Op, inputs []*ir.Op) (*entry, error) {
	table := ir.NearestSymbolTable(op)
	if table == nil || !stages.Possible(p.c) {
		return nil, nil
	}
	if ready := p.foreseenAs(op, inputs); ready != nil && !slices.ContainsFunc(ready.Awaited, p.lacksResults) {
		return ready.entry, nil
	}
	all := p.closureOf(table, nil, contentsAlone(op, inputs))
	if !all.data {
		return nil, nil
	}
	l := p.newLowerer(all)
	e, err := l.finishOne(ctx, l.adopt(l.alone(Task{Op: op, Inputs: inputs}), op.Isolation()))
	if err == nil {
		e.nodePrefix = p.nodePrefix(op)
	}
	return e, err
}

// prepareTrial is prepareAlone for a function that is in no module.
func (p *Program) prepareTrial(ctx context.Context, fn, home *ir.Op) (*entry, error) {
	table := ir.NearestSymbolTable(home)
	if table == nil || !stages.Possible(p.c) {
		return nil, nil
	}
	var settled func(*ir.Op) bool
	if p.settled != nil {
		settled = func(symbol *ir.Op) bool { return symbol.Def() != function.Func || p.settled(symbol, home) }
	}
	switch all := p.closureOf(table, settled, contentsOf(nil, fn)); {
	case !all.data:
		return nil, nil
	case all.pointers != nil: // its bits may end up in a result, and mean nothing outside this evaluation
		return nil, all.pointers.Errorf(diag.UnsupportedOp, "it works on pointers, whose addresses only the running program has")
	case all.unsettled != nil:
		return nil, fn.Errorf(diag.UnsupportedOp, "it has data, and may lead back to %s", all.unsettled.Describe())
	default:
		l := p.newLowerer(all)
		return l.finishOne(ctx, l.adopt(fn, home))
	}
}

// awaitedBy returns the op whose results a declaration stands for, or nil.
func (p *Program) awaitedBy(callee *ir.Op) *ir.Op {
	if p.lowering == nil {
		return nil
	}
	name, _ := callee.SymbolName()
	return p.lowering.pending[name]
}

// source returns the program that the user made.
func (p *Program) source() *Program {
	if p.lowering != nil {
		return p.lowering.source
	}
	return p
}

// isRuntime reports whether a function is one that the stages added, and so has no place in the source.
func (p *Program) isRuntime(fn *ir.Op) bool { return p.lowering != nil && fn.Synthetic() }
