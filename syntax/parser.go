// Package syntax reads and writes MLIR 22's text, in its generic and custom forms.
//
// An op gets a custom form from the Format of its definition, with [Directives] for the
// parts that a format cannot state, or else from a hand-written pair of [Custom] hooks.
package syntax

import (
	"context"
	"math"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Limits on the input. Past one, the answer is an input-limit error.
const (
	// MaxFileSize is the most bytes that a file may have.
	MaxFileSize = math.MaxInt32

	maxRegionNesting = 10_000
	maxNesting       = 1_000 // of types, attributes, locations and affine expressions
	maxRank          = 128
	maxDigits        = 100_000 // of one decimal integer
	maxErrors        = 1_000
	maxMessage       = 16 << 10 // a longer error is the last, as each costs so much to spell

	// A few bytes of text can stand for very many. These bound how many more than the file has.
	aliasAllowance    = 4 << 20  // for one type or attribute, with its aliases spelled out
	constantAllowance = 64 << 20 // for all integers of over 64 bits

	// Each use of an affine map or set is turned into code of its own, so those of large ones are bounded too.
	freeOperators     = 128     // for each use of an alias
	operatorAllowance = 1 << 17 // for what all uses have beyond that
)

// A Parser reads one file. Hooks are handed one, and call its methods to read their part
// of the text. Those methods do not return if the text is wrong, so a hook has no errors
// to pass on. The slices that they return are valid until the op is finished.
type Parser struct {
	scanner
	ctx    *ir.Context
	cancel context.Context
	source *diag.Source
	// reading names the op, type or attribute whose hooks are running, in case one panics.
	reading string
	options ParseOptions
	builder *ir.Builder
	file    *fileState
	findings

	// speculating is set in a worker that parses ahead, and must leave file as it is.
	speculating bool
	ahead       lookahead

	place
	names nameTable
	// affineNames has the inputs of the affine map, or the list of affine expressions, that is being read.
	affineNames table[*ir.AffineExpr]
	// noOperandAt is the last place where a value could have been named, and was not.
	noOperandAt int

	// depth is that of the type or attribute being read, and deepest and expanded
	// are its greatest depth and the size of its aliases so far.
	depth, deepest, expanded int

	// Stacks of scratch storage; each op pops what it pushed.
	types    []ir.Type
	entries  []ir.NamedAttr
	operands []Operand
	results  []resultName
	affine   *AffineValues
	drafts   []*Draft // one for each depth of regions

	ticks        int
	forms        [formCacheSize]cachedForm
	numbers      [1 << numberCacheBits]cachedNumber
	typeByText   map[string]ir.Type
	affineByText map[string]ir.Attr
	unregistered map[string]*ir.OpDef
	lastEnum     *ir.DialectAttr
	lastDefault  cachedDefault
}

// findings are what a parser learns besides the ops. Those of a worker are added to the file's.
type findings struct {
	errors   diag.List
	deferred []deferredLocation
	spent    spending
	outline
}

// spending is what a file has used of the allowances that hold for all of it.
type spending struct{ constantBytes, operators int }

func (s spending) plus(t spending) spending {
	return spending{s.constantBytes + t.constantBytes, s.operators + t.operators}
}

func (s spending) minus(t spending) spending {
	return spending{s.constantBytes - t.constantBytes, s.operators - t.operators}
}

// A place is where in the nest of ops the parser is.
type place struct {
	region         *regionScope
	regionDepth    int
	defaultDialect string
	// isolatedFrom is where the innermost region that is isolated from above starts.
	isolatedFrom int
}

// from returns the top of a scratch stack, such that appending to it leaves the stack alone.
func from[T any](stack []T, mark int) []T { return stack[mark:len(stack):len(stack)] }

// Context returns the context that the IR is built in.
func (p *Parser) Context() *ir.Context { return p.ctx }

// Pos returns the position of the next token.
func (p *Parser) Pos() diag.Pos { return p.source.Pos(p.pos) }

// A failure is the panic that unwinds the parser from a mistake in the text.
type failure struct{ *diag.Diagnostic }

// stop is the panic that ends parsing, after whatever there was to report has been.
type stop struct{}

// Fail reports a mistake in the text. It does not return.
func (p *Parser) Fail(pos diag.Pos, format string, args ...any) {
	panic(failure{diag.Errorf(pos, diag.Syntax, format, args...)})
}

func (p *Parser) errorf(code diag.Code, offset int, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(p.source.Pos(offset), code, format, args...)
}

func (p *Parser) fail(code diag.Code, offset int, format string, args ...any) {
	panic(failure{p.errorf(code, offset, format, args...)})
}

func (p *Parser) exceed(offset int, format string, args ...any) {
	p.fail(diag.InputLimit, offset, format, args...)
}

// Want reports that what should come next does not. If the next token is on a later
// line, the report is at the end of the text that lacks it. It does not return.
func (p *Parser) Want(what string) { p.wantAt(p.gap(), what) }

// gap returns where text that is missing ahead of the next token belongs.
func (p *Parser) gap() int {
	if p.end > 0 && p.lineEnd(p.end) < p.pos {
		return p.end
	}
	return p.pos
}

// wantHere is like Want, but always reports at the next token, or else on the last line.
func (p *Parser) wantHere(what string) { p.wantAt(min(p.pos, max(len(p.src)-1, 0)), what) }

func (p *Parser) wantAt(offset int, what string) {
	if _, problem := p.tokenEnd(); problem != "" {
		p.fail(diag.Syntax, p.pos, "%s", problem)
	}
	if p.pos == p.noOperandAt && p.pos > 0 && p.AtInt() {
		p.fail(diag.Syntax, offset, "expected a value such as %%x, found %s; make one of a number with arith.constant", p.found())
	}
	p.fail(diag.Syntax, offset, "expected %s, found %s", what, p.found())
}

// enter goes one level into a type or attribute.
func (p *Parser) enter() {
	if p.depth == 0 {
		p.expanded = 0
	}
	p.depth++
	p.reach(p.depth)
}

func (p *Parser) leave() { p.depth-- }

func (p *Parser) reach(depth int) {
	if depth > maxNesting {
		p.exceed(p.pos, "this type or attribute nests more than %d levels deep", maxNesting)
	}
	p.deepest = max(p.deepest, depth)
}

func (p *Parser) spendOnConstants(offset, bytes int) {
	if p.spent.constantBytes += bytes; p.overspent(p.spent) {
		p.exceed(offset, "the wide integers in this file take over %d MiB more than its text", constantAllowance>>20)
	}
}

func (p *Parser) spendOnOperators(offset, operators int) {
	if p.spent.operators += operators; p.overspent(p.spent) {
		p.exceed(offset, "the uses of large affine aliases have over %d operators more than the file has bytes; split them up", operatorAllowance)
	}
}

func (p *Parser) overspent(s spending) bool {
	return s.constantBytes-constantAllowance > len(p.src) || s.operators-operatorAllowance > len(p.src)
}

// needWholeFile gives up speculating, at something whose meaning depends on all that precedes it.
func (p *Parser) needWholeFile() {
	if p.speculating {
		panic(stop{})
	}
}

func (p *Parser) isRegistered(dialect string) bool { return p.ctx.Registry().Dialect(dialect) != nil }

// catch runs read, and returns the mistake that ended it, if any, and whether it was stopped.
func (p *Parser) catch(read func()) (mistake *diag.Diagnostic, stopped bool) {
	defer func(outer string) {
		switch cause := recover().(type) {
		case nil:
		case failure:
			mistake = cause.Diagnostic
		case stop:
			stopped = true
		default:
			panic(ir.Blamed("parsing", p.reading, cause))
		}
		p.reading = outer
	}(p.reading)
	read()
	return nil, false
}
