package syntax

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay/assay/internal/scratch"
)

// blanks are the bytes that the scanner takes for space.
const blanks = " \t\r\n\x00"

// findComments returns those of a text that parses, less the space at their ends.
func findComments(text string, opaque spans) (comments spans) {
	s := scanner{src: text}
	for i := 0; i < len(text); {
		switch {
		case len(opaque) > 0 && opaque[0].start <= i:
			i, opaque = max(i, opaque[0].end), opaque[1:]
		case text[i] == '"':
			i, _ = s.stringEnd(i)
		case text[i] == '/' && s.byteAt(i+1) == '/':
			comment := strings.TrimRight(text[i:s.lineEnd(i)], blanks)
			comments = scratch.Push(comments, span{i, i + len(comment)})
			i += len(comment)
		default:
			i++
		}
	}
	return comments
}

// lineStart returns where the line that holds offset starts.
func lineStart(text string, offset int) int { return strings.LastIndexAny(text[:offset], "\r\n") + 1 }

// countBreaks counts the line breaks in space.
func countBreaks(space string) int {
	return cmp.Or(strings.Count(space, "\n"), strings.Count(space, "\r"))
}

// spaceBefore returns the run of space that ends at offset.
func spaceBefore(text string, offset int) string {
	start := offset
	for start > 0 && strings.IndexByte(blanks, text[start-1]) >= 0 {
		start--
	}
	return text[start:offset]
}

// indentation returns that of the line that holds offset.
func indentation(text string, offset int) int {
	const tabWidth = 2 // one level
	line := text[lineStart(text, offset):]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(indent) + (tabWidth-1)*strings.Count(indent, "\t")
}

// commentedLines returns the code on each line that ends in a comment.
func (l *Layout) commentedLines() spans {
	lines := make(spans, 0, len(l.comments))
	for _, comment := range l.comments {
		code := span{lineStart(l.source.Text, comment.start), comment.start - len(spaceBefore(l.source.Text, comment.start))}
		if code.start < code.end {
			lines = append(lines, code)
		}
	}
	return lines
}

var relativeMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`expected-[a-z-]+ *@([+-]\d+|above|below)`)
})

// countedLines returns the lines from each comment such as "expected-error @+2" to the one that it means.
func (l *Layout) countedLines() (counted spans) {
	text := l.source.Text
	if !strings.Contains(text, "expected-") {
		return nil
	}
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	var all spans
	for _, comment := range l.comments {
		mark := relativeMark().FindStringSubmatch(comment.in(text))
		if mark == nil {
			continue
		}
		distance, _ := strconv.ParseInt(mark[1], 10, 32) // too large a number is clamped
		switch mark[1] {
		case "above":
			distance = -1
		case "below":
			distance = 1
		}
		next, _ := slices.BinarySearch(starts, comment.start+1)
		line := next - 1
		target := min(max(line+int(distance), 0), len(starts)-2)
		all = append(all, span{starts[min(line, target)], starts[max(line, target)+1]})
	}
	slices.SortFunc(all, func(a, b span) int { return a.start - b.start })
	for _, s := range all {
		if last := len(counted) - 1; last >= 0 && s.start < counted[last].end {
			counted[last].end = max(counted[last].end, s.end)
		} else {
			counted = append(counted, s)
		}
	}
	return counted
}

// isPlainLabel reports whether a label is the one that a printer gives an entry block.
func isPlainLabel(label string) bool { return strings.TrimRight(label, "_") == "^bb0" }

// isPlainInput reports whether a printer would give an input of an affine map such a name.
func isPlainInput(name string) bool {
	return len(name) > 1 && (name[0] == 'd' || name[0] == 's') && strings.Trim(name[1:], "0123456789") == ""
}

// isLiteral reports whether a token is a number, perhaps with a sign, or ends in a string.
func isLiteral(token string) bool {
	digits := strings.TrimPrefix(token, "-")
	return digits != "" && is(digits[0], classDigit) || token[len(token)-1] == '"'
}

// appendNames appends what in text may have no place in the IR: the names of values, blocks,
// aliases and inputs of affine maps, "loc" for each location, and if asked numbers and strings.
func (l *Layout) appendNames(names []string, text string, literals bool) []string {
	s, inputs := scanner{src: text}, false
	for s.moveTo(0); s.pos < len(text); {
		token := s.token(false)
		var isName bool
		switch {
		case token[0] == '%' || token == "loc":
			isName = true
		case isLiteral(token):
			isName = literals
		case token[0] == '^':
			isName = !isPlainLabel(token)
		case token[0] == '#' || token[0] == '!':
			_, isName = l.aliases[token]
		case token == "affine_map" || token == "affine_set":
			inputs = s.ch == '<'
		case token == "->" || token == ":":
			inputs = false
		default:
			isName = inputs && is(token[0], classStart) && !isPlainInput(token)
		}
		if isName {
			names = scratch.Push(names, token)
		}
	}
	return names
}

// firstMissing describes the first of names that others, which are sorted, lack. It is "" if they lack none.
func firstMissing(names, others []string) string {
	for _, name := range names {
		if _, found := slices.BinarySearch(others, name); found {
			continue
		}
		if name == "loc" {
			return "a location"
		}
		return "the name " + brief(name)
	}
	return ""
}

// Lacks describes a comment or name that the file of original has, and that of l does not.
// It is "" if there is none. It looks only at the two texts, and so is a check on [Layout.Format].
func (l *Layout) Lacks(original *Layout) string {
	before, after := original.source.Text, l.source.Text
	for i, comment := range original.comments {
		if i >= len(l.comments) || l.comments[i].in(after) != comment.in(before) {
			return "the comment '" + brief(comment.in(before)) + "'"
		}
	}
	names := l.appendNames(nil, after, false)
	slices.Sort(names)
	kept := slices.Clone(slices.Compact(names))
	return firstMissing(original.appendNames(names[:0], before, false), kept)
}
