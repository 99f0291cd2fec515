package syntax

import (
	"context"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// A Scratch carries a parser's storage and caches from one file to the next, which
// saves much of the time of a small one. The zero value is ready, and serves one goroutine.
type Scratch struct{ idle *Parser }

// parser returns one that is as good as new. s may be nil.
func (s *Scratch) parser(ctx context.Context, c *ir.Context, source *diag.Source, options ParseOptions, file *fileState) *Parser {
	if s == nil || s.idle == nil || s.idle.ctx != c || s.idle.options != options {
		return newParser(ctx, c, source, options, file)
	}
	p, old := s.idle, *s.idle
	s.idle = nil
	old.names.forget(old.src, nameMark{})
	old.builder.At(ir.Point{})
	*p = Parser{
		ctx: c, cancel: ctx, source: source, options: options, builder: old.builder, file: file, names: old.names,
		types: old.types[:0], entries: old.entries[:0], operands: old.operands[:0], results: old.results[:0], drafts: old.drafts,
		forms: old.forms, numbers: old.numbers, unregistered: old.unregistered,
	}
	// The text of a type may have used names that meant something only in its file.
	if len(old.file.aliases.entries) == 0 && len(old.file.distinct) == 0 {
		p.typeByText = old.typeByText
	}
	p.src, p.defaultDialect = source.Text, "builtin"
	return p
}

// keep takes a parser that has read all its file without a mistake. s may be nil.
func (s *Scratch) keep(p *Parser) {
	if s != nil {
		s.idle = p
	}
}
