package emit

import (
	"github.com/llir/llvm/ir/enum"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// widestAtomic is in bytes.
const widestAtomic = 8

var atomicOps = map[num.Kind]enum.AtomicOp{
	num.Add: enum.AtomicOpAdd, num.And: enum.AtomicOpAnd, num.Or: enum.AtomicOpOr, num.Xor: enum.AtomicOpXor,
	num.MinS: enum.AtomicOpMin, num.MinU: enum.AtomicOpUMin, num.MaxS: enum.AtomicOpMax, num.MaxU: enum.AtomicOpUMax,
}

func (f *body) atomic(op *ir.Op) {
	x, result, combiner := f.scalar(op, 0), op.Result(0), memref.AtomicCombiner(op)
	elem := f.layoutOf(result.Type())
	scalar, _ := ir.NumType(result.Type())
	instruction, direct := enum.AtomicOpXChg, scalar.Format == nil && int64(scalar.Width) == 8*elem.size && elem.size <= widestAtomic
	update := func(llvm.Value) llvm.Value { return x }
	if combiner != nil {
		operand := ir.NewPlaceholder(result.Type(), op.Pos())
		o, _ := combiner.Compute(ir.NewBuilder(f.c).Value(combiner, result.Type(), operand, operand).Op(), 0)
		var exists bool
		instruction, exists = atomicOps[o.Kind]
		direct = direct && exists
		update = func(old llvm.Value) llvm.Value { return f.compute(&o, [num.MaxArity]llvm.Value{old, x}, x.Type()) }
	}
	if direct {
		f.set(result, f.Atomic(instruction, f.address(op, 1, elem), x))
	} else {
		f.exchange(op, 1, update)
	}
}

func (f *body) genericAtomic(op *ir.Op) {
	if got, want := op.NumOperands()-1, memRefType(op.Operand(0)).Rank(); got != want {
		f.refuse(op, "it has %d indices for a memref of rank %d", got, want)
		return
	}
	block := op.Region(0).Entry()
	f.exchange(op, 0, func(old llvm.Value) llvm.Value {
		f.set(block.Args()[0], old)
		for nested := block.First(); nested != block.Last(); nested = nested.Next() {
			f.op(nested)
		}
		return f.scalar(block.Last(), 0)
	})
}

// exchange updates the element that op names from place on, by comparing and swapping the bytes that hold it.
func (f *body) exchange(op *ir.Op, place int, update func(old llvm.Value) llvm.Value) {
	result := op.Result(0)
	elem := f.layoutOf(result.Type())
	if elem.size > widestAtomic {
		f.refuse(op, "%v is too wide to be updated atomically; the limit is 64 bits", result.Type())
		return
	}
	scalar, _ := ir.NumType(result.Type())
	bits, stored := llvm.IntType(max(scalar.Width, 1)), llvm.IntType(8*int(elem.size))
	f.Exchange(stored, f.address(op, place, elem), func(old llvm.Value) llvm.Value {
		old = f.Bitcast(f.Resize(num.ExtU, old, bits), elem.parts[0].typ)
		f.set(result, old)
		return f.Resize(num.ExtU, f.Bitcast(update(old), bits), stored)
	})
}
