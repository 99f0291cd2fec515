package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

// An element is one piece of a compiled format.
type element struct {
	kind elementKind
	text string  // of a literal or space; the brackets of an index list
	part ir.Part // of a variable or its type; an Index of every stands for all of its kind

	// children are the two sides of a functional type, or the elements of a group.
	children  []element
	otherwise []element   // of a group
	anchor    *element    // decides whether a group is printed
	inverted  bool        // the anchor is among otherwise
	clauses   [][]element // of an oilist
	directive *Directive
	args      []ir.Part
	elided    []string // the properties that an attr-dict leaves to other elements
	// implied marks a unit property that its group or clause stands for.
	implied bool
}

type elementKind uint8

const (
	literalElement elementKind = iota
	spaceElement
	variableElement
	typeElement
	functionalTypeElement
	attrDictElement
	keywordAttrDictElement
	groupElement
	oilistElement
	directiveElement
)

const every = -1

// A formatError is a mistake in a Format. The compiler unwinds by panicking with one.
type formatError string

func (e formatError) Error() string { return string(e) }

// A formatCompiler reads MLIR's assemblyFormat language.
type formatCompiler struct {
	scanner
	def *ir.OpDef
	// bound and typed are the parts whose values and types the format spells.
	bound, typed map[ir.Part]bool
	attrDicts    int
	nesting      int
}

func (f *form) compile() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			mistake, ok := cause.(formatError)
			if !ok {
				panic(cause)
			}
			err = mistake
		}
	}()
	c := &formatCompiler{def: f.def, bound: map[ir.Part]bool{}, typed: map[ir.Part]bool{}}
	c.src = f.def.Format
	c.moveTo(0)
	var elements []element
	for c.pos < len(c.src) {
		elements = append(elements, c.element())
	}
	c.checkComplete(f.inferences)
	for i := range elements {
		if e := &elements[i]; e.kind == attrDictElement || e.kind == keywordAttrDictElement {
			e.elided = c.boundProperties()
		}
	}
	f.elements = elements
	return nil
}

func (c *formatCompiler) failf(format string, args ...any) {
	panic(formatError(fmt.Sprintf(format, args...)))
}

func (c *formatCompiler) expect(b byte) {
	if !c.eat(b) {
		c.failf("expected '%c' at %q", b, brief(c.src[c.pos:]))
	}
}

// name reads a word, which may have dashes in it.
func (c *formatCompiler) name() string {
	end := c.pos
	for b := c.byteAt(end); is(b, classStart|classDigit) || b == '-'; b = c.byteAt(end) {
		end++
	}
	return c.take(end)
}

// delimited reads the text between two of the byte that is next.
func (c *formatCompiler) delimited() string {
	n := strings.IndexByte(c.src[c.pos+1:], c.ch)
	if n < 0 {
		c.failf("a %c is never closed", c.ch)
	}
	return c.take(c.pos + n + 2)[1 : n+1]
}

func (c *formatCompiler) element() element {
	if c.nesting++; c.nesting > maxNesting {
		c.failf("it nests too deeply")
	}
	defer func() { c.nesting-- }()
	switch c.ch {
	case '`':
		return c.literal(c.delimited())
	case '$':
		return c.bind(c.variable())
	case '(':
		return c.group()
	}
	start := c.pos
	switch name := c.name(); name {
	case "attr-dict":
		return c.attrDict(attrDictElement)
	case "attr-dict-with-keyword":
		return c.attrDict(keywordAttrDictElement)
	case "operands", "regions", "successors":
		return c.bind(everyOf(name))
	case "type":
		c.expect('(')
		e := c.typeOf(c.typeSubject())
		c.expect(')')
		return e
	case "functional-type":
		c.expect('(')
		inputs := c.typeOf(c.typeSubject())
		c.expect(',')
		results := c.typeOf(c.typeSubject())
		c.expect(')')
		return element{kind: functionalTypeElement, children: []element{inputs, results}}
	case "qualified":
		c.expect('(')
		e := c.element()
		c.expect(')')
		if e.kind != variableElement && e.kind != typeElement {
			c.failf("only a variable or its type can be qualified")
		}
		e.text = name
		return e
	case "custom":
		return c.directive()
	case "oilist":
		return c.oilist()
	}
	c.failf("expected a literal, variable, group or directive at %q", brief(c.src[start:]))
	return element{}
}

func everyOf(name string) ir.Part {
	kinds := map[string]ir.PartKind{
		"operands": ir.OperandPart, "results": ir.ResultPart, "regions": ir.RegionPart, "successors": ir.SuccessorPart,
	}
	return ir.Part{Kind: kinds[name], Index: every}
}

func (c *formatCompiler) literal(text string) element {
	if text == "" || text == " " || text == `\n` {
		return element{kind: spaceElement, text: text}
	}
	s := scanner{src: text, ch: text[0]}
	if end, problem := s.tokenEnd(); problem != "" || end < len(text) || is(s.ch, classDigit) || strings.ContainsAny(text[:1], `"@%^#!`) {
		c.failf("the literal `%s` is not one keyword or piece of punctuation", text)
	}
	return element{kind: literalElement, text: text}
}

func (c *formatCompiler) attrDict(kind elementKind) element {
	if c.attrDicts++; c.nesting > 1 {
		c.failf("attr-dict cannot be inside a group or directive")
	}
	return element{kind: kind}
}

func (c *formatCompiler) variable() ir.Part {
	c.expect('$')
	name := c.name()
	part := c.def.Part(name)
	if part.Kind == ir.NoPart {
		c.failf("the op has nothing named $%s", name)
	}
	return part
}

// parts lists the parts of one kind, with their names.
func (c *formatCompiler) parts(kind ir.PartKind) (names []string) {
	switch kind {
	case ir.OperandPart:
		return namesOf(c.def.Operands, func(s ir.Slot) string { return s.Name })
	case ir.ResultPart:
		return namesOf(c.def.Results, func(s ir.Slot) string { return s.Name })
	case ir.RegionPart:
		return namesOf(c.def.Regions, func(s ir.RegionSlot) string { return s.Name })
	case ir.SuccessorPart:
		return namesOf(c.def.Successors, func(s ir.SuccessorSlot) string { return s.Name })
	default:
		return namesOf(c.def.Properties, func(p ir.Property) string { return p.Name })
	}
}

func namesOf[T any](list []T, name func(T) string) []string {
	names := make([]string, len(list))
	for i, item := range list {
		names[i] = name(item)
	}
	return names
}

// mark adds part, or all that it stands for, to a set that must not have it yet.
func (c *formatCompiler) mark(set map[ir.Part]bool, part ir.Part, what string) {
	for i, name := range c.parts(part.Kind) {
		if one := (ir.Part{Kind: part.Kind, Index: i}); part.Index == every || part == one {
			if set[one] {
				c.failf("%s$%s occurs twice", what, name)
			}
			set[one] = true
		}
	}
}

func (c *formatCompiler) bind(part ir.Part) element {
	if part.Kind == ir.ResultPart {
		c.failf("a result can only be used in type(...)")
	}
	if part.Kind == ir.RegionPart || part.Kind == ir.SuccessorPart {
		if before := (ir.Part{Kind: part.Kind, Index: part.Index - 1}); part.Index > 0 && !c.bound[before] {
			c.failf("regions and successors must come in the order of the definition")
		}
	}
	c.mark(c.bound, part, "")
	return element{kind: variableElement, part: part}
}

func (c *formatCompiler) typeSubject() ir.Part {
	var part ir.Part
	if c.ch == '$' {
		part = c.variable()
	} else {
		part = everyOf(c.name())
	}
	if part.Kind != ir.OperandPart && part.Kind != ir.ResultPart {
		c.failf("only operands and results have types")
	}
	return part
}

func (c *formatCompiler) typeOf(part ir.Part) element {
	c.mark(c.typed, part, "the type of ")
	return element{kind: typeElement, part: part}
}

// group reads (elements)? or (elements):(elements)?.
func (c *formatCompiler) group() element {
	e := element{kind: groupElement}
	anchors := 0
	branch := func(inverted bool) (elements []element) {
		for c.expect('('); !c.eat(')'); {
			child := c.element()
			if c.eat('^') {
				child.implied = c.isUnit(&child) && (inverted || slices.ContainsFunc(elements, isVisible))
				e.anchor, e.inverted = &child, inverted
				anchors++
			}
			elements = append(elements, child)
		}
		return elements
	}
	if e.children = branch(false); c.eat(':') {
		e.otherwise = branch(true)
	}
	c.expect('?')
	if anchors != 1 {
		c.failf("an optional group needs exactly one anchor, marked with ^")
	}
	if !c.canBeAbsent(e.anchor) {
		c.failf("the anchor of a group must be something that can be absent")
	}
	first := slices.IndexFunc(e.children, isVisible)
	if first < 0 || e.children[first].kind == groupElement || e.children[first].kind == oilistElement {
		c.failf("an optional group must start with a literal, variable, type or directive")
	}
	return e
}

func isVisible(e element) bool { return e.kind != spaceElement }

func (c *formatCompiler) isUnit(e *element) bool {
	return e.kind == variableElement && e.part.Kind == ir.PropertyPart && c.def.Properties[e.part.Index].Kind.Form == ir.UnitForm
}

func (c *formatCompiler) canBeAbsent(e *element) bool {
	switch {
	case e.kind == functionalTypeElement || e.kind == directiveElement:
		return true
	case e.kind != variableElement && e.kind != typeElement:
		return false
	case e.part.Kind == ir.PropertyPart:
		return !c.def.Properties[e.part.Index].Required()
	}
	return e.part.Kind == ir.RegionPart || countOf(c.def, e.part).Min() == 0
}

// countOf returns how many operands, results, regions or successors part may have.
func countOf(def *ir.OpDef, part ir.Part) ir.Count {
	switch {
	case part.Index == every:
		return ir.Variadic
	case part.Kind == ir.RegionPart:
		return def.Regions[part.Index].Count
	case part.Kind == ir.SuccessorPart:
		return def.Successors[part.Index].Count
	}
	return slotOf(def, part).Count
}

// oilist reads (`a` elements | `b` elements): clauses that may come in any order.
func (c *formatCompiler) oilist() element {
	e := element{kind: oilistElement}
	c.expect('(')
	for more := true; more; more = c.eat('|') {
		clause := []element{c.element()}
		for c.ch != '|' && c.ch != ')' {
			clause = append(clause, c.element())
		}
		if clause[0].kind != literalElement || !slices.ContainsFunc(clause, func(e element) bool { return c.canBeAbsent(&e) }) {
			c.failf("a clause of an oilist starts with a literal, and has something that can be absent")
		}
		clause[1].implied = len(clause) == 2 && c.isUnit(&clause[1])
		e.clauses = append(e.clauses, clause)
	}
	c.expect(')')
	return e
}

// checkComplete makes sure that the format says all that there is to say about an op.
func (c *formatCompiler) checkComplete(inferences []inference) {
	if c.attrDicts != 1 {
		c.failf("it needs exactly one attr-dict")
	}
	for range inferences {
		for _, step := range inferences {
			if step.fixed != nil || step.from.Kind == ir.PropertyPart || c.typed[step.from] {
				c.typed[step.to] = true
			}
		}
	}
	for _, kind := range []ir.PartKind{ir.OperandPart, ir.ResultPart, ir.RegionPart, ir.SuccessorPart} {
		for i, name := range c.parts(kind) {
			part := ir.Part{Kind: kind, Index: i}
			if kind != ir.ResultPart && !c.bound[part] {
				c.failf("it leaves out $%s", name)
			}
			if slotOf(c.def, part) != nil && !c.typed[part] {
				c.failf("nothing gives the type of $%s; add type($%[1]s) or a type rule", name)
			}
		}
	}
}

func (c *formatCompiler) boundProperties() (names []string) {
	for i, property := range c.def.Properties {
		if c.bound[ir.Part{Kind: ir.PropertyPart, Index: i}] {
			names = append(names, property.Name)
		}
	}
	return names
}
