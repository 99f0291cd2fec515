package reduce

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
)

// A pass offers one kind of edit.
type pass struct {
	edits func(*editor) []edit
	// observes is set if the edits need the values that the program computes.
	observes bool
	// singly is set if the edits cannot be made together.
	singly bool
}

// passes has first those that remove the most for each run of the test.
var passes = []pass{
	{edits: eraseUnused},
	{edits: returnEarlier(true), singly: true},
	{edits: useObserved(first, false), observes: true},
	{edits: useObserved(first, true), observes: true},
	{edits: mergeConstants},
	{edits: useFiller(0)},
	{edits: bypass(0)},
	{edits: bypass(1)},
	{edits: bypass(2)},
	{edits: returnOther, singly: true},
	{edits: inlineRegions, singly: true, observes: true},
	{edits: callDirectly},
	{edits: inlineCalls, singly: true},
	{edits: jump, singly: true},
	{edits: joinBlocks, singly: true},
	{edits: dropBlockArgs, singly: true},
	{edits: dropResults, singly: true},
	{edits: dropParameters, singly: true},
	{edits: useObserved(last, false), observes: true},
	{edits: useObserved(last, true), observes: true},
	{edits: useFiller(1)},
	{edits: useEarlier},
	{edits: returnEarlier(false), singly: true},
	{edits: bypassConversions},
	{edits: dropDecorations},
	{edits: simplifyConstants(0)},
	{edits: simplifyConstants(1)},
}

func isLast(op *ir.Op) bool {
	return op.Has(ir.Terminator) || len(op.Successors()) > 0
}

func eraseUnused(e *editor) []edit {
	users := e.users()
	return e.eachOp(func(op *ir.Op) edit {
		if name, named := op.SymbolName(); op.Used() || isLast(op) || named && users[name] != nil {
			return nil
		}
		return func() { e.Erase(op) }
	})
}

// replace offers to erase each op that has users, and to give them what choose returns.
// It leaves an op for which choose has nothing.
func (e *editor) replace(choose func(op *ir.Op, t ir.Type) func() *ir.Value) []edit {
	return e.eachOp(func(op *ir.Op) edit {
		if !op.Used() || isLast(op) {
			return nil
		}
		makers := make([]func() *ir.Value, op.NumResults())
		for i, result := range op.Results() {
			if makers[i] = choose(op, result.Type()); makers[i] == nil && result.Used() {
				return nil
			}
		}
		return func() {
			for i, result := range op.Results() {
				if result.Used() && makers[i] != nil {
					result.ReplaceUses(makers[i]())
				}
			}
			e.Erase(op)
		}
	})
}

func useFiller(x int64) func(*editor) []edit {
	return func(e *editor) []edit {
		return e.replace(func(op *ir.Op, t ir.Type) func() *ir.Value {
			if isFiller(op) {
				return nil
			}
			return func() *ir.Value { return e.filler(t, x) }
		})
	}
}

// bypass replaces a result by the op's nth operand of its type.
func bypass(nth int) func(*editor) []edit {
	return func(e *editor) []edit {
		return e.replace(func(op *ir.Op, t ir.Type) func() *ir.Value {
			skip := nth
			for i, operand := range op.Operands() {
				if operand.Type() != t {
					continue
				}
				if skip--; skip < 0 {
					return func() *ir.Value { return op.Operand(i) }
				}
			}
			return nil
		})
	}
}

// bypassConversions replaces a result by an operand of another type, which users such as loads may not mind.
func bypassConversions(e *editor) []edit {
	return e.replace(func(op *ir.Op, t ir.Type) func() *ir.Value {
		if op.NumOperands() != 1 || op.Operand(0).Type() == t {
			return nil
		}
		return func() *ir.Value { return op.Operand(0) }
	})
}

// useEarlier replaces a result by the nearest value of its type.
func useEarlier(e *editor) []edit {
	const reach = 32
	return e.replace(func(op *ir.Op, t ir.Type) func() *ir.Value {
		if found := ofType(t, earlier(op, reach)); len(found) > 0 {
			return func() *ir.Value { return found[0] }
		}
		return nil
	})
}

// earlier returns the values that the given number of ops before op define
// or take as arguments, nearest first. A reach below zero has no limit.
func earlier(op *ir.Op, reach int) []*ir.Value {
	var found []*ir.Value
	for ; reach != 0 && op.Block() != nil; reach-- {
		if op.Prev() != nil {
			op = op.Prev()
			found = append(found, op.Results()...)
			continue
		}
		found = append(found, op.Block().Args()...)
		if op = op.Parent(); op.Has(ir.IsolatedFromAbove) {
			break
		}
	}
	return found
}

func ofType(t ir.Type, values []*ir.Value) []*ir.Value {
	return slices.DeleteFunc(values, func(v *ir.Value) bool { return v.Type() != t })
}

// returnEarlier makes a terminator pass on an earlier value, which cuts off the end of a
// long chain. The distances double, so that a good one is found as by a binary search.
// It offers either the last terminator of the module, which is usually the one to try first, or the others.
func returnEarlier(final bool) func(*editor) []edit {
	return func(e *editor) (edits []edit) {
		const near = 64
		exits, reach := slices.DeleteFunc(slices.Collect(e.root.Walk()), func(op *ir.Op) bool { return !isLast(op) }), near
		if others := max(len(exits)-1, 0); final {
			exits, reach = exits[others:], -1
		} else {
			exits = exits[:others]
		}
		for _, op := range exits {
			for i, operand := range op.Operands() {
				found := ofType(operand.Type(), earlier(op, reach))
				found = found[slices.Index(found, operand)+1:]
				for distance := 1; distance <= len(found); distance *= 2 {
					edits = append(edits, func() { op.Use(i).Set(found[distance-1]) })
				}
			}
		}
		return edits
	}
}

// decorations returns an edit for each thing that op may be valid without.
func decorations(op *ir.Op) (drops []func(*ir.Context)) {
	if op.Loc() != nil {
		drops = append(drops, func(*ir.Context) { op.SetLoc(nil) })
	}
	for block := range blocksOf(op) {
		for i := range block.Args() {
			if block.ArgLoc(i) != nil {
				drops = append(drops, func(*ir.Context) { block.SetArgLoc(i, nil) })
			}
		}
	}
	for i, property := range op.Def().Properties {
		if op.Property(i) != nil && !property.Required() {
			drops = append(drops, func(*ir.Context) { op.SetProperty(i, nil) })
		}
	}
	for _, entry := range op.Attrs().Entries() {
		drops = append(drops, func(c *ir.Context) {
			rest := slices.DeleteFunc(slices.Clone(op.Attrs().Entries()), func(other ir.NamedAttr) bool { return other.Name == entry.Name })
			if op.SetAttrs(nil); len(rest) > 0 {
				op.SetAttrs(c.DictionaryAttr(rest))
			}
		})
	}
	return drops
}

func dropDecorations(e *editor) (edits []edit) {
	c := e.Context()
	extras := c.Extras(e.root)
	if kept := slices.DeleteFunc(slices.Clone(extras.Aliases), func(a ir.Alias) bool { return !isUsedData(a, e.module.Source()) }); len(kept) < len(extras.Aliases) {
		extras.Aliases = kept
		edits = append(edits, func() { c.SetExtras(c.Sources().Find(e.root.Pos()), extras) })
	}
	for op := range e.root.Walk() {
		for _, drop := range decorations(op) {
			edits = append(edits, func() { drop(c) })
		}
	}
	return edits
}

// mergeConstants keeps the first of a function's equal constants, and moves it to the start.
func mergeConstants(e *editor) []edit {
	type key struct {
		unit  *ir.Unit
		value ir.Attr
	}
	firsts := map[key]*ir.Op{}
	return e.eachOp(func(op *ir.Op) edit {
		if op.Def() != arith.Constant {
			return nil
		}
		k := key{op.Block().Region().Unit(), op.Property(0)}
		kept := firsts[k]
		if kept == nil {
			firsts[k] = op
			return nil
		}
		return func() {
			entry := kept.Isolation().Region(0).Entry()
			kept.MoveTo(entry, entry.First())
			e.Replace(op, kept.Result(0))
		}
	})
}

// complexity is 0 for the integer constant 0, 1 for 1, and 2 for any other.
func complexity(op *ir.Op) int {
	if integer, ok := op.Property(0).(*ir.IntegerAttr); ok && op.Def() == arith.Constant {
		if value := integer.Value(); value.Wide() == nil {
			return int(min(value.Bits(), 2))
		}
		return 2
	}
	return 0
}

func simplifyConstants(x int) func(*editor) []edit {
	return func(e *editor) []edit {
		return e.eachOp(func(op *ir.Op) edit {
			if complexity(op) <= x {
				return nil
			}
			return func() { e.Replace(op, e.filler(op.Result(0).Type(), int64(x))) } // with a name to match
		})
	}
}
