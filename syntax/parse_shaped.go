package syntax

import (
	"math"
	"strconv"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Which of an upstream dialect's types may be elements is that dialect's to say, so all may.
func isUpstreamType(t ir.Type) bool {
	opaque, ok := t.(*ir.OpaqueType)
	return ok && isUpstream(opaque.Dialect())
}

func isVectorElement(t ir.Type) bool { return ir.IsNumber(t) || isUpstreamType(t) }

func isTensorElement(t ir.Type) bool {
	switch t.(type) {
	case *ir.ComplexType, *ir.VectorType, *ir.OpaqueType, *ir.DialectType:
		return true
	}
	return ir.IsNumber(t)
}

func isMemRefElement(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.ComplexType, *ir.VectorType, *ir.MemRefType:
		return true
	case *ir.OpaqueType:
		return t.Dialect() == "ptr" // the one upstream dialect that allows it
	}
	return ir.IsNumber(t)
}

// size reads the digits of a dimension. In 0xf32, they are just the 0.
func (p *Parser) size() int64 {
	start := p.pos
	if !is(p.ch, classDigit) {
		p.Want("the size of a dimension")
	}
	digits := p.take(p.span(start, classDigit))
	size, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		p.fail(diag.InvalidType, start, "the dimension %s is too large; the most is %d", brief(digits), int64(math.MaxInt64))
	}
	return size
}

// shape reads "<" and the dimensions of a tensor or memref.
func (p *Parser) shape() (shape []int64, ranked bool) {
	if p.expect('<'); p.eat('*') {
		p.expect('x')
		return nil, false
	}
	for {
		switch {
		case p.eat('?'):
			shape = append(shape, ir.Dynamic)
		case is(p.ch, classDigit):
			shape = append(shape, p.size())
		default:
			return shape, true
		}
		p.checkRank(len(shape))
		p.expect('x')
	}
}

func (p *Parser) checkRank(rank int) {
	if rank > maxRank {
		p.exceed(p.pos, "this type has more than %d dimensions", maxRank)
	}
}

func (p *Parser) vectorType() ir.Type {
	var shape []int64
	var scalable []bool
	for p.expect('<'); p.ch == '[' || is(p.ch, classDigit); p.expect('x') {
		start, bracketed := p.pos, p.eat('[')
		size := p.size()
		if size == 0 {
			p.fail(diag.InvalidType, start, "a vector's dimension cannot be 0")
		}
		if bracketed {
			p.expect(']')
		}
		shape, scalable = append(shape, size), append(scalable, bracketed)
		p.checkRank(len(shape))
	}
	elem := p.elementType("vector", isVectorElement, "integers, indices or floats")
	p.expect('>')
	return p.ctx.VectorType(shape, elem, scalable)
}

func (p *Parser) tensorType() ir.Type {
	shape, ranked := p.shape()
	elem := p.elementType("tensor", isTensorElement, "numbers, vectors or a dialect's types")
	var encoding ir.Attr
	if p.eat(',') && p.ch != '>' {
		if !ranked {
			p.fail(diag.InvalidType, p.pos, "a tensor of unknown rank cannot have an encoding")
		}
		if p.At("strided") || p.At("array") || p.At("distinct") {
			p.fail(diag.InvalidType, p.pos, "MLIR reads no %s attribute as a tensor's encoding, except through an alias", p.word())
		}
		encoding = p.Attr()
	}
	if p.expect('>'); !ranked {
		return p.ctx.UnrankedTensorType(elem)
	}
	return p.ctx.TensorType(shape, elem, encoding)
}

func (p *Parser) memRefType(start int) ir.Type {
	shape, ranked := p.shape()
	elem := p.elementType("memref", isMemRefElement, "numbers, vectors or memrefs")
	var layout, space ir.Attr
	for p.eat(',') {
		at := p.pos
		attr := p.Attr()
		rank, isLayout := layoutRank(attr)
		switch {
		case space != nil:
			p.fail(diag.InvalidType, at, "found %s after the memory space %s, which must come last", attr, space)
		case !isLayout && !isMemorySpace(attr):
			p.fail(diag.InvalidType, start, "%s is not a layout, and a memory space is an integer, a string, a dictionary or a known dialect's attribute", attr)
		case !isLayout:
			space = attr
		case !ranked:
			p.fail(diag.InvalidType, at, "a memref of unknown rank cannot have a layout")
		case rank != len(shape):
			p.fail(diag.InvalidType, start, "the memref has rank %d, but its layout is for rank %d", len(shape), rank)
		default:
			layout = attr
		}
	}
	if p.closeList('>'); !ranked {
		return p.ctx.UnrankedMemRefType(elem, space)
	}
	return p.ctx.MemRefType(shape, elem, layout, space)
}

func layoutRank(a ir.Attr) (rank int, isLayout bool) {
	switch a := a.(type) {
	case *ir.StridedLayoutAttr:
		return len(a.Strides()), true
	case *ir.AffineMapAttr:
		return a.NumDims(), true
	}
	return 0, false
}

func isMemorySpace(a ir.Attr) bool {
	switch a := a.(type) {
	case *ir.IntegerAttr, *ir.StringAttr, *ir.DictionaryAttr, *ir.DialectAttr:
		return true
	case *ir.OpaqueAttr:
		return isUpstream(a.Dialect())
	}
	return false
}
