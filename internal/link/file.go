package link

import (
	"cmp"
	"context"
	"errors"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
)

// A File is the module that was parsed from one source.
type File struct {
	source  *diag.Source
	module  *ir.Op
	symbols []symbol
	// unresolved has the names that the file mentions and does not have.
	unresolved []string

	number  int // from 1
	renamed map[string]string
}

type symbol struct {
	name string
	op   *ir.Op
	own  bool
}

// NewFile finds the names in a module. Call it while the IR is still in the processor's cache.
// Mistakes that linking would hide come back as a diag.List.
func NewFile(ctx context.Context, c *ir.Context, source *diag.Source, module *ir.Op) (*File, error) {
	if len(module.Regions()) != 1 || !module.Region(0).SingleBlock() || len(body(module).Args()) > 0 {
		return nil, verify.Op(ctx, c, module)
	}
	f, names := &File{source: source, module: module}, map[string]bool{}
	for op := range module.Children() {
		name, named := op.SymbolName()
		if !named {
			continue
		}
		if names[name] {
			return nil, twice(ctx, c, module)
		}
		names[name] = true
		f.symbols = append(f.symbols, symbol{name, op, op.Visibility() == ir.Private && !isDeclaration(op)})
	}
	scanner := mention.NewScanner(func(name string) {
		if !names[name] {
			names[name], f.unresolved = true, append(f.unresolved, name)
		}
	})
	inScope(module, scanner.Op)
	return f, nil
}

// twice has the verifier report a name that one file has twice.
// Its other findings may be about what the other files would have supplied.
func twice(ctx context.Context, c *ir.Context, module *ir.Op) error {
	err := verify.Op(ctx, c, module)
	var all, found diag.List
	errors.As(err, &all)
	for _, d := range all {
		if d.Code == diag.Redefinition {
			found = append(found, d)
		}
	}
	return cmp.Or(found.Err(), err)
}

// Describe returns the file's name.
func (f *File) Describe() string { return f.source.Name }

// inScope visits op, and the ops within it whose references are to the same symbol table as its children's.
func inScope(op *ir.Op, visit func(*ir.Op)) {
	visit(op)
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for nested := range block.Ops() {
				if len(nested.Regions()) == 0 || isTable(nested) {
					visit(nested)
				} else {
					inScope(nested, visit)
				}
			}
		}
	}
}

// isTable takes an unknown op for a symbol table if it holds a symbol.
func isTable(op *ir.Op) bool {
	if op.Def().Registered() {
		return op.Has(ir.SymbolTable)
	}
	for child := range op.Children() {
		if _, named := child.SymbolName(); named {
			return true
		}
	}
	return false
}

// rewrite replaces all that means something only within the file.
func (f *File) rewrite(c *ir.Context) {
	if extras := c.Extras(f.module); len(extras.Resources) > 0 || extras.Distinct {
		renamer := mention.NewRenamer(c, nil)
		renamer.Replace = f.detacher(c)
		for op := range f.module.Walk() {
			renamer.Op(op)
		}
	}
	if len(f.renamed) == 0 {
		return
	}
	inScope(f.module, mention.NewRenamer(c, f.renamed).Op)
	for _, s := range f.symbols {
		if name, renamed := f.renamed[s.name]; renamed {
			setAttr(c, s.op, ir.SymbolNameAttr, c.StringAttr(name))
		}
	}
}

// detacher spells out resources and renumbers distinct attributes, since each file has its own names for those.
func (f *File) detacher(c *ir.Context) func(ir.Attr) ir.Attr {
	next := uint64(f.number) << 32
	return func(attr ir.Attr) ir.Attr {
		switch attr := attr.(type) {
		case *ir.DenseResourceAttr:
			if elements, ok := attr.Elements(c, f.module); ok {
				return elements
			}
		case *ir.DistinctAttr:
			next++
			return c.DistinctAttr(next, attr.Value())
		}
		return attr
	}
}
