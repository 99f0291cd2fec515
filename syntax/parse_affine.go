package syntax

import (
	"math"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// An affineParser reads the expressions of one map or set.
type affineParser struct {
	*Parser
	dims, symbols int
	// values, if set, reads the values that stand in the place of named inputs.
	values *AffineValues
}

// affineInputs reads (d0, d1)[s0].
func (p *Parser) affineInputs() *affineParser {
	a := &affineParser{Parser: p}
	p.affineNames.pop(0)
	p.List("()", func() { a.declare(p.ctx.AffineDim(a.dims)); a.dims++ })
	if p.ch == '[' {
		p.List("[]", func() { a.declare(p.ctx.AffineSymbol(a.symbols)); a.symbols++ })
	}
	return a
}

func (a *affineParser) declare(e *ir.AffineExpr) {
	name := a.word()
	if name == "" {
		a.Want("the name of a dimension or symbol")
	}
	if a.affineNames.add(a.src, nameSpan{int32(a.pos), int32(a.pos + len(name))}, e) != nil {
		a.fail(diag.InvalidAttribute, a.pos, "there already is a dimension or symbol named '%s'", name)
	}
	a.Keyword()
}

// AffineMap reads (d0, d1)[s0] -> (d0 + s0, d1), with no affine_map<...> around it.
func (p *Parser) AffineMap() *ir.AffineMapAttr {
	a := p.affineInputs()
	results := make([]*ir.AffineExpr, 0, 4)
	p.Expect("->")
	p.List("()", func() { results = append(results, a.sum()) })
	return p.ctx.AffineMapAttr(a.dims, a.symbols, results)
}

// cachedAffine reads the rest of the map or set whose keyword is at start. As with types, files repeat a few many times.
func (p *Parser) cachedAffine(start int, read func(*Parser) ir.Attr) ir.Attr {
	const longest, closing = 200, ")>"
	length := strings.Index(p.src[start:min(len(p.src), start+longest)], closing)
	if length < 0 || p.depth > 1 || p.options.Layout != nil {
		return read(p)
	}
	end := start + length + len(closing)
	if known := p.affineByText[p.src[start:end]]; known != nil {
		p.moveTo(end)
		return known
	}
	attr := read(p)
	if p.end == end {
		if p.affineByText == nil {
			p.affineByText = make(map[string]ir.Attr)
		}
		p.affineByText[p.src[start:end]] = attr
	}
	return attr
}

func (p *Parser) affineMapAttr() ir.Attr {
	p.expect('<')
	m := p.AffineMap()
	p.expect('>')
	return m
}

func (p *Parser) integerSetAttr() ir.Attr {
	p.expect('<')
	a := p.affineInputs()
	var constraints []ir.AffineConstraint
	p.expect(':')
	p.List("()", func() { constraints = append(constraints, a.constraint()) })
	p.expect('>')
	return p.ctx.IntegerSetAttr(a.dims, a.symbols, constraints)
}

func (a *affineParser) constraint() ir.AffineConstraint {
	left := a.sum()
	relation := a.ch
	if !a.eat('>') && !a.eat('<') && !a.eat('=') || !a.eat('=') {
		a.wantHere("'>=', '<=' or '=='")
	}
	right := a.sum()
	if relation == '<' {
		left, right = right, left
	}
	return ir.AffineConstraint{Expr: a.binary(ir.AffineAdd, left, a.negate(right)), Equality: relation == '='}
}

func (a *affineParser) sum() *ir.AffineExpr {
	e := a.product()
	for {
		switch {
		case a.eat('+'):
			e = a.binary(ir.AffineAdd, e, a.product())
		case a.Accept("-"):
			e = a.binary(ir.AffineAdd, e, a.negate(a.product()))
		default:
			return e
		}
	}
}

func (a *affineParser) product() *ir.AffineExpr {
	e := a.operand()
	for {
		at := a.pos
		var kind ir.AffineKind
		switch {
		case a.eat('*'):
			kind = ir.AffineMul
		case a.Accept("floordiv"):
			kind = ir.AffineFloorDiv
		case a.Accept("ceildiv"):
			kind = ir.AffineCeilDiv
		case a.Accept("mod"):
			kind = ir.AffineMod
		default:
			return e
		}
		right := a.operand()
		if kind == ir.AffineMul && e.HasDims() && right.HasDims() {
			a.fail(diag.InvalidAttribute, at, "a product of dimensions is not affine; one side must have only symbols and constants")
		}
		if kind != ir.AffineMul && right.HasDims() {
			a.fail(diag.InvalidAttribute, at, "dividing by a dimension is not affine; the right side must have only symbols and constants")
		}
		e = a.binary(kind, e, right)
	}
}

func (a *affineParser) operand() (e *ir.AffineExpr) {
	a.enter()
	switch name := a.word(); {
	case a.values != nil && a.AtOperand():
		e = a.values.input(false)
	case a.values != nil && a.Accept("symbol"):
		a.expect('(')
		e = a.values.input(true)
		a.expect(')')
	case a.values != nil && name != "":
		a.wantHere("a value such as %i, or symbol(%n)")
	case name != "":
		named := a.affineNames.find(a.src, name)
		if named == nil {
			a.fail(diag.InvalidAttribute, a.pos, "'%s' is not declared as a dimension or symbol", name)
		}
		e = named.value
		a.Keyword()
	case is(a.ch, classDigit):
		e = a.ctx.AffineConstant(int64(a.unsigned(a.pos, "an integer", math.MaxInt64)))
	case a.Accept("-"):
		e = a.negate(a.operand())
	case a.eat('('):
		e = a.sum()
		a.expect(')')
	default:
		a.wantHere("an affine expression")
	}
	a.leave()
	return e
}

func (a *affineParser) negate(e *ir.AffineExpr) *ir.AffineExpr {
	return a.binary(ir.AffineMul, e, a.ctx.AffineConstant(-1))
}

func (a *affineParser) binary(kind ir.AffineKind, x, y *ir.AffineExpr) *ir.AffineExpr {
	e := a.ctx.AffineBinary(kind, x, y)
	if e.Depth() > maxNesting {
		a.exceed(a.end, "this affine expression nests more than %d operators deep", maxNesting)
	}
	return e
}
