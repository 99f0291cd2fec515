package emit

import (
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// mostLanes keeps within LLVM's code generator, which pads a vector to a power of two and counts its lanes in 16 bits.
const mostLanes = 1 << 15

// vectorLayout holds a vector of any rank as one LLVM vector, in row-major order. In memory it is an array of its
// lanes. LLVM packs a vector's bits, so a lane that is padded in memory is held as the integer that includes the padding.
func (ls *layouts) vectorLayout(t *ir.VectorType) *layout {
	lanes, counted := t.NumElements()
	scalar, isNumber := ir.NumType(t.Elem())
	lane := ls.layoutOf(t.Elem())
	if !counted || lanes > mostLanes || t.Scalable() != nil || !isNumber || lane == nil || 8*lane.size > llvm.MaxIntWidth {
		return nil
	}
	held := lane.parts[0].typ
	if scalar.Width > 1 && int64(scalar.Width) != 8*lane.size {
		held = llvm.IntType(8 * int(lane.size))
	}
	held = types.NewVector(uint64(lanes), held)
	return &layout{
		parts: []part{{typ: held, passed: held}}, packed: types.NewArray(uint64(lanes), lane.packed),
		size: lanes * lane.size, alignment: lane.alignment, lane: lane, laneWidth: max(scalar.Width, 1),
	}
}

func vectorRule(op *ir.Op) func(*body, *ir.Op) {
	switch op.Def() {
	case vector.Print:
		return (*body).print
	case vector.TypeCast:
		return (*body).typeCast
	}
	if op.Def().Dialect() != vector.Dialect.Name || !vector.IsPrimitive(op) {
		return nil
	}
	switch op.Def() {
	case vector.Broadcast:
		return (*body).broadcast
	case vector.Extract:
		return (*body).extractLane
	case vector.Insert:
		return (*body).insertLane
	case vector.ShapeCast:
		return func(f *body, op *ir.Op) { f.set(op.Result(0), f.scalar(op, 0)) }
	case vector.BitCast:
		return (*body).bitcastLanes
	case vector.Shuffle:
		return (*body).shuffle
	case vector.Load:
		return (*body).load
	case vector.Store:
		return (*body).store
	}
	return nil
}

// isPadded reports whether a vector's lanes are held in more bits than they have.
func (l *layout) isPadded() bool { return !llvm.Lane(l.parts[0].typ).Equal(l.lane.parts[0].typ) }

// toLane gives a scalar the form that it has in a vector of the layout.
func (f *body) toLane(l *layout, x llvm.Value) llvm.Value {
	if !l.isPadded() {
		return x
	}
	return f.Resize(num.ExtU, f.Bitcast(x, llvm.IntType(l.laneWidth)), llvm.Lane(l.parts[0].typ))
}

// fromLane undoes toLane.
func (f *body) fromLane(l *layout, x llvm.Value) llvm.Value {
	if !l.isPadded() {
		return x
	}
	return f.Bitcast(f.Resize(num.ExtU, x, llvm.IntType(l.laneWidth)), l.lane.parts[0].typ)
}

// isMask reports whether t is a vector of i1, which in memory has a byte for each lane.
func isMask(t llvm.Type) bool { return llvm.Lanes(t) > 0 && llvm.Lane(t).Equal(types.I1) }

func (f *body) read(t llvm.Type, at llvm.Value, align int64) llvm.Value {
	if isMask(t) {
		return f.Resize(num.ExtU, f.Load(llvm.Like(t, types.I8), at, align), t)
	}
	return f.Load(t, at, align)
}

func (f *body) write(x, at llvm.Value, align int64) {
	if isMask(x.Type()) {
		x = f.Resize(num.ExtU, x, llvm.Like(x.Type(), types.I8))
	}
	f.Store(x, at, align)
}

func (f *body) vectorConstant(op *ir.Op) {
	t, value := f.layoutOf(op.Result(0).Type()).parts[0].typ, op.Property(0)
	if resource, ok := value.(*ir.DenseResourceAttr); ok {
		if dense, ok := resource.Elements(f.c, op); ok {
			value = dense
		}
	}
	switch value := value.(type) {
	case *ir.DenseElementsAttr:
		if value.Splat() {
			f.set(op.Result(0), llvm.Splat(t, value.At(0)))
		} else {
			f.setConstant(op.Result(0), llvm.Vector(t, value.At), llvm.Lanes(t))
		}
		return
	case *ir.SparseElementsAttr:
		if listed, ok := value.Values().(*ir.DenseElementsAttr); ok {
			lanes := make([]num.Value, llvm.Lanes(t))
			for _, entry := range value.Entries() {
				lanes[entry.Place] = listed.At(entry.Value)
			}
			f.setConstant(op.Result(0), llvm.Vector(t, func(i int) num.Value { return lanes[i] }), len(lanes))
			return
		}
	}
	f.refuse(op, "the file does not hold the numbers of its lanes")
}

func (f *body) broadcast(op *ir.Op) {
	l := f.layoutOf(op.Result(0).Type())
	f.set(op.Result(0), f.Broadcast(l.parts[0].typ, f.toLane(l, f.scalar(op, 0))))
}

// position returns the lane that op names in the vector that is its operand at place.
func (f *body) position(op *ir.Op, place int) llvm.Value {
	indices, _ := f.fillIn(vector.Position(op), op, place+1)
	lane := f.index(0)
	for dim, size := range op.Operand(place).Type().(*ir.VectorType).Shape() {
		lane = f.Sum(f.Product(lane, f.index(size)), indices[dim])
	}
	return lane
}

func (f *body) extractLane(op *ir.Op) {
	f.set(op.Result(0), f.fromLane(f.layoutOf(op.Operand(0).Type()), f.ExtractLane(f.scalar(op, 0), f.position(op, 0))))
}

func (f *body) insertLane(op *ir.Op) {
	f.set(op.Result(0), f.InsertLane(f.scalar(op, 1), f.toLane(f.layoutOf(op.Operand(1).Type()), f.scalar(op, 0)), f.position(op, 1)))
}

func (f *body) bitcastLanes(op *ir.Op) {
	from, to := f.layoutOf(op.Operand(0).Type()), f.layoutOf(op.Result(0).Type())
	x, t := f.scalar(op, 0), to.parts[0].typ
	if llvm.Lanes(x.Type())*from.laneWidth != llvm.Lanes(t)*to.laneWidth {
		f.refuse(op, "%v and %v have different sizes on this target", op.Operand(0).Type(), op.Result(0).Type())
		return
	}
	// LLVM 22 folds the bitcast of a constant wrongly unless one width divides the other.
	if !from.isPadded() && !to.isPadded() && max(from.laneWidth, to.laneWidth)%min(from.laneWidth, to.laneWidth) == 0 {
		f.set(op.Result(0), f.Bitcast(x, t))
		return
	}
	var result llvm.Value = llvm.Poison(t)
	for i := range llvm.Lanes(t) {
		lane := f.Bitcast(f.bitsFrom(from, x, i*to.laneWidth, to.laneWidth), to.lane.parts[0].typ)
		result = f.InsertLane(result, f.toLane(to, lane), f.index(int64(i)))
	}
	f.set(op.Result(0), result)
}

// bitsFrom gives a run of the bits of a vector whose lanes lie side by side, the first lowest.
func (f *body) bitsFrom(l *layout, x llvm.Value, start, width int) llvm.Value {
	run := llvm.Int(llvm.IntType(width), 0)
	for i := start / l.laneWidth; i*l.laneWidth < start+width; i++ {
		lane, ahead := f.Bitcast(f.fromLane(l, f.ExtractLane(x, f.index(int64(i)))), llvm.IntType(l.laneWidth)), int64(i*l.laneWidth-start)
		piece := f.Resize(num.ExtU, f.With(num.ShrU, lane, max(-ahead, 0)), run.Type())
		run = f.Binary(num.Or, run, f.With(num.Shl, piece, max(ahead, 0)))
	}
	return run
}

func (f *body) shuffle(op *ir.Op) {
	x, y, mask := f.scalar(op, 0), f.scalar(op, 1), vector.ShuffleMask(op)
	inFirst, longer := int64(llvm.Lanes(x.Type())), max(llvm.Lanes(x.Type()), llvm.Lanes(y.Type()))
	picks := make([]int64, llvm.Lanes(f.layoutOf(op.Result(0).Type()).parts[0].typ))
	row := len(picks) / len(mask)
	for i := range picks {
		if picks[i] = mask[i/row]*int64(row) + int64(i%row); picks[i] >= inFirst {
			picks[i] += int64(longer) - inFirst
		}
	}
	f.set(op.Result(0), f.Shuffle(f.lengthen(x, longer), f.lengthen(y, longer), picks))
}

// lengthen adds lanes of poison.
func (f *body) lengthen(x llvm.Value, lanes int) llvm.Value {
	if llvm.Lanes(x.Type()) == lanes {
		return x
	}
	picks := slices.Repeat([]int64{vector.Poisoned}, lanes)
	for i := range llvm.Lanes(x.Type()) {
		picks[i] = int64(i)
	}
	return f.Shuffle(x, llvm.Poison(x.Type()), picks)
}

func (f *body) typeCast(op *ir.Op) {
	source := f.operand(op, 0)
	if !memRefType(op.Result(0)).Static() {
		f.refuse(op, "its result must have a static shape")
		return
	}
	f.setEach(op.Result(0), func(i int, _ *part) llvm.Value { return source[i] })
}
