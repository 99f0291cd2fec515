package data

import (
	"math/big"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// expandMatch gives the last region all that the others leave, whether or not it is a default.
func expandMatch(x *ir.Expansion, op *ir.Op) bool {
	prim.Spend(x, prim.Branch)
	subject := op.Operand(0)
	out := x.SplitAfter(op, ir.TypesOf(op.Results())...)
	targets := make([]cf.Target, len(op.Regions()))
	for i, region := range op.Regions() {
		entry := region.Entry()
		if isOnEnum(subject.Type()) {
			x.Before(op)
			x.AtStart(entry)
			bind(x, op, i)
		}
		cf.Jump(&x.Builder, cf.To(out, prim.Retire(x, entry.Last())...))
		x.InlineRegion(region, out)
		targets[i] = cf.To(entry)
	}
	if x.Before(op); isOnEnum(subject.Type()) {
		switchOnArm(x, op, targets)
	} else {
		switchOnValue(x, op, targets)
	}
	x.Replace(op, out.Args()...)
	return true
}

// bind replaces the arguments of region i by parts of the subject.
func bind(x *ir.Expansion, match *ir.Op, i int) {
	entry, subject := match.Region(i).Entry(), match.Operand(0)
	parts := []*ir.Value{subject}
	if arm, ok := ArmOf(match, i); ok {
		parts = BuildPayload(&x.Builder, subject, arm)
	} else if own.KindOf(subject.Type()) == own.Owner {
		parts[0] = x.Value(own.Move, subject.Type(), subject)
	}
	for j, arg := range entry.Args() {
		x.ReplaceUses(arg, parts[j])
	}
	entry.EraseArgs(func(*ir.Value) bool { return true })
}

func switchOnArm(x *ir.Expansion, match *ir.Op, targets []cf.Target) {
	last := len(targets) - 1
	tags := make([]num.Value, last)
	for i := range tags {
		arm, _ := ArmOf(match, i)
		tags[i] = num.Word(uint64(arm))
	}
	cf.Select(&x.Builder, x.Value(Tag, ir.I32, match.Operand(0)), targets[last], tags, targets[:last])
}

// switchOnValue has one switch for the single values, and then a test for each longer range.
func switchOnValue(x *ir.Expansion, match *ir.Op, targets []cf.Target) {
	subject, last := match.Operand(0), len(targets)-1
	width := ir.WidthOf(subject.Type())
	t := x.Context().IntegerType(width)
	if subject.Type() != t {
		subject = x.Value(arith.IndexCast, t, subject)
	}
	constant := func(n *big.Int) *ir.Value {
		return arith.Const(&x.Builder, x.Context().IntegerAttr(t, num.FromBig(n, width)))
	}
	var values []num.Value
	var cases []cf.Target
	otherwise, following := targets[last], targets[0].Block
	for _, r := range rangesOf(match) {
		switch {
		case r.region == last:
		case r.first.Cmp(r.last) == 0:
			values, cases = append(values, num.FromBig(r.first, width)), append(cases, targets[r.region])
		default:
			test := x.NewBlock(following.Region())
			test.MoveTo(following.Region(), following)
			x.AtEnd(test)
			offset := arith.Binary(&x.Builder, arith.SubI, subject, constant(r.first))
			within := arith.Cmp(&x.Builder, num.ULE, offset, constant(new(big.Int).Sub(r.last, r.first)))
			cf.Branch(&x.Builder, within, targets[r.region], otherwise)
			otherwise, following = cf.To(test), test
		}
	}
	x.Before(match)
	cf.Select(&x.Builder, subject, otherwise, values, cases)
}
