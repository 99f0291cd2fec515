package effects

import (
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/ir"
)

// failure adds what op does by failing. To a whole function that is a trap only if it aborts: else it is
// caught, or is part of the signature. One that leaves an op decides what runs next, so that op is not self-contained.
func (s *scanner) failure(op *ir.Op) {
	edge, fails := fail.EdgeOf(op, s.symbols)
	switch {
	case !fails:
		return
	case edge.Aborts:
		s.record(noArg, usage(Trap), cause{op: op})
	case !s.whole && !s.encloses(edge.Catcher):
		s.record(noArg, usage(Trap)|external, cause{op: op})
	}
	for _, name := range discarded(edge) {
		s.destructor(handles.Drop{At: op, Failing: true}, s.symbols.Resolve(op, name))
	}
	if edge.Check == nil {
		return
	}
	if fn := s.symbols.Resolve(op, edge.Check); fn != nil && s.callee(fn) != nil {
		s.record(noArg, s.callee(fn).outside, cause{op, s.callee(fn), noArg})
	} else {
		s.unknown(op)
	}
}

// discarded returns the destructors that run if nothing takes the error: a handler may not, nor may a function that fails by a value.
func discarded(edge fail.Edge) []*ir.SymbolRefAttr {
	switch {
	case edge.Error == nil || edge.Aborts:
		return nil
	case edge.Handler != nil:
		if caught, _ := fail.HandlerArgs(edge.Handler); caught != nil {
			return nil
		}
	case edge.Catcher != nil || fail.Declared(edge.Boundary).Kind == fail.Panics:
		return nil
	}
	return data.Destructors(edge.Error, true)
}

// readDiscarded adds the destructors of an error that op may raise.
func (g *graph) readDiscarded(b *body, op *ir.Op) {
	if g.implicit == nil { // which means that there is no data
		return
	}
	edge, _ := fail.EdgeOf(op, g.symbols)
	for _, name := range discarded(edge) {
		b.named = append(b.named, g.symbols.Resolve(op, name))
	}
}

// encloses reports whether op, which may be nil, is the scope or lies in it.
func (s *scanner) encloses(op *ir.Op) bool {
	return op != nil && (op == s.scope || s.blocks[op.Block().ID()].epoch == s.epoch)
}

// raises reports whether the op's only way to trap is to fail.
func raises(def *ir.OpDef) bool { return def == fail.Panic || def == fail.Unwrap }

// readCheck adds the function that may be called to see whether an op, or a call of a function, has failed.
func (g *graph) readCheck(b *body, declarer *ir.Op) {
	if declarer.Attrs() == nil {
		return
	}
	if check := fail.Declared(declarer).Check; check != nil {
		b.named = append(b.named, g.symbols.Resolve(declarer, check))
	}
}
