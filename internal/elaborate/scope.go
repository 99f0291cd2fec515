package elaborate

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/ir"
)

// scope finds where the owners of one region end. It sees an op that has regions
// as one that consumes some owners, for certain or not.
type scope struct {
	*dropper
	region *ir.Region
	// owners has those that the region defines, each after those that dominate it.
	owners []*ir.Value
	// outer has those from around the region that it may consume.
	outer               []*ir.Value
	consumed            map[*ir.Value][]consumption
	branchesWithBorrows bool

	flow      *ir.Flow
	dominance *ir.Dominance
	// exits has where the ways out of each block lead, from firstExit of its rank on. Nil is out of the region.
	exits     []*ir.Block
	firstExit []int
	// The marks of one search, by rank and by exit, and those of them that are set.
	blockMarks, exitMarks []mark
	marked                []*mark
}

// consumption is a place at which an owner may be consumed.
type consumption struct {
	drop
	block *ir.Block
	edge  int // of the block's terminator, or everyEdge
}

const everyEdge = -1

// state is what may have become of an owner.
type state uint8

const (
	held state = 1 << iota
	gone
)

type mark struct {
	// reached is the states in which control gets here.
	reached state
	// An owner may be consumed here, or is for certain.
	takes, surelyTakes bool
}

func (m *mark) after(s state) state {
	switch {
	case m.surelyTakes:
		return gone
	case m.takes:
		return s | gone
	}
	return s
}

func (s *scope) scan() {
	for block := range s.region.Blocks() {
		for _, arg := range block.Args() {
			s.define(arg)
		}
		for op := range block.Ops() {
			if len(op.Regions()) > 0 && !op.Has(ir.IsolatedFromAbove) {
				s.scanRegions(op)
			}
			s.scanOperands(op)
			for i := range op.NumResults() {
				s.define(op.Result(i))
			}
		}
	}
}

func (s *scope) define(v *ir.Value) {
	// The checker has seen that no path leaves a linear value behind.
	if isOwner(v) && own.CapabilitiesOf(v.Type()).End != own.Linear {
		s.owners = append(s.owners, v)
	}
}

func (s *scope) consume(owner *ir.Value, certain bool, block *ir.Block, edge int) {
	if s.consumed == nil {
		s.consumed = map[*ir.Value][]consumption{}
	}
	if s.consumed[owner] == nil && owner.Block().Region() != s.region {
		s.outer = append(s.outer, owner)
	}
	s.consumed[owner] = append(s.consumed[owner], consumption{drop{owner, certain}, block, edge})
}

func (s *scope) scanOperands(op *ir.Op) {
	if op.Def() == own.DropIfOwned {
		s.flagged[op.Operand(0)] = true
	}
	scan := func(operands ir.Span, edge int) {
		for i := operands.Start; i < operands.End; i++ {
			switch v := op.Operand(i); own.KindOf(v.Type()) {
			case own.Owner:
				if own.Consumes(op, i) {
					s.consume(v, true, op.Block(), edge)
				}
			case own.Mut:
				s.branchesWithBorrows = s.branchesWithBorrows || edge != everyEdge
			case own.Ref, own.None:
			}
		}
	}
	if len(op.Successors()) == 0 || !op.Def().Registered() {
		scan(ir.Span{End: op.NumOperands()}, everyEdge)
		return
	}
	for i, edge := range op.Edges() {
		scan(edge.Operands, i)
	}
}

func (s *scope) scanRegions(op *ir.Op) {
	var all []consumption
	around := s.unreached
	s.unreached = around || !s.reaches(op.Block())
	for _, region := range op.Regions() {
		all = append(all, s.dropper.region(region)...)
	}
	s.unreached = around
	if len(all) == 0 {
		return
	}
	certainIn := map[*ir.Value]int{}
	for _, c := range all {
		if c.certain {
			certainIn[c.owner]++
		}
	}
	for _, c := range all {
		s.consume(c.owner, runsARegion(op) && certainIn[c.owner] == len(op.Regions()), op.Block(), everyEdge)
	}
}

func (s *scope) reaches(block *ir.Block) bool {
	return block == s.region.Entry() || s.paths().Reaches(block)
}

func (s *scope) paths() *ir.Flow {
	if s.flow == nil {
		s.flow = ir.NewFlow(s.region)
	}
	return s.flow
}

// runsARegion reports whether op is known to run one of its regions to the end.
func runsARegion(op *ir.Op) bool {
	switch op.Def() {
	case scf.If, affine.If, scf.IndexSwitch, scf.ExecuteRegion, memref.AllocaScope, data.Match, fail.Try:
		return true
	}
	return false
}

// mapExits numbers the exits, and forgets the owners that control never reaches.
func (s *scope) mapExits() {
	if len(s.paths().Order) > 1 {
		s.dominance = s.flow.Dominance()
	}
	for _, block := range s.flow.Order {
		s.firstExit = append(s.firstExit, len(s.exits))
		s.exits = append(s.exits, block.Successors()...)
		if last := block.Last(); len(block.Successors()) == 0 && (last == nil || last.Def() != ub.Unreachable) {
			s.exits = append(s.exits, nil)
		}
	}
	s.firstExit = append(s.firstExit, len(s.exits))
	s.blockMarks, s.exitMarks = make([]mark, len(s.flow.Order)), make([]mark, len(s.exits))
	s.effort += effortPerExit * len(s.exits)

	s.owners = slices.DeleteFunc(s.owners, func(v *ir.Value) bool { return !s.flow.Reaches(v.Block()) })
	slices.SortStableFunc(s.owners, func(a, b *ir.Value) int { return cmp.Compare(s.flow.Rank(a.Block()), s.flow.Rank(b.Block())) })
}

// summarize says whether each outer owner is consumed on every way out of the region.
func (s *scope) summarize() []consumption {
	summary := make([]consumption, len(s.outer))
	for i, owner := range s.outer {
		ends, ok := s.follow(owner, nil)
		summary[i].drop = drop{owner, ok && len(ends) == 0}
	}
	return summary
}

// A unit of effort is one exit looked at for one owner.
const (
	effortPerFunction = 1 << 20
	effortPerExit     = 32
	effortPerOwner    = 256
	effortPerDrop     = 64
)

// end is an exit at which an owner's scope ends, and it may still be held.
type end struct {
	exit  int
	state state
}

// follow finds the ends of an owner that is defined in home, or for nil outside the
// region. Many long scopes could take quadratic time, and many exits could need
// quadratic code, so it gives up once the effort is spent.
func (s *scope) follow(owner *ir.Value, home *ir.Block) (ends []end, ok bool) {
	s.effort = max(s.effort, 0) + effortPerOwner
	// An owner that every path consumes needs following only until then.
	exits := s.search(owner, home, held)
	if len(exits) > 0 && len(s.consumed[owner]) > 0 {
		exits = s.search(owner, home, held|gone)
	}
	for _, i := range exits {
		if reached := s.exitMarks[i].reached; reached&held != 0 {
			ends = append(ends, end{i, reached})
		}
	}
	if s.effort -= effortPerDrop * len(ends); s.effort < 0 {
		return nil, false
	}
	return ends, true
}

// search carries the wanted states through an owner's scope, and returns the exits that they leave it by.
func (s *scope) search(owner *ir.Value, home *ir.Block, wanted state) (exits []int) {
	s.markConsumptions(owner)
	var pending []int
	reach := func(m *mark, in state) bool {
		news := in & wanted &^ m.reached
		if news != 0 {
			m.reached, s.marked = m.reached|news, append(s.marked, m)
		}
		return news != 0
	}
	enter := func(block *ir.Block, in state) {
		if rank := s.flow.Rank(block); reach(&s.blockMarks[rank], in) {
			pending = append(pending, rank)
		}
	}
	for enter(cmp.Or(home, s.region.Entry()), held); len(pending) > 0; {
		rank := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		out := s.blockMarks[rank].after(s.blockMarks[rank].reached)
		for i := s.firstExit[rank]; i < s.firstExit[rank+1] && out&wanted != 0; i++ {
			if s.effort--; s.effort < 0 {
				return nil
			}
			m, to := &s.exitMarks[i], s.exits[i]
			if to != nil && (home == nil || to != home && s.dominance.Dominates(home, to)) {
				enter(to, m.after(out))
			} else if first := m.reached == 0; reach(m, m.after(out)) && first {
				exits = append(exits, i)
			}
		}
	}
	return exits
}

func (s *scope) markConsumptions(owner *ir.Value) {
	for _, m := range s.marked {
		*m = mark{}
	}
	s.marked = s.marked[:0]
	for _, c := range s.consumed[owner] {
		rank := s.flow.Rank(c.block)
		if rank < 0 {
			continue
		}
		m := &s.blockMarks[rank]
		if c.edge != everyEdge {
			m = &s.exitMarks[s.firstExit[rank]+c.edge]
		}
		m.takes, m.surelyTakes = true, m.surelyTakes || c.certain
		s.marked = append(s.marked, m)
	}
}
