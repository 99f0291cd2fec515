package emit

import (
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// aggregateLayout has a part for each field. The fields have one type, so nothing pads them.
func (ls *layouts) aggregateLayout(fields []ir.Type) *layout {
	if ls.lacking(fields) != nil {
		return nil
	}
	l, packed := &layout{aggregate: true}, types.NewStruct()
	for i, t := range fields {
		field := ls.layoutOf(t)
		p := field.parts[0]
		l.alignment = field.alignment
		p.path = []uint64{uint64(i)}
		l.parts, l.size, packed.Fields = append(l.parts, p), l.size+field.size, append(packed.Fields, p.passed)
	}
	l.packed = packed
	return l
}

// partAt locates the i-th part of a value in memory.
func (f *body) partAt(at llvm.Value, l *layout, i int) llvm.Value {
	if l.aggregate && i > 0 {
		return f.Element(l.parts[0].typ, at, f.index(int64(i)))
	}
	return f.word(at, i)
}

// appendArguments appends what a call passes for v.
func (f *body) appendArguments(args []llvm.Value, v *ir.Value) []llvm.Value {
	l := f.layoutOf(v.Type())
	if l.aggregate {
		return append(args, f.pack(llvm.Poison(l.packed), l, f.parts(v), 0, 1))
	}
	for i, x := range f.parts(v) {
		args = append(args, f.Bitcast(x, l.parts[i].passed))
	}
	return args
}

func (f *body) create(op *ir.Op) { f.set(op.Result(0), f.scalar(op, 0), f.scalar(op, 1)) }

func (f *body) field(op *ir.Op) {
	parts := f.operand(op, 0)
	if op.Def() == complex.Im {
		parts = parts[1:]
	}
	f.set(op.Result(0), parts[0])
}

func (f *body) aggregateConstant(op *ir.Op) {
	f.setEach(op.Result(0), func(i int, p *part) llvm.Value {
		bits, _ := ir.NumberOf(op.Property(0).(*ir.ArrayAttr).Elems()[i])
		return &llvm.Number{Of: p.typ, Bits: bits}
	})
}

// bitcastFields puts the fields of an aggregate side by side in one scalar, the first lowest, or cuts a scalar into fields.
func (f *body) bitcastFields(op *ir.Op) {
	from, result := f.operand(op, 0), op.Result(0)
	fields := append(ir.Fields(op.Operand(0).Type()), ir.Fields(result.Type())...)
	field, _ := ir.NumType(fields[0])
	if field.Width == 0 {
		f.setEach(result, func(_ int, p *part) llvm.Value { return llvm.Int(p.typ, 0) })
		return
	}
	narrow, wide := llvm.IntType(field.Width), llvm.IntType(field.Width*len(fields))
	f.setEach(result, func(i int, p *part) llvm.Value {
		if len(from) == 1 {
			return f.Bitcast(f.Resize(num.ExtU, f.With(num.ShrU, f.Bitcast(from[0], wide), int64(i*field.Width)), narrow), p.typ)
		}
		whole := llvm.Int(wide, 0)
		for j, x := range from {
			whole = f.Binary(num.Or, whole, f.With(num.Shl, f.Resize(num.ExtU, f.Bitcast(x, narrow), wide), int64(j*field.Width)))
		}
		return f.Bitcast(whole, p.typ)
	})
}
