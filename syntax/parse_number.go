package syntax

import (
	"encoding/hex"
	"math/big"
	"math/bits"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A literal is a number as written, before its type is known.
type literal struct {
	pos      int
	digits   string // or "true" or "false"
	negative bool
	float    bool
}

func (l literal) isBool() bool { return !is(l.digits[0], classDigit) }

func (l literal) String() string {
	if l.negative {
		return "-" + brief(l.digits)
	}
	return brief(l.digits)
}

func (p *Parser) literal() literal {
	l := literal{negative: p.ch == '-' && p.Accept("-")}
	l.pos = p.pos
	if !is(p.ch, classDigit) {
		if l.negative || !p.At("true") && !p.At("false") {
			p.Want("a number")
		}
		l.digits = p.Keyword()
		return l
	}
	var end int
	end, l.float = p.numberEnd(p.pos)
	if !l.float && p.byteAt(end)|0x20 == 'e' && strings.IndexByte("+-0123456789", p.byteAt(end+1)) >= 0 {
		p.fail(diag.Syntax, l.pos, "a float needs a '.' before its exponent; write %s.0%s", brief(p.src[l.pos:end]), brief(p.src[end:p.span(end+2, classDigit)]))
	}
	l.digits = p.take(end)
	return l
}

func (p *Parser) numberAttr(t ir.Type) ir.Attr {
	l := p.literal()
	if l.float {
		t = p.optionalType(t, ir.F64)
	} else {
		t = p.optionalType(t, ir.I64)
	}
	return p.numberOf(t, p.number(l, t))
}

// numberOf returns the attribute of type t with the given bits.
func (p *Parser) numberOf(t ir.Type, value num.Value) ir.Attr {
	if value.Wide() != nil {
		return p.ctx.NumberAttr(t, value)
	}
	cached := &p.numbers[value.Bits()*0x9E3779B97F4A7C15>>(64-numberCacheBits)]
	if cached.attr == nil || cached.bits != value.Bits() || cached.attr.Type() != t {
		*cached = cachedNumber{value.Bits(), p.ctx.NumberAttr(t, value)}
	}
	return cached.attr
}

const numberCacheBits = 7

// A cachedNumber spares the parser a trip to the context, which all workers share.
type cachedNumber struct {
	bits uint64
	attr ir.TypedAttr
}

// number returns the bits of l as a value of type t.
func (p *Parser) number(l literal, t ir.Type) num.Value {
	n, ok := ir.NumType(t)
	switch {
	case !ok:
		p.fail(diag.InvalidAttribute, l.pos, "%s cannot have type %s; a number has an integer, index or float type", l, t)
	case l.isBool():
		if n.Width != 1 {
			p.fail(diag.InvalidAttribute, l.pos, "'%s' has type i1, not %s", l, t)
		}
		return num.Bool(l.digits == "true")
	case n.Format != nil:
		return p.float(l, n.Format)
	case l.float:
		p.fail(diag.InvalidAttribute, l.pos, "%s is not an integer, as type %s needs", l, t)
	}
	signedness := ir.Signed
	if integer, ok := t.(*ir.IntegerType); ok {
		signedness = integer.Signedness()
	}
	if l.negative && signedness == ir.Unsigned {
		p.fail(diag.InvalidAttribute, l.pos, "%s is negative, but %s is unsigned", l, t)
	}
	width := n.Width
	if ir.IsIndex(t) {
		width = ir.WrittenIndexWidth
	}
	value, ok := p.integer(l, width)
	// A signless type takes numbers of both the signed and the unsigned range.
	if !ok || (l.negative || signedness == ir.Signed) && value.IsNegative(width) != l.negative {
		if l.negative && l.digits == "0" {
			p.fail(diag.InvalidAttribute, l.pos, "there is no integer -0; write 0")
		}
		p.fail(diag.InvalidAttribute, l.pos, "%s does not fit in %s", l, t)
	}
	if width != n.Width {
		return num.FromInt64(value.Int64(width), n.Width)
	}
	return value
}

// integer returns l modulo 2^width, and whether its magnitude fits in that width.
func (p *Parser) integer(l literal, width int) (num.Value, bool) {
	if width <= 64 {
		word, ok := parseWord(l.digits)
		ok = ok && bits.Len64(word) <= width
		if l.negative {
			word = -word
		}
		return num.Word(word & num.Mask(width)), ok
	}
	p.spendOnConstants(l.pos, width/8)
	digits, base := splitBase(l.digits)
	x := new(big.Int)
	switch {
	case base == 16: // SetString would take quadratic time
		magnitude, _ := hex.DecodeString("0"[:len(digits)%2] + digits)
		x.SetBytes(magnitude)
	case len(digits) > maxDigits:
		p.exceed(l.pos, "this integer has %d digits; the limit is %d, so write it in hexadecimal", len(digits), maxDigits)
	default:
		x.SetString(digits, base)
	}
	if x.BitLen() > width {
		return num.Value{}, false
	}
	if l.negative {
		x.Neg(x)
	}
	return num.FromBig(x, width), true
}

func (p *Parser) float(l literal, format *num.Format) num.Value {
	if l.float {
		text := l.digits
		if l.negative {
			text = "-" + text
		}
		value, _ := format.Parse(text) // which takes whatever the scanner calls a float
		return value
	}
	if _, base := splitBase(l.digits); base == 10 {
		p.fail(diag.InvalidAttribute, l.pos, "%s is an integer, but its type is %s; write %[1]s.0", l, format)
	}
	if l.negative {
		p.fail(diag.InvalidAttribute, l.pos, "hexadecimal gives the bits of a float, and takes no '-'; set the sign bit instead")
	}
	value, ok := p.integer(l, format.Width)
	if !ok {
		p.fail(diag.InvalidAttribute, l.pos, "%s has more than the %d bits of %s", l, format.Width, format)
	}
	return value
}
