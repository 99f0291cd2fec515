package scf

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// expandFor tests the loop at the bottom, so that an iteration takes one jump.
func expandFor(x *ir.Expansion, op *ir.Op) bool {
	b, loop, body := &x.Builder, boundsOf(op), op.Region(0).Entry()
	// Emitted code cannot report a memref that outlives its iteration, so it lets that one live.
	scoped := (x.Checked || !carriesMemRef(op)) && usesStack(op)

	// Without a guard there is one way out, and the exit needs no arguments.
	guarded, inits := !loop.alwaysRuns(), op.OperandGroup(numBounds)
	var out exit
	if guarded {
		out = exitOf(x, op)
	} else {
		out = exit{op, x.SplitAfter(op)}
	}
	x.InlineRegion(op.Region(0), out.block)

	var limit *ir.Value
	if !loop.neverWraps() {
		limit = loop.lastStart(b)
	}
	in := checkStep(x, loop, cf.To(body, prepend(loop.lower, inits)...))
	if guarded {
		cf.Branch(b, arith.Cmp(b, loop.below(), loop.lower, loop.upper), in, out.with(inits))
	} else {
		cf.Jump(b, in)
	}

	x.AtStart(body)
	prim.Spend(x, prim.Iteration)
	var mark *ir.Value
	if scoped {
		mark = prim.Mark(b)
	}
	carried := prim.Retire(x, body.Last())
	if scoped {
		x.Op(prim.StackRelease, mark)
	}
	next, more := loop.advance(x, body.Args()[0], limit)
	again := cf.To(body, prepend(next, carried)...)
	if guarded {
		cf.Branch(b, more, again, out.with(carried))
		out.finish(x)
	} else {
		cf.Branch(b, more, again, cf.To(out.block))
		x.Replace(op, carried...)
	}
	return true
}

func prepend(first *ir.Value, rest []*ir.Value) []*ir.Value {
	return slices.Concat([]*ir.Value{first}, rest)
}

// lastStart builds upper - step, held at lower so that it cannot wrap. An
// iteration has a successor exactly when it starts below that.
func (b bounds) lastStart(in *ir.Builder) *ir.Value {
	extent := arith.Binary(in, arith.SubI, b.upper, b.lower)
	return arith.Binary(in, arith.SubI, b.upper, arith.Binary(in, arith.MinUI, b.step, extent))
}

// advance builds the next induction value, and whether the loop goes on to it.
// limit is nil if the loop never wraps.
func (b bounds) advance(x *ir.Expansion, current, limit *ir.Value) (next, more *ir.Value) {
	if limit != nil {
		// Comparing first lets current and next share a register.
		more = arith.Cmp(&x.Builder, b.below(), current, limit)
		return arith.Binary(&x.Builder, arith.AddI, current, b.step), more
	}
	next = arith.Binary(&x.Builder, arith.AddI, current, b.step)
	if !x.Checked {
		next.Op().SetProperty(0, x.Context().EnumAttr(arith.OverflowAttr, uint64(b.noWrap()/num.NSW)))
	}
	return next, arith.Cmp(&x.Builder, b.below(), next, b.upper)
}

// checkStep returns a way into the body that passes a check of the step, where one is needed.
func checkStep(x *ir.Expansion, loop bounds, body cf.Target) cf.Target {
	if _, positive := loop.positiveStep(); positive || !x.Checked {
		return body
	}
	b, point := &x.Builder, x.Point()
	check := x.NewBlock(body.Block.Region())
	check.MoveTo(body.Block.Region(), body.Block)
	x.AtEnd(check)
	positive := arith.Cmp(b, loop.below(), arith.Int(b, loop.step.Type(), 0), loop.step)
	prim.Require(x, positive, diag.InvalidStep, "the step of this loop is {}, but must be positive", loop.step)
	cf.Jump(b, body)
	x.At(point)
	return cf.To(check)
}

func carriesMemRef(loop *ir.Op) bool {
	for i := range loop.NumResults() {
		if _, ok := loop.Result(i).Type().(*ir.MemRefType); ok {
			return true
		}
	}
	return false
}

// usesStack looks for a memref.alloca that no scope inside op frees. It stays
// out of those scopes, so a nest of loops has each op looked at once.
func usesStack(op *ir.Op) bool {
	for _, region := range op.Regions() {
		for block := region.Entry(); block != nil; block = block.Next() {
			for nested := block.First(); nested != nil; nested = nested.Next() {
				if nested.Name() == "memref.alloca" || !nested.Has(ir.AllocationScope) && usesStack(nested) {
					return true
				}
			}
		}
	}
	return false
}

func expandParallel(x *ir.Expansion, op *ir.Op) bool {
	if ragged(op) {
		return false
	}
	body := op.Region(0).Entry()
	reduce, rank := body.Last(), len(body.Args())
	grid := make([]bounds, rank)
	for i := range grid {
		grid[i] = bounds{lower: op.Operand(i), upper: op.Operand(rank + i), step: op.Operand(2*rank + i)}
	}
	results, point, carried := nest(x, grid, op.OperandGroup(numBounds))
	prim.Spend(x, prim.Iteration)
	x.InlineBlock(body, point...)
	reduced := make([]*ir.Value, len(carried))
	for i, region := range reduce.Regions() {
		reduced[i] = splice(x, region.Entry(), carried[i], reduce.Operand(i))[0]
	}
	x.Op(Yield, reduced...)
	prim.Retire(x, reduce)
	x.Replace(op, results...)
	return true
}

// expandForall runs the points in order, each on the shared tensors that the one before it left.
func expandForall(x *ir.Expansion, op *ir.Op) bool {
	k, body := extent.Calculator{X: x}, op.Region(0).Entry()
	terminator, rank := body.Last(), len(staticBounds(op, 0))
	var lists [numBounds][]*ir.Value
	for slot := range lists {
		lists[slot] = k.Indices(extent.List(op, slot, slot))
	}
	grid := make([]bounds, rank)
	for i := range grid {
		grid[i] = bounds{lower: lists[0][i], upper: lists[1][i], step: lists[2][i]}
	}
	if rank == 0 { // such a grid has one point
		one := k.Index(extent.Fixed(1))
		grid = []bounds{{lower: k.Index(extent.Fixed(0)), upper: one, step: one}}
	}
	results, point, shared := nest(x, grid, op.OperandGroup(numBounds))
	prim.Spend(x, prim.Iteration)
	x.InlineBlock(body, slices.Concat(point[:rank], shared)...)
	updated := slices.Clone(shared)
	for write := range terminator.Region(0).Entry().Ops() {
		combine, _ := Combining.Of(write.Def())
		i := slices.Index(shared, write.Operand(1))
		x.Pos, x.Loc, x.Synthetic = write.Pos(), write.Loc(), write.Synthetic()
		updated[i] = combine(&x.Builder, write, updated[i])
	}
	x.Pos, x.Loc, x.Synthetic = op.Pos(), op.Loc(), true
	x.Op(Yield, updated...)
	prim.Retire(x, terminator)
	x.Replace(op, results...)
	return true
}

// nest builds a scf.for for each dimension of grid, and leaves the builder in the innermost,
// which is empty. It returns the results of the outermost loop, and what the innermost has.
func nest(x *ir.Expansion, grid []bounds, inits []*ir.Value) (results, point, carried []*ir.Value) {
	// Only the innermost loop spends fuel, so the outer ones must not run without it.
	outer := &grid[0]
	for _, inner := range grid[1:] {
		if !inner.alwaysRuns() {
			runs := arith.Cmp(&x.Builder, num.SLT, inner.lower, inner.upper)
			outer.upper = x.Value(arith.Select, x.Context().Index(), runs, outer.upper, outer.lower)
		}
	}
	types := ir.TypesOf(inits)
	point, carried = make([]*ir.Value, len(grid)), inits
	for i, loop := range grid {
		region := x.NewRegion(For)
		block := x.NewBlock(region, x.Context().Index())
		x.AddArgs(block, types...)
		built := x.Build(For, &ir.Spec{
			Operands: append([]*ir.Value{loop.lower, loop.upper, loop.step}, carried...),
			Results:  types,
			Regions:  []*ir.Region{region},
		})
		if i == 0 {
			results = built.Results()
		} else {
			x.Op(Yield, built.Results()...)
		}
		point[i], carried = block.Args()[0], block.Args()[1:]
		x.AtEnd(block)
	}
	return results, point, carried
}
