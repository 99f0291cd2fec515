package tensor

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

// These rewrites move known sizes into types. An op takes in the constants among its sizes, and the casts on
// its operands that only forget, and a new cast gives its users the old type. So casts move on to the function's end.
// An op that would become invalid is sure to fault, and stays as it is.

// implies reports whether every tensor of one type also has the other.
func implies(t, other *ir.TensorType) bool {
	return t.Encoding() == other.Encoding() && (!other.Ranked() || t.Ranked() && slices.EqualFunc(other.Shape(), t.Shape(), extent.FollowsFrom))
}

// uncast returns the source of a tensor.cast that gives v and only forgets, or else v.
func uncast(v *ir.Value) *ir.Value {
	if cast := madeBy(v, casts); cast != nil && implies(sourceAndResult(cast)) {
		return cast.Operand(0)
	}
	return v
}

// meet returns all that two shapes say, unless they disagree or a size is negative.
func meet(a, b []int64) (shape []int64, ok bool) {
	if !slices.EqualFunc(a, b, arith.MayEqual) {
		return nil, false
	}
	shape = slices.Clone(a)
	for dim, size := range b {
		if size != ir.Dynamic {
			shape[dim] = size
		}
	}
	return shape, !slices.ContainsFunc(shape, func(size int64) bool { return size < 0 && size != ir.Dynamic })
}

// known makes static the entries that are constants of at least least.
func known(list []extent.Extent, least int64) []extent.Extent {
	for i, e := range list {
		if e.Known() {
			continue
		}
		if n, ok := e.Value.Constant().(*ir.IntegerAttr); ok && n.Int64() >= least {
			list[i] = extent.Fixed(n.Int64())
		}
	}
	return list
}

// stated makes static the entries that a shape has, and returns the shape that both give.
func stated(sizes []extent.Extent, shape []int64) (both []int64, ok bool) {
	entries, _ := extent.Split(known(sizes, 0))
	both, ok = meet(entries, shape)
	for dim, size := range both {
		if size != ir.Dynamic {
			sizes[dim] = extent.Fixed(size)
		}
	}
	return both, ok
}

// refiner builds casts with the definition that it is given, which the hook of that very op cannot name.
type refiner struct {
	*ir.Rewriter
	cast *ir.OpDef
}

func refining(refine func(refiner, *ir.Op) bool) func(*ir.Rewriter, *ir.Op) bool {
	return func(r *ir.Rewriter, op *ir.Op) bool { return refine(refiner{r, Cast}, op) }
}

// SizedLike returns a ranked operand, of the op that gives a ranked tensor, that has the same sizes. It may be nil.
func SizedLike(v *ir.Value) *ir.Value {
	var like *ir.Value
	switch op := v.Op(); {
	case op == nil:
		return nil
	case op.Def() == Insert, op.Def() == InsertSlice, op.Def() == Scatter:
		like = op.Operand(1)
	case op.Def() == Cast, IsElementwise(op):
		like = op.Operand(0)
	default:
		return nil
	}
	if t, ok := like.Type().(*ir.TensorType); !ok || t.Rank() != typeOf(v).Rank() || !t.Ranked() {
		return nil
	}
	return like
}

// Pass casts an operand to a shape that it is sure to have.
func Pass(r *ir.Rewriter, op *ir.Op, operand int, shape []int64) {
	r.Before(op)
	op.Use(operand).Set(refiner{r, Cast}.castTo(op.Operand(operand), shape))
}

// Receive gives a result or an argument a shape that it is sure to have. Its users get the old type from a cast.
func Receive(r *ir.Rewriter, v *ir.Value, shape []int64) {
	refiner{r, Cast}.retype(v, withShape(r.Context(), typeOf(v), shape))
}

func (r refiner) retype(v *ir.Value, t *ir.TensorType) {
	old := typeOf(v)
	if op := v.Op(); op != nil {
		r.At(ir.Point{Block: op.Block(), Before: op.Next()})
	} else {
		r.AtStart(v.Block())
	}
	if old != t && v.Used() {
		cast := r.Value(r.cast, old, v)
		r.ReplaceUses(v, cast)
		cast.Op().Use(0).Set(v)
	}
	v.SetType(t)
}

// castTo gives a tensor a shape that it may have.
func (r refiner) castTo(v *ir.Value, shape []int64) *ir.Value {
	t := withShape(r.Context(), typeOf(v), shape)
	if source := uncast(v); typeOf(source) == t {
		return source
	}
	if typeOf(v) == t {
		return v
	}
	return r.Value(r.cast, t, v)
}

// update gives op the operands and the leading properties of spec, and its results what a shape adds to their types.
// It reports whether that changed anything.
func (r refiner) update(op *ir.Op, spec *ir.Spec, shape []int64) bool {
	results := op.Results()
	types, changed := make([]*ir.TensorType, len(results)), !slices.Equal(spec.Operands, op.Operands())
	for i, result := range results {
		both, ok := shape, true
		if t := typeOf(result); t.Ranked() {
			both, ok = meet(t.Shape(), shape)
		}
		if !ok {
			return false
		}
		types[i] = withShape(r.Context(), typeOf(result), both)
		changed = changed || types[i] != typeOf(result)
	}
	if !changed {
		return false
	}
	r.SetOperands(op, spec.Operands, spec.OperandSegments...)
	for i, property := range spec.Properties {
		op.SetProperty(i, property)
	}
	for i, result := range results {
		r.retype(result, types[i])
	}
	return true
}

func uncastOperands(op *ir.Op, count int) *ir.Spec {
	operands := op.Operands()
	for i, v := range operands[:count] {
		operands[i] = uncast(v)
	}
	return &ir.Spec{Operands: operands}
}

func shapeOf(v *ir.Value) []int64 { return typeOf(v).Shape() }

// refineSizes is for the ops whose last operands are their dynamic sizes.
func refineSizes(r refiner, op *ir.Op) bool {
	shape, dynamic := extent.Split(known(extent.GivenSizes(op), 0))
	others := op.OperandsIn(ir.Span{End: op.NumOperands() - typeOf(op.Result(0)).NumDynamic()})
	return r.update(op, &ir.Spec{Operands: append(others, dynamic...)}, shape)
}

// refineRead is for the ops that take a tensor and give none.
func refineRead(_ *ir.Rewriter, op *ir.Op) bool {
	source := uncast(op.Operand(0))
	if source == op.Operand(0) || !op.Def().Operands[0].Type.Allows(source.Type()) {
		return false
	}
	op.Use(0).Set(source)
	return true
}

func refineInsert(r refiner, op *ir.Op) bool {
	dest, operands := uncast(op.Operand(1)), op.Operands()
	operands[1] = dest
	return r.update(op, &ir.Spec{Operands: operands}, shapeOf(dest))
}

func refineSlice(r refiner, op *ir.Op) bool {
	whole, part := uncast(op.Operand(0)), op.Operand(0)
	if op.Has(slicing) {
		part = op.Result(0)
	} else {
		whole = uncast(op.Operand(1))
	}
	w, kept := extent.WindowOf(op), KeptDims(op, typeOf(part))
	sizes := extent.Pick(known(w.Sizes, 0), kept)
	shape, ok := stated(sizes, shapeOf(uncast(part)))
	for i, dim := range kept {
		w.Sizes[dim] = sizes[i]
	}
	w.Offsets, w.Strides = known(w.Offsets, 0), known(w.Strides, ir.Dynamic+1)
	for dim, limit := range shapeOf(whole) {
		if _, overruns := extent.Overrun(w.Offsets[dim].Static, w.Sizes[dim].Static, w.Strides[dim].Static, limit); overruns || !ok {
			return false
		}
	}
	switch {
	case op.Has(slicing):
		return r.update(op, w.Spec(r.Context(), whole), shape)
	case op.NumResults() == 0:
		r.Before(op.Parent()) // the region of a scf.forall.in_parallel may hold no cast
	}
	return r.update(op, w.Spec(r.Context(), r.castTo(part, shape), whole), shapeOf(whole))
}

func refinePad(r refiner, op *ir.Op) bool {
	source := uncast(op.Operand(0))
	low, high := Padding(op)
	spec := &ir.Spec{Operands: []*ir.Value{source}, OperandSegments: []int32{1}}
	extent.AppendList(r.Context(), spec, known(low, 0))
	extent.AppendList(r.Context(), spec, known(high, 0))
	return r.update(op, spec, paddedShape(source, low, high))
}

func refineConcat(r refiner, op *ir.Op) bool {
	spec := uncastOperands(op, op.NumOperands())
	shape := concatShape(Seam(op), spec.Operands)
	misfit, _ := misfitOf(Seam(op), spec.Operands, shape)
	return misfit == nil && r.update(op, spec, shape)
}

func refineGather(r refiner, op *ir.Op) bool {
	spec := uncastOperands(op, 2)
	return r.update(op, spec, Stacked(op, shapeOf(spec.Operands[1]), shapeOf(spec.Operands[0]), 1))
}

func refineScatter(r refiner, op *ir.Op) bool {
	spec := uncastOperands(op, 3)
	shape := Stacked(op, shapeOf(spec.Operands[2]), shapeOf(spec.Operands[1]), 1)
	if _, ok := meet(shape, shapeOf(spec.Operands[0])); !ok || op.Result(0).Type() != op.Operand(1).Type() {
		return false
	}
	spec.Operands[0] = r.castTo(op.Operand(0), shape)
	return r.update(op, spec, shapeOf(spec.Operands[1]))
}

func refineReshape(r refiner, op *ir.Op) bool {
	sizes := extent.GivenSizes(op)
	if sizes == nil {
		return false
	}
	spec := uncastOperands(op, 1)
	shape, _ := extent.Split(known(sizes, 0))
	if t := typeOf(op.Result(0)); t.Ranked() {
		var ok bool
		if shape, ok = meet(t.Shape(), shape); !ok {
			return false
		}
	}
	before, counted := typeOf(spec.Operands[0]).NumElements()
	return (!counted || arith.MayEqual(before, extent.Joined(shape))) && r.update(op, spec, shape)
}

func joinedShape(op *ir.Op, fine []int64) []int64 {
	groups, _ := extent.Groups(op)
	shape := make([]int64, len(groups))
	for dim, group := range groups {
		shape[dim] = extent.Joined(fine[group.Start:group.End])
	}
	return shape
}

func refineCollapseShape(r refiner, op *ir.Op) bool {
	spec := uncastOperands(op, 1)
	return r.update(op, spec, joinedShape(op, shapeOf(spec.Operands[0])))
}

func refineExpandShape(r refiner, op *ir.Op) bool {
	sizes := extent.GivenSizes(op)
	shape, ok := stated(sizes, shapeOf(op.Result(0)))
	if !ok {
		return false
	}
	// The source must state just the sizes that the groups give.
	coarse := joinedShape(op, shape)
	if _, ok := meet(shapeOf(uncast(op.Operand(0))), coarse); !ok {
		return false
	}
	spec := &ir.Spec{Operands: []*ir.Value{r.castTo(op.Operand(0), coarse)}, Properties: []ir.Attr{op.Property(0)}}
	extent.AppendList(r.Context(), spec, sizes)
	spec.OperandSegments = nil
	return r.update(op, spec, shape)
}

// IsElementwise reports whether an op gives tensors, each element of which comes from the same place in its operands.
func IsElementwise(op *ir.Op) bool {
	if op.NumResults() == 0 || op.NumOperands() == 0 {
		return false
	}
	_, gives := op.Result(0).Type().(*ir.TensorType)
	_, takes := op.Operand(0).Type().(ir.ShapedType)
	return gives && takes && (op.Def().Compute != nil || op.Def().Dialect() == "arith" || op.Def().Dialect() == "math")
}

// refineCast skips a cast before it that adds nothing, and then passes what it forgets through arithmetic.
func refineCast(r *ir.Rewriter, op *ir.Op) bool {
	source, result := sourceAndResult(op)
	if inner := madeBy(op.Operand(0), casts); inner != nil {
		if earlier := typeOf(inner.Operand(0)); (implies(earlier, source) || implies(result, source)) && arith.CompatibleShapes(earlier, result) {
			op.Use(0).Set(inner.Operand(0))
			return true
		}
	}
	if !source.Ranked() || !implies(source, result) {
		return false
	}
	var users []*ir.Op
	for use := range op.Result(0).Uses() {
		if IsElementwise(use.User()) {
			users = append(users, use.User())
		}
	}
	changed := false
	for _, user := range users {
		changed = refiner{r, op.Def()}.refineElementwise(user, source.Shape()) || changed
	}
	return changed
}

func (r refiner) refineElementwise(op *ir.Op, shape []int64) bool {
	operands := op.Operands()
	for _, v := range append(op.Results(), operands...) {
		if _, ok := v.Type().(*ir.TensorType); !ok {
			return false
		}
		if t := typeOf(uncast(v)); t.Ranked() {
			var ok bool
			if shape, ok = meet(shape, t.Shape()); !ok {
				return false
			}
		}
	}
	r.Before(op)
	for i, v := range operands {
		operands[i] = r.castTo(v, shape)
	}
	return r.update(op, &ir.Spec{Operands: operands}, shape)
}
