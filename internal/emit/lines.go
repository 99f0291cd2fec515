package emit

import (
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/internal/origin"
	"github.com/assay/assay/ir"
)

// Locate writes into the location of each op its file, line and function, so that they outlast inlining.
func Locate(c *ir.Context, module *ir.Op) {
	for fn := range module.Walk() {
		if fn.Def() != function.Func {
			continue
		}
		name, _ := fn.SymbolName()
		for op := range fn.Walk() {
			op.SetLoc(c.NameLoc(name, located(c, op)))
		}
	}
}

// located returns the op's own location if that names a file, and else where the op was read.
func located(c *ir.Context, op *ir.Op) ir.Location {
	if len(origin.Frames(op.Loc())) > 0 {
		return op.Loc()
	}
	at := c.Sources().Position(op.Pos())
	return c.FileLoc(at.File, uint32(at.Line), uint32(at.Column))
}

// lineTables has the metadata of every op. It is numbered before the workers start, so that their order does not show.
type lineTables struct {
	*llvm.Lines
	c *ir.Context
	// nodes has the scope of each function, and the place of each op in one.
	nodes   map[*ir.Op]llvm.Node
	inlined map[inlinedFunction]llvm.Node
}

type inlinedFunction struct{ name, file string }

// newLineTables returns nil if there is no code.
func newLineTables(c *ir.Context, units []*ir.Op) *lineTables {
	var t *lineTables
	for _, fn := range units {
		if fn.Def() != function.Func || !isDefined(fn) {
			continue
		}
		frames := origin.Frames(located(c, fn))
		start := frames[len(frames)-1]
		if t == nil {
			t = &lineTables{llvm.NewLines(start.File), c, map[*ir.Op]llvm.Node{}, map[inlinedFunction]llvm.Node{}}
		}
		name, _ := fn.SymbolName()
		scope := t.Function(name, start.File, start.Line)
		for op := range fn.Walk() {
			t.nodes[op] = t.place(op, scope, start.File)
		}
		t.nodes[fn] = scope
	}
	return t
}

// place returns that of an op in a function of a file.
func (t *lineTables) place(op *ir.Op, function llvm.Node, file string) llvm.Node {
	place := llvm.NoNode
	for _, at := range slices.Backward(origin.Frames(located(t.c, op))) {
		scope := function
		if place != llvm.NoNode {
			scope = t.scopeOf(at)
		} else if at.File != file && at.Line != 0 {
			scope = t.InFile(function, at.File)
		}
		place = t.Place(scope, at.Line, at.Column, place)
	}
	return place
}

func (t *lineTables) scopeOf(at origin.Frame) llvm.Node {
	key := inlinedFunction{at.Function, at.File}
	if key.name == "" {
		key.name = "<inlined>"
	}
	if t.inlined[key] == llvm.NoNode {
		t.inlined[key] = t.Function(key.name, key.file, 0)
	}
	return t.inlined[key]
}

func (t *lineTables) text() []byte {
	if t == nil {
		return nil
	}
	return t.Text()
}

// describe gives the translation of fn its line tables, if the module has them.
func (f *body) describe(fn *ir.Op) {
	if f.lines != nil {
		f.Describe(f.lines.nodes[fn])
		f.places = f.lines.nodes
	}
}
