package irdl

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// IsPlainName reports whether MLIR allows a name in IRDL.
func IsPlainName(name string) bool {
	return name != "" && name[0] != '_' && !strings.Contains(name, "__") && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

func isLenient(c *ir.Context) bool { return c.Registry().Dialect(Lenient.Name) != nil }

func checkName(c *ir.Context, op *ir.Op, name string) error {
	if IsPlainName(name) || name != "" && isLenient(c) {
		return nil
	}
	return op.Errorf(diag.InvalidOp, "%s has the name %q, but a name is lower-case letters and digits, each with at most one '_' after it", op.Name(), name)
}

func verifyDialect(c *ir.Context, op *ir.Op) error {
	name, _ := op.SymbolName()
	if strings.Contains(name, ".") || name != "" && unicode.IsDigit(rune(name[0])) {
		return op.Errorf(diag.InvalidOp, "a dialect cannot be named %q, with a '.' or a leading digit", name)
	}
	return checkName(c, op, name)
}

// verifyMember checks a definition whose name may start with sigil, and which has at most one of each list.
func verifyMember(sigil string, lists ...*ir.OpDef) ir.Check {
	return func(c *ir.Context, op *ir.Op) error {
		first := make([]*ir.Op, len(lists))
		for child := range op.Children() {
			if i := slices.Index(lists, child.Def()); i >= 0 && first[i] != nil {
				return op.Errorf(diag.InvalidOp, "%s has more than one %s; join them", op.Describe(), child.Name()).
					Notef(first[i].Pos(), "the first is here").Notef(child.Pos(), "the second is here")
			} else if i >= 0 {
				first[i] = child
			}
		}
		name, _ := op.SymbolName()
		return checkName(c, op, strings.TrimPrefix(name, sigil))
	}
}

func verifyDistinctParts(_ *ir.Context, op *ir.Op) error {
	listedBy := map[string]*ir.Op{}
	for child := range op.Children() {
		if def := child.Def(); def != Operands && def != Results && def != Regions {
			continue
		}
		for _, name := range Names(child) {
			if other := listedBy[name]; other != nil {
				return op.Errorf(diag.Redefinition, "%s has %q in both its %s and its %s; rename one", op.Describe(), name, other.Name(), child.Name())
			}
			listedBy[name] = child
		}
	}
	return nil
}

func verifyNameCount(_ *ir.Context, op *ir.Op) error {
	if n := len(Names(op)); n != op.NumOperands() {
		return op.Errorf(diag.InvalidOp, "%s needs a name for each constraint, but has %d for %d", op.Name(), n, op.NumOperands())
	}
	return nil
}

func verifyNamedList(of *ir.TypeDef) ir.Check {
	return func(c *ir.Context, op *ir.Op) error {
		for i, v := range op.Operands() {
			if v.Type() != ir.Type(c.DialectType(of)) && (of != regionType || !isLenient(c)) {
				return op.Errorf(diag.TypeMismatch, "operand %d of %s is %v, but must be !%s", i, op.Name(), v.Type(), of.Name)
			}
		}
		return verifyEntries(c, op)
	}
}

func verifyEntries(c *ir.Context, op *ir.Op) error {
	if n := len(variadicitiesOf(op)); op.Property(1) != nil && n != op.NumOperands() {
		return op.Errorf(diag.InvalidOp, "%s needs a variadicity for each constraint, but has %d for %d", op.Name(), n, op.NumOperands())
	}
	if err := verifyNameCount(c, op); err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, name := range Names(op) {
		if err := checkName(c, op, name); err != nil {
			return err
		}
		if seen[name] {
			return op.Errorf(diag.Redefinition, "%s has the name %q twice; rename one", op.Name(), name)
		}
		seen[name] = true
	}
	return nil
}

func verifyBase(_ *ir.Context, op *ir.Op) error {
	name, named := op.Property(1).(*ir.StringAttr)
	switch {
	case named == (op.Property(0) != nil):
		return op.Errorf(diag.InvalidOp, `irdl.base needs exactly one of a reference, such as @my::@type, and a name, such as "!builtin.integer"`)
	case named && !strings.HasPrefix(name.Text(), "!") && !strings.HasPrefix(name.Text(), "#"):
		return op.Errorf(diag.InvalidAttribute, "the name %v must start with '!' for a type or '#' for an attribute", name)
	}
	return nil
}

func verifyReference(_ *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
	ref := op.Property(0)
	switch referent := Referent(op, symbols); {
	case ref == nil:
	case referent == nil:
		return op.Errorf(diag.InvalidSymbol, "%v is not defined; a reference starts with its dialect, as in @my::@type", ref)
	case referent.Name() != typeName && referent.Name() != attributeName:
		return op.Errorf(diag.InvalidSymbol, "%v is a %s, but must be an %s or an %s", ref, referent.Name(), typeName, attributeName).
			Notef(referent.Pos(), "it is defined here")
	}
	return nil
}
