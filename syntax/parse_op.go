package syntax

import (
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// A resultName is %x, or %x:2 for several results.
type resultName struct {
	nameSpan
	count int
}

// op reads one op, with the names of its results, and builds it.
func (p *Parser) op() *ir.Op {
	if p.ticks++; p.ticks%1024 == 0 && p.cancel.Err() != nil {
		panic(stop{})
	}
	start, index := p.pos, p.begin()
	types, entries, operands, results := len(p.types), len(p.entries), len(p.operands), len(p.results)
	named := p.resultNames()

	var draft *Draft
	if p.ch == '"' {
		draft = p.genericOp()
	} else {
		draft = p.customOp()
	}
	loc := p.trailingLocation()
	op := p.build(draft, loc.location)
	if p.locate(op, nil, loc); index >= 0 {
		p.finish(index, part{op: op, exceedsIR: draft.exceedsIR})
	}

	if named > 0 && named != op.NumResults() {
		p.fail(diag.InvalidOp, start, "%s has %s here, but the names before '=' stand for %d", op.Name(), diag.Count(op.NumResults(), "result"), named)
	}
	next := 0
	for _, name := range p.results[results:] {
		p.define(name.nameSpan, op.Result(next), name.count)
		next += name.count
	}
	p.types, p.entries, p.operands, p.results = p.types[:types], p.entries[:entries], p.operands[:operands], p.results[:results]
	return op
}

// resultNames reads "%a, %b:2 =" onto p.results if it is there, and returns how many results it names.
func (p *Parser) resultNames() (total int) {
	if p.ch != '%' {
		return 0
	}
	for more := true; more; more = p.eat(',') {
		name := resultName{p.valueName(), 1}
		if p.eat(':') {
			start := p.pos
			if !is(p.ch, classDigit) {
				p.Want("the number of results")
			}
			if name.count = int(p.unsigned(start, "a number of results", math.MaxInt32)); name.count == 0 {
				p.fail(diag.Syntax, start, "a name stands for at least one result")
			}
		}
		p.results = append(p.results, name)
		total += name.count
	}
	if !p.eat('=') {
		p.Want("'=' after the names of the results")
	}
	return total
}

const formCacheSize = 128

// A cachedForm spares the parser a search of the registry for each op.
type cachedForm struct {
	name, defaultDialect string
	form                 *form
}

// formNamed returns the form of the registered op of that name, or nil.
// A name with no dialect is taken to be in defaultDialect.
func (p *Parser) formNamed(name, defaultDialect string) *form {
	cached := &p.forms[hashName(name)%formCacheSize]
	if cached.form != nil && cached.name == name && (cached.defaultDialect == "" || cached.defaultDialect == defaultDialect) {
		return cached.form
	}
	full := name
	if strings.Contains(name, ".") {
		defaultDialect = ""
	} else {
		full = defaultDialect + "." + name
	}
	def := p.ctx.Registry().Op(full)
	if def == nil {
		return nil
	}
	*cached = cachedForm{name, defaultDialect, formIn(p.ctx, def)}
	return cached.form
}

// peekDef returns the definition of the registered op whose name is next, or nil.
func (p *Parser) peekDef() *ir.OpDef {
	if p.ch != '"' {
		return p.formNamed(p.word(), p.defaultDialect).definition()
	}
	end := p.span(p.pos+1, classWord)
	if p.byteAt(end) != '"' {
		return nil
	}
	return p.formNamed(p.src[p.pos+1:end], "").definition()
}

func (p *Parser) customOp() *Draft {
	name := p.word()
	if name == "" {
		if p.regionDepth > 0 {
			p.Want("an op or '}'")
		}
		p.Want("an op")
	}
	f := p.formNamed(name, p.defaultDialect)
	if f == nil && p.AtType() {
		at := p.pos
		if _, _, integer := integerTypeName(name); integer {
			at = p.gap() // where MLIR has it
		}
		p.fail(diag.Syntax, at, "expected an op, found the type '%s'; a ':' or ',' may be missing before it", brief(name))
	}
	if f == nil {
		p.unknownOp(p.pos, name, false)
	}
	if f.err != nil {
		p.fail(diag.InvalidOp, p.pos, "cannot read the custom form of %s: %v", f.def.Name, f.err)
	}
	outer := p.reading
	p.reading = f.def.Name
	op := p.newDraft(f.def, p.pos, false)
	p.moveTo(p.pos + len(name))
	switch {
	case f.hooks.parse != nil:
		f.hooks.parse(p, op)
	case f.elements != nil:
		p.parseElements(op, f.elements)
	default:
		p.fail(diag.Syntax, op.start, `%s has no custom form; write it as "%[1]s"(...) : (...) -> (...)`, f.def.Name)
	}
	p.takeEntries(op)
	p.inferTypes(op, f)
	p.resolveSlots(op)
	p.reading = outer
	return op
}

func (p *Parser) genericOp() *Draft {
	start := p.pos
	op := p.newDraft(p.genericDef(start, p.Quoted()), start, true)
	operands := p.OperandsIn("()")
	if p.ch == '[' {
		if op.def.Registered() && !op.def.Has(ir.Terminator) {
			p.fail(diag.Terminator, p.pos, "%s is not a terminator, so it cannot have successors", op.def.Name)
		}
		for more := p.eat('['); more; more = p.eat(',') {
			op.AddSuccessor(p.Successor())
		}
		p.closeList(']')
	}
	var properties []ir.NamedAttr
	if p.eat('<') {
		properties = p.properties(op)
		p.expect('>')
	}
	if p.ch == '(' {
		for more := p.eat('('); more; more = p.eat(',') {
			p.fillRegion(op, op.AddEmptyRegion(), nil)
		}
		p.closeList(')')
	}
	p.AttrDict(op)
	if !p.eat(':') {
		p.Want("':' and the op's type")
	}
	typeStart := p.pos
	inputs, results := p.FunctionType()
	if len(inputs) != len(operands) {
		p.fail(diag.TypeMismatch, typeStart, "the op has %s, but its type has %s", diag.Count(len(operands), "operand"), diag.Count(len(inputs), "input"))
	}
	for i, operand := range operands {
		op.values = append(op.values, p.resolve(operand, inputs[i]))
	}
	op.resultTypes = append(op.resultTypes, results...)

	if op.def.Has(ir.PlainAttributes) {
		p.needSegments(op, op.operandSegments, operandSegmentsName)
		p.needSegments(op, op.resultSegments, resultSegmentsName)
	}
	p.takeEntries(op)
	for _, entry := range properties {
		if !p.takeInherent(op, entry) {
			op.exceedsIR = true // it is dropped, as in MLIR
		}
	}
	return op
}

func (p *Parser) genericDef(start int, name string) *ir.OpDef {
	if f := p.formNamed(name, ""); f != nil {
		return f.def
	}
	if def := p.unregistered[name]; def != nil {
		return def
	}
	if name == "" || strings.IndexByte(name, 0) >= 0 {
		p.fail(diag.Syntax, start, "an op's name cannot be empty or hold a null byte")
	}
	if dialect, _, _ := strings.Cut(name, "."); !p.options.AllowUnregistered || p.isRegistered(dialect) {
		p.unknownOp(start, name, true)
	}
	if p.unregistered == nil {
		p.unregistered = make(map[string]*ir.OpDef)
	}
	p.unregistered[name] = p.ctx.UnregisteredOp(name)
	return p.unregistered[name]
}

// properties reads what is inside the <...> of a generic op, and returns the entries still to be taken.
func (p *Parser) properties(op *Draft) []ir.NamedAttr {
	def := op.def
	switch {
	case !def.Registered():
		op.properties[0] = p.Attr()
		return nil
	case def.Has(ir.PlainAttributes):
		p.fail(diag.InvalidOp, op.start, "%s has no properties; write its attributes as {...}, ahead of the ':'", def.Name)
	case len(def.Properties) == 0 && !def.Has(ir.OperandSegments) && !def.Has(ir.ResultSegments):
		p.fail(diag.InvalidOp, op.start, "%s has no properties; remove the <...>", def.Name)
	case p.ch == '{':
		return p.namedAttrs()
	}
	found := p.Attr()
	dictionary, ok := found.(*ir.DictionaryAttr)
	if !ok {
		p.fail(diag.InvalidOp, op.start, "the properties of %s are a dictionary, not %s", def.Name, found)
	}
	return dictionary.Entries()
}

// AttrDict reads a dictionary of op's attributes if one is next, and returns its entries.
// Those that name properties set them, once the rest of the op has been read.
func (p *Parser) AttrDict(op *Draft) []ir.NamedAttr {
	if !p.atBrace() {
		return nil
	}
	entries := p.namedAttrs()
	op.entries = append(op.entries, entries...)
	return entries
}

// AttrDictWithKeyword is like AttrDict, for a dictionary after the word "attributes".
func (p *Parser) AttrDictWithKeyword(op *Draft) []ir.NamedAttr {
	if !p.Accept("attributes") {
		return nil
	}
	if p.ch != '{' {
		p.Want("'{' and the attributes")
	}
	return p.AttrDict(op)
}

// takeEntries sorts the entries of op's dictionaries into properties and discardable attributes.
func (p *Parser) takeEntries(op *Draft) {
	if len(op.entries) == 0 {
		return
	}
	discardable := op.entries[:0]
	for _, entry := range op.entries {
		if !op.def.Registered() || !p.takeInherent(op, entry) {
			discardable = append(discardable, entry)
		}
	}
	if len(discardable) > 0 {
		op.attrs = p.ctx.DictionaryAttr(discardable)
	}
}

const (
	operandSegmentsName = "operandSegmentSizes"
	resultSegmentsName  = "resultSegmentSizes"
)

// takeInherent stores entry if the op's definition knows its name, and reports whether it does.
func (p *Parser) takeInherent(op *Draft, entry ir.NamedAttr) bool {
	switch i := op.def.PropertyIndex(entry.Name); {
	case i >= 0:
		op.properties[i] = entry.Value
	case op.def.Has(ir.OperandSegments) && (entry.Name == operandSegmentsName || entry.Name == "operand_segment_sizes"):
		p.takeSegments(op, op.operandSegments, entry)
	case op.def.Has(ir.ResultSegments) && (entry.Name == resultSegmentsName || entry.Name == "result_segment_sizes"):
		p.takeSegments(op, op.resultSegments, entry)
	default:
		return false
	}
	return true
}

// needSegments is for sizes that are a plain attribute, which has no default and no older name.
func (p *Parser) needSegments(op *Draft, segments []int32, name string) {
	if len(segments) > 0 && !slices.ContainsFunc(op.entries, func(entry ir.NamedAttr) bool { return entry.Name == name }) {
		p.fail(diag.InvalidOp, op.start, "%s lacks %s, an array<i32: ...> of %d sizes", op.def.Name, name, len(segments))
	}
}

func (p *Parser) takeSegments(op *Draft, segments []int32, entry ir.NamedAttr) {
	sizes, ok := entry.Value.(*ir.DenseArrayAttr)
	if !ok || sizes.Elem() != ir.I32 || sizes.Len() != len(segments) {
		p.fail(diag.InvalidOp, op.start, "%s of %s must be an array<i32: ...> of %d sizes, not %s", entry.Name, op.def.Name, len(segments), entry.Value)
	}
	for i, size := range sizes.Int64s() {
		segments[i] = int32(size)
	}
}

type cachedDefault struct {
	property *ir.Property
	value    ir.Attr
}

func (p *Parser) build(op *Draft, loc ir.Location) *ir.Op {
	// A property that spells out its default is left out, so that equal ops look equal.
	for i, value := range op.properties {
		if property := &op.def.Properties[i]; value != nil && property.Default != nil {
			if p.lastDefault.property != property {
				p.lastDefault = cachedDefault{property, property.Default(p.ctx)}
			}
			if value == p.lastDefault.value {
				op.properties[i] = nil
			}
		}
	}
	p.stamp(op, loc)
	return p.builder.Build(op.def, &ir.Spec{
		Operands: op.values, Results: op.resultTypes, Properties: op.properties, Attrs: op.attrs,
		Regions: op.regions, Successors: op.successors,
		OperandSegments: op.operandSegments, ResultSegments: op.resultSegments,
	})
}
