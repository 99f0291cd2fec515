package effects

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/internal/runner"
	"github.com/assay/assay/ir"
)

// Check reports, in a valid module, each declaration that is ill-formed or that
// its function breaks, and each op that may change a compile-time table.
func Check(ctx context.Context, c *ir.Context, module *ir.Op) error {
	var mistakes diag.List
	promises, tables := false, false
	for op := range module.Walk() {
		if op.Attrs().Get(Attribute) != nil && op.Def() != irdl.Operation {
			_, wrong := readDeclaration(op)
			mistakes, promises = append(mistakes, wrong...), promises || wrong == nil && !op.Region(0).Empty()
		}
		if op.Def() == comptime.Eval {
			tables = tables || slices.ContainsFunc(ir.TypesOf(op.Results()), isReference)
		}
	}
	if !promises && !tables {
		return mistakes.Err()
	}
	a, err := newAnalysis(ctx, c, module)
	if err != nil {
		return err
	}
	a.explains = true
	if err := a.solve(ctx); err != nil {
		return err
	}
	found, err := a.check(ctx, tables)
	if err != nil {
		return err
	}
	return append(mistakes, found...).Err()
}

func (n *node) Describe() string { return n.fn.Describe() }

func (a *Analysis) check(ctx context.Context, tables bool) (diag.List, error) {
	broken, changes := make([]diag.List, len(a.functions)), make([]diag.List, len(a.functions))
	err := parallel.Each(ctx, a.functions, func() func(int, *node) error {
		s := a.scanner()
		return func(i int, n *node) error {
			if n.fn.Region(0).Empty() {
				return nil
			}
			if declared, ok := Declared(n.fn); ok {
				broken[i] = s.checkPromise(n.fn, declared)
			}
			if tables {
				changes[i] = s.checkTables(n.fn)
			}
			return nil
		}
	})
	// Many calls may bring tables to one op.
	onTables := slices.Concat(changes...)
	onTables.Sort()
	onTables = slices.CompactFunc(onTables, func(a, b *diag.Diagnostic) bool { return a.Pos == b.Pos && a.Message == b.Message })
	return append(slices.Concat(broken...), onTables...), err
}

// checkPromise reports each undeclared effect at the first op that has it, and each unknown thing where it is first run.
func (s *scanner) checkPromise(fn *ir.Op, declared Set) diag.List {
	s.witness = newWitness()
	s.function(fn)
	var list diag.List
	promise := func(d *diag.Diagnostic) {
		list = append(list, d.Notef(fn.Pos(), "%s declares its effects here", fn.Describe()))
	}
	for _, b := range breaches(s.witness.causes, declared) {
		promise(b.report(fn, declared))
	}
	reported := map[string]bool{}
	for _, why := range s.witness.unknowns {
		culprit := why.culprit(usage(Unknown))
		// A declaration that is ill-formed has been reported already.
		if what := unknownReason(culprit); !reported[what] && culprit.Attrs().Get(Attribute) == nil {
			reported[what] = true
			d := why.op.Errorf(diag.UnknownEffect, "the effects of %s cannot be checked: %s", fn.Describe(), what)
			promise(noteCalls(d, why, usage(Unknown)))
		}
	}
	return list
}

func unknownReason(culprit *ir.Op) string {
	switch culprit.Def() {
	case function.Func:
		return fmt.Sprintf("%s has no body and declares none; give it %s", culprit.Describe(), Attribute)
	case function.CallIndirect:
		return fmt.Sprintf("a function of type %v may come from outside the module", culprit.Operand(0).Type())
	}
	return fmt.Sprintf("those of %s are unknown", culprit.Name())
}

// breach is an op, with the undeclared effects that it is the first to have. Its cause is that of one bit.
type breach struct {
	cause
	bit     usage
	effects Set
}

func breaches(causes map[effectOn]cause, declared Set) []breach {
	var list []breach
	allowed := declared
	for _, on := range slices.SortedFunc(maps.Keys(causes), func(a, b effectOn) int {
		return cmp.Or(cmp.Compare(causes[a].op.Pos(), causes[b].op.Pos()), cmp.Compare(a.bit, b.bit), cmp.Compare(a.arg, b.arg))
	}) {
		effect := on.bit.effects() & declarable &^ allowed
		if effect == 0 {
			continue
		}
		if len(list) == 0 || list[len(list)-1].op != causes[on].op {
			list = append(list, breach{cause: causes[on], bit: on.bit})
		}
		list[len(list)-1].effects |= effect
		allowed |= effect
	}
	return list
}

func (b breach) report(fn *ir.Op, declared Set) *diag.Diagnostic {
	promised, effect := "no effects", "effect"
	if declared != 0 {
		promised = "only " + declared.String()
	}
	if len(b.effects.Names()) > 1 {
		effect = "effects"
	}
	d := b.op.Errorf(diag.EffectViolation, "%s has the %s %v, but %s declares %s", b.subject(), effect, b.effects, fn.Describe(), promised)
	return noteCalls(d, b.cause, b.bit)
}

// subject names what has the effect.
func (c cause) subject() string {
	switch {
	case c.callee == nil && c.op.Def() == function.Func:
		return fmt.Sprintf("dropping argument %d of %s, an owner that is not given back,", c.arg+1, c.op.Describe())
	case c.callee == nil && c.op.Has(ir.Terminator) && c.op.Def().Effects == ir.Pure:
		return "the drop at this " + c.op.Name()
	case c.callee == nil:
		return c.op.Name()
	case c.callee.fn == nil:
		return "the indirect call"
	}
	return "the call to " + c.callee.fn.Describe()
}

// mostNotedCalls keeps a report short, however long the chain of calls.
const mostNotedCalls = 8

// noteCalls leads from a cause down to the op that has the effect.
func noteCalls(d *diag.Diagnostic, why cause, bit usage) *diag.Diagnostic {
	if why.callee == nil {
		return d
	}
	culprit := why.culprit(bit)
	for calls := 0; ; calls++ {
		next, ok := why.next(bit)
		if !ok {
			break
		}
		if next.callee != nil && calls == mostNotedCalls {
			d.Notef(diag.NoPos, "and through further calls")
			break
		}
		if next.callee != nil && why.callee.fn != nil {
			d.Notef(next.op.Pos(), "%s makes %s", why.callee.fn.Describe(), next.subject())
		} else if next.callee != nil {
			d.Notef(next.op.Pos(), "which may run %s", next.op.Describe())
		}
		why = next.cause
	}
	switch effect := bit.effects(); {
	case bit == changed:
		return d
	case effect == Unknown:
		return d.Notef(culprit.Pos(), "the effects of %s are unknown", culprit.Describe())
	case culprit.Def() != function.Func:
		return d.Notef(culprit.Pos(), "%s has the effect %v", culprit.Name(), effect)
	case runner.Find(culprit) != nil:
		return d.Notef(culprit.Pos(), "%s has the effect %v", culprit.Describe(), effect)
	case culprit.Region(0).Empty():
		return d.Notef(culprit.Pos(), "%s declares the effect %v", culprit.Describe(), effect)
	}
	return d.Notef(culprit.Pos(), "%s drops an owner that it is given", culprit.Describe())
}

func (s *scanner) checkTables(fn *ir.Op) diag.List {
	s.witness = newWitness()
	s.witness.tables, s.witness.passes = true, map[place][]place{}
	s.function(fn)
	tables := s.witness.changedTables()
	var list diag.List
	for _, a := range s.accesses {
		table := tables[place{value: a.value}]
		if table == nil || a.usage&changed == 0 {
			continue
		}
		culprit, verb := a.culprit(changed), "writes to"
		if culprit.Def().Effects&ir.Frees != 0 {
			verb = "frees"
		}
		d := culprit.Errorf(diag.EffectViolation, "%s %s a table that was computed at compile time, and is constant; use a copy", culprit.Name(), verb)
		if a.callee != nil {
			d = noteCalls(d.Notef(a.op.Pos(), "the table is passed in %s", a.subject()), a.cause, changed)
		}
		list = append(list, d.Notef(table.Pos(), "the table is computed here"))
	}
	return list
}
