package syntax

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// An elementsLiteral is the inside of dense<...>. Its type comes after it, so it is
// read twice: first for its shape, and then, with nothing stored meanwhile, for its values.
type elementsLiteral struct {
	start   int
	shape   []int64 // nil for a lone element
	scalars int     // a complex number is two
}

func (p *Parser) elementsLiteral() elementsLiteral {
	l := elementsLiteral{start: p.pos}
	leafDepth := -1
	var walk func(depth int)
	walk = func(depth int) {
		start, leaf := p.pos, p.ch != '['
		if leaf && leafDepth < 0 {
			leafDepth = depth
		}
		if leaf && (depth != leafDepth || depth != len(l.shape)) || !leaf && depth == leafDepth {
			p.fail(diag.InvalidAttribute, start, "the elements of this list are not all nested equally deep")
		}
		if leaf {
			l.scalars += p.skipElement()
			return
		}
		if depth == len(l.shape) {
			l.shape = append(l.shape, ir.Dynamic)
		}
		p.enter()
		n := int64(0)
		p.List("[]", func() { walk(depth + 1); n++ })
		p.leave()
		if want := l.shape[depth]; want != ir.Dynamic && want != n {
			p.fail(diag.InvalidAttribute, start, "this list has %d elements, but the one before it has %d", n, want)
		}
		l.shape[depth] = n
	}
	walk(0)
	return l
}

// skipElement passes over one element, and returns the number of scalars in it.
func (p *Parser) skipElement() int {
	if !p.eat('(') {
		p.skipScalar()
		return 1
	}
	p.skipScalar()
	p.expect(',')
	p.skipScalar()
	p.expect(')')
	return 2
}

func (p *Parser) skipScalar() {
	// A list of weights is mostly numbers before commas, which need no closer look yet.
	first := p.pos
	if p.ch == '-' {
		first++
	}
	switch end, _ := p.numberEnd(first); {
	case is(p.byteAt(first), classDigit) && p.byteAt(end) == ',':
		p.moveTo(end)
	case p.ch == '"':
		p.Quoted()
	case p.AtInt() || p.At("true") || p.At("false"):
		p.literal()
	default:
		p.wantHere("a number, a string, 'true' or 'false'")
	}
}

// eachScalar goes back over l, and calls read at each scalar.
func (p *Parser) eachScalar(l elementsLiteral, read func()) {
	after := p.scanner
	p.moveTo(l.start)
	for range l.scalars {
		for p.ch == ',' || p.ch == '[' || p.ch == ']' || p.ch == '(' || p.ch == ')' {
			p.moveTo(p.pos + 1)
		}
		read()
	}
	p.scanner = after
}

// shapedType reads the ": type" after elements, unless the type is known. A wrong one is reported at start.
func (p *Parser) shapedType(start int, t ir.Type, static bool) ir.ShapedType {
	if t == nil {
		p.expect(':')
		t = p.Type()
	}
	shaped, ok := t.(ir.ShapedType)
	if !ok {
		p.fail(diag.InvalidAttribute, start, "elements have a tensor, vector or memref type, not %s", t)
	}
	if _, ok := shaped.NumElements(); static && !ok {
		p.fail(diag.InvalidAttribute, start, "the type of elements must have a static shape that 64 bits can count, unlike %s", t)
	}
	return shaped
}

func (p *Parser) denseAttr(start int, t ir.Type) ir.Attr {
	p.expect('<')
	l := elementsLiteral{start: p.pos}
	if p.ch != '>' {
		l = p.elementsLiteral()
	}
	p.expect('>')
	return p.elements(start, l, p.shapedType(start, t, true))
}

// elements gives l the type t. A mismatch between them is reported at start.
func (p *Parser) elements(start int, l elementsLiteral, t ir.ShapedType) ir.ElementsAttr {
	number, parts := t.Elem(), 1
	if pair, ok := number.(*ir.ComplexType); ok {
		number, parts = pair.Elem(), 2
	}
	if ir.IsNumber(number) && p.src[l.start] == '"' {
		return p.hexElements(start, l, t)
	}
	count, _ := t.NumElements()
	if l.shape != nil && !slices.Equal(l.shape, t.Shape()) {
		p.fail(diag.InvalidAttribute, start, "the elements have shape %v, but their type is %s", l.shape, t)
	}
	if l.shape == nil && (l.scalars > 0 || count > 0) {
		count = 1
	}
	if want := int(count) * parts; l.scalars != want {
		p.fail(diag.InvalidAttribute, start, "found %d values where %s needs %d", l.scalars, t, want)
	}
	if !ir.IsNumber(number) {
		texts := make([]string, 0, l.scalars)
		p.eachScalar(l, func() { texts = append(texts, p.Quoted()) })
		return p.ctx.DenseStringsAttr(t, texts)
	}
	size := ir.PackedSize(number)
	data := make([]byte, 0, l.scalars*min(size, 16)) // wider numbers are paid for one by one
	p.eachScalar(l, func() {
		data = slices.Grow(data, size)[:len(data)+size]
		p.number(p.literal(), number).PutBytes(data[len(data)-size:])
	})
	return p.ctx.DenseElementsAttr(t, data)
}

// hexBytes reads "0x..." as bytes.
func (p *Parser) hexBytes() []byte {
	start := p.pos
	digits, prefixed := strings.CutPrefix(p.Quoted(), "0x")
	data, err := hex.DecodeString(digits)
	if !prefixed || err != nil {
		p.fail(diag.InvalidAttribute, start, `expected bytes as pairs of hexadecimal digits after "0x"`)
	}
	return data
}

func (p *Parser) hexElements(start int, l elementsLiteral, t ir.ShapedType) ir.ElementsAttr {
	var data []byte
	p.eachScalar(l, func() { data = p.hexBytes() })
	n, _ := ir.NumType(t.Elem())
	count, _ := t.NumElements()
	size, have := int64(ir.WrittenSize(t.Elem())), int64(len(data))
	var fits bool
	if n.Width == 1 {
		data, fits = unpackBits(data, count)
	} else {
		fits = have == size || size > 0 && have%size == 0 && have/size == count
	}
	if !fits {
		p.fail(diag.InvalidAttribute, start, "found %d bytes, which is neither one element of %s nor all of them", have, t)
	}
	return p.ctx.DenseElementsAttr(t, ir.PackWritten(t.Elem(), data))
}

// unpackBits spreads count bits over a byte each. A lone byte of equal bits is a splat.
func unpackBits(packed []byte, count int64) (data []byte, ok bool) {
	if len(packed) == 1 && (packed[0] == 0 || packed[0] == 0xFF) {
		return packed, true
	}
	if count < 0 || uint64(len(packed)) != (uint64(count)+7)/8 {
		return nil, false
	}
	data = make([]byte, count)
	for i := range data {
		data[i] = packed[i/8] >> (i % 8)
	}
	return data, true
}

func (p *Parser) sparseAttr(start int, t ir.Type) ir.Attr {
	p.expect('<')
	where := elementsLiteral{start: p.pos}
	what := where
	if p.ch != '>' {
		where = p.elementsLiteral()
		p.expect(',')
		what = p.elementsLiteral()
	}
	p.expect('>')
	shaped := p.shapedType(start, t, true)
	rank := int64(shaped.Rank())

	whereShape := where.shape
	if whereShape == nil {
		whereShape = []int64{int64(min(where.scalars, 1)), rank}
	}
	count := whereShape[0]
	if !slices.Equal(whereShape[1:], []int64{rank}) && (rank != 1 || len(whereShape) != 1) {
		p.fail(diag.InvalidAttribute, start, "the indices have shape %v, but %s needs %d coordinates for each value", whereShape, shaped, rank)
	}
	if what.shape != nil && !slices.Equal(what.shape, []int64{count}) {
		p.fail(diag.InvalidAttribute, start, "the values have shape %v, but must be a flat list of %d, one for each index", what.shape, count)
	}
	if p.src[where.start] == '"' {
		p.fail(diag.InvalidAttribute, where.start, "expected the indices as integers, found a string")
	}
	indices, _ := p.elements(start, where, p.ctx.TensorType(whereShape, ir.I64, nil)).(*ir.DenseElementsAttr)
	values := p.elements(start, what, p.ctx.TensorType([]int64{count}, shaped.Elem(), nil))
	for i := range indices.Len() {
		dim := i % int(rank)
		if index := indices.At(i).Int64(64); index < 0 || index >= shaped.Shape()[dim] {
			p.fail(diag.InvalidAttribute, start, "index %d is outside dimension %d of %s", index, dim, shaped)
		}
	}
	return p.ctx.SparseElementsAttr(shaped, indices, values)
}

func (p *Parser) denseResourceAttr(t ir.Type) ir.Attr {
	p.expect('<')
	name := p.keywordOrQuoted("the name of a resource")
	p.expect('>')
	return p.ctx.DenseResourceAttr(p.shapedType(p.pos, t, false), name)
}

func (p *Parser) denseArrayAttr() ir.Attr {
	p.expect('<')
	start := p.pos
	elem := p.Type()
	if n, _ := ir.NumType(elem); !isIntegerOrFloat(elem) || n.Width != 1 && n.Width%8 != 0 {
		p.fail(diag.InvalidAttribute, start, "an array<...> cannot hold %s, only i1 and integers or floats of whole bytes", elem)
	}
	var values []num.Value
	if p.ch != '>' {
		p.expect(':')
		values = p.arrayValues(elem)
	}
	p.closeList('>')
	return p.ctx.DenseArrayAttr(elem, values)
}

func (p *Parser) arrayValues(elem ir.Type) (values []num.Value) {
	// Here MLIR lets every integer type take both ranges.
	if integer, ok := elem.(*ir.IntegerType); ok && (integer.Signedness() == ir.Unsigned || integer.Width() == 1) {
		elem = p.ctx.IntegerType(integer.Width())
	}
	for more := true; more; more = p.eat(',') {
		l := p.literal()
		if elem == ir.I1 && !l.isBool() {
			p.fail(diag.InvalidAttribute, l.pos, "an array of i1 holds 'true' and 'false', not %s", l)
		}
		values = append(values, p.number(l, elem))
	}
	return values
}

// DenseArray reads [1, 2, 3] as an array of the integer or float type elem.
func (p *Parser) DenseArray(elem ir.Type) *ir.DenseArrayAttr {
	var values []num.Value
	if p.expect('['); p.ch != ']' {
		values = p.arrayValues(elem)
	}
	p.closeList(']')
	return p.ctx.DenseArrayAttr(elem, values)
}
