package gas

import (
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// callGraph has the functions of a module that have bodies, and the direct calls among them.
type callGraph struct {
	functions []*ir.Op
	callees   [][]int
	// exposed is set for a function that may be reached in another way: as a value, or as a destructor.
	exposed []bool
}

func newCallGraph(module *ir.Op) *callGraph {
	g, numbers := new(callGraph), map[string]int{}
	for op := range module.Children() {
		if op.Def() == function.Func && !op.Region(0).Empty() {
			name, _ := op.SymbolName()
			numbers[name], g.functions = len(g.functions), append(g.functions, op)
		}
	}
	g.callees, g.exposed = make([][]int, len(g.functions)), make([]bool, len(g.functions))
	scanner := mention.NewScanner(func(name string) {
		if n, ok := numbers[name]; ok {
			g.exposed[n] = true
		}
	})
	for op := range module.Walk() {
		if op.Def() != function.Call {
			scanner.Op(op) // a callee's signature names the types of a call
		}
	}
	for n, fn := range g.functions {
		for op := range fn.Walk() {
			if op.Def() != function.Call {
				continue
			}
			if callee, ok := numbers[function.Callee(op).Root()]; ok {
				g.callees[n] = append(g.callees[n], callee)
			}
		}
	}
	return g
}

// cycleBreakers returns functions of which every cycle of calls has one: those that are exposed,
// and those that a depth-first search of the others comes back to.
func (g *callGraph) cycleBreakers() (breakers []*ir.Op) {
	type visit struct{ function, next int }
	met, open, charged := make([]bool, len(g.functions)), make([]bool, len(g.functions)), make([]bool, len(g.functions))
	copy(met, g.exposed)
	copy(charged, g.exposed)
	var stack []visit
	enter := func(n int) {
		if charged[n] = charged[n] || open[n]; !met[n] {
			met[n], open[n], stack = true, true, append(stack, visit{n, 0})
		}
	}
	for root := range g.functions {
		for enter(root); len(stack) > 0; {
			if top := &stack[len(stack)-1]; top.next < len(g.callees[top.function]) {
				top.next++
				enter(g.callees[top.function][top.next-1])
			} else {
				open[top.function], stack = false, stack[:len(stack)-1]
			}
		}
	}
	for n, fn := range g.functions {
		if charged[n] {
			breakers = append(breakers, fn)
		}
	}
	return breakers
}
