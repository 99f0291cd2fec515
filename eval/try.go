package eval

import (
	"context"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
)

// Trial is what Try gave.
type Trial struct {
	Result
	// Alignment is the greatest that the memory of any result was allocated with, or 0.
	Alignment int64
}

// Try runs a function without arguments that is in no module, and may change it. Its
// symbols mean what they do in the function home. Like compile-time code, it may not touch
// the running program's state. A memref that it gives must be a whole allocation of its own,
// in row-major order, of at most largest bytes.
func (p *Program) Try(ctx context.Context, fn, home *ir.Op, limits Fuel, largest uint64) (trial Trial, err error) {
	e, err := p.prepareTrial(ctx, fn, home)
	if err != nil {
		return trial, err
	}
	code := func() *code { return (&compiler{copier: copier{program: p}, code: &code{op: home}}).compile(fn) }
	if e != nil {
		p, code = e.program, e.code
	}
	trial.Result, err = p.start(ctx, Options{Limits: &limits, Tentative: true}, func(m *machine) ([]ir.Attr, error) {
		m.compileTime = true
		code := code()
		if err := m.runEntry(home, code, nil); err != nil {
			return nil, err
		}
		for i, result := range m.results {
			if v, ok := result.object.(*view); ok && !ir.IsShapedValue(m.current.in[i].typ) {
				if err := v.checkTable(m.current.op, largest); err != nil {
					return nil, err
				}
				trial.Alignment = max(trial.Alignment, memref.Alignment(v.buffer.allocated))
			}
		}
		results, err := m.resultAttrs(code)
		if err != nil || e == nil {
			return results, err
		}
		return m.withStored(e, results)
	})
	return trial, err
}

func (v *view) checkTable(op *ir.Op, largest uint64) error {
	switch b := v.buffer; {
	case b.storage != onHeap && b.storage != onStack || v.offset != 0 || v.shift != 0 || v.bytes() != b.size ||
		!slices.Equal(v.strides, rowMajor(v.sizes)):
		return op.Errorf(diag.UnsupportedOp, "it gives memory that is not a whole allocation of its own, row by row")
	case b.undefined > 0:
		return op.Errorf(diag.UnsupportedOp, "it gives a table that is only partly written, or holds poison")
	case b.size > largest:
		return op.Errorf(diag.InputLimit, "it gives a table of %d bytes, and the limit is %d", b.size, largest)
	}
	return nil
}
