package infer

import (
	"slices"

	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/ir"
)

// A place is some boxes, borrows of boxes and variables whose types must change together.
type place struct {
	// into is the place that this one has become part of.
	into *place
	// holds has all that it can hold, if it is reached. In the end it is nil for a place that stays a box.
	holds   *abstract.TypeSet
	reached bool
	// sources are the places whose values are passed to it.
	sources []*place
	// opened and escapes tell whether its values lead to an op that looks into a box, and to one that needs a box.
	opened, escapes bool
}

func (p *place) root() *place {
	for p.into != nil {
		if p.into.into != nil {
			p.into = p.into.into
		}
		p = p.into
	}
	return p
}

func (p *place) add(set *abstract.TypeSet) {
	if p = p.root(); p.reached {
		set = set.Join(p.holds)
	}
	p.holds, p.reached = set, true
}

// pin keeps the place a box.
func (p *place) pin() { p.add(nil) }

func (p *place) merge(other *place) {
	if p, other = p.root(), other.root(); p != other {
		if other.into = p; other.reached {
			p.add(other.holds)
		}
	}
}

// A flow is an operand whose value goes from one place to another, and may have to be converted.
type flow struct {
	use      *ir.Use
	from, to *place
}

// A reader is an op that makes a box or looks into one, with the place of that box.
type reader struct {
	op  *ir.Op
	box *place
}

// places has those of all the bodies.
type places struct {
	*program
	values []*ir.Value
	of     map[*ir.Value]*place
	// results has a place for each result of a function.
	results map[*body][]*place
	flows   []flow
	readers []reader
	// boxed is where all goes that must be a box.
	boxed *place
	body  *body
}

func findPlaces(p *program) *places {
	all := &places{program: p, of: map[*ir.Value]*place{}, results: map[*body][]*place{}, boxed: &place{reached: true}}
	for _, b := range p.bodies {
		for i := range function.Type(b.op).Results() {
			result := new(place)
			if b.isCopy() && b.returns && dyn.IsAny(function.Type(b.op).Results()[i]) {
				result.add(b.results[i])
			} else {
				result.pin()
			}
			all.results[b] = append(all.results[b], result)
		}
	}
	for _, b := range p.bodies {
		all.body = b
		all.define(b.op.Region(0).Entry().Args(), b.isCopy())
		all.region(b.op.Region(0))
	}
	all.decide()
	return all
}

func carries(t ir.Type) bool {
	return abstract.IsBox(t) || own.IsVariable(t) && dyn.IsAny(data.Pointee(t))
}

func (all *places) at(v *ir.Value) *place {
	p := all.of[v]
	if p == nil {
		p = new(place)
		all.of[v], all.values = p, append(all.values, v)
	}
	return p
}

// define gives values what they were found to hold, or pins them unless they are free to change their types.
func (all *places) define(values []*ir.Value, free bool) {
	for _, v := range values {
		if !carries(v.Type()) {
			continue
		}
		if set, reached := all.body.holds[v]; !free || own.KindOf(v.Type()).IsBorrow() {
			all.at(v).pin()
		} else if p := all.at(v); reached {
			p.add(set)
		}
	}
}

// pass leads the operands of op, from one on, to some values.
func (all *places) pass(op *ir.Op, first int, to []*ir.Value) {
	for i, v := range to {
		if carries(v.Type()) {
			all.flow(op.Use(first+i), all.at(v))
		}
	}
}

func (all *places) flow(use *ir.Use, to *place) {
	if v := use.Value(); dyn.IsAny(v.Type()) {
		all.flows = append(all.flows, flow{use, all.at(v), to})
	} else if carries(v.Type()) { // a converted copy could not be lent for as long
		all.at(v).pin()
	}
}

func (all *places) escape(op *ir.Op) {
	for i := range op.NumOperands() {
		all.flow(op.Use(i), all.boxed)
	}
}

func (all *places) mergeEach(a, b []*ir.Value) {
	for i, v := range a {
		if carries(v.Type()) {
			all.at(v).merge(all.at(b[i]))
		}
	}
}

func (all *places) region(region *ir.Region) {
	for block := range region.Blocks() {
		if block != region.Entry() {
			all.define(block.Args(), true)
		}
		for op := range block.Ops() {
			switch {
			case len(op.Regions()) > 0:
				all.holder(op)
			case op.Has(ir.Terminator):
				all.terminator(op)
			default:
				all.leaf(op)
			}
		}
	}
}

// yielders has the ops whose results are what their regions yield.
var yielders = []*ir.OpDef{scf.If, scf.IndexSwitch, scf.ExecuteRegion, scf.For, affine.If, affine.For, memref.AllocaScope, data.Match, fail.Try}

func (all *places) holder(op *ir.Op) {
	def, results := op.Def(), op.Results()
	all.define(results, def == scf.While || slices.Contains(yielders, def))
	carried := def == scf.While || def == scf.For || def == affine.For
	switch {
	case def == scf.While:
		all.pass(op, 0, op.Region(0).Entry().Args())
		all.mergeEach(results, op.Region(1).Entry().Args())
	case carried:
		all.pass(op, op.NumOperands()-len(results), results)
		all.mergeEach(results, op.Region(0).Entry().Args()[1:])
	default:
		all.escape(op)
	}
	for _, region := range op.Regions() {
		if !region.Empty() && !op.Has(ir.IsolatedFromAbove) {
			all.define(region.Entry().Args(), carried)
			all.region(region)
		}
	}
}

func (all *places) terminator(op *ir.Op) {
	switch parent := op.Parent(); {
	case cf.IsJump(op):
		for _, edge := range op.Edges() {
			all.pass(op, edge.Operands.Start, edge.To.Args())
		}
	case op.Def() == function.Return:
		for i, result := range all.results[all.body] {
			all.flow(op.Use(i), result)
		}
	case op.Def() == scf.Condition:
		all.pass(op, 1, parent.Results())
	case parent.Def() == scf.While:
		all.pass(op, 0, parent.Region(0).Entry().Args())
	case abstract.Yields(op) && slices.Contains(yielders, parent.Def()):
		all.pass(op, 0, parent.Results())
	default:
		all.escape(op)
		all.define(op.Results(), false)
		for _, successor := range op.Successors() {
			all.define(successor.Args(), false)
		}
		if len(op.Successors()) == 0 && parent != all.body.op && op.NumOperands() > 0 {
			all.define(parent.Results(), false)
		}
	}
}

func (all *places) leaf(op *ir.Op) {
	switch def := op.Def(); {
	case def == dyn.Box:
		all.define(op.Results(), true)
		all.readers = append(all.readers, reader{op, all.at(op.Result(0))})
	case def == dyn.Is || def == dyn.Unbox || def == dyn.TypeName:
		all.readers = append(all.readers, reader{op, all.at(op.Operand(0))})
	case abstract.PassesOn(op) && carries(op.Operand(0).Type()):
		all.at(op.Operand(0)).merge(all.at(op.Result(0)))
	case def == data.Var:
		all.define(op.Results(), true)
	case def == data.Set && carries(op.Operand(1).Type()):
		all.flow(op.Use(0), all.at(op.Operand(1)))
	case def == own.KeepAlive || own.IsDrop(op):
	case def == own.BorrowMut && carries(op.Operand(0).Type()):
		all.at(op.Operand(0)).pin()
	case all.body.calls[op] != nil:
		callee := all.body.calls[op]
		all.pass(op, 0, callee.op.Region(0).Entry().Args())
		for i, result := range op.Results() {
			if carries(result.Type()) {
				all.results[callee][i].merge(all.at(result))
			}
		}
	default:
		all.escape(op)
		all.define(op.Results(), false)
	}
}

// decide leaves a set only with the places that do better without a box. One whose
// values are boxed again without being looked at would only allocate more often.
func (all *places) decide() {
	roots := []*place{all.boxed}
	for _, v := range all.values {
		roots = append(roots, all.at(v).root())
	}
	for _, b := range all.bodies {
		for _, result := range all.results[b] {
			roots = append(roots, result.root())
		}
	}
	for _, p := range roots {
		if slices.ContainsFunc(p.holds.Members(), staysBoxed) {
			p.holds = nil
		}
	}
	for _, f := range all.flows {
		if from, to := f.from.root(), f.to.root(); from.holds != nil {
			to.sources = append(to.sources, from)
		}
	}
	for _, r := range all.readers {
		if p := r.box.root(); p.holds != nil && r.op.Def() != dyn.Box {
			spread(p, func(p *place) *bool { return &p.opened })
		}
	}
	for _, p := range roots {
		if p.holds == nil && p.reached {
			spread(p, func(p *place) *bool { return &p.escapes })
		}
	}
	for _, p := range roots {
		if p.escapes && !p.opened {
			p.holds = nil
		}
	}
}

// spread sets a mark on a place, and on all whose values lead to it.
func spread(start *place, mark func(*place) *bool) {
	for stack := []*place{start}; len(stack) > 0; {
		p := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !*mark(p) {
			*mark(p), stack = true, append(stack, p.sources...)
		}
	}
}

// mostParts is the size of the largest value that leaves its box, where it is cheap to move and leaves frames small.
const mostParts = 32

// staysBoxed is also true of a type that, unlike a box, cannot be passed on twice.
func staysBoxed(t ir.Type) bool {
	return own.CapabilitiesOf(t).Copy > own.Counted || spareParts(t, mostParts) < 0
}

// spareParts takes the numbers and pointers that are written in t from a count, until that is negative.
func spareParts(t ir.Type, spare int) int {
	if form := data.FormOf(t); form == data.NotData || form.OnHeap() || len(data.Parts(t)) == 0 {
		return spare - 1
	}
	for _, part := range data.Parts(t) {
		if spare >= 0 {
			spare = spareParts(part, spare)
		}
	}
	return spare
}
