package eval

import (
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

// closure is all that some code may lead to.
type closure struct {
	table   *ir.Op
	members []*ir.Op
	// unsettled is a function that may be changing, and so was not looked at.
	unsettled *ir.Op
	data      bool
	pointers  *ir.Op
}

// closureOf follows the names in some code of a table. It looks only at functions that are settled, if that is not nil.
func (p *Program) closureOf(table *ir.Op, start *contents, settled func(symbol *ir.Op) bool) *closure {
	all, met, pending := &closure{table: table}, map[*ir.Op]bool{nil: true}, []*contents{start}
	follow := func(name string) {
		symbol := p.symbols.In(table, name)
		if met[symbol] {
			return
		}
		if met[symbol] = true; settled != nil && !settled(symbol) {
			all.unsettled = symbol
			return
		}
		all.members, pending = append(all.members, symbol), append(pending, p.contentsOfSymbol(symbol))
	}
	results := mention.NewScanner(follow)
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if all.data = all.data || next.data; all.pointers == nil {
			all.pointers = next.pointers
		}
		for _, name := range next.names {
			follow(name)
		}
		for _, op := range next.regions {
			if provided := p.region(op).attrs.Load(); provided != nil {
				results.Attr(p.c.ArrayAttr(*provided))
			}
		}
	}
	return all
}

func (p *Program) contentsOfSymbol(symbol *ir.Op) *contents {
	found, known := p.contents.Load(symbol)
	if !known {
		found, _ = p.contents.LoadOrStore(symbol, contentsOf(nil, symbol))
	}
	return found.(*contents)
}
