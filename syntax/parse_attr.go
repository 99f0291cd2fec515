package syntax

import (
	"math"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Attr reads any attribute.
func (p *Parser) Attr() ir.Attr { return p.AttrOfType(nil) }

// AttrOfType reads an attribute that is written without ": type" because its
// type is known to be t. If t is nil, it is the same as [Parser.Attr].
func (p *Parser) AttrOfType(t ir.Type) ir.Attr {
	if is(p.ch, classDigit) || p.ch == '-' {
		return p.numberAttr(t)
	}
	p.enter()
	a := p.compoundAttr(t)
	p.leave()
	return a
}

// AtAttr reports whether an attribute is next. It takes '{' to start a region or a dictionary of its own.
func (p *Parser) AtAttr() bool {
	switch p.word() {
	case "true", "false", "unit", "dense", "dense_resource", "sparse", "array",
		"affine_map", "affine_set", "strided", "distinct":
		return true
	}
	return p.ch == '"' || p.ch == '@' || p.ch == '[' || p.ch == '#' || p.AtInt() || p.AtType()
}

func (p *Parser) compoundAttr(t ir.Type) ir.Attr {
	switch p.ch {
	case '"':
		text := p.Quoted()
		return p.ctx.TypedStringAttr(text, p.optionalType(t, ir.None))
	case '@':
		return p.symbolRef()
	case '#':
		return p.dialectAttr(t)
	case '[':
		var elems []ir.Attr
		p.List("[]", func() { elems = append(elems, p.Attr()) })
		return p.ctx.ArrayAttr(elems)
	case '{':
		return p.Dictionary()
	}
	start := p.pos
	switch {
	case p.Accept("true"):
		return ir.True
	case p.Accept("false"):
		return ir.False
	case p.Accept("unit"):
		return ir.Present
	case p.Accept("dense"):
		return p.denseAttr(start, t)
	case p.Accept("dense_resource"):
		return p.denseResourceAttr(t)
	case p.Accept("sparse"):
		return p.sparseAttr(start, t)
	case p.Accept("array"):
		return p.denseArrayAttr()
	case p.Accept("affine_map"):
		return p.cachedAffine(start, (*Parser).affineMapAttr)
	case p.Accept("affine_set"):
		return p.cachedAffine(start, (*Parser).integerSetAttr)
	case p.Accept("strided"):
		return p.stridedAttr()
	case p.Accept("distinct"):
		return p.distinctAttr(start, t)
	case p.At("loc"):
		return p.locationAttr()
	case !p.AtType():
		p.Want("an attribute")
	}
	return p.ctx.TypeAttr(p.Type())
}

// optionalType returns known, or else reads ": type" if it is there, or else returns fallback.
func (p *Parser) optionalType(known, fallback ir.Type) ir.Type {
	switch {
	case known != nil:
		return known
	case p.eat(':'):
		return p.Type()
	}
	return fallback
}

func (p *Parser) symbolRef() *ir.SymbolRefAttr {
	root := p.SymbolName()
	var nested []string
	for p.ch == ':' {
		before := p.scanner
		if p.eat(':'); !p.eat(':') {
			p.scanner = before
			break
		}
		nested = append(nested, p.SymbolName())
	}
	return p.ctx.SymbolRefAttr(root, nested...)
}

// Dictionary reads {name = value, ...}.
func (p *Parser) Dictionary() *ir.DictionaryAttr {
	mark := len(p.entries)
	dictionary := p.ctx.DictionaryAttr(p.namedAttrs())
	p.entries = p.entries[:mark]
	return dictionary
}

// namedAttrs reads a dictionary onto p.entries.
func (p *Parser) namedAttrs() []ir.NamedAttr {
	const few = 16
	mark := len(p.entries)
	var seen map[string]bool // of the names after the first few
	p.List("{}", func() {
		start := p.pos
		name := p.keywordOrQuoted("the name of an attribute")
		if name == "" {
			p.fail(diag.InvalidAttribute, start, "an attribute's name cannot be empty")
		}
		earlier := p.entries[mark:min(len(p.entries), mark+few)]
		if seen[name] || slices.ContainsFunc(earlier, func(e ir.NamedAttr) bool { return e.Name == name }) {
			p.fail(diag.InvalidAttribute, start, "the dictionary already has an entry '%s'", name)
		}
		if len(earlier) == few {
			if seen == nil {
				seen = make(map[string]bool)
			}
			seen[name] = true
		}
		entry := ir.NamedAttr{Name: name, Value: ir.Present}
		if p.eat('=') {
			entry.Value = p.Attr()
		}
		p.entries = append(p.entries, entry)
	})
	return from(p.entries, mark)
}

func (p *Parser) stridedAttr() ir.Attr {
	var strides []int64
	var offset int64
	p.expect('<')
	p.List("[]", func() { strides = append(strides, p.strideOrOffset()) })
	if p.eat(',') {
		p.Expect("offset")
		p.expect(':')
		offset = p.strideOrOffset()
	}
	p.expect('>')
	return p.ctx.StridedLayoutAttr(strides, offset)
}

func (p *Parser) strideOrOffset() int64 {
	if p.eat('?') {
		return ir.Dynamic
	}
	start, sign := p.pos, int64(1)
	if p.Accept("-") {
		sign = -1
	}
	return sign * int64(p.unsigned(start, "an integer or '?'", math.MaxInt64))
}

func (p *Parser) distinctAttr(start int, t ir.Type) ir.Attr {
	p.needWholeFile()
	p.expect('[')
	if !is(p.ch, classDigit) {
		p.Want("the number of a distinct attribute")
	}
	id := p.unsigned(p.pos, "the number of a distinct attribute", math.MaxUint64)
	p.expect(']')
	p.expect('<')
	value := ir.Attr(ir.Present)
	if p.ch != '>' {
		value = p.AttrOfType(t)
	}
	p.expect('>')
	if earlier, ok := p.file.distinct[id]; ok && earlier != value {
		p.fail(diag.InvalidAttribute, start, "distinct[%d] holds %s here, but %s earlier; give it another number", id, value, earlier)
	}
	p.file.distinct[id] = value
	return p.ctx.DistinctAttr(id, value)
}
