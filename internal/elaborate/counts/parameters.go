package counts

import (
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

type parameter struct {
	fn    *ir.Op
	index int
}

// inferBorrowed starts from all that might be borrowed and strikes out, so that
// a parameter which a recursion only hands round stays among them.
func (s *stage) inferBorrowed(module *ir.Op) {
	s.borrowed, s.receivers = map[parameter]bool{}, map[*ir.Use]parameter{}
	var candidates []parameter
	for _, fn := range s.functions {
		// A returned borrow keeps each borrowed argument alive, which the callers have not been checked for.
		returnsBorrow := slices.ContainsFunc(function.Type(fn).Results(), func(t ir.Type) bool { return own.KindOf(t).IsBorrow() })
		if fn.Visibility() != ir.Private || fn.Region(0).Empty() || returnsBorrow {
			continue
		}
		for i, t := range function.Type(fn).Inputs() {
			if own.IsCounted(t) && isUnobserved(t) {
				candidates = append(candidates, parameter{fn, i})
			}
		}
	}
	if len(candidates) == 0 {
		return
	}
	onlyCalled := s.surveyCalls(module)
	var owned []parameter
	passers := map[parameter][]parameter{}
	for _, p := range candidates {
		s.borrowed[p] = true
	}
	for _, p := range candidates {
		passes := func(to parameter) { passers[to] = append(passers[to], p) }
		if !onlyCalled(p.fn) || !s.isOnlyRead(p.fn.Region(0).Entry().Args()[p.index], passes) {
			owned = append(owned, p)
		}
	}
	for len(owned) > 0 {
		p := owned[len(owned)-1]
		if owned = owned[:len(owned)-1]; s.borrowed[p] {
			delete(s.borrowed, p)
			owned = append(owned, passers[p]...)
		}
	}
}

// surveyCalls finds the receivers, and returns a test of whether some function calls fn directly, and nothing else names it.
func (s *stage) surveyCalls(module *ir.Op) func(fn *ir.Op) bool {
	called, named := map[*ir.Op]bool{}, map[string]bool{}
	names := mention.NewScanner(func(name string) { named[name] = true })
	for op := range module.Walk() {
		if op.Def() == function.Call && op.Isolation().Def() == function.Func {
			callee := s.symbols.Resolve(op, function.Callee(op))
			called[callee] = true
			for i := range op.NumOperands() {
				if own.IsCounted(op.Operand(i).Type()) {
					s.receivers[op.Use(i)] = parameter{callee, i}
				}
			}
			if op.Attrs() == nil {
				continue // its types are those of its callee
			}
			names.Attr(op.Attrs())
		} else {
			names.Op(op)
		}
	}
	return func(fn *ir.Op) bool {
		name, _ := fn.SymbolName()
		return called[fn] && !named[name] && !names.Unreadable
	}
}

func (s *stage) restateSignatures() {
	for _, fn := range s.functions {
		if old := function.Type(fn); !fn.Region(0).Empty() && len(s.borrowed) > 0 {
			signature := s.c.FunctionType(ir.TypesOf(fn.Region(0).Entry().Args()), old.Results())
			fn.SetPropertyNamed("function_type", s.c.TypeAttr(signature))
		}
	}
}

// lendArguments lends the owners that a call used to take. One that the callee would
// have dropped is dropped right after it, so that no count stays higher than it did.
func (e *editor) lendArguments(call *ir.Op) {
	given := call.Operands()
	var lent []int
	taken := map[*ir.Value]bool{}
	for i, v := range given {
		if own.KindOf(v.Type()) != own.Owner {
			continue
		}
		if e.borrowed[e.receivers[call.Use(i)]] {
			lent = append(lent, i)
		} else {
			taken[v] = true
		}
	}
	// The copies that retain made stand right ahead of the call, so what they copy is still as it was.
	justCopied := map[*ir.Value]bool{}
	for op := call.Prev(); len(lent) > 0 && op != nil && op.Def() == own.Copy; op = op.Prev() {
		source := op.Operand(0)
		justCopied[op.Result(0)] = op.Result(0).OnlyUse() != nil && own.IsCounted(source.Type()) && !taken[source]
	}
	for _, i := range lent {
		v := given[i]
		e.Before(call)
		if call.Use(i).Set(own.BuildRef(&e.Builder, v)); justCopied[v] {
			e.retire(v.Op(), v.Op().Operand(0))
			continue
		}
		e.At(ir.Point{Block: call.Block(), Before: call.Next()})
		e.Op(own.Drop, v)
	}
}
