package affine

import (
	"math"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/index"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/ir"
)

// A reduction makes one result of an affine.parallel. "assign" has neither a combiner nor an identity.
type reduction struct {
	typ      ir.Type
	combiner *ir.OpDef
	// identity has the type that the combiner works in. For si and ui integers, which arith does not take, that is index.
	identity ir.TypedAttr
}

// reductionsOf reports false if arith cannot compute one of them.
func reductionsOf(c *ir.Context, op *ir.Op) ([]reduction, bool) {
	reductions := make([]reduction, op.NumResults())
	for i, kind := range integers(op, parallelReductions) {
		r := &reductions[i]
		if r.typ, r.combiner = op.Result(i).Type(), memref.Combiner(uint64(kind)); r.combiner == nil {
			continue
		}
		if r.identity = identityOf(c, r.combiner, r.typ); r.identity == nil {
			return nil, false
		}
	}
	return reductions, true
}

// identityOf returns what a combiner leaves any value of type t unchanged with, or nil if t cannot hold that.
func identityOf(c *ir.Context, combiner *ir.OpDef, t ir.Type) ir.TypedAttr {
	var identity float64
	switch combiner {
	case arith.MulF, arith.MulI:
		identity = 1
	case arith.AndI, arith.MinUI:
		identity = -1
	case arith.MaximumF:
		identity = math.Inf(-1)
	case arith.MinimumF:
		identity = math.Inf(1)
	}
	if float, ok := t.(*ir.FloatType); ok {
		if value := float.Format().FromFloat64(identity); float.Format().Float64(value) == identity {
			return c.FloatAttr(t, value)
		}
		return nil
	}
	switch width, indexWidth := t.(*ir.IntegerType).Width(), c.Target().IndexWidth(); {
	case ir.AnySignless.Allows(t):
		return c.IntAttr(t, int64(identity))
	case width > indexWidth:
		return nil
	case combiner == arith.MaxSI:
		return c.IntAttr(c.Index(), math.MinInt64>>(64-width))
	case combiner == arith.MinSI:
		return c.IntAttr(c.Index(), math.MaxInt64>>(64-width))
	default:
		return c.IntAttr(c.Index(), int64(identity))
	}
}

// identities builds what each reduction gives for an empty grid.
func identities(b *ir.Builder, reductions []reduction) []*ir.Value {
	values := make([]*ir.Value, len(reductions))
	for i, r := range reductions {
		values[i] = r.initial(b)
	}
	return values
}

func (r reduction) initial(b *ir.Builder) *ir.Value {
	if r.combiner == nil {
		return b.Value(ub.Poison, r.typ)
	}
	return r.convert(b, arith.Const(b, r.identity), r.typ)
}

func (r reduction) combine(b *ir.Builder, earlier, next *ir.Value) *ir.Value {
	if r.combiner == nil {
		return next
	}
	working := r.identity.Type()
	return r.convert(b, arith.Binary(b, r.combiner, r.convert(b, earlier, working), r.convert(b, next, working)), r.typ)
}

// convert goes between the reduction's own type and the one that it works in.
func (r reduction) convert(b *ir.Builder, v *ir.Value, to ir.Type) *ir.Value {
	switch {
	case v.Type() == to:
		return v
	case r.typ.(*ir.IntegerType).Signedness() == ir.Signed:
		return b.Value(index.CastS, to, v)
	default:
		return b.Value(index.CastU, to, v)
	}
}

// region builds the reduction as a region of a scf.reduce.
func (r reduction) region(b *ir.Builder) *ir.Region {
	region, point := b.NewRegion(scf.Reduce), b.Point()
	block := b.NewBlock(region, r.typ, r.typ)
	b.AtEnd(block)
	b.Op(scf.ReduceReturn, r.combine(b, block.Args()[0], block.Args()[1]))
	b.At(point)
	return region
}
