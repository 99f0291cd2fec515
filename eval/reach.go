package eval

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// contents is what some code holds, leaving out the bodies of the regions in it, which run on their own.
type contents struct {
	names   []string
	regions []*ir.Op
	// data is set if the code needs the stages of data. pointers is an op of the mem dialect, if it has one.
	data     bool
	pointers *ir.Op
}

// contentsOf looks into the region keep, which may be nil, but into no other.
func contentsOf(keep *ir.Op, ops ...*ir.Op) *contents {
	found := new(contents)
	scanner := mention.NewScanner(func(name string) { found.names = append(found.names, name) })
	var finder stages.Finder
	var visit func(op *ir.Op)
	visit = func(op *ir.Op) {
		scanner.Op(op)
		if finder.Concerns(op) {
			if found.data = true; op.Def().Dialect() == mem.Dialect.Name {
				found.pointers = op
			}
		}
		if op.Def() == comptime.Eval && op != keep {
			found.regions = append(found.regions, op)
			return
		}
		for nested := range op.Children() {
			visit(nested)
		}
	}
	for _, op := range ops {
		visit(op)
	}
	return found
}

// contentsAlone is that of a compile-time op and its inputs.
func contentsAlone(op *ir.Op, inputs []*ir.Op) *contents {
	return contentsOf(op, append(slices.Clip(inputs), op)...)
}

// closure is all that some code may lead to.
type closure struct {
	table   *ir.Op
	members []*ir.Op
	// unsettled is a function that may be changing, and so was not looked at.
	unsettled *ir.Op
	data      bool
	pointers  *ir.Op
	// open is set if a region has yet to say which function it gives.
	open bool
	// withData has the code that has data itself, and users that which names each member.
	withData []*contents
	users    map[*contents][]*contents
}

// closureOf follows the names in some code of a table. It looks only at functions that are settled, if that is not nil.
func (p *Program) closureOf(table *ir.Op, settled func(symbol *ir.Op) bool, starts ...*contents) *closure {
	all, pending := &closure{table: table, users: map[*contents][]*contents{}}, slices.Clone(starts)
	var next *contents
	follow := func(name string) {
		symbol := p.symbols.In(table, name)
		if symbol == nil {
			return
		}
		if settled != nil && !settled(symbol) {
			all.unsettled = symbol
			return
		}
		found := p.contentsOfSymbol(symbol)
		if all.users[found] == nil {
			all.members, pending = append(all.members, symbol), append(pending, found)
		}
		all.users[found] = append(all.users[found], next)
	}
	for len(pending) > 0 {
		next, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if next.data {
			all.data, all.withData, all.pointers = true, append(all.withData, next), cmp.Or(all.pointers, next.pointers)
		}
		for _, name := range next.names {
			follow(name)
		}
		for _, op := range next.regions {
			if provided := p.region(op).attrs.Load(); provided != nil {
				mention.NewScanner(follow).Attr(p.c.ArrayAttr(*provided))
			} else {
				all.open = all.open || slices.ContainsFunc(ir.TypesOf(op.Results()), ir.AnyFunction.Allows)
			}
		}
	}
	return all
}

// leadingToData returns the code in the closure that has data, or leads to some.
func (all *closure) leadingToData() map[*contents]bool {
	found, pending := map[*contents]bool{}, slices.Clone(all.withData)
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !found[next] {
			found[next], pending = true, append(pending, all.users[next]...)
		}
	}
	return found
}

func (p *Program) contentsOfSymbol(symbol *ir.Op) *contents {
	found, known := p.contents.Load(symbol)
	if !known {
		found, _ = p.contents.LoadOrStore(symbol, contentsOf(nil, symbol))
	}
	return found.(*contents)
}
