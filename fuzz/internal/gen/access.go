package gen

import (
	"slices"

	"github.com/assay/assay/ir"
)

func accessFamilies() []family {
	return []family{
		{ops: "memref.load", weight: 30, extras: "memref.store", write: func(p *program) bool {
			v := p.pickView(anyView)
			if v != nil {
				p.access(v)
			}
			return v != nil
		}},
		{ops: "memref.copy", needs: "memref.alloca memref.load", weight: 4, write: func(p *program) bool { return onView(p.canCopy, (*program).writeCopy)(p) }},
		{ops: "memref.atomic_rmw", weight: 3, write: onView(isAtomic, (*program).writeAtomic)},
		{ops: "memref.generic_atomic_rmw memref.atomic_yield", weight: 1, write: onView(isAtomicInteger, (*program).writeGenericAtomic)},
		{ops: "memref.dim", weight: 3, write: onView(hasDimensions, (*program).writeDim)},
		{ops: "memref.rank", weight: 1, write: onView(anyView, (*program).writeRank)},
		{ops: "memref.prefetch", weight: 1, write: onView(anyView, func(p *program, v *view) {
			p.emit("memref.prefetch %v[%v], %s, locality<%d>, data : %v", v, p.position(v), oneOf(p, "read", "write"), p.below(4), v.typ)
		})},
		{ops: "memref.extract_aligned_pointer_as_index", weight: 1, write: func(p *program) bool {
			return p.scope.mode != compileTime && onView(anyView, (*program).writeAddress)(p)
		}},
	}
}

// onView makes a statement of one that needs a view that fits.
func onView(fits func(*view) bool, write func(*program, *view)) func(*program) bool {
	return func(p *program) bool {
		v := p.someView(fits)
		if v != nil {
			write(p, v)
		}
		return v != nil
	}
}

func hasDimensions(v *view) bool { return len(v.sizes) > 0 }

// position returns the indices of an element.
func (p *program) position(v *view) values { return p.forceAll(mapped(v.sizes, p.indexBelow)) }

// access writes a few loads and stores, some through other views of the same
// buffer and some at the same indices.
func (p *program) access(v *view) {
	at := p.position(v)
	for more := true; more; more = p.oneIn(2) {
		if !v.readOnly && p.allowed["memref.store"] && p.oneIn(2) {
			p.store(p.sound(v.elem()), v, at...)
		} else if p.allowed["memref.load"] {
			p.keep(p.load(v, at...))
		}
		if alias := p.pickView(func(other *view) bool { return other.buffer == v.buffer }); alias != nil && p.oneIn(3) {
			v, at = alias, p.position(alias)
		}
	}
}

func (p *program) canCopy(v *view) bool { return !p.Upstream || isPlain(v) && hasDimensions(v) }

func (p *program) writeCopy(from *view) {
	to := p.pickView(func(v *view) bool {
		return isWritable(v) && p.canCopy(v) && v.buffer != from.buffer && v.elem() == from.elem() && slices.Equal(v.sizes, from.sizes)
	})
	if to == nil {
		to = p.allocate("memref.alloca", from.elem(), from.sizes)
		p.adopt(to)
	}
	p.emit("memref.copy %v, %v : %v to %v", from, to, from.typ, to.typ)
	if p.oneIn(2) {
		p.access(from)
	}
}

func isAtomicInteger(v *view) bool {
	return isWritable(v) && slices.Contains(typeList{ir.I8, ir.I16, ir.I32, ir.I64}, v.elem())
}

func isAtomic(v *view) bool {
	return isAtomicInteger(v) || isWritable(v) && (v.elem() == ir.F32 || v.elem() == ir.F64)
}

func (p *program) writeAtomic(v *view) {
	t := v.elem()
	kind, operand := oneOf(p, "addi", "andi", "assign", "maxs", "maxu", "mins", "minu", "muli", "ori", "xori"), p.sound(t)
	if isFloat(t) {
		kind = oneOf(p, "addf", "assign", "maximumf", "minimumf", "mulf", "maxnumf", "minnumf")
		if kind == "maxnumf" || kind == "minnumf" { // which may choose either zero
			operand = p.fresh(t, p.c.FloatAttr(t, scalarOf(t).Format.FromFloat64(oneOf(p, -2.5, 1, 100))))
		}
	}
	if p.Upstream && (kind == "muli" || kind == "mulf") {
		kind = "assign"
	}
	p.keep(p.def(t, "memref.atomic_rmw %s %v, %v[%v] : (%v, %v) -> %v", kind, operand, v, p.position(v), t, v.typ, t))
}

func (p *program) writeGenericAtomic(v *view) {
	t := v.elem()
	operand, old := p.force(p.sound(t)), p.argument(t)
	result := p.def(t, "memref.generic_atomic_rmw %v[%v] : %v {\n^update(%v: %v):", v, p.position(v), v.typ, old, t)
	p.emit("memref.atomic_yield %v : %v", p.def(t, "%s %v, %v : %v", p.firstAllowed(mixers), old, operand, t), t)
	p.line("}")
	p.keep(result)
}

// keepIndex keeps an index that is known to be n.
func (p *program) keepIndex(v *value, n int64) {
	v.facts = exactly(p.c.IntAttr(p.c.Index(), n))
	p.keep(v)
}

func (p *program) writeDim(v *view) {
	i := p.below(len(v.sizes))
	p.keepIndex(p.def(p.c.Index(), "memref.dim %v, %v : %v", v, p.index(int64(i)), v.typ), v.sizes[i])
}

func (p *program) writeRank(v *view) {
	p.keepIndex(p.def(p.c.Index(), "memref.rank %v : %v", v, v.typ), int64(len(v.sizes)))
}

func (p *program) writeAddress(v *view) {
	address := p.def(p.c.Index(), "memref.extract_aligned_pointer_as_index %v : %v -> index", v, v.typ)
	address.shaky = true
	p.keep(address)
}
