package header

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// reserved matches the keywords of C and C++, and what compilers and the usual headers define.
var reserved = sync.OnceValue(func() *regexp.Regexp {
	const words = `alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield
		compl concept const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast
		else enum explicit export extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
		nullptr operator or or_eq private protected public register reinterpret_cast requires restrict return short signed
		sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename
		typeof typeof_unqual union unsigned using virtual void volatile while xor xor_eq
		EOF I NULL complex errno i386 imaginary linux main noreturn offsetof std stderr stdin stdout unix unreachable ASSAY_CHECK
		(u?int(_least|_fast)?(\d+|ptr|max)|r?size|ptrdiff|wchar|max_align|nullptr|char\d+)_t
		(U?INT\w*|SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC)_(MIN|MAX|WIDTH|C)`
	return regexp.MustCompile(`^(` + strings.Join(strings.Fields(words), "|") + `)$`)
})

// identifier returns text itself if C allows it as a name, and otherwise something like it.
func identifier(text string) string {
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, text)
	switch {
	case name == "", '0' <= name[0] && name[0] <= '9', name[0] == '_' && len(name) > 1 && (name[1] == '_' || 'A' <= name[1] && name[1] <= 'Z'):
		return "x" + name
	case reserved().MatchString(name):
		return name + "_"
	}
	return name
}

// A scope gives out identifiers that all differ. It has, for each, the last number that was tried after it.
type scope map[string]int

func (s scope) fresh(text string) string {
	stem := identifier(text)
	name := stem
	for s[name] > 0 {
		s[stem]++
		name = stem + "_" + strconv.Itoa(s[stem])
	}
	s[name] = 1
	return name
}

// label returns what binds an identifier to a symbol of another name.
func label(name, symbol string) string {
	if name == symbol {
		return ""
	}
	var quoted []byte
	for _, b := range []byte(symbol) {
		if b < ' ' || b > '~' || strings.IndexByte(`"\?`, b) >= 0 {
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return ` __asm__("` + string(quoted) + `")`
}

// declarator joins a type and a name.
func declarator(of, name string) string {
	if strings.HasSuffix(of, "*") {
		return of + name
	}
	return of + " " + name
}
