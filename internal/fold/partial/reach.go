package partial

import (
	"iter"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

// widestReach is how many ops an attempt may have to compile besides its own. Compiling
// one costs as much as a thousand steps, and fuel does not count that.
const widestReach = 1 << 12

// Reach counts the ops of some functions, and adds the reach of each other function that
// they name. Any that is too wide counts as the same.
func Reach(functions []*ir.Op, symbols *ir.Symbols, reachOf func(callee *ir.Op) (int, bool)) int {
	own, further := reach(func(yield func(*ir.Op) bool) {
		for _, fn := range functions {
			for op := range fn.Walk() {
				if !yield(op) {
					return
				}
			}
		}
	}, functions[0], symbols, reachOf)
	return min(own+further, widestReach+1)
}

func reach(ops iter.Seq[*ir.Op], home *ir.Op, symbols *ir.Symbols, reachOf func(*ir.Op) (int, bool)) (own, further int) {
	met := map[*ir.Op]bool{nil: true}
	for op := range ops {
		var callee *ir.Op
		if own++; op.Def() == function.Call || op.Def() == function.Constant {
			callee = symbols.Resolve(home, function.Callee(op))
		} else if name := op.Callee(); name != "" {
			callee = symbols.In(home.Parent(), name)
		}
		if !met[callee] {
			more, _ := reachOf(callee)
			met[callee], further = true, further+more
		}
	}
	return own, further
}
