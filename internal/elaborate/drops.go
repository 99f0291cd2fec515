package elaborate

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// InsertDrops drops each owner of body where its scope ends, on the paths that have
// not consumed it. After that, scopes mean nothing: regions may be spliced, blocks
// merged, and an owner that is passed on may stand in for the value that receives it.
//
// With checked set, the output keeps the fuel costs of the ops as written, states
// every move and reborrow as an op, and suits only the interpreter.
func InsertDrops(c *ir.Context, body *ir.Region, checked bool) {
	if own.InUse(c) {
		new(dropper).run(c, body, checked)
	}
}

func (d *dropper) run(c *ir.Context, body *ir.Region, checked bool) {
	d.flagged, d.effort = map[*ir.Value]bool{}, effortPerFunction
	d.Expansion = ir.Expansion{Rewriter: ir.NewRewriter(c, nil), Checked: checked}
	d.Synthetic = checked
	d.region(body)
	if checked || len(d.flagged) > 0 {
		d.stateTransfers(body)
	}
}

type dropper struct {
	ir.Expansion
	// flagged has the owners that meet an own.drop_if_owned.
	flagged map[*ir.Value]bool
	// effort keeps the work and the output linear; see scope.follow.
	effort int
	// unreached is set within a block that no jump reaches, where nothing ends.
	unreached bool
	// alwaysShares treats every graph as a huge one, for tests.
	alwaysShares bool
}

// drop is the end of an owner that is held on every path to there, or else on some.
type drop struct {
	owner   *ir.Value
	certain bool
}

// region inserts the drops of a region, and returns what it consumes of the owners around it.
func (d *dropper) region(region *ir.Region) []consumption {
	s := scope{dropper: d, region: region}
	if s.scan(); len(s.owners)+len(s.outer) == 0 && !s.branchesWithBorrows {
		return nil
	}
	s.mapExits()
	consumed := s.summarize()
	if owner := region.Owner(); !d.unreached && (owner == nil || owner.Def().Registered() && !owner.Has(ir.GraphRegions)) {
		s.insert()
	}
	return consumed
}

// insert gives each exit drops of its own, unless that takes too much effort.
func (s *scope) insert() {
	direct, shared := make([][]drop, len(s.exits)), make([][]drop, len(s.flow.Order))
	complete := !s.alwaysShares || len(s.flow.Order) == 1
	for _, owner := range slices.Backward(s.owners) {
		ends, ok := s.follow(owner, owner.Block())
		for _, end := range ends {
			direct[end.exit] = append(direct[end.exit], drop{owner, end.state == held})
		}
		if complete = complete && ok; len(ends) > 0 || !ok {
			rank := s.flow.Rank(owner.Block())
			shared[rank] = append(shared[rank], drop{owner, len(s.consumed[owner]) == 0})
		}
	}
	switch {
	case complete:
		s.insertDirect(direct)
	case s.settled():
		s.insertDirect(make([][]drop, len(s.exits)))
	default:
		s.insertShared(shared)
	}
}

func (s *scope) insertDirect(drops [][]drop) {
	for _, ofExit := range drops {
		s.flag(ofExit)
	}
	for rank, block := range s.flow.Order {
		ofBlock := drops[s.firstExit[rank]:s.firstExit[rank+1]]
		last := []*ir.Op{block.Last()}
		if len(ofBlock) == 0 {
			continue
		}
		if len(ofBlock) > 1 {
			last = s.detour(block, func(edge int) bool { return len(ofBlock[edge]) > 0 })
		}
		for edge, op := range last {
			if op != nil && op.Has(ir.Terminator) {
				s.Before(op)
				s.build(ofBlock[edge])
			}
		}
	}
}

func (d *dropper) flag(drops []drop) {
	for _, drop := range drops {
		if !drop.certain {
			d.flagged[drop.owner] = true
		}
	}
}

func (d *dropper) build(drops []drop) {
	for _, drop := range drops {
		if drop.certain {
			d.Op(own.Drop, drop.owner)
		} else {
			d.Op(own.DropIfOwned, drop.owner)
		}
	}
}

// detour leads the wanted edges of a block, and those that may need a transfer stated,
// each through a new block. It returns, by edge, the jump that ends that block, or nil.
func (s *scope) detour(block *ir.Block, wanted func(edge int) bool) []*ir.Op {
	old := block.Last()
	if def := old.Def(); def != cf.Br && def != cf.CondBr && def != cf.Switch {
		return s.detourAny(old, wanted)
	}
	return detourEdges(&s.Expansion, s.flow, old, func(edge int, operands ir.Span) bool {
		return wanted(edge) || len(old.Successors()) > 1 && slices.ContainsFunc(old.OperandsIn(operands), s.mayBeStated)
	})
}

// detourAny is detour for a terminator of any dialect. That passes no handles, so
// it keeps its operands, and each new block passes on whatever it is given.
func (s *scope) detourAny(op *ir.Op, wanted func(edge int) bool) []*ir.Op {
	jumps, following := make([]*ir.Op, len(op.Successors())), op.Block().Next()
	s.Before(op)
	for i, to := range op.Successors() {
		if wanted(i) {
			landing := s.NewBlock(s.region, ir.TypesOf(to.Args())...)
			landing.MoveTo(s.region, following)
			s.AtEnd(landing)
			jumps[i] = cf.Jump(&s.Builder, cf.To(to, landing.Args()...))
			op.SetSuccessor(i, landing)
		}
	}
	return jumps
}

// mayBeStated is isStated, for when the flags of outer owners are not known yet.
func (s *scope) mayBeStated(v *ir.Value) bool {
	return s.isStated(v) || isOwner(v) && v.Block().Region() != s.region
}

func isOwner(v *ir.Value) bool { return own.KindOf(v.Type()) == own.Owner }
