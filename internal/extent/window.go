package extent

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// The places of a windowed op's lists among its properties. Their slots are the op's last three.
const (
	OffsetList = iota
	SizeList
	StrideList
	numLists
)

// WindowFormat is the usual custom form of the lists.
const WindowFormat = "`` custom<DynamicIndexList>($offsets, $static_offsets)" +
	" custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)"

// Indices is a run of operands of type index.
func Indices(name string) ir.Slot { return ir.Slot{Name: name, Type: ir.OnlyIndex, Count: ir.Variadic} }

// Windowed defines an op whose operands are followed by lists of offsets, sizes and strides.
func Windowed(def *ir.OpDef) *ir.OpDef {
	list := ir.DenseArrayOf(ir.I64)
	def.Operands = append(slices.Clip(def.Operands), Indices("offsets"), Indices("sizes"), Indices("strides"))
	def.Properties = []ir.Property{{Name: "static_offsets", Kind: list}, {Name: "static_sizes", Kind: list}, {Name: "static_strides", Kind: list}}
	def.Traits = append(def.Traits, ir.OperandSegments)
	return ir.Define(def)
}

// Window is the lists of a windowed op.
type Window struct{ Offsets, Sizes, Strides []Extent }

// WindowOf returns the lists of a windowed op.
func WindowOf(op *ir.Op) Window {
	return Window{WindowList(op, OffsetList), WindowList(op, SizeList), WindowList(op, StrideList)}
}

// WindowList returns one of them.
func WindowList(op *ir.Op, list int) []Extent { return List(op, slotOf(op, list), list) }

func slotOf(op *ir.Op, list int) int { return len(op.Def().Operands) - numLists + list }

// Spec describes a windowed op that has these lists after the given operands, and so far no result.
func (w Window) Spec(c *ir.Context, operands ...*ir.Value) *ir.Spec {
	spec := &ir.Spec{Operands: operands, OperandSegments: slices.Repeat([]int32{1}, len(operands))}
	for _, list := range [...][]Extent{w.Offsets, w.Sizes, w.Strides} {
		AppendList(c, spec, list)
	}
	return spec
}

// VerifyWindow checks the lists of a windowed op, which takes so many offsets, and rank sizes and strides.
func VerifyWindow(op *ir.Op, offsets, rank int) error {
	for list, want := range [...]int{OffsetList: offsets, SizeList: rank, StrideList: rank} {
		if err := VerifyList(op, slotOf(op, list), list, want); err != nil {
			return err
		}
		for _, entry := range Entries(op, list) {
			if entry < 0 && entry != ir.Dynamic && list != StrideList {
				return op.Errorf(diag.InvalidOp, "%s has %d among its %s, which must not be negative", op.Name(), entry, op.Def().Operands[slotOf(op, list)].Name)
			}
		}
	}
	return nil
}

// Overrun returns an index that a slice of one dimension reaches at or past its limit, if the static entries show one.
func Overrun(start, size, step, limit int64) (reach int64, ok bool) {
	if reach = start; size != ir.Dynamic && step != ir.Dynamic {
		reach = max(reach, start+(size-1)*step)
	}
	return reach, limit != ir.Dynamic && start != ir.Dynamic && reach >= limit
}

// VerifyInside checks that the static entries of a windowed op keep its slice inside whole.
func VerifyInside(op *ir.Op, whole ir.ShapedType) error {
	starts, sizes, steps := Entries(op, OffsetList), Entries(op, SizeList), Entries(op, StrideList)
	for dim, limit := range whole.Shape() {
		if reach, ok := Overrun(starts[dim], sizes[dim], steps[dim], limit); ok {
			return op.Errorf(diag.InvalidOp, "%s reaches index %d in dimension %d of %v, but must stay below %d", op.Name(), reach, dim, whole, limit)
		}
	}
	return nil
}

// Keep matches the dimensions of a result, in order, with those of a slice of
// the given sizes. It fails unless all that it passes over have size 1.
func Keep(sizes []int64, rank int, matches func(dim, resultDim int) bool) (kept []int, ok bool) {
	for dim, size := range sizes {
		if len(kept) < rank && matches(dim, len(kept)) {
			kept = append(kept, dim)
		} else if size != 1 {
			return nil, false
		}
	}
	return kept, len(kept) == rank
}

// KeepSizes is Keep for a result of which only the shape counts.
func KeepSizes(sizes, shape []int64) (kept []int, ok bool) {
	return Keep(sizes, len(shape), func(dim, resultDim int) bool { return sizes[dim] == shape[resultDim] })
}

// RequireInside requires a slice to stay inside dimensions of the given sizes.
func (k Calculator) RequireInside(w Window, limits []Extent) {
	k.RequireSizes(w.Sizes)
	for dim, limit := range limits {
		start, size, step := w.Offsets[dim], w.Sizes[dim], w.Strides[dim]
		k.Require(k.within(start, size, step, limit), diag.OutOfBounds,
			"a slice with offset {}, size {} and stride {} leaves dimension {}, whose size is {}", start, size, step, Fixed(int64(dim)), limit)
	}
}

// within tells whether a slice stays inside a dimension. An empty one may
// start at the very end. Unsigned comparisons catch what is negative.
func (k Calculator) within(start, size, step, limit Extent) Extent {
	startsInside := k.Compare(num.ULE, start, limit)
	if step.Is(1) {
		return k.Both(startsInside, k.Compare(num.ULE, size, k.Sub(limit, start)))
	}
	index := k.X.Context().Index()
	halves := k.X.Build(arith.MulSIExtended, &ir.Spec{
		Operands: []*ir.Value{k.Index(k.Sub(size, Fixed(1))), k.Index(step)},
		Results:  []ir.Type{index, index},
	})
	span := Computed(halves.Result(0))
	exact := k.Compare(num.EQ, Computed(halves.Result(1)), k.Build(arith.ShRSI, span, Fixed(int64(k.width()-1))))
	endsInside := k.Both(k.Compare(num.ULT, start, limit), k.Compare(num.ULT, k.Add(start, span), limit))
	return k.Choose(ir.I1, k.Compare(num.EQ, size, Fixed(0)), startsInside, k.Both(exact, endsInside))
}
