package gen

import (
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Planted describes a mistake, as fuzz.Mistake does.
type Planted struct {
	Name, Phase string
	Code        diag.Code
	Line        int
}

// A mistake is a statement with one thing wrong, on the line that has the mark.
type mistake struct {
	name, phase string
	code        diag.Code
	needs       string
	// assayOnly is set if MLIR has no such rule, though it has the ops.
	assayOnly bool
	write     func(p *program)
}

const mark = " // the mistake"

// A plot is a mistake that waits for its place.
type plot struct {
	mistake
	seed gene
}

func mistakes() []mistake {
	return slices.Concat(structureMistakes(), ownershipMistakes(), effectMistakes(), behaviourMistakes(), shapedMistakes(), dataMistakes())
}

// Mistake draws the text of a program with one mistake.
func (g *Generator) Mistake(t *rapid.T) (string, Planted) {
	p := g.newProgram(g.genomes.Draw(t, "genome"))
	seed := p.roll()
	m := g.mistakes[seed%uint64(len(g.mistakes))]
	p.plot = &plot{m, gene(seed)}
	text := p.write()
	before, _, _ := strings.Cut(text, mark)
	return text, Planted{m.name, m.phase, m.code, 1 + strings.Count(before, "\n")}
}

// considerPlanting plants the mistake here, now and then. One that only
// evaluation finds goes where control is sure to come.
func (p *program) considerPlanting() {
	if p.plot == nil || p.scope.mode != anyEffect || p.plot.phase == "eval" && p.scope.depth > 0 || p.scope.flat {
		return
	}
	if scramble(uint64(p.dice)^uint64(p.plot.seed))%6 == 0 {
		p.plant()
	}
}

func (p *program) plant() {
	plot, outer := p.plot, p.dice
	p.plot, p.dice = nil, dice(plot.seed)
	plot.write(p)
	p.dice = outer
}

// wrong writes the op that is the mistake.
func (p *program) wrong(types typeList, format string, args ...any) values {
	return p.define(types, format+mark, args...)
}

// twoIntegers returns integer types of which the first is narrower.
func (p *program) twoIntegers() (narrow, wide ir.Type) {
	width := oneOf(p, 1, 8, 16, 32, 1+p.below(100))
	return p.c.IntegerType(width), p.c.IntegerType(width + oneOf(p, 1, 8, 32))
}

// row returns a new buffer of rank 1 that nothing else uses, and leaves it unwritten.
func (p *program) row(op string, elem ir.Type) *view {
	return p.allocate(op, elem, []int64{p.between(1, 4)})
}

// helper writes a private function whose body is given as lines, and returns its name.
func (p *program) helper(signature string, lines ...string) string {
	name := p.name("@helper")
	p.declare("func.func private %s%s {\n%s\n}", name, signature, strings.Join(lines, "\n"))
	return name
}
