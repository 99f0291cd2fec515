package fold

import (
	"slices"

	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// eraseUnusedSymbols erases the private symbols that no remaining op names.
// A name keeps every symbol that has it, in whichever table, so it does not
// matter how an unknown op scopes its references.
func eraseUnusedSymbols(root *ir.Op) {
	u := symbolUses{named: map[string]bool{}, unnamed: map[string][]*ir.Op{}}
	u.mentions = mention.NewScanner(u.name)
	u.scan(root)
	// Once every symbol is named, only a nested table can bring more.
	nests := slices.ContainsFunc(slices.Collect(root.Children()), func(op *ir.Op) bool { return op.Has(ir.SymbolTable) })
	for len(u.pending) > 0 && (len(u.unnamed) > 0 || nests) {
		op := u.pending[len(u.pending)-1]
		u.pending = u.pending[:len(u.pending)-1]
		u.scan(op)
	}
	if u.mentions.Unreadable {
		return
	}
	for _, symbols := range u.unnamed {
		for _, symbol := range symbols {
			symbol.Erase()
		}
	}
}

type symbolUses struct {
	named   map[string]bool
	unnamed map[string][]*ir.Op // private symbols that no op scanned so far names
	pending []*ir.Op

	mentions *mention.Scanner
}

func (u *symbolUses) scan(op *ir.Op) {
	u.mentions.Op(op)
	for nested := range op.Children() {
		if !op.Has(ir.SymbolTable) {
			u.scan(nested)
		} else if !u.await(nested) {
			u.pending = append(u.pending, nested)
		}
	}
}

// await sets a private symbol aside until something names it.
func (u *symbolUses) await(op *ir.Op) bool {
	if !op.Has(ir.Symbol) || op.Visibility() != ir.Private || op.Used() {
		return false
	}
	name, ok := op.SymbolName()
	if !ok || u.named[name] {
		return false
	}
	u.unnamed[name] = append(u.unnamed[name], op)
	return true
}

func (u *symbolUses) name(name string) {
	u.named[name] = true
	u.pending = append(u.pending, u.unnamed[name]...)
	delete(u.unnamed, name)
}
