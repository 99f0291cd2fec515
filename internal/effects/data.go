package effects

import (
	"context"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Data owns its memory, which is followed like any other. A memref, a pointer or a function
// in it is not followed: one that goes in is kept, and one that comes out may be any.

// isDataOp reports whether op may put a value into data, or take one out.
func isDataOp(op *ir.Op) bool {
	dialect := op.Def().Dialect()
	return dialect == data.Dialect.Name || dialect == own.Dialect.Name || dialect == dyn.Dialect.Name
}

// entersData reports whether op may keep a reference to the memory of its operand v.
func entersData(op *ir.Op, v *ir.Value) bool { return data.IsAlias(v.Type()) && isDataOp(op) }

// grows reports whether op may allocate in what it is lent mutably. That memory, and any
// owner that op moves there, then goes wherever the lender does.
func grows(op *ir.Op) bool {
	return op.Def().Effects&(ir.Allocates|ir.Writes) == ir.Allocates|ir.Writes && op.NumOperands() > 0 &&
		own.KindOf(op.Operand(0).Type()) == own.Mut && isDataOp(op)
}

// usageInData corrects what op does to operand i.
func (s *scanner) usageInData(op *ir.Op, i int, stated usage) usage {
	switch v := op.Operand(i); {
	case entersData(op, v):
		return stated | kept
	case own.IsDrop(op): // what ends there, if anything, is for eachDrop to say
		return stated &^ usage(Free)
	case s.whole && (op.Def() == data.Set || op.Def() == data.Take): // a move, which touches nothing that the value holds
		return stated &^ usage(Read|Write)
	case !grows(op):
		return stated
	case i == 0:
		return stated | usage(Alloc.On(Host))
	default:
		return stated &^ kept
	}
}

// isCopy reports whether v is an owner that was copied from an operand.
func isCopy(v *ir.Value) bool {
	def := definer(v).Def()
	return (def == own.Copy || def == data.Field || def == data.Get || def == data.ListGet) && own.KindOf(v.Type()) == own.Owner
}

// followCopy leaves out the original, which nothing done to a copy changes. A retained one does live on in it.
func (s *scanner) followCopy(v *ir.Value, from func(*ir.Value)) source {
	if s.moving&(anyResult|kept) != 0 {
		from(v.Op().Operand(0))
	}
	return source{fresh: when(!own.IsCounted(v.Type()), Alloc.On(Host))}
}

// implicit is what the stages will add at one op, so that a function has the same effects before and after them.
type implicit struct {
	retained []*ir.Value
	drops    []handles.Drop
}

func findImplicit(ctx context.Context, c *ir.Context, symbols *ir.Symbols, functions []*ir.Op) (map[*ir.Op]implicit, error) {
	retained, drops := make([][]*ir.Use, len(functions)), make([][]handles.Drop, len(functions))
	err := parallel.Each(ctx, functions, func() func(int, *ir.Op) error {
		reader := handles.NewReader(c, symbols)
		return func(i int, fn *ir.Op) error {
			retained[i], drops[i] = reader.Implicit(fn)
			return nil
		}
	})
	byOp := map[*ir.Op]implicit{}
	for i := range functions {
		for _, use := range retained[i] {
			at := byOp[use.User()]
			byOp[use.User()] = implicit{append(at.retained, use.Value()), at.drops}
		}
		for _, drop := range drops[i] {
			at := byOp[drop.At]
			byOp[drop.At] = implicit{at.retained, append(at.drops, drop)}
		}
	}
	return byOp, err
}

// mayDrop is false of arithmetic, unless that may be declared to fail.
func mayDrop(op *ir.Op) bool { return op.Def().Compute == nil || op.Attrs() != nil }

// eachDrop calls found for each drop at op, stated or not, with the type of the part of the owner that ends.
func eachDrop(op *ir.Op, unstated map[*ir.Op]implicit, found func(handles.Drop, ir.Type)) {
	switch def := op.Def(); {
	case def == own.Assign, def == data.Set && unstated == nil:
		found(handles.Drop{Owner: op.Operand(1), At: op}, op.Operand(0).Type())
	case def == data.With:
		found(handles.Drop{Owner: op.Operand(0), At: op}, op.Operand(1).Type())
	case own.IsDrop(op) && (unstated == nil || !own.IsVariable(op.Operand(0).Type())):
		found(handles.Drop{Owner: op.Operand(0), At: op, Failing: own.IsFailing(op)}, op.Operand(0).Type())
	case unstated != nil:
		for _, drop := range unstated[op].drops {
			found(drop, drop.Owner.Type())
		}
	}
}

// readDestructors adds those that op may run. By name, it adds both kinds for
// what op makes or drops, since the interpreter takes them along with the type.
func (g *graph) readDestructors(b *body, op *ir.Op) {
	add := func(t ir.Type, failing bool) {
		names := data.Destructors(t, failing)
		if g.byName {
			names = slices.Concat(names, data.Destructors(t, !failing))
		}
		for _, name := range names {
			b.named = append(b.named, g.symbols.Resolve(op, name))
		}
	}
	eachDrop(op, g.implicit, func(drop handles.Drop, t ir.Type) { add(t, drop.Failing) })
	for i := range op.NumResults() {
		if t, ok := op.Result(i).Type().(*ir.DialectType); ok && g.byName {
			add(own.OwnerOf(t), false)
		}
	}
}

// ownership adds what op does by retaining and by dropping.
func (s *scanner) ownership(op *ir.Op) {
	if !s.whole && !s.lent && takesData(op, func(v *ir.Value) bool { return !s.inside(v) }) {
		s.found.outside |= usage(Free.On(Host))
	}
	for _, v := range s.implicit[op].retained {
		s.use(v, usage(Read.On(Host)), cause{op: op})
	}
	eachDrop(op, s.implicit, func(drop handles.Drop, t ir.Type) {
		if own.CapabilitiesOf(t).Ending(drop.Failing) != own.Trivial {
			s.use(drop.Owner, usage(Free.On(Host)), cause{op: op})
		}
		for _, name := range data.Destructors(t, drop.Failing) {
			s.destructor(drop, s.symbols.Resolve(op, name))
		}
	})
}

// destructor adds what fn does. The drop has no owner if that is the error of a failure.
func (s *scanner) destructor(drop handles.Drop, fn *ir.Op) {
	if fn == nil || s.callee(fn) == nil {
		s.unknown(drop.At)
		return
	}
	callee := s.callee(fn)
	s.record(noArg, callee.outside, cause{drop.At, callee, noArg})
	for i, field := range function.Type(fn).Inputs() {
		if why := (cause{drop.At, callee, i}); data.IsAlias(field) || drop.Owner == nil {
			s.record(noArg, callee.args[i], why)
		} else {
			s.use(drop.Owner, callee.args[i]&^anyResult, why)
		}
	}
}

// takesData reports whether op consumes data. Without op, that would be dropped.
func takesData(op *ir.Op, outer func(*ir.Value) bool) bool {
	for i := range op.NumOperands() {
		if v := op.Operand(i); own.Consumes(op, i) && !own.IsArray(v.Type()) && outer(v) {
			return true
		}
	}
	return false
}
