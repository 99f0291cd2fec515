package define

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

// A term is a type or an attribute. IRDL does not tell a type from the attribute that holds it.
type term struct {
	typ  ir.Type
	attr ir.Attr
}

func termOf(attr ir.Attr) term {
	if held, ok := attr.(*ir.TypeAttr); ok {
		return term{typ: held.Value()}
	}
	return term{attr: attr}
}

func (t term) String() string {
	if t.typ != nil {
		return brief(t.typ.String())
	}
	return brief(t.attr.String())
}

func brief(text string) string {
	const longest = 200
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}

// text is the whole of t, where String may abridge it.
func (t term) text() string {
	var plain ir.Aliases
	if t.typ != nil {
		return string(plain.AppendType(nil, t.typ))
	}
	return string(plain.AppendAttr(nil, t.attr))
}

// A base is a kind of type or of attribute.
type base struct {
	isType bool
	name   string
}

func (b base) String() string {
	if b.isType {
		return "!" + b.name
	}
	return "#" + b.name
}

func (t term) base() base {
	if t.typ != nil {
		return base{true, ir.TypeName(t.typ)}
	}
	return base{false, ir.AttrName(t.attr)}
}

// writtenBase is like base, but looks into what is kept as text.
func (t term) writtenBase() base {
	var opaque interface {
		Dialect() string
		Data() string
	}
	if typ, ok := t.typ.(*ir.OpaqueType); ok {
		opaque = typ
	} else if attr, ok := t.attr.(*ir.OpaqueAttr); ok {
		opaque = attr
	} else {
		return t.base()
	}
	name := strings.TrimSpace(opaque.Data())
	if end := strings.IndexAny(name, "<[( \t\n"); end >= 0 {
		name = name[:end]
	}
	return base{t.typ != nil, opaque.Dialect() + "." + name}
}

func (t term) is(b base) bool {
	return t.base() == b || t.writtenBase() == b || t.typ != nil && b == base{false, "builtin.type"}
}

func (t term) params() []ir.Attr {
	if typ, ok := t.typ.(*ir.DialectType); ok {
		return typ.Params()
	}
	if attr, ok := t.attr.(*ir.DialectAttr); ok {
		return attr.Params()
	}
	return nil
}

type constraintKind uint8

const (
	anything constraintKind = iota
	unchecked
	exactly
	ofBase
	parametric
	anyOf
	allOf
)

// A constraint is also a variable: within one op, type or attribute, it stands for the first term that meets it.
type constraint struct {
	kind  constraintKind
	index int
	args  []*constraint
	bases []base
	// expected may be of another context than the term that it is compared with, so its text decides.
	expected     term
	expectedText string
	doc          string
	depth, uses  int
}

// describe completes "must be ...". It takes constant time, given the docs of the arguments.
func (c *constraint) describe() string {
	const mostShown = 12
	var docs []string
	for _, arg := range c.args[:min(len(c.args), mostShown)] {
		if c.kind != parametric && len(arg.args) > 1 && arg.kind != c.kind && arg.kind != parametric {
			docs = append(docs, "("+arg.doc+")")
		} else {
			docs = append(docs, arg.doc)
		}
	}
	if len(c.args) > mostShown {
		docs = append(docs, "...")
	}
	switch c.kind {
	case unchecked:
		return "what a C++ predicate allows"
	case exactly:
		return c.expected.String()
	case ofBase:
		return "a " + c.bases[0].String()
	case parametric:
		return brief(c.bases[0].String() + "<" + strings.Join(docs, ", ") + ">")
	case anyOf:
		return brief(strings.Join(docs, " or "))
	case allOf:
		return brief(strings.Join(docs, " and "))
	default:
		return "anything"
	}
}

type attempt struct {
	constraint *constraint
	term       term
}

// A matcher checks the parts of one op, type or attribute. As in MLIR, an any_of takes
// the first choice that fits, and keeps what the choices before it bound as they failed.
type matcher struct {
	// bound has the term of each variable. It is nil to check a term by itself, with no unification.
	bound []term
	// settled has outcomes that cannot change, which makes the work polynomial.
	// Bindings only ever grow, so a failure is one such.
	settled map[attempt]bool
	// clash is the last variable that was asked to stand for a second term.
	clash attempt

	spelt     term
	speltText string
}

func (m *matcher) matches(c *constraint, t term) bool {
	if m.bound != nil {
		if bound := &m.bound[c.index]; bound.typ != nil || bound.attr != nil {
			same := *bound == t
			if !same {
				m.clash = attempt{c, t}
			}
			return same
		}
	}
	shared := c.uses > 1 && c.depth > 1
	if shared {
		if outcome, ok := m.settled[attempt{c, t}]; ok {
			return outcome
		}
	}
	ok := m.meets(c, t)
	if ok && m.bound != nil {
		m.bound[c.index] = t
	} else if shared {
		if m.settled == nil {
			m.settled = map[attempt]bool{}
		}
		m.settled[attempt{c, t}] = ok
	}
	return ok
}

func (m *matcher) meets(c *constraint, t term) bool {
	switch c.kind {
	case exactly:
		return t == c.expected || m.readsAs(c, t)
	case ofBase:
		return slices.ContainsFunc(c.bases, t.is)
	case parametric:
		params := t.params()
		if !t.is(c.bases[0]) || len(params) != len(c.args) {
			return false
		}
		for i, arg := range c.args {
			if !m.matches(arg, termOf(params[i])) {
				return false
			}
		}
	case anyOf, allOf:
		for _, arg := range c.args {
			if ok := m.matches(arg, t); ok == (c.kind == anyOf) {
				return ok
			}
		}
		return c.kind == allOf
	case anything, unchecked:
	}
	return true
}

func (m *matcher) readsAs(c *constraint, t term) bool {
	switch want := c.expected.typ.(type) {
	case *ir.IntegerType:
		got, ok := t.typ.(*ir.IntegerType)
		return ok && *got == *want
	case *ir.FloatType:
		got, ok := t.typ.(*ir.FloatType)
		return ok && *got == *want
	}
	if t.writtenBase() != c.bases[0] {
		return false
	}
	if m.spelt != t {
		m.spelt, m.speltText = t, t.text()
	}
	return m.speltText == c.expectedText
}

func (c *constraint) allows(t term) bool {
	var alone matcher
	return alone.matches(c, t)
}

// mismatch completes "X is ..." for a term that has just failed to match.
func (m *matcher) mismatch(c *constraint, t term) string {
	if !c.allows(t) {
		return fmt.Sprintf("%v, but must be %s", t, c.doc)
	}
	earlier := m.bound[m.clash.constraint.index]
	if m.clash.term == t {
		return fmt.Sprintf("%v, but must be %v, like an earlier part with the same constraint", t, earlier)
	}
	return fmt.Sprintf("%v, but must have %v in place of %v, like an earlier part with the same constraint", t, earlier, m.clash.term)
}
