package gen

import (
	"fmt"
	"slices"

	"github.com/assay/assay/ir"
)

func graphFamilies() []family {
	return []family{{
		ops: "cf.br", needs: "arith.subi arith.cmpi", extras: "cf.cond_br cf.switch", weight: 18, nests: true,
		write: func(p *program) bool {
			if p.scope.branches {
				p.writeGraph()
			} else if p.allows("scf.execute_region scf.yield") {
				p.executeRegion(p.writeGraph)
			}
			return true
		},
	}}
}

// A block of a graph takes the fuel that is left, a checksum, and perhaps more.
type block struct {
	label string
	args  values
}

// A figure is what is fixed about a graph.
type figure uint8

const (
	anyFigure figure = iota
	tangled          // the first two blocks form a cycle, and the entry leads to both
	headed           // the entry leads only to the first, whose values may then be used after the graph
)

// writeGraph writes blocks that jump to one another at random. A jump
// backwards takes fuel. The last block goes on with the present scope.
func (p *program) writeGraph() {
	shape := oneOf(p, anyFigure, tangled, tangled, headed)
	blocks := make([]block, oneOf(p, 2, 3, 3, 4, 4))
	if shape == tangled {
		blocks = make([]block, oneOf(p, 3, 3, 4))
	}
	for i := range blocks {
		blocks[i] = block{p.name("^bb"), p.arguments(append(typeList{ir.I32}, p.outputTypes()...)...)}
	}
	fuel := min(p.trips(), 4)
	p.jump(blocks, 0, p.force(p.freshInt(ir.I32, fuel)), shape)
	for i, b := range blocks[:len(blocks)-1] {
		p.line("%s(%s):", b.label, b.args.declared())
		p.carry(fuel+1, b.args[1:]).branches = true
		p.statements()
		p.jump(blocks, i+1, b.args[0], shape)
		p.leave()
	}
	exit := blocks[len(blocks)-1]
	p.line("%s(%s):", exit.label, exit.args.declared())
	if p.keep(exit.args...); shape == headed {
		p.keep(slices.DeleteFunc(blocks[0].args, func(v *value) bool { return isData(v.typ) })...)
	}
}

// jump ends a block. Those from ahead on are the ones that it may reach without fuel.
func (p *program) jump(blocks []block, ahead int, fuel *value, shape figure) {
	var sum *value
	// The entry's scope goes on after the graph, so only the others close here.
	if ahead == 0 {
		sum = p.force(p.constInt(ir.I64, 0))
	} else {
		sum = p.close()
	}
	edge := func(to block, fuel *value) string {
		args := append(values{fuel, sum}, p.sounds(to.args[2:].types())...)
		return fmt.Sprintf("%s(%v : %v)", to.label, args, args.types())
	}
	next := func() string { return edge(blocks[ahead], fuel) }
	forward := func() string { return edge(oneOf(p, blocks[ahead:]...), fuel) }
	kind, behind, inner := p.below(8), blocks[:ahead], blocks[1:len(blocks)-1]
	if shape == tangled && ahead <= 2 {
		kind, behind, inner = [...]int{0, oneOf(p, 0, 4), 0}[ahead], blocks[:1], inner[:1]
	}
	switch {
	case shape == headed && ahead == 0:
		p.emit("cf.br %s", next())
	case kind < 4 && ahead > 0 && p.allowed["cf.cond_br"]:
		left := p.def(ir.I32, "arith.subi %v, %v : i32", fuel, p.constInt(ir.I32, 1))
		predicate, bound := "sgt", int64(0)
		if p.oneIn(3) { // which leaves fuel for the jumps of later blocks
			predicate, bound = "eq", 1
		}
		more := p.def(ir.I1, "arith.cmpi %s, %v, %v : i32", predicate, fuel, p.constInt(ir.I32, bound))
		p.emit("cf.cond_br %v, %s, %s", more, edge(oneOf(p, behind...), left), next())
	case kind < 4 && len(inner) > 0 && p.allowed["cf.cond_br"]: // two ways into what may become a cycle
		p.emit("cf.cond_br %v, %s, %s", p.condition(), next(), edge(oneOf(p, inner...), fuel))
	case kind < 6 && p.allowed["cf.cond_br"]:
		condition := p.condition()
		edges, first := [...]string{next(), forward()}, p.below(2)
		p.emit("cf.cond_br %v, %s, %s", condition, edges[first], edges[1-first])
	case kind == 6 && p.allowed["cf.switch"]:
		selector, cases := p.sound(oneOf(p, ir.I8, ir.I32, ir.I64)), "default: "+next()
		count := p.below(4)
		if p.Upstream {
			count++
		}
		for _, label := range p.caseLabels(selector, count) {
			cases += fmt.Sprintf(", %d: %s", label, forward())
		}
		p.emit("cf.switch %v : %v, [%s]", selector, selector.typ, cases)
	default:
		p.emit("cf.br %s", forward())
	}
}
