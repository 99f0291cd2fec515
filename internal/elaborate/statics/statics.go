// Package statics turns each data.static into a mem.global, which holds its value and then a flag.
package statics

import (
	"fmt"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// Lower leaves no static in a valid module.
// With checked set, the output keeps the fuel costs of the ops as written, and suits only the interpreter.
func Lower(c *ir.Context, module *ir.Op, checked bool) {
	var found []*ir.Op
	for op := range module.Walk() {
		if def := op.Def(); def == data.Static || def == data.StaticSet || def == data.StaticGet {
			found = append(found, op)
		}
	}
	l := lowering{ir.Expansion{Rewriter: ir.NewRewriter(c, nil), Checked: checked}}
	for _, op := range found {
		l.Before(op)
		if l.Synthetic = op.Def() != data.Static; op.Def() == data.Static {
			l.define(op)
		} else {
			l.access(op)
		}
		l.Erase(op)
	}
}

// The two complaints about a static. Its global ends with their texts.
func complaints(name string) (unset, again string) {
	return fmt.Sprintf("@%s is read before it is set", name), fmt.Sprintf("@%s is set a second time", name)
}

type lowering struct{ ir.Expansion }

func (l *lowering) define(static *ir.Op) {
	c := l.Context()
	name, _ := static.SymbolName()
	unset, again := complaints(name)
	contents := []ir.Attr{mem.ZerosPiece(c, layout.Of(c, data.HeldType(static)).Size+1), c.StringAttr(unset), c.StringAttr(again)}
	global := mem.NewGlobal(&l.Builder, name, mem.GlobalInfo{Contents: contents})
	global.SetPropertyNamed(ir.SymbolVisibilityAttr, static.Attr(ir.SymbolVisibilityAttr))
}

func (l *lowering) access(op *ir.Op) {
	prim.PayFor(&l.Expansion, op)
	b, name := &l.Builder, data.StaticName(op).Root()
	value := op.Results()
	if op.Def() == data.StaticSet {
		value = op.Operands()
	}
	t := value[0].Type()
	flagAt, address := layout.Of(l.Context(), own.OwnerOf(t)).Size, mem.NewAddressOf(b, name)
	if l.Checked && op.Def() == data.StaticSet {
		mem.NewStore(b, value[0], address, 0) // compile-time code is refused for the write, and not for a look at the flag
	}
	isSet, yes := mem.NewLoad(b, ir.I1, address, flagAt), arith.Const(b, ir.True)
	unset, again := complaints(name)
	if op.Def() == data.StaticGet {
		l.abortIf(arith.Binary(b, arith.XOrI, isSet, yes), diag.UnsetVariable, address, flagAt+1, len(unset))
		l.ReplaceUses(value[0], elaborate.LoadCopy(b, t, address))
		return
	}
	l.abortIf(isSet, diag.AlreadySet, address, flagAt+1+int64(len(unset)), len(again))
	mem.NewStore(b, value[0], address, 0)
	mem.NewStore(b, yes, address, flagAt)
}

func (l *lowering) abortIf(condition *ir.Value, code diag.Code, global *ir.Value, textAt int64, length int) {
	b := &l.Builder
	scf.Choose(&l.Expansion, condition, func() []*ir.Value {
		b.Build(mem.Abort, &ir.Spec{
			Operands:   []*ir.Value{mem.NewOffset(b, global, textAt), arith.Int(b, b.Context().Index(), int64(length))},
			Properties: []ir.Attr{b.Context().StringAttr(string(code))},
		})
		return nil
	}, nil)
}
