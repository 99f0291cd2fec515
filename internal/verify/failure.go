package verify

import (
	"context"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// failures checks that each failure has a way to go, and that no call of a function that fails is hidden.
type failures struct {
	c       *ir.Context
	symbols ir.Symbols
	found   diag.List
}

func checkFailures(ctx context.Context, c *ir.Context, module *ir.Op) error {
	f := failures{c: c}
	f.table(module)
	if err := ctx.Err(); err != nil {
		return err
	}
	return f.found.Err()
}

func (f *failures) report(d *diag.Diagnostic) { f.found = append(f.found, d) }

func (f *failures) table(table *ir.Op) {
	var user *ir.Op
	reported := map[string]bool{}
	hidden := mention.NewScanner(func(name string) {
		if fn := f.symbols.In(table, name); fn != nil && fail.Declared(fn).CanFail() && !reported[name] {
			reported[name] = true
			f.report(user.Errorf(diag.UnhandledFailure, "%s may fail, and %s would hide that; use a function that calls it by name and catches the failure", fn.Describe(), user.Name()).
				Notef(fn.Pos(), "it declares how it fails here"))
		}
	})
	values := mention.NewScanner(func(name string) {
		if fn := f.symbols.In(table, name); fn != nil && fail.Declared(fn).CanFail() && (fail.Declared(fn).Kind != fail.Panics || fail.EndsProgram(fn)) && !reported[name] {
			reported[name] = true
			f.report(user.Errorf(diag.UnhandledFailure, "%s may fail in a way that no type tells, so it cannot be a value; use a function that calls it and declares #fail.panic", fn.Describe()).
				Notef(fn.Pos(), "it declares how it fails here"))
		}
	})
	var visit func(parent, obstacle *ir.Op)
	visit = func(parent, obstacle *ir.Op) {
		for op := range parent.Children() {
			if user = op; fail.MakesValues(op) {
				values.Op(op)
			} else if op.Def() != function.Call {
				hidden.Op(op)
			}
			switch f.op(op, obstacle); {
			case op.Has(ir.SymbolTable):
				f.table(op)
			case op.Def() == function.Func || op.Def() == comptime.Eval:
				visit(op, nil)
			case canBeLeft(op):
				visit(op, obstacle)
			default:
				visit(op, op)
			}
		}
	}
	visit(table, table)
}

var leavable = []*ir.OpDef{
	fail.Try, fail.Outcome, data.Match, scf.If, scf.IndexSwitch, scf.ExecuteRegion, scf.For, scf.While, scf.Parallel,
	affine.If, affine.For, affine.Parallel, memref.AllocaScope,
}

// canBeLeft reports whether the regions of op can become blocks of those around it.
func canBeLeft(op *ir.Op) bool {
	return slices.Contains(leavable, op.Def()) || op.Def() == scf.Forall && op.NumResults() == 0
}

// op checks one op. obstacle is the nearest op around it, within its function, that cannot be left part way.
func (f *failures) op(op, obstacle *ir.Op) {
	if check := fail.Declared(op).Check; check != nil {
		f.secondCheck(op, check)
	}
	edge, fails := fail.EdgeOf(op, &f.symbols)
	switch {
	case op.Def() == function.Call && fail.Declared(op).Kind != fail.Undeclared && f.calleeDeclares(op):
		f.report(op.Errorf(diag.InvalidAttribute, "%v declares how it fails, so a call of it cannot", function.Callee(op)))
	case obstacle != nil && (fails || op.Def() == fail.Try || op.Def() == fail.Outcome):
		f.report(op.Errorf(diag.InvalidOp, "%s is inside %s, where nothing may fail or catch; move it into a function that does not fail, and call that",
			op.Name(), obstacle.Name()))
	case !fails:
	case op.Has(fail.Fallible) && op.Def().Dialect() != fail.Dialect.Name && edge.Kind == fail.Panics && op.Def().Expand == nil:
		f.report(op.Errorf(diag.InvalidOp, "%s declares a panic, so its definition needs an expansion that raises it", op.Name()))
	case edge.Catcher == nil && !edge.Aborts:
		f.leaving(op, edge)
	}
}

func (f *failures) calleeDeclares(call *ir.Op) bool {
	return fail.Declared(f.symbols.Resolve(call, function.Callee(call))).Kind != fail.Undeclared
}

func (f *failures) secondCheck(op *ir.Op, name *ir.SymbolRefAttr) {
	want := f.c.FunctionType(nil, []ir.Type{ir.I1})
	switch check := f.symbols.Resolve(op, name); {
	case check == nil:
		f.report(op.Errorf(diag.UndefinedName, "there is no function %v in this module to be the second check; define it, or declare it with func.func private", name))
	case check.Def() != function.Func || function.Type(check) != want:
		f.report(op.Errorf(diag.TypeMismatch, "%v is the second check, so it must be a function of type %v", name, want).Notef(check.Pos(), "it is defined here"))
	}
}

// leaving checks a failure that reaches a function which has a declaration.
func (f *failures) leaving(op *ir.Op, edge fail.Edge) {
	fn, culprit := edge.Boundary, op.Name()
	if op.Def() == function.Call {
		culprit = "the call to " + function.Callee(op).String()
	}
	var d *diag.Diagnostic
	switch declared := fail.Declared(fn); {
	case declared.Kind == fail.Never:
		d = op.Errorf(diag.UnhandledFailure, "%s may fail, but %s declares that it never does; catch the failure with fail.try", culprit, fn.Describe())
	case declared.Kind == fail.Ambiguous:
		d = op.Errorf(diag.UnhandledFailure, "%s may fail, but only the code of %s can make %v give true; catch the failure, and return %v",
			culprit, fn.Describe(), declared.Check, declared.Value)
	case declared.Kind == fail.Panics && !edge.Carries(declared.Error):
		d = op.Errorf(diag.UnhandledFailure, "%s may fail with %v, but %s panics with %v; catch the failure, and panic with that type",
			culprit, edge.ErrorType(f.c), fn.Describe(), declared.Error)
	default:
		return
	}
	f.report(d.Notef(fn.Pos(), "the declaration is here"))
}
