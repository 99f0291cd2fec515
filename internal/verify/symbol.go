package verify

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

func (w *walker) checkUnique(table, op *ir.Op) {
	name, named := op.SymbolName()
	if !named {
		return
	}
	if first := w.symbols.In(table, name); first != nil && first != op {
		w.report(op.Errorf(diag.Redefinition, "@%s is defined twice; rename or remove one", name).
			Notef(first.Pos(), "the first definition is here"))
	}
}

func (w *walker) checkSymbol(op *ir.Op) {
	name, named := op.SymbolName()
	if !named {
		return
	}
	switch visibility, parent := op.Visibility(), op.Parent(); {
	case visibility != ir.Public && visibility != ir.Private && visibility != ir.Enclosed:
		w.report(op.Errorf(diag.InvalidSymbol, "the visibility of @%s is %q, but must be %q, %q or %q",
			name, visibility, ir.Public, ir.Private, ir.Enclosed))
	case op.NumResults() > 0:
		w.report(op.Errorf(diag.InvalidSymbol, "@%s has %s, but a symbol may have none", name, diag.Count(op.NumResults(), "result")))
	case parent != nil && parent.Def().Registered() && !parent.Has(ir.SymbolTable):
		w.report(op.Errorf(diag.InvalidSymbol, "@%s is defined in %s, which holds no symbols; move it to a module", name, parent.Name()))
	}
}
