// Package numeric is a library of overloads, written in IR, for a language of numbers, ranges and matrices.
package numeric

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Dialect is the numeric dialect.
var Dialect = &ir.Dialect{Name: "numeric", Ops: []*ir.OpDef{Prelude}}

// Prelude is numeric.prelude.
var Prelude = ir.Define(&ir.OpDef{
	Name:       "numeric.prelude",
	Doc:        "Gives its module the overloads for booleans, integers, reals, complex numbers, ranges and matrices.",
	Traits:     []*ir.Trait{ir.HasParent("builtin.module")},
	Interfaces: []ir.Implementation{dyn.Library.With(load)},
	Format:     "attr-dict",
	Verify: func(c *ir.Context, _ *ir.Op) error {
		dyn.NoteUse(c)
		return nil
	},
})

// Range returns the type of the ranges whose elements are f64 or !data.integer.
func Range(c *ir.Context, element ir.Type) ir.Type {
	return data.StructOf(c, "Range", []string{"base", "limit", "step", "count"}, []ir.Type{element, element, element, c.Index()}, data.Options{})
}

// Matrix returns the type of the matrices.
func Matrix(c *ir.Context) ir.Type {
	return data.RcOf(c, data.StructOf(c, "Matrix", []string{"sizes", "elements"}, []ir.Type{data.ListOf(c, c.Index()), data.ListOf(c, ir.F64)}, data.Options{}))
}

func load(c *ir.Context) *ir.Op {
	indices := data.ListOf(c, c.Index())
	types := map[string]ir.Type{
		"!int": data.Integer(c), "!complex": c.ComplexType(ir.F64), "!string": data.String(c),
		"!int_range": Range(c, data.Integer(c)), "!real_range": Range(c, ir.F64),
		"!matrix": Matrix(c), "!contents": data.Parts(Matrix(c))[0],
		"!reals": data.ListOf(c, ir.F64), "!indices": indices, "!picks": data.ListOf(c, indices),
	}
	module, err := syntax.ParseLibrary(c, text(), func(alias string) (ir.Type, ir.Attr) { return types[alias], nil })
	if err != nil {
		panic(fmt.Sprintf("the prelude: %v", err)) // the text is fixed, so no input can cause this
	}
	return module
}

//go:embed prelude/*.mlir
var sources embed.FS

var text = sync.OnceValue(func() string {
	var all strings.Builder
	files, _ := fs.Glob(sources, "prelude/*")
	for _, file := range files {
		source, _ := sources.ReadFile(file)
		all.Write(source)
	}
	return "builtin.module {\n" + expandFamilies(all.String()) + "}"
})

// expandFamilies repeats the lines between "// for a b in 1 2, 3 4" and "// end" for each row, with its words for $a and $b.
func expandFamilies(source string) string {
	var all strings.Builder
	for {
		before, family, found := strings.Cut(source, "\n// for ")
		if all.WriteString(before); !found {
			return all.String()
		}
		family, source, _ = strings.Cut(family, "\n// end")
		head, body, _ := strings.Cut(family, "\n")
		names, rows, _ := strings.Cut(head, " in ")
		columns := strings.Fields(names)
		for row := range strings.SplitSeq(rows, ",") {
			words := strings.Fields(row)
			all.WriteString("\n" + os.Expand(body, func(name string) string { return words[slices.Index(columns, name)] }))
		}
	}
}
