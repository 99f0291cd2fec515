// Package define turns IRDL into dialects. What it makes refers to no context, so any number may share it.
package define

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// The limits on one definition.
const (
	mostDepth = 1000
	mostParts = 1000
)

// Options say where the definitions come from.
type Options struct {
	// Incidental is set for those in an input, which MLIR would not load at all. A
	// dialect that is valid IRDL but cannot be loaded then gets only a warning.
	Incidental bool
}

// Load returns the registry of c with the dialects that some valid modules define.
// It is nil if there are errors among the diagnostics.
func Load(c *ir.Context, options Options, modules ...*ir.Op) (*ir.Registry, diag.List) {
	l := loader{
		c: c, options: options, registry: c.Registry(),
		defined: map[base]bool{}, named: map[string]bool{}, loaded: map[string]bool{}, texts: map[term]string{},
		provisional: map[string][]*constraint{},
	}
	var dialects []*ir.Op
	for _, module := range modules {
		for op := range module.Walk() {
			if op.Def() == irdl.DialectOp {
				dialects = append(dialects, op)
				l.defined[base{name: nameOf(op)}] = true
			} else if op.Def() == irdl.Type || op.Def() == irdl.Attribute {
				l.defined[baseOf(op)] = true
			}
		}
	}
	var made []*ir.Dialect
	for _, op := range dialects {
		if dialect := l.dialect(op); dialect != nil {
			made = append(made, dialect)
		}
	}
	if l.found.HasErrors() {
		return nil, l.found
	}
	registry, err := l.registry.With(made...)
	if err != nil {
		return nil, append(l.found, dialects[0].Errorf(diag.InvalidOp, "%v", err))
	}
	l.respell(registry)
	return registry, l.found
}

// respell reads again each irdl.is that mentions what was being defined. That was kept as it was written, but is compared as it is printed.
func (l *loader) respell(registry *ir.Registry) {
	for text, constraints := range l.provisional {
		c := ir.NewContext(registry)
		source, err := c.Sources().Add("", text)
		if err != nil {
			continue
		}
		// One that does not parse keeps its text, which no use can match, and which the error there shows.
		if attr, err := syntax.ParseAttr(c, source, nil); err == nil {
			printed := termOf(attr).text()
			for _, constraint := range constraints {
				constraint.expectedText = printed
			}
		}
	}
}

type loader struct {
	c        *ir.Context
	options  Options
	registry *ir.Registry
	symbols  ir.Symbols
	found    diag.List
	// defined has the types and attributes that are being loaded, and the names of their dialects.
	defined map[base]bool
	// named has the C++ predicates that have been warned of, and loaded the dialects made so far.
	named  map[string]bool
	loaded map[string]bool
	texts  map[term]string
	// provisional has, by their text, the irdl.is constraints that may mention what is being defined.
	provisional map[string][]*constraint

	// generated is set in a dialect that mlir-opt cannot load, for a reason that points to tblgen-to-irdl.
	generated bool
	// unloadable is set once the dialect in hand is given up.
	unloadable bool
}

func nameOf(op *ir.Op) string {
	name, _ := op.SymbolName()
	return name
}

func baseOf(member *ir.Op) base { return base{member.Def() == irdl.Type, irdl.FullName(member)} }

// giveUp reports why the dialect in hand cannot be loaded.
func (l *loader) giveUp(op *ir.Op, code diag.Code, format string, args ...any) {
	d := op.Errorf(code, format, args...)
	if l.options.Incidental {
		d.Severity = diag.Warning
		d.Notef(diag.NoPos, "this definition of the dialect is not loaded")
	}
	l.found, l.unloadable = append(l.found, d), true
}

func (l *loader) dialect(op *ir.Op) *ir.Dialect {
	dialect := &ir.Dialect{Name: nameOf(op)}
	l.generated, l.unloadable = looksGenerated(op), false
	if l.registry.Dialect(dialect.Name) != nil || l.loaded[dialect.Name] {
		l.giveUp(op, diag.Redefinition, "the dialect '%s' is known already; load it only once, or rename this one", dialect.Name)
		return nil
	}
	seen := map[base]bool{}
	for member := range op.Children() {
		switch def := member.Def(); {
		case def == irdl.Operation:
			dialect.Ops = append(dialect.Ops, l.operation(member))
		case def != irdl.Type && def != irdl.Attribute:
		case seen[baseOf(member)]:
			l.giveUp(member, diag.Redefinition, "%v is defined twice; rename or remove one", baseOf(member))
		case def == irdl.Type:
			seen[baseOf(member)] = true
			params, check := l.parameters(member)
			dialect.Types = append(dialect.Types, &ir.TypeDef{Name: irdl.FullName(member), Params: params, Check: check, Opaque: isOpaque(member)})
		default:
			seen[baseOf(member)] = true
			params, check := l.parameters(member)
			dialect.Attrs = append(dialect.Attrs, &ir.AttrDef{Name: irdl.FullName(member), Params: params, Check: check, Opaque: isOpaque(member)})
		}
	}
	if l.unloadable {
		return nil
	}
	l.loaded[dialect.Name] = true
	return dialect
}

// isOpaque is true of tblgen-to-irdl's types and attributes, which have a sigil and say nothing of their parameters.
func isOpaque(member *ir.Op) bool {
	return strings.ContainsAny(nameOf(member)[:1], "!#") && childOf(member, irdl.Parameters) == nil
}

// tblgenBases are the names that tblgen-to-irdl gives to attributes, as if they were types.
var tblgenBases = []string{"builtin.integer", "builtin.string", "builtin.float"}

func looksGenerated(dialect *ir.Op) bool {
	odd := func(name string) bool { return !irdl.IsPlainName(name) }
	for op := range dialect.Walk() {
		var is bool
		switch op.Def() {
		case irdl.CPred:
			is = true
		case irdl.Type, irdl.Attribute, irdl.Operation:
			is = odd(nameOf(op))
		case irdl.Operands, irdl.Results, irdl.Regions:
			is = slices.ContainsFunc(irdl.Names(op), odd)
		case irdl.Base:
			name, ok := op.Property(1).(*ir.StringAttr)
			is = ok && name.Text()[0] == '!' && slices.Contains(tblgenBases[1:], name.Text()[1:])
		}
		if is {
			return true
		}
	}
	return false
}

func childOf(op *ir.Op, def *ir.OpDef) *ir.Op {
	for child := range op.Children() {
		if child.Def() == def {
			return child
		}
	}
	return nil
}

// A part is a named operand, result, attribute or parameter.
type part struct {
	name       string
	constraint *constraint
}

// scope has the constraints of one definition.
type scope struct {
	*loader
	constraints map[*ir.Value]*constraint
}

func (l *loader) scopeOf(member *ir.Op) *scope {
	s := &scope{l, map[*ir.Value]*constraint{}}
	for op := range member.Children() {
		switch op.Def() {
		case irdl.Is, irdl.Base, irdl.Parametric, irdl.Any, irdl.AnyOf, irdl.AllOf, irdl.CPred:
			s.add(op.Result(0), s.constraint(op))
		}
	}
	return s
}

func (s *scope) add(v *ir.Value, c *constraint) {
	c.index, c.doc = len(s.constraints), c.describe()
	s.constraints[v] = c
}

func (s *scope) operandsOf(op *ir.Op) (args []*constraint) {
	for _, v := range op.Operands() {
		if s.constraints[v] == nil {
			s.giveUp(op, diag.InvalidOp, "%s uses a value that is not one of this definition's constraints", op.Name())
			s.add(v, new(constraint))
		}
		s.constraints[v].uses++
		args = append(args, s.constraints[v])
	}
	return args
}

// parts returns what the member's op of one kind lists, and that op.
func (s *scope) parts(member *ir.Op, def *ir.OpDef) (parts []part, list *ir.Op) {
	if list = childOf(member, def); list == nil {
		return nil, nil
	}
	if list.NumOperands() > mostParts {
		s.giveUp(list, diag.InputLimit, "%s lists %d parts; the limit is %d", list.Name(), list.NumOperands(), mostParts)
		return nil, nil
	}
	names := irdl.Names(list)
	for i, c := range s.operandsOf(list) {
		parts = append(parts, part{names[i], c})
	}
	return parts, list
}

func (s *scope) constraint(op *ir.Op) *constraint {
	c := &constraint{args: s.operandsOf(op)}
	for _, arg := range c.args {
		c.depth = max(c.depth, arg.depth+1)
	}
	if c.depth == mostDepth+1 {
		s.giveUp(op, diag.InputLimit, "constraints nest more than %d deep here", mostDepth)
	}
	switch op.Def() {
	case irdl.Is:
		c.kind, c.expected = exactly, termOf(op.Property(0))
		c.expectedText, c.bases = s.textOf(c.expected), []base{c.expected.writtenBase()}
		if strings.ContainsAny(c.expectedText, "!#") {
			s.provisional[c.expectedText] = append(s.provisional[c.expectedText], c)
		}
	case irdl.Base:
		c.kind, c.bases = ofBase, s.basesOf(op)
	case irdl.Parametric:
		c.kind, c.bases = parametric, s.basesOf(op)
	case irdl.AnyOf:
		c.kind = anyOf
	case irdl.AllOf:
		c.kind = allOf
	case irdl.CPred:
		c.kind = unchecked
		if text := strings.Join(strings.Fields(op.Property(0).(*ir.StringAttr).Text()), " "); !s.named[text] {
			d := op.Errorf(diag.UncheckedPredicate, "this C++ predicate of %s cannot be checked, and is taken to hold: %s", irdl.FullName(op.Parent()), text)
			d.Severity = diag.Warning
			s.named[text], s.found = true, append(s.found, d)
		}
	}
	return c
}

// textOf spells each term once, since an alias can make a large one cheap to repeat.
func (l *loader) textOf(t term) string {
	if l.texts[t] == "" {
		l.texts[t] = t.text()
	}
	return l.texts[t]
}

func (s *scope) basesOf(op *ir.Op) []base {
	if referent := irdl.Referent(op, &s.symbols); referent != nil {
		return []base{baseOf(referent)}
	}
	written := op.Property(1).(*ir.StringAttr).Text()
	b := base{written[0] == '!', written[1:]}
	if s.generated && b.isType && slices.Contains(tblgenBases, b.name) {
		if b.name == tblgenBases[0] { // the one that is a type too
			return []base{b, {false, b.name}}
		}
		return []base{{false, b.name}}
	}
	if !s.exists(b) {
		s.giveUp(op, diag.UndefinedName, `there is no %s; a name is like "!builtin.integer" or "#builtin.string"`, brief(written))
	}
	return []base{b}
}

func (l *loader) exists(b base) bool {
	dialect, _, dotted := strings.Cut(b.name, ".")
	switch {
	case !dotted:
		return false
	case l.registry.Dialect(dialect) == nil: // what is kept as text may have any name
		return l.defined[b] || !l.defined[base{name: dialect}]
	case b.isType:
		return ir.IsBuiltinTypeName(b.name) || l.registry.Type(b.name) != nil
	default:
		return ir.IsBuiltinAttrName(b.name) || l.registry.Attr(b.name) != nil
	}
}

func (l *loader) parameters(member *ir.Op) ([]ir.Param, func([]ir.Attr) error) {
	s := l.scopeOf(member)
	parts, _ := s.parts(member, irdl.Parameters)
	params := make([]ir.Param, len(parts))
	for i := range parts {
		params[i].Name = parts[i].name
	}
	owner, variables := baseOf(member), len(s.constraints)
	return params, func(values []ir.Attr) error {
		if len(values) != len(parts) {
			return errors.New(owner.String() + " has the wrong number of parameters")
		}
		m := matcher{bound: make([]term, variables)}
		for i, p := range parts {
			if t := termOf(values[i]); !m.matches(p.constraint, t) {
				return fmt.Errorf("parameter '%s' of %v is %s", p.name, owner, m.mismatch(p.constraint, t))
			}
		}
		return nil
	}
}
