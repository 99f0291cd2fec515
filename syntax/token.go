package syntax

import (
	"math"
	"strconv"
	"strings"

	"github.com/assay/assay/diag"
)

// At reports whether the next token is the given keyword or punctuation.
func (p *Parser) At(token string) bool {
	if p.ch != token[0] || !strings.HasPrefix(p.src[p.pos:], token) {
		return false
	}
	next := p.byteAt(p.pos + len(token))
	switch token {
	case "-":
		return next != '>'
	case "{":
		return p.atBrace()
	}
	return !is(p.ch, classStart) || !is(next, classWord)
}

// atBrace reports whether '{' is next, other than as the start of a file's metadata.
func (p *Parser) atBrace() bool { return p.ch == '{' && !strings.HasPrefix(p.src[p.pos:], "{-#") }

// Accept consumes the given keyword or punctuation if it is next, and reports whether it was.
func (p *Parser) Accept(token string) bool {
	if !p.At(token) {
		return false
	}
	p.moveTo(p.pos + len(token))
	return true
}

// Expect consumes the given keyword or punctuation, which must be next.
func (p *Parser) Expect(token string) {
	switch {
	case p.Accept(token):
	case is(token[0], classStart):
		p.wantHere("'" + token + "'")
	default:
		p.Want("'" + token + "'")
	}
}

// expect is a faster Expect for one byte of punctuation.
func (p *Parser) expect(b byte) {
	if p.ch != b {
		p.Want("'" + string(rune(b)) + "'")
	}
	p.moveTo(p.pos + 1)
}

// closeList consumes the bracket that ends a list whose items have commas between them.
func (p *Parser) closeList(bracket byte) {
	if !p.eat(bracket) {
		p.Want("',' or '" + string(rune(bracket)) + "'")
	}
}

// List reads brackets such as "()" or "[]", and calls item for each
// of the things between them, which have commas in between.
func (p *Parser) List(brackets string, item func()) {
	p.expect(brackets[0])
	if p.eat(brackets[1]) {
		return
	}
	for item(); p.eat(','); {
		item()
	}
	p.closeList(brackets[1])
}

// PeekKeyword returns the bare identifier that is next, or "", without consuming it.
func (p *Parser) PeekKeyword() string { return p.word() }

// Keyword reads any bare identifier.
func (p *Parser) Keyword() string {
	word := p.word()
	if word == "" {
		p.wantHere("a keyword")
	}
	return p.take(p.pos + len(word))
}

// Quoted reads a string literal, and returns the bytes that it stands for.
func (p *Parser) Quoted() string {
	if p.ch != '"' {
		p.wantHere("a string")
	}
	end, problem := p.stringEnd(p.pos)
	if problem != "" {
		p.fail(diag.Syntax, end, "%s", problem)
	}
	text := p.take(end)
	return unescape(text[1 : len(text)-1])
}

// keywordOrQuoted reads a name in either spelling.
func (p *Parser) keywordOrQuoted(what string) string {
	if p.ch == '"' {
		return p.Quoted()
	}
	if !is(p.ch, classStart) {
		p.Want(what)
	}
	return p.Keyword()
}

// SymbolName reads @name, and returns the name.
func (p *Parser) SymbolName() string {
	if next := p.byteAt(p.pos + 1); p.ch != '@' || next != '"' && !is(next, classStart) {
		p.wantHere("a symbol such as @name")
	}
	p.moveTo(p.pos + 1)
	return p.keywordOrQuoted("a name")
}

// sigilName reads a name together with the %, ^, # or ! that starts it.
func (p *Parser) sigilName() string {
	end := p.suffixEnd(p.pos)
	if end == p.pos+1 {
		p.wantHere("a name")
	}
	return p.take(end)
}

// AtInt reports whether a number is next.
func (p *Parser) AtInt() bool { return is(p.ch, classDigit) || p.At("-") }

// Int reads an integer that fits in 64 signed bits.
func (p *Parser) Int() int64 {
	start := p.pos
	switch {
	case p.Accept("true"):
		return 1
	case p.Accept("false"):
		return 0
	case p.Accept("-"):
		return -int64(p.unsigned(start, "an integer", -math.MinInt64))
	}
	return int64(p.unsigned(start, "an integer", math.MaxInt64))
}

// unsigned reads an integer from 0 to most. One that is larger is reported at start.
func (p *Parser) unsigned(start int, what string, most uint64) uint64 {
	end, float := p.numberEnd(p.pos)
	if !is(p.ch, classDigit) || float {
		p.wantHere(what)
	}
	text := p.take(end)
	n, ok := parseWord(text)
	if !ok || n > most {
		p.fail(diag.Syntax, start, "%s is too large for %s, which is at most %d", brief(text), what, most)
	}
	return n
}

// parseWord reads decimal or hexadecimal digits, and reports whether they fit in 64 bits.
func parseWord(text string) (uint64, bool) {
	digits, base := splitBase(text)
	if base == 10 && len(digits) < len("18446744073709551615") {
		var n uint64
		for _, digit := range []byte(digits) {
			n = 10*n + uint64(digit-'0')
		}
		return n, true
	}
	n, err := strconv.ParseUint(digits, base, 64)
	return n, err == nil
}

func splitBase(text string) (digits string, base int) {
	if len(text) > 2 && text[1] == 'x' {
		return text[2:], 16
	}
	return text, 10
}
