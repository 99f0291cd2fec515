package syntax

import (
	"math"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// locationAttr reads loc(...).
func (p *Parser) locationAttr() ir.Location {
	p.Expect("loc")
	p.expect('(')
	l := p.location()
	p.expect(')')
	return l
}

// A trailingLocation is the loc(...) after an op or argument. It may name an alias that
// the file defines only later, and is Nowhere until then.
type trailingLocation struct {
	location ir.Location
	alias    nameSpan
}

func (p *Parser) trailingLocation() (l trailingLocation) {
	if p.ch != 'l' || !p.Accept("loc") {
		return l
	}
	p.expect('(')
	before := p.scanner
	var name string
	if p.ch == '#' {
		name = p.aliasName()
	}
	if name != "" && p.file.aliases.find(p.src, name) == nil {
		l = trailingLocation{ir.Nowhere, nameSpan{int32(before.pos), int32(p.end)}}
	} else {
		p.scanner = before
		l.location = p.location()
	}
	p.expect(')')
	return l
}

// location reads what goes inside loc(...).
func (p *Parser) location() (l ir.Location) {
	p.enter()
	switch start := p.pos; {
	case p.ch == '"':
		l = p.namedLocation()
	case p.ch == '#':
		l = p.asLocation(start, p.dialectAttr(nil))
	case p.Accept("unknown"):
		l = ir.Nowhere
	case p.Accept("callsite"):
		p.expect('(')
		callee := p.location()
		if !p.Accept("at") {
			p.Want("'at' and the caller's location")
		}
		l = p.ctx.CallSiteLoc(callee, p.location())
		p.expect(')')
	case p.Accept("fused"):
		l = p.fusedLocation()
	default:
		p.Want(`a location such as "file":1:2, "name", unknown, callsite(...) or fused[...]`)
	}
	p.leave()
	return l
}

func (p *Parser) asLocation(pos int, a ir.Attr) ir.Location {
	l, ok := a.(ir.Location)
	if !ok {
		p.fail(diag.InvalidAttribute, pos, "expected a location, found %s", a)
	}
	return l
}

func (p *Parser) fusedLocation() ir.Location {
	var metadata ir.Attr
	if p.eat('<') {
		metadata = p.Attr()
		p.expect('>')
	}
	var parts []ir.Location
	p.List("[]", func() { parts = append(parts, p.location()) })
	return p.ctx.FusedLoc(parts, metadata)
}

// namedLocation reads a place in a file or a name, which both start with a string.
func (p *Parser) namedLocation() ir.Location {
	name := p.Quoted()
	if !p.eat(':') {
		child := ir.Nowhere
		if p.eat('(') {
			child = p.location()
			p.expect(')')
		}
		return p.ctx.NameLoc(name, child)
	}
	line := p.coordinate("a line number")
	if !p.eat(':') {
		return p.ctx.FileLoc(name, line, 0)
	}
	column := p.coordinate("a column number")
	r := ir.FileRange{File: name, Line: line, Column: column, EndLine: line, EndColumn: column}
	if p.Accept("to") {
		if p.ch != ':' {
			r.EndLine = p.coordinate("a line number or ':'")
		}
		p.expect(':')
		r.EndColumn = p.coordinate("a column number")
	}
	return p.ctx.FileRangeLoc(r)
}

func (p *Parser) coordinate(what string) uint32 {
	if !is(p.ch, classDigit) {
		p.Want(what)
	}
	return uint32(p.unsigned(p.pos, what, math.MaxUint32))
}
