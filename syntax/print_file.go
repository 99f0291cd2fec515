package syntax

import (
	"cmp"
	"context"
	"errors"
	"io"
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
	out := &output{to: w, valid: options.Valid}
	gaveUp, err := out.render(ctx, c, op, options.Generic)
	if err != nil && ctx.Err() == nil && !options.Generic && (!options.Valid || gaveUp) && !out.started {
		out = &output{to: w}
		_, err = out.render(ctx, c, op, true)
	}
	if err != nil {
		return cmp.Or(out.failure, err)
	}
	return out.flush()
}

// output is the text so far, in pieces so that none has to be copied.
type output struct {
	to     io.Writer
	pieces [][]byte
	taken  int // how much of the printer's buffer is among them
	// valid IR is written as it is printed. Other text is held, since it may have to start again.
	valid, started bool
	failure        error
}

func (o *output) render(ctx context.Context, c *ir.Context, op *ir.Op, generic bool) (gaveUp bool, err error) {
	w := &Printer{ctx: c, cancel: ctx, generic: generic, defaultDialect: "builtin", output: o, gaveUp: new(atomic.Bool)}
	// Each turns the panics of hooks, and those that unwind the printer, into errors.
	err = parallel.Each(ctx, []*ir.Op{op}, func() func(int, *ir.Op) error { return w.file })
	o.pieces = append(o.pieces, w.buf[o.taken:])
	return w.gaveUp.Load(), cmp.Or(ctx.Err(), err)
}

func (o *output) flush() error {
	for _, piece := range o.pieces {
		if o.started = true; o.failure == nil {
			_, o.failure = o.to.Write(piece)
		}
	}
	o.pieces = o.pieces[:0]
	return o.failure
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
		return !ir.IsNumber(alias.Type)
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
