package boxes

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// CheckWhole refuses a module that shares boxes with a function that is defined elsewhere,
// since code that is lowered apart from it gets another enum.
func CheckWhole(c *ir.Context, module *ir.Op) error {
	if !c.HasInstance(dyn.AnyType) {
		return nil
	}
	var found diag.List
	for op := range module.Walk() {
		if op.Has(ir.SymbolTable) {
			found = append(found, usesOfExternals(op)...)
		}
	}
	return found.Err()
}

func usesOfExternals(table *ir.Op) (found diag.List) {
	externals := map[string]*ir.Op{}
	for op := range table.Children() {
		if name, _ := op.SymbolName(); op.Def() == function.Func && op.Region(0).Empty() && dyn.Mentions(op, dyn.AnyForm) {
			externals[name] = op
		}
	}
	if len(externals) == 0 {
		return nil
	}
	scanner := mention.NewScanner(func(name string) {
		if fn := externals[name]; fn != nil {
			delete(externals, name)
			found = append(found, fn.Errorf(diag.UnsupportedOp,
				"%s takes or gives a box, but has no body, and each program lays boxes out in its own way; link the file that defines it in a bundle, or pass concrete types", fn.Describe()))
		}
	})
	for member := range table.Children() {
		if !member.Has(ir.SymbolTable) {
			for op := range member.Walk() {
				scanner.Op(op)
			}
		}
	}
	return found
}
