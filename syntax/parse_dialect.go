package syntax

import (
	"errors"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// isUpstream reports whether a dialect is part of MLIR 22. mlir-opt knows these without
// being told, so their types and attributes pass through even where they are not registered.
func isUpstream(dialect string) bool {
	switch dialect {
	case "acc", "affine", "amdgpu", "amx", "arith", "arm_neon", "arm_sme", "arm_sve", "async",
		"bufferization", "builtin", "cf", "complex", "dlti", "emitc", "func", "gpu", "index", "irdl",
		"linalg", "llvm", "math", "memref", "ml_program", "mpi", "nvgpu", "nvvm", "omp", "pdl",
		"pdl_interp", "ptr", "quant", "rocdl", "scf", "shape", "shard", "smt", "sparse_tensor", "spirv",
		"tensor", "tosa", "transform", "ub", "vector", "wasmssa", "x86vector", "xegpu", "xevm":
		return true
	}
	return false
}

// A dialectSymbol is a type or attribute of a dialect, read as far as its parameters.
type dialectSymbol struct {
	start   int
	dialect string
	// wrapped is set for !dialect<name<...>>, as opposed to !dialect.name<...>.
	wrapped bool
	// body is where the text after the dialect starts.
	body int
}

// aliasName reads the next name if it is that of an alias, and otherwise returns "".
func (p *Parser) aliasName() string {
	end := p.suffixEnd(p.pos)
	if p.byteAt(end) == '<' || strings.IndexByte(p.src[p.pos:end], '.') >= 0 {
		return ""
	}
	return p.sigilName()
}

func (p *Parser) dialectSymbol() dialectSymbol {
	s := dialectSymbol{start: p.pos}
	var dotted bool
	s.dialect, _, dotted = strings.Cut(p.src[p.pos+1:p.suffixEnd(p.pos)], ".")
	s.wrapped, s.body = !dotted, p.pos+len(s.dialect)+2
	if s.dialect == "" || !is(s.dialect[0], classStart) || strings.Contains(s.dialect, "-") {
		p.wantHere("the name of a dialect after '" + string(rune(p.ch)) + "'")
	}
	return s
}

// registeredName reads the name of s within its dialect, and returns its full name.
func (p *Parser) registeredName(s dialectSymbol) string {
	p.moveTo(s.body)
	return s.dialect + "." + p.Keyword()
}

// atParams reports whether the parameters of s are next.
func (p *Parser) atParams(s dialectSymbol) bool { return p.ch == '<' && (s.wrapped || p.pos == p.end) }

func (p *Parser) dialectType() ir.Type {
	start := p.pos
	if name := p.aliasName(); name != "" {
		return p.useAlias(start, name).typ
	}
	s := p.dialectSymbol()
	if !p.isRegistered(s.dialect) {
		return p.ctx.OpaqueType(s.dialect, p.opaqueBody(s, "type"))
	}
	name := p.registeredName(s)
	def := p.ctx.Registry().Type(name)
	if def == nil {
		p.fail(diag.InvalidType, start, "dialect '%s' has no type !%s", s.dialect, name)
	}
	if def.Opaque {
		return p.ctx.OpaqueType(s.dialect, p.opaqueBody(s, "type"))
	}
	var params []ir.Attr
	if read, custom := typeInterface.OfType(def); custom {
		params = p.customParams(start, read, def.Check)
	} else {
		params = p.params(start, def.Params, def.Check, p.atParams(s))
	}
	if s.wrapped {
		p.expect('>')
	}
	return p.ctx.DialectType(def, params...)
}

var typeInterface = &ir.Interface[func(*Parser) []ir.Attr]{Name: "syntax.custom-type"}

// CustomType gives a type a hand-written grammar; list it in the definition's Interfaces.
// The hook reads what the definition's Write spells, and returns the parameters.
func CustomType(read func(p *Parser) []ir.Attr) ir.Implementation { return typeInterface.With(read) }

func (p *Parser) customParams(start int, read func(*Parser) []ir.Attr, check func([]ir.Attr) error) []ir.Attr {
	name := p.src[start:p.end]
	p.enter()
	p.expect('<')
	values := read(p)
	p.expect('>')
	p.leave()
	p.checkParams(start, name, values, check)
	return values
}

// Name reads a bare identifier or a string, as [ir.AppendName] writes one.
func (p *Parser) Name() string { return p.keywordOrQuoted("a name") }

func (p *Parser) dialectAttr(t ir.Type) ir.Attr {
	start := p.pos
	if name := p.aliasName(); name != "" {
		return p.useAlias(start, name).attr
	}
	s := p.dialectSymbol()
	if !p.isRegistered(s.dialect) {
		body := p.opaqueBody(s, "attribute")
		return p.ctx.OpaqueAttr(s.dialect, body, p.optionalType(t, ir.None))
	}
	name := p.registeredName(s)
	def := p.ctx.Registry().Attr(name)
	if def == nil {
		p.fail(diag.InvalidAttribute, start, "dialect '%s' has no attribute #%s", s.dialect, name)
	}
	if def.Opaque {
		body := p.opaqueBody(s, "attribute")
		return p.ctx.OpaqueAttr(s.dialect, body, p.optionalType(t, ir.None))
	}
	a := p.attrParams(start, def, p.atParams(s))
	if s.wrapped {
		p.expect('>')
	}
	p.optionalType(t, nil) // MLIR lets a type follow, and ignores it
	return a
}

// StrippedAttr reads an attribute of def, with or without the #dialect.name before its <...>.
func (p *Parser) StrippedAttr(def *ir.AttrDef) *ir.DialectAttr {
	start := p.pos
	if p.ch != '#' {
		return p.attrParams(start, def, p.ch == '<')
	}
	found := p.AttrOfType(ir.None)
	a, ok := found.(*ir.DialectAttr)
	if !ok || a.Def() != def {
		p.fail(diag.InvalidAttribute, start, "expected #%s<...>, found %s", def.Name, found)
	}
	return a
}

func (p *Parser) attrParams(start int, def *ir.AttrDef, present bool) *ir.DialectAttr {
	if def.ListOf != nil {
		var elems []ir.Attr
		p.enter()
		p.List("[]", func() { elems = append(elems, p.StrippedAttr(def.ListOf)) })
		p.leave()
		return p.ctx.DialectAttr(def, elems...)
	}
	if def.Enum == nil {
		return p.ctx.DialectAttr(def, p.params(start, def.Params, def.Check, present)...)
	}
	if def.Bare {
		return p.ctx.EnumAttr(def, p.Enum(def.Enum))
	}
	if !present {
		p.Want("'<' right after the name")
	}
	p.expect('<')
	value := p.Enum(def.Enum)
	p.expect('>')
	if last := p.lastEnum; last == nil || last.Def() != def || last.Enum() != value {
		p.lastEnum = p.ctx.EnumAttr(def, value)
	}
	return p.lastEnum
}

// Enum reads a case of e, or for a bit enum several with commas between them.
func (p *Parser) Enum(e *ir.Enum) uint64 {
	value := p.enumCase(e)
	for e.Bits && p.eat(',') {
		value |= p.enumCase(e)
	}
	return value
}

func (p *Parser) enumCase(e *ir.Enum) uint64 {
	before := p.scanner
	var name string
	if p.ch == '"' || is(p.ch, classStart) {
		name = p.keywordOrQuoted("a keyword")
	}
	value, ok := e.Value(name)
	if !ok {
		names := make([]string, len(e.Cases))
		for i, c := range e.Cases {
			names[i] = c.Name
		}
		p.scanner = before
		p.wantHere("one of " + strings.Join(names, ", "))
	}
	return value
}

// params reads and checks the <...> of the type or attribute at start.
func (p *Parser) params(start int, declared []ir.Param, check func([]ir.Attr) error, present bool) (values []ir.Attr) {
	name := p.src[start:p.end]
	if present {
		p.enter()
		p.List("<>", func() {
			param := ir.ParamAt(declared, len(values))
			if param == nil {
				p.fail(diag.Syntax, p.pos, "too many parameters: %s takes %d", name, len(declared))
			}
			if values = append(values, p.param(param)); param.Kind == ir.ParamLeadingType && len(values) < len(declared) {
				values = append(values, p.param(&declared[len(values)]))
			}
		})
		p.leave()
	}
	if missing := ir.ParamAt(declared, len(values)); missing != nil && !missing.Variadic {
		p.fail(diag.Syntax, start, "%s lacks its parameter '%s'", name, missing.Name)
	}
	p.checkParams(start, name, values, check)
	return values
}

func (p *Parser) checkParams(start int, name string, values []ir.Attr, check func([]ir.Attr) error) {
	if check == nil {
		return
	}
	outer := p.reading
	p.reading = name
	if err := check(values); err != nil {
		if coded := (*diag.Diagnostic)(nil); errors.As(err, &coded) {
			p.fail(coded.Code, start, "%s", coded.Message)
		}
		p.fail(diag.Syntax, start, "%v", err)
	}
	p.reading = outer
}

func (p *Parser) param(param *ir.Param) ir.Attr {
	if param.Keyed {
		p.Expect(param.Name)
		p.expect('=')
	}
	switch param.Kind {
	case ir.ParamType:
		return p.ctx.TypeAttr(p.Type())
	case ir.ParamLeadingType:
		p.expect(':')
		return p.ctx.TypeAttr(p.Type())
	case ir.ParamFloat:
		return p.ctx.FloatAttr(ir.F64, p.number(p.literal(), ir.F64))
	case ir.ParamInt:
		return p.ctx.IntAttr(ir.I64, p.Int())
	default:
		return p.Attr()
	}
}

// opaqueBody reads s, whose dialect is not registered, and returns the text after the dialect's name.
func (p *Parser) opaqueBody(s dialectSymbol, kind string) string {
	end := p.suffixEnd(s.start)
	if !p.options.AllowUnregistered && !isUpstream(s.dialect) && !p.isRegistered(s.dialect) {
		p.fail(diag.UndefinedName, s.start, "the %s %s is of the unknown dialect '%s'; pass --allow-unregistered-dialect to keep it unchecked",
			kind, p.src[s.start:end], s.dialect)
	}
	if p.byteAt(end) == '<' {
		end = p.balancedEnd(end)
		p.noteOpaque(span{s.start, end})
	}
	if p.moveTo(end); s.wrapped {
		end--
	}
	return strings.ReplaceAll(p.src[s.body:end], "\r\n", "\n")
}

// balancedEnd returns the end of the text that the bracket at start opens.
func (p *Parser) balancedEnd(start int) int {
	const opening, closing = "<[({", ">])}"
	var open []int
	for i := start; i < len(p.src); i++ {
		b := p.src[i]
		switch kind := strings.IndexByte(closing, b); {
		case b == '"':
			end, problem := p.stringEnd(i)
			if problem != "" {
				p.fail(diag.Syntax, end, "%s", problem)
			}
			i = end - 1
		case b == '-' && p.byteAt(i+1) == '>':
			i++
		case strings.IndexByte(opening, b) >= 0:
			open = append(open, i)
		case kind >= 0:
			last := open[len(open)-1]
			if p.src[last] != opening[kind] {
				panic(failure{p.errorf(diag.Syntax, last, "this '%c' is not closed", p.src[last]).
					Notef(p.source.Pos(i), "found '%c' while it is open", b)})
			}
			if open = open[:len(open)-1]; len(open) == 0 {
				return i + 1
			}
		}
	}
	p.fail(diag.Syntax, open[len(open)-1], "this '%c' is not closed", p.src[open[len(open)-1]])
	return 0
}
