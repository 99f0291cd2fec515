package arith

import (
	"math/big"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// The identities here read an op only through its Compute hook, so they hold
// for any op that has one. Each may turn poison into a value, never the reverse.

// widestSimplified bounds the numbers that an identity works out.
const widestSimplified = 2048

// term is a value seen as the result of an operation; y is nil if that is unary.
type term struct {
	num.Operation
	x, y *ir.Value
}

func termOf(v *ir.Value) (t term, ok bool) {
	op := v.Op()
	if op == nil || op.Def().Compute == nil {
		return t, false
	}
	t.Operation, ok = op.Def().Compute(op, v.Index())
	if t.x = op.Operand(0); ok && t.Kind.Arity() == 2 {
		t.y = op.Operand(1)
	}
	return t, ok && max(t.In.Width, t.Out.Width) <= widestSimplified
}

// numberOf returns the number that v is, or that each of its elements is.
func numberOf(v *ir.Value) (num.Value, bool) {
	constant := v.Constant()
	if elements, ok := constant.(*ir.DenseElementsAttr); ok && elements.Splat() {
		return elements.At(0), true
	}
	return ir.NumberOf(constant)
}

// equal is what an identity finds: an existing value, a number, or nothing.
type equal struct {
	value    *ir.Value
	number   num.Value
	isNumber bool
}

func sameAs(v *ir.Value) equal { return equal{value: v} }
func always(n num.Value) equal { return equal{number: n, isNumber: true} }
func (e equal) found() bool    { return e.value != nil || e.isNumber }

func foldIdentities(c *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	if isUnrelated(op) {
		return false
	}
	for i := range results {
		t, ok := termOf(op.Result(i))
		if !ok {
			return false
		}
		switch e, typ := t.identity(), op.Result(i).Type(); {
		case e.value != nil && e.value.Type() == typ:
			results[i].Value = e.value
		case e.isNumber && hasConstants(typ):
			results[i].Constant = uniform(c, typ, e.number)
		default:
			return false
		}
	}
	return true
}

// isUnrelated passes over, at a glance, an op on two values that have nothing to do with each other.
func isUnrelated(op *ir.Op) bool {
	if op.NumOperands() != 2 || op.Operand(0).Type() != op.Result(0).Type() {
		return false
	}
	x, y := op.Operand(0), op.Operand(1)
	return x != y && x.Constant() == nil && y.Constant() == nil && !takes(x, y) && !takes(y, x)
}

// takes reports whether b is one of two operands of what gives v.
func takes(v, b *ir.Value) bool {
	op := v.Op()
	return op != nil && op.NumOperands() == 2 && (op.Operand(0) == b || op.Operand(1) == b)
}

func (t *term) identity() equal {
	switch {
	case t.y == nil:
		return t.roundTrip()
	case t.Kind == num.CmpI:
		return t.decidedComparison()
	case t.Kind == num.CmpF:
		return t.decidedFloatComparison()
	case t.In.Format != nil:
		return t.neutralFloat()
	}
	if k, ok := numberOf(t.y); ok {
		if e := t.withConstant(k); e.found() {
			return e
		}
	}
	return t.cancellation()
}

// bounds returns the least and the greatest integer of a width.
func bounds(width int, signed bool) (least, greatest num.Value) {
	switch {
	case !signed || width == 0:
		return num.Value{}, num.FromInt64(-1, width)
	case width <= 64:
		return num.Word(1 << (width - 1)), num.FromInt64(-1, width-1)
	}
	return num.FromWide(new(big.Int).SetBit(new(big.Int), width-1, 1)), num.FromInt64(-1, width-1)
}

// withConstant knows the right operands that change nothing, and those that alone decide the result.
func (t *term) withConstant(k num.Value) equal {
	var neutral, absorbing, zeroing bool
	one := k.Equal(num.Word(1))
	switch t.Kind {
	case num.Add, num.Sub, num.Xor, num.Shl, num.ShrS, num.ShrU:
		neutral = k.IsZero()
	case num.Mul:
		neutral, absorbing = one, k.IsZero()
	case num.DivS, num.DivU:
		neutral = one
	case num.RemS, num.RemU:
		zeroing = one
	case num.AddCarry, num.MulHighS:
		zeroing = k.IsZero()
	case num.MulHighU:
		zeroing = k.IsZero() || one
	case num.And, num.MinU, num.MinS:
		least, greatest := bounds(t.In.Width, t.Kind == num.MinS)
		neutral, absorbing = k.Equal(greatest), k.Equal(least)
	case num.Or, num.MaxU, num.MaxS:
		least, greatest := bounds(t.In.Width, t.Kind == num.MaxS)
		neutral, absorbing = k.Equal(least), k.Equal(greatest)
	default:
	}
	switch {
	case neutral:
		return sameAs(t.x)
	case absorbing:
		return sameAs(t.y)
	case zeroing:
		return always(num.Value{})
	}
	return equal{}
}

// cancellation knows x-x, (a+b)-b, (a-b)+b and their like, and that zero stays zero when shifted.
func (t *term) cancellation() equal {
	var rest *ir.Value
	switch t.Kind {
	case num.Shl, num.ShrS, num.ShrU:
		if k, ok := numberOf(t.x); ok && k.IsZero() {
			rest = t.x
		}
	case num.Add:
		if rest = without(t.x, num.Sub, t.y); rest == nil {
			rest = without(t.y, num.Sub, t.x)
		}
	case num.Sub:
		if rest = without(t.x, num.Add, t.y); rest == nil {
			if inner, ok := termWith(t.y, t.x); ok && inner.Kind == num.Sub && inner.x == t.x {
				rest = inner.y
			}
		}
	case num.DivS, num.DivU:
		inner, ok := termWith(t.x, t.y)
		if ok && (t.Kind == num.DivS && inner.Flags&num.NSW != 0 || t.Kind == num.DivU && inner.Flags&num.NUW != 0) {
			rest = without(t.x, num.Mul, t.y)
		}
	case num.And, num.Or, num.MinS, num.MinU, num.MaxS, num.MaxU:
		if e := t.absorption(t.x, t.y); e.found() {
			return e
		}
		return t.absorption(t.y, t.x)
	case num.Xor:
		if rest = without(t.x, num.Xor, t.y); rest == nil {
			rest = without(t.y, num.Xor, t.x)
		}
	default:
	}
	if t.x == t.y && (t.Kind == num.Sub || t.Kind == num.Xor || t.Kind == num.RemS || t.Kind == num.RemU) {
		return always(num.Value{})
	}
	return sameAs(rest)
}

// dual has the kind that absorbs each of a lattice's, as in (a | b) & b = b.
var dual = [...]num.Kind{num.And: num.Or, num.Or: num.And, num.MinS: num.MaxS, num.MaxS: num.MinS, num.MinU: num.MaxU, num.MaxU: num.MinU}

// absorption knows (a & b) & b, (a | b) & b and ^b & b, and their like, where v is the first operand.
func (t *term) absorption(v, b *ir.Value) equal {
	switch inner, ok := termWith(v, b); {
	case !ok:
	case inner.Kind == t.Kind:
		return sameAs(v)
	case inner.Kind == dual[t.Kind]:
		return sameAs(b)
	case inner.Kind == num.Xor && inner.x == b && (t.Kind == num.And || t.Kind == num.Or):
		zero, ones := bounds(t.In.Width, false)
		if k, known := numberOf(inner.y); !known || !k.Equal(ones) {
			break
		}
		if t.Kind == num.And {
			return always(zero)
		}
		return always(ones)
	}
	return equal{}
}

// termWith is termOf for a value of which b is one of two operands. That seldom holds, and costs least to ask.
func termWith(v, b *ir.Value) (term, bool) {
	if !takes(v, b) {
		return term{}, false
	}
	return termOf(v)
}

// without returns a if v is "a kind b", and otherwise nil.
func without(v *ir.Value, kind num.Kind, b *ir.Value) *ir.Value {
	switch t, ok := termWith(v, b); {
	case !ok || t.Kind != kind:
	case t.y == b:
		return t.x
	case kind != num.Sub:
		return t.y
	}
	return nil
}

// decidedComparison knows x against itself, and x against a constant that every value, or none, passes.
func (t *term) decidedComparison() equal {
	if t.x == t.y {
		result, _ := t.Apply(num.Value{}, num.Value{})
		return always(result)
	}
	unknown := t.x
	k, ok := numberOf(t.y)
	if !ok {
		unknown = t.y
		if k, ok = numberOf(t.x); !ok {
			return equal{}
		}
	}
	at := func(v num.Value) num.Value {
		a, b := v, k
		if unknown == t.y {
			a, b = k, v
		}
		result, _ := t.Apply(a, b)
		return result
	}
	least, greatest := bounds(t.In.Width, t.IntPredicate.IsSigned())
	switch ordering := t.IntPredicate != num.EQ && t.IntPredicate != num.NE; {
	case ordering && at(least).Equal(at(greatest)):
		return always(at(least))
	case t.In.Width == 1 && at(num.Bool(false)).IsZero() && !at(num.Bool(true)).IsZero():
		return sameAs(unknown)
	}
	return equal{}
}

func (t *term) resizes() bool { return t.Kind == num.ExtS || t.Kind == num.ExtU || t.Kind == num.Trunc }

// roundTrip knows the conversions that give back what they, or the one before, were given.
// The caller checks that the type is the same again.
func (t *term) roundTrip() equal {
	if t.Kind == num.Bitcast && t.In == t.Out {
		return sameAs(t.x)
	}
	if t.x.Op() == nil || t.x.Op().NumOperands() != 1 {
		return equal{}
	}
	inner, ok := termOf(t.x)
	if ok && (t.Kind == num.Bitcast && inner.Kind == num.Bitcast || t.resizes() && inner.resizes() && inner.In.Width <= inner.Out.Width) {
		return sameAs(inner.x)
	}
	return equal{}
}

// neutralFloat knows x*1, x/1, x+(-0) and x-(+0). They keep every number and
// both zeros, but make any NaN the quiet one, so x must not be another.
func (t *term) neutralFloat() equal {
	k, ok := numberOf(t.y)
	if !ok || t.In.Width > 64 {
		return equal{}
	}
	var neutral bool
	switch format := t.In.Format; t.Kind {
	case num.MulF, num.DivF:
		neutral = format.Float64(k) == 1
	case num.AddF, num.SubF:
		neutral = format.Float64(k) == 0 && k.IsNegative(format.Width) == (t.Kind == num.AddF)
	default:
	}
	if !neutral {
		return equal{}
	}
	if inner, ok := termOf(t.x); t.Flags&num.NoNaN != 0 || ok && num.AddF <= inner.Kind && inner.Kind <= num.RemF {
		return sameAs(t.x)
	}
	return equal{}
}

func foldSelect(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	condition, yes, no := op.Operand(0), op.Operand(1), op.Operand(2)
	switch {
	case yes == no, isNumber(condition, 1):
		results[0].Value = yes
	case isNumber(condition, 0):
		results[0].Value = no
	case condition.Type() == yes.Type() && isNumber(yes, 1) && isNumber(no, 0):
		results[0].Value = condition
	default:
		results[0].Value = sameIfEqual(condition, yes, no)
	}
	return results[0].Value != nil
}

// sameIfEqual knows that "a == b ? a : b" is b, and its like.
func sameIfEqual(condition, yes, no *ir.Value) *ir.Value {
	switch t, ok := termWith(condition, yes); {
	case !ok || t.Kind != num.CmpI || t.x != no && t.y != no:
	case t.IntPredicate == num.EQ:
		return no
	case t.IntPredicate == num.NE:
		return yes
	}
	return nil
}

func foldDivisionByOne(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	results[0].Value = op.Operand(0)
	return isNumber(op.Operand(1), 1)
}

func isNumber(v *ir.Value, n uint64) bool {
	k, ok := numberOf(v)
	return ok && k.Equal(num.Word(n))
}
