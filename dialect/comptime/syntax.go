package comptime

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// comptime.eval -> (i32) attributes {max_steps = 100} { ... }
var evalSyntax = syntax.Custom(
	func(p *syntax.Parser, op *syntax.Draft) {
		op.AddResultTypes(0, p.ArrowTypes()...)
		p.AttrDictWithKeyword(op)
		p.Region(op)
	},
	func(w *syntax.Printer, op *ir.Op) {
		w.ArrowResults(op).AttrDictWithKeyword(op).Text(" ").Region(op.Region(0))
	},
)
