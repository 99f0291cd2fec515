package failures

import (
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// flatten brings every op that may fail directly into the body. Handlers become blocks that nothing leads to yet.
func (l *lowering) flatten() {
	// What an op that fails expands to fails in its place.
	var expanding *site
	flattener := elaborate.Flattener{
		Wanted: func(op *ir.Op) bool { return l.sites[op] != nil || op.Def() == fail.Try || op.Def() == fail.Outcome },
		Built: func(op *ir.Op) {
			if expanding != nil {
				l.inherit(op, expanding.Edge)
			}
		},
		Expansion: func(op *ir.Op) func(*ir.Expansion, *ir.Op) bool {
			switch def := op.Def(); {
			case def == fail.Try:
				return l.flattenTry
			case def == fail.Outcome:
				return l.flattenOutcome
			case def.Expand != nil && l.sites[op] != nil && l.sites[op].Kind == fail.Panics:
				return func(x *ir.Expansion, op *ir.Op) bool {
					expanding = l.sites[op]
					defer func() { expanding = nil }()
					return def.Expand(x, op)
				}
			}
			return nil
		},
	}
	flattener.Flatten(l.c, l.body, l.Checked)
}

func (l *lowering) inherit(op *ir.Op, edge fail.Edge) {
	if how := fail.Of(op, &l.symbols); how.CanFail() {
		edge.Convention, edge.Always = how, how.Kind == fail.Always || op.Def() == fail.Panic
		l.sites[op] = l.newSite(op, edge)
	}
}

func (l *lowering) flattenTry(x *ir.Expansion, op *ir.Op) bool {
	after, scope := x.SplitAfter(op, ir.TypesOf(op.Results())...), op.Region(0).Entry()
	cf.Jump(&x.Builder, cf.To(scope))
	for i, region := range op.Regions() {
		if i > 0 {
			caught, traceback := fail.HandlerArgs(region)
			l.landings[region] = &landing{region.Entry(), scope, caught != nil, traceback != nil}
		}
		cf.Jump(&x.Builder, cf.To(after, prim.Retire(x, region.Entry().Last())...))
		x.InlineRegion(region, after)
	}
	x.Replace(op, after.Args()...)
	return true
}

func (l *lowering) flattenOutcome(x *ir.Expansion, op *ir.Op) bool {
	b, outcome, region := &x.Builder, op.Result(0).Type(), op.Region(0)
	after, scope := x.SplitAfter(op, outcome), region.Entry()
	cf.Jump(b, cf.To(scope))
	cf.Jump(b, cf.To(after, succeed(b, outcome, prim.Retire(x, scope.Last()))))
	x.InlineRegion(region, after)

	handler := x.NewBlock(l.body, fail.ErrorOf(outcome))
	handler.MoveTo(l.body, after)
	x.AtEnd(handler)
	cf.Jump(b, cf.To(after, data.BuildVariant(b, outcome, data.Err, handler.Args()[0])))
	l.landings[region] = &landing{block: handler, scope: scope, takesError: true}
	x.Replace(op, after.Args()...)
	return true
}

// returnSuccesses makes a function that panics return Ok.
func (l *lowering) returnSuccesses() {
	if l.conventions[l.fn].Kind != fail.Panics {
		return
	}
	outcome := l.outcomeOf(l.fn, function.Type(l.fn).Results())
	for block := range l.body.Blocks() {
		if last := block.Last(); last.Def() == function.Return {
			l.Before(last)
			l.SetOperands(last, []*ir.Value{succeed(&l.Builder, outcome, last.Operands())})
		}
	}
}

func (l *lowering) retype() {
	if signature := function.Type(l.fn); l.conventions[l.fn].Kind == fail.Panics {
		lowered := l.c.FunctionType(signature.Inputs(), []ir.Type{l.outcomeOf(l.fn, signature.Results())})
		l.fn.SetPropertyNamed("function_type", l.c.TypeAttr(lowered))
		l.fn.SetPropertyNamed("res_attrs", nil)
	}
}
