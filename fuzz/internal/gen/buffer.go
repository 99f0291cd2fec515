package gen

import (
	"slices"
	"strconv"

	"github.com/assay/assay/ir"
)

func bufferFamilies() []family {
	const filled = "memref.store memref.load"
	return []family{
		{ops: "memref.alloc memref.dealloc", needs: filled, weight: 9, write: allocating("memref.alloc")},
		{ops: "memref.alloca", needs: filled, weight: 6, write: allocating("memref.alloca")},
		{needs: scratch, weight: 5, write: (*program).writeLaidOut},
		{ops: "memref.global memref.get_global", needs: "memref.load", weight: 7, write: (*program).writeGlobal},
		{needs: "memref.alloc memref.dealloc memref.dim memref.copy", weight: 1, write: (*program).writeEmptyBuffer},
		{ops: "memref.realloc", needs: "memref.alloc memref.dealloc " + filled, weight: 1, write: (*program).writeRealloc},
		{ops: "memref.alloca_scope memref.alloca_scope.return", needs: "memref.alloca " + filled, weight: 2, nests: true, write: (*program).writeAllocaScope},
	}
}

func allocating(op string) func(*program) bool {
	return func(p *program) bool {
		p.access(p.newBuffer(op, p.elementType(), p.shape()))
		return true
	}
}

// A buffer is memory whose every element is sound, from the time that a view of it is offered.
type buffer struct {
	size int64
	// contents hold of every element of a buffer that is never written.
	contents facts
	readOnly bool
}

// A view is a memref. Its sizes, strides and offset are known, whatever its type says.
type view struct {
	*value
	*buffer
	sizes, strides []int64
	offset         int64
}

func (v *view) memref() *ir.MemRefType { return v.typ.(*ir.MemRefType) }
func (v *view) elem() ir.Type          { return v.memref().Elem() }

// as returns the same view under another name.
func (v *view) as(other *value) *view { return &view{other, v.buffer, v.sizes, v.strides, v.offset} }

func anyView(*view) bool      { return true }
func isWritable(v *view) bool { return !v.readOnly }

func product(sizes []int64) int64 {
	n := int64(1)
	for _, size := range sizes {
		n *= size
	}
	return n
}

func wholeView(v *value, shape []int64) *view {
	return &view{value: v, buffer: &buffer{size: product(shape)}, sizes: shape, strides: ir.RowMajorStrides(shape)}
}

func (p *program) offerView(v *view) {
	v.tag = p.roll()
	p.scope.views = append(p.scope.views, v)
}

// pickView returns a view that fits and may be used here, or nil.
func (p *program) pickView(fits func(*view) bool) *view {
	c := contest[*view]{key: p.roll()}
	for s := p.scope; s != nil; s = s.parent {
		for _, v := range s.views[max(len(s.views)-6, 0):] {
			if fits(v) {
				c.enter(v, v.tag)
			}
		}
		if s.fence != anyEffect {
			break
		}
	}
	return c.winner
}

// scratch lists the ops that make, fill and observe a buffer on the stack.
const scratch = "memref.alloca memref.store memref.load"

// someView is pickView, but makes a buffer if need be.
func (p *program) someView(fits func(*view) bool) *view {
	v := p.pickView(fits)
	for tries := 0; v == nil && tries < 8 && p.allows(scratch); tries++ {
		elem, shape := p.elementType(), p.shape()
		if fits(wholeView(&value{typ: p.c.MemRefType(shape, elem, nil, nil)}, shape)) {
			v = p.newBuffer("memref.alloca", elem, shape)
		}
	}
	return v
}

func (p *program) elementType() ir.Type {
	return p.someType(func(t ir.Type) bool { return isNumber(t) && (!p.Upstream || scalarOf(t).Width <= 64) })
}

func (p *program) shape() []int64 {
	return slices.Clone(oneOf(p, [][]int64{{}, {1}, {2}, {2}, {3}, {4}, {4}, {6}, {8}, {1, 2}, {2, 2}, {2, 3}, {3, 2}, {4, 3}, {2, 1, 2}, {2, 3, 2}}...))
}

// mixedList gives numbers as a list of literals and operands, and as a type would have them.
func (p *program) mixedList(numbers []int64) (text string, static []int64) {
	static = slices.Clone(numbers)
	for i, n := range numbers {
		if i > 0 {
			text += ", "
		}
		if p.oneIn(4) {
			text, static[i] = text+p.force(p.index(n)).name, ir.Dynamic
		} else {
			text += strconv.FormatInt(n, 10)
		}
	}
	return text, static
}

// dynamicSizes leaves some sizes of a shape to operands.
func (p *program) dynamicSizes(shape []int64) (static []int64, operands values) {
	static = slices.Clone(shape)
	for i, size := range shape {
		if p.oneIn(4) {
			static[i], operands = ir.Dynamic, append(operands, p.index(size))
		}
	}
	return static, operands
}

// allocate writes memref.alloc or memref.alloca, and leaves the memory unwritten.
func (p *program) allocate(op string, elem ir.Type, shape []int64) *view {
	static, operands := p.dynamicSizes(shape)
	t := p.c.MemRefType(static, elem, nil, nil)
	return wholeView(p.def(t, "%s(%v)%s : %v", op, operands, p.maybe(6, " {alignment = 64}"), t), shape)
}

// newBuffer allocates and fills one that lasts to the end of the scope.
func (p *program) newBuffer(op string, elem ir.Type, shape []int64) *view {
	v := p.allocate(op, elem, shape)
	if op == "memref.alloc" {
		p.freeAtClose(v)
	}
	p.fill(v)
	p.adopt(v)
	return v
}

// writeLaidOut allocates a buffer that has gaps, or is stored by columns.
func (p *program) writeLaidOut() bool {
	if p.Upstream {
		return false
	}
	shape, stride, offset := p.shape(), p.between(1, 2), p.between(0, 2)
	strides := make([]int64, len(shape))
	for i, size := range shape {
		strides[i], stride = stride, stride*size
	}
	t := p.strided(p.elementType(), shape, strides, offset)
	v := &view{p.def(t, "memref.alloca() : %v", t), &buffer{size: offset + stride}, shape, strides, offset}
	p.fill(v)
	p.adopt(v)
	// A read at an unknown place keeps the buffer from folding away.
	p.keep(p.load(v, mapped(shape, func(size int64) *value { return p.inputInt(p.c.Index(), p.between(0, size-1)) })...))
	return true
}

func (p *program) freeAtClose(v *view) {
	p.atClose(1, func() { p.emit("memref.dealloc %v : %v", v, v.typ) })
}

// adopt offers a buffer that is all written, and observes it as the scope ends.
func (p *program) adopt(v *view) {
	p.offerView(v)
	p.atClose(4+4*len(v.sizes), func() { p.observeElements(v) })
}

func (p *program) observeElements(v *view) {
	p.eachElement(v.sizes, true, func(at values) { p.observe(p.load(v, at...)) })
}

// fill writes every element, with values that differ so that a wrong address shows.
func (p *program) fill(v *view) {
	p.eachElement(v.sizes, false, func(at values) {
		if len(at) == 0 || at[len(at)-1].constant || !p.allows("arith.index_cast arith.muli arith.addi arith.sitofp") {
			p.store(p.sound(v.elem()), v, at...)
			return
		}
		n := at[0]
		for _, i := range at[1:] {
			n = p.def(p.c.Index(), "arith.addi %v, %v : index", p.def(p.c.Index(), "arith.muli %v, %v : index", n, p.constInt(p.c.Index(), 5)), i)
		}
		switch t := v.elem(); {
		case isFloat(t):
			n = p.def(t, "arith.sitofp %v : i32 to %v", p.def(ir.I32, "arith.index_cast %v : index to i32", n), t)
		case !ir.IsIndex(t):
			n = p.def(t, "arith.index_cast %v : index to %v", n, t)
			fallthrough
		default:
			n = p.def(t, "arith.addi %v, %v : %v", n, p.sound(t), t)
		}
		p.store(n, v, at...)
	})
}

// eachElement has visit write code for every element of a shape, in loops if
// that is shorter. With observes set, the loops carry the checksum.
func (p *program) eachElement(sizes []int64, observes bool, visit func(at values)) {
	var descend func(at values)
	descend = func(at values) {
		switch {
		case len(at) == len(sizes):
			visit(at)
		case product(sizes) <= 2 || p.scope.flat || !p.allows("scf.for scf.yield"):
			for i := range sizes[len(at)] {
				descend(append(slices.Clip(at), p.force(p.constInt(p.c.Index(), i))))
			}
		default:
			p.countTo(sizes[len(at)], observes, func(i *value) { descend(append(slices.Clip(at), i)) })
		}
	}
	descend(nil)
}

func (p *program) countTo(n int64, observes bool, body func(counter *value)) {
	p.countBelow(p.constInt(p.c.Index(), n), p.counter(span{p.c.Index(), 0, n, 1, n}), n, observes, body)
}

// countBelow is countTo for a bound that is any value, and about n.
func (p *program) countBelow(bound, counter *value, n int64, observes bool, body func(counter *value)) {
	var initial values
	if observes {
		initial = values{p.checksum()}
	}
	types := initial.types()
	carried := p.arguments(types...)
	results := p.define(types, "scf.for %v = %v to %v step %v%s {",
		counter, p.constInt(p.c.Index(), 0), bound, p.constInt(p.c.Index(), 1), carrying(carried, initial))
	p.carry(n, carried)
	if body(counter); observes {
		p.emit("scf.yield %v : i64", p.checksum())
		p.scope.parent.sum = results[0]
	}
	p.leave()
	p.line("}")
}

func (p *program) load(v *view, at ...*value) *value {
	loaded := p.def(v.elem(), "memref.load %v[%v] : %v", v, values(at), v.typ)
	loaded.facts = v.contents
	return loaded
}

func (p *program) store(x *value, v *view, at ...*value) {
	p.emit("memref.store %v, %v[%v] : %v", x, v, values(at), v.typ)
}

// newGlobal declares a global, which is uninitialized if there are no elements. The view is named by its symbol.
func (p *program) newGlobal(keywords, prefix string, elem ir.Type, shape []int64, elements []ir.Attr) *view {
	v := wholeView(&value{name: p.name(prefix), typ: p.c.MemRefType(shape, elem, nil, nil)}, shape)
	initial := []byte("uninitialized")
	if elements != nil {
		dense := p.c.DenseElementsOf(p.c.TensorType(shape, elem, nil), mapped(elements, numberOf)...)
		initial = (*ir.Aliases)(nil).AppendUntyped(nil, dense)
	}
	p.declare("memref.global %s%v : %v = %s", keywords, v, v.typ, initial)
	return v
}

// global returns the memory of a global that newGlobal gave.
func (p *program) global(symbol *view) *view {
	return symbol.as(p.def(symbol.typ, "memref.get_global %v : %v", symbol, symbol.typ))
}

func (p *program) writeGlobal() bool {
	elem, shape := p.elementType(), p.shape()
	elements := make([]ir.Attr, oneOf(p, 1, product(shape), product(shape), product(shape)))
	for i := range elements {
		elements[i] = p.literal(elem)
	}
	visibility := oneOf(p, `"private" `, `"private" `, "")
	if p.scope.mode == anyEffect && p.oneIn(2) {
		p.adopt(p.global(p.newGlobal(visibility, "@state", elem, shape, elements)))
		return true
	}
	table := p.global(p.newGlobal(visibility+"constant ", "@table", elem, shape, elements))
	table.readOnly, table.contents = true, amongst(elements)
	p.offerView(table)
	p.access(table)
	return true
}

// writeEmptyBuffer offers no view, since other statements need an element.
func (p *program) writeEmptyBuffer() bool {
	elem, shape := p.elementType(), oneOf(p, []int64{0}, []int64{2, 0}, []int64{0, 3})
	from, to := p.allocate("memref.alloc", elem, shape), p.allocate("memref.alloc", elem, shape)
	if !p.Upstream {
		p.emit("memref.copy %v, %v : %v to %v", from, to, from.typ, to.typ)
	}
	p.writeDim(to)
	p.freeAtClose(from)
	p.freeAtClose(to)
	return true
}

func (p *program) writeRealloc() bool {
	elem, before, after := p.elementType(), p.between(1, 4), []int64{p.between(1, 5)}
	if p.Upstream {
		after[0] = max(after[0], before)
	}
	old := p.allocate("memref.alloc", elem, []int64{before})
	p.fill(old)
	static, operands := p.dynamicSizes(after)
	t, size := p.c.MemRefType(static, elem, nil, nil), ""
	if operands != nil {
		size = "(" + p.force(operands[0]).name + ")"
	}
	moved := wholeView(p.def(t, "memref.realloc %v%s : %v to %v", old, size, old.typ, t), after)
	for i := before; i < after[0]; i++ {
		p.store(p.sound(elem), moved, p.index(i))
	}
	p.freeAtClose(moved)
	p.adopt(moved)
	return true
}

func (p *program) writeAllocaScope() bool {
	types := p.outputTypes()
	if p.Upstream {
		types = types[:1]
	}
	results := p.define(types, "memref.alloca_scope -> (%v) {", types)
	p.enter(1).flat = p.Upstream
	p.newBuffer("memref.alloca", p.elementType(), p.shape())
	p.statements()
	results.learn(p.yield("memref.alloca_scope.return", types))
	p.line("}")
	p.keep(results...)
	return true
}
