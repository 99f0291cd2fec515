package overloads

import (
	"fmt"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// visit resolves all of a unit that does not depend on what a box holds.
func (t *table) visit(u *Unit) {
	roots := []*ir.Op{u.Op}
	if u.Op == t.op {
		roots = filter(slices.Collect(t.op.Children()), func(op *ir.Op) bool { return !dyn.IsGeneric(op) })
	}
	before, s := len(t.mistakes), t.newSubstitution(u.fit, -1)
	for _, root := range roots {
		t.specialize(u, root, s)
	}
	if len(t.mistakes) == before && u.pack != nil {
		for use := range u.pack.Uses() {
			t.report(u.Explain(use.User().Errorf(diag.InvalidOp, "%s uses a pack, which only dyn.each, dyn.count and calls can", use.User().Name())))
		}
	}
	if len(t.mistakes) > before || t.exhausted {
		return
	}
	if u.pack != nil {
		u.Op.Region(0).Entry().EraseArgs(func(v *ir.Value) bool { return v == u.pack })
	}
	var ops []*ir.Op
	for _, root := range roots {
		within(root, func(op *ir.Op) { ops = append(ops, op) })
	}
	for _, op := range ops {
		if t.reach != nil {
			t.reach.Op(op)
		}
		t.resolveOp(u, op)
	}
}

func (t *table) resolveOp(u *Unit, op *ir.Op) {
	for _, held := range dyn.Boxes(op) {
		t.box(held)
	}
	if carried := abstractFailure(op); carried != nil {
		t.report(u.Explain(op.Errorf(diag.InvalidType, "a failure cannot carry %s, since it does not record abstract types; use !dyn.any, and test it with dyn.is", dyn.Shown(carried))))
	}
	switch def := op.Def(); {
	case def == dyn.Call, def == function.Call && t.namesGeneric(op):
		t.resolveCall(u, op)
	case def == dyn.Cast:
		t.resolveCast(u, op)
	case def == function.Constant && t.namesGeneric(op):
		t.resolveConstant(u, op)
	case isAboutBoxes(op), publishesBox(op):
		t.waiting = append(t.waiting, op)
	}
}

// abstractFailure returns a type that op raises, catches or declares, and that has an abstract one in it.
// All boxes become one type, so its handler would take the failures of the others too.
func abstractFailure(op *ir.Op) ir.Type {
	var carried []ir.Type
	switch op.Def() {
	case function.Func:
		carried = append(carried, fail.Declared(op).Error)
	case fail.Panic:
		carried = append(carried, op.Operand(0).Type())
	case fail.Unwrap:
		carried = append(carried, fail.ErrorOf(op.Operand(0).Type()))
	case fail.Outcome:
		carried = append(carried, fail.ErrorOf(op.Result(0).Type()))
	case fail.Try:
		for _, handler := range op.Regions()[1:] {
			carried = append(carried, ir.TypesOf(handler.Entry().Args())...)
		}
	}
	for _, typ := range carried {
		if typ != nil && dyn.Holds(typ, dyn.AbstractForm) {
			return typ
		}
	}
	return nil
}

func (t *table) namesGeneric(op *ir.Op) bool {
	return dyn.IsGeneric(t.members[function.Callee(op).Root()])
}

func (t *table) resolveConstant(u *Unit, op *ir.Op) {
	inputs := op.Result(0).Type().(*ir.FunctionType).Inputs()
	if best := t.choose(op.Property(0), inputs); len(best) != 1 {
		t.miss(u, op, t.noOverload(op, inputs))
	} else if fn := t.target(best[0], site{u, op.Pos()}, true); fn != nil {
		op.SetProperty(0, t.nameOf(fn))
	}
}

func (t *table) resolveCall(u *Unit, op *ir.Op) {
	callee, args := op.Property(0), ir.TypesOf(op.Operands())
	if fail.Declared(op).Kind != fail.Undeclared {
		t.report(u.Explain(op.Errorf(diag.InvalidAttribute, "%s is on a call of a generic function, but belongs on that function", fail.Attribute)))
	}
	if slices.ContainsFunc(args, dyn.IsBox) {
		if d := t.dispatchFor(u, op, callee); len(d.candidates) == 0 {
			t.miss(u, op, t.noOverload(op, args))
		} else {
			t.postpone(d, op)
		}
		return
	}
	switch best := t.choose(callee, args); len(best) {
	case 0:
		t.miss(u, op, t.noOverload(op, args))
	case 1:
		t.callStatically(u, op, best[0])
	default:
		d := op.Errorf(diag.AmbiguousOverload, "%s(%s)", ambiguous(callee), dyn.Names(args))
		for _, f := range best {
			noteCandidate(d, f.overload, len(best))
		}
		t.miss(u, op, d)
	}
}

func (t *table) callStatically(u *Unit, op *ir.Op, f *fit) {
	fn := t.target(f, site{u, op.Pos()}, true)
	if fn == nil {
		return
	}
	wanted := ir.TypesOf(op.Results())
	if why := t.wrongResults(fn, wanted); why != "" {
		t.miss(u, op, op.Errorf(diag.TypeMismatch, "%s", why).Notef(fn.Pos(), "it is defined here"))
		return
	}
	t.Before(op)
	args := op.Operands()
	for i, v := range args {
		args[i] = t.widen(v, f.inputs[i])
	}
	call := t.call(fn, args...)
	call.SetAttrs(op.Attrs())
	results := call.Results()
	var narrowed []*ir.Op
	for i, v := range results {
		if results[i] = t.widen(v, wanted[i]); results[i] == nil {
			results[i] = t.Value(dyn.Cast, wanted[i], v)
			narrowed = append(narrowed, results[i].Op())
		}
		results[i].SetType(wanted[i]) // one box for another, so that later calls see the type as written
	}
	t.replace(op, results)
	for _, cast := range narrowed {
		t.resolveCast(u, cast)
	}
}

// replace keeps the names of the results.
func (t *table) replace(op *ir.Op, values []*ir.Value) {
	for i, v := range values {
		v.SetPos(op.Result(i).Pos())
	}
	t.Replace(op, values...)
}

// signature returns that of a function which may not have been visited yet.
func (t *table) signature(fn *ir.Op) *ir.FunctionType {
	signature := function.Type(fn)
	if dyn.IsOpen(signature) {
		return t.newSubstitution(nil, -1).Type(signature).(*ir.FunctionType)
	}
	return signature
}

// wrongResults says why those of a function can never be cast to the wanted ones, or is "".
func (t *table) wrongResults(fn *ir.Op, wanted []ir.Type) string {
	given := t.signature(fn).Results()
	if slices.EqualFunc(given, wanted, t.mayPass) {
		return ""
	}
	return fmt.Sprintf("%s gives (%s), which cannot be cast to (%s)", fn.Describe(), dyn.Names(given), dyn.Names(wanted))
}

func (t *table) resolveCast(u *Unit, op *ir.Op) {
	switch from, to := op.Operand(0).Type(), op.Result(0).Type(); {
	case from == to || dyn.IsBox(from) && dyn.IsBox(to) && t.below(from, to):
		t.waiting = append(t.waiting, op)
	case dyn.IsBox(from) && t.mayPass(from, to):
		t.postpone(t.dispatchFor(u, op, nil), op)
	case t.passes(from, to):
		t.Before(op)
		t.replace(op, []*ir.Value{t.widen(op.Operand(0), to)})
	case t.below(from, to):
		t.miss(u, op, dyn.VerifyBoxable(op, from))
	default:
		t.miss(u, op, op.Errorf(diag.TypeMismatch, "cannot cast %s to %s, which is not above it in the lattice", dyn.Shown(from), dyn.Shown(to)))
	}
}

// widen builds a cast that needs no test, and returns nil for any other.
func (t *table) widen(v *ir.Value, to ir.Type) *ir.Value {
	switch from := v.Type(); {
	case from == to || dyn.IsBox(from) && dyn.IsBox(to) && t.below(from, to):
		return v
	case dyn.IsBox(from):
		return nil
	case dyn.IsBox(to):
		t.box(from)
		return t.Value(dyn.Box, to, v)
	default:
		for _, fn := range t.route(from, to) {
			t.pull(fn)
			v = t.call(fn, v).Result(0)
		}
		return v
	}
}

func (t *table) nameOf(symbol *ir.Op) ir.Attr {
	name, _ := symbol.SymbolName()
	return t.c.SymbolRefAttr(name)
}

func (t *table) call(fn *ir.Op, args ...*ir.Value) *ir.Op {
	return t.Build(function.Call, &ir.Spec{Operands: args, Results: t.signature(fn).Results(), Properties: []ir.Attr{t.nameOf(fn)}})
}

// handOn replaces an op that gives its operand back, as a call would.
func (t *table) handOn(op *ir.Op) {
	t.Before(op)
	switch v := op.Operand(0); {
	case !own.IsCounted(v.Type()):
		t.Replace(op, own.Pass(&t.Builder, v))
	case isChangedOrEnded(v) || isChangedOrEnded(op.Result(0)):
		t.replace(op, []*ir.Value{t.Value(own.Copy, v.Type(), v)})
	default:
		t.Replace(op, v)
	}
}

// isChangedOrEnded reports whether a second name for a counted value could tell that it has no count of its own.
func isChangedOrEnded(v *ir.Value) bool {
	for use := range v.Uses() {
		if op := use.User(); op.Def() == own.BorrowMut || op.Def() == own.Move || own.IsDrop(op) {
			return true
		}
	}
	return false
}

// miss replaces an op that cannot be resolved by its failure.
func (t *table) miss(u *Unit, op *ir.Op, d *diag.Diagnostic) {
	u.misses = append(u.misses, d)
	t.Before(op)
	message := data.BuildString(&t.Builder, d.Message)
	t.replace(op, t.Build(fail.Panic, &ir.Spec{Operands: []*ir.Value{message}, Results: ir.TypesOf(op.Results())}).Results())
}

// missing and ambiguous start the messages that end in the types of the arguments.
func missing(callee ir.Attr) string {
	if _, isFunction := callee.(*ir.SymbolRefAttr); isFunction {
		return fmt.Sprintf("%v does not take ", callee)
	}
	return fmt.Sprintf("no overload of %v takes ", callee)
}

func ambiguous(callee ir.Attr) string {
	return fmt.Sprintf("no overload of %v is the most specific for ", callee)
}

func (t *table) noOverload(op *ir.Op, args []ir.Type) *diag.Diagnostic {
	d := op.Errorf(diag.NoOverload, "%s(%s)", missing(op.Property(0)), dyn.Names(args))
	candidates := t.setOf(op.Property(0)).all
	if len(candidates) == 0 {
		d.Notef(diag.NoPos, "no dyn.overload adds to a set of that name")
	}
	for _, o := range candidates[:min(len(candidates), mostCandidatesShown+1)] {
		noteCandidate(d, o, len(candidates))
	}
	return d
}

const mostCandidatesShown = 20

func noteCandidate(d *diag.Diagnostic, o *overload, count int) {
	if len(d.Notes) < mostCandidatesShown {
		d.Notef(o.fn.Pos(), "candidate: %s(%s)", o.fn.Describe(), dyn.Names(function.Type(o.fn).Inputs()))
	} else if len(d.Notes) == mostCandidatesShown {
		d.Notef(diag.NoPos, "candidates left out here: %d", count-mostCandidatesShown)
	}
}
