package syntax

import (
	"context"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Bindings says what an alias of a template, such as "!T" or "#size", stands for: a type or an attribute, or neither.
type Bindings func(name string) (ir.Type, ir.Attr)

func (b Bindings) find(name string) *alias {
	if b != nil {
		if typ, attr := b(name); typ != nil || attr != nil {
			return &alias{typ: typ, attr: attr, size: len(name), depth: 1}
		}
	}
	return nil
}

// ParseTemplate reads one op that is isolated from above, whose aliases come from bindings. The text is none
// of the context's Sources: all that is read is synthetic and has no position, and that of an error is its offset.
func ParseTemplate(c *ir.Context, text string, bindings Bindings) (*ir.Op, error) {
	return parseBound(c, text, bindings, false)
}

// ParseLibrary is like [ParseTemplate], but only its functions are synthetic. So traces leave them
// out, while the ops in them spend fuel as the program's own do.
func ParseLibrary(c *ir.Context, text string, bindings Bindings) (*ir.Op, error) {
	return parseBound(c, text, bindings, true)
}

func parseBound(c *ir.Context, text string, bindings Bindings, library bool) (op *ir.Op, err error) {
	err = parseWith(context.Background(), c, &diag.Source{Text: text}, ParseOptions{}, func(p *Parser) {
		p.file.bindings, p.file.library = bindings, library
		p.region = &regionScope{symbols: true}
		op = p.op()
	})
	if err != nil {
		return nil, err
	}
	for nested := range op.Walk() {
		forgetPositions(nested)
	}
	return op, nil
}

func forgetPositions(op *ir.Op) {
	for _, result := range op.Results() {
		result.SetPos(diag.NoPos)
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			block.SetPos(diag.NoPos)
			for _, arg := range block.Args() {
				arg.SetPos(diag.NoPos)
			}
		}
	}
}

// stamp says where the ops that are built next come from.
func (p *Parser) stamp(op *Draft, loc ir.Location) {
	if p.file.bindings == nil {
		p.builder.Pos = op.Pos()
	} else {
		p.builder.Synthetic = !p.file.library || op.def.Has(ir.IsolatedFromAbove)
	}
	p.builder.Loc = loc
}
