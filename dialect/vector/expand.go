package vector

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// An expansion says what an op means.
type expansion struct {
	// build gives the lanes of each result, in any shape. The mask is that of a Mask around the op, flat, or nil.
	build func(k builder, op *ir.Op, mask *ir.Value) values
	// applies, if set, is false for the primitive forms, and for those that MLIR accepts but gives no meaning.
	applies func(op *ir.Op) bool
}

var expansions map[*ir.OpDef]expansion

// The expansions build ops of this dialect, so the definitions cannot name them.
func init() {
	expansions = map[*ir.OpDef]expansion{
		Broadcast:           {builder.broadcast, func(op *ir.Op) bool { return isVector(op.Operand(0).Type()) }},
		FromElements:        {build: builder.fromElements},
		ToElements:          {build: builder.toElements},
		Extract:             {builder.extract, func(op *ir.Op) bool { return !movesLane(op, op.Result(0), op.Operand(0)) }},
		Insert:              {builder.insert, insertsPart},
		Step:                {build: func(k builder, op *ir.Op, _ *ir.Value) values { return values{k.step(lanesOf(op.Result(0)))} }},
		Transpose:           {build: builder.transpose},
		Interleave:          {build: builder.interleave},
		Deinterleave:        {build: builder.deinterleave},
		ExtractStridedSlice: {build: builder.extractSlice},
		InsertStridedSlice:  {build: builder.insertSlice},
		ConstantMask:        {build: builder.boundedMask},
		CreateMask:          {build: builder.boundedMask},
		Mask:                {builder.masked, masksMeaningfully},
		Reduction:           {build: builder.reduction},
		MultiReduction:      {builder.multiReduction, combinesItsLanes},
		Scan:                {builder.scan, combinesItsLanes},
		OuterProduct:        {build: builder.outerProduct},
		Contract:            {builder.contract, promotes},
		Load:                {builder.load, func(op *ir.Op) bool { return !movesRow(op.Result(0), op.Operand(0)) }},
		Store:               {builder.store, func(op *ir.Op) bool { return !movesRow(op.Operand(0), op.Operand(1)) }},
		MaskedLoad:          {builder.maskedAccess, fitsBase},
		MaskedStore:         {builder.maskedAccess, fitsBase},
		ExpandLoad:          {builder.maskedAccess, fitsBase},
		CompressStore:       {builder.maskedAccess, fitsBase},
		Gather:              {builder.maskedAccess, fitsBase},
		Scatter:             {builder.maskedAccess, fitsBase},
		TransferRead:        {builder.transferRead, movesWholeElements},
		TransferWrite:       {builder.transferWrite, movesWholeElements},
	}
	for def := range expansions {
		def.Expand = expand
	}
}

func expand(x *ir.Expansion, op *ir.Op) bool {
	if !expands(op) || !hasIndexableLanes(x.Context(), op) {
		return false
	}
	k := builder{extent.Calculator{X: x}}
	x.Replace(op, k.resultsOf(op, nil)...)
	return true
}

func expands(op *ir.Op) bool {
	applies := expansions[op.Def()].applies
	return !IsScalable(op) && (applies == nil || applies(op))
}

// IsPrimitive reports whether an op of this dialect is one of the forms that have no expansion because they need none.
func IsPrimitive(op *ir.Op) bool {
	switch op.Def() {
	case ShapeCast, BitCast, TypeCast, Print, Shuffle, FMA:
		return true
	case Broadcast, Extract, Load, Store:
		return !expansions[op.Def()].applies(op)
	}
	return op.Def() == Insert && movesLane(op, op.Operand(0), op.Operand(1))
}

func hasIndexableLanes(c *ir.Context, op *ir.Op) bool {
	for nested := range op.Walk() {
		for _, v := range append(nested.Operands(), nested.Results()...) {
			if t, ok := v.Type().(*ir.VectorType); ok {
				if lanes, ok := t.NumElements(); !ok || lanes > c.Target().MaxIndex() {
					return false
				}
			}
		}
	}
	return true
}

func (k builder) resultsOf(op *ir.Op, mask *ir.Value) values {
	results := expansions[op.Def()].build(k, op, mask)
	for i, v := range results {
		results[i] = k.as(op.Result(i).Type(), v)
	}
	return results
}

func masksMeaningfully(op *ir.Op) bool {
	if masked := maskedBy(op); masked != nil {
		return expands(masked) && (op.NumOperands() == 1 || !isVector(containerOf(masked.Operand(0)).Elem()))
	}
	types := ir.TypesOf(op.Results())
	return slices.Equal(ir.TypesOf(op.Region(0).Entry().Last().Operands()), types) && (op.NumOperands() == 1 ||
		slices.Equal(types, []ir.Type{op.Operand(1).Type()}) && slices.Equal(shapeOf(op.Operand(0).Type()), shapeOf(types[0])))
}

func (k builder) masked(op *ir.Op, _ *ir.Value) values {
	prim.Spend(k.X, prim.Step) // for the terminator
	results, mask := op.Region(0).Entry().Last().Operands(), op.Operand(0)
	if masked := maskedBy(op); masked != nil {
		prim.Spend(k.X, prim.Step)
		k.X.Pos = masked.Pos()
		if results = k.resultsOf(masked, k.flat(mask)); op.NumOperands() > 1 {
			mask = k.take(k.flat(mask), transferOf(masked).inVectorOrder())
		}
	}
	if op.NumOperands() > 1 {
		results[0] = k.choose(k.flat(mask), k.flat(results[0]), k.flat(op.Operand(1)))
	}
	return results
}

func (k builder) broadcast(op *ir.Op, _ *ir.Value) values {
	source, result := sourceAndResult(op)
	repeated := whole(source.Shape()).spread(result.Shape(), upTo(result.Rank()-source.Rank(), result.Rank()))
	return values{k.take(k.flat(op.Operand(0)), repeated)}
}

func (k builder) fromElements(op *ir.Op, _ *ir.Value) values {
	v := k.poison(k.flatType(op.Operand(0).Type(), int64(op.NumOperands())))
	for i, lane := range op.Operands() {
		v = k.withLane(v, extent.Fixed(int64(i)), lane)
	}
	return values{v}
}

func (k builder) toElements(op *ir.Op, _ *ir.Value) values {
	v, lanes := k.flat(op.Operand(0)), make(values, op.NumResults())
	for i := range lanes {
		lanes[i] = k.lane(v, extent.Fixed(int64(i)))
	}
	return lanes
}

func movesLane(op *ir.Op, part, vector *ir.Value) bool {
	return !isVector(part.Type()) && len(Position(op)) == typeOf(vector).Rank()
}

func insertsPart(op *ir.Op) bool {
	part, dest := op.Operand(0), op.Operand(1)
	return !movesLane(op, part, dest) && slices.Equal(shapeOf(part.Type()), shapeOf(dest.Type())[len(Position(op)):])
}

// atPosition gives what move makes of the block that an Extract or an Insert names, or poison if that is out of range.
func (k builder) atPosition(op *ir.Op, vector int, move func(*ir.Value, block) *ir.Value) values {
	if slices.Contains(Position(op), Poisoned) {
		return values{k.poison(op.Result(0).Type())}
	}
	shape, position := shapeOf(op.Operand(vector).Type()), extent.Merge(Position(op), op, vector+1)
	result := move(k.flat(op.Operand(vector)), k.slice(whole(shape), upTo(0, len(position)), position))
	for dim, index := range position {
		if k.X.Checked && !index.Known() {
			result = k.choose(k.Compare(num.ULT, index, extent.Fixed(shape[dim])).Value, result, k.poison(result.Type()))
		}
	}
	return values{result}
}

func (k builder) extract(op *ir.Op, _ *ir.Value) values { return k.atPosition(op, 0, k.take) }

func (k builder) insert(op *ir.Op, _ *ir.Value) values {
	return k.atPosition(op, 1, func(v *ir.Value, b block) *ir.Value { return k.put(v, b, op.Operand(0)) })
}

func (k builder) step(lanes int64) *ir.Value {
	c := k.X.Context()
	if lanes > mostShuffled {
		return k.tabulate(c.Index(), []int64{lanes}, func(p point) *ir.Value { return k.Index(p[0]) })
	}
	numbers := make([]num.Value, lanes)
	for i := range numbers {
		numbers[i] = num.FromInt64(int64(i), c.Target().IndexWidth())
	}
	return arith.Const(&k.X.Builder, c.DenseElementsOf(k.flatType(c.Index(), lanes), numbers...))
}

func dimensionsIn(op *ir.Op, property int) (dims []int) {
	for _, dim := range integers(op, property) {
		dims = append(dims, int(dim))
	}
	return dims
}

func (k builder) transpose(op *ir.Op, _ *ir.Value) values {
	return values{k.take(k.flat(op.Operand(0)), whole(shapeOf(op.Operand(0).Type())).along(dimensionsIn(op, 0)))}
}

// alternate returns every other lane from the first on, as many as half has.
func alternate(first int64, half *ir.Value) block {
	return block{extent.Fixed(first), []int64{lanesOf(half)}, []int64{2}}
}

func (k builder) interleave(op *ir.Op, _ *ir.Value) values {
	even, odd := op.Operand(0), op.Operand(1)
	v := k.poison(k.flatType(laneOf(even.Type()), 2, lanesOf(even)))
	return values{k.put(k.put(v, alternate(0, even), even), alternate(1, odd), odd)}
}

func (k builder) deinterleave(op *ir.Op, _ *ir.Value) values {
	v := k.flat(op.Operand(0))
	return values{k.take(v, alternate(0, op.Result(0))), k.take(v, alternate(1, op.Result(1)))}
}

// window returns where the part of a strided slice lies in the vector.
func (k builder) window(op *ir.Op, part, vector *ir.Value) block {
	b := whole(shapeOf(vector.Type()))
	return block{k.place(b, extent.Merge(integers(op, sliceOffsets), op, 0)), padded(shapeOf(part.Type()), len(b.shape)), b.strides}
}

func (k builder) extractSlice(op *ir.Op, _ *ir.Value) values {
	return values{k.take(k.flat(op.Operand(0)), k.window(op, op.Result(0), op.Operand(0)))}
}

func (k builder) insertSlice(op *ir.Op, _ *ir.Value) values {
	return values{k.put(k.flat(op.Operand(1)), k.window(op, op.Operand(0), op.Operand(1)), op.Operand(0))}
}

func (k builder) boundedMask(op *ir.Op, _ *ir.Value) values {
	bounds := computed(op.Operands())
	if op.Def() == ConstantMask {
		bounds = extent.Merge(integers(op, 0), op, 0)
	}
	var mask *ir.Value
	shape := padded(shapeOf(op.Result(0).Type()), len(bounds))
	for dim, bound := range bounds {
		indices := k.step(shape[dim])
		below := arith.Cmp(&k.X.Builder, num.SLT, indices, k.as(indices.Type(), k.Index(bound)))
		mask = k.both(mask, k.take(below, whole(shape[dim:dim+1]).spread(shape, []int{dim})))
	}
	return values{mask}
}
