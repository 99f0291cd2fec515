package emit

import (
	"slices"

	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// valueTable has the parts of a function's values. Its storage serves one function after another.
type valueTable struct {
	spans []span // by value ID
	all   []llvm.Value
}

type span struct{ start, end int32 }

func (t *valueTable) reset(values int) {
	t.spans = append(t.spans[:0], make([]span, values)...)
	t.all = slices.Grow(t.all[:0], values)
}

// parts returns nothing for a value whose type has no layout.
func (f *body) parts(v *ir.Value) []llvm.Value {
	at := f.values.spans[v.ID()]
	return f.values.all[at.start:at.end:at.end]
}

// set gives v its parts, except those that its type fixes.
func (f *body) set(v *ir.Value, parts ...llvm.Value) {
	if len(parts) > 1 {
		f.setEach(v, func(i int, _ *part) llvm.Value { return parts[i] })
		return
	}
	start := int32(len(f.values.all))
	f.values.all = append(f.values.all, parts[0])
	f.values.spans[v.ID()] = span{start, start + 1}
}

// setEach gives v the parts that build makes, asking only for those that its type leaves open.
func (f *body) setEach(v *ir.Value, build func(i int, p *part) llvm.Value) {
	l := f.layoutOf(v.Type())
	if l == nil {
		return
	}
	start := len(f.values.all)
	for i := range l.parts {
		x := l.parts[i].fixed
		if x == nil {
			x = build(i, &l.parts[i])
		}
		f.values.all = append(f.values.all, x)
	}
	f.values.spans[v.ID()] = span{int32(start), int32(len(f.values.all))}
}

// standIn gives v parts if an error left it without, so that emission goes on and finds the other errors.
func (f *body) standIn(v *ir.Value) {
	if len(f.parts(v)) == 0 {
		f.setEach(v, func(_ int, p *part) llvm.Value { return llvm.Poison(p.typ) })
	}
}

// operand returns the parts of an op's operand.
func (f *body) operand(op *ir.Op, i int) []llvm.Value { return f.parts(op.Operand(i)) }

// scalar returns an operand that has one part.
func (f *body) scalar(op *ir.Op, i int) llvm.Value { return f.operand(op, i)[0] }

// longestInline is the most lanes, or 64-bit words, of a constant that is spelled out at each use.
const longestInline = 256

// setConstant gives v a constant whose text has so many lanes or words. If that is too long to repeat, an instruction names it.
func (f *body) setConstant(v *ir.Value, constant llvm.Value, length int) {
	if length > longestInline {
		constant = f.Cast(num.Bitcast, 0, constant, constant.Type())
	}
	f.set(v, constant)
}
