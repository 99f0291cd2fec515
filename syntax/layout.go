package syntax

import (
	"iter"
	"sort"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// A Layout says where in a file's text its ops, regions, labels and comments are. [Parse]
// fills the one that its options name. It is of use until the IR is changed.
type Layout struct {
	ctx    *ir.Context
	source *diag.Source
	outline
	aliases  map[string]ir.Alias
	comments spans
}

// An outline is what the parser notes for a Layout.
type outline struct {
	// parts are in the order of the text, each ahead of those inside it.
	parts []part
	// opaque has the bodies of unknown types and attributes that hold what looks like layout.
	opaque spans
}

type partKind uint8

const (
	opPart partKind = iota
	regionPart
	labelPart
	aliasPart
	metadataPart
)

// A part is a stretch of text that starts a line, or else a region with its braces.
type part struct {
	span
	inner int32 // how many parts are inside it
	kind  partKind
	// exceedsIR is set for an op whose text has a property that its definition lacks.
	exceedsIR bool

	op     *ir.Op
	region *ir.Region
	block  *ir.Block
}

// A tree is a part, followed by all that are inside it.
type tree []part

// trees divides a run of parts into the outermost ones.
func trees(parts []part) iter.Seq[tree] {
	return func(yield func(tree) bool) {
		for rest := parts; len(rest) > 0 && yield(rest[:1+rest[0].inner]); {
			rest = rest[1+rest[0].inner:]
		}
	}
}

// entryLabel returns the label of a region's first block, or nil.
func (region tree) entryLabel() *part {
	if len(region) > 1 && region[1].kind == labelPart {
		return &region[1]
	}
	return nil
}

// A span is the bytes of a text from start up to end.
type span struct{ start, end int }

func (s span) in(text string) string { return text[s.start:s.end] }

// spans are in order, and apart.
type spans []span

// from returns those that end after offset.
func (list spans) from(offset int) spans {
	return list[sort.Search(len(list), func(i int) bool { return list[i].end > offset }):]
}

func (list spans) overlap(s span) bool {
	rest := list.from(s.start)
	return len(rest) > 0 && rest[0].start < s.end
}

// cover reports whether one of them has all of s.
func (list spans) cover(s span) bool {
	rest := list.from(s.start)
	return len(rest) > 0 && rest[0].start <= s.start && s.end <= rest[0].end
}

// begin notes that a part starts at the next token, and returns its index, or -1 if no Layout is wanted.
func (p *Parser) begin() int {
	if p.options.Layout != nil {
		p.parts = scratch.Push(p.parts, part{span: span{start: p.pos}})
	}
	return len(p.parts) - 1
}

// finish notes that the part ends with the last token.
func (p *Parser) finish(index int, what part) {
	what.span, what.inner = span{p.parts[index].start, p.end}, int32(len(p.parts)-index-1)
	p.parts[index] = what
}

func (p *Parser) noteOpaque(body span) {
	if p.options.Layout == nil {
		return
	}
	if text := body.in(p.src); strings.Contains(text, "//") || strings.ContainsAny(text, "\r\n") {
		p.opaque = append(p.opaque, body)
	}
}

func (p *Parser) fillLayout(l *Layout) {
	*l = Layout{ctx: p.ctx, source: p.source, outline: p.outline, aliases: map[string]ir.Alias{}}
	for _, alias := range p.file.extras.Aliases {
		l.aliases[alias.Name] = alias
	}
	l.comments = findComments(p.src, p.opaque)
}
