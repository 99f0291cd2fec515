package representation

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// A survey is what the stage must know of a function before it changes any.
type survey struct {
	changes   bool
	constants []*ir.Op
	// excess counts the scalars beyond freeScalars, of each value at each place where it is made or used.
	excess int64
}

// A surveyor expands the ops that have no rule of their own, such as data.match, and refuses any that remain.
type surveyor struct {
	*types
	r        *ir.Rewriter
	expander *elaborate.Expander
	found    survey
	// conventions is nil for the interpreter, which has only one.
	conventions *cabi.Types
}

func newSurveyor(c *ir.Context, checked bool) *surveyor {
	s := &surveyor{types: newTypes(c), r: ir.NewRewriter(c, nil), expander: elaborate.NewExpander(c, checked)}
	if s.expander.Only = s.needsExpansion; !checked {
		s.conventions = new(cabi.Types)
	}
	return s
}

func (s *surveyor) function(fn *ir.Op) (survey, error) {
	s.found = survey{changes: s.changes(function.Type(fn))}
	if s.found.changes {
		s.weigh(function.Type(fn))
	}
	err := s.region(fn.Region(0))
	return s.found, err
}

func (s *surveyor) needsExpansion(op *ir.Op) bool {
	return op.Def().Expand != nil && ruleFor(op.Def()) == nil && (s.concerns(op) || s.mayCallC(op))
}

// mayCallC reports whether op takes a function that follows the C ABI. A call of it must be recorded while its type is whole.
func (s *surveyor) mayCallC(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if t, ok := op.Operand(i).Type().(*ir.FunctionType); ok && s.conventions != nil && s.conventions.FollowsC(t) {
			return true
		}
	}
	return false
}

func (s *surveyor) region(region *ir.Region) error {
	s.expand(region)
	for block := range region.Blocks() {
		if slices.ContainsFunc(block.Args(), s.changesValue) {
			s.found.changes = true
			s.weighEach(block.Args())
		}
		for op := range block.Ops() {
			if err := s.op(op); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *surveyor) op(op *ir.Op) error {
	if op.Def() == function.CallIndirect && s.conventions != nil {
		s.conventions.RecordCall(s.c, op)
	}
	if s.concerns(op) {
		if ruleFor(op.Def()) == nil {
			return op.Errorf(diag.UnsupportedOp, "%s takes or gives structured data, but has no expansion that says what it does with it", op.Name())
		}
		s.found.changes = true
		if def := op.Def(); def != data.Field && def != data.With && def != data.Tag { // these make no op for each scalar
			s.weighEach(op.Operands())
		}
		s.weighEach(op.Results())
	}
	if op.Def() == data.Constant {
		s.found.constants = append(s.found.constants, op)
	}
	if !op.Has(ir.IsolatedFromAbove) {
		for _, region := range op.Regions() {
			if err := s.region(region); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *surveyor) weigh(t ir.Type) { s.found.excess += max(s.scalars(t)-freeScalars, 0) }

func (s *surveyor) weighEach(values []*ir.Value) {
	for _, v := range values {
		s.weigh(v.Type())
	}
}

// expand keeps the loops and choices around the ops that it expands, for the stages that follow.
func (s *surveyor) expand(region *ir.Region) {
	owner, wanted := region.Owner().Def(), false
	for block := range region.Blocks() {
		for op := range block.Ops() {
			switch {
			case !s.needsExpansion(op):
			case owner == function.Func || owner == scf.ExecuteRegion:
				wanted = true
			default:
				s.enclose(op)
			}
		}
	}
	if wanted {
		s.expander.Expand(region)
	}
}

// enclose moves an op to a region of its own, which may have many blocks.
func (s *surveyor) enclose(op *ir.Op) {
	r := s.r
	r.Before(op)
	r.Synthetic = true
	region := r.NewRegion(scf.ExecuteRegion)
	outer := r.Build(scf.ExecuteRegion, &ir.Spec{Results: ir.TypesOf(op.Results()), Regions: []*ir.Region{region}})
	for i, result := range op.Results() {
		result.ReplaceUses(outer.Result(i))
	}
	op.MoveTo(r.NewBlock(region), nil)
	r.AtEnd(op.Block())
	r.Op(scf.Yield, op.Results()...)
}

// concerns reports whether the stage must replace op itself.
func (ts *types) concerns(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if ts.changesValue(op.Operand(i)) {
			return true
		}
	}
	for i := range op.NumResults() {
		if ts.changesValue(op.Result(i)) {
			return true
		}
	}
	switch op.Def() {
	case mem.Load:
		return ts.isCompound(op.Result(0).Type())
	case mem.Store:
		return ts.isCompound(op.Operand(0).Type())
	case mem.Slot, mem.SizeOf:
		return ts.isCompound(mem.TypeOf(op))
	}
	// An array may be cast to a borrow of itself.
	return op.Def() == data.Cast || op.Def() == data.Constant || op.Def() == data.FieldAddress
}

// isCompound reports whether t has a place in memory, which only this stage can give it.
func (ts *types) isCompound(t ir.Type) bool {
	_, _, scalar := mem.ExtentOf(ts.c, t)
	return !scalar && layout.Of(ts.c, t) != nil
}
