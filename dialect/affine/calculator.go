package affine

import (
	"math/bits"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// extreme picks among the results of a map.
type extreme bool

const (
	least    extreme = false
	greatest extreme = true
)

// calculator builds the arithmetic of maps.
type calculator struct{ x *ir.Expansion }

func (k calculator) int(n int64) *ir.Value { return arith.Int(&k.x.Builder, k.x.Context().Index(), n) }

func (k calculator) build(def *ir.OpDef, a, b *ir.Value) *ir.Value {
	return arith.Binary(&k.x.Builder, def, a, b)
}

// exactly builds a sum or a product that is poison if it overflows.
func (k calculator) exactly(def *ir.OpDef, a, b *ir.Value) *ir.Value {
	const noSignedWrap = 1
	result := k.build(def, a, b)
	result.Op().SetProperty(0, k.x.Context().EnumAttr(arith.OverflowAttr, noSignedWrap))
	return result
}

func (k calculator) compareToZero(predicate num.IntPredicate, v *ir.Value) *ir.Value {
	return arith.Cmp(&k.x.Builder, predicate, v, k.int(0))
}

func (k calculator) results(a Applied) []*ir.Value {
	values := make([]*ir.Value, len(a.Map.Results()))
	for i, e := range a.Map.Results() {
		values[i] = k.value(a, e)
	}
	return values
}

func (k calculator) extreme(which extreme, a Applied) *ir.Value {
	pick, values := arith.MinSI, k.results(a)
	if which == greatest {
		pick = arith.MaxSI
	}
	best := values[0]
	for _, v := range values[1:] {
		best = k.build(pick, best, v)
	}
	return best
}

func (k calculator) value(a Applied, e *ir.AffineExpr) *ir.Value {
	left, right := e.Operands()
	switch e.Kind() {
	case ir.AffineConstant:
		return k.int(e.Value())
	case ir.AffineDim, ir.AffineSymbol:
		return a.Operand(e)
	case ir.AffineAdd:
		if term, factor := right.Operands(); right.Kind() == ir.AffineMul && factor.Kind() == ir.AffineConstant && factor.Value() == -1 {
			return k.build(arith.SubI, k.value(a, left), k.value(a, term))
		}
		return k.build(arith.AddI, k.value(a, left), k.value(a, right))
	case ir.AffineMul:
		return k.build(arith.MulI, k.value(a, left), k.value(a, right))
	case ir.AffineMod:
		return k.mod(k.value(a, left), k.divisor(k.value(a, right)))
	case ir.AffineFloorDiv:
		return k.floorDiv(k.value(a, left), k.divisor(k.value(a, right)))
	default:
		return k.ceilDiv(k.value(a, left), k.divisor(k.value(a, right)))
	}
}

// divisor returns v as the divisions below take it: they may suppose that it is positive.
func (k calculator) divisor(v *ir.Value) *ir.Value {
	switch n, ok := known(v); {
	case n > 0:
	case k.x.Checked:
		prim.Require(k.x, k.compareToZero(num.NE, v), diag.DivisionByZero, "division by zero")
		prim.Require(k.x, k.compareToZero(num.SGT, v), diag.NegativeDivisor, "the divisor is {}, but must be positive", v)
	case ok:
		return k.int(0) // so that the folder, too, finds the division undefined and leaves it to be reported
	}
	return v
}

// shiftFor returns the logarithm of a divisor that is known to be a power of two.
func shiftFor(divisor *ir.Value) (int64, bool) {
	n, _ := known(divisor)
	return int64(bits.TrailingZeros64(uint64(n))), bits.OnesCount64(uint64(n)) == 1
}

// sign is -1 if v is negative, and otherwise 0.
func (k calculator) sign(v *ir.Value) *ir.Value {
	return k.build(arith.ShRSI, v, k.int(int64(k.x.Context().Target().IndexWidth()-1)))
}

// floorDiv divides the complement of a negative dividend, and complements the quotient.
func (k calculator) floorDiv(dividend, divisor *ir.Value) *ir.Value {
	if shift, ok := shiftFor(divisor); ok {
		return k.build(arith.ShRSI, dividend, k.int(shift))
	}
	sign := k.sign(dividend)
	return k.build(arith.XOrI, k.build(arith.DivUI, k.build(arith.XOrI, dividend, sign), divisor), sign)
}

// ceilDiv adds one to the truncated quotient if the remainder is positive.
func (k calculator) ceilDiv(dividend, divisor *ir.Value) *ir.Value {
	quotient := k.build(arith.DivSI, dividend, divisor)
	return k.build(arith.SubI, quotient, k.sign(k.build(arith.SubI, k.build(arith.MulI, quotient, divisor), dividend)))
}

func (k calculator) mod(dividend, divisor *ir.Value) *ir.Value {
	if shift, ok := shiftFor(divisor); ok {
		return k.build(arith.AndI, dividend, k.int(1<<shift-1))
	}
	rest := k.build(arith.RemSI, dividend, divisor)
	return k.build(arith.AddI, rest, k.build(arith.AndI, k.sign(rest), divisor))
}
