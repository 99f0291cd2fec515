package affine

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
)

// dimsAndSymbols is the rule for the values that a map or set may be applied to.
//
// A symbol is fixed throughout its function or module. It is a value of that op's own
// region, a constant, the size of a memref that is as fixed, or a result of a
// harmless op on symbols. A dimension is a symbol, the counter of an affine loop, or
// what affine.apply or its kin make of dimensions. Both are of type index.
var dimsAndSymbols = &ir.SourceRule{NewCheck: func() ir.Check { return new(roles).check }}

// A role is the most that a value may be used as.
type role uint8

const (
	undecided role = iota
	neither
	dimension
	symbol
)

// roles remembers what it decides, so that checking a function takes linear time.
// The ops that it meets may be invalid.
type roles struct {
	ofResults []role // by op ID
	stack     []*ir.Op
	harmless  map[*ir.Op]bool // for ops with regions
	uncast    map[*ir.Op]*ir.Op
}

func (r *roles) check(_ *ir.Context, op *ir.Op) error {
	all := ir.Span{End: op.NumOperands()}
	switch op.Name() {
	case applyName:
		// It takes any index, so long as it does not pass off a dimension as a symbol.
		for i := mapAt(op, 0).NumDims(); i < all.End; i++ {
			if r.of(op.Operand(i)) == dimension {
				return r.misuse(op, i, symbol)
			}
		}
		return nil
	case ifName:
		return r.checkInputs(op, all, ConditionOf(op).NumDims())
	case forName:
		return r.checkBounds(op, forLower, forUpper, op.OperandSpan(forLower), op.OperandSpan(forUpper))
	case parallelName:
		lower, upper := parallelSpans(op)
		return r.checkBounds(op, parallelLower, parallelUpper, lower, upper)
	case dmaStartName, dmaWaitName:
		parts, _, _ := dmaParts(op)
		for _, part := range parts {
			if err := r.checkInputs(op, part.indices, all.End); err != nil {
				return err
			}
		}
		return nil
	case prefetchName:
		return r.checkInputs(op, indexSpan(op), all.End)
	}
	return r.checkInputs(op, indexSpan(op), accessMap(op).NumDims())
}

func (r *roles) checkBounds(op *ir.Op, lowerMap, upperMap int, lower, upper ir.Span) error {
	if err := r.checkInputs(op, lower, mapAt(op, lowerMap).NumDims()); err != nil {
		return err
	}
	return r.checkInputs(op, upper, mapAt(op, upperMap).NumDims())
}

// checkInputs checks that some operands are so many dimensions, and then symbols.
func (r *roles) checkInputs(op *ir.Op, span ir.Span, dims int) error {
	for i := span.Start; i < span.End; i++ {
		want := symbol
		if i-span.Start < dims {
			want = dimension
		}
		if r.of(op.Operand(i)) < want {
			return r.misuse(op, i, want)
		}
	}
	return nil
}

func (r *roles) misuse(op *ir.Op, operand int, want role) error {
	v := op.Operand(operand)
	var fault *diag.Diagnostic
	switch {
	case !ir.IsIndex(v.Type()):
		return op.Errorf(diag.TypeMismatch, "operand %d of %s is %v, but must be index", operand, op.Name(), v.Type())
	case r.of(v) == dimension:
		fault = op.Errorf(diag.InvalidOp, "operand %d of %s is used as a symbol, but varies with an affine loop; make it a dimension of the map",
			operand, op.Name())
	case want == symbol:
		fault = op.Errorf(diag.InvalidOp, "operand %d of %s is used as a symbol, but is not known to be fixed throughout the function; "+
			"compute it at the function's top level, or use the ops of scf and memref", operand, op.Name())
	default:
		fault = op.Errorf(diag.InvalidOp, "operand %d of %s is used as a dimension, but is not an affine function of symbols and the counters of affine loops; "+
			"compute it with affine.apply, or use the ops of scf and memref", operand, op.Name())
	}
	if v.Pos() == diag.NoPos {
		return fault
	}
	return fault.Notef(v.Pos(), "the value is defined here")
}

// definer returns the op in whose region v is defined, or nil.
func definer(v *ir.Value) *ir.Op {
	if v.Block() == nil {
		return nil
	}
	return v.Block().Region().Owner()
}

// isTopLevel reports whether v is directly in a function or a module.
func isTopLevel(v *ir.Value) bool {
	owner := definer(v)
	return owner != nil && owner.Has(ir.IsolatedFromAbove)
}

func (r *roles) of(v *ir.Value) role {
	if decided := r.lookUp(v); decided != undecided {
		return decided
	}
	r.decide(v.Op())
	return r.lookUp(v)
}

func (r *roles) lookUp(v *ir.Value) role {
	switch owner := definer(v); {
	case !ir.IsIndex(v.Type()) || owner == nil:
		return neither
	case owner.Has(ir.IsolatedFromAbove):
		return symbol
	case v.Op() != nil:
		return *r.entry(v.Op())
	case owner.Name() == parallelName || owner.Name() == forName && v.Index() == 0:
		return dimension
	}
	return neither
}

func (r *roles) entry(op *ir.Op) *role {
	if missing := op.ID() + 1 - len(r.ofResults); missing > 0 {
		r.ofResults = append(r.ofResults, make([]role, missing)...)
	}
	return &r.ofResults[op.ID()]
}

// decide works out the role of an op's results, after those of the ops that
// it depends on. It keeps its own stack, because a chain of ops may be very long.
func (r *roles) decide(first *ir.Op) {
	// An op is on the stack once to be opened, and once more, under a nil, to be decided.
	for r.stack = append(r.stack[:0], first); len(r.stack) > 0; {
		op := r.pop()
		if op == nil {
			op = r.pop()
			decided := r.judge(op)
			*r.entry(op) = decided
		} else if *r.entry(op) == undecided {
			*r.entry(op) = neither // which is what it is to itself, in a cycle
			r.stack = append(r.stack, op, nil)
			for i := range op.NumOperands() {
				r.await(op.Operand(i))
			}
			if size, _ := r.sizeRead(op); size != nil {
				r.await(size)
			}
		}
	}
}

func (r *roles) pop() *ir.Op {
	op := r.stack[len(r.stack)-1]
	r.stack = r.stack[:len(r.stack)-1]
	return op
}

func (r *roles) await(v *ir.Value) {
	if r.lookUp(v) == undecided {
		r.stack = append(r.stack, v.Op())
	}
}

func (r *roles) judge(op *ir.Op) role {
	if size, fixed := r.sizeRead(op); fixed || size != nil && r.lookUp(size) == symbol || op.Has(ir.ConstantLike) {
		return symbol
	}
	weakest := symbol
	for i := range op.NumOperands() {
		weakest = min(weakest, r.lookUp(op.Operand(i)))
	}
	switch name := op.Name(); {
	case name == applyName || name == linearizeName || name == delinearizeName:
		return weakest
	case weakest == symbol && r.isHarmless(op):
		return symbol
	}
	return neither
}

// sizeRead tells of a memref.dim or tensor.dim that its result is fixed, or else what value it is known to be, if any.
func (r *roles) sizeRead(op *ir.Op) (size *ir.Value, fixed bool) {
	if op.Def() != memref.Dim && op.Name() != "tensor.dim" || !op.Def().Registered() || op.NumOperands() != 2 {
		return nil, false
	}
	if isTopLevel(op.Operand(0)) {
		return nil, true
	}
	dim, ok := known(op.Operand(1))
	maker := r.behindCasts(op.Operand(0).Op())
	if !ok || maker == nil || maker.NumResults() != 1 {
		return nil, false
	}
	var place int // of the first dynamic size among the maker's operands
	switch segments := maker.OperandSegments(); {
	case maker.Def() == memref.Alloc:
	case maker.Def() == memref.View:
		place = 2
	case maker.Def() == memref.SubView && len(segments) > 1:
		place = 1 + max(0, int(segments[1]))
	default:
		return nil, false
	}
	t, ok := maker.Result(0).Type().(*ir.MemRefType)
	if !ok || dim < 0 || dim >= int64(len(t.Shape())) {
		return nil, false
	}
	if place += countDynamic(t.Shape()[:dim]); t.Shape()[dim] == ir.Dynamic && place < maker.NumOperands() {
		return maker.Operand(place), false
	}
	return nil, t.Shape()[dim] != ir.Dynamic
}

func countDynamic(sizes []int64) (count int) {
	for _, size := range sizes {
		if size == ir.Dynamic {
			count++
		}
	}
	return count
}

// behindCasts follows the memref.casts of ranked memrefs from op, and returns the first other op, or nil.
func (r *roles) behindCasts(op *ir.Op) *ir.Op {
	var passed []*ir.Op
	for op != nil && op.Def() == memref.Cast {
		if behind, met := r.uncast[op]; met || op.NumOperands() != 1 || !ranked.Allows(op.Operand(0).Type()) {
			op = behind
			break
		}
		if r.uncast == nil {
			r.uncast = map[*ir.Op]*ir.Op{}
		}
		passed, r.uncast[op] = append(passed, op), nil
		op = op.Operand(0).Op()
	}
	for _, cast := range passed {
		r.uncast[cast] = op
	}
	return op
}

// isHarmless reports whether MLIR calls an op pure: it has no effects, and is defined for all operands.
func (r *roles) isHarmless(op *ir.Op) bool {
	if len(op.Regions()) == 0 {
		return op.Def().Effects == ir.Pure && isTotal(op)
	}
	harmless, met := r.harmless[op]
	if met {
		return harmless
	}
	harmless = endsForCertain(op)
	for nested := range op.Children() {
		harmless = harmless && r.isHarmless(nested)
	}
	if r.harmless == nil {
		r.harmless = map[*ir.Op]bool{}
	}
	r.harmless[op] = harmless
	return harmless
}

// isTotal reports whether MLIR takes an op without effects to have no undefined behaviour.
func isTotal(op *ir.Op) bool {
	switch op.Name() {
	case "arith.divui", "arith.ceildivui":
		return secondIsNoneOf(op, 0)
	case "arith.divsi", "arith.ceildivsi":
		return secondIsNoneOf(op, 0, -1)
	case "index.divs", "index.divu", "index.ceildivs", "index.ceildivu", "index.floordivs", "index.rems", "index.remu":
		return false
	case "memref.dim", "tensor.dim":
		if !secondIsNoneOf(op) {
			return false
		}
		dim, _ := known(op.Operand(1))
		t, ok := op.Operand(0).Type().(ir.ShapedType)
		return ok && dim < int64(len(t.Shape()))
	}
	return true
}

// secondIsNoneOf reports whether op's second operand is a constant, and none of the given ones.
func secondIsNoneOf(op *ir.Op, refused ...int64) bool {
	if op.NumOperands() != 2 {
		return false
	}
	n, ok := known(op.Operand(1))
	return ok && !slices.Contains(refused, n)
}

// endsForCertain reports whether MLIR takes an op with regions to be as pure as what it holds.
func endsForCertain(op *ir.Op) bool {
	var step ir.Attr
	switch name := op.Name(); {
	case name == ifName || name == parallelName || name == "scf.if":
		return true
	case name == forName:
		step = op.Property(forStep)
	case name == "scf.for" && op.NumOperands() > 2:
		step = op.Operand(2).Constant()
	}
	one, ok := step.(*ir.IntegerAttr)
	return ok && one.Int64() == 1
}
