// Package boxes is the stage that turns !dyn.any into an enum with an arm for each type that the module
// boxes. A value of one word lies in its arm, and any other behind a counted reference.
package boxes

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Lower takes a valid module, whose overloads are resolved, through the stage. The enum also gets an arm for each
// of extra, and is nil if the module has no box. With checked set, the output suits only the interpreter.
func Lower(c *ir.Context, module *ir.Op, extra []ir.Type, checked bool) *Enum {
	if !c.HasInstance(dyn.AnyType) {
		return nil
	}
	held := slices.Clone(extra)
	var ops []*ir.Op
	for op := range module.Walk() {
		if op.Def() == dyn.Unbox {
			held = append(held, op.Result(0).Type())
		}
		if op.Def().Dialect() == dyn.Dialect.Name || dyn.Mentions(op, dyn.AnyForm) {
			ops, held = append(ops, op), append(held, dyn.Boxes(op)...)
		}
	}
	if len(ops) == 0 {
		return nil
	}
	l := lowering{Expansion: ir.Expansion{Rewriter: ir.NewRewriter(c, nil), Checked: checked}, Enum: newEnum(c, held), namers: map[*ir.Op]ir.Attr{}}
	types := l.Lowering()
	for _, op := range ops { // ahead of the rest, since it goes by the types of nodes as they were written
		if property := constantProperty(op); property >= 0 {
			op.SetProperty(property, l.constant(op, op.Property(property)))
		}
	}
	arms := make([]int, len(ops))
	for i, op := range ops {
		arms[i] = l.armOf(op)
	}
	for op := range module.Walk() {
		types.Op(op)
	}
	for i, op := range ops {
		l.lower(op, arms[i])
	}
	return l.Enum
}

type lowering struct {
	ir.Expansion
	*Enum
	symbols ir.Symbols
	// constants has the rewriter of each symbol table's, and namers the function that gives the names of arms.
	constants map[*ir.Op]*mention.Renamer
	namers    map[*ir.Op]ir.Attr
}

func constantProperty(op *ir.Op) int {
	if op.Def() == data.Constant || op.Def() == data.Node {
		return op.Def().PropertyIndex("value")
	}
	return -1
}

func (l *lowering) constant(op *ir.Op, value ir.Attr) ir.Attr {
	table := ir.NearestSymbolTable(op)
	if l.constants == nil {
		l.constants = map[*ir.Op]*mention.Renamer{}
	}
	if l.constants[table] == nil {
		l.constants[table] = l.Constants(func(name string) ir.Type {
			if node := l.symbols.In(table, name); node.Def() == data.Node {
				return data.NodeType(node)
			}
			return nil
		})
	}
	return l.constants[table].Attr(value)
}

// armOf returns the arm that op is about, or -1.
func (l *lowering) armOf(op *ir.Op) int {
	var t ir.Type
	switch op.Def() {
	case dyn.Box:
		t = op.Operand(0).Type()
	case dyn.Unbox:
		t = op.Result(0).Type()
	case dyn.Is:
		t = dyn.Tested(op)
	}
	if arm, ok := l.arms[t]; ok {
		return arm
	}
	return -1
}

func (l *lowering) lower(op *ir.Op, arm int) {
	if op.Def().Dialect() != dyn.Dialect.Name {
		return
	}
	l.Before(op)
	l.Synthetic = l.Checked
	prim.PayFor(&l.Expansion, op)
	v := op.Operand(0)
	switch op.Def() {
	case dyn.Box:
		if dyn.IsShared(l.held[arm]) {
			v = l.Value(data.Share, data.RcOf(l.c, v.Type()), v)
		}
		v = data.BuildVariant(&l.Builder, l.Type, arm, v)
	case dyn.Unbox:
		if l.Checked {
			prim.Require(&l.Expansion, l.has(v, arm), diag.Precondition, "dyn.unbox takes "+dyn.Shown(l.held[arm])+" from a box that holds another type")
		}
		if v = data.BuildPayload(&l.Builder, v, arm)[0]; dyn.IsShared(l.held[arm]) {
			v = l.Value(data.Claim, op.Result(0).Type(), v)
		}
	case dyn.Is:
		v = l.has(v, arm)
	case dyn.TypeName:
		tag := l.Value(data.Tag, ir.I32, v)
		v = l.Build(function.Call, &ir.Spec{Operands: []*ir.Value{tag}, Results: []ir.Type{data.String(l.c)}, Properties: []ir.Attr{l.namer(op)}}).Result(0)
	}
	v.SetPos(op.Result(0).Pos())
	l.Replace(op, v)
}

func (l *lowering) has(box *ir.Value, arm int) *ir.Value {
	if arm < 0 {
		return arith.Const(&l.Builder, ir.False)
	}
	return arith.Cmp(&l.Builder, num.EQ, l.Value(data.Tag, ir.I32, box), arith.Int(&l.Builder, ir.I32, int64(arm)))
}

// namer returns a function beside op's that gives the name of the type in an arm.
func (l *lowering) namer(op *ir.Op) ir.Attr {
	table := ir.NearestSymbolTable(op)
	if l.namers[table] != nil {
		return l.namers[table]
	}
	name := l.symbols.Unused(table, "dyn.type_name")
	b := ir.NewBuilder(l.c)
	b.AtEnd(table.Region(0).Entry())
	b.Synthetic = true
	fn, args := function.New(b, name, []ir.Type{ir.I32}, []ir.Type{data.String(l.c)})
	fn.SetPropertyNamed(ir.SymbolVisibilityAttr, l.c.StringAttr(ir.Private))
	l.buildNames(b, args[0])
	l.namers[table] = l.c.SymbolRefAttr(name)
	return l.namers[table]
}
