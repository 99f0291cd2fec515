// Package link joins the modules of several files into one.
//
// A name at the top of a file is either that file's own (a private definition) or shared by
// all (any other definition, and every declaration). One op stands for each shared name: its
// definition, or else one of its declarations. A private symbol is renamed if any other file
// has or mentions its name.
package link

import (
	"context"
	"errors"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/builtin"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
)

type linker struct {
	c      *ir.Context
	files  []*File
	shared map[string]*ir.Op
	// merged has the declarations for which another op stands.
	merged   map[*ir.Op]bool
	record   Record
	mistakes diag.List
}

// Files moves the ops of files, which it uses up, into a new module at pos.
// The module is not verified. Mistakes come back as a diag.List.
func Files(ctx context.Context, c *ir.Context, files []*File, pos diag.Pos) (*ir.Op, *Record, error) {
	l := &linker{c: c, files: files, shared: map[string]*ir.Op{}, merged: map[*ir.Op]bool{}}
	l.choose()
	l.nameApart()
	err := parallel.Each(ctx, files, func() func(int, *File) error {
		return func(_ int, f *File) error {
			f.rewrite(c)
			return nil
		}
	})
	if err != nil {
		return nil, nil, err
	}
	l.checkDeclarations()
	module := l.gather(pos)
	if err := l.verifyRest(ctx); err != nil {
		return nil, nil, err
	}
	l.record.Restore(l.mistakes)
	return module, &l.record, l.mistakes.Err()
}

// verifyRest checks what is left of the files: their modules' attributes and their merged declarations.
func (l *linker) verifyRest(ctx context.Context) error {
	rest := builtin.NewModule(ir.NewBuilder(l.c))
	for _, f := range l.files {
		if body(f.module).First() != nil || f.module.Attrs() != nil {
			f.module.SetProperty(builtin.Module.PropertyIndex(ir.SymbolNameAttr), nil)
			f.module.MoveTo(body(rest), nil)
		}
	}
	features, err := verify.Structure(ctx, l.c, rest)
	if err == nil {
		err = verify.Meaning(ctx, l.c, rest, features)
	}
	if found, ok := errors.AsType[diag.List](err); ok {
		l.mistakes, err = append(l.mistakes, found...), nil
	}
	return err
}

// choose picks the op that stands for each shared name.
func (l *linker) choose() {
	for _, f := range l.files {
		for _, s := range f.symbols {
			chosen := l.shared[s.name]
			switch {
			case s.own:
			case chosen == nil:
				l.shared[s.name] = s.op
			case weight(s.op) > weight(chosen):
				l.shared[s.name], l.merged[chosen] = s.op, true
			case isDeclaration(s.op):
				l.merged[s.op] = true
			case s.op.Def() == irdl.DialectOp && chosen.Def() == irdl.DialectOp:
				l.report(s.op.Errorf(diag.Redefinition, "two sources define the dialect '%s'; move it to a file that the manifest lists in dialects", s.name).
					Notef(chosen.Pos(), "the first definition is here"))
			default:
				l.report(s.op.Errorf(diag.Redefinition, "@%s is public in two files; make one private or a declaration, or rename it", s.name).
					Notef(chosen.Pos(), "the first definition is here"))
			}
		}
	}
}

func (l *linker) report(d *diag.Diagnostic) { l.mistakes = append(l.mistakes, d) }

func (l *linker) gather(pos diag.Pos) *ir.Op {
	b := ir.NewBuilder(l.c)
	b.Pos = pos
	module := builtin.NewModule(b)
	var (
		attrs []ir.NamedAttr
		first = map[string]*ir.Op{}
	)
	for _, f := range l.files {
		allowed := f.module.Attrs().Get(verify.AllowAttr)
		for op := range body(f.module).Ops() {
			if !l.merged[op] {
				op.MoveTo(body(module), nil)
				l.inherit(op, allowed)
			}
		}
		for _, entry := range f.module.Attrs().Entries() {
			if other := first[entry.Name]; entry.Name == verify.AllowAttr {
				continue
			} else if other == nil {
				first[entry.Name], attrs = f.module, append(attrs, entry)
			} else if earlier := other.Attrs().Get(entry.Name); earlier != entry.Value {
				l.report(f.module.Errorf(diag.InvalidAttribute, "this module has %s = %v, but the files of a bundle must agree", entry.Name, entry.Value).
					Notef(other.Pos(), "here it is %v", earlier))
			}
		}
	}
	if len(attrs) > 0 {
		module.SetAttrs(l.c.DictionaryAttr(attrs))
	}
	return module
}

// inherit gives op the codes that the module of its file allowed, so that they cover that file only.
func (l *linker) inherit(op *ir.Op, allowed ir.Attr) {
	outer, ok := allowed.(*ir.ArrayAttr)
	own := op.Attrs().Get(verify.AllowAttr)
	if inner, isList := own.(*ir.ArrayAttr); ok && (isList || own == nil) {
		setAttr(l.c, op, verify.AllowAttr, l.c.ArrayAttr(slices.Concat(outer.Elems(), inner.Elems())))
	}
}

func body(module *ir.Op) *ir.Block { return module.Region(0).Entry() }

// setAttr sets the property of that name, or else a discardable attribute.
func setAttr(c *ir.Context, op *ir.Op, name string, value ir.Attr) {
	with := func(attrs *ir.DictionaryAttr) *ir.DictionaryAttr {
		return c.DictionaryAttr(append(slices.Clip(attrs.Entries()), ir.NamedAttr{Name: name, Value: value}))
	}
	properties, _ := op.Property(0).(*ir.DictionaryAttr)
	if !op.Def().Registered() && properties.Get(name) != nil {
		op.SetProperty(0, with(properties))
	} else if i := op.Def().PropertyIndex(name); i >= 0 {
		op.SetProperty(i, value)
	} else {
		op.SetAttrs(with(op.Attrs()))
	}
}
