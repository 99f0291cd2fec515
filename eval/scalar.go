package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func (m *machine) unsupported(s *step) error {
	if s.op.Def() == vector.VScale || slices.ContainsFunc(slices.Concat(s.in, s.out), func(v *variable) bool { return ir.IsScalable(v.typ) || ir.IsScalable(ir.ElementType(v.typ)) }) {
		return s.op.Errorf(diag.UnsupportedOp, "cannot evaluate %s: only the processor that runs it knows the length of a scalable vector", s.op.Name())
	}
	if len(s.in)+len(s.out) == 0 || !s.op.Def().Registered() {
		return s.op.Errorf(diag.UnsupportedOp, "cannot evaluate %s", s.op.Name())
	}
	typed := s.in
	if len(typed) == 0 {
		typed = s.out
	}
	return s.op.Errorf(diag.UnsupportedOp, "cannot evaluate %s on %v", s.op.Name(), typed[0].typ)
}

func (m *machine) move(s *step) error {
	m.set(s.out[0], m.get(s.in[0]))
	return nil
}

func (m *machine) freeze(s *step) error {
	scalar, _ := ir.NumType(s.out[0].typ)
	m.set(s.out[0], scalarValue(m.get(s.in[0]).number(), scalar.Width))
	return nil
}

func (m *machine) unreachable(s *step) error {
	return s.op.Errorf(diag.Unreachable, "control reaches ub.unreachable")
}

func (m *machine) loadLiteral(s *step) error {
	m.set(s.out[0], value{object: s.literal})
	return nil
}

// operand returns the last operand for any place beyond it.
func (s *step) operand(i int) *variable { return s.in[min(i, len(s.in)-1)] }

func (m *machine) compute(s *step) error {
	result, err := s.apply(&s.operation, m.get(s.operand(0)), m.get(s.operand(1)), m.get(s.operand(2)))
	if err == nil {
		m.set(s.out[0], result)
	}
	return err
}

// apply computes a scalar, or one lane.
func (s *step) apply(o *num.Operation, a, b, c value) (value, error) {
	if t := b.taint(); t != nil && o.Kind.IsDivision() {
		return value{}, t.fault(s.op, "is the divisor")
	}
	n, outcome := o.ApplyTo(a.number(), b.number(), c.number())
	result := scalarValue(n, o.Out.Width)
	switch inherited := cmp.Or(a.taint(), b.taint(), c.taint()); {
	case outcome == num.DivisionByZero:
		return value{}, s.op.Errorf(diag.DivisionByZero, "division by zero")
	case outcome.IsFault():
		t := ir.ElementType(s.in[0].typ)
		return value{}, s.op.Errorf(diag.Overflow, "dividing %s by %s overflows %v", a.show(t), b.show(t), t)
	case inherited != nil:
		result = value{object: inherited}
	case outcome.IsPoison():
		result = value{object: &taint{source: s.op, cause: outcome}}
	}
	return result, nil
}

func (m *machine) choose(s *step) error {
	switch condition := m.get(s.in[0]); {
	case condition.taint() != nil:
		m.set(s.out[0], condition)
	case condition.bits != 0:
		m.set(s.out[0], m.get(s.in[1]))
	default:
		m.set(s.out[0], m.get(s.in[2]))
	}
	return nil
}

func (m *machine) jump(s *step) error {
	m.next = &s.code.steps[s.targets[0]]
	return nil
}

func (m *machine) branch(s *step) error {
	condition, err := m.decisive(s, s.in[0], "decides a branch")
	m.next = &s.code.steps[s.targets[1-condition.bits]]
	return err
}

func (m *machine) dispatch(s *step) error {
	selector, err := m.decisive(s, s.in[0], "decides a branch")
	m.next = &s.code.steps[s.targets[s.cases.lookup(selector.number())]]
	return err
}

func (m *machine) assert(s *step) error {
	holds, err := m.decisive(s, s.in[0], "decides an assertion")
	if err != nil || holds.bits != 0 {
		return err
	}
	message := cf.Message
	if s.op.Def() == comptime.Assert {
		message = comptime.Message
	}
	return s.op.Errorf(diag.AssertionFailed, "assertion failed: %s", message(s.op))
}

func (m *machine) require(s *step) error {
	holds, err := m.decisive(s, s.in[0], "decides a size, an address or a step")
	if err != nil || holds.bits != 0 {
		return err
	}
	code, message := prim.Requirement(s.op)
	return s.op.Errorf(code, "%s", m.format(message, s.in[1:]))
}

// format puts a value in place of each {} of a message.
func (m *machine) format(message string, values []*variable) string {
	var text strings.Builder
	for _, v := range values {
		before, after, _ := strings.Cut(message, comptime.Placeholder)
		text.WriteString(before)
		text.WriteString(showLanes(m.get(v), v.typ))
		message = after
	}
	return text.String() + message
}
