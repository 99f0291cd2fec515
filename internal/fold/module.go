package fold

import (
	"context"
	"slices"
	"sync"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/fold/inline"
	"github.com/assay/assay/internal/fold/partial"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// moduleFolder folds a module in passes. Each goes up the call graph, so that callees hold still
// while their callers run or copy them, and then looks for what the callers make possible.
// Only the functions that this marks, and those that their changes reach, are folded in the next.
type moduleFolder struct {
	Options
	ctx    context.Context
	c      *ir.Context
	module *ir.Op

	survey
	order   *effects.Order
	program *eval.Program
	pool    partial.Pool
	folders sync.Pool

	units map[*ir.Op]*unit
	// live has the units of the functions that were in the module when the pass began.
	live []*unit
	logs []*remark.Log
}

// unit is what is known of one func.func.
type unit struct {
	op        *ir.Op
	level     int
	recursive bool
	// dirty is set if it must be folded again, edited if it changed since it last was, and moved if since the last survey.
	dirty, edited, moved bool
	// folded is set once it has had a turn.
	folded bool

	reach   int
	callee  inline.Callee
	inlines bool // at the sites of the latest survey
	// results holds what it returns for any arguments, and passes what its calls pass if it is given arguments.
	results, arguments []ranges.Range
	passes             map[*ir.Op][]ranges.Range
	// refused has the constants for which copies of it did not pay.
	refused *ir.ArrayAttr
	copies  int

	ledger partial.Ledger
	log    *remark.Log
}

func (u *unit) Describe() string { return u.op.Describe() }

func (u *unit) edit() { u.dirty, u.edited, u.moved = true, true, true }

func (m *moduleFolder) newLog() *remark.Log {
	if m.Remarks == nil {
		return nil
	}
	return remark.NewLog(m.c.Sources())
}

func (m *moduleFolder) folder() *folder {
	if f, ok := m.folders.Get().(*folder); ok {
		return f
	}
	return newFolder(m)
}

func (m *moduleFolder) run() error {
	if err := m.foldOthers(); err != nil {
		return err
	}
	if err := m.take(m.ctx, m.module); err != nil {
		return err
	}
	for range mostRounds {
		for _, step := range [...]func() error{m.upwards, m.resurvey, m.downwards, m.freezeGlobals, m.shapeSignatures, m.specialize, m.resurvey} {
			if err := step(); err != nil {
				return err
			}
		}
		if m.markInlining(); !m.anyDirty() {
			m.shareFuel()
		}
		if !m.anyDirty() {
			break
		}
	}
	return nil
}

func (m *moduleFolder) anyDirty() bool {
	return slices.ContainsFunc(m.live, func(u *unit) bool { return u.dirty })
}

// foldOthers folds what is like a function but is no func.func, and so is in no call graph.
func (m *moduleFolder) foldOthers() error {
	others := slices.DeleteFunc(appendFunctions(nil, m.module), func(op *ir.Op) bool { return op.Def() == function.Func })
	logs := make([]*remark.Log, len(others))
	defer func() { m.logs = append(m.logs, logs...) }()
	return parallel.Each(m.ctx, others, func() func(int, *ir.Op) error {
		f := newFolder(m)
		f.effects = effects.NewOracle(m.symbols)
		return func(i int, op *ir.Op) error {
			logs[i] = m.newLog()
			f.log = logs[i]
			return f.other(op)
		}
	})
}

// resurvey brings the survey up to date.
func (m *moduleFolder) resurvey() error {
	stale := false
	for _, u := range m.live {
		if u.moved {
			m.forget(u.op)
			u.moved, stale = false, true
		}
	}
	if !stale {
		return nil
	}
	err := m.take(m.ctx, m.module)
	m.live = slices.DeleteFunc(m.live, func(u *unit) bool { return u.op.Block() == nil })
	return err
}

func (m *moduleFolder) upwards() (err error) {
	if m.order, err = effects.NewOrder(m.ctx, m.module, m.symbols, m.order); err != nil {
		return err
	}
	m.live = m.live[:0]
	for _, op := range m.order.Functions() {
		u := m.units[op]
		if u == nil {
			u = &unit{op: op, dirty: true, log: m.newLog()}
			m.units[op], m.logs = u, append(m.logs, u.log)
		}
		u.level, _ = m.order.Level(op)
		m.live = append(m.live, u)
	}
	m.program = eval.NewProgramWith(m.c, m.module, m.symbols, m.holdsStill)
	err = m.order.Upwards(m.ctx, m.foldGroup)
	for _, u := range m.live {
		u.placeTables()
	}
	if m.order.Guesses() {
		// Only the next call graph knows where an indirect call leads that has changed or been inlined.
		for _, u := range m.live {
			u.dirty = u.dirty || u.moved
		}
	}
	return err
}

func (u *unit) placeTables() {
	for _, table := range u.ledger.Tables {
		if u.op.Block() != nil {
			table.MoveTo(u.op.Block(), u.op)
		}
	}
	u.ledger.Tables = nil
}

func (m *moduleFolder) foldGroup(group effects.Group) (change effects.Change, err error) {
	for _, op := range group.Functions {
		u := m.units[op]
		if u.edited {
			change = max(change, effects.InBody)
		}
		if u.edited || group.Below != effects.Unchanged {
			u.refused, u.dirty = nil, u.ledger.Forget() || u.dirty || group.Below == effects.InSummary
		}
		if u.recursive != group.Recursive {
			u.recursive, u.dirty, u.refused = group.Recursive, true, nil
		}
		if u.dirty {
			f, before := m.folder(), u.results
			changed, err := f.function(u, group.Effects)
			if m.folders.Put(f); changed {
				change, u.moved, u.refused = max(change, effects.InBody), true, nil
			}
			if err != nil {
				return change, err
			}
			if !slices.Equal(before, u.results) {
				change = effects.InSummary
			}
			u.callee = inline.Callee{}
		}
		u.dirty, u.edited = false, false
		m.judge(u)
	}
	if !group.Named || len(group.Functions) == 0 {
		return change, nil
	}
	reach := m.units[group.Functions[0]].reach
	if reach == 0 || group.Recursive || max(change, group.Below) != effects.Unchanged {
		reach = partial.Reach(group.Functions, m.symbols, func(callee *ir.Op) (int, bool) { return m.reachBelow(group.Level, callee) })
	}
	for _, op := range group.Functions {
		// The cycle may be gone, and then its members have an order after all.
		m.units[op].reach, m.units[op].dirty = reach, group.Recursive && change != effects.Unchanged
	}
	return change, nil
}

func (m *moduleFolder) reachBelow(level int, callee *ir.Op) (ops int, below bool) {
	if u := m.units[callee]; u != nil && u.level < level {
		return u.reach, true
	}
	return 0, false
}

// holdsStill reports whether fn is left alone while home is folded.
func (m *moduleFolder) holdsStill(fn, home *ir.Op) bool {
	callee, caller := m.units[fn], m.units[home]
	return fn.Region(0).Empty() || callee != nil && caller != nil && callee.level < caller.level
}

// judge decides whether a function is to be inlined.
func (m *moduleFolder) judge(u *unit) {
	calls := m.sites[u.op]
	if u.callee.Function == nil && len(calls) > 0 {
		u.callee = inline.Measure(u.op, m.recurs)
	}
	u.inlines = len(calls) > 0 && u.callee.Pays(m.c, calls, m.closed(u.op))
}

// recurs goes by the call graph of the present pass, which holds still while functions change.
func (m *moduleFolder) recurs(fn *ir.Op) bool { return m.order.Recursive(fn) }

// callerOf returns the function that a site is directly in, or nil.
func (m *moduleFolder) callerOf(site *ir.Op) *unit { return m.units[site.Isolation()] }

// markInlining marks the callers of the functions that have become worth inlining.
func (m *moduleFolder) markInlining() {
	for _, u := range m.live {
		if m.judge(u); !u.inlines {
			continue
		}
		for _, call := range m.sites[u.op] {
			if caller := m.callerOf(call); caller != nil && u.callee.Obstacle(m.c, call) == "" {
				caller.dirty = true
			}
		}
	}
}

// freezeGlobals makes constants of the private globals that nothing writes.
func (m *moduleFolder) freezeGlobals() error {
	oracle := m.order.Oracle()
	mayWrite := func(use *ir.Op) bool { return !partial.OnlyRead(oracle, use.Result(0)) }
	for _, global := range m.globals {
		info := memref.GlobalOf(global)
		if _, initialized := info.Initial.(ir.ElementsAttr); !initialized || info.Constant || !m.closed(global) || slices.ContainsFunc(m.sites[global], mayWrite) {
			continue
		}
		global.SetProperty(memref.Global.PropertyIndex("constant"), ir.Present)
		if log := m.newLog(); log != nil {
			log.Addf(remark.Folded, global, "becomes a constant, since nothing writes it")
			m.logs = append(m.logs, log)
		}
		for _, use := range m.sites[global] {
			if u := m.callerOf(use); u != nil {
				u.edit()
			}
		}
	}
	return nil
}

func (m *moduleFolder) shareFuel() {
	ledgers := make([]*partial.Ledger, len(m.live))
	for i, u := range m.live {
		ledgers[i] = &u.ledger
	}
	m.pool.Share(ledgers, func(i int) { m.live[i].dirty = true })
}
