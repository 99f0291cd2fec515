package fold

import (
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/ir"
)

// shapeSignatures gives each function that only calls can reach the sizes that they all pass, and those that it always returns.
// A tensor may go round through calls and loops, so all the channels are solved together.
func (m *moduleFolder) shapeSignatures() error {
	var callees, involved []*unit
	var all channels
	seen := map[*unit]bool{}
	involve := func(u *unit) {
		if !seen[u] {
			seen[u], involved = true, append(involved, u)
		}
	}
	for _, u := range m.live {
		if !m.mayNarrow(u.op) {
			continue
		}
		callees = append(callees, u)
		involve(u)
		all.ofSignature(u.op, m.sites[u.op])
		for _, call := range m.sites[u.op] {
			involve(m.callerOf(call))
		}
	}
	for _, u := range involved {
		all.within(u.op)
	}
	shapes, r := all.solve(), ir.NewRewriter(m.c, nil)
	for _, c := range all {
		if c.narrow(r, shapes.of) {
			for _, s := range c.senders {
				m.callerOf(s.op).edit()
			}
			for _, v := range c.receivers {
				m.callerOf(v.Block().Last()).edit()
			}
		}
	}
	for _, u := range callees {
		call := m.sites[u.op][0]
		function.SetType(m.c, u.op, m.c.FunctionType(ir.TypesOf(call.Operands()), ir.TypesOf(call.Results())))
	}
	return nil
}

func (m *moduleFolder) mayNarrow(fn *ir.Op) bool {
	signature, calls := function.Type(fn), m.sites[fn]
	return (slices.ContainsFunc(signature.Inputs(), hasDynamicSize) || slices.ContainsFunc(signature.Results(), hasDynamicSize)) &&
		!fn.Region(0).Empty() && len(calls) > 0 && m.closed(fn) &&
		!slices.ContainsFunc(calls, func(call *ir.Op) bool { return m.callerOf(call) == nil })
}

func (cs *channels) ofSignature(fn *ir.Op, calls []*ir.Op) {
	var returns []*ir.Op
	for block := range fn.Region(0).Blocks() {
		if block.Last().Def() == function.Return {
			returns = append(returns, block.Last())
		}
	}
	results := make([][]*ir.Value, len(calls))
	for i, call := range calls {
		results[i] = call.Results()
	}
	cs.add(calls, fn.Region(0).Entry().Args())
	cs.add(returns, results...)
}

// shapes has, for each tensor that was reached, the sizes common to all that it may be.
type shapes map[*ir.Value][]int64

func (s shapes) of(v *ir.Value) []int64 {
	if shape, ok := s[v]; ok {
		return shape
	}
	return statedShape(v)
}

// solve starts from the tensors of which only the type is known, and follows them as far as they keep their sizes.
func (cs channels) solve() shapes {
	heirs, met := map[*ir.Value][]*ir.Value{}, map[*ir.Value]bool{}
	var unexplored, pending []*ir.Value
	flows := func(from *ir.Value, to ...*ir.Value) {
		heirs[from], unexplored = append(heirs[from], to...), append(unexplored, from)
	}
	for _, c := range cs {
		// The first receiver stands for the channel, so that its edges do not multiply.
		for _, s := range c.senders {
			flows(s.op.Operand(s.operand), c.receivers[0])
		}
		flows(c.receivers[0], c.receivers[1:]...)
		for _, v := range c.receivers {
			met[v] = true
		}
	}
	found := shapes{}
	for ; len(unexplored) > 0; unexplored = unexplored[1:] {
		v := unexplored[0]
		if met[v] {
			continue
		}
		if met[v] = true; hasDynamicSize(v.Type()) && tensor.SizedLike(v) != nil {
			flows(tensor.SizedLike(v), v)
		} else {
			found[v], pending = statedShape(v), append(pending, v)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, heir := range heirs[pending[0]] {
			shape := slices.Clone(found[pending[0]])
			for dim, size := range statedShape(heir) {
				if size != ir.Dynamic {
					shape[dim] = size
				}
			}
			earlier, reached := found[heir]
			if reached {
				shape = common(shape, earlier)
			}
			if !reached || !slices.Equal(shape, earlier) {
				found[heir], pending = shape, append(pending, heir)
			}
		}
	}
	return found
}
