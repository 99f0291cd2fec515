package ir

import (
	"fmt"
	"sync"
)

// The names under which a symbol keeps its name and its visibility.
const (
	SymbolNameAttr       = "sym_name"
	SymbolVisibilityAttr = "sym_visibility"
)

// SymbolName returns the name that the op defines, if any.
func (op *Op) SymbolName() (string, bool) {
	if name, ok := op.Attr(SymbolNameAttr).(*StringAttr); ok {
		return name.Text(), true
	}
	return "", false
}

// The visibilities of a symbol.
const (
	Public  = "public"
	Private = "private"
	// Enclosed symbols are visible to the tables around their own, but not outside the module.
	Enclosed = "nested"
)

// Visibility returns the visibility of a symbol, which is Public unless stated.
func (op *Op) Visibility() string {
	if visibility, ok := op.Attr(SymbolVisibilityAttr).(*StringAttr); ok {
		return visibility.Text()
	}
	return Public
}

// Symbols resolves symbol references. It indexes each table on first use and
// sees no later change but Add. The zero value is ready, and safe for many goroutines.
type Symbols struct {
	tables sync.Map // *Op to func() map[string]*Op
	added  sync.Map // placedName to *Op
}

type placedName struct {
	table *Op
	name  string
}

// Add makes a new symbol known as one of table's, whether or not it has been put there yet.
func (s *Symbols) Add(table, symbol *Op) {
	name, _ := symbol.SymbolName()
	s.added.Store(placedName{table, name}, symbol)
}

// In returns the first symbol of that name directly in table, or nil.
func (s *Symbols) In(table *Op, name string) *Op {
	index, ok := s.tables.Load(table)
	if !ok {
		index, _ = s.tables.LoadOrStore(table, sync.OnceValue(func() map[string]*Op { return indexSymbols(table) }))
	}
	symbol := index.(func() map[string]*Op)()[name]
	if symbol == nil {
		added, _ := s.added.Load(placedName{table, name})
		symbol, _ = added.(*Op)
	}
	return symbol
}

// Unused returns stem if no symbol of table has that name, or else the first of stem.1, stem.2 and so on that none has.
func (s *Symbols) Unused(table *Op, stem string) string {
	name := stem
	for i := 1; s.In(table, name) != nil; i++ {
		name = fmt.Sprintf("%s.%d", stem, i)
	}
	return name
}

func indexSymbols(table *Op) map[string]*Op {
	index := map[string]*Op{}
	if len(table.Regions()) == 0 || table.Region(0).Empty() {
		return index
	}
	for op := range table.Region(0).Entry().Ops() {
		if name, ok := op.SymbolName(); ok && index[name] == nil {
			index[name] = op
		}
	}
	return index
}

// Resolve returns the symbol that ref means at from, or nil.
func (s *Symbols) Resolve(from *Op, ref *SymbolRefAttr) *Op {
	table := NearestSymbolTable(from)
	if table == nil {
		return nil
	}
	symbol := s.In(table, ref.Root())
	for _, name := range ref.Nested() {
		if symbol == nil || !symbol.Has(SymbolTable) {
			return nil
		}
		symbol = s.In(symbol, name)
	}
	return symbol
}

// CalleeAttr names another function for one op whose definition has a Callee.
const CalleeAttr = "assay.function"

// Callee returns the name of the function that implements op, or "" if its definition has none.
func (op *Op) Callee() string {
	if op.def.Callee != "" {
		if ref, ok := op.Attrs().Get(CalleeAttr).(*SymbolRefAttr); ok {
			return ref.Root()
		}
	}
	return op.def.Callee
}

// Implementation returns the symbol that [Op.Callee] names, or nil.
func (s *Symbols) Implementation(op *Op) *Op {
	return s.Resolve(op, &SymbolRefAttr{root: op.Callee()})
}

// NearestSymbolTable returns op if it is a symbol table, or else the closest
// one around it. It returns nil at an unknown op that could be a table.
func NearestSymbolTable(op *Op) *Op {
	for ; op != nil; op = op.Parent() {
		if op.Has(SymbolTable) {
			return op
		}
		if op.def.unregistered && len(op.Regions()) == 1 {
			break
		}
	}
	return nil
}
