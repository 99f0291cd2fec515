package syntax

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync/atomic"

	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// PrintOptions adjusts what Print writes.
type PrintOptions struct {
	// Generic writes every op in the generic form, which can spell any IR.
	// Set it for IR that does not verify: a custom form may leave out what is wrong with an op.
	Generic bool
	// Valid says that the IR verifies. A panic in a hook is then an error, and no sign of wrong IR.
	Valid bool
}

var errNeedGeneric = errors.New("an op does not fit its custom form")

// Print writes op as MLIR text that ends in a line break. With an op that has no parent
// come the aliases and metadata of the file that it was read from. Values and blocks keep
// the names that they have in that file, where those are still unique.
//
// If IR is so wrong that a custom form cannot be written, the generic form is.
func Print(ctx context.Context, c *ir.Context, w io.Writer, op *ir.Op, options PrintOptions) error {
	var gaveUp atomic.Bool
	text, err := render(ctx, c, op, options.Generic, &gaveUp)
	if err != nil && ctx.Err() == nil && !options.Generic && (!options.Valid || gaveUp.Load()) {
		text, err = render(ctx, c, op, true, &gaveUp)
	}
	for _, piece := range text {
		if err == nil {
			_, err = w.Write(piece)
		}
	}
	return err
}

// output is the text so far, in pieces so that none has to be copied.
type output struct {
	pieces [][]byte
	taken  int // how much of the printer's buffer is among them
}

func render(ctx context.Context, c *ir.Context, op *ir.Op, generic bool, gaveUp *atomic.Bool) ([][]byte, error) {
	w := &Printer{ctx: c, cancel: ctx, generic: generic, defaultDialect: "builtin", output: new(output), gaveUp: gaveUp}
	// Each turns the panics of hooks, and those that unwind the printer, into errors.
	err := parallel.Each(ctx, []*ir.Op{op}, func() func(int, *ir.Op) error { return w.file })
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return append(w.output.pieces, w.buf[w.output.taken:]), err
}

// blame is ir.Blame for whichever op was being printed. It leaves alone what a worker has reported.
func (w *Printer) blame() {
	switch cause := recover().(type) {
	case nil:
	case *parallel.PanicError:
		panic(cause)
	default:
		panic(ir.Blamed("printing", w.printing, cause))
	}
}

func (w *Printer) file(_ int, op *ir.Op) error {
	defer w.blame()
	var extras ir.FileExtras
	if op.Parent() == nil {
		extras = w.ctx.Extras(op)
	}
	w.aliasDefinitions(extras.Aliases)
	w.names = newNamer(w.ctx)
	w.names.nameRoot(op)
	w.op(op)
	w.Text("\n")
	for _, section := range extras.Metadata {
		w.Text("\n").Text(section).Text("\n")
	}
	return nil
}

// printsByName reports whether the value of an alias is written as its name. One as plain
// as i32 or 0 is not, since most of its occurrences have nothing to do with the alias.
func printsByName(alias ir.Alias) bool {
	const short = 64
	switch a := alias.Attr.(type) {
	case nil:
		return !isNumber(alias.Type)
	case *ir.IntegerAttr:
		return a.Value().Wide() != nil
	case *ir.StringAttr:
		return len(a.Text()) > short
	case *ir.FloatAttr, *ir.UnitAttr:
		return false
	}
	return true
}

func (w *Printer) aliasDefinitions(aliases []ir.Alias) {
	if len(aliases) == 0 {
		return
	}
	names := &ir.Aliases{Types: map[ir.Type]string{}, Attrs: map[ir.Attr]string{}}
	w.aliases = names
	for _, alias := range aliases {
		w.aliasDefinition(alias).Text("\n")
		switch {
		case !printsByName(alias):
		case alias.Type != nil && names.Types[alias.Type] == "":
			names.Types[alias.Type] = alias.Name
		case alias.Attr != nil && names.Attrs[alias.Attr] == "":
			names.Attrs[alias.Attr] = alias.Name
		}
	}
}

func (w *Printer) aliasDefinition(alias ir.Alias) *Printer {
	if w.Text(alias.Name).Text(" = "); alias.Type == nil {
		return w.Attr(alias.Attr)
	}
	w.buf = w.aliases.AppendType(w.buf, alias.Type) // not w.Type, which would remember this spelling
	return w
}

// ops writes each op of block but omit on a line of its own.
func (w *Printer) ops(block *ir.Block, omit *ir.Op) {
	if w.output != nil && omit == nil && block.Region().Owner().Has(ir.SymbolTable) {
		batches := batchesOf(block)
		if len(batches) > 1 {
			w.inParallel(batches)
			return
		}
		if len(batches) == 1 {
			w.buf = slices.Grow(w.buf, batches[0].ops*bytesPerOp)
		}
	}
	for op := block.First(); op != nil && op != omit; op = op.Next() {
		w.Newline().op(op)
		if op.ID()%1024 == 1023 && w.cancel.Err() != nil {
			panic(w.cancel.Err())
		}
	}
}

// A batch is the ops from first up to end, which one worker prints.
type batch struct {
	first, end *ir.Op
	ops        int // nested ones included
	text       []byte
}

func (b *batch) Describe() string { return b.first.Describe() }

const (
	opsPerBatch = 1024
	// bytesPerOp is room for a usual line. Growing a large buffer bit by bit allocates five times its size.
	bytesPerOp = 56
)

func batchesOf(block *ir.Block) (batches []*batch) {
	var last *batch
	for op := range block.Ops() {
		if last == nil || last.ops >= opsPerBatch {
			if last != nil {
				last.end = op
			}
			last = &batch{first: op}
			batches = append(batches, last)
		}
		if last.ops++; len(op.Regions()) > 0 && op.Has(ir.IsolatedFromAbove) {
			last.ops += op.Region(0).Unit().NumOps()
		}
	}
	return batches
}

func (w *Printer) inParallel(batches []*batch) {
	err := parallel.Each(w.cancel, batches, func() func(int, *batch) error {
		worker := *w
		worker.buf, worker.output, worker.spare, worker.types, worker.entries = nil, nil, nil, nil, nil
		return func(_ int, b *batch) error {
			defer worker.blame()
			worker.buf = slices.Grow(worker.buf[:0], b.ops*bytesPerOp)
			for op := b.first; op != b.end; op = op.Next() {
				worker.Newline().op(op)
			}
			if b.ops > 16*opsPerBatch {
				b.text, worker.buf = worker.buf, nil
			} else {
				b.text = slices.Clone(worker.buf)
			}
			return nil
		}
	})
	if err != nil {
		panic(err)
	}
	w.output.pieces = append(w.output.pieces, w.buf[w.output.taken:len(w.buf):len(w.buf)])
	w.output.taken = len(w.buf)
	for _, b := range batches {
		w.output.pieces = append(w.output.pieces, b.text)
	}
}
