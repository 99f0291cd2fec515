package infer

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/ir"
)

// A body is a function that stands for an instance, with that instance's facts in terms of its own values.
type body struct {
	op *ir.Op
	*instance
	holds   map[*ir.Value]*abstract.TypeSet
	decided map[*ir.Value]bool
	calls   map[*ir.Op]*body
}

// isCopy is false for the function as it was written, which keeps its signature.
func (b *body) isCopy() bool { return b.op != b.fn }

// program gives a function to each instance that is reached.
type program struct {
	*solver
	builder *ir.Builder
	roots   []*instance
	bodies  []*body
	copies  map[*instance]*body
	// originals has the body of each root.
	originals map[*instance]*body
}

func newProgram(c *ir.Context, s *solver) *program {
	return &program{solver: s, builder: ir.NewBuilder(c), copies: map[*instance]*body{}, originals: map[*instance]*body{}}
}

func (p *program) copyInstances() {
	for _, in := range p.roots {
		p.originals[in] = &body{op: in.fn, instance: in, holds: maps.Clone(in.typing.Holds), decided: in.typing.Decided}
	}
	for _, in := range p.roots {
		p.reach(p.originals[in], in.callees)
	}
}

func (p *program) reach(b *body, callees map[*ir.Op]*instance) {
	b.calls = map[*ir.Op]*body{}
	for op := range b.op.Walk() {
		if in := callees[op]; in != nil {
			b.calls[op] = p.bodyOf(in)
		}
	}
	p.bodies = append(p.bodies, b)
}

func (p *program) bodyOf(in *instance) *body {
	if original := p.originals[in]; original != nil && !narrows(in.results) {
		return original
	}
	if known := p.copies[in]; known != nil {
		return known
	}
	b := &body{instance: in, holds: map[*ir.Value]*abstract.TypeSet{}, decided: map[*ir.Value]bool{}}
	callees := map[*ir.Op]*instance{}
	translate := func(originals, clones []*ir.Value) {
		for i, v := range originals {
			if set, known := in.typing.Holds[v]; known {
				b.holds[clones[i]] = set
			} else if outcome, known := in.typing.Decided[v]; known {
				b.decided[clones[i]] = outcome
			}
		}
	}
	p.builder.Before(in.fn)
	b.op = p.builder.CloneWith(in.fn, ir.CloneOptions{Copied: func(original, clone *ir.Op) {
		translate(original.Results(), clone.Results())
		translate(regionArguments(original), regionArguments(clone))
		if callee := in.callees[original]; callee != nil {
			callees[clone] = callee
		}
	}})
	p.copies[in] = b
	p.reach(b, callees)
	return b
}

func regionArguments(op *ir.Op) (args []*ir.Value) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			args = append(args, block.Args()...)
		}
	}
	return args
}

// link erases the functions that copies have replaced, names the copies, and leads the calls to them.
func (p *program) link(functions []*ir.Op) {
	needed := p.needed()
	free := map[*ir.Op]bool{} // the functions whose names are to be had
	for _, fn := range functions {
		free[fn] = !needed[fn]
	}
	counts := map[*ir.Op]int{}
	for _, b := range p.bodies {
		if !b.isCopy() {
			continue
		}
		if b.op.SetPropertyNamed(ir.SymbolVisibilityAttr, p.c.StringAttr(ir.Private)); free[b.fn] {
			free[b.fn] = false
		} else {
			counts[b.fn] = p.rename(b.op, counts[b.fn])
		}
	}
	for _, b := range p.bodies {
		for call, callee := range b.calls {
			name, _ := callee.op.SymbolName()
			call.SetPropertyNamed("callee", p.c.SymbolRefAttr(name))
		}
	}
	for _, fn := range functions {
		if !needed[fn] {
			fn.Erase()
		}
	}
}

// needed returns the functions that stay as written: the roots, and what the calls that never run lead to.
func (p *program) needed() map[*ir.Op]bool {
	needed := map[*ir.Op]bool{}
	for _, in := range p.roots {
		needed[in.fn] = true
	}
	var keepCallees func(fn *ir.Op, calls map[*ir.Op]*body)
	keepCallees = func(fn *ir.Op, calls map[*ir.Op]*body) {
		for op := range fn.Walk() {
			if op.Def() != function.Call || calls[op] != nil {
				continue
			}
			if callee := p.symbols.Resolve(op, function.Callee(op)); callee != nil && !needed[callee] && mayCopy(callee) {
				needed[callee] = true
				keepCallees(callee, nil)
			}
		}
	}
	for _, b := range p.bodies {
		keepCallees(b.op, b.calls)
	}
	return needed
}

// rename gives a copy the first free name from a number on, and returns the next number. Tracebacks show the old name.
func (p *program) rename(fn *ir.Op, number int) int {
	written, _ := fn.SymbolName()
	if _, named := fn.Loc().(*ir.NameLoc); !named && !fn.Synthetic() && fail.InUse(p.c) {
		fn.SetLoc(p.c.NameLoc(written, cmp.Or(fn.Loc(), ir.Nowhere)))
	}
	for table := fn.Parent(); ; number++ {
		if name := fmt.Sprint(written, "_inferred", number); p.symbols.In(table, name) == nil {
			fn.SetPropertyNamed(ir.SymbolNameAttr, p.c.StringAttr(name))
			p.symbols.Add(table, fn)
			return number + 1
		}
	}
}

// undeclareFailures spares the callers of a copy in which nothing is left to fail their checks.
// It starts from all that might be such and strikes out, so that a recursion stays among them.
func (p *program) undeclareFailures() {
	var symbols ir.Symbols
	var failing []*body
	sure, callers := map[*body]bool{}, map[*body][]*body{}
	for _, b := range p.bodies {
		sure[b] = b.isCopy() && fail.Declared(b.op).CanFail()
	}
	for _, b := range p.bodies {
		if !sure[b] {
			continue
		}
		for op := range b.op.Walk() {
			if callee := b.calls[op]; sure[callee] && !fail.Declared(op).CanFail() {
				callers[callee] = append(callers[callee], b)
			} else if op != b.op && fail.Of(op, &symbols).CanFail() {
				failing = append(failing, b)
			}
		}
	}
	for len(failing) > 0 {
		b := failing[len(failing)-1]
		if failing = failing[:len(failing)-1]; sure[b] {
			sure[b], failing = false, append(failing, callers[b]...)
		}
	}
	for _, b := range p.bodies {
		if sure[b] {
			b.op.RemoveAttr(p.c, fail.Attribute)
		}
	}
}
