package syntax

import (
	"strconv"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Type reads a type.
func (p *Parser) Type() ir.Type {
	if p.ch != '(' {
		return p.nonFunctionType()
	}
	p.enter()
	mark := len(p.types)
	t := p.ctx.FunctionType(p.FunctionType())
	p.types = p.types[:mark]
	p.leave()
	return t
}

// Types reads one or more types with commas between them.
func (p *Parser) Types() []ir.Type {
	mark := len(p.types)
	for more := true; more; more = p.eat(',') {
		t := p.Type()
		p.types = append(p.types, t)
	}
	return from(p.types, mark)
}

// ParenTypes reads any number of types in parentheses.
func (p *Parser) ParenTypes() []ir.Type { return p.bracketedTypes('(', ')') }

func (p *Parser) bracketedTypes(opening, closing byte) []ir.Type {
	if p.expect(opening); p.eat(closing) {
		return nil
	}
	types := p.Types()
	p.closeList(closing)
	return types
}

// ArrowTypes reads "-> type" or "-> (types)" if an arrow is next.
func (p *Parser) ArrowTypes() []ir.Type {
	switch {
	case !p.Accept("->"):
		return nil
	case p.ch == '(':
		return p.ParenTypes()
	}
	t := p.nonFunctionType()
	p.types = append(p.types, t)
	return from(p.types, len(p.types)-1)
}

// FunctionType reads a function type, and returns its two sides.
func (p *Parser) FunctionType() (inputs, results []ir.Type) {
	if p.ch != '(' {
		start := p.pos
		t := p.nonFunctionType()
		function, ok := t.(*ir.FunctionType)
		if !ok {
			p.fail(diag.InvalidType, start, "expected a function type such as (i32) -> i32, found %s", t)
		}
		return function.Inputs(), function.Results()
	}
	if inputs = p.ParenTypes(); !p.At("->") {
		p.Want("'->' and the result types")
	}
	return inputs, p.ArrowTypes()
}

// AtType reports whether a type is next.
func (p *Parser) AtType() bool {
	word := p.word()
	if _, _, ok := integerTypeName(word); ok {
		return true
	}
	return p.ch == '(' || p.ch == '!' || namedType(p.ctx, word) != nil || isContainer(word)
}

func isContainer(word string) bool {
	return word == "memref" || word == "tensor" || word == "vector" || word == "complex" || word == "tuple"
}

// namedType returns the type that word alone stands for, or nil. It knows only the common integer types.
func namedType(ctx *ir.Context, word string) ir.Type {
	switch word {
	case "i32":
		return ir.I32
	case "i64":
		return ir.I64
	case "i1":
		return ir.I1
	case "index":
		return ctx.Index()
	case "f32":
		return ir.F32
	case "f64":
		return ir.F64
	case "none":
		return ir.None
	case "memref", "tensor", "vector":
		return nil
	}
	for _, format := range num.Formats {
		if format.Name == word {
			return ctx.FloatType(format)
		}
	}
	return nil
}

// integerTypeName splits a name such as ui32.
func integerTypeName(word string) (signedness ir.Signedness, digits string, ok bool) {
	if strings.HasPrefix(word, "s") {
		signedness, word = ir.Signed, word[1:]
	} else if strings.HasPrefix(word, "u") {
		signedness, word = ir.Unsigned, word[1:]
	}
	s := scanner{src: word}
	if len(word) < 2 || word[0] != 'i' || s.span(1, classDigit) < len(word) {
		return 0, "", false
	}
	return signedness, word[1:], true
}

func (p *Parser) nonFunctionType() ir.Type {
	if p.ch == '!' {
		if p.byteAt(p.suffixEnd(p.pos)) == '<' {
			return p.cachedType(p.dialectType)
		}
		return p.dialectType()
	}
	word := p.word()
	t := namedType(p.ctx, word)
	if t == nil {
		if isContainer(word) {
			return p.cachedType(func() ir.Type { return p.container(word) })
		}
		t = p.integerType(word)
	}
	p.moveTo(p.pos + len(word))
	return t
}

func (p *Parser) integerType(word string) ir.Type {
	signedness, digits, ok := integerTypeName(word)
	if !ok {
		p.Want("a type")
	}
	width, err := strconv.Atoi(digits)
	if err != nil || width > ir.MaxIntegerWidth {
		p.exceed(p.pos, "%s is too wide: an integer type has at most %d bits", brief(word), ir.MaxIntegerWidth)
	}
	return p.ctx.IntegerTypeOf(width, signedness)
}

// cachedType reads memref<...>, !own.ref<...> or the like. Files repeat a few such
// types many times, so it looks the text up before it parses it.
func (p *Parser) cachedType(read func() ir.Type) ir.Type {
	if p.depth > 0 {
		return read()
	}
	start := p.pos
	text := p.src[start : start+angledLength(p.src[start:])]
	if t := p.typeByText[text]; t != nil {
		p.moveTo(start + len(text))
		return t
	}
	t := read()
	if p.end == start+len(text) && p.options.Layout == nil { // a layout notes each place where a type is written
		if p.typeByText == nil {
			p.typeByText = make(map[string]ir.Type)
		}
		p.typeByText[text] = t
	}
	return t
}

// angledLength guesses the length of the name<...> that starts text, or returns 0 if it is long.
func angledLength(text string) int {
	const longest = 200
	depth := 0
	for i := 1; i < min(len(text), longest); i++ {
		switch text[i] {
		case '<':
			depth++
		case '>':
			if text[i-1] == '-' {
				continue
			}
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

func (p *Parser) container(word string) (t ir.Type) {
	p.enter()
	start := p.pos
	p.moveTo(start + len(word))
	switch word {
	case "tuple":
		mark := len(p.types)
		t = p.ctx.TupleType(p.bracketedTypes('<', '>')...)
		p.types = p.types[:mark]
	case "complex":
		p.expect('<')
		t = p.ctx.ComplexType(p.elementType(word, isIntegerOrFloat, "integers or floats"))
		p.expect('>')
	case "vector":
		t = p.vectorType()
	case "tensor":
		t = p.tensorType()
	default:
		t = p.memRefType(start)
	}
	p.leave()
	return t
}

func (p *Parser) elementType(container string, allowed func(ir.Type) bool, kinds string) ir.Type {
	start := p.pos
	t := p.Type()
	if !allowed(t) {
		p.fail(diag.InvalidType, start, "a %s cannot hold %s, only %s", container, t, kinds)
	}
	return t
}

func isIntegerOrFloat(t ir.Type) bool { return !ir.IsIndex(t) && ir.IsNumber(t) }
