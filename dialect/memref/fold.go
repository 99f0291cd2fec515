package memref

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
)

type foldHook = func(c *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool

// unchangedIf folds a view to its source if their types are the same and it passes a further test, if any.
func unchangedIf(test func(*ir.Op) bool) foldHook {
	return func(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
		results[0].Value = op.Operand(0)
		return op.Operand(0).Type() == op.Result(0).Type() && (test == nil || test(op))
	}
}

// undoes folds op to its source, or to the source of inner, if that has the type of op's result.
func undoes(op, inner *ir.Op, results []ir.Folded) bool {
	source, t := op.Operand(0), op.Result(0).Type()
	if source.Type() != t && inner != nil {
		source = inner.Operand(0)
	}
	results[0].Value = source
	return source.Type() == t
}

func foldCast(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	return undoes(op, op.Operand(0).Producer(op.Def()), results)
}

func foldCollapseShape(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	inner := op.Operand(0).Producer(ExpandShape)
	if inner != nil && inner.Property(0) != op.Property(0) {
		inner = nil
	}
	return undoes(op, inner, results)
}

// uncast returns the source of the memref.cast that gives v, or else v.
func uncast(v *ir.Value) *ir.Value {
	if cast := v.Producer(Cast); cast != nil {
		return cast.Operand(0)
	}
	return v
}

func foldRank(c *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	t := typeOf(op.Operand(0))
	if !t.Ranked() {
		t = typeOf(uncast(op.Operand(0)))
	}
	results[0].Constant = c.IntAttr(c.Index(), int64(t.Rank()))
	return t.Ranked()
}

func foldDim(c *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool {
	dim, ok := constants[1].(*ir.IntegerAttr)
	if !ok {
		return false
	}
	size, ok := sizeOf(op.Operand(0), dim.Int64())
	if !ok {
		size, ok = sizeOf(uncast(op.Operand(0)), dim.Int64())
	}
	if results[0].Value = size.Value; ok && size.Known() {
		results[0].Constant = c.IntAttr(c.Index(), size.Static)
	}
	return ok
}

// sizeOf finds the size of a dimension in a memref's type, or in the op that made the memref.
func sizeOf(memref *ir.Value, dim int64) (Extent, bool) {
	shape, op := typeOf(memref).Shape(), memref.Op()
	switch {
	case dim < 0 || dim >= int64(len(shape)):
		return Extent{}, false
	case shape[dim] != ir.Dynamic:
		return extent.Fixed(shape[dim]), true
	case op == nil:
		return Extent{}, false
	}
	earlier := extent.CountDynamic(shape[:dim]...)
	switch op.Def() {
	case Alloc, Alloca:
		return extent.Computed(op.Operand(earlier)), true
	case Realloc:
		return extent.Computed(op.Operand(1)), true
	case View:
		return extent.Computed(op.Operand(2 + earlier)), true
	case SubView: // it leaves out no dynamic size
		return extent.Computed(op.Operand(op.OperandSpan(extent.SizeList+1).Start + earlier)), true
	case ReinterpretCast:
		return extent.WindowList(op, extent.SizeList)[dim], true
	case ExpandShape:
		return extent.Merge(extent.Entries(op, 1), op, 1)[dim], true
	}
	return Extent{}, false
}

// simplifyMetadata gives constants to the users of what the source's type states.
func simplifyMetadata(r *ir.Rewriter, op *ir.Op) bool {
	changed := false
	for i, entry := range staticLayout(typeOf(op.Operand(0))) {
		if result := op.Result(1 + i); entry != ir.Dynamic && result.Used() {
			r.ReplaceUses(result, arith.Int(&r.Builder, r.Context().Index(), entry))
			changed = true
		}
	}
	return changed
}

// bypassCasts makes an op use the source of a memref.cast that only forgets static facts.
func bypassCasts(operand int) func(*ir.Rewriter, *ir.Op) bool {
	return func(_ *ir.Rewriter, op *ir.Op) bool { return bypassCast(op.Use(operand)) }
}

func bypassCast(use *ir.Use) bool {
	source := uncast(use.Value())
	if source == use.Value() {
		return false
	}
	from, to := typeOf(source), typeOf(use.Value())
	if !isStrided(from) || !isStrided(to) || !slices.EqualFunc(staticLayout(to), staticLayout(from), extent.FollowsFrom) {
		return false
	}
	use.Set(source)
	return true
}

func simplifyCopy(r *ir.Rewriter, op *ir.Op) bool {
	source, target := op.Operand(0), op.Operand(1)
	if source == target {
		r.Erase(op)
		return true
	}
	// Behind the casts the sizes may plainly differ, which is valid only with the casts.
	return arith.CompatibleShapes(uncast(source).Type(), target.Type()) && bypassCast(op.Use(0)) ||
		arith.CompatibleShapes(source.Type(), uncast(target).Type()) && bypassCast(op.Use(1))
}

// eraseUnread erases an allocation that is only written and freed, with the ops and the views that do so.
func eraseUnread(r *ir.Rewriter, op *ir.Op) bool {
	doomed := []*ir.Op{op}
	for i := 0; i < len(doomed); i++ {
		if doomed[i].NumResults() == 0 {
			continue
		}
		for use := range doomed[i].Result(0).Uses() {
			if !onlyWrites(use) {
				return false
			}
			doomed = append(doomed, use.User())
		}
	}
	for _, user := range slices.Backward(doomed) {
		r.Erase(user)
	}
	return true
}

// onlyWrites reports whether an op writes or frees the memory of a use and does nothing else, or gives one view of it.
func onlyWrites(use *ir.Use) bool {
	switch user := use.User(); user.Def() {
	case Dealloc:
		return true
	case Copy:
		return use == user.Use(1)
	default:
		def := user.Def()
		if def.Effects == ir.Writes && user.NumResults()+len(user.Regions()) == 0 && len(def.Operands) > 1 {
			return def.Operands[1].Effects == ir.Writes && def.Operands[0].Effects == 0 && use == user.Use(1) // a store, of any dialect
		}
		return def.Dialect() == "memref" && def.Effects == ir.Pure && def.Trace != nil && user.NumResults() == 1 && use == user.Use(0)
	}
}

// inlineScope dissolves a memref.alloca_scope in which nothing can put memory on the stack.
func inlineScope(r *ir.Rewriter, op *ir.Op) bool {
	body := op.Region(0).Entry()
	for nested := range body.Ops() {
		if effects := nested.Def().Effects; effects == 0 || effects&(ir.Allocates|ir.Nested) != 0 {
			return false
		}
	}
	end := body.Last()
	if slices.ContainsFunc(end.Operands(), func(v *ir.Value) bool { return v.Op() == op }) {
		return false
	}
	r.InlineBlock(body)
	r.Replace(op, end.Operands()...)
	r.Erase(end)
	return true
}
