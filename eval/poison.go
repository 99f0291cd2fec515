package eval

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// taint stands in for an undefined value, and says where that came from.
type taint struct {
	// source made the poison, or read the memory.
	source *ir.Op
	cause  num.Outcome
	// allocation is set if the value was read from memory that was never written, or is a lane of a tensor.empty.
	allocation *ir.Op
}

func (t *taint) show(ir.Type) string {
	if t.allocation != nil {
		return "uninitialized"
	}
	return "poison"
}

func (t *taint) origin() string {
	switch {
	case t.cause == num.Defined:
		return t.source.Name()
	case t.source.Synthetic(): // its name is not that of the op as written
		return t.cause.String()
	}
	return t.cause.String() + " in " + t.source.Name()
}

// fault reports that op needs the value; role completes "a value ...".
func (t *taint) fault(op *ir.Op, role string) *diag.Diagnostic {
	if t.allocation == nil {
		return op.Errorf(diag.Poison, "a poison value %s", role).Notef(t.source.Pos(), "it comes from %s", t.origin())
	}
	if t.source == t.allocation {
		return op.Errorf(diag.Uninitialized, "an element that was never written %s", role).Notef(t.source.Pos(), "it comes from this empty tensor")
	}
	d := op.Errorf(diag.Uninitialized, "a value from memory that was never written %s", role)
	if t.source != op {
		d.Notef(t.source.Pos(), "it was read here")
	}
	return d.Notef(t.allocation.Pos(), "the memory was allocated here")
}

// poisonMarks says which word registers are undefined. Instructions ignore it,
// so they run only in a frame that has no mark. An undefined object needs none:
// its register holds the taint itself.
type poisonMarks struct {
	marks []poisonMark // by slot of the stack
	// listed has the slots that may be marked, those of the newest frame last.
	listed []int
	// wait counts the looks until the next sweep.
	wait int
}

type poisonMark struct {
	taint  *taint
	live   span
	listed bool
}

func (p *poisonMarks) at(slot int) *taint {
	if slot < len(p.marks) {
		return p.marks[slot].taint
	}
	return nil
}

// mark sets the taint of a slot of the newest frame, or clears it for nil.
func (p *poisonMarks) mark(slot int, t *taint, live span) {
	if slot >= len(p.marks) {
		if t == nil {
			return
		}
		p.marks = append(p.marks, make([]poisonMark, slot+1-len(p.marks))...)
	}
	mark := &p.marks[slot]
	mark.taint, mark.live = t, live
	if t != nil && !mark.listed {
		mark.listed, p.listed = true, append(p.listed, slot)
	}
}

// inFrame reports whether the newest frame, which starts at base, may have a mark.
func (p *poisonMarks) inFrame(base int) bool {
	return len(p.listed) > 0 && p.listed[len(p.listed)-1] >= base
}

// sweep drops the marks of the newest frame that are not live at a position.
func (p *poisonMarks) sweep(base int, at int32) {
	first := len(p.listed)
	for first > 0 && p.listed[first-1] >= base {
		first--
	}
	kept := p.listed[:first]
	for _, slot := range p.listed[first:] {
		if mark := &p.marks[slot]; mark.taint != nil && mark.live.start <= at && at < mark.live.end {
			kept = append(kept, slot)
		} else {
			*mark = poisonMark{}
		}
	}
	// The more survive, the later the next sweep, so that each step pays a constant share.
	p.listed, p.wait = kept, (len(kept)-first)/4
}

// dropFrame drops every mark of the newest frame.
func (p *poisonMarks) dropFrame(base int) { p.sweep(base, onEdge) }

// poisoned reports whether the running function may still use an undefined word from s on.
func (m *machine) poisoned(s *step) bool {
	p := &m.poison
	if !p.inFrame(m.wordBase) {
		return false
	}
	if p.wait--; p.wait < 0 && s.at != onEdge {
		p.sweep(m.wordBase, s.at)
	}
	return p.inFrame(m.wordBase)
}
