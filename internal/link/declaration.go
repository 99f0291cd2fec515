package link

import (
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/ir"
)

// The ops here have not been verified. What is ill-formed is passed over, and left to the verifier.

func isDeclaration(op *ir.Op) bool {
	switch op.Def() {
	case function.Func:
		return len(op.Regions()) == 1 && op.Region(0).Empty()
	case memref.Global:
		return op.Attr("initial_value") == nil
	case mem.Global:
		return op.Attr("contents") == nil
	}
	return false
}

// weight ranks the ops that share a name by how much they tell.
func weight(op *ir.Op) int {
	switch {
	case !isDeclaration(op):
		return 2
	case op.Attrs().Get(effects.Attribute) != nil:
		return 1
	}
	return 0
}

func typeOf(symbol *ir.Op) ir.Attr {
	if symbol.Def() == function.Func {
		return symbol.Attr("function_type")
	}
	return symbol.Attr("type")
}

// checkDeclarations holds each merged declaration to the op that stands for it.
func (l *linker) checkDeclarations() {
	// promised has, for each function that declares no effects, those that all its declarations allow.
	promised := map[*ir.Op]effects.Set{}
	l.record.promises = map[diag.Pos][]diag.Note{}
	for _, f := range l.files {
		for _, s := range f.symbols {
			if chosen := l.shared[s.name]; !l.merged[s.op] {
				continue
			} else if d := mismatch(s.op, chosen); d != nil {
				l.report(d.Notef(chosen.Pos(), "@%s is %s here", s.name, stated(chosen)))
			} else if declared, ok := effects.Declared(s.op); ok && chosen.Attrs().Get(effects.Attribute) == nil {
				l.promise(promised, chosen, s.op, declared)
			}
		}
	}
	for fn, set := range promised {
		var names []ir.Attr
		for _, name := range set.Names() {
			names = append(names, l.c.StringAttr(name))
		}
		setAttr(l.c, fn, effects.Attribute, l.c.ArrayAttr(names))
	}
}

func (l *linker) promise(promised map[*ir.Op]effects.Set, fn, declaration *ir.Op, declared effects.Set) {
	before, ok := promised[fn]
	if ok && before&^declared == 0 {
		return
	} else if ok {
		declared &= before
	}
	promised[fn] = declared
	note := diag.Note{Pos: declaration.Pos(), Message: fn.Describe() + " is declared with its effects here"}
	l.record.promises[fn.Pos()] = append(l.record.promises[fn.Pos()], note)
}

func stated(op *ir.Op) string {
	if isDeclaration(op) {
		return "also declared"
	}
	return "defined"
}

func mismatch(declaration, chosen *ir.Op) *diag.Diagnostic {
	name, other := declaration.Describe(), stated(chosen)
	if declaration.Def() != chosen.Def() {
		return declaration.Errorf(diag.InvalidSymbol, "%s is declared as a %s, but is %s as a %s", name, declaration.Name(), other, chosen.Name())
	}
	if ours, theirs := typeOf(declaration), typeOf(chosen); ours != theirs && ours != nil && theirs != nil {
		return declaration.Errorf(diag.TypeMismatch, "%s is declared as %v, but is %s as %v", name, ours, other, theirs)
	}
	if declaration.Def() == mem.Global && declaration.Attr("thread_local") != chosen.Attr("thread_local") {
		return declaration.Errorf(diag.TypeMismatch, "%s must be thread_local everywhere or nowhere", name)
	}
	if declaration.Def() != function.Func {
		return globalMismatch(declaration, chosen)
	}
	if ours := declaration.Attr(cabi.Attribute); ours != chosen.Attr(cabi.Attribute) && (ours != nil || isDeclaration(chosen)) {
		return declaration.Errorf(diag.TypeMismatch, "%s is %s with another %s", name, other, cabi.Attribute)
	}
	if d := failureMismatch(declaration, chosen); d != nil {
		return d
	}
	ours, weDeclare := effects.Declared(declaration)
	theirs, theyDeclare := effects.Declared(chosen)
	if weDeclare && theyDeclare && (theirs&^ours != 0 || isDeclaration(chosen) && theirs != ours) {
		return declaration.Errorf(diag.EffectViolation, "%s is declared with the effects [%s], but is %s with [%s]", name, listed(ours), other, listed(theirs))
	}
	return nil
}

func listed(set effects.Set) string { return strings.Join(set.Names(), ", ") }

func globalMismatch(declaration, chosen *ir.Op) *diag.Diagnostic {
	name, other := declaration.Describe(), stated(chosen)
	isConstant := func(global *ir.Op) bool { return global.Attr("constant") != nil }
	alignment := func(global *ir.Op) int64 {
		if attr, ok := global.Attr("alignment").(*ir.IntegerAttr); ok {
			return attr.Int64()
		}
		return 1
	}
	switch {
	case isConstant(declaration) && !isConstant(chosen):
		return declaration.Errorf(diag.TypeMismatch, "%s is declared constant, but is %s without that", name, other)
	case !isConstant(declaration) && isConstant(chosen) && isDeclaration(chosen):
		return declaration.Errorf(diag.TypeMismatch, "%s is declared without constant, but is %s with it", name, other)
	case alignment(declaration) > alignment(chosen):
		return declaration.Errorf(diag.TypeMismatch, "%s is declared with alignment %d, but is %s with less", name, alignment(declaration), other)
	}
	return nil
}

// failureMismatch lets a declaration be silent only if it is of a definition, whose word then holds for every call.
func failureMismatch(declaration, chosen *ir.Op) *diag.Diagnostic {
	ours, theirs := declaration.Attrs().Get(fail.Attribute), chosen.Attrs().Get(fail.Attribute)
	if ours == theirs || ours == nil && !isDeclaration(chosen) || !fail.Declared(declaration).CanFail() && !fail.Declared(chosen).CanFail() {
		return nil
	}
	spelled := func(how ir.Attr) string {
		if how == nil {
			return "no " + fail.Attribute
		}
		return how.String()
	}
	return declaration.Errorf(diag.InvalidAttribute, "%s is declared with %s, but is %s with %s", declaration.Describe(), spelled(ours), stated(chosen), spelled(theirs))
}
