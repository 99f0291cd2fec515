package assay

import (
	"cmp"
	"context"
	"strings"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
)

// FunctionEffects is what calling one function may do besides giving its results.
type FunctionEffects struct {
	// Function is the function's symbol, after those of the modules around it: "@lib::@log".
	Function string
	// Effects are spelt as in assay.effects, such as "io" or "write:host". A
	// function that runs something of which nothing is known also has "unknown".
	Effects []string
	// MayNotReturn is set unless every call is known to end.
	MayNotReturn bool
}

// String gives the line that the effects command prints.
func (f FunctionEffects) String() string {
	list := "none"
	if len(f.Effects) > 0 {
		list = strings.Join(f.Effects, ", ")
	}
	if f.MayNotReturn {
		list += "; may not return"
	}
	return f.Function + ": " + list
}

// Effects infers the effects of every function, in the order of the text.
// A function without a body has those that it declares.
func (m *Module) Effects(ctx context.Context) ([]FunctionEffects, error) {
	// A broken declaration does not stand in the way: this is how to find out what it should say.
	if _, err := m.wellFormed(ctx); err != nil {
		return nil, err
	}
	resolved, err := m.resolve(ctx, new(verify.Features))
	if err != nil {
		return nil, err
	}
	module := cmp.Or(resolved, m.op)
	var list []FunctionEffects
	err = m.phase(ctx, "effects", func() error {
		analysis, err := effects.Analyze(ctx, m.context.ir, module)
		if err != nil {
			return err
		}
		for op := range module.Walk() {
			if op.Def() == function.Func {
				set := analysis.Function(op)
				list = append(list, FunctionEffects{m.pathTo(op), (set &^ effects.MayNotReturn).Names(), set.Has(effects.MayNotReturn)})
			}
		}
		return nil
	})
	return list, err
}

func (m *Module) pathTo(symbol *ir.Op) string {
	path := ""
	for op := symbol; op.Parent() != nil; op = op.Parent() {
		if name, ok := op.SymbolName(); ok {
			path = "::" + m.context.ir.SymbolRefAttr(name).String() + path
		}
	}
	return strings.TrimPrefix(path, "::")
}
