package overloads

import (
	"encoding/binary"
	"slices"

	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/ir"
)

// mostBranches is how many one dispatch may have.
const mostBranches = 1 << 14

// dispatch is what all the calls or casts of one request do at run time.
type dispatch struct {
	request
	candidates []*overload
	first      site
	ops        []*ir.Op

	// planned is the number of boxed types that the tree knows, or -1.
	planned  int
	root     *node
	targets  []*target
	branches int
}

// node tests one argument, or is a leaf: a target, or else a failure.
type node struct {
	position int
	branches []branch

	target    *target
	ambiguous bool
}

type branch struct {
	types []ir.Type
	next  *node
}

// target is a function that a dispatch calls, with the types that each argument may then have.
type target struct {
	fn     *ir.Op
	inputs []ir.Type
	among  [][]ir.Type
}

// dispatchFor returns that of a call or a cast, with the candidates that its static types allow.
func (t *table) dispatchFor(u *Unit, op *ir.Op, callee ir.Attr) *dispatch {
	args := ir.TypesOf(op.Operands())
	key := request{callee, t.c.FunctionType(args, ir.TypesOf(op.Results()))}
	if d := t.dispatchOf[key]; d != nil {
		return d
	}
	d := &dispatch{request: key, first: site{u, op.Pos()}, planned: -1}
	if t.dispatchOf[key] = d; callee != nil {
		d.candidates = filter(t.setOf(callee).all, func(o *overload) bool { return o.takes(len(args)) })
		for i, arg := range args {
			d.candidates = filter(d.candidates, func(o *overload) bool { return t.mayAdmit(o, i, arg) })
		}
	}
	return d
}

// postpone leaves op until all the types that a box may hold are known.
func (t *table) postpone(d *dispatch, op *ir.Op) {
	if d.ops == nil {
		t.dispatches = append(t.dispatches, d)
	}
	d.ops = append(d.ops, op)
}

// plan makes the tree for the types so far, and asks for the functions and the boxes that it needs.
func (t *table) plan(d *dispatch) {
	if d.planned == len(t.boxed) || t.exhausted {
		return
	}
	d.planned = len(t.boxed)
	args, results := d.signature.Inputs(), d.signature.Results()
	if d.callee == nil {
		t.foresee(args[0], t.possible(args[0]), results[0])
		return
	}
	d.targets, d.branches = nil, 0
	p := planner{table: t, dispatch: d, targetOf: map[*ir.Op]*target{}, seen: map[sighting]bool{}}
	for _, arg := range args {
		types := t.possible(arg)
		if len(types) == 0 { // no run gets here, so it is enough that some overload takes the box itself
			types = []ir.Type{arg}
		}
		p.possible = append(p.possible, types)
	}
	d.root = p.node(d.candidates, nil)
	for _, to := range d.targets {
		for i, arg := range args {
			t.foresee(arg, to.among[i], to.inputs[i])
		}
		if t.wrongResults(to.fn, results) == "" {
			for i, given := range t.signature(to.fn).Results() {
				t.foresee(given, t.possible(given), results[i])
			}
		}
	}
}

// foresee asks for what a cast will need, of a value that has one of some types at run time.
func (t *table) foresee(static ir.Type, among []ir.Type, to ir.Type) {
	if dyn.IsBox(to) {
		t.box(static)
		return
	}
	for _, held := range t.fitting(among, to) {
		if !dyn.IsBox(held) {
			for _, fn := range t.route(held, to) {
				t.pull(fn)
			}
		}
	}
}

type planner struct {
	table *table
	*dispatch
	possible [][]ir.Type
	targetOf map[*ir.Op]*target
	seen     map[sighting]bool
}

type sighting struct {
	target   *target
	position int
	held     ir.Type
}

// node decides the rest, once the first arguments are known to have the given types, which the candidates admit.
func (p *planner) node(candidates []*overload, known [][]ir.Type) *node {
	t, position := p.table, len(known)
	if p.branches++; p.branches > mostBranches {
		t.refuse(p.first, "the dispatch of %v has more than %d branches; cast some of its arguments first, or let its overloads take !dyn.any", p.callee, mostBranches)
	}
	if len(candidates) == 0 || t.exhausted {
		return new(node)
	}
	if position == len(p.possible) {
		return p.leaf(known)
	}
	n := &node{position: position}
	for _, class := range p.classes(candidates, position) {
		n.branches = append(n.branches, branch{class.types, p.node(class.candidates, append(known, class.types))})
	}
	if len(n.branches) == 1 {
		return n.branches[0].next
	}
	return n
}

// class has types between which the choice of an overload does not depend.
type class struct {
	types      []ir.Type
	candidates []*overload
}

// classes joins the types that the same candidates admit, unless one of those would bind a type parameter to them.
// That keeps the tree of a call with many arguments from having a leaf for each mix of types.
func (p *planner) classes(candidates []*overload, position int) (all []*class) {
	index, byAdmitted := newPatternIndex(candidates, position), map[string]*class{}
	var key []byte
	for _, held := range p.possible[position] {
		admitted := slices.DeleteFunc(p.table.lookUp(index, held), func(i int) bool { return !p.table.admits(candidates[i], position, held) })
		key = key[:0]
		for _, i := range admitted {
			key = binary.AppendUvarint(key, uint64(i))
		}
		c := byAdmitted[string(key)]
		if c == nil {
			c = &class{candidates: pick(candidates, admitted)}
			if all = append(all, c); !slices.ContainsFunc(c.candidates, func(o *overload) bool { return dyn.IsOpen(o.pattern(position)) }) {
				byAdmitted[string(key)] = c
			}
		}
		c.types = append(c.types, held)
	}
	return all
}

func (p *planner) leaf(known [][]ir.Type) *node {
	args := make([]ir.Type, len(known))
	for i, types := range known {
		args[i] = types[0]
	}
	best := p.table.choose(p.callee, args)
	if len(best) != 1 {
		return &node{ambiguous: len(best) > 1}
	}
	fn := p.table.target(best[0], p.first, false)
	if fn == nil {
		return new(node)
	}
	to := p.targetOf[fn]
	if to == nil {
		to = &target{fn, best[0].inputs, make([][]ir.Type, len(known))}
		p.targetOf[fn], p.targets = to, append(p.targets, to)
	}
	for i, types := range known {
		for _, held := range types {
			if key := (sighting{to, i, held}); !p.seen[key] {
				p.seen[key], to.among[i] = true, append(to.among[i], held)
			}
		}
	}
	return &node{target: to}
}
