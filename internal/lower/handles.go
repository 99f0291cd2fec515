package lower

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// arrays turns each handle into the memref of its array, once every drop is written out.
type arrays struct {
	*ir.Rewriter
	types map[ir.Type]ir.Type
	// ops has the function's ops on handles, and values those whose type changes.
	ops    []*ir.Op
	values []*ir.Value
}

func newArrays(c *ir.Context) *arrays {
	return &arrays{Rewriter: ir.NewRewriter(c, nil), types: map[ir.Type]ir.Type{}}
}

func lowerHandles(c *ir.Context) func(*ir.Region) { return newArrays(c).function }

func hasHandles(c *ir.Context, module *ir.Op) bool {
	if !own.InUse(c) {
		return false
	}
	a := newArrays(c)
	return slices.ContainsFunc(function.All(module), func(fn *ir.Op) bool {
		a.collect(fn.Region(0))
		return len(a.values) > 0 || a.convert(function.Type(fn)) != ir.Type(function.Type(fn))
	})
}

func (a *arrays) function(body *ir.Region) {
	a.ops, a.values = a.ops[:0], a.values[:0]
	a.collect(body)
	flags := a.makeFlags(body.Entry())
	for _, v := range a.values {
		v.SetType(a.convert(v.Type()))
	}
	for _, op := range a.ops {
		a.Before(op)
		a.rewrite(op, flags[op])
	}
	fn := body.Owner()
	function.SetType(a.Context(), fn, a.convert(function.Type(fn)).(*ir.FunctionType))
	effects.Undeclare(a.Context(), fn) // it would now have to cover zeroing arrays, in its callees too
}

func (a *arrays) collect(region *ir.Region) {
	note := func(v *ir.Value) {
		if a.convert(v.Type()) != v.Type() {
			a.values = append(a.values, v)
		}
	}
	for block := range region.Blocks() {
		for _, arg := range block.Args() {
			note(arg)
		}
		for op := range block.Ops() {
			if isOnArrays(op) {
				a.ops = append(a.ops, op)
			}
			for i := range op.NumResults() {
				note(op.Result(i))
			}
			if !op.Has(ir.IsolatedFromAbove) {
				for _, nested := range op.Regions() {
					a.collect(nested)
				}
			}
		}
	}
}

// isOnArrays is false of a copy, a move or a drop of a plain value, which is left to its expansion.
func isOnArrays(op *ir.Op) bool {
	def := op.Def()
	return def == own.Alloc || def == mem.ToArray || def == mem.FromArray ||
		slices.Contains(own.Dialect.Ops, def) && slices.ContainsFunc(op.Operands(), own.IsHandle)
}

func (a *arrays) convert(t ir.Type) ir.Type {
	signature, isFunction := t.(*ir.FunctionType)
	if !isFunction && own.KindOf(t) == own.None {
		return t
	}
	switch {
	case a.types[t] != nil:
	case isFunction:
		a.types[t] = a.Context().FunctionType(a.convertAll(signature.Inputs()), a.convertAll(signature.Results()))
	default:
		a.types[t] = own.Storage(a.Context(), t)
	}
	return a.types[t]
}

func (a *arrays) convertAll(types []ir.Type) []ir.Type {
	converted := make([]ir.Type, len(types))
	for i, t := range types {
		converted[i] = a.convert(t)
	}
	return converted
}

// makeFlags gives each owner that meets an own.drop_if_owned a cell that says whether it
// is still held, which LLVM keeps in a register. It returns the cell for each op that
// consumes such an owner; the drops stage has left no other way to consume one.
func (a *arrays) makeFlags(entry *ir.Block) map[*ir.Op]*ir.Value {
	flags := map[*ir.Op]*ir.Value{}
	for _, op := range a.ops {
		if op.Def() != own.DropIfOwned || flags[op] != nil {
			continue
		}
		owner := op.Operand(0)
		a.Before(op)
		a.AtStart(entry)
		cell := a.Context().MemRefType(nil, ir.I1, nil, nil)
		flag := a.Build(memref.Alloca, &ir.Spec{Results: []ir.Type{cell}, OperandSegments: []int32{0, 0}}).Result(0)
		if source := owner.Op(); source != nil {
			a.At(ir.Point{Block: source.Block(), Before: source.Next()})
		} else if owner.Block() != entry {
			a.AtStart(owner.Block())
		}
		a.Op(memref.Store, arith.Const(&a.Builder, ir.True), flag)
		for use := range owner.Uses() {
			if def := use.User().Def(); def == own.Move || def == own.Drop || def == own.DropIfOwned {
				flags[use.User()] = flag
			}
		}
	}
	return flags
}

func (a *arrays) rewrite(op *ir.Op, flag *ir.Value) {
	var results []*ir.Value
	switch op.Def() {
	case own.Alloc:
		results = append(results, a.allocate(op.Operand(0), op.Result(0).Type()))
	case own.Move, own.Borrow, own.BorrowMut:
		results = op.Operands()
		if results[0] == op.Result(0) { // only in a block that control never reaches
			results[0] = a.allocate(a.index(0), results[0].Type())
		}
	case own.Drop:
		a.Op(memref.Dealloc, op.Operand(0))
	case own.DropIfOwned:
		held, then := a.Value(memref.Load, ir.I1, flag), a.NewRegion(scf.If)
		a.Build(scf.If, &ir.Spec{Operands: []*ir.Value{held}, Regions: []*ir.Region{then, a.NewRegion(scf.If)}})
		a.fill(a.NewBlock(then), memref.Dealloc, op.Operand(0))
	case own.Load:
		a.checkIndex(op, op.Operand(0), op.Operand(1))
		results = append(results, a.Value(memref.Load, op.Result(0).Type(), op.Operands()...))
	case own.Store:
		a.checkIndex(op, op.Operand(1), op.Operand(2))
		a.Op(memref.Store, op.Operands()...)
	case own.Length:
		results = append(results, a.length(op.Operand(0)))
	case mem.ToArray:
		t, first := op.Result(0).Type().(*ir.MemRefType), op.Operand(0)
		base := a.Value(mem.ToMemRef, memref.BaseType(a.Context(), t), first, first)
		results = append(results, memref.Assemble(a.Rewriter, t, base, []*ir.Value{a.index(0), op.Operand(1), a.index(1)}))
	case mem.FromArray:
		base, _ := memref.Disassemble(&a.Builder, op.Operand(0))
		pointer := op.Result(0).Type()
		results = append(results, a.Build(mem.FromMemRef, &ir.Spec{Operands: []*ir.Value{base}, Results: []ir.Type{pointer, pointer}}).Result(1))
	}
	if flag != nil {
		a.Op(memref.Store, arith.Const(&a.Builder, ir.False), flag)
	}
	a.Replace(op, results...)
}

// fill makes one op the whole of a block of scf.
func (a *arrays) fill(block *ir.Block, def *ir.OpDef, operands ...*ir.Value) {
	point := a.Point()
	a.AtEnd(block)
	a.Op(def, operands...)
	a.Op(scf.Yield)
	a.At(point)
}

func (a *arrays) index(n int64) *ir.Value { return arith.Int(&a.Builder, a.Context().Index(), n) }

func (a *arrays) length(array *ir.Value) *ir.Value {
	return a.Value(memref.Dim, a.Context().Index(), array, a.index(0))
}

func (a *arrays) assert(holds *ir.Value, message string) {
	a.Build(cf.Assert, &ir.Spec{Operands: []*ir.Value{holds}, Properties: []ir.Attr{a.Context().StringAttr(message)}})
}

func (a *arrays) checkIndex(op *ir.Op, array, index *ir.Value) {
	a.assert(arith.Cmp(&a.Builder, num.ULT, index, a.length(array)), op.Name()+": the index is out of bounds")
}

// widestAlignment, in bits, is what an element may be padded to.
const widestAlignment = 128

func (a *arrays) allocate(size *ir.Value, t ir.Type) *ir.Value {
	b, elem, zero := &a.Builder, ir.ElementType(t), a.index(0)
	scalar, _ := ir.NumType(elem)
	mostBytes := int64(scalar.Width/widestAlignment+1) * widestAlignment / 8
	longest := a.Context().Target().MaxIndex() / mostBytes
	if n, known := size.Constant().(*ir.IntegerAttr); !known || n.Value().Bits() > uint64(longest) {
		a.assert(arith.Cmp(b, num.SGE, size, zero), "own.alloc: the size is negative")
		a.assert(arith.Cmp(b, num.SLE, size, a.index(longest)), "own.alloc: the size is too large")
	}

	array := a.Build(memref.Alloc, &ir.Spec{Operands: []*ir.Value{size}, Results: []ir.Type{t}, OperandSegments: []int32{1, 0}}).Result(0)
	// malloc may answer a request for nothing with null.
	given := arith.Cmp(b, num.NE, a.Value(memref.ExtractAlignedPointerAsIndex, a.Context().Index(), array), zero)
	a.assert(arith.Binary(b, arith.OrI, given, arith.Cmp(b, num.EQ, size, zero)), "own.alloc: out of memory")

	nothing, loop := arith.Const(b, a.Context().NumberAttr(elem, num.Value{})), a.NewRegion(scf.For)
	a.Build(scf.For, &ir.Spec{Operands: []*ir.Value{zero, size, a.index(1)}, Regions: []*ir.Region{loop}})
	body := a.NewBlock(loop, a.Context().Index())
	a.fill(body, memref.Store, nothing, array, body.Args()[0])
	return array
}
