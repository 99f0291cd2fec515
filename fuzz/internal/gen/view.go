package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

func viewFamilies() []family {
	return []family{
		{ops: "memref.subview", weight: 9, write: viewing(hasDimensions, (*program).subview)},
		{ops: "memref.cast", weight: 4, write: viewing(anyView, (*program).cast)},
		{ops: "memref.transpose", weight: 2, write: viewing(hasDimensions, (*program).transpose)},
		{ops: "memref.collapse_shape", weight: 2, write: viewing(isCollapsible, (*program).collapse)},
		{ops: "memref.expand_shape", weight: 2, write: viewing(isPlainRow, (*program).expand)},
		{ops: "memref.reshape", needs: scratch, weight: 1, write: viewing(isPlain, (*program).reshape)},
		{ops: "memref.reinterpret_cast", weight: 2, write: viewing(anyView, (*program).reinterpret)},
		{ops: "memref.extract_strided_metadata", weight: 2, write: viewing(anyView, (*program).takeApart)},
		{ops: "memref.memory_space_cast", weight: 1, write: viewing(anyView, (*program).changeSpace)},
		{ops: "memref.assume_alignment", weight: 1, write: viewing(anyView, func(p *program, v *view) *view {
			return v.as(p.def(v.typ, "memref.assume_alignment %v, 1 : %v", v, v.typ))
		})},
		{ops: "memref.distinct_objects", needs: scratch, weight: 1, write: (*program).writeDistinct},
		{ops: "memref.view", needs: scratch, weight: 2, write: (*program).writeByteView},
	}
}

// viewing makes a statement that derives a view from one that fits, and uses it.
func viewing(fits func(*view) bool, derive func(*program, *view) *view) func(*program) bool {
	return onView(fits, func(p *program, v *view) {
		derived := derive(p, v)
		p.offerView(derived)
		p.access(derived)
	})
}

func isPlain(v *view) bool       { return v.memref().Layout() == nil }
func isPlainRow(v *view) bool    { return isPlain(v) && len(v.sizes) == 1 }
func isCollapsible(v *view) bool { return isPlain(v) && len(v.sizes) > 1 }

func (p *program) strided(elem ir.Type, shape, strides []int64, offset int64) *ir.MemRefType {
	return p.c.MemRefType(shape, elem, p.c.StridedLayoutAttr(strides, offset), nil)
}

// times and plus work on the numbers of a type, which may be dynamic.
func times(a, b int64) int64 {
	if a != 0 && b != 0 && (a == ir.Dynamic || b == ir.Dynamic) {
		return ir.Dynamic
	}
	return a * b
}

func plus(a, b int64) int64 {
	if a == ir.Dynamic || b == ir.Dynamic {
		return ir.Dynamic
	}
	return a + b
}

func (p *program) subview(v *view) *view {
	rank := len(v.sizes)
	starts, steps := make([]int64, rank), make([]int64, rank)
	slice := &view{buffer: v.buffer, sizes: make([]int64, rank), strides: make([]int64, rank), offset: v.offset}
	for i, size := range v.sizes {
		starts[i], steps[i] = p.between(0, size-1), oneOf[int64](p, 1, 1, 2)
		most := (size-1-starts[i])/steps[i] + 1
		slice.sizes[i], slice.strides[i] = oneOf(p, most, p.between(1, most)), v.strides[i]*steps[i]
		slice.offset += starts[i] * v.strides[i]
	}
	startsText, starts := p.mixedList(starts)
	sizesText, shape := p.mixedList(slice.sizes)
	stepsText, steps := p.mixedList(steps)
	strides, offset, _ := v.memref().Strides()
	strides = slices.Clone(strides)
	for i := range strides {
		offset, strides[i] = plus(offset, times(starts[i], strides[i])), times(steps[i], strides[i])
	}
	// With two dimensions of size 1, the type might not say which one goes.
	if i := slices.Index(shape, 1); i >= 0 && !slices.Contains(shape[i+1:], 1) && p.oneIn(2) {
		for _, list := range [...]*[]int64{&shape, &strides, &slice.sizes, &slice.strides} {
			*list = slices.Delete(*list, i, i+1)
		}
	}
	t := p.strided(v.elem(), shape, strides, offset)
	slice.value = p.def(t, "memref.subview %v[%s] [%s] [%s] : %v to %v", v, startsText, sizesText, stepsText, v.typ, t)
	return slice
}

// blurred returns numbers with some made dynamic.
func (p *program) blurred(numbers ...int64) []int64 {
	return mapped(numbers, func(n int64) int64 { return oneOf(p, n, ir.Dynamic) })
}

// cast forgets some of what a type says and recalls some that it does not, at times by way of an unranked type.
func (p *program) cast(v *view) *view {
	t := p.strided(v.elem(), p.blurred(v.sizes...), p.blurred(v.strides...), p.blurred(v.offset)[0])
	if isPlain(v) && p.oneIn(2) {
		t = p.c.MemRefType(t.Shape(), v.elem(), nil, nil)
	}
	if p.oneIn(3) {
		unranked := p.c.UnrankedMemRefType(v.elem(), nil)
		v = v.as(p.def(unranked, "memref.cast %v : %v to %v", v, v.typ, unranked))
		if p.allowed["memref.rank"] && p.oneIn(2) {
			p.writeRank(v)
		}
		if p.allowed["memref.dim"] && hasDimensions(v) && p.oneIn(2) {
			p.writeDim(v)
		}
	}
	return v.as(p.def(t, "memref.cast %v : %v to %v", v, v.typ, t))
}

func dimensionNames(order []int) string {
	return joined(order, func(i int) string { return fmt.Sprint("d", i) })
}

func (p *program) transpose(v *view) *view {
	identity := []int{0, 1, 2, 3}[:len(v.sizes)]
	order := slices.Clone(identity)
	for i := range order {
		j := p.below(i + 1)
		order[i], order[j] = order[j], order[i]
	}
	permuted := func(numbers []int64) []int64 { return mapped(order, func(i int) int64 { return numbers[i] }) }
	strides, offset, _ := v.memref().Strides()
	t := p.strided(v.elem(), permuted(v.memref().Shape()), permuted(strides), offset)
	result := p.def(t, "memref.transpose %v (%s) -> (%s) : %v to %v", v, dimensionNames(identity), dimensionNames(order), v.typ, t)
	return &view{result, v.buffer, permuted(v.sizes), permuted(v.strides), v.offset}
}

// reshaped returns the view that v is of a plain one's memory, with other sizes.
func reshaped(plain *view, v *value, sizes []int64) *view {
	return &view{v, plain.buffer, sizes, ir.RowMajorStrides(sizes), 0}
}

// collapse merges two dimensions that are next to each other.
func (p *program) collapse(v *view) *view {
	at := p.below(len(v.sizes) - 1)
	merged := func(sizes []int64) []int64 {
		return slices.Concat(sizes[:at], []int64{times(sizes[at], sizes[at+1])}, sizes[at+2:])
	}
	groups := strings.Replace([]string{"[0], [1]", "[0], [1], [2]"}[len(v.sizes)-2], fmt.Sprintf("%d], [", at), fmt.Sprintf("%d, ", at), 1)
	t := p.c.MemRefType(merged(v.memref().Shape()), v.elem(), nil, nil)
	return reshaped(v, p.def(t, "memref.collapse_shape %v [%s] : %v into %v", v, groups, v.typ, t), merged(v.sizes))
}

// factors returns two sizes whose product is n.
func (p *program) factors(n int64) []int64 {
	first := p.between(1, n)
	for n%first != 0 {
		first--
	}
	return []int64{first, n / first}
}

func (p *program) expand(v *view) *view {
	sizes := p.factors(v.sizes[0])
	shape, first := slices.Clone(sizes), fmt.Sprint(sizes[0])
	if !v.memref().Static() {
		shape[0], first = ir.Dynamic, p.force(p.index(sizes[0])).name
	}
	t := p.c.MemRefType(shape, v.elem(), nil, nil)
	return reshaped(v, p.def(t, "memref.expand_shape %v [[0, 1]] output_shape [%s, %d] : %v into %v", v, first, sizes[1], v.typ, t), sizes)
}

func (p *program) reshape(v *view) *view {
	sizes, list := p.factors(product(v.sizes)), p.c.MemRefType([]int64{2}, p.c.Index(), nil, nil)
	shape := wholeView(p.def(list, "memref.alloca() : %v", list), []int64{2})
	for i, size := range sizes {
		p.store(p.index(size), shape, p.constInt(p.c.Index(), int64(i)))
	}
	t := p.c.MemRefType(p.blurred(sizes...), v.elem(), nil, nil)
	return reshaped(v, p.def(t, "memref.reshape %v(%v) : (%v, %v) -> %v", v, shape, v.typ, list, t), sizes)
}

// reinterpret gives a row of v, forwards or backwards, or its first element.
func (p *program) reinterpret(v *view) *view {
	row := &view{buffer: v.buffer, sizes: []int64{1}, strides: []int64{1}, offset: v.offset}
	if hasDimensions(v) {
		i := p.below(len(v.sizes))
		row.sizes[0], row.strides[0] = v.sizes[i], v.strides[i]
	}
	if p.oneIn(3) {
		row.offset, row.strides[0] = row.offset+(row.sizes[0]-1)*row.strides[0], -row.strides[0]
	}
	offsetText, offset := p.mixedList([]int64{row.offset})
	sizesText, shape := p.mixedList(row.sizes)
	stridesText, strides := p.mixedList(row.strides)
	t := p.strided(v.elem(), shape, strides, offset[0])
	row.value = p.def(t, "memref.reinterpret_cast %v to offset: [%s], sizes: [%s], strides: [%s] : %v to %v", v, offsetText, sizesText, stridesText, v.typ, t)
	return row
}

// takeApart observes the numbers of a view, and puts it together again if it may.
func (p *program) takeApart(v *view) *view {
	numbers, rank := slices.Concat([]int64{v.offset}, v.sizes, v.strides), len(v.sizes)
	types := append(typeList{p.c.MemRefType(nil, v.elem(), nil, nil)}, slices.Repeat(typeList{p.c.Index()}, len(numbers))...)
	parts := p.define(types, "memref.extract_strided_metadata %v : %v -> %v", v, v.typ, types)
	for i, n := range numbers {
		p.keepIndex(parts[1+i], n)
	}
	if !p.allowed["memref.reinterpret_cast"] {
		return v.as(v.value)
	}
	unknown := slices.Repeat([]int64{ir.Dynamic}, rank)
	t := p.strided(v.elem(), unknown, unknown, ir.Dynamic)
	return v.as(p.def(t, "memref.reinterpret_cast %v to offset: [%v], sizes: [%v], strides: [%v] : %v to %v",
		parts[0], parts[1], parts[2:2+rank], parts[2+rank:], types[0], t))
}

// changeSpace goes to another memory space and back. Compile-time code has only the one.
func (p *program) changeSpace(v *view) *view {
	var space ir.Attr
	if p.scope.mode != compileTime {
		space = p.c.IntAttr(ir.I64, 1)
	}
	t := p.c.MemRefType(v.memref().Shape(), v.elem(), v.memref().Layout(), space)
	there := p.def(t, "memref.memory_space_cast %v : %v to %v", v, v.typ, t)
	return v.as(p.def(v.typ, "memref.memory_space_cast %v : %v to %v", there, t, v.typ))
}

// writeDistinct makes its promise about buffers that are used in no other way.
func (p *program) writeDistinct() bool {
	views := []*view{p.allocate("memref.alloca", p.elementType(), p.shape()), p.allocate("memref.alloca", p.elementType(), nil)}
	operands := values{views[0].value, views[1].value}
	for i, result := range p.define(operands.types(), "memref.distinct_objects %v : %v", operands, operands.types()) {
		v := views[i].as(result)
		p.fill(v)
		p.adopt(v)
	}
	return true
}

// writeByteView reads and writes bytes as wider integers too.
func (p *program) writeByteView() bool {
	t := p.c.MemRefType([]int64{16}, ir.I8, nil, nil)
	bytes := wholeView(p.def(t, "memref.alloca() {alignment = 8} : %v", t), t.Shape())
	p.fill(bytes)
	p.adopt(bytes)
	elem := oneOf(p, ir.I8, ir.I16, ir.I32, ir.I64)
	size := int64(scalarOf(elem).Width / 8)
	skipped := p.between(0, 16/size-1)
	shape := []int64{p.between(1, min(16/size-skipped, 4))}
	static, operands := p.dynamicSizes(shape)
	wide := p.c.MemRefType(static, elem, nil, nil)
	words := reshaped(bytes, p.def(wide, "memref.view %v[%v][%v] : %v to %v", bytes, p.index(skipped*size), operands, t, wide), shape)
	p.offerView(words)
	p.access(words)
	return true
}
