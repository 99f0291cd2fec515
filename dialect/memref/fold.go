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

func allocatedSizes(op *ir.Op) []Extent { return extent.Merge(typeOf(op.Result(0)).Shape(), op, 0) }

// subViewSizes relies on a view leaving out no dynamic size.
func subViewSizes(op *ir.Op) []Extent {
	return extent.Merge(typeOf(op.Result(0)).Shape(), op, op.OperandSpan(extent.SizeList+1).Start)
}

func windowSizes(op *ir.Op) []Extent { return extent.WindowList(op, extent.SizeList) }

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
