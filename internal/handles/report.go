package handles

import (
	"fmt"
	"slices"
	"sort"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

func nameOf(c *ir.Context, v *ir.Value) string {
	switch name := syntax.WrittenName(c, v); {
	case name != "":
		return name
	case v.Op() == nil:
		return fmt.Sprintf("block argument %d", v.Index())
	case v.Op().NumResults() > 1:
		return fmt.Sprintf("result %d of %s", v.Index(), v.Op().Name())
	}
	return "the result of " + v.Op().Name()
}

func (k *checker) name(variable int32) string { return nameOf(k.c, k.variables[variable].value) }

// wording returns what a step does to its variable, with %s for that, as in "cannot
// move %a", and as in "%a is moved here".
func (k *checker) wording(s *step) (active, passive string) {
	borrow := "borrow"
	if k.variables[s.variable].kind == own.Mut {
		borrow = "reborrow"
	}
	switch s.op.Def() {
	case own.Drop, own.DropIfOwned:
		return "drop %s", "dropped here"
	case own.Move:
		return "move %s", "moved here"
	case own.Borrow:
		return borrow + " %s", borrow + "ed here"
	case own.BorrowMut:
		return borrow + " %s mutably", borrow + "ed mutably here"
	case own.Load, own.Length:
		return "read through %s", "read here"
	case own.Store:
		return "write through %s", "written here"
	case data.Var:
		return "", "made here, unset"
	case data.Take:
		return "take %s", "taken here"
	case data.Set:
		if s.action == refill {
			return "set %s", "set here"
		}
	}
	switch receiver := receiverOf(s.op); {
	case s.action == consume || s.shared != 0:
		return "pass %s on", "moved here, by passing it to " + receiver
	case s.action == read:
		return "read %s", borrow + "ed here, by " + receiver
	default:
		return "pass %s on", borrow + "ed mutably here, by passing it to " + receiver
	}
}

func receiverOf(op *ir.Op) string {
	if op.Def() == function.Call {
		return function.Callee(op).String()
	}
	return op.Name()
}

func (k *checker) cannot(access *step, code diag.Code, because string) *diag.Diagnostic {
	active, _ := k.wording(access)
	return access.op.Errorf(code, "cannot "+active+", because %s", k.name(access.variable), because)
}

// noteClaim points at the step that consumed or lent a variable ahead of another step.
func (k *checker) noteClaim(d *diag.Diagnostic, claim, at int32) *diag.Diagnostic {
	s := &k.steps[claim]
	_, passive := k.wording(s)
	if _, looped := k.search(claim, s.variable, func(i int32) bool { return i == at }); looped {
		passive += ", in a previous iteration"
	}
	return d.Notef(s.op.Pos(), "%s is %s", k.name(s.variable), passive)
}

func (k *checker) useAfterConsumption(at, consumed int32) *diag.Diagnostic {
	access, earlier := &k.steps[at], &k.steps[consumed]
	code, fate := diag.UseAfterMove, "moved"
	if own.IsDrop(earlier.op) {
		if code, fate = diag.UseAfterDrop, "dropped"; access.op.Def() == own.Drop {
			code = diag.DoubleDrop
		}
	} else if own.IsVariable(k.variables[access.variable].value.Type()) {
		return k.noteClaim(k.cannot(access, diag.UnsetVariable, "some path to here leaves it unset"), consumed, at)
	}
	because := "it may already be " + fate
	if consumed < at && earlier.op.Block() == access.op.Block() {
		because = "it is already " + fate
	}
	d := k.noteClaim(k.cannot(access, code, because), consumed, at)
	return k.noteOwner(d, access.variable)
}

func (k *checker) noteOwner(d *diag.Diagnostic, owner int32) *diag.Diagnostic {
	if pos := k.variables[owner].value.Pos(); pos != diag.NoPos {
		d.Notef(pos, "%s is defined here", k.name(owner))
	}
	return d
}

func (k *checker) conflict(at, lent int32) *diag.Diagnostic {
	loan, because := &k.steps[lent], "a shared borrow of it is still in use"
	if loan.action == write {
		because = "a mutable borrow of it is still in use"
	}
	d := k.noteClaim(k.cannot(&k.steps[at], diag.BorrowConflict, because), lent, at)
	heir := int32(slices.Index(k.ranks, k.heirAt(at, loan)))
	if heir != caller {
		return k.noteUse(d, at, heir)
	}
	for _, f := range k.flows {
		if f.to == caller && k.sets.first(k.heirsOf(loan), only(k.ranks[f.from])) != none {
			return d.Notef(f.exit.op.Pos(), "that borrow is returned here, so it lasts to the end of the function on every path")
		}
	}
	return d
}

// noteUse points at the next use of a borrow from a step on, if it has one.
func (k *checker) noteUse(d *diag.Diagnostic, from, borrow int32) *diag.Diagnostic {
	usesIt := func(i int32) bool { return k.steps[i].variable == borrow && k.steps[i].action != define }
	at, looped := from, false
	if !usesIt(at) {
		at, looped = k.search(from, borrow, usesIt)
	}
	if at == none {
		return d
	}
	when, through := "later here", ""
	if looped {
		when = "here, in a later iteration"
	} else if k.steps[at].op == k.steps[from].op {
		when = "by this same op"
	}
	if k.variables[borrow].value != nil {
		through = ", through " + k.name(borrow)
	}
	return d.Notef(k.steps[at].op.Pos(), "that borrow is used %s%s", when, through)
}

func (k *checker) dangling(lent int32, escape *flow) *diag.Diagnostic {
	loan, op := &k.steps[lent], escape.exit.op
	owner, what := k.name(loan.variable), "a borrow of %s is passed out of its scope, which ends here and drops it; pass the owner instead, or define it further out"
	if escape.to == caller {
		what = "cannot return a borrow of %s, which this function owns and drops here; return the owner instead"
	}
	_, passive := k.wording(loan)
	d := op.Errorf(diag.DanglingBorrow, what, owner).Notef(loan.op.Pos(), "%s is %s", owner, passive)
	if definition := slices.IndexFunc(k.steps, func(s step) bool { return s.variable == escape.to }); definition >= 0 {
		d = k.noteUse(d, int32(definition), escape.to)
	}
	return k.noteOwner(d, loan.variable)
}

// search finds a wanted step that can follow another while a variable keeps its value, or
// none. It prefers one that needs no jump back, and reports whether it had to take one.
func (k *checker) search(from, variable int32, wanted func(step int32) bool) (found int32, looped bool) {
	type place struct{ node, step int32 }
	start := k.nodeOf(from)
	entered := make([]bool, k.numNodes())
	for ahead, behind := []place{{start, from + 1}}, []place(nil); len(ahead) > 0; ahead, behind, looped = behind, nil, true {
		for ; len(ahead) > 0; ahead = ahead[1:] {
			at, end := ahead[0], k.stepsOf(ahead[0].node).end
			for ; at.step < end && (k.steps[at.step].action != define || k.steps[at.step].variable != variable); at.step++ {
				if wanted(at.step) {
					return at.step, looped
				}
			}
			for _, next := range k.successors.at(at.node) {
				if at.step == end && !entered[next] {
					queue := &ahead
					if next <= at.node {
						queue = &behind
					}
					entered[next], *queue = true, append(*queue, place{next, k.nodes[next]})
				}
			}
		}
	}
	return none, false
}

func (t *trace) nodeOf(step int32) int32 {
	return int32(sort.Search(len(t.nodes), func(i int) bool { return t.nodes[i] > step }) - 1)
}
