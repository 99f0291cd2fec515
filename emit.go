package assay

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/elaborate/failures"
	"github.com/assay/assay/internal/elaborate/gas"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/internal/emit"
	"github.com/assay/assay/internal/emit/header"
	"github.com/assay/assay/internal/lower"
	"github.com/assay/assay/ir"
)

// A Stage is one step of lowering, from IR to IR.
type Stage struct{ Name, Doc string }

// Stages lists the stages of [Module.Lower] in the order in which they run.
func Stages() []Stage {
	all := make([]Stage, len(lower.Stages))
	for i, stage := range lower.Stages {
		all[i] = Stage{Name: stage.Name, Doc: stage.Doc}
	}
	return all
}

// Lower runs the stages up to and including the named one, or all of them for "".
func (m *Module) Lower(ctx context.Context, stage string) error {
	return m.LowerWithGas(ctx, stage, nil)
}

// Gas bounds compiled code, which then pays one unit for each trip of a loop and each cycle of calls.
// Each thread starts with the Initial gas. Handler may name a function of type (i64) -> i64, which is
// given the gas that is left when that is 0 or an interrupt is seen, and gives the gas to go on with, or 0 to abort.
type Gas = gas.Options

// LowerWithGas is [Module.Lower], in which the stage "gas" does its work unless bound is nil.
func (m *Module) LowerWithGas(ctx context.Context, stage string, bound *Gas) error {
	if stage != "" && !slices.ContainsFunc(Stages(), func(s Stage) bool { return s.Name == stage }) {
		return fmt.Errorf("no stage is named %q", stage)
	}
	return m.change(ctx, "lower", func() error { return lower.Through(ctx, m.context.ir, m.op, stage, bound) })
}

// EmitOptions configure [Module.Emit].
type EmitOptions struct {
	// Entry, if not empty, adds a C main that calls this function and prints its results.
	Entry string
	// NoFold emits the program as it is written.
	NoFold bool
	// Lines adds line tables for a debugger, with the chain of calls of each op that was inlined.
	Lines bool
	// Gas, if not nil, bounds the code that folding leaves.
	Gas *Gas
	// Header, if not nil, is given the C header that matches the code.
	Header io.Writer
}

// Emit folds and lowers the module in place, and writes it as LLVM IR. It writes
// nothing if the input has errors.
func (m *Module) Emit(ctx context.Context, w io.Writer, options EmitOptions) error {
	if options.Entry != "" {
		if err := m.catchEntry(ctx, &options); err != nil {
			return err
		}
	}
	if options.Lines {
		err := m.change(ctx, "locate", func() error {
			emit.Locate(m.context.ir, m.op)
			return nil
		})
		if err != nil {
			return err
		}
	}
	if !options.NoFold {
		if err := m.foldKeeping(ctx, options); err != nil {
			return err
		}
	}
	var declarations bytes.Buffer
	if options.Header != nil {
		if err := m.header(ctx, &declarations, options.Entry != ""); err != nil {
			return err
		}
	}
	if err := m.LowerWithGas(ctx, "", options.Gas); err != nil {
		return err
	}
	err := m.phase(ctx, "emit", func() error {
		return emit.Module(ctx, m.context.ir, w, m.op, emit.Options{Entry: options.Entry, Lines: options.Lines})
	})
	if err == nil && options.Header != nil {
		_, err = declarations.WriteTo(options.Header)
	}
	return err
}

// header looks at a copy that is lowered until its signatures are settled, but still has the names of types and fields.
func (m *Module) header(ctx context.Context, w io.Writer, hasEntry bool) error {
	if err := m.verifyOnce(ctx); err != nil {
		return err
	}
	settled := m.Clone()
	if err := settled.Lower(ctx, stages.Errors); err != nil {
		return err
	}
	return settled.phase(ctx, "header", func() error {
		return header.Write(m.context.ir, w, settled.op, emit.LinkNames(settled.op, hasEntry))
	})
}

// catchEntry gives an entry that may panic a caller, which aborts if it does. It checks
// the signature as it is written, before data is broken into parts and tensors become memrefs.
func (m *Module) catchEntry(ctx context.Context, options *EmitOptions) error {
	return m.change(ctx, "entry", func() error {
		if fn := new(ir.Symbols).In(m.op, strings.TrimPrefix(options.Entry, "@")); fn != nil && fn.Def() == function.Func {
			if refusal := emit.CheckEntry(fn); refusal != nil {
				return refusal
			}
			options.Entry = failures.Entry(m.context.ir, fn)
		}
		return nil
	})
}

// foldKeeping folds, but keeps an entry or a gas handler that is private: their callers are yet to be made.
func (m *Module) foldKeeping(ctx context.Context, options EmitOptions) error {
	if err := m.settleRewrites(ctx); err != nil {
		return err
	}
	var kept []*ir.Op
	if options.Entry != "" {
		fn, err := m.function(ctx, options.Entry)
		if err != nil {
			return err
		}
		kept = append(kept, fn)
	}
	if options.Gas != nil {
		if handler := new(ir.Symbols).In(m.op, options.Gas.Handler); handler != nil && handler.Def() == function.Func && !handler.Region(0).Empty() {
			kept = append(kept, handler)
		}
	}
	for _, fn := range kept {
		defer fn.SetPropertyNamed(ir.SymbolVisibilityAttr, fn.Attr(ir.SymbolVisibilityAttr))
		fn.SetPropertyNamed(ir.SymbolVisibilityAttr, nil)
	}
	return m.Fold(ctx)
}
