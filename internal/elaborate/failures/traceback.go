package failures

import (
	_ "embed"
	"fmt"
	"path/filepath"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/origin"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// The functions that are added to a symbol table on first use.
var (
	//go:embed add.mlir
	addText string
	//go:embed describe.mlir
	describeText string
)

type helper struct {
	table *ir.Op
	text  *string
}

func (l *lowering) callHelper(text *string, result ir.Type, args ...*ir.Value) *ir.Value {
	key := helper{l.fn.Parent(), text}
	if l.helpers[key] == nil {
		l.helpers[key] = l.addHelper(key)
	}
	return l.Build(function.Call, &ir.Spec{Operands: args, Results: []ir.Type{result}, Properties: []ir.Attr{l.helpers[key]}}).Result(0)
}

func (l *lowering) addHelper(h helper) *ir.SymbolRefAttr {
	types := map[string]ir.Type{"!Frame": fail.Frame(l.c), "!Traceback": fail.Traceback(l.c)}
	fn, err := syntax.ParseTemplate(l.c, *h.text, func(alias string) (ir.Type, ir.Attr) { return types[alias], nil })
	if err != nil {
		panic(err) // the text is fixed, so no input can cause this
	}
	wanted, _ := fn.SymbolName()
	name := l.symbols.Unused(h.table, wanted)
	fn.SetPropertyNamed(ir.SymbolNameAttr, l.c.StringAttr(name))
	fn.MoveTo(h.table.Region(0).Entry(), nil)
	l.symbols.Add(h.table, fn)
	elaborate.InsertDrops(l.c, fn.Region(0), l.Checked)
	return l.c.SymbolRefAttr(name)
}

// addFrame records the builder's place in a traceback, which is a new one for nil.
func (l *lowering) addFrame(traceback *ir.Value) *ir.Value {
	c, name := l.c, l.shownAs[l.fn]
	if traceback == nil {
		traceback = l.Value(data.List, fail.Traceback(c))
	}
	if l.fn.Synthetic() || l.wrappers[l.fn] { // the user has not written it
		return traceback
	}
	if named, ok := l.fn.Loc().(*ir.NameLoc); ok {
		name = named.Name()
	} else if name == "" {
		name, _ = l.fn.SymbolName()
	}
	at := place(c, l.Pos, l.Loc)
	frame := data.BuildConstant(&l.Builder, fail.Frame(c), c.ArrayAttr([]ir.Attr{c.StringAttr(name), c.StringAttr(at.File), c.IntAttr(ir.I32, int64(at.Line))}))
	return l.callHelper(&addText, traceback.Type(), traceback, frame)
}

// place prefers what loc(...) says, since that is the line that a front end's user wrote.
func place(c *ir.Context, pos diag.Pos, loc ir.Location) ir.FileRange {
	read := c.Sources().Position(pos)
	at := ir.FileRange{File: read.File, Line: uint32(read.Line), Column: uint32(read.Column)}
	if frames := origin.Frames(loc); len(frames) > 0 {
		at = frames[0].FileRange
	}
	if at.File == read.File && at.File != "" {
		at.File = filepath.Base(at.File) // the program must not depend on where it was built
	}
	return at
}

// Locate gives its place as a location to each op that may fail, so that
// tracebacks stay the same if the module is printed and read again.
func Locate(c *ir.Context, module *ir.Op) {
	if !fail.InUse(c) {
		return
	}
	var symbols ir.Symbols
	for op := range module.Walk() {
		if fail.Of(op, &symbols).CanFail() && op.Pos() != diag.NoPos && len(origin.Frames(op.Loc())) == 0 {
			at := place(c, op.Pos(), nil)
			op.SetLoc(c.FileLoc(at.File, at.Line, at.Column))
		}
	}
}

// abort ends the builder's block, and the program.
func (l *lowering) abort(f failure) {
	l.Op(fail.Abort, l.callHelper(&describeText, data.String(l.c), l.show(f), l.addFrame(f.traceback)))
	l.Op(ub.Unreachable)
}

// show builds a string that says what it can of an error: its text, its digits, its arm or else its type.
func (l *lowering) show(f failure) *ir.Value {
	b := &l.Builder
	if f.value == nil {
		return data.BuildString(b, f.message)
	}
	switch t := f.value.Type(); {
	case data.FormOf(t) == data.StringForm:
		return f.value
	case t != ir.I1 && data.StringFromInt.Operands[0].Type.Allows(t):
		return l.Value(data.StringFromInt, data.String(l.c), f.value)
	case data.FormOf(t) == data.IntegerForm:
		return l.Value(data.IntegerToString, data.String(l.c), f.value)
	case data.FormOf(t) == data.EnumForm:
		var names []ir.Attr
		for _, arm := range data.Arms(t) {
			names = append(names, l.c.StringAttr(arm.Name))
		}
		all := data.BuildConstant(b, data.ListOf(l.c, data.String(l.c)), l.c.ArrayAttr(names))
		arm := l.Value(arith.IndexCast, l.c.Index(), l.Value(data.Tag, ir.I32, f.value))
		return l.Value(data.ListGet, data.String(l.c), all, arm)
	case data.FormOf(t) == data.StructForm:
		return data.BuildString(b, data.Name(t))
	default:
		return data.BuildString(b, diag.Shorten(fmt.Sprintf("a value of type %v", t)))
	}
}
