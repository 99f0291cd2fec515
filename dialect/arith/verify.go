package arith

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

func verifyConstant(_ *ir.Context, op *ir.Op) error {
	value := op.Property(0).(ir.TypedAttr)
	if wanted := unfitConstant(value); wanted != "" {
		return op.Errorf(diag.InvalidAttribute, "arith.constant has a value of type %v that it cannot give: %s", value.Type(), wanted)
	}
	return nil
}

// unfitConstant says what arith.constant wants instead of value, or nothing if it can hold it.
func unfitConstant(value ir.TypedAttr) string {
	if integer, ok := value.Type().(*ir.IntegerType); ok && integer.Signedness() != ir.Signless {
		return "an integer must be signless"
	}
	switch value := value.(type) {
	case *ir.IntegerAttr, *ir.FloatAttr:
		return ""
	case ir.ElementsAttr:
		dense, ok := value.(*ir.DenseElementsAttr)
		if ir.IsScalable(value.Type()) && (!ok || !dense.Splat()) {
			return "all elements of a scalable vector must be equal"
		}
		return ""
	}
	return "the value must be an integer, a float or an elements attribute"
}

func verifySelect(c *ir.Context, op *ir.Op) error {
	condition, result := op.Operand(0).Type(), op.Result(0).Type()
	switch {
	case condition == ir.I1:
		return nil
	case containerOf(result) == noContainer:
		return op.Errorf(diag.TypeMismatch, "the condition of arith.select is %v, but must be i1 to choose between values of type %v", condition, result)
	case condition != boolsLike(c, result):
		return op.Errorf(diag.TypeMismatch, "the condition of arith.select is %v, but must be i1 or %v%s", condition, boolsLike(c, result), typelist.Where(condition, result))
	}
	return nil
}

// container is the kind of type that holds the elements of an elementwise op.
type container uint8

const (
	noContainer container = iota
	inVector
	inTensor
	inUnrankedTensor
)

func containerOf(t ir.Type) container {
	switch t := t.(type) {
	case *ir.VectorType:
		return inVector
	case *ir.TensorType:
		if t.Ranked() {
			return inTensor
		}
		return inUnrankedTensor
	}
	return noContainer
}

// verifyElementwise checks that the results, and any later operand that is
// not a scalar, are laid out as the first operand is.
func verifyElementwise(_ *ir.Context, op *ir.Op) error {
	first := op.Operand(0).Type()
	check := func(role string, t ir.Type) error {
		if containerOf(t) != containerOf(first) || !CompatibleShapes(first, t) {
			return op.Errorf(diag.TypeMismatch, "%s works element by element, so its %s %v must have the shape of %v%s", op.Name(), role, t, first, typelist.Where(t, first))
		}
		return nil
	}
	for i := 1; i < op.NumOperands(); i++ {
		if t := op.Operand(i).Type(); containerOf(t) != noContainer {
			if err := check("operand", t); err != nil {
				return err
			}
		}
	}
	for i := range op.NumResults() {
		if err := check("result", op.Result(i).Type()); err != nil {
			return err
		}
	}
	return nil
}

// CompatibleShapes reports whether values of two types may have the same shape when the program runs.
func CompatibleShapes(a, b ir.Type) bool {
	x, xShaped := a.(ir.ShapedType)
	y, yShaped := b.(ir.ShapedType)
	if !xShaped || !yShaped {
		return xShaped == yShaped
	}
	return ir.IsScalable(a) == ir.IsScalable(b) && (!x.Ranked() || !y.Ranked() || slices.EqualFunc(x.Shape(), y.Shape(), MayEqual))
}

// MayEqual reports whether two sizes, strides or offsets are equal, or either is ir.Dynamic.
func MayEqual(x, y int64) bool { return x == y || x == ir.Dynamic || y == ir.Dynamic }

// castRule relates the element types of a conversion.
type castRule struct {
	holds func(from, to ir.Type) bool
	wants string
}

var (
	anyWidths    = castRule{holds: func(_, _ ir.Type) bool { return true }}
	widens       = castRule{func(from, to ir.Type) bool { return widthOf(from) < widthOf(to) }, "the result must be wider"}
	narrows      = castRule{func(from, to ir.Type) bool { return widthOf(from) > widthOf(to) }, "the result must be narrower"}
	keepsWidth   = castRule{func(from, to ir.Type) bool { return widthOf(from) == widthOf(to) }, "both must have the same width"}
	crossesIndex = castRule{func(from, to ir.Type) bool { return (ir.IsIndex(from)) != (ir.IsIndex(to)) }, "exactly one of them must be index"}
)

func widthOf(t ir.Type) int {
	scalar, _ := scalarOf(t)
	return scalar.Width
}

func (r castRule) verify(c *ir.Context, op *ir.Op) error {
	if err := verifyElementwise(c, op); err != nil {
		return err
	}
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	wants := r.wants
	if tensor, ok := from.(*ir.TensorType); ok && (!tensor.Ranked() || c.WithElement(tensor, ir.ElementType(to)) != to) {
		wants = "the tensors must be ranked, with the same sizes and encoding"
	} else if r.holds(ir.ElementType(from), ir.ElementType(to)) {
		return nil
	}
	return op.Errorf(diag.TypeMismatch, "%s converts %v to %v, but %s", op.Name(), from, to, wants)
}
