package function

import (
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

func verifyFunc(_ *ir.Context, fn *ir.Op) error {
	signature, entry := Type(fn), fn.Region(0).Entry()
	if entry == nil && fn.Visibility() == ir.Public {
		return fn.Errorf(diag.InvalidSymbol, "%s is public, but has no body; give it one, or declare it private", fn.Describe())
	}
	if err := verifyAnnotations(fn, funcArgAttrs, "argument", len(signature.Inputs())); err != nil {
		return err
	}
	if err := verifyAnnotations(fn, funcResultAttrs, "result", len(signature.Results())); err != nil {
		return err
	}
	if want := typelist.Of(signature.Inputs()...); entry != nil && !typelist.Args(entry).Equal(want) {
		return fn.Errorf(diag.TypeMismatch, "the entry block of %s takes %v, but its signature takes %v%s", fn.Describe(), typelist.Args(entry), want, typelist.Args(entry).Where(want))
	}
	return nil
}

// verifyAnnotations checks the attributes on a function's arguments or results.
func verifyAnnotations(fn *ir.Op, property int, noun string, count int) error {
	all, ok := fn.Property(property).(*ir.ArrayAttr)
	if ok && len(all.Elems()) != count {
		return fn.Errorf(diag.InvalidAttribute, "%q of %s has length %d, but needs a dictionary for each %s, which makes %d",
			fn.Def().Properties[property].Name, fn.Describe(), len(all.Elems()), noun, count)
	}
	for i, dictionary := range all.Elems() {
		for _, attr := range dictionary.(*ir.DictionaryAttr).Entries() {
			if !strings.Contains(attr.Name, ".") {
				return fn.Errorf(diag.InvalidAttribute, "attribute %q on %s %d of %s needs a dialect's prefix, as in %q",
					attr.Name, noun, i, fn.Describe(), "my."+attr.Name)
			}
		}
	}
	return nil
}

func verifyReturn(_ *ir.Context, op *ir.Op) error {
	fn := op.Parent()
	if found, want := typelist.Operands(op), typelist.Of(Type(fn).Results()...); !found.Equal(want) {
		return op.Errorf(diag.TypeMismatch, "func.return gives %v, but %s returns %v%s", found, fn.Describe(), want, found.Where(want)).
			Notef(fn.Pos(), "the signature is here")
	}
	return nil
}

// resolve finds the function that op names. It returns no function and no
// error if that has no signature, which is reported where it is defined.
func resolve(op *ir.Op, symbols *ir.Symbols) (*ir.Op, error) {
	callee := Callee(op)
	switch fn := symbols.Resolve(op, callee); {
	case fn == nil && ir.NearestSymbolTable(op) == nil:
		return nil, op.Errorf(diag.InvalidSymbol,
			"%v cannot be looked up from inside an unregistered op with one region, which may have symbols of its own", callee)
	case fn == nil:
		return nil, op.Errorf(diag.UndefinedName,
			"there is no function %v in this module; define it, or declare it with func.func private", callee)
	case fn.Def() != Func:
		return nil, op.Errorf(diag.InvalidSymbol, "%v is a %s, but %s needs a func.func", callee, fn.Name(), op.Name()).
			Notef(fn.Pos(), "it is defined here")
	case !Func.Properties[funcType].Kind.Allows(fn.Property(funcType)):
		return nil, nil
	default:
		return fn, nil
	}
}

func verifyCall(_ *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
	fn, err := resolve(op, symbols)
	if fn == nil {
		return err
	}
	var fault *diag.Diagnostic
	inputs, results := typelist.Of(Type(fn).Inputs()...), typelist.Of(Type(fn).Results()...)
	switch {
	case !typelist.Operands(op).Equal(inputs):
		fault = op.Errorf(diag.TypeMismatch, "the call passes %v, but %v takes %v%s", typelist.Operands(op), Callee(op), inputs, typelist.Operands(op).Where(inputs))
	case !typelist.Results(op).Equal(results):
		fault = op.Errorf(diag.TypeMismatch, "the call expects %v, but %v returns %v%s", typelist.Results(op), Callee(op), results, typelist.Results(op).Where(results))
	default:
		return nil
	}
	return fault.Notef(fn.Pos(), "the signature is here")
}

func verifyConstant(c *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
	fn, err := resolve(op, symbols)
	if fn == nil {
		return err
	}
	if found, want := op.Result(0).Type(), ValueType(c, fn); found != ir.Type(want) {
		return op.Errorf(diag.TypeMismatch, "func.constant has type %v, but %v has type %v", found, Callee(op), want).
			Notef(fn.Pos(), "the signature is here")
	}
	return nil
}
