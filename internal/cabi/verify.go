package cabi

import (
	"context"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// IsAttribute reports whether name is [Attribute] or [SignatureAttribute].
func IsAttribute(name string) bool { return name == Attribute || name == SignatureAttribute }

// Check checks this package's attributes in a module whose structure is valid.
func Check(ctx context.Context, c *ir.Context, module *ir.Op) error {
	var found diag.List
	var types Types
	byName := map[*ir.Op]bool{}
	for op := range module.Walk() {
		if d := checkOp(c, op); d != nil {
			found = append(found, d)
		} else if declared, stated := Declared(op); stated {
			if declared.Variadic || Recorded(op) == nil && !types.FollowsC(function.Type(op)) && Of(c, op) != nil {
				byName[op] = true
			}
		}
	}
	if len(byName) > 0 {
		found = append(found, checkValues(module, byName)...)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return found.Err()
}

// checkValues refuses a value of a function whose type does not tell how it is called.
func checkValues(module *ir.Op, byName map[*ir.Op]bool) (found diag.List) {
	var symbols ir.Symbols
	var user *ir.Op
	scanner := mention.NewScanner(func(name string) {
		if table := ir.NearestSymbolTable(user); table != nil && byName[symbols.In(table, name)] {
			fn := symbols.In(table, name)
			delete(byName, fn)
			found = append(found, user.Errorf(diag.InvalidSymbol,
				"the type of %s does not say how C calls it, so it can only be called by name; mem.address_of gives a pointer for C", fn.Describe()).
				Notef(fn.Pos(), "it has %s here", Attribute))
		}
	})
	for user = range module.Walk() {
		if def := user.Def(); def != function.Call && def != mem.AddressOf && def != mem.Global && def.Dialect() != "dyn" {
			for i := range def.Properties {
				if _, isType := user.Property(i).(*ir.TypeAttr); !isType { // which may name a destructor
					scanner.Attr(user.Property(i))
				}
			}
		}
	}
	return found
}

func checkOp(c *ir.Context, op *ir.Op) *diag.Diagnostic {
	if op.Attrs().Get(SignatureAttribute) != nil && op.Def() != function.Call { // the folder may have made a call direct
		if op.Def() != function.Func && op.Def() != function.CallIndirect || Recorded(op) == nil {
			return op.Errorf(diag.InvalidAttribute, "%s must be a function type, on a function or an indirect call", SignatureAttribute)
		}
		if !haveSameParts(c, Signature(c, Recorded(op)), Signature(c, typeOf(op))) {
			return op.Errorf(diag.TypeMismatch, "%s is %v, which does not have the parts of %v", SignatureAttribute, Recorded(op), typeOf(op))
		}
	}
	attr := op.Attrs().Get(Attribute)
	if attr == nil {
		return nil
	}
	options, isDictionary := attr.(*ir.DictionaryAttr)
	if op.Def() != function.Func || !isDictionary && attr != ir.Attr(ir.Present) {
		return op.Errorf(diag.InvalidAttribute, `%s goes on a function, alone or with options such as {name = "printf", variadic = 1}`, Attribute)
	}
	t := function.Type(op)
	for _, t := range slices.Concat(t.Inputs(), t.Results()) {
		if !own.IsValue(own.OwnerOf(t)) {
			return op.Errorf(diag.InvalidType, "%s has %s, but C has no form for %v", op.Describe(), Attribute, t)
		}
	}
	if recorded := Recorded(op); recorded != nil {
		t = recorded
	}
	return checkOptions(op, options, len(t.Inputs()))
}

func checkOptions(fn *ir.Op, options *ir.DictionaryAttr, inputs int) *diag.Diagnostic {
	for _, option := range options.Entries() {
		name, isText := option.Value.(*ir.StringAttr)
		fixed, isInteger := option.Value.(*ir.IntegerAttr)
		switch {
		case option.Name != nameOption && option.Name != variadicOption:
			return fn.Errorf(diag.InvalidAttribute, "%s has no option %q; it has %s and %s", Attribute, option.Name, nameOption, variadicOption)
		case !fn.Region(0).Empty():
			return fn.Errorf(diag.InvalidAttribute, "%s has a body, but the option %s is only for an external function", fn.Describe(), option.Name)
		case option.Name == nameOption && (!isText || !isSymbol(name.Text())):
			return fn.Errorf(diag.InvalidAttribute, "the name of %s in C is %v, but must be a string of letters, digits, _ and $", fn.Describe(), option.Value)
		case option.Name == variadicOption && (!isInteger || fixed.Type() != ir.I64 || fixed.Int64() < 1 || fixed.Int64() > int64(inputs)):
			return fn.Errorf(diag.InvalidAttribute, "variadic is %v, but must count the arguments of %s ahead of the ..., from 1 to %d", option.Value, fn.Describe(), inputs)
		}
	}
	return nil
}

func isSymbol(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '$'
	})
}

func haveSameParts(c *ir.Context, a, b *ir.FunctionType) bool {
	parts := func(types []ir.Type) []ir.Type { return layout.Record(c, types).Types() }
	return a != nil && b != nil && slices.Equal(parts(a.Inputs()), parts(b.Inputs())) && slices.Equal(parts(a.Results()), parts(b.Results()))
}
