package assay

import (
	"context"
	"errors"
	"fmt"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/ir"
)

// Fold replaces what can be computed now with constants, and removes what is
// repeated or unused, private symbols included.
func (m *Module) Fold(ctx context.Context) error {
	return m.change(ctx, "fold", func() error { return fold.Module(ctx, m.context.ir, m.op) })
}

// FoldOp folds one op of the module, and reports whether that changed or erased it.
func (m *Module) FoldOp(ctx context.Context, op *ir.Op) (changed bool, err error) {
	if op == nil || m.isAnothers(op) {
		return false, errors.New("the op to fold is not in this module")
	}
	err = m.change(ctx, "fold", func() error {
		changed = fold.Op(m.context.ir, op) || op != m.op && op.Block() == nil // compile-time code is gone already
		return nil
	})
	return changed, err
}

// isAnothers is false for an op that was erased, whose root is no module.
func (m *Module) isAnothers(op *ir.Op) bool {
	for op.Parent() != nil {
		op = op.Parent()
	}
	return op != m.op && op.Def() == m.op.Def()
}

// Specialize adds a public function called name: a copy of the function entry with
// some arguments fixed. args has an integer or float attribute for each argument to
// fix, and nil for each that remains. Call [Module.Fold] to simplify the copy.
func (m *Module) Specialize(ctx context.Context, entry, name string, args []ir.Attr) error {
	original, err := m.function(ctx, entry)
	if err != nil {
		return err
	}
	if err := checkArgumentCount(original, len(args)); err != nil {
		return err
	}
	for i, t := range function.Type(original).Inputs() {
		if args[i] != nil && (!hasType(args[i], t) || arith.Dialect.Constant(ir.NewBuilder(m.context.ir), args[i], t) == nil) {
			return fmt.Errorf("argument %d of %s is %v, and cannot be fixed to %v", i+1, original.Describe(), t, args[i])
		}
	}
	if name == "" || new(ir.Symbols).In(m.op, name) != nil {
		return fmt.Errorf("cannot call the copy of %s %q: the name is empty or taken", original.Describe(), name)
	}
	return m.change(ctx, "specialize", func() error {
		b := ir.NewBuilder(m.context.ir)
		b.AtEnd(original.Block())
		fn := b.Clone(original)
		setProperty(fn, ir.SymbolNameAttr, m.context.ir.StringAttr(name))
		setProperty(fn, ir.SymbolVisibilityAttr, nil)
		fixArguments(b, fn, args)
		return nil
	})
}

func fixArguments(b *ir.Builder, fn *ir.Op, args []ir.Attr) {
	c, body := b.Context(), fn.Region(0).Entry()
	argAttrs, _ := fn.Attr("arg_attrs").(*ir.ArrayAttr)
	var keptAttrs []ir.Attr
	fixed := map[*ir.Value]bool{}
	b.AtStart(body)
	for i, arg := range body.Args() {
		if args[i] != nil {
			b.Pos = arg.Pos()
			arg.ReplaceUses(arith.Dialect.Constant(b, args[i], arg.Type()).Result(0))
			fixed[arg] = true
		} else if argAttrs != nil {
			keptAttrs = append(keptAttrs, argAttrs.Elems()[i])
		}
	}
	body.EraseArgs(func(arg *ir.Value) bool { return fixed[arg] })
	setProperty(fn, "function_type", c.TypeAttr(c.FunctionType(ir.TypesOf(body.Args()), function.Type(fn).Results())))
	if argAttrs != nil {
		setProperty(fn, "arg_attrs", c.ArrayAttr(keptAttrs))
	}
}

func setProperty(op *ir.Op, name string, value ir.Attr) {
	op.SetProperty(op.Def().PropertyIndex(name), value)
}
