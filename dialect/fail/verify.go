package fail

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

func verifyUnwrap(_ *ir.Context, op *ir.Op) error {
	switch carried := ErrorOf(op.Operand(0).Type()); {
	case carried == nil:
	case op.Property(0) != nil:
		return op.Errorf(diag.InvalidOp, "fail.unwrap of a result fails with what Err holds, so it takes no message")
	case !anyError.Allows(carried):
		return op.Errorf(diag.TypeMismatch, "fail.unwrap would fail with %v, but a failure carries %s", carried, anyError.Doc)
	}
	return nil
}

func verifyTry(c *ir.Context, op *ir.Op) error {
	NoteUse(c)
	earlier := map[ir.Type]bool{} // nil stands for every type
	for i, handler := range op.Regions()[1:] {
		caught, _ := HandlerArgs(handler)
		var takes ir.Type
		if caught != nil {
			takes = caught.Type()
		}
		args := handler.Entry().Args()
		switch {
		case len(args) > 2 || len(args) == 2 && !isTraceback(args[1].Type()) || caught != nil && !anyError.Allows(takes):
			return op.Errorf(diag.TypeMismatch, "handler %d of fail.try takes %v, but may take only the failure's value, which is %s, and then a traceback",
				i+1, typelist.Args(handler.Entry()), anyError.Doc)
		case earlier[takes] || earlier[nil]:
			return op.Errorf(diag.InvalidOp, "handler %d of fail.try can never run, because an earlier one catches all that it would", i+1)
		}
		earlier[takes] = true
	}
	return nil
}

func verifyOutcome(c *ir.Context, op *ir.Op) error {
	NoteUse(c)
	if carried := ErrorOf(op.Result(0).Type()); !anyError.Allows(carried) {
		return op.Errorf(diag.TypeMismatch, "fail.outcome would catch %v, but a failure carries %s", carried, anyError.Doc)
	}
	return nil
}

func verifyYield(c *ir.Context, op *ir.Op) error {
	got, parent := typelist.Operands(op), op.Parent()
	if parent.Def() == Try {
		if want := typelist.Results(parent); !got.Equal(want) {
			return op.Errorf(diag.TypeMismatch, "fail.yield gives %v, but its fail.try has the results %v%s", got, want, got.Where(want))
		}
		return nil
	}
	want := successOf(c, parent.Result(0).Type())
	if op.NumOperands() == 1 && op.Operand(0).Type() != want || op.NumOperands() != 1 && (!isInstance(want, data.TupleType) || !got.Equal(typelist.Of(data.Fields(want)...))) {
		return op.Errorf(diag.TypeMismatch, "fail.yield gives %v, but the Ok of its fail.outcome holds %v", got, want)
	}
	return nil
}

// VerifyDeclaration checks the [Attribute] of an op that has one, and whose own shape is valid.
func VerifyDeclaration(c *ir.Context, op *ir.Op) error {
	NoteUse(c)
	how, results := Declared(op), ir.TypesOf(op.Results())
	switch def := op.Def(); {
	case how.Kind == Undeclared:
		return op.Errorf(diag.InvalidAttribute, "%s is %s, but must be #fail.never, #fail.always, #fail.false, #fail.value<...>, #fail.ambiguous<...> or #fail.panic<...>",
			Attribute, diag.Shorten(op.Attrs().Get(Attribute).String()))
	case def == function.Func:
		results = function.Type(op).Results()
	case def.Has(Fallible) && def.Dialect() != "fail" && how.Kind == Never:
	case def.Has(ir.Terminator) || def.Has(ir.Symbol) || def.Has(Fallible) || len(op.Regions()) > 0 || len(op.Successors()) > 0:
		return op.Errorf(diag.InvalidAttribute, "%s is on %s, but belongs on a function, or on an op that has no regions, ends no block and does not fail of itself", Attribute, op.Name())
	case how.Kind == Panics:
		return op.Errorf(diag.InvalidAttribute, "only a function can declare a panic; let %s give a !data.result, and use fail.unwrap", op.Name())
	}
	return verifyResults(op, how, results)
}

// verifyResults checks that an op or a function with the given results can fail as it says.
func verifyResults(op *ir.Op, how Convention, results []ir.Type) error {
	if !how.CanFail() {
		return nil
	}
	for _, t := range results {
		if how.Kind == Panics && !own.IsValue(t) {
			return op.Errorf(diag.InvalidAttribute, "%s may panic, so its results go in a !data.result, which cannot hold %v", op.Describe(), t)
		}
		if how.Kind != Panics && own.KindOf(t) != own.None {
			return op.Errorf(diag.InvalidAttribute, "%s gives its results even when it fails, so none can be a handle such as %v; declare a panic, or give a !data.optional and use fail.unwrap",
				op.Describe(), t)
		}
	}
	if how.Value == nil {
		return nil
	}
	if len(results) == 0 {
		return op.Errorf(diag.InvalidAttribute, "%s fails by giving %v, but has no result", op.Describe(), how.Value)
	}
	if last := results[len(results)-1]; !canReserve(how.Value, last) {
		return op.Errorf(diag.InvalidAttribute, "%s fails by giving %v, but its last result is %v; reserve a signless integer, an index, a float or a #mem.sentinel of that type",
			op.Describe(), how.Value, last)
	}
	return nil
}

func canReserve(value ir.Attr, t ir.Type) bool {
	switch value := value.(type) {
	case *ir.IntegerAttr:
		return value.Type() == t && ir.AnySignlessOrIndex.Allows(t)
	case *ir.FloatAttr:
		return value.Type() == t
	case *ir.DialectAttr:
		return value.Def() == mem.SentinelAttr && mem.IsPtr(t)
	}
	return false
}
