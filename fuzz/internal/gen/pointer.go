package gen

import (
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// No pointer outlives the statement that makes it, and its bits never reach the checksum.
func pointerFamilies() []family {
	return []family{
		{ops: "mem.alloc mem.realloc mem.free mem.size_of mem.offset mem.fill mem.copy mem.store mem.load", needs: "arith.addi", weight: 2, write: atRunTime((*program).moveThroughHeap)},
		{ops: "mem.slot", needs: "mem.store mem.load", weight: 1, write: atRunTime(func(p *program) {
			t := p.storedType()
			slot := p.pointer("mem.slot %v", t)
			p.emit("mem.store %v, %v : %v", p.produce(t, usualDepth), slot, t)
			p.receive(p.define(typeList{t}, "mem.load %v : %v", slot, t))
		})},
		{ops: "data.field_address", needs: "mem.slot mem.store mem.load", weight: 1, write: atRunTime((*program).storeFields)},
		{ops: "mem.global mem.address_of mem.compare mem.write mem.abort", needs: "mem.offset mem.load mem.store", weight: 1, nests: true, write: atRunTime((*program).useGlobalBytes)},
		{ops: "mem.sentinel mem.sentinel_of mem.equal mem.cast", needs: "mem.slot arith.select", weight: 1, write: atRunTime((*program).comparePointers)},
		{ops: "mem.from_array mem.to_array", weight: 1, write: atRunTime(func(p *program) {
			t := own.Array(p.c, p.someType(isNumber))
			elements := p.pointer("mem.from_array %v : %v", p.produce(t, usualDepth), t)
			p.receive(p.define(typeList{t}, "mem.to_array %v, %v : %v", elements, p.index(arrayLength), t))
		})},
		{ops: "mem.from_memref mem.to_memref", needs: scratch, weight: 1, write: atRunTime(func(p *program) {
			base := p.newBuffer("memref.alloca", p.elementType(), nil)
			pointers := p.define(typeList{mem.Ptr(p.c), mem.Ptr(p.c)}, "mem.from_memref %v : %v", base, base.typ)
			p.access(base.as(p.def(base.typ, "mem.to_memref %v : %v", pointers, base.typ)))
		})},
	}
}

// atRunTime makes a statement of one that may have any effect.
func atRunTime(write func(*program)) func(*program) bool {
	return func(p *program) bool {
		if p.scope.mode == anyEffect {
			write(p)
		}
		return p.scope.mode == anyEffect
	}
}

func (p *program) pointer(format string, args ...any) *value {
	return p.def(mem.Ptr(p.c), format, args...)
}

func (p *program) storedType() ir.Type { return oneOf(p, p.someType(isNumber), p.dataType(anyType)) }

// moveThroughHeap stores a value at any alignment, moves its bytes about, and takes it out again.
func (p *program) moveThroughHeap() {
	const slack = 9
	t, index := p.storedType(), p.c.Index()
	size := p.def(index, "mem.size_of %v", t)
	room := p.def(index, "arith.addi %v, %v : index", size, p.index(slack))
	block, from, to := p.pointer("mem.alloc %v", room), p.between(1, slack), p.between(1, slack)
	p.emit("mem.fill %v, %v, %v", block, p.sound(ir.I8), room)
	p.emit("mem.store %v, %v[%d] : %v", p.produce(t, usualDepth), block, from, t)
	if p.oneIn(2) {
		block = p.pointer("mem.realloc %v, %v", block, p.def(index, "arith.addi %v, %v : index", room, p.index(p.between(0, 200))))
	}
	target := p.pointer("mem.offset %v, %v", block, p.index(to))
	p.emit("mem.copy %v to %v, %v", p.pointer("mem.offset %v, %v", block, p.index(from)), target, size)
	p.keep(p.def(ir.I8, "mem.load %v : i8", block))
	p.receive(p.define(typeList{t}, "mem.load %v : %v", target, t))
	p.emit("mem.free %v", block)
}

// storeFields writes a tuple field by field, and reads it whole.
func (p *program) storeFields() {
	fields := []ir.Type{p.someType(isNumber), p.someType(isNumber), p.someType(isNumber)}
	t := data.TupleOf(p.c, fields...)
	slot := p.pointer("mem.slot %v", t)
	for i, field := range fields {
		p.emit("mem.store %v, %v : %v", p.produce(field, usualDepth), p.pointer("data.field_address %v[%d] : %v", slot, i, t), field)
	}
	p.receive(p.define(typeList{t}, "mem.load %v : %v", slot, t))
}

func (p *program) useGlobalBytes() {
	name := p.name("@bytes")
	p.declare(`mem.global %s%s%s = ["abab", %v, #mem.zeros<2>]`, p.maybe(2, `"private" `), p.maybe(3, "thread_local "), name, p.literal(ir.I16))
	bytes := p.pointer("mem.address_of %s", name)
	p.emit("mem.write stdout %v, %v", bytes, p.indexBelow(5))
	p.emit("mem.store %v, %v[%d] : i8", p.sound(ir.I8), bytes, p.between(4, 7))
	p.keep(p.def(ir.I32, "mem.compare %v, %v, %v", bytes, p.pointer("mem.offset %v, %v", bytes, p.indexBelow(5)), p.indexBelow(5)))
	p.keep(p.def(ir.I32, "mem.load %v[%d] : i32", bytes, p.below(5)))
	p.when(p.inputInt(ir.I1, 0), func() { p.emit("mem.abort %v, %v", bytes, p.index(2)) })
}

func (p *program) comparePointers() {
	slot, sentinel := p.pointer("mem.slot i64"), p.pointer("mem.sentinel %d", oneOf(p, 0, 1, 255))
	either := p.pointer("arith.select %v, %v, %v : !mem.ptr", p.condition(), slot, sentinel)
	if p.oneIn(2) {
		either = p.pointer("mem.cast %v : index to !mem.ptr", p.def(p.c.Index(), "mem.cast %v : !mem.ptr to index", either))
	}
	p.keep(p.def(ir.I1, "mem.equal %v, %v", either, oneOf(p, slot, sentinel)), p.def(ir.I32, "mem.sentinel_of %v", either))
}
