package gen

import "github.com/assay/assay/ir"

// These statements give a view a new name, by ways that make it hard to tell where it points.
func aliasFamilies() []family {
	return []family{
		{needs: scratch, weight: 2, write: viewing(anyView, (*program).passThroughMemory)},
		{needs: scratch + " arith.select", weight: 2, write: viewing(anyView, (*program).selectView)},
		{needs: scratch + " scf.if scf.yield", weight: 2, nests: true, write: viewing(anyView, (*program).yieldView)},
		{needs: scratch + " scf.for scf.yield", weight: 2, nests: true, write: viewing(anyView, (*program).swapViews)},
		{needs: scratch + " scf.for scf.yield memref.cast memref.dim memref.subview arith.subi", weight: 2, nests: true, write: viewing(isRow, (*program).shortenView)},
		{needs: scratch + " func.call", weight: 1, nests: true, write: viewing(anyView, (*program).returnView)},
		{needs: scratch + " func.call memref.alloc memref.dealloc", weight: 2, nests: true, write: (*program).writeFactory},
		{needs: scratch + " arith.select memref.alloc memref.dealloc", weight: 2, write: (*program).writeShuffled},
	}
}

func (p *program) passThroughMemory(v *view) *view {
	cell := p.allocate("memref.alloca", v.typ, nil)
	p.store(v.value, cell)
	return v.as(p.load(cell))
}

// twin returns another view of the type of v, or v itself if none can be had.
// Both are writable or neither is, since a write that may reach a table is an error.
func (p *program) twin(v *view) *view {
	if other := p.pickView(func(other *view) bool { return other != v && other.typ == v.typ && other.readOnly == v.readOnly }); other != nil {
		return other
	}
	if v.readOnly || !isPlain(v) || !v.memref().Static() {
		return v
	}
	other := wholeView(p.def(v.typ, "memref.alloca() : %v", v.typ), v.sizes)
	p.fill(other)
	p.adopt(other)
	return other
}

func (p *program) selectView(v *view) *view {
	other := p.twin(v)
	chosen := oneOf(p, v, other)
	return chosen.as(p.def(v.typ, "arith.select %v, %v, %v : %v", p.fresh(ir.I1, ir.BoolAttr(chosen == v)), v, other, v.typ))
}

func (p *program) yieldView(v *view) *view {
	other := p.twin(v)
	chosen := oneOf(p, v, other)
	result := p.def(v.typ, "scf.if %v -> (%v) {", p.fresh(ir.I1, ir.BoolAttr(chosen == v)), v.typ)
	p.emit("scf.yield %v : %v\n} else {", v, v.typ)
	p.emit("scf.yield %v : %v\n}", other, v.typ)
	return chosen.as(result)
}

// swapViews has two views change places in each iteration of a loop.
func (p *program) swapViews(v *view) *view {
	pair, s := [...]*view{v, p.twin(v)}, p.span(p.c.Index(), p.trips())
	bounds, carried := p.bounds(s), p.arguments(v.typ, v.typ)
	results := p.define(carried.types(), "scf.for %v = %v to %v step %v%s {",
		p.counter(s), bounds[0], bounds[1], bounds[2], carrying(carried, values{v.value, pair[1].value}))
	p.emit("scf.yield %v, %v : %v\n}", carried[1], carried[0], carried.types())
	return pair[s.trips%2].as(results[0])
}

func isRow(v *view) bool { return len(v.sizes) == 1 }

// shortenView has a loop drop the first element of a row in each iteration.
func (p *program) shortenView(v *view) *view {
	unknown, trips := []int64{ir.Dynamic}, p.between(0, v.sizes[0]-1)
	t, s := p.strided(v.elem(), unknown, unknown, ir.Dynamic), p.span(p.c.Index(), trips)
	whole, bounds, rest := p.def(t, "memref.cast %v : %v to %v", v, v.typ, t), p.bounds(s), p.arguments(t)
	result := p.def(t, "scf.for %v = %v to %v step %v%s {", p.counter(s), bounds[0], bounds[1], bounds[2], carrying(rest, values{whole}))
	p.enter(int(trips))
	size := p.def(p.c.Index(), "memref.dim %v, %v : %v", rest, p.constInt(p.c.Index(), 0), t)
	size = p.def(p.c.Index(), "arith.subi %v, %v : index", size, p.constInt(p.c.Index(), 1))
	p.emit("scf.yield %v : %v\n}", p.def(t, "memref.subview %v[1] [%v] [1] : %v to %[3]v", rest, size, t), t)
	p.leave()
	shorter := &view{result, v.buffer, []int64{v.sizes[0] - trips}, v.strides, v.offset + trips*v.strides[0]}
	p.writeDim(shorter)
	return shorter
}

func (p *program) returnView(v *view) *view {
	return v.as(p.passThroughFunction(v.value, func(param *value) { p.access(v.as(param)) }))
}

// writeFactory calls a function that allocates a buffer, which the caller frees.
func (p *program) writeFactory() bool {
	shape := p.shape()
	t := p.c.MemRefType(shape, p.elementType(), nil, nil)
	f := &function{name: p.name("@f"), params: p.arguments(t.Elem()), types: typeList{t}}
	p.defineFunction(f, 1, func() {
		inside := wholeView(p.def(t, "memref.alloc() : %v", t), shape)
		p.fill(inside)
		p.store(f.params[0], inside, p.position(inside)...)
		p.excuse(f.params[0])
		p.emit("func.return %v : %v", inside, t)
	})
	made := wholeView(p.call(f, values{p.sound(t.Elem())})[0], shape)
	p.freeAtClose(made)
	p.adopt(made)
	return true
}

// writeShuffled reads and frees two buffers by names that may be either's.
func (p *program) writeShuffled() bool {
	shape := p.shape()
	t := p.c.MemRefType(shape, p.elementType(), nil, nil)
	var pair [2]*view
	for i := range pair {
		pair[i] = wholeView(p.def(t, "memref.alloc() : %v", t), shape)
		p.fill(pair[i])
	}
	condition := p.condition()
	for i, v := range pair {
		either := v.as(p.def(t, "arith.select %v, %v, %v : %v", condition, v, pair[1-i], t))
		p.keep(p.load(either, p.position(either)...))
		p.freeAtClose(either)
	}
	return true
}
