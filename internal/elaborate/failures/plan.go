package failures

import (
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// plan is what must be known of the whole module before any of it changes.
type plan struct {
	c       *ir.Context
	symbols ir.Symbols
	// involved has the functions that fail, catch or declare anything.
	involved    []*ir.Op
	conventions map[*ir.Op]fail.Convention
	sites       map[*ir.Op]*site
	// traced has the functions whose panics bring a traceback along.
	traced map[*ir.Op]bool
	// shownAs has the name that a function had as written, where that has changed.
	shownAs map[*ir.Op]string
	// wrappers only pass a call on, and have no frame in a traceback.
	wrappers map[*ir.Op]bool
	helpers  map[helper]*ir.SymbolRefAttr
}

// site is an op that may fail.
type site struct {
	fail.Edge
	// callee is set for a call of a function that panics.
	callee *ir.Op
}

func newPlan(c *ir.Context, module *ir.Op) *plan {
	p := &plan{
		c: c, conventions: map[*ir.Op]fail.Convention{}, sites: map[*ir.Op]*site{},
		traced: map[*ir.Op]bool{}, shownAs: map[*ir.Op]string{}, wrappers: map[*ir.Op]bool{}, helpers: map[helper]*ir.SymbolRefAttr{},
	}
	for _, fn := range function.All(module) {
		p.conventions[fn] = fail.Declared(fn)
		involved := p.conventions[fn].Kind != fail.Undeclared
		for op := range fn.Walk() {
			if edge, fails := fail.EdgeOf(op, &p.symbols); fails {
				p.sites[op], involved = p.newSite(op, edge), true
			} else if op != fn && fail.Declared(op).Kind == fail.Never && !op.Has(fail.Fallible) {
				op.RemoveAttr(c, fail.Attribute)
			}
			involved = involved || op.Def() == fail.Try || op.Def() == fail.Outcome
		}
		if involved {
			p.involved = append(p.involved, fn)
		}
	}
	p.findTraced()
	return p
}

func (p *plan) newSite(op *ir.Op, edge fail.Edge) *site {
	s := &site{Edge: edge}
	if op.Def() == function.Call && edge.Kind == fail.Panics {
		s.callee = p.symbols.Resolve(op, function.Callee(op))
	}
	return s
}

// findTraced works back from the aborts and the handlers that read a traceback. No other panic records one.
func (p *plan) findTraced() {
	var pending []*ir.Op
	for _, fn := range p.involved {
		if fail.EndsProgram(fn) {
			pending = append(pending, fn)
		}
	}
	passesOn := map[*ir.Op][]*ir.Op{}
	for _, s := range p.sites {
		switch {
		case s.callee == nil || s.callee.Region(0).Empty():
		case s.Aborts || s.Handler != nil && takesTraceback(s.Handler):
			pending = append(pending, s.callee)
		case s.Catcher == nil && p.conventions[s.Boundary].Kind == fail.Panics:
			passesOn[s.Boundary] = append(passesOn[s.Boundary], s.callee)
		}
	}
	for len(pending) > 0 {
		fn := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !p.traced[fn] {
			p.traced[fn], pending = true, append(pending, passesOn[fn]...)
		}
	}
}

func takesTraceback(handler *ir.Region) bool {
	_, traceback := fail.HandlerArgs(handler)
	return traceback != nil
}

// valuesIn returns the functions that a module uses as values.
func (p *plan) valuesIn(module *ir.Op) map[*ir.Op]bool {
	found, scanners := map[*ir.Op]bool{}, map[*ir.Op]*mention.Scanner{}
	for op := range module.Walk() {
		if !fail.MakesValues(op) {
			continue
		}
		table := ir.NearestSymbolTable(op)
		if scanners[table] == nil {
			scanners[table] = mention.NewScanner(func(name string) { found[p.symbols.In(table, name)] = true })
		}
		scanners[table].Op(op)
	}
	return found
}

// wrapExposed keeps tracebacks out of the signatures that others see: those of public functions, of
// values and of @main. One that is traced becomes private, and its name goes to a new one that calls it.
func (p *plan) wrapExposed(module *ir.Op) {
	if len(p.traced) == 0 {
		return
	}
	b, isValue := ir.NewBuilder(p.c), p.valuesIn(module)
	b.Synthetic = true
	for _, fn := range p.involved {
		aborts := fail.EndsProgram(fn)
		if !p.traced[fn] || fn.Visibility() == ir.Private && !isValue[fn] && !aborts {
			continue
		}
		b.Before(fn)
		wrapper := b.CloneWith(fn, ir.CloneOptions{Hollow: func(*ir.Op) bool { return true }})
		p.shownAs[fn], _ = fn.SymbolName()
		name := p.symbols.Unused(fn.Parent(), p.shownAs[fn]+".traced")
		fn.SetPropertyNamed(ir.SymbolNameAttr, p.c.StringAttr(name))
		fn.SetPropertyNamed(ir.SymbolVisibilityAttr, p.c.StringAttr(ir.Private))
		fn.RemoveAttr(p.c, "llvm.emit_c_interface")
		p.symbols.Add(fn.Parent(), fn)

		signature := function.Type(fn)
		entry := b.NewBlock(wrapper.Region(0), signature.Inputs()...)
		b.AtEnd(entry)
		call := forward(b, name, signature, entry.Args())
		p.sites[call] = &site{fail.Edge{Convention: p.conventions[fn], Boundary: wrapper, Aborts: aborts}, fn}
		p.involved, p.wrappers[wrapper] = append(p.involved, wrapper), true
		if aborts {
			wrapper.RemoveAttr(p.c, fail.Attribute)
		} else {
			p.conventions[wrapper] = p.conventions[fn]
		}
	}
}

// outcomeOf returns the one result that a function which panics has once it is lowered.
func (p *plan) outcomeOf(fn *ir.Op, results []ir.Type) ir.Type {
	carried := p.conventions[fn].Error
	if p.traced[fn] {
		carried = data.TupleOf(p.c, carried, fail.Traceback(p.c))
	}
	return data.ResultOf(p.c, fail.Success(p.c, results), carried)
}
