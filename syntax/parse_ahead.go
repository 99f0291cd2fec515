package syntax

import (
	"runtime"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// Functions are parsed in parallel by guessing where some of them start. Workers parse
// a chunk from each guess, and the parser takes over a chunk's ops only if it arrives at
// that very byte in the state that the worker assumed. A worker that meets a mistake, or
// anything that depends on earlier text, drops its chunk, and the parser reads that text
// itself. So neither the IR nor the errors depend on the guesses.

const (
	minChunkSize    = 16 << 10
	chunksPerWorker = 16
	// maxGuesses bounds the searches for chunks, each of which may scan the rest of the file.
	maxGuesses = 4
)

type lookahead struct {
	guesses int
	chunks  []*chunk
	assumed assumptions
}

// assumptions are all that the meaning of a chunk depends on, given that no value has a name.
type assumptions struct {
	regionDepth    int
	defaultDialect string
	aliases        int
}

func (p *Parser) assumptions() assumptions {
	return assumptions{p.regionDepth, p.defaultDialect, len(p.file.aliases.entries)}
}

type chunk struct {
	start, limit int

	ops   *ir.Block // nil if the chunk was dropped
	after scanner
	findings
}

func (*chunk) Describe() string { return "a chunk of the file" }

// symbolOp reads the next op of a file or symbol table, where functions are. It may read
// several, or skip a wrong one and report it; in those cases it returns nil.
func (p *Parser) symbolOp() (op *ir.Op) {
	def := p.peekDef()
	if p.speculating || def == nil || !def.Has(ir.IsolatedFromAbove) {
		return p.op()
	}
	if p.builder.Point().Block != nil && p.names.empty() {
		if p.parseAhead(); p.adoptChunk() {
			return nil
		}
	}
	start, place, names, results, point := p.pos, p.place, p.names.mark(), len(p.results), p.builder.Point()
	mistake, stopped := p.catch(func() { op = p.op() })
	if mistake == nil && !stopped {
		return op
	}
	if mistake != nil {
		p.errors = append(p.errors, mistake)
	}
	p.place, p.depth, p.results = place, 0, p.results[:results]
	p.names.forget(p.src, names)
	p.builder.At(point)
	giveUp := stopped || mistake.Code == diag.InputLimit || len(p.errors) >= maxErrors || len(mistake.Message) > maxMessage
	if giveUp || !p.skipFunction(start, p.source.Offset(mistake.Pos)) {
		panic(stop{})
	}
	return nil
}

// linePrefix returns the line break and indentation before offset, or "" if there is more on the line.
func (p *Parser) linePrefix(offset int) string {
	before := strings.TrimRight(p.src[:offset], " \t")
	if before != "" && before[len(before)-1] != '\n' {
		return ""
	}
	return "\n" + p.src[len(before):offset]
}

// skipFunction moves from the function at start, which has a mistake, to the next one. It
// succeeds only where braces and indentation agree, so that one mistake gives one error.
func (p *Parser) skipFunction(start, mistake int) bool {
	prefix, open := p.linePrefix(start), 0
	for p.moveTo(start); prefix != "" && p.pos < len(p.src) && open >= 0; {
		if open == 0 && p.pos > max(start, mistake) && strings.HasSuffix(p.src[:p.pos], prefix) {
			def := p.peekDef()
			if def != nil && def.Has(ir.IsolatedFromAbove) || p.regionDepth == 0 && (p.ch == '#' || p.ch == '!') {
				return true
			}
		}
		switch p.ch {
		case '{':
			open++
		case '}':
			open--
		}
		end, _ := p.tokenEnd()
		p.moveTo(end)
	}
	return false
}

// parseAhead has workers parse the rest of the file, from lines that start as the next one does.
func (p *Parser) parseAhead() {
	rest, workers := len(p.src)-p.pos, runtime.GOMAXPROCS(0)
	if p.ahead.guesses == maxGuesses || workers == 1 || rest < 4*minChunkSize {
		return
	}
	p.ahead.guesses++
	prefix := p.linePrefix(p.pos)
	nameEnd, _ := p.tokenEnd()
	pattern, size := prefix+p.src[p.pos:nameEnd], max(minChunkSize, rest/(workers*chunksPerWorker))
	chunks := []*chunk{{start: p.pos, limit: len(p.src)}}
	for last := chunks[0]; prefix != "" && size < len(p.src)-last.start; last = chunks[len(chunks)-1] {
		gap := strings.Index(p.src[last.start+size:], pattern)
		if gap < 0 {
			break
		}
		last.limit = last.start + size + gap + len(prefix)
		chunks = append(chunks, &chunk{start: last.limit, limit: len(p.src)})
	}
	if len(chunks) == 1 {
		return
	}
	p.ahead = lookahead{maxGuesses, chunks, p.assumptions()}
	// The parser itself runs into whatever cancellation or panic stops a worker.
	_ = parallel.Each(p.cancel, chunks, func() func(int, *chunk) error {
		worker := newParser(p.cancel, p.ctx, p.source, p.options, p.file)
		worker.speculating = true
		return func(_ int, c *chunk) error {
			worker.parseChunk(c, p.ahead.assumed)
			return nil
		}
	})
	parts := 0
	for _, c := range chunks {
		parts += len(c.parts)
	}
	p.parts = slices.Grow(p.parts, parts)
}

func (p *Parser) parseChunk(c *chunk, assumed assumptions) {
	spent := p.spent // over all chunks, so that dropped ones cannot add up
	p.builder.At(ir.Point{})
	region := p.builder.NewRegion(p.ctx.Registry().Op(moduleName))
	block := p.builder.NewBlock(region)
	p.builder.AtEnd(block)
	p.place = place{region: &regionScope{region: region}, regionDepth: assumed.regionDepth, defaultDialect: assumed.defaultDialect}
	p.findings, p.depth = findings{spent: spent, outline: outline{parts: p.parts[:0]}}, 0
	p.names.forget(p.src, nameMark{})
	p.moveTo(c.start)
	mistake, stopped := p.catch(func() {
		for p.pos < c.limit {
			// The regions of any other op would be numbered differently once it is moved.
			if def := p.peekDef(); def == nil || len(def.Regions) > 0 && !def.Has(ir.IsolatedFromAbove) {
				break
			}
			p.op()
		}
	})
	if mistake == nil && !stopped && p.errors == nil && p.names.empty() && p.region.blocks == nil && block.First() != nil {
		c.ops, c.after, c.findings = block, p.scanner, p.findings
		c.spent, c.parts = c.spent.minus(spent), slices.Clone(p.parts)
	}
}

// adoptChunk takes over the ops of the chunk that starts here, and reports whether there is one.
func (p *Parser) adoptChunk() bool {
	chunks := &p.ahead.chunks
	for len(*chunks) > 0 && (*chunks)[0].start < p.pos {
		*chunks = (*chunks)[1:]
	}
	if len(*chunks) == 0 {
		return false
	}
	c := (*chunks)[0]
	if c.start != p.pos || c.ops == nil || p.assumptions() != p.ahead.assumed || p.overspent(p.spent.plus(c.spent)) {
		return false
	}
	for op := range c.ops.Ops() {
		op.MoveTo(p.builder.Point().Block, nil)
	}
	p.scanner = c.after
	for _, d := range c.deferred {
		p.deferred = scratch.Push(p.deferred, d)
	}
	p.spent = p.spent.plus(c.spent)
	p.parts, p.opaque = append(p.parts, c.parts...), append(p.opaque, c.opaque...)
	return true
}
