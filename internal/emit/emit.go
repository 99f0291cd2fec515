// Package emit turns a lowered module into LLVM IR for its context's target,
// with the data layout of MLIR's own lowering, and its calling convention or C's.
package emit

import (
	"bufio"
	"context"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/builtin"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/internal/emit/passing"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Options adjusts what Module writes.
type Options struct {
	// Entry, if set, names a function. A C main is added, which calls it and prints its results.
	Entry string
	// Lines adds line tables. They name inlined functions if [Locate] came before the inlining.
	Lines bool
}

// Module writes a valid, lowered module as LLVM IR. It only reads the module,
// and writes nothing if any part of it cannot be emitted.
func Module(ctx context.Context, c *ir.Context, w io.Writer, module *ir.Op, options Options) error {
	p := &program{c: c, module: module, nested: map[*ir.Op]int{}}
	if options.Entry != "" {
		entry, err := function.Entry(module, options.Entry)
		if err != nil {
			return err
		}
		p.entry = entry
	}
	units := p.appendUnits(nil, module)
	if err := checkRepeats(c, units); err != nil {
		return err
	}
	p.findAliases(units)
	if options.Lines {
		p.lines = newLineTables(c, units)
	}
	texts := make([][]byte, len(units))
	err := parallel.Each(ctx, units, func() func(int, *ir.Op) error {
		worker := p.newWorker()
		return func(i int, unit *ir.Op) error {
			texts[i] = worker.unit(unit)
			return nil
		}
	})
	if err != nil {
		return err
	}
	return p.write(w, texts)
}

// program is what the workers share.
type program struct {
	c             *ir.Context
	module, entry *ir.Op
	symbols       ir.Symbols
	// nested numbers the modules within the module, from 1.
	nested map[*ir.Op]int
	// aliases has the declarations of a name that another symbol of the module speaks for.
	aliases map[*ir.Op]bool
	// lines is nil unless line tables are wanted.
	lines *lineTables

	mu      sync.Mutex
	workers []*worker
}

// appendUnits lists the ops of a module, with those of each module in it in its place.
func (p *program) appendUnits(units []*ir.Op, module *ir.Op) []*ir.Op {
	for op := range module.Region(0).Entry().Ops() {
		if op.Def() == builtin.Module {
			p.nested[op] = len(p.nested) + 1
			units = p.appendUnits(units, op)
		} else if op.Def() != irdl.DialectOp {
			units = append(units, op)
		}
	}
	return units
}

// worker emits the module's top-level ops, one at a time.
type worker struct {
	*program
	layouts
	// table is the module that holds the op.
	table *ir.Op
	// support has the text of the declarations, helpers and constants that the
	// emitted code needs, by name. Workers that need the same one agree on its text.
	support map[string][]byte
	// declared is like support, for the module's own declarations.
	declared map[string][]byte
	// structs is like support, for named types.
	structs map[string][]byte
	// outlines has nil for an op that cannot be emitted.
	outlines map[elaborate.Outline]*llvm.Callee
	cCalls   map[convention]*passing.Call
	errors   diag.List
	text     []byte
	values   valueTable
}

func (p *program) newWorker() *worker {
	w := &worker{program: p, layouts: newLayouts(p.c.Target()), support: map[string][]byte{}, declared: map[string][]byte{}, structs: map[string][]byte{}}
	w.cCalls = map[convention]*passing.Call{}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.workers = append(p.workers, w)
	return w
}

// unit returns the text of a top-level op.
func (w *worker) unit(op *ir.Op) []byte {
	w.text, w.table = nil, op.Parent()
	switch {
	case w.isCaptured(op):
		w.refuse(op, "it is declared in a nested module, and would link to the outermost module's symbol of that name; rename one")
	case op.Def() == function.Func:
		w.function(op)
	case op.Def() == memref.Global:
		w.global(op)
	case op.Def() == mem.Global:
		w.bytesGlobal(op)
	default:
		w.refuse(op, "only functions and globals may be directly in the module")
	}
	return w.text
}

// refuse reports that op cannot be emitted, and why.
func (w *worker) refuse(op *ir.Op, format string, args ...any) {
	w.errors = append(w.errors, op.Errorf(diag.UnsupportedOp, "cannot emit %s: "+format, append([]any{op.Describe()}, args...)...))
}

func (p *program) write(w io.Writer, texts [][]byte) error {
	var errors diag.List
	structs, needed := map[string][]byte{}, map[string][]byte{}
	for _, worker := range p.workers {
		errors = append(errors, worker.errors...)
		maps.Copy(structs, worker.structs)
		maps.Copy(needed, worker.declared)
	}
	if errors.Sort(); len(errors) > 0 {
		// The ops that one op expanded to are one mistake.
		return slices.CompactFunc(errors, func(a, b *diag.Diagnostic) bool {
			return a.Pos != diag.NoPos && a.Pos == b.Pos && a.Code == b.Code
		})
	}
	// A call states its own signature, so one declaration of malloc serves the module's calls and ours.
	for _, worker := range p.workers {
		maps.Copy(needed, worker.support)
	}
	out := bufio.NewWriterSize(w, 1<<16)
	for _, text := range slices.Concat([][]byte{heading(p.c.Target())}, byName(structs), texts, byName(needed), [][]byte{p.lines.text()}) {
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return out.Flush()
}

func byName(texts map[string][]byte) (sorted [][]byte) {
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		sorted = append(sorted, texts[name])
	}
	return sorted
}
