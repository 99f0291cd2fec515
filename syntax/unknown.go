package syntax

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/assay/assay/diag"
)

// unknownOp reports an op that is not registered, with the likeliest way out.
func (p *Parser) unknownOp(start int, name string, generic bool) {
	dialect, _, dotted := strings.Cut(name, ".")
	var advice string
	switch near := p.nearestOp(name, dotted); {
	case near != "":
		advice = "did you mean '" + near + "'?"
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

// nearestOp returns the registered op that name is probably a slip for, or "".
func (p *Parser) nearestOp(name string, dotted bool) string {
	// An op of another upstream dialect is no slip, however like one of ours it looks.
	if dialect, _, _ := strings.Cut(name, "."); dotted && isUpstream(dialect) && !p.isRegistered(dialect) {
		return ""
	}
	const longest = 64
	nearest, best := "", min(len(name)/4, 2)+1
	for _, def := range p.ctx.Registry().Ops() {
		spelling := def.Name
		if !dotted {
			_, spelling, _ = strings.Cut(def.Name, ".")
		}
		if distance := levenshtein.ComputeDistance(name[:min(len(name), longest)], spelling); distance < best {
			nearest, best = def.Name, distance
		}
	}
	return nearest
}

// counted gives "1 result" or "2 results".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
