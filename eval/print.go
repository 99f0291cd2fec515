package eval

import (
	"fmt"
	"io"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/ir"
)

// flushAt is how much printed text is held back before it is written.
const flushAt = 4096

func (m *machine) print(s *step) error {
	if m.compileTime {
		return cannotPrint(s.op)
	}
	text := vector.PrintText(s.op)
	if err := m.payBytes(s.op, uint64(len(text))); err != nil {
		return err
	}
	if len(s.in) > 0 {
		if err := m.printOperand(s, s.in[0]); err != nil {
			return err
		}
	}
	m.printed = append(m.printed, text...)
	return m.flushIfFull()
}

func cannotPrint(op *ir.Op) error {
	return runtimeOnly(op, diag.EffectViolation, "cannot print; comptime.warning shows values")
}

func (m *machine) printOperand(s *step, operand *variable) error {
	if ir.IsNumber(operand.typ) {
		return m.printScalar(s, m.get(operand), operand.typ)
	}
	v, _ := m.shaped(operand)
	if err := m.payCells(s.op, v.sizes, len(v.sizes)); err != nil {
		return err
	}
	depth, place := max(1, len(v.sizes)), uint64(0)
	m.printed = append(m.printed, strings.Repeat("( ", depth)...)
	err := m.traverse(v.sizes, func(indices []int64) error {
		if closed := depth - stillOpen(indices); place > 0 {
			m.printed = append(m.printed, strings.Repeat(" )", closed)+", "+strings.Repeat("( ", closed)...)
		}
		if err := m.printScalar(s, v.lane(place, s.op), ir.ElementType(operand.typ)); err != nil {
			return noteLane(err, v, place)
		}
		place++
		return m.flushIfFull()
	})
	if err == nil {
		m.printed = append(m.printed, strings.Repeat(" )", depth)...)
	}
	return err
}

// stillOpen counts the nested lists that the element at indices shares with the one before it.
func stillOpen(indices []int64) int {
	n := len(indices)
	for n > 0 && indices[n-1] == 0 {
		n--
	}
	return n
}

func (m *machine) printScalar(s *step, printed value, t ir.Type) error {
	if undefined := printed.taint(); undefined != nil {
		return undefined.fault(s.op, isPrinted)
	}
	scalar, _ := ir.NumType(t)
	if words := uint64(scalar.Width+63) / 64; words > 1 {
		// Decimal digits come from repeated division.
		if err := m.pay(s.op, cost{steps: words * words}); err != nil {
			return err
		}
	}
	if scalar.Width == 1 || ir.IsIndex(t) {
		m.printed = printed.number().AppendDecimal(m.printed, scalar.Width, false)
	} else {
		m.printed = appendScalar(m.printed, t, printed.number())
	}
	return nil
}

func (m *machine) flushIfFull() error {
	if len(m.printed) < flushAt {
		return nil
	}
	return m.flush()
}

func (m *machine) flush() error {
	text := m.printed
	m.printed = m.printed[:0]
	return writeTo(m.output, text)
}

func writeTo(output io.Writer, text []byte) error {
	if output == nil || len(text) == 0 {
		return nil
	}
	if _, err := output.Write(text); err != nil {
		return fmt.Errorf("writing the program's output: %w", err)
	}
	return nil
}

// showLanes is value.show, but gives the first elements of a live tensor or vector of numbers, in row-major order.
func showLanes(x value, t ir.Type) string {
	const most = 16
	v, ok := x.object.(*view)
	if !ok || !ir.IsShapedValue(t) || !ir.IsNumber(ir.ElementType(t)) {
		return x.show(t)
	}
	var lanes []string
	for place := range min(count(v.sizes), most) {
		lanes = append(lanes, v.lane(place, nil).show(ir.ElementType(t)))
	}
	if count(v.sizes) > most {
		lanes = append(lanes, "...")
	}
	return "[" + strings.Join(lanes, ", ") + "] : " + v.show(t)
}
