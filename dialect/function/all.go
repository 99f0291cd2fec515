package function

import "github.com/assay/assay/ir"

// All lists the functions of a symbol table, and of the tables in it.
func All(table *ir.Op) []*ir.Op { return appendAll(nil, table) }

func appendAll(functions []*ir.Op, table *ir.Op) []*ir.Op {
	for op := range table.Region(0).Entry().Ops() {
		if op.Def() == Func {
			functions = append(functions, op)
		} else if op.Has(ir.SymbolTable) {
			functions = appendAll(functions, op)
		}
	}
	return functions
}
