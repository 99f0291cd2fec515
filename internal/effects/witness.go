package effects

import (
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/ir"
)

// effectOn is one bit of usage, on an argument or on noArg.
type effectOn struct {
	arg int
	bit usage
}

// reason is a cause, with the op or the declaration at the end of its calls.
type reason struct {
	cause
	culprit *ir.Op
}

// witness hears of one scan what a diagnostic needs.
type witness struct {
	causes   map[effectOn]cause // the first in the text
	unknowns []cause

	// tables is set to look for changes to tables, in compile-time regions too.
	tables  bool
	passes  map[place][]place // where each value that may be changed goes
	changed []tableValue
}

type tableValue struct {
	place
	table *ir.Op
}

func newWitness() *witness { return &witness{causes: map[effectOn]cause{}} }

func (w *witness) enters(op *ir.Op) bool { return w.tables && op.Def() == comptime.Eval }

func (w *witness) hear(arg int, u usage, why cause) {
	for bit := range (u & (usage(declarable|Unknown) | changed)).bits() {
		if earlier, ok := w.causes[effectOn{arg, bit}]; !ok || why.op.Pos() < earlier.op.Pos() {
			w.causes[effectOn{arg, bit}] = why
		}
	}
	if u.effects().Has(Unknown) {
		w.unknowns = append(w.unknowns, why)
	}
}

func (w *witness) flows(from, to place) {
	if w.tables && to.value != nil {
		w.passes[from] = append(w.passes[from], to)
	}
}

func (w *witness) changes(v *ir.Value, table *ir.Op) {
	w.changed = append(w.changed, tableValue{place{value: v}, table})
}

// changedTables returns the table that each changed value may refer to.
func (w *witness) changedTables() map[place]*ir.Op {
	tables := map[place]*ir.Op{}
	for queue := w.changed; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; tables[next.place] == nil {
			tables[next.place] = next.table
			for _, to := range w.passes[next.place] {
				queue = append(queue, tableValue{to, next.table})
			}
		}
	}
	return tables
}

// explain keeps the first cause that was found for each effect. That was known
// of its callee before, so following causes never goes round a recursion.
func (n *node) explain(causes map[effectOn]cause) {
	if n.causes == nil {
		n.causes = map[effectOn]reason{}
	}
	for on, why := range causes {
		if _, known := n.causes[on]; !known {
			n.causes[on] = reason{why, why.culprit(on.bit)}
		}
	}
}

// inherit explains a choice by one of its targets.
func (n *node) inherit(target *node) {
	causes := map[effectOn]cause{}
	for arg, u := range append([]usage{target.outside | usage(target.effects()&Alloc)}, target.args...) {
		for bit := range (u &^ anyResult).bits() {
			causes[effectOn{arg - 1, bit}] = cause{target.fn, target, arg - 1}
		}
	}
	n.explain(causes)
}

// next returns why the callee has an effect, and false if the cause is no call to a body.
func (c cause) next(bit usage) (reason, bool) {
	if c.callee == nil {
		return reason{}, false
	}
	why, ok := c.callee.causes[effectOn{c.arg, bit}]
	return why, ok
}

func (c cause) culprit(bit usage) *ir.Op {
	if why, ok := c.next(bit); ok {
		return why.culprit
	}
	if c.callee != nil && c.callee.fn != nil {
		return c.callee.fn
	}
	return c.op
}
