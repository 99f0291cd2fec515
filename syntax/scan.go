package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A scanner is a cursor over MLIR text. It makes no tokens: it rests on the first byte
// of the next one, and the parser looks at the bytes themselves.
type scanner struct {
	src string
	pos int  // where the next token starts
	end int  // where the last token ended
	ch  byte // src[pos], or 0 at the end
}

// Classes of bytes.
const (
	classDigit  = 1 << iota
	classHex    // a hexadecimal digit
	classStart  // starts a bare identifier
	classWord   // continues a bare identifier
	classSuffix // continues a name after %, ^, # or !
)

var classes = func() (table [256]uint8) {
	mark := func(class uint8, bytes string) {
		for _, b := range []byte(bytes) {
			table[b] |= class
		}
	}
	mark(classDigit|classHex|classWord|classSuffix, "0123456789")
	mark(classHex, "abcdefABCDEF")
	mark(classStart|classWord|classSuffix, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_")
	mark(classWord|classSuffix, "$.")
	mark(classSuffix, "-")
	return table
}()

func is(b byte, class uint8) bool { return classes[b]&class != 0 }

// moveTo ends the current token at end, and skips space and comments after it.
func (s *scanner) moveTo(end int) {
	s.end = end
	src := s.src
	for i := end; uint(i) < uint(len(src)); i++ {
		switch b := src[i]; {
		case b == ' ' || b == '\n':
		case b == '/' && s.byteAt(i+1) == '/':
			i = s.lineEnd(i)
		case b > ' ' || b != '\t' && b != '\r' && b != 0:
			s.pos, s.ch = i, b
			return
		}
	}
	s.pos, s.ch = len(src), 0
}

// lineEnd returns where the line that holds i ends. A lone carriage return ends one too.
func (s *scanner) lineEnd(i int) int {
	src := s.src
	for uint(i) < uint(len(src)) && src[i] != '\n' && src[i] != '\r' {
		i++
	}
	return i
}

func (s *scanner) byteAt(i int) byte {
	if uint(i) < uint(len(s.src)) {
		return s.src[i]
	}
	return 0
}

// span returns the end of the run of bytes of a class that starts at i.
func (s *scanner) span(i int, class uint8) int {
	src := s.src
	for uint(i) < uint(len(src)) && is(src[i], class) {
		i++
	}
	return i
}

// eat consumes the punctuation b if it is next.
func (s *scanner) eat(b byte) bool {
	if s.ch != b {
		return false
	}
	s.moveTo(s.pos + 1)
	return true
}

// take consumes and returns the text up to end.
func (s *scanner) take(end int) string {
	text := s.src[s.pos:end]
	s.moveTo(end)
	return text
}

// word returns the bare identifier that is next, or "", without consuming it.
func (s *scanner) word() string {
	if !is(s.ch, classStart) {
		return ""
	}
	return s.src[s.pos:s.span(s.pos+1, classWord)]
}

// suffixEnd returns the end of the name whose sigil is at i.
func (s *scanner) suffixEnd(i int) int {
	if is(s.byteAt(i+1), classDigit) {
		return s.span(i+1, classDigit)
	}
	return s.span(i+1, classSuffix)
}

// numberEnd returns the end of the number that starts at i, and whether it has a fraction.
func (s *scanner) numberEnd(i int) (end int, float bool) {
	if s.byteAt(i) == '0' && s.byteAt(i+1) == 'x' && is(s.byteAt(i+2), classHex) {
		return s.span(i+2, classHex), false
	}
	if i = s.span(i, classDigit); s.byteAt(i) != '.' {
		return i, false
	}
	i = s.span(i+1, classDigit)
	if s.byteAt(i)|0x20 == 'e' {
		exponent := i + 1
		if b := s.byteAt(exponent); b == '+' || b == '-' {
			exponent++
		}
		if is(s.byteAt(exponent), classDigit) {
			i = s.span(exponent, classDigit)
		}
	}
	return i, true
}

// stringEnd returns the end of the string whose quote is at i, or where it goes wrong and how.
func (s *scanner) stringEnd(i int) (end int, problem string) {
	// Weights come as strings of many megabytes, which a few vectorised searches pass quickest.
	const long = 64
	if text, _, closed := strings.Cut(s.src[i+1:], `"`); closed && len(text) > long &&
		!slices.ContainsFunc([]byte("\\\n\v\f"), func(b byte) bool { return strings.IndexByte(text, b) >= 0 }) {
		return i + len(text) + 2, ""
	}
	for i++; i < len(s.src); i++ {
		switch s.src[i] {
		case '"':
			return i + 1, ""
		case '\n', '\v', '\f':
			return i, `this string has no closing '"' on its line; write a line break as \n`
		case '\\':
			switch next := s.byteAt(i + 1); {
			case next == '"' || next == '\\' || next == 'n' || next == 't':
				i++
			case !is(next, classHex) || !is(s.byteAt(i+2), classHex):
				return i, `unknown escape in a string; the escapes are \", \\, \n, \t and \ with two hexadecimal digits`
			}
		}
	}
	return i, `this string has no closing '"'`
}

// unescape returns the bytes that the inside of a well-formed string stands for.
func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		b := text[i]
		if b == '\\' {
			switch i++; text[i] {
			case 'n':
				b = '\n'
			case 't':
				b = '\t'
			case '"', '\\':
				b = text[i]
			default:
				code, _ := strconv.ParseUint(text[i:i+2], 16, 8)
				b = byte(code)
				i++
			}
		}
		out = append(out, b)
	}
	return string(out)
}

// tokenEnd returns the end of the next token. If the text there is
// no token, it also says what is wrong with it.
func (s *scanner) tokenEnd() (end int, problem string) {
	rest := s.src[s.pos:]
	switch {
	case rest == "":
		return s.pos, ""
	case is(s.ch, classStart):
		return s.span(s.pos, classWord), ""
	case is(s.ch, classDigit):
		end, _ = s.numberEnd(s.pos)
		return end, ""
	case s.ch == '"':
		return s.stringEnd(s.pos)
	case strings.HasPrefix(rest, `@"`):
		return s.stringEnd(s.pos + 1)
	case s.ch == '@':
		if !is(s.byteAt(s.pos+1), classStart) {
			problem = `a symbol's name starts with a letter or '_', or is quoted as in @"1st"`
		}
		return s.span(s.pos+1, classWord), problem
	case strings.HasPrefix(rest, "..."), strings.HasPrefix(rest, "{-#"), strings.HasPrefix(rest, "#-}"):
		return s.pos + 3, ""
	case strings.HasPrefix(rest, "->"):
		return s.pos + 2, ""
	case strings.IndexByte("%^#!", s.ch) >= 0:
		if end = s.suffixEnd(s.pos); end == s.pos+1 {
			problem = "expected a name right after '" + rest[:1] + "'"
		}
		return end, problem
	case strings.HasPrefix(rest, "/*"):
		return s.pos + 1, "a comment starts with '//', and runs to the end of its line"
	case strings.IndexByte("()[]{}<>:,=+-*/?|", s.ch) >= 0:
		return s.pos + 1, ""
	}
	_, size := utf8.DecodeRuneInString(rest)
	return s.pos + size, "unexpected character " + strconv.Quote(rest[:size])
}

// found describes the next token for a message.
func (s *scanner) found() string {
	if s.pos == len(s.src) {
		return "the end of the file"
	}
	end, _ := s.tokenEnd()
	return "'" + brief(s.src[s.pos:end]) + "'"
}

// brief shortens text that would swamp a message.
func brief(text string) string {
	const most = 120
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}
