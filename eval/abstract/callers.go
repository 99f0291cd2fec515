package abstract

import (
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// Callers tells where the functions of a module are used.
type Callers struct {
	of map[*ir.Op][]*ir.Op
	// mentioned has the names that occur other than as the callee of a call in a function.
	mentioned map[string]bool
	scanner   *mention.Scanner
}

// NewCallers reads a valid module.
func NewCallers(module *ir.Op, symbols *ir.Symbols) *Callers {
	c := &Callers{of: map[*ir.Op][]*ir.Op{}, mentioned: map[string]bool{}}
	c.scanner = mention.NewScanner(func(name string) { c.mentioned[name] = true })
	for op := range module.Walk() {
		if op.Def() != function.Call || !c.add(op.Isolation(), symbols.Resolve(op, function.Callee(op))) || op.Attrs() != nil {
			c.scanner.Op(op)
		}
	}
	return c
}

func (c *Callers) add(caller, callee *ir.Op) bool {
	if callee == nil || caller.Def() != function.Func {
		return false
	}
	if known := c.of[callee]; len(known) == 0 || known[len(known)-1] != caller {
		c.of[callee] = append(known, caller)
	}
	return true
}

// Of returns the functions that call fn directly, in the order of the text.
func (c *Callers) Of(fn *ir.Op) []*ir.Op { return c.of[fn] }

// Closed reports whether fn can be reached only by those calls.
func (c *Callers) Closed(fn *ir.Op) bool { return fn.Visibility() == ir.Private && !c.isMentioned(fn) }

func (c *Callers) isMentioned(fn *ir.Op) bool {
	name, _ := fn.SymbolName()
	return c.mentioned[name] || c.scanner.Unreadable
}

// isRoot reports whether nothing else in the module uses fn.
func (c *Callers) isRoot(fn *ir.Op) bool {
	callers := c.of[fn]
	return !c.isMentioned(fn) && (len(callers) == 0 || len(callers) == 1 && callers[0] == fn)
}
