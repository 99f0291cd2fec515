package complex

import (
	gomath "math"
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/math"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A formula builds the expansion of one op. Its arithmetic has no fastmath flags:
// it relies on each rounding, and passes over infinities and NaNs of its own making.
type formula struct {
	*ir.Expansion
	op    *ir.Op
	flags num.Flags
	// part is the type of the op's parts, and work the one that is computed in: f64, or part if that is wider.
	part, work ir.Type
	// roomy says that work holds any product of two parts exactly, and so needs no scaling or compensation.
	roomy bool
	// branches says that the op's region may have more than one block.
	branches bool
}

type pair struct{ re, im *ir.Value }

func (z pair) swapped() pair { return pair{z.im, z.re} }

func (z pair) each(apply func(*ir.Value) *ir.Value) pair { return pair{apply(z.re), apply(z.im)} }

// promises are the fastmath flags that make poison.
const promises = num.NoNaN | num.NoInf

var infinity = gomath.Inf(1)

func newFormula(x *ir.Expansion, op *ir.Op) *formula {
	f := &formula{Expansion: x, op: op, flags: flagsOf(op), part: partOf(op.Operand(0).Type())}
	f.work, f.roomy = f.part, ir.WidthOf(f.part) < num.F64.Width
	if f.roomy {
		f.work = ir.F64
	}
	f.branches = op.Parent() != nil && op.Parent().Def() == function.Func
	return f
}

func (f *formula) parts(z *ir.Value) pair {
	return pair{f.Value(Re, f.part, z), f.Value(Im, f.part, z)}
}

// promised makes x poison if it breaks the op's nnan or ninf, and otherwise keeps its bits.
func (f *formula) promised(x *ir.Value) *ir.Value {
	if f.flags&promises == 0 {
		return x
	}
	return f.neg(f.flagged(arith.NegF, f.flags&promises, x))
}

func (f *formula) operand(i int) pair { return f.parts(f.op.Operand(i)).each(f.promised) }

func (f *formula) replace(z pair) bool {
	f.Replace(f.op, f.Value(Create, f.op.Result(0).Type(), z.re, z.im))
	return true
}

func (f *formula) give(z pair) bool { return f.replace(z.each(f.promised)) }

func (f *formula) giveReal(x *ir.Value) bool {
	f.Replace(f.op, f.promised(x))
	return true
}

func (f *formula) widen(z pair) pair {
	if f.part == f.work {
		return z
	}
	return z.each(func(x *ir.Value) *ir.Value { return f.Value(arith.ExtF, f.work, x) })
}

// rounded ends a formula. It is always arithmetic, so that a NaN whose bits were only moved becomes the usual one.
func (f *formula) rounded(x *ir.Value) *ir.Value {
	if f.part == f.work {
		return f.times(x, 1)
	}
	return f.Value(arith.TruncF, f.part, x)
}

func (f *formula) narrow(z pair) pair { return z.each(f.rounded) }

// unless gives usual, or what rare builds where the condition holds. That runs only then, if the region allows a branch.
func (f *formula) unless(condition *ir.Value, usual pair, rare func() pair) pair {
	if !f.branches {
		// The folder works through all that is built, and the rare way is most of it.
		if holds, known := evaluate(condition, map[*ir.Value]num.Value{}); known && holds.IsZero() {
			return usual
		}
		return f.choosePair(condition, rare(), usual)
	}
	choice := f.Build(scf.If, &ir.Spec{
		Operands: []*ir.Value{f.apply(prim.Freeze, condition)},
		Results:  []ir.Type{usual.re.Type(), usual.im.Type()},
		Regions:  []*ir.Region{f.NewRegion(scf.If), f.NewRegion(scf.If)},
	})
	f.fill(f.NewBlock(choice.Region(0)), rare)
	f.fill(f.NewBlock(choice.Region(1)), func() pair { return usual })
	return pair{choice.Result(0), choice.Result(1)}
}

// evaluate works out a scalar of an expansion, if the op's operands are constants.
func evaluate(v *ir.Value, known map[*ir.Value]num.Value) (n num.Value, ok bool) {
	op := v.Op()
	if n, ok = known[v]; ok || op == nil {
		return n, ok
	}
	switch def := op.Def(); {
	case def == Re, def == Im:
		parts, constant := op.Operand(0).Constant().(*ir.ArrayAttr)
		if !constant {
			return n, false
		}
		return ir.NumberOf(parts.Elems()[slices.Index([]*ir.OpDef{Re, Im}, def)])
	case def.Compute == nil && def != arith.Select:
		return ir.NumberOf(v.Constant())
	}
	var operands [num.MaxArity]num.Value
	for i := range op.NumOperands() {
		if operands[i], ok = evaluate(op.Operand(i), known); !ok {
			return n, false
		}
	}
	if op.Def() == arith.Select {
		n = operands[2-operands[0].Bits()]
	} else {
		operation, _ := op.Def().Compute(op, 0)
		n, _ = operation.ApplyTo(operands[:]...) // the folder will meet any poison itself
	}
	known[v] = n
	return n, true
}

// fill makes a block of scf that yields what body builds.
func (f *formula) fill(block *ir.Block, body func() pair) {
	defer f.At(f.Point())
	f.AtEnd(block)
	z := body()
	f.Op(scf.Yield, z.re, z.im)
}

// apply builds an op whose result has the type of its operands.
func (f *formula) apply(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return f.Value(def, operands[0].Type(), operands...)
}

func (f *formula) flagged(def *ir.OpDef, flags num.Flags, operands ...*ir.Value) *ir.Value {
	result := f.apply(def, operands...)
	if flags != 0 {
		result.Op().SetProperty(0, f.Context().EnumAttr(arith.FastMathAttr, uint64(flags/num.Reassoc)))
	}
	return result
}

// number gives a constant of the working type.
func (f *formula) number(x float64) *ir.Value {
	return arith.Const(&f.Builder, f.Context().FloatAttr(f.work, f.format().FromFloat64(x)))
}

func (f *formula) integer(t ir.Type, k int64) *ir.Value { return arith.Int(&f.Builder, t, k) }

func (f *formula) format() *num.Format { return f.work.(*ir.FloatType).Format() }

func (f *formula) add(x, y *ir.Value) *ir.Value    { return f.apply(arith.AddF, x, y) }
func (f *formula) sub(x, y *ir.Value) *ir.Value    { return f.apply(arith.SubF, x, y) }
func (f *formula) mul(x, y *ir.Value) *ir.Value    { return f.apply(arith.MulF, x, y) }
func (f *formula) div(x, y *ir.Value) *ir.Value    { return f.apply(arith.DivF, x, y) }
func (f *formula) fma(x, y, z *ir.Value) *ir.Value { return f.apply(math.FMA, x, y, z) }
func (f *formula) neg(x *ir.Value) *ir.Value       { return f.apply(arith.NegF, x) }
func (f *formula) abs(x *ir.Value) *ir.Value       { return f.apply(math.AbsF, x) }
func (f *formula) and(p, q *ir.Value) *ir.Value    { return f.apply(arith.AndI, p, q) }
func (f *formula) or(p, q *ir.Value) *ir.Value     { return f.apply(arith.OrI, p, q) }

func (f *formula) times(x *ir.Value, k float64) *ir.Value { return f.mul(x, f.number(k)) }

func (f *formula) choose(condition, x, y *ir.Value) *ir.Value {
	return f.Value(arith.Select, x.Type(), condition, x, y)
}

func (f *formula) choosePair(condition *ir.Value, z, w pair) pair {
	return pair{f.choose(condition, z.re, w.re), f.choose(condition, z.im, w.im)}
}

func (f *formula) compare(x *ir.Value, predicate num.FloatPredicate, y *ir.Value) *ir.Value {
	return f.Build(arith.CmpF, &ir.Spec{
		Operands: []*ir.Value{x, y}, Results: []ir.Type{ir.I1}, Properties: []ir.Attr{f.Context().IntAttr(ir.I64, int64(predicate))},
	}).Result(0)
}

func (f *formula) is(x *ir.Value, predicate num.FloatPredicate, k float64) *ir.Value {
	return f.compare(x, predicate, f.number(k))
}

// outside tells whether the magnitude of x is not between two bounds, as that of a NaN is not.
func (f *formula) outside(x *ir.Value, least, most float64) *ir.Value {
	x = f.abs(x)
	return f.or(f.is(x, num.FOLT, least), f.is(x, num.FUGT, most))
}

func (f *formula) isZero(x *ir.Value) *ir.Value { return f.is(x, num.FOEQ, 0) }
func (f *formula) isNaN(x *ir.Value) *ir.Value  { return f.compare(x, num.FUNO, x) }
func (f *formula) isInf(x *ir.Value) *ir.Value  { return f.is(f.abs(x), num.FOEQ, infinity) }

// notFinite works in any type.
func (f *formula) notFinite(x *ir.Value) *ir.Value { return f.isNaN(f.sub(x, x)) }

func (f *formula) both(z pair, test func(*ir.Value) *ir.Value) *ir.Value {
	return f.and(test(z.re), test(z.im))
}

func (f *formula) either(z pair, test func(*ir.Value) *ir.Value) *ir.Value {
	return f.or(test(z.re), test(z.im))
}

// signed gives x the sign of y. A NaN counts as positive, since its sign may differ in compiled code.
func (f *formula) signed(x, y *ir.Value) *ir.Value {
	return f.apply(math.CopySign, x, f.choose(f.isNaN(y), f.number(0), y))
}
