package semantics

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/google/cel-go/common/operators"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/math"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A form says how the types of a function's arguments and result are related.
type form uint8

const (
	uniform     form = iota // all have one type
	comparison              // the arguments have one type, and the result is i1
	conversion              // the second argument, or else the context, gives the result's type
	choice                  // evaluates only some of its arguments
	measure                 // width
	requirement             // require
	undefined               // poison
)

// A builder makes a function's result, of type t.
type builder func(g *generator, t ir.Type, args []*ir.Value) *ir.Value

type function struct {
	form  form
	arity int
	// onInts and onFloats are nil for the arguments that the function refuses.
	onInts, onFloats builder
	// partial functions may fault or give poison, so they get harmless arguments in a branch that is not taken.
	partial bool
	// faults is set for those that may do more than give poison, and signed for those that read integers so.
	faults, signed bool
	// toFloat is for a conversion.
	toFloat bool
}

func op(def *ir.OpDef) builder {
	return func(g *generator, t ir.Type, args []*ir.Value) *ir.Value { return g.x.Value(def, t, args...) }
}

func compare(ints num.IntPredicate, floats ...num.FloatPredicate) *function {
	f := &function{form: comparison, arity: 2}
	f.onInts = func(g *generator, _ ir.Type, args []*ir.Value) *ir.Value {
		return arith.Cmp(&g.x.Builder, ints, args[0], args[1])
	}
	for _, predicate := range floats {
		f.onFloats = func(g *generator, t ir.Type, args []*ir.Value) *ir.Value {
			spec := ir.Spec{Operands: args, Results: []ir.Type{t}, Properties: []ir.Attr{g.c.IntAttr(ir.I64, int64(predicate))}}
			return g.x.Build(arith.CmpF, &spec).Result(0)
		}
	}
	return f
}

var functions = sync.OnceValue(func() map[string]*function {
	total := func(arity int, ints, floats builder) *function {
		return &function{arity: arity, onInts: ints, onFloats: floats}
	}
	shift := func(def *ir.OpDef) *function { return &function{arity: 2, onInts: op(def), partial: true} }
	division := func(ints, floats builder) *function {
		return &function{arity: 2, onInts: ints, onFloats: floats, partial: true, faults: true}
	}
	signed := func(f *function) *function {
		f.signed = true
		return f
	}
	convert := func(ints, floats builder, toFloat bool) *function {
		return &function{form: conversion, arity: 2, onInts: ints, onFloats: floats, toFloat: toFloat, partial: ints == nil && !toFloat}
	}
	return map[string]*function{
		operators.Add:      total(2, op(arith.AddI), op(arith.AddF)),
		operators.Subtract: total(2, op(arith.SubI), op(arith.SubF)),
		operators.Multiply: total(2, op(arith.MulI), op(arith.MulF)),
		operators.Divide:   signed(division(op(arith.DivSI), op(arith.DivF))),
		operators.Modulo:   signed(division(op(arith.RemSI), op(arith.RemF))),
		operators.Negate:   total(1, negate, op(arith.NegF)),

		operators.Equals:        compare(num.EQ, num.FOEQ),
		operators.NotEquals:     compare(num.NE, num.FUNE),
		operators.Less:          signed(compare(num.SLT, num.FOLT)),
		operators.LessEquals:    signed(compare(num.SLE, num.FOLE)),
		operators.Greater:       signed(compare(num.SGT, num.FOGT)),
		operators.GreaterEquals: signed(compare(num.SGE, num.FOGE)),
		"ult":                   compare(num.ULT),
		"ule":                   compare(num.ULE),
		"ugt":                   compare(num.UGT),
		"uge":                   compare(num.UGE),

		operators.Conditional: {form: choice, arity: 3},
		operators.LogicalAnd:  {form: choice, arity: 2},
		operators.LogicalOr:   {form: choice, arity: 2},
		operators.LogicalNot:  {form: choice, arity: 1},

		"udiv":     division(op(arith.DivUI), nil),
		"urem":     division(op(arith.RemUI), nil),
		"shl":      shift(arith.ShLI),
		"lshr":     shift(arith.ShRUI),
		"ashr":     shift(arith.ShRSI),
		"rotl":     total(2, rotate(arith.ShLI, arith.ShRUI), nil),
		"rotr":     total(2, rotate(arith.ShRUI, arith.ShLI), nil),
		"and":      total(2, op(arith.AndI), nil),
		"or":       total(2, op(arith.OrI), nil),
		"xor":      total(2, op(arith.XOrI), nil),
		"not":      total(1, invert, nil),
		"clz":      total(1, op(math.CtLZ), nil),
		"ctz":      total(1, op(math.CtTZ), nil),
		"popcount": total(1, op(math.CtPop), nil),
		"umin":     total(2, op(arith.MinUI), nil),
		"umax":     total(2, op(arith.MaxUI), nil),
		"min":      signed(total(2, op(arith.MinSI), op(arith.MinimumF))),
		"max":      signed(total(2, op(arith.MaxSI), op(arith.MaximumF))),
		"abs":      signed(total(1, op(math.AbsI), op(math.AbsF))),
		"sqrt":     total(1, nil, op(math.Sqrt)),
		"floor":    total(1, nil, op(math.Floor)),
		"ceil":     total(1, nil, op(math.Ceil)),
		"fma":      total(3, nil, op(math.FMA)),

		"sext":   signed(convert(resize(arith.ExtSI, arith.IndexCast), nil, false)),
		"zext":   convert(resize(arith.ExtUI, arith.IndexCastUI), nil, false),
		"trunc":  convert(resize(arith.ExtUI, arith.IndexCastUI), nil, false),
		"sitofp": signed(convert(viaI64(arith.SIToFP), nil, true)),
		"uitofp": convert(viaI64(arith.UIToFP), nil, true),
		"fptosi": convert(nil, viaI64(arith.FPToSI), false),
		"fptoui": convert(nil, viaI64(arith.FPToUI), false),
		"fpcast": convert(nil, resizeFloat, true),

		"width":   {form: measure, arity: 1},
		"require": {form: requirement, arity: 3, faults: true},
		"poison":  {form: undefined},
	}
})

func functionNames() string {
	isOperator := func(name string) bool { return !unicode.IsLetter(rune(name[0])) }
	return strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(functions())), isOperator), ", ")
}

func negate(g *generator, t ir.Type, args []*ir.Value) *ir.Value {
	return g.x.Value(arith.SubI, t, arith.Int(&g.x.Builder, t, 0), args[0])
}

func invert(g *generator, t ir.Type, args []*ir.Value) *ir.Value {
	return g.x.Value(arith.XOrI, t, args[0], arith.Int(&g.x.Builder, t, -1))
}

// rotate takes the amount as unsigned, modulo the width.
func rotate(forth, back *ir.OpDef) builder {
	return func(g *generator, t ir.Type, args []*ir.Value) *ir.Value {
		b := &g.x.Builder
		width := arith.Int(b, t, int64(ir.WidthOf(t)))
		amount := b.Value(arith.RemUI, t, args[1], width)
		rest := b.Value(arith.RemUI, t, b.Value(arith.SubI, t, width, amount), width)
		return b.Value(arith.OrI, t, b.Value(forth, t, args[0], amount), b.Value(back, t, args[0], rest))
	}
}

func resize(widen, onIndex *ir.OpDef) builder {
	return func(g *generator, t ir.Type, args []*ir.Value) *ir.Value {
		switch from := args[0].Type(); {
		case from == t:
			return args[0]
		case ir.IsIndex(from) || ir.IsIndex(t):
			return g.x.Value(onIndex, t, args[0])
		case ir.WidthOf(from) < ir.WidthOf(t):
			return g.x.Value(widen, t, args[0])
		default:
			return g.x.Value(arith.TruncI, t, args[0])
		}
	}
}

// viaI64 lets a conversion between integers and floats have an index on either side.
func viaI64(def *ir.OpDef) builder {
	return func(g *generator, t ir.Type, args []*ir.Value) *ir.Value {
		switch {
		case ir.IsIndex(args[0].Type()):
			return g.x.Value(def, t, g.x.Value(arith.IndexCast, ir.I64, args[0]))
		case ir.IsIndex(t):
			return g.x.Value(arith.IndexCast, t, g.x.Value(def, ir.I64, args[0]))
		}
		return g.x.Value(def, t, args[0])
	}
}

func resizeFloat(g *generator, t ir.Type, args []*ir.Value) *ir.Value {
	v := args[0]
	if v.Type() == t {
		return v
	}
	if ir.WidthOf(v.Type()) == ir.WidthOf(t) { // such as f16 and bf16, which f64 both holds exactly
		v = g.x.Value(arith.ExtF, ir.F64, v)
	}
	if ir.WidthOf(v.Type()) < ir.WidthOf(t) {
		return g.x.Value(arith.ExtF, t, v)
	}
	return g.x.Value(arith.TruncF, t, v)
}
