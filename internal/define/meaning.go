package define

import (
	"errors"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/define/semantics"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/predicate"
)

// meaning has the formula of each result of an op, if it has semantics, and where that is written.
type meaning struct {
	formulas []*semantics.Formula
	places   []string
}

// giveMeaning lets the op run, by its semantics or its function.
func (x *extension) giveMeaning() {
	def, m := x.def, x.meaning
	switch {
	case m.formulas == nil && def.Callee == "":
		return
	case def.Has(ir.Terminator) || def.Has(ir.Symbol):
		x.refusef("", "a terminator or a symbol cannot have assay.semantics or assay.function")
	case m.formulas == nil && def.Effects != 0:
		x.refusef("", "%s has the effects of @%s; put assay.effects on that function instead", def.Name, def.Callee)
	case m.formulas == nil:
		def.Effects = ir.Calls
	case def.Effects&^ir.Pure != 0:
		x.refusef("", "an op with assay.semantics has no effects; remove assay.effects, or use assay.function alone")
	default:
		def.Effects, x.metered = ir.Pure, append(x.metered, m.verify)
	}
	if def.Expand = m.expand; def.Callee != "" {
		def.VerifySymbols = verifyCallee
	}
}

// stepsPerNode charges a formula for the op that each of its nodes may become.
const stepsPerNode = 16

func (m meaning) verify(c *ir.Context, op *ir.Op) (steps int, _ error) {
	for i, formula := range m.formulas {
		nodes, err := formula.Check(c, op, i)
		steps += stepsPerNode * nodes
		if mistake, ok := errors.AsType[*predicate.Error](err); ok {
			return steps, op.Errorf(diag.TypeMismatch, "the semantics of %s do not fit this use: %v", op.Name(), mistake).
				Notef(diag.NoPos, "that is at %q in the expression at %s", brief(formula.String()[mistake.Offset:]), m.places[i])
		}
	}
	return steps, nil
}

// callsFunction reports whether op is to become a call. With semantics, that is
// only in emitted code, and not in the function itself, which may use the op.
func (m meaning) callsFunction(x *ir.Expansion, op *ir.Op) bool {
	callee := op.Callee()
	return m.formulas == nil || callee != "" && !x.Checked && ir.NearestSymbolTable(op) != nil && nameOf(op.Isolation()) != callee
}

func (m meaning) expand(x *ir.Expansion, op *ir.Op) bool {
	if !m.callsFunction(x, op) {
		return m.compute(x, op)
	}
	arguments := op.Operands()
	for _, number := range numbersOf(op) {
		arguments = append(arguments, arith.Const(&x.Builder, number))
	}
	callee := x.Context().SymbolRefAttr(op.Callee())
	call := x.Build(function.Call, &ir.Spec{Operands: arguments, Results: ir.TypesOf(op.Results()), Properties: []ir.Attr{callee}})
	x.Replace(op, call.Results()...)
	return true
}

func (m meaning) compute(x *ir.Expansion, op *ir.Op) bool {
	for i, formula := range m.formulas {
		if _, err := formula.Check(x.Context(), op, i); err != nil {
			return false
		}
	}
	results := make([]*ir.Value, len(m.formulas))
	for i, formula := range m.formulas {
		results[i] = formula.Build(x, op, i)
	}
	x.Replace(op, results...)
	return true
}

// numbersOf returns the attributes that an op's function takes after the operands.
func numbersOf(op *ir.Op) (numbers []ir.TypedAttr) {
	for i := range op.Def().Properties {
		if number, ok := op.Property(i).(ir.TypedAttr); ok && semantics.IsNumber(number.Type()) {
			if _, ok := ir.NumberOf(number); ok {
				numbers = append(numbers, number)
			}
		}
	}
	return numbers
}

func verifyCallee(c *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
	inputs := ir.TypesOf(op.Operands())
	for _, number := range numbersOf(op) {
		inputs = append(inputs, number.Type())
	}
	callee, want := c.SymbolRefAttr(op.Callee()), c.FunctionType(inputs, ir.TypesOf(op.Results()))
	fn := symbols.Resolve(op, callee)
	if fn == nil || fn.Def() != function.Func {
		return op.Errorf(diag.InvalidSymbol, "%s is implemented by %v, but this module has no such function; define or declare it with the type %v", op.Name(), callee, want)
	}
	if found, ok := fn.Attr("function_type").(*ir.TypeAttr); ok && found.Value() != ir.Type(want) {
		return op.Errorf(diag.TypeMismatch, "this %s needs a function of type %v, but %v has type %v", op.Name(), want, callee, found).
			Notef(fn.Pos(), "the signature is here")
	}
	return nil
}
