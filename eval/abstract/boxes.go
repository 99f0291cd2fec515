package abstract

import (
	"slices"

	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
)

// boxes is the part of the machine that follows what each !dyn.any holds. Only a [Typer] has it.
type boxes struct {
	sets    *TypeSets
	returns Summary
	// arguments has what the function is given.
	arguments []*TypeSet
	// changing has the boxes that are borrowed mutably, of which no fact would last.
	changing map[*ir.Value]bool
	// numbers has the variables that are followed.
	numbers map[*ir.Value]int
	// sinceTry has all that the variables were set to since the innermost fail.try began.
	sinceTry *variables
}

// IsBox reports whether t is !dyn.any or a shared borrow of one, which are the types that a [TypeSet] is about.
func IsBox(t ir.Type) bool { return dyn.IsAny(own.OwnerOf(t)) && own.KindOf(t) != own.Mut }

func (b *boxes) follows(v *ir.Value) bool { return IsBox(v.Type()) && !b.changing[v] }

// survey finds the boxes and the variables of a function that can be followed.
func (b *boxes) survey(fn *ir.Op) {
	b.changing, b.numbers, b.sinceTry = map[*ir.Value]bool{}, map[*ir.Value]int{}, nil
	for op := range fn.Walk() {
		if op.Def() == own.BorrowMut {
			b.changing[op.Operand(0)] = true
		} else if op.Def() == data.Var && dyn.IsAny(data.Pointee(op.Result(0).Type())) && isSetInOrder(op.Result(0)) {
			b.numbers[op.Result(0)] = len(b.numbers) + 1
		}
	}
}

// threaded has the ops whose regions the machine takes each path through.
var threaded = []*ir.OpDef{scf.If, scf.IndexSwitch, scf.ExecuteRegion, scf.For, scf.While, affine.If, affine.For, data.Match, fail.Try}

// isSetInOrder reports whether the machine sees each change of a variable, on the paths that have it.
func isSetInOrder(variable *ir.Value) bool {
	home := variable.Op().Parent()
	for use := range variable.Uses() {
		user := use.User()
		if user.Def() == own.BorrowMut {
			return false
		}
		for around := user.Parent(); user.Def() == data.Set && around != home; around = around.Parent() {
			if !slices.Contains(threaded, around.Def()) {
				return false
			}
		}
	}
	return true
}

// noteBox records what a value that has just been defined holds.
func (m *machine) noteBox(v *ir.Value) {
	if known := m.value(v); !m.boxes.follows(v) {
		known.holds = nil
	} else if m.frame.site == nil {
		m.found.holdings = append(m.found.holdings, holding{v, known.holds})
	}
}

// visitBoxes reports whether op is one that it knows.
func (m *machine) visitBoxes(op *ir.Op) bool {
	switch def := op.Def(); {
	case def == data.Match:
		m.match(op)
	case def == function.Call:
		return m.callWithBoxes(op)
	case def == dyn.Box && !IsBox(op.Operand(0).Type()):
		m.define(op.Result(0), value{holds: m.boxes.sets.Of(op.Operand(0).Type())})
	case def == dyn.Is:
		m.testBox(op)
	case def == data.Var && m.boxes.numbers[op.Result(0)] > 0:
		m.forgetResults(op)
		m.assign(op.Result(0), content{})
	case def == data.Set && m.boxes.numbers[op.Operand(1)] > 0:
		holds := m.operand(op, 0).holds
		m.assign(op.Operand(1), content{true, holds})
		m.found.holdings = append(m.found.holdings, holding{op.Operand(1), holds})
	case PassesOn(op):
		holds := m.operand(op, 0).holds
		if number := m.boxes.numbers[op.Operand(0)]; number > 0 {
			holds = m.variables.at(number).holds
		}
		m.define(op.Result(0), value{holds: holds})
	default:
		return false
	}
	return true
}

// PassesOn reports whether op gives a box that is its operand, or is what that borrows or stores.
func PassesOn(op *ir.Op) bool {
	def := op.Def()
	return (def == own.Copy || def == own.Move || def == own.Borrow || def == data.Get || def == data.Take) && IsBox(op.Result(0).Type())
}

func (m *machine) assign(variable *ir.Value, now content) {
	number, b := m.boxes.numbers[variable], m.boxes
	m.variables = m.variables.with(number, now)
	b.sinceTry = b.sinceTry.join((*variables)(nil).with(number, now))
}

func (m *machine) testBox(is *ir.Op) {
	holds, outcome := m.operand(is, 0).holds, unknown(ir.I1)
	if t := dyn.Tested(is); !holds.Allows(t) || len(holds.Members()) == 1 {
		outcome.Range = truth(holds.Allows(t))
	}
	m.define(is.Result(0), outcome)
}

// narrowBox keeps the runs in which a dyn.is has had an outcome.
func (m *machine) narrowBox(is *ir.Op, outcome bool) {
	v := is.Operand(0)
	for depth := 0; m.boxes.follows(v) && depth < deepestLesson; depth++ {
		known := m.value(v)
		holds, possible := m.boxes.sets.tested(known.holds, dyn.Tested(is), outcome)
		if !possible {
			m.live = false
			return
		}
		m.learned = append(m.learned, lesson{of: known, before: known.Range, after: known.Range, held: known.holds, holds: holds})
		if known.holds = holds; v.Op() == nil || !PassesOn(v.Op()) {
			return
		}
		read := v.Op()
		if v = read.Operand(0); m.boxes.numbers[v] > 0 && decidesAtOnce(read, is) {
			m.variables = m.variables.with(m.boxes.numbers[v], content{true, holds})
		}
	}
}

// farthestChoice is how many ops may lie between the read of a variable and a choice that narrows it.
const farthestChoice = 16

// decidesAtOnce reports whether a test only decides one choice, and a variable is by then still as it was read.
func decidesAtOnce(read, is *ir.Op) bool {
	use := is.Result(0).OnlyUse()
	for op, n := read.Next(), 0; use != nil && op != nil && n < farthestChoice; op, n = op.Next(), n+1 {
		if op == use.User() {
			return op.Def() == scf.If || op.Def() == scf.Condition || op.Def() == cf.CondBr
		}
		if len(op.Regions()) > 0 || op.Def() == data.Set && op.Operand(1) == read.Operand(0) {
			break
		}
	}
	return false
}

// match runs each region of a data.match on any payload.
func (m *machine) match(op *ir.Op) {
	before := m.path
	var after state
	for _, region := range op.Regions() {
		m.path = before
		after = m.join(after, m.region(region, m.unknowns(region.Entry().Args())))
	}
	m.resume(op, after)
}

// callWithBoxes reports whether the callee gives a box, and so has a summary.
func (m *machine) callWithBoxes(op *ir.Op) bool {
	if !slices.ContainsFunc(op.Results(), func(v *ir.Value) bool { return dyn.IsAny(v.Type()) }) {
		return false
	}
	entry := m.passing(op, operandsFrom(op, 0))
	callee := m.noteCall(op, entry)
	if callee == nil || !hasBody(callee) {
		m.forgetResults(op)
		return true
	}
	results, returns := m.boxes.returns(callee, typeSetsOf(entry.values))
	left := m.unknowns(op.Results())
	for i, holds := range results {
		left.values[i].holds = holds
	}
	left.live = returns
	m.resume(op, left)
	return true
}

func typeSetsOf(values []value) []*TypeSet {
	sets := make([]*TypeSet, len(values))
	for i := range values {
		sets[i] = values[i].holds
	}
	return sets
}
