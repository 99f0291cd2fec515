package verify

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// scopes follows the walk through one ir.Unit, to tell which values it may use.
type scopes struct {
	stack   []scope
	block   *ir.Block   // where the walk is
	blocks  []openBlock // by ID: those of the regions in stack
	passed  []bool      // by ID: the ops that the walk has left behind
	refused map[*ir.Value]bool
}

// scope is a region that the walk is inside.
type scope struct {
	region    *ir.Region
	at        *ir.Block
	unordered bool          // a use may precede its definition
	tangled   bool          // a jump leaves the region, so that it has no dominator tree
	flow      *ir.Flow      // nil until needed, which in most regions is never
	dominance *ir.Dominance // likewise
}

type openBlock struct {
	block *ir.Block
	depth int
}

func (s *scopes) open(region *ir.Region) {
	if len(s.stack) == 0 {
		unit := region.Unit()
		s.blocks, s.passed, s.refused = scratch.Zeroed(s.blocks, unit.NumBlocks()), scratch.Zeroed(s.passed, unit.NumOps()), nil
	}
	for block := region.Entry(); block != nil; block = block.Next() {
		s.blocks[block.ID()] = openBlock{block, len(s.stack)}
	}
	owner := region.Owner().Def()
	unordered := region.SingleBlock() && (owner.Has(ir.GraphRegions) || !owner.Registered())
	s.stack = append(s.stack, scope{region: region, unordered: unordered})
}

func (s *scopes) close() {
	for block := s.innermost().region.Entry(); block != nil; block = block.Next() {
		s.blocks[block.ID()] = openBlock{}
	}
	if s.stack = s.stack[:len(s.stack)-1]; len(s.stack) > 0 {
		s.block = s.innermost().at
	}
}

func (s *scopes) innermost() *scope     { return &s.stack[len(s.stack)-1] }
func (s *scopes) enter(block *ir.Block) { s.block, s.innermost().at = block, block }
func (s *scopes) pass(op *ir.Op)        { s.passed[op.ID()] = true }

// isOpen is false for nil, for an erased block and for one of another unit.
func (s *scopes) isOpen(block *ir.Block) bool {
	return block != nil && block.ID() < len(s.blocks) && s.blocks[block.ID()].block == block
}

// dominates reports whether v is defined on every path to where the walk is.
func (s *scopes) dominates(v *ir.Value) bool {
	home := v.Block()
	if !s.isOpen(home) || v.Op() == nil && !isArgument(v, home) {
		return false
	}
	in := &s.stack[s.blocks[home.ID()].depth]
	if home == in.at {
		return v.Op() == nil || s.passed[v.Op().ID()] || in.unordered
	}
	return home == in.region.Entry() || in.tangled || in.analysed().dominance.Dominates(home, in.at)
}

func isArgument(v *ir.Value, block *ir.Block) bool {
	return v.Index() < len(block.Args()) && block.Args()[v.Index()] == v
}

func (in *scope) analysed() *scope {
	if in.flow == nil {
		in.flow = ir.NewFlow(in.region)
		in.dominance = in.flow.Dominance()
	}
	return in
}

func (in *scope) mayBeUnreachable() bool {
	return in.at != in.region.Entry() && (in.tangled || !in.analysed().flow.Reaches(in.at))
}

// checkUses checks where op's operands come from, and reports whether they are at least defined.
func (w *walker) checkUses(op *ir.Op) bool {
	for i := range op.NumOperands() {
		v := op.Operand(i)
		// Most operands were computed earlier in the same block.
		if source := v.Op(); v.Type() != nil && (source != nil && source.Block() == w.block && w.passed[source.ID()] || w.dominates(v)) {
			continue
		}
		if !w.operandDefined(op, i) {
			return false
		}
		if !w.refused[v] {
			w.refuse(v, w.outOfReach(op, i))
		}
	}
	return true
}

// refuse reports a fault, if there is one, once for a value however often that is used.
func (w *walker) refuse(v *ir.Value, fault *diag.Diagnostic) {
	if fault == nil {
		return
	}
	if w.refused[v] {
		w.failures++
		return
	}
	if w.refused == nil {
		w.refused = map[*ir.Value]bool{}
	}
	w.refused[v] = true
	w.report(noteDefinition(fault, v))
}

func (w *walker) operandsDefined(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if !w.operandDefined(op, i) {
			return false
		}
	}
	return true
}

func (w *walker) operandDefined(op *ir.Op, i int) bool {
	v := op.Operand(i)
	home := v.Block()
	switch {
	case home == nil || v.Op() == nil && !isArgument(v, home) || home.Prev() == nil && home.Region().Entry() != home:
		w.refuse(v, op.Errorf(diag.UndefinedName, "operand %d of %s is defined nowhere: it was erased, or never put in a block", i, op.Name()))
	case v.Type() == nil:
		w.refuse(v, op.Errorf(diag.InvalidType, "operand %d of %s has no type", i, op.Name()))
	default:
		return true
	}
	return false
}

// outOfReach explains why an operand is not known to dominate op, or returns nil if that is allowed.
func (w *walker) outOfReach(op *ir.Op, i int) *diag.Diagnostic {
	v := op.Operand(i)
	home := v.Block().Region()
	if home.Unit() == w.block.Region().Unit() && w.innermost().mayBeUnreachable() {
		return nil
	}
	// Climb to the op that holds the use in the value's own region.
	var barrier *ir.Op
	user, leftRoot := op, false
	for user.Block() == nil || user.Block().Region() != home {
		if user = user.Parent(); user == nil {
			break
		}
		if barrier == nil && user.Has(ir.IsolatedFromAbove) {
			barrier = user
		}
		leftRoot = leftRoot || user == w.root
	}
	var why string
	switch {
	case user == nil:
		why = "is defined in a region that does not enclose this use; pass it out as a result"
	case barrier != nil:
		return op.Errorf(diag.Dominance, "operand %d of %s comes from outside %s, which is isolated; pass it in as an argument or define it inside",
			i, op.Name(), barrier.Describe())
	case leftRoot:
		return nil
	case user == v.Op():
		why = "is used by the very op that defines it"
	case user.Block() == v.Block():
		why = "is used ahead of its definition; move the definition up"
	default:
		why = "is not defined on every path to this use; pass it as a block argument"
	}
	return op.Errorf(diag.Dominance, "operand %d of %s %s", i, op.Name(), why)
}

func noteDefinition(fault *diag.Diagnostic, v *ir.Value) *diag.Diagnostic {
	pos := v.Pos()
	if pos == diag.NoPos && v.Op() != nil {
		pos = v.Op().Pos()
	}
	return pointing(fault, pos, "it is defined here")
}

// pointing adds a note that is of use only if it has a position.
func pointing(fault *diag.Diagnostic, pos diag.Pos, note string) *diag.Diagnostic {
	if pos == diag.NoPos {
		return fault
	}
	return fault.Notef(pos, "%s", note)
}
