// Package overloads is the stage that instantiates generic functions, chooses overloads, and builds
// the dispatch of those that depend on what a box holds. Of the dyn dialect it leaves only dyn.box,
// dyn.is, dyn.unbox and dyn.type_name, on !dyn.any and concrete types.
//
// A dispatch has a branch for each type that the module boxes, and a branch may need an instance
// that boxes one more. So dispatches are planned until no type is new, and only then built.
package overloads

import (
	"context"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// Needed reports whether the stage has work to do in a module.
func Needed(c *ir.Context, module *ir.Op) bool {
	if !dyn.InUse(c) {
		return false
	}
	for op := range module.Walk() {
		if Unresolved(op) || publishesBox(op) {
			return true
		}
	}
	return false
}

// Unresolved reports whether the stage would change op.
func Unresolved(op *ir.Op) bool {
	_, isLibrary := dyn.Library.Of(op.Def())
	switch def := op.Def(); {
	case isLibrary || isAboutBoxes(op):
		return true
	case def.Dialect() == dyn.Dialect.Name && def != dyn.Box && def != dyn.Unbox && def != dyn.Is && def != dyn.TypeName:
		return true
	default:
		return dyn.Mentions(op, dyn.AbstractForm, dyn.ParamForm, dyn.JoinForm, dyn.PackForm)
	}
}

// isAboutBoxes reports whether op has a box where it usually has a concrete type.
func isAboutBoxes(op *ir.Op) bool {
	def := op.Def()
	return def == dyn.Is && dyn.IsBox(dyn.Tested(op)) || def == dyn.Box && dyn.IsBox(op.Operand(0).Type()) || def == dyn.Unbox && dyn.IsBox(op.Result(0).Type())
}

func publishesBox(op *ir.Op) bool {
	return op.Def() == data.Publish && dyn.Holds(op.Operand(0).Type(), dyn.AnyForm, dyn.AbstractForm)
}

// Run takes a well-formed module through the stage, and returns the instances that it made. Mistakes come
// back as a diag.List, and leave the module unfit for use. Nothing has checked the types within an instance yet.
func Run(ctx context.Context, c *ir.Context, module *ir.Op) (instances []*Unit, err error) {
	if !Needed(c, module) {
		return nil, nil
	}
	var mistakes diag.List
	for _, op := range slices.Collect(module.Walk()) {
		if !op.Has(ir.SymbolTable) {
			continue
		}
		t := newTable(c, op)
		if err := t.resolve(ctx); err != nil {
			return nil, err
		}
		mistakes, instances = append(mistakes, t.mistakes...), append(instances, t.units[1:]...)
	}
	return instances, Distinct(mistakes).Err()
}

// Distinct drops the diagnostics that repeat an earlier one, as those of two instances may.
func Distinct(list diag.List) diag.List {
	type mistake struct {
		pos     diag.Pos
		message string
	}
	seen := map[mistake]bool{}
	return slices.DeleteFunc(list, func(d *diag.Diagnostic) bool {
		key := mistake{d.Pos, d.Message}
		defer func() { seen[key] = true }()
		return seen[key]
	})
}

// table is the work on one symbol table, which has a lattice and overload sets of its own.
type table struct {
	*ir.Rewriter
	lattice
	c  *ir.Context
	op *ir.Op

	// members has the symbols of the table and of its libraries, which stay outside until they are reached.
	members map[string]*ir.Op
	reach   *mention.Scanner
	// callees has the candidates of each name of a set, and of each function that is called by its own.
	callees map[ir.Attr]*set
	choices map[request]choice

	// units[done:] are still to be visited. The first is the table itself.
	units     []*Unit
	done      int
	instances map[instanceKey]*Unit
	copied    int

	boxed   []ir.Type
	isBoxed map[ir.Type]bool
	// boxedAt has those that are at or below each type.
	boxedAt    map[ir.Type][]ir.Type
	dispatches []*dispatch
	dispatchOf map[request]*dispatch
	// waiting has the ops that are rewritten once no type can be added.
	waiting []*ir.Op

	mistakes diag.List
	// exhausted is set by the first limit that is passed, and ends the work.
	exhausted bool
}

func newTable(c *ir.Context, op *ir.Op) *table {
	return &table{
		Rewriter: ir.NewRewriter(c, nil), lattice: newLattice(c), c: c, op: op, units: []*Unit{{Op: op}},
		members: map[string]*ir.Op{}, callees: map[ir.Attr]*set{}, choices: map[request]choice{},
		instances: map[instanceKey]*Unit{}, isBoxed: map[ir.Type]bool{}, boxedAt: map[ir.Type][]ir.Type{},
		dispatchOf: map[request]*dispatch{},
	}
}

func (t *table) report(d *diag.Diagnostic) { t.mistakes = append(t.mistakes, d) }

func (t *table) exhaust(d *diag.Diagnostic) {
	if !t.exhausted {
		t.exhausted = true
		t.report(d)
	}
}

func (t *table) resolve(ctx context.Context) error {
	if t.declare(); len(t.mistakes) > 0 {
		return nil
	}
	for settled := false; !settled && !t.exhausted; {
		for ; t.done < len(t.units) && !t.exhausted && ctx.Err() == nil; t.done++ {
			t.visit(t.units[t.done])
		}
		known := len(t.boxed)
		for _, d := range t.dispatches {
			if err := ctx.Err(); err != nil {
				return err
			}
			t.plan(d)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		settled = t.done == len(t.units) && known == len(t.boxed)
	}
	if t.reportCertain(); len(t.mistakes) == 0 {
		t.finish()
	}
	return nil
}

func (t *table) finish() {
	for _, d := range t.dispatches {
		t.build(d)
	}
	for _, op := range t.waiting {
		switch op.Def() {
		case dyn.Is:
			t.Before(op)
			t.Replace(op, t.holdsOneOf(op.Operand(0), t.possible(dyn.Tested(op))))
		case data.Publish:
			t.checkPublished(op)
		default:
			t.handOn(op)
		}
	}
	eraser := mention.NewRenamer(t.c, nil)
	eraser.ReplaceType = func(_, typ ir.Type) ir.Type {
		if dyn.IsBox(typ) {
			return t.top
		}
		return typ
	}
	for op := range t.op.Children() {
		if dyn.IsGeneric(op) {
			op.Erase()
		} else {
			within(op, eraser.Op)
		}
	}
	fail.NoteUse(t.c)
}

func (t *table) checkPublished(op *ir.Op) {
	for _, held := range t.boxed {
		if data.VerifyPublishable(op, held) != nil {
			t.report(op.Errorf(diag.NotPublishable, "data.publish cannot share a box, because the module boxes %v, which holds a memref or a pointer", held))
			return
		}
	}
}

// within visits op and the ops in it, but no symbol table.
func within(op *ir.Op, visit func(*ir.Op)) {
	if op.Has(ir.SymbolTable) {
		return
	}
	visit(op)
	for nested := range op.Children() {
		within(nested, visit)
	}
}

// box notes that a value of a concrete type goes into a box.
func (t *table) box(typ ir.Type) {
	if !t.isBoxed[typ] && !dyn.IsBox(typ) {
		t.isBoxed[typ], t.boxed = true, append(t.boxed, typ)
		for at := typ; at != nil; at = t.parent(at) {
			t.boxedAt[at] = append(t.boxedAt[at], typ)
		}
	}
}

// possible returns the types that a value of a static type may have at run time.
func (t *table) possible(static ir.Type) []ir.Type {
	if !dyn.IsBox(static) {
		return []ir.Type{static}
	}
	return t.boxedAt[static]
}

// fitting returns those of the types in a box that are at or below another.
func (t *table) fitting(among []ir.Type, to ir.Type) []ir.Type {
	if len(among) == len(t.boxed) && len(among) > 1 { // all of them, and no stand-in for a box that nothing is put in
		return t.boxedAt[to]
	}
	return filter(among, func(held ir.Type) bool { return t.below(held, to) })
}

func filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, one := range all {
		if keep(one) {
			kept = append(kept, one)
		}
	}
	return kept
}
