package eval

import (
	"fmt"
	"io"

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
		if err := m.printScalar(s, s.in[0]); err != nil {
			return err
		}
	}
	m.printed = append(m.printed, text...)
	return m.flushIfFull()
}

func cannotPrint(op *ir.Op) error {
	return runtimeOnly(op, diag.EffectViolation, "cannot print; comptime.warning shows values")
}

func (m *machine) printScalar(s *step, v *variable) error {
	printed, err := m.decisive(s, v, isPrinted)
	if err != nil {
		return err
	}
	scalar, _ := ir.NumType(v.typ)
	if words := uint64(scalar.Width+63) / 64; words > 1 {
		// Decimal digits come from repeated division.
		if err := m.pay(s.op, cost{steps: words * words}); err != nil {
			return err
		}
	}
	if v.typ == ir.I1 || ir.IsIndex(v.typ) {
		m.printed = printed.number().AppendDecimal(m.printed, scalar.Width, false)
	} else {
		m.printed = appendScalar(m.printed, v.typ, printed.number())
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
