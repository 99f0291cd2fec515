package syntax

import (
	"context"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// ParseOnly reads just the ops of one kind, which must be isolated symbols, from wherever they
// are in a file. It returns a new module that holds them, or nil if there are none. The rest of
// the file need not be readable yet, and the types and attributes of unknown dialects are kept as text.
func ParseOnly(ctx context.Context, c *ir.Context, source *diag.Source, def *ir.OpDef) (module *ir.Op, err error) {
	if !strings.Contains(source.Text, def.Name) {
		return nil, nil
	}
	err = parseWith(ctx, c, source, ParseOptions{AllowUnregistered: true}, func(p *Parser) {
		moduleDef := c.Registry().Op(moduleName)
		body := p.builder.NewRegion(moduleDef)
		block := p.builder.NewBlock(body)
		p.region = &regionScope{region: body, symbols: true}
		for depth := 0; p.pos < len(p.src); {
			switch {
			case p.atOpNamed(def):
				p.builder.AtEnd(block)
				p.op()
			case depth == 0 && p.atAliasDefinition():
				p.aliasDefinition()
			default:
				depth += p.skipToken()
			}
		}
		if block.First() != nil {
			p.builder.At(ir.Point{})
			module = p.builder.Build(moduleDef, &ir.Spec{Regions: []*ir.Region{body}})
		}
	})
	return module, err
}

// followedBy reports whether the token after end starts with b.
func (p *Parser) followedBy(end int, b byte) bool {
	ahead := p.scanner
	ahead.moveTo(end)
	return ahead.ch == b
}

func (p *Parser) atOpNamed(def *ir.OpDef) bool {
	rest := p.src[p.pos:]
	if quoted, ok := strings.CutPrefix(rest, `"`); ok {
		after, ok := strings.CutPrefix(quoted, def.Name)
		return ok && strings.HasPrefix(after, `"`) && p.followedBy(p.pos+len(def.Name)+2, '(')
	}
	return strings.HasPrefix(rest, def.Name) && p.followedBy(p.pos+len(def.Name), '@')
}

func (p *Parser) atAliasDefinition() bool {
	return (p.ch == '#' || p.ch == '!') && p.followedBy(p.suffixEnd(p.pos), '=')
}

// skipToken passes a string, a word or a byte, and returns how that changes the depth of braces.
func (p *Parser) skipToken() (deeper int) {
	end := p.pos + 1
	switch {
	case p.ch == '{':
		deeper = 1
	case p.ch == '}':
		deeper = -1
	case p.ch == '"':
		for ; end < len(p.src) && p.src[end] != '"' && p.src[end] != '\n'; end++ {
			if p.src[end] == '\\' {
				end++
			}
		}
		end++
	case p.ch == '@' || p.ch == '%' || p.ch == '#' || p.ch == '!' || is(p.ch, classWord):
		end = p.span(end, classWord)
	}
	p.moveTo(min(end, len(p.src)))
	return deeper
}
