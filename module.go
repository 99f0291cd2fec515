package assay

import (
	"context"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/link"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// A Module is one builtin.module.
//
// Fold, FoldOp, Specialize, Rewrite, Lower and Emit change it in place, and need it to
// themselves. After an [*Error] or a cancellation it is still valid and means the
// same. Any number of goroutines may call the other methods at once.
type Module struct {
	context *Context
	name    string
	source  *diag.Source // nil if it was not parsed
	op      *ir.Op
	linked  *link.Record // nil unless it was made of several files
	rules   []Rule
	// notices are the warnings about the dialects that the text defines.
	notices diag.List

	verified atomic.Bool
	mu       sync.Mutex
	verdict  verdict
	// remarks are those of the latest FoldWithRemarks, which comments may expect.
	remarks []Remark
}

// Op returns the root of the IR, to read or to change. The module forgets that it
// was verified; if you keep the op and change it later, call [Module.Verify] then.
func (m *Module) Op() *ir.Op {
	m.verified.Store(false)
	return m.op
}

// Source returns the text that the module was parsed from, or "".
func (m *Module) Source() string {
	if m.source == nil {
		return ""
	}
	return m.source.Text
}

// Sources returns the files that the positions of diagnostics refer to.
func (m *Module) Sources() *diag.Sources { return m.context.ir.Sources() }

// Target returns the machine that the module is for.
func (m *Module) Target() ir.Target { return m.context.ir.Target() }

// Clone returns an independent copy in the same context.
func (m *Module) Clone() *Module {
	if m.op == nil {
		return m.holding(nil)
	}
	clone := m.holding(ir.NewBuilder(m.context.ir).Clone(m.op))
	m.mu.Lock()
	defer m.mu.Unlock()
	clone.verdict = verdict{warnings: m.verdict.warnings, resolved: m.verdict.resolved, constants: m.verdict.constants, rewritten: m.verdict.rewritten}
	clone.verified.Store(m.verified.Load())
	return clone
}

// holding returns a module like m, but of another op, and not verified.
func (m *Module) holding(op *ir.Op) *Module {
	return &Module{context: m.context, name: m.name, source: m.source, op: op, linked: m.linked, rules: m.rules, notices: m.notices}
}

// FormatOptions configure [Module.Format].
type FormatOptions struct {
	// Generic prints every op in the generic form.
	Generic bool
}

// Format writes the module as MLIR text. A module that is not well formed is written in
// the generic form, since a custom form could hide what is wrong with it.
func (m *Module) Format(ctx context.Context, w io.Writer, options FormatOptions) error {
	printing, err := m.printOptions(ctx, options.Generic, false)
	if err != nil {
		return err
	}
	printing.Generic = !printing.Valid
	return m.phase(ctx, "print", func() error { return syntax.Print(ctx, m.context.ir, w, m.op, printing) })
}

// String returns the module as [Module.Format] writes it.
func (m *Module) String() string {
	var text strings.Builder
	if err := m.Format(context.Background(), &text, FormatOptions{}); err != nil {
		return err.Error()
	}
	return text.String()
}
