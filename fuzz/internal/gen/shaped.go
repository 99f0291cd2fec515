package gen

import (
	"slices"
	"strconv"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A tensor or a vector that later statements may use has a static shape. A
// statement that wants dynamic sizes hides them itself, and brings them back.

// A container is what tensors and vectors differ in, for the statements that serve both.
type container struct {
	// dialect has the ops extract, insert and from_elements.
	dialect string
	needs   string
	of      func(c *ir.Context, shape []int64, elem ir.Type) ir.ShapedType
	has     func(ir.Type) bool
}

var (
	tensors = container{"tensor", "tensor.extract tensor.insert tensor.cast", tensorOf, isStaticTensor}
	vectors = container{"vector", "vector.extract vector.insert", vectorOf, isVector}
)

func tensorOf(c *ir.Context, shape []int64, elem ir.Type) ir.ShapedType {
	return c.TensorType(shape, elem, nil)
}

func vectorOf(c *ir.Context, shape []int64, elem ir.Type) ir.ShapedType {
	return c.VectorType(shape, elem, nil)
}

func isStaticTensor(t ir.Type) bool {
	tensor, ok := t.(*ir.TensorType)
	return ok && tensor.Static()
}

func isVector(t ir.Type) bool {
	_, ok := t.(*ir.VectorType)
	return ok
}

func shapeOf(v *value) []int64 { return slices.Clone(v.typ.(ir.ShapedType).Shape()) }
func laneOf(v *value) ir.Type  { return ir.ElementType(v.typ) }

func (k container) sort() *sort {
	return &sort{
		needs:   k.needs,
		weight:  1,
		has:     func(t ir.Type) bool { return k.has(t) && isNumber(ir.ElementType(t)) },
		draw:    func(p *program) ir.Type { return k.of(p.c, p.shape(), p.laneType()) },
		literal: (*program).denseLiteral,
		write:   (*program).writeDense,
		observe: func(p *program, v *value) {
			p.eachElement(shapeOf(v), true, func(at values) { p.observe(p.extract(v, at)) })
		},
	}
}

// family makes a statement of one on a sound tensor or vector whose type fits.
func (k container) family(ops string, weight int, fits func(ir.ShapedType) bool, write func(*program, *value)) family {
	return family{ops: ops, needs: k.needs, weight: weight, write: func(p *program) bool {
		t := p.someType(func(t ir.Type) bool { return k.has(t) && fits(t.(ir.ShapedType)) })
		if t != nil {
			write(p, p.force(p.sound(t)))
		}
		return t != nil
	}}
}

func anyShape(ir.ShapedType) bool     { return true }
func withRank(t ir.ShapedType) bool   { return t.Rank() > 0 }
func isFlat(t ir.ShapedType) bool     { return t.Rank() == 1 }
func ofIntegers(t ir.ShapedType) bool { return t.Rank() > 0 && isInteger(t.Elem()) }

// isSmall keeps the statements that grow a value from doing so without end.
func isSmall(t ir.ShapedType) bool { return t.Rank() > 0 && t.Rank() <= 3 && product(t.Shape()) <= 12 }

func (p *program) laneType() ir.Type {
	if p.oneIn(3) {
		return p.floatType()
	}
	return p.integerType()
}

func (p *program) denseLiteral(t ir.Type) ir.Attr {
	shaped := t.(ir.ShapedType)
	count := product(shaped.Shape())
	lanes := make([]num.Value, oneOf(p, 1, count, count, count))
	for i := range lanes {
		lanes[i] = numberOf(p.literal(shaped.Elem()))
	}
	return p.c.DenseElementsOf(shaped, lanes...)
}

// writeDense hides one lane of an input.
func (p *program) writeDense(v *value) *value {
	elements := v.among[0].(*ir.DenseElementsAttr)
	dense := p.def(v.typ, "arith.constant %v", elements)
	if !v.hidden {
		return dense
	}
	last := mapped(shapeOf(v), func(size int64) *value { return p.constInt(p.c.Index(), size-1) })
	return p.insert(p.input(laneOf(v), p.c.NumberAttr(laneOf(v), elements.At(elements.Len()-1))), dense, last)
}

// laneCases returns the numbers that any lane of v can be, or nil if there are many.
func laneCases(v *value) (cases []num.Value) {
	for _, a := range v.among {
		elements := a.(*ir.DenseElementsAttr)
		for i := range elements.Len() {
			if n := elements.At(i); !slices.ContainsFunc(cases, n.Equal) {
				cases = append(cases, n)
			}
		}
	}
	if len(cases) > maxAmong {
		return nil
	}
	return cases
}

// laneIndices writes those of a vector as numbers where it can.
func (p *program) laneIndices(container *value, at values) string {
	return joined(at, func(i *value) string {
		if isVector(container.typ) && i.constant && p.oneIn(2) {
			return strconv.FormatInt(intOf(i.among[0]), 10)
		}
		return p.force(i).name
	})
}

func (p *program) extract(v *value, at values) *value {
	format := "tensor.extract %v[%s] : %[4]v"
	if isVector(v.typ) {
		format = "vector.extract %v[%s] : %v from %v"
	}
	lane := p.def(laneOf(v), format, v, p.laneIndices(v, at), laneOf(v), v.typ)
	lane.shaky = v.shaky
	return lane
}

func (p *program) insert(x, into *value, at values) *value {
	format := "tensor.insert %v into %v[%s] : %[5]v"
	if isVector(into.typ) {
		format = "vector.insert %v, %v[%s] : %v into %v"
	}
	return p.def(into.typ, format, x, into, p.laneIndices(into, at), x.typ, into.typ)
}

func (k container) commonFamilies() []family {
	return []family{
		k.family(k.dialect+".extract "+k.dialect+".insert", 6, anyShape, (*program).writeLaneUpdates),
		k.family(k.dialect+".from_elements", 1, anyShape, func(p *program, v *value) {
			lanes := p.sounds(slices.Repeat(typeList{laneOf(v)}, int(product(shapeOf(v)))))
			p.keep(p.def(v.typ, "%s.from_elements %v : %v", k.dialect, lanes, v.typ))
		}),
		needing("arith.select", k.family("", 2, anyShape, func(p *program, v *value) {
			mask := p.sound(p.c.WithElement(v.typ, ir.I1))
			p.keep(p.def(v.typ, "arith.select %v, %v, %v : %v, %v", mask, v, p.sound(v.typ), mask.typ, v.typ))
		})),
	}
}

// writeLaneUpdates goes on reading some of the older versions, which must not be changed in place.
func (p *program) writeLaneUpdates(v *value) {
	shape := shapeOf(v)
	versions := values{p.hideSizes(v)}
	for more := true; more; more = !p.oneIn(3) {
		latest := versions[len(versions)-1]
		versions = append(versions, p.insert(p.sound(laneOf(v)), latest, mapped(shape, p.indexBelow)))
		if p.oneIn(2) {
			p.keep(p.extract(oneOf(p, versions...), mapped(shape, p.indexBelow)))
		}
	}
	p.keepShaped(versions[len(versions)-1], shape)
}

// hideSizes now and then casts a tensor to a type with dynamic sizes.
func (p *program) hideSizes(v *value) *value {
	if isVector(v.typ) || p.oneIn(2) {
		return v
	}
	return p.castTensor(v, p.c.TensorType(p.blurred(shapeOf(v)...), laneOf(v), nil))
}

func (p *program) castTensor(v *value, t ir.Type) *value {
	if v.typ == t {
		return v
	}
	return p.def(t, "tensor.cast %v : %v to %v", v, v.typ, t)
}

// keepShaped keeps a value whose type may not give its shape.
func (p *program) keepShaped(v *value, shape []int64) {
	if !isVector(v.typ) {
		v = p.castTensor(v, p.c.TensorType(shape, laneOf(v), nil))
	}
	p.keep(v)
}

func numberList(numbers []int64) string {
	return "[" + joined(numbers, func(n int64) string { return strconv.FormatInt(n, 10) }) + "]"
}

// shuffled returns the numbers below n in any order.
func (p *program) shuffled(n int) []int64 {
	order := make([]int64, n)
	for i := range order {
		j := p.below(i + 1)
		order[i], order[j] = order[j], int64(i)
	}
	return order
}

// someOf returns one or more of the numbers below n, in order.
func (p *program) someOf(n int) []int64 {
	return slices.Sorted(slices.Values(p.shuffled(n)[:1+p.below(n)]))
}

func picked(sizes, dims []int64) []int64 {
	return mapped(dims, func(dim int64) int64 { return sizes[dim] })
}

func without(sizes, dims []int64) (kept []int64) {
	for dim, size := range sizes {
		if !slices.Contains(dims, int64(dim)) {
			kept = append(kept, size)
		}
	}
	return kept
}

// integersBelow returns a constant or an input of type t in which lane i is from 0 up to limit(i).
func (p *program) integersBelow(t ir.ShapedType, limit func(i int) int64) *value {
	lanes := make([]num.Value, product(t.Shape()))
	for i := range lanes {
		lanes[i] = num.Word(uint64(p.between(0, limit(i)-1)))
	}
	return p.fresh(t, p.c.DenseElementsOf(t, lanes...))
}
