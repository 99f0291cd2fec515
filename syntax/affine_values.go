package syntax

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// AffineValues reads affine expressions over values, such as %i * 4 + symbol(%n), into one map.
type AffineValues struct {
	parser  affineParser
	results []*ir.AffineExpr
	// inputs has the dimensions and then the symbols, each in the order of first use.
	inputs [2][]Operand
	// earlier has the inputs of the lists before the one being read.
	earlier map[affineInput]*ir.AffineExpr
}

type affineInput struct {
	forwardKey
	symbol bool
}

// AffineValues starts a map, which must be finished before any other is read.
func (p *Parser) AffineValues() *AffineValues {
	if p.affine == nil {
		p.affine = new(AffineValues)
	}
	v := p.affine
	p.affineNames.pop(0)
	v.parser, v.results, v.earlier = affineParser{Parser: p, values: v}, v.results[:0], nil
	v.inputs[0], v.inputs[1] = v.inputs[0][:0], v.inputs[1][:0]
	return v
}

// Expr reads one result.
func (v *AffineValues) Expr() {
	v.nextList()
	v.results = append(v.results, v.parser.sum())
}

// List reads any number of results between brackets such as "[]", and counts them.
func (v *AffineValues) List(brackets string) int {
	v.nextList()
	before := len(v.results)
	v.parser.List(brackets, func() { v.results = append(v.results, v.parser.sum()) })
	return len(v.results) - before
}

// Map returns the map of all that was read, and its operands.
func (v *AffineValues) Map() (*ir.AffineMapAttr, []Operand) {
	p, dims, symbols := v.parser.Parser, v.inputs[0], v.inputs[1]
	mark := len(p.operands)
	p.operands = append(append(p.operands, dims...), symbols...)
	return p.ctx.AffineMapAttr(len(dims), len(symbols), v.results), from(p.operands, mark)
}

func (v *AffineValues) nextList() {
	for _, named := range v.parser.affineNames.entries {
		if v.earlier == nil {
			v.earlier = map[affineInput]*ir.AffineExpr{}
		}
		symbol := named.value.Kind() == ir.AffineSymbol
		v.earlier[v.key((*v.inputsOf(symbol))[named.value.Value()], symbol)] = named.value
	}
	v.parser.affineNames.pop(0)
}

func (v *AffineValues) key(operand Operand, symbol bool) affineInput {
	return affineInput{forwardKey{operand.in(v.parser.src), operand.number}, symbol}
}

func (v *AffineValues) inputsOf(symbol bool) *[]Operand {
	if symbol {
		return &v.inputs[1]
	}
	return &v.inputs[0]
}

// input reads a value. As in MLIR, the first use of a name in a list decides
// whether it is a symbol, and which of an op's results it is.
func (v *AffineValues) input(symbol bool) *ir.AffineExpr {
	p := v.parser.Parser
	operand := p.Operand()
	if named := p.affineNames.find(p.src, operand.in(p.src)); named != nil {
		if p.end > int(operand.end) {
			p.fail(diag.Syntax, int(operand.end), "%s is named a second time in this list, where MLIR takes no result number; give that result a name of its own",
				operand.in(p.src))
		}
		return named.value
	}
	e := v.earlier[v.key(operand, symbol)]
	if inputs := v.inputsOf(symbol); e == nil {
		if symbol {
			e = p.ctx.AffineSymbol(len(*inputs))
		} else {
			e = p.ctx.AffineDim(len(*inputs))
		}
		*inputs = append(*inputs, operand)
	}
	p.affineNames.add(p.src, operand.nameSpan, e)
	return e
}

// AffineList writes some results of a map that has the given number of dimensions, with commas between
// them and with operands for its inputs. It declines if the names cannot stand in one list.
func (w *Printer) AffineList(results []*ir.AffineExpr, dims int, operands []*ir.Value) *Printer {
	meanings := map[string]*ir.AffineExpr{}
	spell := func(dst []byte, input *ir.AffineExpr) []byte {
		w.buf = dst
		v := operands[input.Position(dims)]
		if input.Kind() == ir.AffineSymbol {
			w.Text("symbol(").Value(v).Text(")")
		} else {
			w.Value(v)
		}
		name := w.names.of(v)
		if earlier := meanings[name.text]; earlier != nil && (earlier != input || name.packed) {
			w.Decline()
		}
		meanings[name.text] = input
		return w.buf
	}
	for i, e := range results {
		w.buf = e.AppendWith(w.comma(i).buf, spell)
	}
	return w
}
