package reduce

import (
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

func callDirectly(e *editor) []edit {
	return e.eachOp(func(op *ir.Op) edit {
		if op.Def() != function.CallIndirect {
			return nil
		}
		return func() { op.Def().Simplify(e.Rewriter, op) }
	})
}

// inlineCalls moves a function into a call of it, if there is no other outside the function.
func inlineCalls(e *editor) []edit {
	var symbols ir.Symbols
	users := e.users()
	return e.eachOp(func(op *ir.Op) edit {
		if op.Def() != function.Call {
			return nil
		}
		name := function.Callee(op)
		callee := symbols.Resolve(op, name)
		if callee == nil || callee.Region(0).Empty() || callee == op.Isolation() || len(users[name.Root()]) > 1 {
			return nil
		}
		return func() {
			e.inline(op, callee.Region(0), nil)
			e.Erase(callee)
		}
	})
}

// dropParameters removes an unused argument of a function, or a result that no call uses.
func dropParameters(e *editor) (edits []edit) {
	users := e.users()
	for fn := range e.root.Walk() {
		if fn.Def() != function.Func || fn.Region(0).Empty() {
			continue
		}
		name, _ := fn.SymbolName()
		calls, signature := users[name], function.Type(fn)
		if slices.ContainsFunc(calls, func(op *ir.Op) bool {
			return op.Def() != function.Call || op.NumResults() != len(signature.Results())
		}) {
			continue
		}
		for i, arg := range fn.Region(0).Entry().Args() {
			if arg.Used() {
				continue
			}
			edits = append(edits, func() {
				for _, call := range calls {
					e.dropOperand(call, i)
				}
				e.dropArg(arg)
				e.retype(fn, without(signature.Inputs(), i), signature.Results())
			})
		}
		for i := range signature.Results() {
			if slices.ContainsFunc(calls, func(call *ir.Op) bool { return call.Result(i).Used() }) {
				continue
			}
			edits = append(edits, func() {
				for _, call := range calls {
					e.rebuild(call, func(int) bool { return false }, i)
				}
				for block := range blocksOf(fn) {
					if exit := block.Last(); exit.Def() == function.Return {
						e.dropOperand(exit, i)
					}
				}
				e.retype(fn, signature.Inputs(), without(signature.Results(), i))
			})
		}
	}
	return edits
}

// returnOther makes a function that nothing calls return one of its last numbers, of any type.
func returnOther(e *editor) (edits []edit) {
	const reach = 8
	users := e.users()
	for exit := range e.root.Walk() {
		if exit.Def() != function.Return || exit.NumOperands() != 1 {
			continue
		}
		fn := exit.Parent()
		if name, _ := fn.SymbolName(); users[name] != nil {
			continue
		}
		for _, v := range earlier(exit, reach) {
			if _, isNumber := ir.NumType(v.Type()); isNumber && v.Constant() == nil {
				edits = append(edits, func() {
					exit.Use(0).Set(v)
					e.retype(fn, function.Type(fn).Inputs(), []ir.Type{v.Type()})
				})
			}
		}
	}
	return edits
}

func (e *editor) retype(fn *ir.Op, inputs, results []ir.Type) {
	fn.SetProperty(fn.Def().PropertyIndex("function_type"), e.Context().TypeAttr(e.Context().FunctionType(inputs, results)))
}

func without(types []ir.Type, i int) []ir.Type { return slices.Concat(types[:i], types[i+1:]) }
