package semantics

import (
	"math"
	"math/big"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/predicate"
)

// generator walks a formula for one use of an op. The code that it makes has no
// branches, so that the folder and the analysis see through it as they do through arith.
type generator struct {
	*Formula
	c  *ir.Context
	op *ir.Op
	// x is nil while only checking. Then every value is nil.
	x      *ir.Expansion
	locals []bound
	// within is the branch in hand, or nil outside any.
	within *branch
	visits int
	err    error
}

// A branch is an argument of a choice. live tells whether it is taken, and all those around it.
type branch struct {
	live  *ir.Value
	outer *branch
}

// mostVisits is more than any formula has nodes. Only names that are computed several times take more.
const mostVisits = 2 * predicate.MaxLength

// bound is a name from cel.bind. One with no type of its own is computed for each
// type that it is used at, and one that may fault for each branch that it is used in.
type bound struct {
	node   *node
	typ    ir.Type
	within *branch
	values map[usage]*ir.Value
}

type usage struct {
	typ    ir.Type
	within *branch
}

func (g *generator) run(result int) *ir.Value {
	t := g.op.Result(result).Type()
	if !IsNumber(t) {
		g.err = errNotNumeric
		return nil
	}
	g.locals = make([]bound, g.Formula.locals)
	return g.value(g.root, t)
}

func (g *generator) fail(n *node, format string, args ...any) {
	if g.err == nil {
		g.err = g.Errorf(n.id, format, args...)
	}
}

// exact returns the value of an integer that does not depend on the operands' values, or nil.
func (g *generator) exact(n *node) *big.Int {
	if leaf := g.leaf(n); leaf != nil || n.kind != call || len(n.args) != 2 {
		return leaf
	}
	a, b := g.exact(n.args[0]), g.exact(n.args[1])
	switch {
	case a == nil || b == nil || !a.IsInt64() || !b.IsInt64():
	case n.name == operators.Add:
		return a.Add(a, b)
	case n.name == operators.Subtract:
		return a.Sub(a, b)
	case n.name == operators.Multiply:
		return a.Mul(a, b)
	}
	return nil
}

// leaf returns the value of an integer literal, an integer attribute or a width, and otherwise nil.
func (g *generator) leaf(n *node) *big.Int {
	switch constant := n.constant.(type) {
	case types.Int:
		return big.NewInt(int64(constant))
	case types.Uint:
		return new(big.Int).SetUint64(uint64(constant))
	}
	if n.kind == call && n.function.form == measure {
		t := g.typeOf(n.args[0])
		if t == nil {
			g.fail(n.args[0], "this has no type of its own, and so no width")
		}
		return big.NewInt(int64(ir.WidthOf(t)))
	}
	if n.part.Kind != ir.PropertyPart {
		return nil
	}
	attr, ok := g.op.Property(n.part.Index).(*ir.IntegerAttr)
	if !ok {
		return nil
	}
	if t, ok := attr.Type().(*ir.IntegerType); ok && (t.Signedness() == ir.Unsigned || t.Width() == 1) {
		return attr.Value().Unsigned()
	}
	return attr.Value().Signed(ir.WidthOf(attr.Type()))
}

// value makes n as a value of type t.
func (g *generator) value(n *node, t ir.Type) *ir.Value {
	if g.visits++; g.visits > mostVisits {
		g.fail(n, "the formula grows too large, since names from cel.bind are used at several types or in many branches")
		return nil
	}
	if n.kind == binding {
		g.locals[n.local] = bound{node: n.args[0], typ: g.typeOf(n.args[0]), within: g.within, values: map[usage]*ir.Value{}}
		return g.value(n.args[1], t)
	}
	passesTypeOn := n.kind == call && (n.function.form == uniform || n.function.form == requirement || n.name == operators.Conditional)
	if !passesTypeOn {
		if own := g.typeOf(n); own != nil && own != t {
			g.fail(n, "this is %v, but must be %v; convert it with sext, zext, trunc or the like", own, t)
		}
	}
	if g.err != nil {
		return nil
	}
	if integer := g.leaf(n); integer != nil {
		return g.integer(n, integer, t)
	}
	switch n.kind {
	case literal:
		return g.literal(n, t)
	case local:
		return g.local(n, t)
	case call:
		return g.call(n, t)
	default:
		if n.part.Kind == ir.OperandPart {
			return g.op.Operand(g.op.OperandSpan(n.part.Index).Start)
		}
		number, _ := ir.NumberOf(g.op.Property(n.part.Index))
		return g.number(t, number)
	}
}

func (g *generator) number(t ir.Type, value num.Value) *ir.Value {
	if g.x == nil {
		return nil
	}
	return arith.Const(&g.x.Builder, g.c.NumberAttr(t, value))
}

// integer gives an exact number the type t, which must hold it as signed or as unsigned.
func (g *generator) integer(n *node, exact *big.Int, t ir.Type) *ir.Value {
	scalar, _ := ir.NumType(t)
	if scalar.Format != nil {
		value, _ := scalar.Format.Parse(exact.String())
		return g.finite(n, value, t)
	}
	bits := exact.BitLen()
	if exact.Sign() < 0 {
		bits = new(big.Int).Not(exact).BitLen() + 1
	}
	if bits > scalar.Width {
		g.fail(n, "this is %.40s, which does not fit in %v", exact.String(), t)
	}
	return g.number(t, num.FromBig(exact, scalar.Width))
}

// finite gives a rounded number the float type t, unless it was too large for that.
func (g *generator) finite(n *node, rounded num.Value, t ir.Type) *ir.Value {
	if x := t.(*ir.FloatType).Format().Float64(rounded); math.IsInf(x, 0) || math.IsNaN(x) {
		g.fail(n, "this does not fit in %v", t)
	}
	return g.number(t, rounded)
}

func (g *generator) literal(n *node, t ir.Type) *ir.Value {
	if float, ok := t.(*ir.FloatType); ok {
		return g.finite(n, float.Format().FromFloat64(float64(n.constant.(types.Double))), t)
	}
	truth, ok := n.constant.(types.Bool)
	if !ok {
		g.fail(n, "this is a float, but must be %v", t)
	}
	return g.number(t, num.Bool(bool(truth)))
}

func (g *generator) local(n *node, t ir.Type) *ir.Value {
	b, here := g.locals[n.local], g.within
	for around := here; ; around = around.outer {
		if v, made := b.values[usage{t, around}]; made {
			return v
		} else if around == b.within || around == nil {
			break
		}
	}
	if !n.faults {
		g.within = b.within
	}
	v := g.value(b.node, t)
	b.values[usage{t, g.within}], g.within = v, here
	return v
}

func (g *generator) call(n *node, t ir.Type) *ir.Value {
	f, args, from := n.function, n.args, t
	switch f.form {
	case choice:
		return g.choice(n, t)
	case requirement:
		return g.require(n, t)
	case undefined:
		return g.build(ub.Poison, t)
	case comparison:
		from = g.usualType(args...)
	case conversion:
		if args, from = args[:1], g.usualType(args[0]); isFloat(t) != f.toFloat {
			g.fail(n, "%s cannot give %v", n.name, t)
		}
	case uniform, measure:
	}
	values := make([]*ir.Value, len(args))
	for i, arg := range args {
		if values[i] = g.value(arg, from); f.signed && !isFloat(from) {
			g.checkSigned(arg, from)
		}
	}
	build := f.onInts
	if isFloat(from) {
		build = f.onFloats
	}
	if build == nil {
		g.fail(n, "%s does not apply to %v", n.name, from)
	}
	if g.x == nil {
		return nil
	}
	if f.partial && g.within != nil && !isFloat(t) {
		g.defuse(f, values)
	}
	return build(g, t, values)
}

// checkSigned refuses a number that would be taken for a negative one, such as 200 in i8.
func (g *generator) checkSigned(n *node, t ir.Type) {
	for n.kind == local {
		n = g.locals[n.local].node
	}
	if g.visits++; g.err != nil || g.visits > mostVisits {
		return
	}
	if n.name == operators.Conditional {
		g.checkSigned(n.args[1], t)
		g.checkSigned(n.args[2], t)
	} else if exact := g.leaf(n); exact != nil && exact.Sign() > 0 && exact.BitLen() >= ir.WidthOf(t) && g.typeOf(n) == nil {
		g.fail(n, "this is %.40s, which does not fit in %v as signed; use an unsigned function, such as ult or udiv, or widen first", exact.String(), t)
	}
}

// defuse gives a partial function arguments that it is defined on, unless its branch is taken.
func (g *generator) defuse(f *function, args []*ir.Value) {
	for i, arg := range args {
		var harmless num.Value
		if isDivisor := i == 1 && f.faults; isDivisor {
			harmless = num.Word(1)
		}
		args[i] = g.build(arith.Select, arg.Type(), g.within.live, arg, g.number(arg.Type(), harmless))
	}
}

func (g *generator) build(def *ir.OpDef, t ir.Type, operands ...*ir.Value) *ir.Value {
	if g.x == nil {
		return nil
	}
	return g.x.Value(def, t, operands...)
}

func (g *generator) truth(b bool) *ir.Value { return g.number(ir.I1, num.Bool(b)) }

func (g *generator) not(v *ir.Value) *ir.Value { return g.build(arith.XOrI, ir.I1, v, g.truth(true)) }

// branch makes n, which is evaluated only if taken is true.
func (g *generator) branch(taken *ir.Value, n *node, t ir.Type) *ir.Value {
	outer := g.within
	if outer != nil {
		taken = g.build(arith.Select, ir.I1, outer.live, taken, g.truth(false))
	}
	g.within = &branch{taken, outer}
	v := g.value(n, t)
	g.within = outer
	return v
}

func (g *generator) choice(n *node, t ir.Type) *ir.Value {
	first := g.value(n.args[0], ir.I1)
	switch n.name {
	case operators.LogicalNot:
		return g.not(first)
	case operators.LogicalAnd:
		return g.build(arith.Select, t, first, g.branch(first, n.args[1], t), g.truth(false))
	case operators.LogicalOr:
		return g.build(arith.Select, t, first, g.truth(true), g.branch(g.not(first), n.args[1], t))
	default:
		return g.build(arith.Select, t, first, g.branch(first, n.args[1], t), g.branch(g.not(first), n.args[2], t))
	}
}

func (g *generator) require(n *node, t ir.Type) *ir.Value {
	holds := g.value(n.args[0], ir.I1)
	if g.within != nil {
		holds = g.build(arith.Select, ir.I1, g.within.live, holds, g.truth(true))
	}
	// An op outside any module is the folder's or the analysis's own copy, and they leave a fault for evaluation to report.
	if g.x != nil && (g.x.Checked || ir.NearestSymbolTable(g.op) == nil) {
		prim.Require(g.x, holds, diag.Precondition, g.op.Name()+": "+string(n.constant.(types.String)))
	}
	return g.value(n.args[1], t)
}
