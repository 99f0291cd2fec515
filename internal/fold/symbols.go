package fold

import (
	"context"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// references is what one member of a symbol table names.
type references struct {
	sites []site
	// names has all the others. Such a name may mean any symbol that has it, in whichever
	// table, so it does not matter how an unknown op scopes its references.
	names      []string
	unreadable bool
	// members has those of the tables within it.
	members []*ir.Op
}

// site is a func.call or a memref.get_global: a use of a symbol whose meaning is known.
type site struct {
	op, symbol *ir.Op
	name       string
}

// survey knows who uses each symbol of a module.
type survey struct {
	symbols *ir.Symbols
	// byMember is kept from one survey to the next, but for the members that changed.
	byMember map[*ir.Op]*references

	sites map[*ir.Op][]*ir.Op // by symbol
	// exposed has the names that something other than a site mentions.
	exposed    map[string]bool
	unreadable bool
	// globals has the variable ones that some site uses.
	globals []*ir.Op
}

// closed reports whether nothing but its sites can reach a symbol.
func (s *survey) closed(symbol *ir.Op) bool {
	name, _ := symbol.SymbolName()
	return symbol.Visibility() == ir.Private && !s.exposed[name] && !s.unreadable
}

// memberAround returns op, or the op around it, that is directly in a symbol table.
func memberAround(op *ir.Op) *ir.Op {
	for op.Parent() != nil && !op.Parent().Has(ir.SymbolTable) {
		op = op.Parent()
	}
	return op
}

// forget has the next survey read a function again.
func (s *survey) forget(fn *ir.Op) { delete(s.byMember, memberAround(fn)) }

// take surveys the module, and erases the private symbols that no remaining op names.
func (s *survey) take(ctx context.Context, module *ir.Op) error {
	if err := s.readAhead(ctx, module); err != nil {
		return err
	}
	s.sites, s.exposed, s.unreadable, s.globals = map[*ir.Op][]*ir.Op{}, map[string]bool{}, false, nil
	named, unnamed := map[string]bool{}, map[string][]*ir.Op{}
	pending := []*ir.Op{module}
	name := func(name string) {
		if !named[name] {
			named[name], pending = true, append(pending, unnamed[name]...)
			delete(unnamed, name)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		found := s.byMember[pending[0]]
		if found == nil {
			found = s.read(pending[0])
		}
		s.unreadable = s.unreadable || found.unreadable
		for _, member := range found.members {
			if own, ok := erasableName(member); ok && !named[own] {
				unnamed[own] = append(unnamed[own], member)
			} else {
				pending = append(pending, member)
			}
		}
		for _, other := range found.names {
			s.exposed[other] = true
			name(other)
		}
		for _, use := range found.sites {
			if s.sites[use.symbol] == nil {
				if name(use.name); use.symbol.Def() == memref.Global && !memref.GlobalOf(use.symbol).Constant {
					s.globals = append(s.globals, use.symbol)
				}
			}
			s.sites[use.symbol] = append(s.sites[use.symbol], use.op)
		}
	}
	for _, symbols := range unnamed {
		for _, symbol := range symbols {
			if !s.unreadable {
				symbol.Erase()
			}
		}
	}
	return nil
}

func erasableName(op *ir.Op) (string, bool) {
	if !op.Has(ir.Symbol) || op.Visibility() != ir.Private || op.Used() {
		return "", false
	}
	return op.SymbolName()
}

// readAhead reads in parallel the functions that are not known yet. One that holds a table is never kept.
func (s *survey) readAhead(ctx context.Context, module *ir.Op) error {
	var unread []*ir.Op
	for _, fn := range appendFunctions(nil, module) {
		if fn.Def() == function.Func && s.byMember[fn] == nil && memberAround(fn) == fn {
			unread = append(unread, fn)
		}
	}
	found := make([]*references, len(unread))
	err := parallel.Each(ctx, unread, func() func(int, *ir.Op) error {
		return func(i int, fn *ir.Op) error {
			found[i] = s.read(fn)
			return nil
		}
	})
	for i, fn := range unread {
		if err == nil && found[i].members == nil {
			s.byMember[fn] = found[i]
		}
	}
	return err
}

func (s *survey) read(member *ir.Op) *references {
	r := reader{references: new(references), symbols: s.symbols}
	r.scanner = mention.NewScanner(func(name string) {
		if !r.atSite {
			r.names = append(r.names, name)
		}
		r.atSite = false
	})
	r.read(member)
	r.unreadable = r.scanner.Unreadable
	return r.references
}

type reader struct {
	*references
	symbols *ir.Symbols
	scanner *mention.Scanner
	// atSite is set while the next name is that of a site, which has it as its first property.
	atSite bool
}

func (r *reader) read(op *ir.Op) {
	if namesNothing(op) {
		return
	}
	if def := op.Def(); def == function.Call || def == memref.GetGlobal {
		ref := op.Property(0).(*ir.SymbolRefAttr)
		if symbol := r.symbols.Resolve(op, ref); symbol != nil {
			r.sites, r.atSite = append(r.sites, site{op, symbol, ref.Root()}), true
		}
	}
	if r.scanner.Op(op); len(op.Regions()) == 0 {
		return
	}
	for nested := range op.Children() {
		if op.Has(ir.SymbolTable) {
			r.members = append(r.members, nested)
		} else {
			r.read(nested)
		}
	}
}

// namesNothing passes most ops at a glance: plain arithmetic on numbers.
func namesNothing(op *ir.Op) bool {
	if op.NumResults() != 1 || op.Attrs() != nil {
		return false
	}
	switch op.Result(0).Type().(type) {
	case *ir.IntegerType, *ir.FloatType:
		return op.Def().Compute != nil && len(op.Regions()) == 0 && op.Property(0) == nil && len(op.Def().Properties) <= 1
	}
	return false
}
