package effects

import (
	"context"
	"slices"

	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// node is a function, or the choice among several that an indirect call makes.
type node struct {
	summary
	fn *ir.Op // nil for a choice
	// guessed is set where the summary may overstate even what some path does.
	guessed bool

	callees, callers []*node // callers has only those of its own component
	component        *component
	size             int // in ops
	queued           bool
	causes           map[effectOn]reason // kept only for Check

	order, low int32 // for finding components
}

// graph is the call graph of a module and of those nested in it.
type graph struct {
	symbols   *ir.Symbols
	functions []*node
	byOp      map[*ir.Op]*node
	// choices has a node for each type that is called indirectly, or nil if its values may come from outside.
	choices map[ir.Type]*node
	// narrowed has a node for each indirect call whose own function shows all that it may run.
	narrowed map[*ir.Op]*node
	// nested is set if a function is inside another.
	nested bool
	// byName is set if a function counts as calling every function that it names, wherever it does so.
	byName bool
	levels [][]*component
	// implicit is nil if the module has no data, or states every copy and drop.
	implicit map[*ir.Op]implicit
}

// body is what one walk of a function finds.
type body struct {
	size     int
	named    []*ir.Op
	indirect []*ir.Op
	inner    []*ir.Op
}

func newGraph(ctx context.Context, module *ir.Op, symbols *ir.Symbols, byName bool, unstated map[*ir.Op]implicit) (*graph, error) {
	g := &graph{implicit: unstated, symbols: symbols, byName: byName, byOp: map[*ir.Op]*node{}, narrowed: map[*ir.Op]*node{}}
	var bodies []body
	for found := appendFunctions(nil, module); len(found) > 0; {
		batch := make([]body, len(found))
		err := parallel.Each(ctx, found, func() func(int, *ir.Op) error {
			return func(i int, fn *ir.Op) error {
				g.read(&batch[i], fn)
				return nil
			}
		})
		if err != nil {
			return nil, err
		}
		var inner []*ir.Op
		for i, fn := range found {
			g.byOp[fn] = newNode(fn, function.Type(fn), batch[i].size)
			g.functions, inner = append(g.functions, g.byOp[fn]), append(inner, batch[i].inner...)
		}
		bodies, found, g.nested = append(bodies, batch...), inner, g.nested || len(inner) > 0
	}
	g.findComponents(g.connect(module, bodies))
	return g, nil
}

func newNode(fn *ir.Op, signature *ir.FunctionType, size int) *node {
	n := &node{fn: fn, size: size}
	n.reset(len(signature.Inputs()), len(signature.Results()))
	return n
}

// appendFunctions appends the outermost functions from op down.
func appendFunctions(functions []*ir.Op, op *ir.Op) []*ir.Op {
	if op.Def() == function.Func {
		return append(functions, op)
	}
	for nested := range op.Children() {
		functions = appendFunctions(functions, nested)
	}
	return functions
}

// read adds the calls that running the regions of parent may make.
func (g *graph) read(b *body, parent *ir.Op) {
	for _, region := range parent.Regions() {
		for block := range region.Blocks() {
			for op := block.First(); op != nil; op = op.Next() {
				b.size++
				g.readCheck(b, op)
				if mayDrop(op) {
					g.readDestructors(b, op)
					g.readDiscarded(b, op)
				}
				switch effects := op.Def().Effects; {
				case effects&ir.Calls != 0:
					if named, t := g.target(op); named != nil {
						b.named = append(b.named, named)
						g.readCheck(b, named)
					} else if t != nil {
						b.indirect = append(b.indirect, op)
					}
				case g.byName && op.Def().Callee != "":
					b.named = append(b.named, g.symbols.Implementation(op))
				case g.byName && op.Def() == function.Constant:
					b.named = append(b.named, g.symbols.Resolve(op, function.Callee(op)))
				case effects&ir.Nested != 0, g.byName && len(op.Regions()) > 0 && op.Def() != function.Func:
					g.read(b, op)
				case len(op.Regions()) > 0:
					b.inner = appendFunctions(b.inner, op)
				}
			}
		}
	}
}

// target returns the function that a call names, or else the type of an indirect call, or neither.
// A function stands for a call of itself.
func (g *graph) target(call *ir.Op) (*ir.Op, ir.Type) {
	if call.Def() == function.Func {
		return call, nil
	}
	if call.Def().Callee != "" {
		return g.symbols.Implementation(call), nil
	}
	if call.Def() == function.CallIndirect {
		callee := call.Operand(0)
		if call = callee.Op(); call == nil || !g.isPlainConstant(call) {
			return nil, callee.Type()
		}
	} else if call.Def() != function.Call {
		return nil, nil
	}
	return g.symbols.Resolve(call, function.Callee(call)), nil
}

// isPlainConstant leaves out a function that panics: as a value it puts its results in data, where they are not followed.
func (g *graph) isPlainConstant(op *ir.Op) bool {
	if op.Def() != function.Constant {
		return false
	}
	fn := g.symbols.Resolve(op, function.Callee(op))
	return fn == nil || op.Result(0).Type() == ir.Type(function.Type(fn))
}

// callee returns what a call runs, or nil if that is unknown.
func (g *graph) callee(call *ir.Op) *node {
	named, t := g.target(call)
	if named != nil {
		return g.byOp[named]
	}
	if choice := g.narrowed[call]; choice != nil {
		return choice
	}
	return g.choices[t]
}

// connect makes the edges, and returns every node.
func (g *graph) connect(module *ir.Op, bodies []body) []*node {
	nodes := slices.Clone(g.functions)
	if slices.ContainsFunc(bodies, func(b body) bool { return len(b.indirect) > 0 }) {
		nodes = append(nodes, g.findChoices(module)...)
	}
	for i, n := range g.functions {
		for _, named := range bodies[i].named {
			n.calls(g.byOp[named])
		}
		for _, call := range bodies[i].indirect {
			if choice := g.narrow(call.Operand(0)); choice != nil {
				g.narrowed[call], nodes = choice, append(nodes, choice)
			}
			n.calls(g.callee(call))
		}
	}
	return nodes
}

// mostNarrowingSteps keeps many calls on one long chain of choices linear.
const mostNarrowingSteps = 32

// narrow returns the choice among the constants that selects and regions bring to a callee, or nil if it may be anything else.
func (g *graph) narrow(callee *ir.Value) *node {
	var targets []*node
	known := allBehind(callee, mostNarrowingSteps, func(v *ir.Value, meet func(*ir.Value)) bool {
		op := definer(v)
		switch {
		case v.Type() != callee.Type() || v.Op() == nil && v.Block().Prev() != nil:
			return false
		case g.isPlainConstant(op):
			targets = append(targets, g.byOp[g.symbols.Resolve(op, function.Callee(op))])
			return true
		}
		return op.Def().Trace != nil && op.Def().Trace(v, g.symbols, meet) == ir.PassedMemory
	})
	if !known || len(targets) == 0 || slices.Contains(targets, nil) {
		return nil
	}
	choice := newNode(nil, function.Type(targets[0].fn), 0)
	choice.callees = targets
	return choice
}

func (n *node) calls(callee *node) {
	if callee != nil {
		n.callees = append(n.callees, callee)
	}
}

// findChoices gives each type the functions whose address is taken, unless a value of it may come from elsewhere.
func (g *graph) findChoices(module *ir.Op) []*node {
	g.choices = map[ir.Type]*node{}
	var choices []*node
	var foreign []ir.Type
	taken := map[*node]bool{}
	for op := range module.Walk() {
		switch def := op.Def(); {
		case !def.Registered(): // it may name, or call, any function
			clear(g.choices)
			return nil
		case def != function.Constant:
			foreign = g.appendForeignTypes(foreign, op)
		default:
			t, fn := op.Result(0).Type(), g.byOp[g.symbols.Resolve(op, function.Callee(op))]
			switch {
			case fn == nil:
				foreign = append(foreign, t)
			case !g.isPlainConstant(op):
				foreign = append(append(foreign, t), function.Type(fn.fn).Inputs()...)
			case !taken[fn]:
				if g.choices[t] == nil {
					g.choices[t] = newNode(nil, function.Type(fn.fn), 0)
					choices = append(choices, g.choices[t])
				}
				taken[fn] = true
				g.choices[t].calls(fn)
				foreign = append(foreign, function.Type(fn.fn).Inputs()...)
			}
		}
	}
	for _, t := range foreign {
		g.choices[t] = nil
	}
	return choices
}

// appendForeignTypes appends the function types of which op may bring in a value from outside the module.
func (g *graph) appendForeignTypes(types []ir.Type, op *ir.Op) []ir.Type {
	note := func(v *ir.Value) {
		if _, ok := v.Type().(*ir.FunctionType); !ok {
			return
		}
		if trace := op.Def().Trace; trace == nil || isDataOp(op) || trace(v, g.symbols, func(*ir.Value) {}) != ir.PassedMemory {
			types = append(types, v.Type())
		}
	}
	switch op.Def() {
	case comptime.Eval:
		return types
	case function.Func:
		if op.Visibility() == ir.Private {
			return types
		}
	case function.Call:
		if callee := g.callee(op); callee != nil && !callee.fn.Region(0).Empty() {
			return types
		}
	}
	for i := range op.NumResults() {
		note(op.Result(i))
	}
	for _, region := range op.Regions() {
		if !region.Empty() {
			for _, arg := range region.Entry().Args() {
				note(arg)
			}
		}
	}
	return types
}
