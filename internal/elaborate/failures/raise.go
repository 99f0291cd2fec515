package failures

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// failure is what is in hand where an op has failed. Parts are built only if they are wanted.
type failure struct {
	// value is nil if the error is the message.
	value   *ir.Value
	message string
	// traceback is nil if it starts here.
	traceback *ir.Value
}

// raise ends the builder's block with a failure. The clean-up comes later.
func (l *lowering) raise(f failure, s *site) {
	l.rare[l.Point().Block] = true
	if s.Aborts {
		l.abort(f)
		return
	}
	to := l.landingOf(s)
	var args []*ir.Value
	switch {
	case !to.takesError:
		l.discard(f.value)
	case f.value == nil:
		args = append(args, data.BuildString(&l.Builder, f.message))
	default:
		args = append(args, f.value)
	}
	if to.takesTraceback {
		args = append(args, l.addFrame(f.traceback))
	} else {
		l.discard(f.traceback)
	}
	l.failures[cf.Jump(&l.Builder, cf.To(to.block, args...))] = to
}

func (l *lowering) discard(v *ir.Value) {
	if v != nil && isDroppable(v) {
		own.BuildDrop(&l.Builder, own.Drop, v, true)
	}
}

func (l *lowering) landingOf(s *site) *landing {
	switch {
	case s.Handler != nil:
		return l.landings[s.Handler]
	case s.Catcher != nil:
		return l.landings[s.Catcher.Region(0)]
	case l.landings[l.body] == nil:
		point, pos, loc := l.Point(), l.Pos, l.Loc
		l.Before(l.fn)
		l.landings[l.body] = l.buildExit()
		l.At(point)
		l.Pos, l.Loc = pos, loc
	}
	return l.landings[l.body]
}

// buildExit makes the block in which the function fails as it has declared.
func (l *lowering) buildExit() *landing {
	b, how, results := &l.Builder, l.conventions[l.fn], function.Type(l.fn).Results()
	exit := &landing{block: l.NewBlock(l.body), takesError: how.Kind == fail.Panics, takesTraceback: l.traced[l.fn]}
	l.AtEnd(exit.block)
	if how.Kind == fail.Panics {
		carried := exit.block.AddArg(how.Error)
		if exit.takesTraceback {
			carried = packTuple(b, carried, exit.block.AddArg(fail.Traceback(l.c)))
		}
		l.Op(function.Return, data.BuildVariant(b, l.outcomeOf(l.fn, results), data.Err, carried))
		return exit
	}
	values := make([]*ir.Value, len(results))
	for i, t := range results {
		switch {
		case i == len(results)-1 && how.Value != nil:
			values[i] = l.reserved(how.Value)
		case ir.AnySignlessOrIndex.Allows(t) || ir.AnyFloat.Allows(t):
			values[i] = arith.Const(b, l.c.NumberAttr(t, num.Value{}))
		default:
			values[i] = l.Value(ub.Poison, t)
		}
	}
	l.Op(function.Return, values...)
	return exit
}
