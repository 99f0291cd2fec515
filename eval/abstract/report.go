package abstract

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// fault is undefined behaviour that every run has which reaches an op. A nil fault takes notes, and drops them.
type fault struct {
	found *diag.Diagnostic
	site  *site
}

// report records a fault at op, if some run surely gets there.
func (m *machine) report(op *ir.Op, code diag.Code, format string, args ...any) *fault {
	f := m.fault(op, code, format, args...)
	if f != nil {
		m.found.faults = append(m.found.faults, f)
	}
	return f
}

func (m *machine) fault(op *ir.Op, code diag.Code, format string, args ...any) *fault {
	if !m.faults {
		return nil
	}
	if !m.witnessed || m.glances {
		m.doubts++
		return nil
	}
	f := &fault{m.written(op).Errorf(code, format, args...), m.frame.site}
	f.found.Severity = diag.Warning
	return f
}

func (f *fault) note(at *ir.Op, text string) *fault {
	if f != nil {
		f.found.Notef(at.Pos(), "%s", text)
	}
	return f
}

// about says where the memory came from.
func (f *fault) about(b *buffer) *fault {
	switch {
	case b == nil || b.origin == nil:
		return f
	case b.kind == stackMemory:
		return f.note(b.origin, "it was put on the stack here")
	case b.kind == anyMemory:
		return f.note(b.origin, "it was allocated here")
	}
	return f.note(b.origin, "it is this global")
}

// warning adds the calls that led to the fault.
func (f *fault) warning() *diag.Diagnostic {
	for at := f.site; at != nil; at = at.outer {
		if !at.expanded {
			f.found.Notef(at.op.Pos(), "when %v is called from %s", function.Callee(at.op), at.op.Isolation().Describe())
		}
	}
	return f.found
}

// show puts a range into a message that was written for a number.
func show(r ranges.Range) string {
	if _, ok := r.Constant(); ok {
		return r.String()
	}
	return "(" + r.String() + ")"
}
