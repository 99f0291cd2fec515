package eval

import (
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/ir"
)

// hookSite is an op that has a hook. Each of its regions is compiled as a function
// of its arguments, and then of the values that the op's regions use from outside.
type hookSite struct {
	hook HookFunc
	// op is in the module, unless the op was made by an expansion or copied out by the folder.
	op                *ir.Op
	operands, results []ir.Type
	// regions has nil for one that cannot be run.
	regions []*hookRegion
}

type hookRegion struct {
	*code
	arguments []ir.Type
}

// hooked stands for a hookSite while a function is compiled. Its operands end with the captured values.
var hooked = ir.Define(&ir.OpDef{Name: "eval.hooked", Properties: []ir.Property{{Name: "site"}}})

// hookOf returns the hook that runs op, if any. The expansion of one op is not held to what was attached to another.
func hookOf(c *ir.Context, op *ir.Op) HookFunc {
	if _, own := Hook.Of(op.Def()); op.Synthetic() && !own {
		return nil
	}
	hook, _ := Hook.ForOp(c, op.Def())
	return hook
}

// extractHooks replaces each op that has a hook.
func (c *compiler) extractHooks(region *ir.Region) {
	for block := range region.Blocks() {
		for op := range block.Ops() {
			if hook := hookOf(c.program.c, op); hook != nil {
				c.extract(op, hook)
			} else if !op.Has(ir.IsolatedFromAbove) {
				for _, nested := range op.Regions() {
					c.extractHooks(nested)
				}
			}
		}
	}
}

func (c *compiler) extract(op *ir.Op, hook HookFunc) {
	r, captured := ir.NewRewriter(c.program.c, nil), captures(op)
	inputs := append(op.Operands(), captured...)
	site := &hookSite{hook: hook, op: c.originals[op], operands: ir.TypesOf(op.Operands()), results: ir.TypesOf(op.Results())}
	if site.op == nil {
		values := map[*ir.Value]*ir.Value{}
		for _, v := range inputs {
			values[v] = ir.NewPlaceholder(v.Type(), v.Pos())
		}
		site.op = r.CloneWith(op, ir.CloneOptions{Values: values})
	}
	r.Before(op)
	r.Synthetic = op.Synthetic()
	index := c.program.c.IntAttr(ir.I64, int64(len(c.sites)))
	standIn := r.Build(hooked, &ir.Spec{Operands: inputs, Results: site.results, Properties: []ir.Attr{index}})
	for _, region := range op.Regions() {
		site.regions = append(site.regions, c.compileRegion(r, region, captured))
	}
	c.sites, c.code.hasHooks = append(c.sites, site), true
	r.Replace(op, standIn.Results()...)
}

// captures lists the values that the regions of op use from outside.
func captures(op *ir.Op) (outer []*ir.Value) {
	inner, listed := map[*ir.Region]bool{}, map[*ir.Value]bool{}
	for nested := range op.Walk() {
		for _, region := range nested.Regions() {
			inner[region] = true
		}
	}
	for nested := range op.Walk() {
		for _, v := range nested.Operands() {
			if nested != op && !inner[v.Block().Region()] && !listed[v] {
				outer, listed[v] = append(outer, v), true
			}
		}
	}
	return outer
}

// exits lists the blocks by which control leaves a region, and what they pass. It fails if they disagree.
func exits(region *ir.Region) (blocks []*ir.Block, results []ir.Type, ok bool) {
	for block := range region.Blocks() {
		var passed []ir.Type
		if last := block.Last(); last != nil && last.Has(ir.Terminator) {
			if len(last.Successors()) > 0 || last.Def() == ub.Unreachable {
				continue
			}
			passed = ir.TypesOf(last.Operands())
		}
		if len(blocks) > 0 && !slices.Equal(passed, results) {
			return nil, nil, false
		}
		blocks, results = append(blocks, block), passed
	}
	return blocks, results, true
}

// compileRegion takes the blocks out of a region.
func (c *compiler) compileRegion(r *ir.Rewriter, region *ir.Region, captured []*ir.Value) *hookRegion {
	last, results, agree := exits(region)
	if owner := region.Owner(); !agree || region.Empty() || owner.Has(ir.GraphRegions) || owner.Has(ir.SymbolTable) {
		return nil
	}
	for _, block := range last {
		if exit := block.Last(); exit != nil && exit.Has(ir.Terminator) {
			r.Before(exit)
			r.Synthetic = exit.Synthetic()
			r.Op(function.Return, exit.Operands()...)
			r.Erase(exit)
		} else {
			r.AtEnd(block)
			r.Synthetic = true
			r.Op(function.Return)
		}
	}
	entry := region.Entry()
	arguments, parameters := ir.TypesOf(entry.Args()), map[*ir.Value]*ir.Value{}
	for _, v := range captured {
		parameters[v] = entry.AddArg(v.Type())
	}
	r.At(ir.Point{})
	fn, _ := function.New(&r.Builder, "", ir.TypesOf(entry.Args()), results)
	fn.Region(0).Entry().Erase()
	for block := range region.Blocks() {
		block.MoveTo(fn.Region(0), nil)
	}
	for op := range fn.Walk() {
		for i, v := range op.Operands() {
			if parameter := parameters[v]; parameter != nil {
				op.Use(i).Set(parameter)
			}
		}
	}
	inner := compiler{copier: c.copier, code: &code{op: c.code.op}}
	inner.code.measureFrame(fn)
	return &hookRegion{inner.compileElaborated(fn), arguments}
}

func (c *compiler) hook(s *step) {
	site := c.sites[s.op.Property(0).(*ir.IntegerAttr).Int64()]
	s.op = site.op
	s.is(stepOther, func(m *machine, s *step) error { return m.runHook(s, site) })
}

// foreignConstant gives an op of a user's dialect its value, if that is of a user's type or a number.
func (c *compiler) foreignConstant(s *step) {
	if value := s.op.Property(0); isForeign(s.out[0].typ) && value != nil {
		s.is(stepLiteral, (*machine).loadLiteral)
		s.literal = &foreign{value}
	} else if typed, ok := value.(ir.TypedAttr); ok && typed.Type() == s.out[0].typ && ir.IsNumber(typed.Type()) {
		c.constant(s)
	}
}
