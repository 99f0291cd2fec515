package forward

import (
	"slices"
	"sort"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/ir"
)

// timeline has a function's accesses to memory. The time of each is its place in the list.
type timeline struct {
	oracle   effects.Oracle
	accesses []access
	// loops nest properly, and are in the order of their starts.
	loops       []loop
	allocations []*ir.Value
	scopes      []scope
	loads       int
}

// access is a memref.load, a memref.store, or without an op, a write to any memory that is not private.
type access struct {
	op     *ir.Op
	memref *ir.Value
	writes bool
	scope  int
}

// loop is the times, from start up to end, among which control may go back.
type loop struct{ start, end int }

// scope is the stretch of time of one region.
type scope struct {
	end int
	// The rest is set only if the region has several blocks.
	flow      *ir.Flow
	dominance *ir.Dominance
	starts    []int // by rank
}

func (a access) firstIndex() int {
	if a.writes {
		return 2
	}
	return 1
}

func (a access) value() *ir.Value {
	if a.writes {
		return a.op.Operand(0)
	}
	return a.op.Result(0)
}

// dominates reports whether every way to a later time passes the access.
func (t *timeline) dominates(a access, now int) bool {
	s := &t.scopes[a.scope]
	if now >= s.end || s.flow == nil {
		return now < s.end
	}
	if s.dominance == nil {
		s.dominance = s.flow.Dominance()
	}
	return s.dominance.Dominates(a.op.Block(), s.flow.Order[sort.SearchInts(s.starts, now+1)-1])
}

func (t *timeline) record(body *ir.Region, oracle effects.Oracle) {
	*t = timeline{oracle: oracle, accesses: t.accesses[:0], loops: t.loops[:0], allocations: t.allocations[:0], scopes: t.scopes[:0]}
	t.region(body)
}

func (t *timeline) region(region *ir.Region) {
	s := len(t.scopes)
	t.scopes = append(t.scopes, scope{})
	if region.SingleBlock() {
		t.block(region.Entry(), s)
	} else if !region.Empty() {
		t.graph(region, s)
	}
	t.scopes[s].end = len(t.accesses)
}

func (t *timeline) graph(region *ir.Region, place int) {
	s := scope{flow: ir.NewFlow(region)}
	s.starts = make([]int, 0, len(s.flow.Order)+1)
	type head struct{ rank, last, loop int }
	var heads []head
	for rank, block := range s.flow.Order {
		last := -1
		for _, pred := range s.flow.Predecessors(block) {
			last = max(last, s.flow.Rank(pred))
		}
		if last >= rank {
			heads, t.loops = append(heads, head{rank, last, len(t.loops)}), append(t.loops, loop{start: len(t.accesses)})
		}
		s.starts = append(s.starts, len(t.accesses))
		t.block(block, place)
	}
	s.starts = append(s.starts, len(t.accesses))
	t.scopes[place] = s
	// A loop takes in each that starts within it, since control may come back by several jumps.
	var later []head
	for _, h := range slices.Backward(heads) {
		for ; len(later) > 0 && later[len(later)-1].rank <= h.last; later = later[:len(later)-1] {
			h.last = max(h.last, later[len(later)-1].last)
		}
		t.loops[h.loop].end, later = s.starts[h.last+1], append(later, h)
	}
}

func (t *timeline) block(block *ir.Block, s int) {
	for op := block.First(); op != nil; op = op.Next() {
		switch def := op.Def(); {
		case def.Effects == ir.Pure:
		case def == memref.Load:
			t.accesses, t.loads = append(t.accesses, access{op, op.Operand(0), false, s}), t.loads+1
		case def == memref.Store:
			t.accesses = append(t.accesses, access{op, op.Operand(1), true, s})
		case def == memref.Alloc || def == memref.Alloca:
			if op.Result(0).Type().(*ir.MemRefType).Layout() == nil { // or else two indices may be one element
				t.allocations = append(t.allocations, op.Result(0))
			}
		default:
			t.other(op)
		}
	}
}

func (t *timeline) other(op *ir.Op) {
	def := op.Def()
	enters := def.Effects&^ir.Diverges == ir.Nested && !def.Has(ir.IsolatedFromAbove) && !def.Has(ir.GraphRegions)
	if !enters {
		if def.Effects == 0 || def.Effects&(ir.Writes|ir.Frees|ir.Nested) != 0 ||
			def.Effects&ir.Calls != 0 && !t.oracle.Avoids(op, effects.Write|effects.Free|effects.Unknown) {
			t.accesses = append(t.accesses, access{writes: true})
		}
		return
	}
	place, repeats := len(t.loops), def != scf.If && def != scf.IndexSwitch && def != scf.ExecuteRegion && def != memref.AllocaScope
	if repeats {
		t.loops = append(t.loops, loop{start: len(t.accesses)})
	}
	for _, region := range op.Regions() {
		t.region(region)
	}
	if repeats {
		t.loops[place].end = len(t.accesses)
	}
}
