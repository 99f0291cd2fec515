// Package remark records what the folder did, and why it did no more.
package remark

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Kind says what became of an op, or what kept it.
type Kind string

// The kinds of remark on code that changed.
const (
	Folded      Kind = "folded"
	Evaluated   Kind = "evaluated"
	Inlined     Kind = "inlined"
	Specialized Kind = "specialized"
)

// The kinds of remark on a call or a loop that stays.
const (
	UnknownValue Kind = "unknown-value"
	Effect       Kind = "effect"
	Quota        Kind = "quota"
	Fault        Kind = "fault"
	Unsupported  Kind = "unsupported"
)

// Remark is about one op as it was written.
type Remark struct {
	Kind    Kind
	Pos     diag.Pos
	Message string
	// Cause is the position of the value, effect or fault that keeps the op, or diag.NoPos.
	Cause diag.Pos
}

// Reason is why some code cannot be evaluated. Its Message completes "it stays, because ...".
type Reason struct {
	Kind    Kind
	Message string
	Cause   diag.Pos
}

// Log gathers remarks. It is nil where nobody listens, and then no message is to be made.
type Log struct {
	sources *diag.Sources
	remarks []Remark
}

// NewLog returns an empty log for ops that were read from sources, if from anywhere.
func NewLog(sources *diag.Sources) *Log { return &Log{sources: sources} }

// Addf adds a remark on op, whose message follows the op's name. An op that
// a rewrite has put in the place of another kind gets none, since the user never wrote it.
func (l *Log) Addf(kind Kind, op *ir.Op, format string, args ...any) {
	if written := strings.TrimPrefix(wordAt(l.sources, op.Pos()), `"`); kind == Folded && !strings.HasSuffix(op.Name(), written) {
		return
	}
	l.Add(Remark{Kind: kind, Pos: op.Pos(), Message: Subject(op) + " " + fmt.Sprintf(format, args...)})
}

// Add adds a remark.
func (l *Log) Add(r Remark) { l.remarks = append(l.remarks, r) }

// Join returns the remarks of all logs in source order, each once.
func Join(logs []*Log) []Remark {
	var all []Remark
	for _, l := range logs {
		all = append(all, l.remarks...)
	}
	slices.SortFunc(all, func(a, b Remark) int {
		return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Cause, b.Cause))
	})
	return slices.Compact(all)
}

// Subject names an op at the start of a message.
func Subject(op *ir.Op) string {
	if callee, ok := op.Property(0).(*ir.SymbolRefAttr); ok && op.Def().Effects&ir.Calls != 0 {
		return fmt.Sprint("the call to ", callee)
	}
	if op.Has(ir.Symbol) {
		return op.Describe()
	}
	return op.Name()
}

// wordAt returns the name of the op or the value that starts at a position, or "".
func wordAt(sources *diag.Sources, pos diag.Pos) string {
	source := sources.Find(pos)
	if source == nil {
		return ""
	}
	text := source.Text[source.Offset(pos):]
	rest := strings.TrimLeftFunc(strings.TrimLeft(text, `%"`), func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_$.-", r)
	})
	return text[:len(text)-len(rest)]
}

// Name returns what the source calls a value, or else describes it.
func Name(c *ir.Context, v *ir.Value) string {
	if name := wordAt(c.Sources(), v.Pos()); strings.HasPrefix(name, "%") {
		return name
	}
	if v.Op() == nil {
		return "an argument"
	}
	return "the result of " + Subject(v.Op())
}

// Where returns the position at which a value is defined.
func Where(v *ir.Value) diag.Pos {
	if v.Pos() == diag.NoPos && v.Op() != nil {
		return v.Op().Pos()
	}
	return v.Pos()
}

// Constant shows a constant, unless it has many elements.
func Constant(value ir.Attr) string {
	if elements, ok := value.(ir.ElementsAttr); ok {
		return fmt.Sprint("a constant ", elements.Shaped())
	}
	return fmt.Sprint(value)
}
