package data

import (
	"math"
	"math/big"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// The folder leaves larger integers alone, since a few ops that square one would fill its memory.
const (
	mostFoldedBits   = 4096
	mostFoldedDigits = mostFoldedBits * 3 / 10
)

func knownInteger(v *ir.Value) *big.Int {
	if literal := new(lookback).of(v).literal; literal != nil && len(text(literal)) <= mostFoldedDigits {
		return IntegerValue(literal)
	}
	return nil
}

func knownInt(op *ir.Op) *big.Int {
	n, known := op.Operand(0).Constant().(*ir.IntegerAttr)
	switch {
	case !known:
		return nil
	case op.Property(0) != nil:
		return n.Value().Unsigned()
	}
	return big.NewInt(n.Int64())
}

func knownFloat(op *ir.Op) *big.Int {
	bits, known := ir.NumberOf(op.Operand(0).Constant())
	if x := math.Float64frombits(bits.Bits()); known && !math.IsNaN(x) {
		n, _ := big.NewFloat(x).Int(nil)
		return n
	}
	return nil
}

func toLiteral(value func(*ir.Op) *big.Int) func(*ir.Rewriter, *ir.Op) bool {
	return func(r *ir.Rewriter, op *ir.Op) bool {
		n := value(op)
		if n == nil || n.BitLen() > mostFoldedBits {
			return false
		}
		digits := r.Context().StringAttr(n.String())
		r.Replace(op, r.Build(IntegerLiteral, &ir.Spec{Results: ir.TypesOf(op.Results()), Properties: []ir.Attr{digits}}).Result(0))
		return true
	}
}

func toNumber(convert func(*big.Int) uint64) func(*ir.Context, *ir.Op, []ir.Attr, []ir.Folded) bool {
	return func(c *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
		n := knownInteger(op.Operand(0))
		if n != nil {
			results[0].Constant = c.NumberAttr(op.Result(0).Type(), num.Word(convert(n)))
		}
		return n != nil
	}
}

func foldOrder(c *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	x, y := knownInteger(op.Operand(0)), knownInteger(op.Operand(1))
	if x == nil || y == nil {
		return false
	}
	results[0].Constant = c.IntAttr(ir.I32, int64(x.Cmp(y)))
	return true
}

func modulo(z, x, y *big.Int) *big.Int {
	if z.Rem(x, y).Sign() == -y.Sign() {
		z.Add(z, y)
	}
	return z
}

func floorDivide(z, x, y *big.Int) *big.Int { return z.Quo(z.Sub(x, modulo(z, x, y)), y) }

func wrapped(n *big.Int) uint64 { return num.FromBig(n, 64).Bits() }

func clamped(n *big.Int) uint64 {
	switch {
	case n.IsInt64():
		return wrapped(n)
	case n.Sign() < 0:
		return math.MaxInt64 + 1
	}
	return math.MaxInt64
}

func rounded(n *big.Int) uint64 {
	x, _ := n.Float64()
	return math.Float64bits(x)
}
