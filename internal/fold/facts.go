package fold

import (
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/fold/partial"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// What a function returns is worked out for any arguments, and what it is given only
// changes its text. So no fact depends on itself, and the passes come to an end.

// analyze runs the abstract interpreter on the present function, and keeps what its calls pass.
func (f *folder) analyze(arguments []ranges.Range) *abstract.Facts {
	u := f.unit
	facts := f.analyzer.Function(f.ctx, u.op, arguments)
	u.arguments, u.passes = arguments, nil
	for _, call := range facts.Calls {
		if call.Callee.Visibility() == ir.Private && slices.ContainsFunc(call.Arguments, isNarrow) {
			if u.passes == nil {
				u.passes = map[*ir.Op][]ranges.Range{}
			}
			u.passes[call.Op] = slices.Clone(call.Arguments)
		}
	}
	return facts
}

func isNarrow(r ranges.Range) bool { return !r.IsFull() }

func (f *folder) resultsOf(callee *ir.Op) []ranges.Range {
	if u := f.settled(callee); u != nil {
		return u.results
	}
	return nil
}

// applyFacts goes backwards, so that a use which is given another value also gets what that is found to equal.
func (f *folder) applyFacts(facts *abstract.Facts) (changed bool) {
	entry := f.unit.op.Region(0).Entry()
	start := entry.First()
	for start.Has(ir.ConstantLike) { // an equal one that is there already keeps its name
		start = start.Next()
	}
	for _, known := range slices.Backward(facts.Equalities) {
		v, same := known.Value, known.Other
		if known.Constant != nil {
			f.quiet.At(ir.Point{Block: entry, Before: start})
			f.quiet.Pos, f.quiet.Loc = remark.Where(v), nil
			same = partial.Constant(&f.quiet.Builder, known.Constant, v.Type())
		}
		if same == nil || same == v {
			continue
		}
		if !replaceUses(v, known.User, same) {
			if known.Constant != nil {
				same.Op().Erase()
			}
			continue
		}
		if changed = true; f.log != nil && known.User == nil {
			f.remarkOnFact(v, same)
		}
	}
	return changed
}

// replaceUses replaces those by one user, or all for nil, and reports whether there were any.
func replaceUses(v *ir.Value, user *ir.Op, same *ir.Value) (replaced bool) {
	if user == nil {
		replaced = v.Used()
		v.ReplaceUses(same)
		return replaced
	}
	for i := range user.NumOperands() {
		if user.Operand(i) == v {
			user.Use(i).Set(same)
			replaced = true
		}
	}
	return replaced
}

func (f *folder) remarkOnFact(v, same *ir.Value) {
	f.log.Add(remark.Remark{Kind: remark.Folded, Pos: remark.Where(v), Message: remark.Name(f.Context(), v) + " is always " + f.show(same)})
}

// downwards tells each function that only calls can reach what they may pass.
func (m *moduleFolder) downwards() error {
	return m.order.Downwards(m.ctx, func(group effects.Group) error {
		for _, op := range group.Functions {
			u := m.units[op]
			arguments := m.argumentsOf(u)
			if slices.Equal(arguments, u.arguments) {
				continue
			}
			f := m.folder()
			f.unit, f.log = u, u.log
			if f.applyFacts(f.analyze(arguments)) {
				f.quiet.Mend(op.Region(0))
				u.edit()
			}
			f.unit = nil
			m.folders.Put(f)
		}
		return nil
	})
}

// argumentsOf joins what a function's calls pass. It returns nil if that may be anything.
func (m *moduleFolder) argumentsOf(u *unit) (joined []ranges.Range) {
	if u.op.Region(0).Empty() || !m.closed(u.op) {
		return nil
	}
	var own []*ir.Op
	for _, call := range m.sites[u.op] {
		switch caller := m.callerOf(call); {
		case caller == u:
			own = append(own, call)
		case caller == nil || caller.level <= u.level || caller.passes[call] == nil:
			return nil
		case joined == nil:
			joined = slices.Clone(caller.passes[call])
		default:
			for i, passed := range caller.passes[call] {
				joined[i] = joined[i].Join(passed)
			}
		}
	}
	// Its own calls add nothing where they only hand an argument on.
	for i := range joined {
		param := u.op.Region(0).Entry().Args()[i]
		if slices.ContainsFunc(own, func(call *ir.Op) bool { return call.Def() != function.Call || call.Operand(i) != param }) {
			joined[i] = ranges.Full(joined[i].Width())
		}
	}
	if !slices.ContainsFunc(joined, isNarrow) {
		return nil
	}
	return joined
}
