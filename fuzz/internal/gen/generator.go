// Package gen writes random programs as MLIR text.
//
// A program grows from a list of genes, each of which seeds one statement. The
// writer knows enough about every value, at every time that it is computed, to
// keep the statements that use it free of undefined behaviour.
package gen

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/assay/assay/ir"
)

// maxOps is the greatest size that may be asked for.
const maxOps = 1_000_000

// Options are those of fuzz.Config, with the defaults filled in.
type Options struct {
	Target   ir.Target
	Registry *ir.Registry
	Ops      int
	Upstream bool
	Exclude  []string
	Topic    string
}

// A family is one kind of statement.
type family struct {
	// ops are what it is there to write. It is left out if one of them is excluded.
	ops string
	// needs are the further ops without which it cannot do.
	needs string
	// extras are ops that it writes if they are allowed.
	extras string
	// weight is its share of the statements, beside the others'.
	weight int
	// nests is set if it writes regions, blocks or functions.
	nests bool
	// write adds the statement, or returns false if it has no place here.
	write func(p *program) bool
}

// families lists all that is not generated from its definition alone.
func families() []family {
	return slices.Concat(
		scalarFamilies(), choiceFamilies(), loopFamilies(), graphFamilies(), callFamilies(),
		bufferFamilies(), accessFamilies(), viewFamilies(), aliasFamilies(), handleFamilies(), comptimeFamilies(), hazardFamilies(),
		affineFamilies(), refrainFamilies(), tensorFamilies(), vectorFamilies(), vectorMemoryFamilies(),
	)
}

// essential are the ops that every program has.
const essential = "builtin.module func.func func.return arith.constant"

// A Generator writes programs. It is safe for many goroutines.
type Generator struct {
	Options
	allowed    map[string]bool
	families   lottery[family]
	controls   lottery[family] // those that only branch or loop
	topics     []*topic
	ordinary   lottery[*ir.OpDef]
	sorts      lottery[*sort]
	mistakes   []mistake
	vocabulary []string
	omitted    []string
	genomes    *rapid.Generator[genome]
}

// New works out what can be generated under the options.
func New(options Options) (*Generator, error) {
	if options.Ops < 1 || options.Ops > maxOps {
		return nil, fmt.Errorf("a program cannot have %d ops; ask for 1 to %d", options.Ops, maxOps)
	}
	g := &Generator{Options: options, genomes: genomes(options.Ops), vocabulary: strings.Fields(essential)}
	if err := g.exclude(); err != nil {
		return nil, err
	}
	for _, s := range sorts() {
		if g.allows(s.needs) {
			g.sorts.add(s, s.weight)
		}
	}
	g.enlist()
	g.mistakes = slices.DeleteFunc(mistakes(), func(m mistake) bool { return !g.allows(m.needs) || m.assayOnly && g.Upstream })
	return g, g.checkTopic()
}

// Sized returns a generator of smaller programs, for far less than New takes.
func (g *Generator) Sized(ops int) *Generator {
	sized := *g
	sized.Ops, sized.genomes = ops, genomes(ops)
	return &sized
}

func (g *Generator) exclude() error {
	excluded := map[string]bool{}
	for _, name := range g.Exclude {
		name = strings.TrimSuffix(name, ".*")
		if g.Registry.Op(name) == nil && g.Registry.Dialect(name) == nil {
			return fmt.Errorf("cannot exclude %q, which is neither an op nor a dialect", name)
		}
		excluded[name] = true
	}
	g.allowed = map[string]bool{}
	for _, def := range g.Registry.Ops() {
		g.allowed[def.Name] = !excluded[def.Name] && !excluded[def.Dialect()] && (!g.Upstream || isCustom(def) || runsUpstream(def))
	}
	for name := range strings.FieldsSeq(essential) {
		if !g.allowed[name] {
			return fmt.Errorf("no program can do without %s", name)
		}
	}
	if g.firstAllowed(mixers) == "" {
		return fmt.Errorf("the checksum needs one of %s", mixers)
	}
	return nil
}

// enlist settles the families, the ordinary ops and the vocabulary.
func (g *Generator) enlist() {
	claimed := strings.Fields(essential)
	admit := func(to *lottery[family], families []family, needs string) {
		for _, f := range families {
			claimed = append(claimed, strings.Fields(f.ops)...)
			if g.allows(needs) && g.allows(f.ops) && g.allows(f.needs) {
				to.add(f, f.weight)
				g.vocabulary = append(g.vocabulary, strings.Fields(f.ops+" "+f.needs+" "+f.extras)...)
			}
		}
	}
	admit(&g.families, families(), "")
	for _, t := range topics() {
		if admit(&t.drawn, t.families, t.needs); len(t.drawn.entries) > 0 {
			g.topics = append(g.topics, t)
		}
	}
	for _, f := range slices.Concat(choiceFamilies(), loopFamilies(), graphFamilies()) {
		if g.allows(f.ops) && g.allows(f.needs) {
			g.controls.add(f, f.weight)
		}
	}
	for _, def := range g.Registry.Ops() {
		if !g.allowed[def.Name] || slices.Contains(claimed, def.Name) {
			continue
		}
		if why := g.obstacle(def); why == "" {
			g.ordinary.add(def, ordinaryWeight(def))
			g.vocabulary = append(g.vocabulary, def.Name)
		} else if isCustom(def) {
			g.omitted = append(g.omitted, def.Name+" "+why)
		}
	}
	g.vocabulary = slices.DeleteFunc(g.vocabulary, func(name string) bool { return !g.allowed[name] })
	slices.Sort(g.vocabulary)
	g.vocabulary = slices.Compact(g.vocabulary)
}

// allows reports whether all the ops of a list, which spaces separate, may be written.
func (g *Generator) allows(ops string) bool {
	for name := range strings.SplitSeq(ops, " ") {
		if name != "" && !g.allowed[name] {
			return false
		}
	}
	return true
}

// firstAllowed returns the first op of a list that may be written, or "".
func (g *Generator) firstAllowed(ops string) string {
	for name := range strings.SplitSeq(ops, " ") {
		if g.allowed[name] {
			return name
		}
	}
	return ""
}

// Vocabulary returns the sorted names of the ops that programs may hold.
func (g *Generator) Vocabulary() []string { return slices.Clone(g.vocabulary) }

// Omitted names each op that is neither standard nor excluded but is not in the vocabulary, with the reason.
func (g *Generator) Omitted() []string { return slices.Clone(g.omitted) }

// HasCustomOps reports whether the vocabulary has any op that is not standard.
func (g *Generator) HasCustomOps() bool { return slices.ContainsFunc(g.ordinary.entries, isCustom) }

// Program draws the text of a program.
func (g *Generator) Program(t *rapid.T) string {
	return g.newProgram(g.genomes.Draw(t, "genome")).write()
}
