package syntax

import (
	"math"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

// An Operand is a use of a value, as written. It is looked up once its type is known.
type Operand struct {
	nameSpan
	number int32 // the 1 of %x#1
}

// A nameTable holds the names of the values that are in scope.
type nameTable struct {
	table[definition]

	// pending are the uses that came before their definitions, in order, and forward those still open.
	pending []*forwardUse
	forward map[forwardKey]*forwardUse
}

type definition struct {
	first *ir.Value
	count int // of the results that have this name
}

type forwardKey struct {
	name   string
	number int32
}

type forwardUse struct {
	Operand
	placeholder *ir.Value // nil once the value is defined
}

type nameMark struct{ entries, pending int }

func (t *nameTable) empty() bool    { return len(t.entries) == 0 && len(t.forward) == 0 }
func (t *nameTable) mark() nameMark { return nameMark{len(t.entries), len(t.pending)} }

// forget drops all the definitions and forward uses since mark.
func (t *nameTable) forget(src string, mark nameMark) {
	t.pop(mark.entries)
	for _, use := range t.pending[mark.pending:] {
		if use.placeholder != nil {
			delete(t.forward, forwardKey{use.in(src), use.number})
		}
	}
	t.pending = t.pending[:mark.pending]
}

// AtOperand reports whether the name of a value is next.
func (p *Parser) AtOperand() bool { return p.ch == '%' }

func (p *Parser) valueName() nameSpan {
	start, end := p.pos, p.suffixEnd(p.pos)
	if p.ch != '%' || end == start+1 {
		p.noOperandAt = start
		p.Want("a value such as %x")
	}
	p.moveTo(end)
	return nameSpan{int32(start), int32(end)}
}

// Operand reads %x or %x#1.
func (p *Parser) Operand() Operand {
	operand := Operand{nameSpan: p.valueName()}
	if p.ch == '#' && is(p.byteAt(p.pos+1), classDigit) {
		p.moveTo(p.pos + 1)
		operand.number = int32(p.unsigned(p.pos, "the number of a result", math.MaxInt32))
	}
	return operand
}

// Operands reads any number of operands with commas between them.
func (p *Parser) Operands() []Operand {
	mark := len(p.operands)
	if p.ch != '%' {
		p.noOperandAt = p.pos
	}
	for more := p.ch == '%'; more; more = p.eat(',') {
		p.operands = append(p.operands, p.Operand())
	}
	return from(p.operands, mark)
}

// OperandsIn reads any number of operands between brackets such as "()" or "[]".
func (p *Parser) OperandsIn(brackets string) []Operand {
	p.expect(brackets[0])
	operands := p.Operands()
	if len(operands) == 0 && p.ch != brackets[1] {
		p.Want("a value such as %x, or '" + brackets[1:] + "'")
	}
	p.closeList(brackets[1])
	return operands
}

// IndexList reads a mix of operands and integers, such as [%i, 4], between brackets.
// The array has the integers, and ir.Dynamic in the place of each operand.
func (p *Parser) IndexList(brackets string) ([]Operand, *ir.DenseArrayAttr) {
	mark := len(p.operands)
	static := make([]int64, 0, 8)
	p.List(brackets, func() {
		switch {
		case p.AtOperand():
			p.operands = append(p.operands, p.Operand())
			static = append(static, ir.Dynamic)
		case p.AtInt():
			static = append(static, p.Int())
		default:
			p.wantHere("a value or an integer")
		}
	})
	return from(p.operands, mark), p.ctx.DenseI64Array(static...)
}

// Resolve looks up operands that must have type t now, so that a mistake in them is found ahead of any in the op's regions.
func (p *Parser) Resolve(t ir.Type, operands ...Operand) []Operand {
	for _, operand := range operands {
		p.resolve(operand, t)
	}
	return operands
}

// resolve returns the value that operand names, which must have type t.
func (p *Parser) resolve(operand Operand, t ir.Type) *ir.Value {
	name := operand.in(p.src)
	found := p.names.find(p.src, name)
	if found == nil {
		return p.forwardUse(operand, t)
	}
	d := found.value
	v := d.first
	if operand.number != 0 {
		if int(operand.number) >= d.count {
			p.fail(diag.UndefinedName, int(operand.start), "there is no %s#%d: the last value of %[1]s is #%[3]d", name, operand.number, d.count-1)
		}
		v = v.Op().Result(v.Index() + int(operand.number))
	}
	if v.Type() != t {
		panic(failure{p.errorf(diag.TypeMismatch, int(operand.start), "%s has type %s, but is used here as %s%s", name, v.Type(), t, typelist.Where(v.Type(), t)).
			Notef(v.Pos(), "%s is defined here", name)})
	}
	return v
}

func (p *Parser) forwardUse(operand Operand, t ir.Type) *ir.Value {
	key := forwardKey{operand.in(p.src), operand.number}
	use := p.names.forward[key]
	if use == nil {
		if p.names.forward == nil {
			p.names.forward = make(map[forwardKey]*forwardUse)
		}
		use = &forwardUse{operand, ir.NewPlaceholder(t, p.source.Pos(int(operand.start)))}
		p.names.forward[key] = use
		p.names.pending = append(p.names.pending, use)
	}
	if earlier := use.placeholder; earlier.Type() != t {
		panic(failure{p.errorf(diag.TypeMismatch, int(operand.start), "%s is used here as %s, but earlier as %s%s", key.name, t, earlier.Type(), typelist.Where(t, earlier.Type())).
			Notef(earlier.Pos(), "the earlier use is here")})
	}
	return use.placeholder
}

// define gives a name to count values: first, and the results after it.
func (p *Parser) define(span nameSpan, first *ir.Value, count int) {
	name := span.in(p.src)
	if earlier := p.names.add(p.src, span, definition{first, count}); earlier != nil {
		p.redefined(int(span.start), name, earlier.value.first.Pos())
	}
	for i := range count {
		v := first
		if i > 0 {
			v = first.Op().Result(first.Index() + i)
		}
		v.SetPos(p.source.Pos(int(span.start)))
		if len(p.names.forward) > 0 {
			p.closeForwardUse(forwardKey{name, int32(i)}, v)
		}
	}
}

func (p *Parser) closeForwardUse(key forwardKey, v *ir.Value) {
	use := p.names.forward[key]
	if use == nil {
		return
	}
	if int(use.start) < p.isolatedFrom {
		p.fail(diag.UndefinedName, int(use.start), "%s is not defined here", key.name)
	}
	if t := use.placeholder.Type(); t != v.Type() {
		panic(failure{diag.Errorf(v.Pos(), diag.TypeMismatch, "%s has type %s, but was used earlier as %s%s", key.name, v.Type(), t, typelist.Where(v.Type(), t)).
			Notef(use.placeholder.Pos(), "the use is here")})
	}
	use.placeholder.ReplaceUses(v)
	use.placeholder = nil
	delete(p.names.forward, key)
}

// reportUndefined reports the forward uses, after the first n, that no definition has closed.
func (p *Parser) reportUndefined(n int) {
	for _, use := range p.names.pending[n:] {
		if use.placeholder != nil && len(p.errors) < maxErrors {
			p.errors = append(p.errors, p.errorf(diag.UndefinedName, int(use.start), "%s is not defined here", use.in(p.src)))
		}
	}
	p.names.forget(p.src, nameMark{len(p.names.entries), n})
}

// excuseUndefined takes back the reports of undefined values if a '{' seems to be lost, and there is
// another error to show that. A function then ends too early, ahead of the definitions.
func (p *Parser) excuseUndefined() {
	if len(p.errors) < 2 || !p.lacksOpeningBrace() {
		return
	}
	others := slices.DeleteFunc(slices.Clone(p.errors), func(d *diag.Diagnostic) bool {
		return d.Code == diag.UndefinedName && p.byteAt(p.source.Offset(d.Pos)) == '%'
	})
	if len(others) > 0 {
		p.errors = others
	}
}

func (p *Parser) lacksOpeningBrace() bool {
	open := 0
	for p.moveTo(0); p.pos < len(p.src) && open >= 0; {
		open += p.skipToken()
	}
	return open < 0
}
