package syntax

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/assay/assay/diag"
)

// unknownOp reports an op that is not registered, with the likeliest way out.
func (p *Parser) unknownOp(start int, name string, generic bool) {
	dialect, _, dotted := strings.Cut(name, ".")
	var advice string
	switch near := p.nearestOps(name, dotted); {
	case !dotted && !generic && strings.HasPrefix(strings.TrimLeft(p.src[start+len(name):], " \t"), "="):
		p.fail(diag.Syntax, start, "the name of a result starts with '%%'; write %%%s", brief(name))
	case near != nil:
		advice = "did you mean '" + strings.Join(near, "' or '") + "'?"
	case dotted && p.isRegistered(dialect):
		advice = "Assay's '" + dialect + "' dialect does not have it"
	case !dotted && !generic:
		advice = "an op's name starts with its dialect, as in 'arith.addi', so the mistake may be in the text before it"
	case generic:
		advice = "pass --allow-unregistered-dialect to keep it unchecked"
	default:
		advice = "to keep it unchecked, convert the file with 'mlir-opt --mlir-print-op-generic' and pass --allow-unregistered-dialect"
	}
	p.fail(diag.UnknownOp, start, "unknown op %q; %s", brief(name), advice)
}

// nearestOps returns the few registered ops that name is probably a slip for.
func (p *Parser) nearestOps(name string, dotted bool) (nearest []string) {
	// An op of another upstream dialect is no slip, however like one of ours it looks.
	if dialect, _, _ := strings.Cut(name, "."); dotted && isUpstream(dialect) && !p.isRegistered(dialect) {
		return nil
	}
	const longest, most = 64, 3
	best := min(len(name)/4, 2)
	for _, def := range p.ctx.Registry().Ops() {
		spelling := def.Name
		if !dotted {
			_, spelling, _ = strings.Cut(def.Name, ".")
		}
		if distance := levenshtein.ComputeDistance(name[:min(len(name), longest)], spelling); distance < best {
			nearest, best = []string{def.Name}, distance
		} else if distance == best && len(nearest) < most {
			nearest = append(nearest, def.Name)
		}
	}
	return nearest
}
