// Package index defines MLIR's index dialect: arithmetic on integers of the target's width.
//
// Each op means what its counterpart in arith means on index, and shares that op's hooks.
package index

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Dialect is the index dialect.
var Dialect = &ir.Dialect{
	Name: "index",
	Ops: []*ir.OpDef{
		Constant, BoolConstant, SizeOf, Cmp, CastS, CastU,
		Add, Sub, Mul, DivS, DivU, CeilDivS, CeilDivU, FloorDivS, RemS, RemU,
		MinS, MinU, MaxS, MaxU, Shl, ShrS, ShrU, And, Or, XOr,
	},
	Attrs:    []*ir.AttrDef{PredicateAttr},
	Constant: materialize,
}

// PredicateAttr is the attribute that says how index.cmp compares. Its cases are numbered as in num.
var PredicateAttr = &ir.AttrDef{
	Name: "index.cmp_predicate",
	Doc:  "A relation between two indices.",
	Bare: true,
	Enum: ir.NewEnum("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
}

var (
	twoIndices = []ir.Slot{{Name: "lhs", Type: ir.OnlyIndex}, {Name: "rhs", Type: ir.OnlyIndex}}
	oneIndex   = []ir.Slot{{Name: "result", Type: ir.OnlyIndex}}
	oneBool    = []ir.Slot{{Name: "result", Type: ir.OnlyI1}}
)

// The constants.
var (
	Constant     = constant("constant", "Gives an index.", oneIndex, ir.AnyIndexAttr)
	BoolConstant = constant("bool.constant", "Gives true or false.", oneBool, ir.AnyBool)
)

// SizeOf is index.sizeof.
var SizeOf = ir.Define(&ir.OpDef{
	Name:    "index.sizeof",
	Doc:     "Gives the number of bits in an index.",
	Results: oneIndex,
	Effects: ir.Pure,
	Format:  "attr-dict",
	Fold: func(c *ir.Context, _ *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
		results[0].Constant = width(c)
		return true
	},
	Expand: func(x *ir.Expansion, op *ir.Op) bool {
		x.Replace(op, arith.Const(&x.Builder, width(x.Context())))
		return true
	},
})

// Cmp is index.cmp.
var Cmp = ir.Define(&ir.OpDef{
	Name:       "index.cmp",
	Doc:        "Compares two indices.",
	Operands:   twoIndices,
	Results:    oneBool,
	Properties: []ir.Property{{Name: "pred", Kind: ir.InstanceOf(PredicateAttr)}},
	Effects:    ir.Pure,
	Format:     "$pred `(` $lhs `,` $rhs `)` attr-dict",
	Compute:    computeCmp,
	Fold:       arith.CmpI.Fold,
})

// The conversions.
var (
	CastS = cast("casts", "Converts a signed integer to or from index.", num.ExtS)
	CastU = cast("castu", "Converts an unsigned integer to or from index.", num.ExtU)
)

// Arithmetic.
var (
	Add  = binary("add", arith.AddI, arith.Computes(num.Add))
	Sub  = binary("sub", arith.SubI, arith.Computes(num.Sub))
	Mul  = binary("mul", arith.MulI, arith.Computes(num.Mul))
	DivS = binary("divs", arith.DivSI, arith.Computes(num.DivS))
	DivU = binary("divu", arith.DivUI, arith.Computes(num.DivU))
	RemS = binary("rems", arith.RemSI, arith.Computes(num.RemS))
	RemU = binary("remu", arith.RemUI, arith.Computes(num.RemU))
	MinS = binary("mins", arith.MinSI, arith.Computes(num.MinS))
	MinU = binary("minu", arith.MinUI, arith.Computes(num.MinU))
	MaxS = binary("maxs", arith.MaxSI, arith.Computes(num.MaxS))
	MaxU = binary("maxu", arith.MaxUI, arith.Computes(num.MaxU))
	Shl  = binary("shl", arith.ShLI, arith.Computes(num.Shl))
	ShrS = binary("shrs", arith.ShRSI, arith.Computes(num.ShrS))
	ShrU = binary("shru", arith.ShRUI, arith.Computes(num.ShrU))
	And  = binary("and", arith.AndI, arith.Computes(num.And))
	Or   = binary("or", arith.OrI, arith.Computes(num.Or))
	XOr  = binary("xor", arith.XOrI, arith.Computes(num.Xor))

	CeilDivS  = binary("ceildivs", arith.CeilDivSI, nil)
	CeilDivU  = binary("ceildivu", arith.CeilDivUI, nil)
	FloorDivS = binary("floordivs", arith.FloorDivSI, nil)
)

// binary defines the twin of an op of arith. It needs its own Compute, since the twin's reads flags that it lacks.
func binary(name string, twin *ir.OpDef, compute func(*ir.Op, int) (num.Operation, bool)) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:     "index." + name,
		Doc:      twin.Doc,
		Operands: twoIndices,
		Results:  oneIndex,
		Traits:   twin.Traits,
		Effects:  ir.Pure,
		Format:   "$lhs `,` $rhs attr-dict",
		Compute:  compute,
		Expand:   twin.Expand,
		Fold:     twin.Fold,
		Simplify: twin.Simplify,
	})
}

func computeCmp(op *ir.Op, _ int) (num.Operation, bool) {
	in, ok := ir.NumType(op.Operand(0).Type())
	predicate := num.IntPredicate(op.Property(0).(*ir.DialectAttr).Enum())
	return num.Operation{Kind: num.CmpI, IntPredicate: predicate, In: in, Out: num.Type{Width: 1}}, ok
}

func cast(name, doc string, kind num.Kind) *ir.OpDef {
	castable := ir.Either(ir.AnyInteger, ir.OnlyIndex)
	return ir.Define(&ir.OpDef{
		Name:     "index." + name,
		Doc:      doc,
		Operands: []ir.Slot{{Name: "input", Type: castable}},
		Results:  []ir.Slot{{Name: "output", Type: castable}},
		Effects:  ir.Pure,
		Format:   "$input attr-dict `:` type($input) `to` type($output)",
		Verify:   verifyCast,
		Compute:  arith.Computes(kind),
		Fold:     arith.IndexCast.Fold,
	})
}

func verifyCast(_ *ir.Context, op *ir.Op) error {
	if from, to := op.Operand(0).Type(), op.Result(0).Type(); (ir.IsIndex(from)) == (ir.IsIndex(to)) {
		return op.Errorf(diag.TypeMismatch, "%s converts %v to %v, but exactly one of them must be index", op.Name(), from, to)
	}
	return nil
}

func constant(name, doc string, result []ir.Slot, value ir.AttrConstraint) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       "index." + name,
		Doc:        doc,
		Results:    result,
		Properties: []ir.Property{{Name: "value", Kind: value}},
		Traits:     []*ir.Trait{ir.ConstantLike},
		Effects:    ir.Pure,
		Format:     "attr-dict $value",
		Expand: func(x *ir.Expansion, op *ir.Op) bool {
			x.Replace(op, arith.Const(&x.Builder, op.Property(0).(ir.TypedAttr)))
			return true
		},
	})
}

func width(c *ir.Context) ir.TypedAttr { return c.IntAttr(c.Index(), int64(c.Target().IndexWidth())) }

func materialize(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Op {
	for _, def := range [...]*ir.OpDef{Constant, BoolConstant} {
		if def.Results[0].Type.Allows(t) && def.Properties[0].Kind.Allows(value) {
			return b.Build(def, &ir.Spec{Results: []ir.Type{t}, Properties: []ir.Attr{value}})
		}
	}
	return nil
}
