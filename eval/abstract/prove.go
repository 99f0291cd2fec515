package abstract

import (
	"context"
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// Verdict is what the analysis makes of a comptime.assert.
type Verdict uint8

// The verdicts.
const (
	// Proved means that it holds in every run that gets there.
	Proved Verdict = iota
	// Undecided means that it may fail, for all that the analysis can tell.
	Undecided
	// Refuted means that it fails in every run that gets there.
	Refuted
	// OutOfFuel means that a quota ran out first.
	OutOfFuel
)

const (
	// A proof gets proofSpare visits, and proofEarnings more for each op of its function.
	proofSpare, proofEarnings = 1 << 14, 16
	// mostContexts is how many lists of arguments a function is analysed for, before they are joined.
	mostContexts = 16
)

// Prove gives a verdict on each of some assertions, which stand outside compile-time regions in a valid module.
// One in a private function need hold only for the arguments that the module passes to that.
func Prove(ctx context.Context, c *ir.Context, module *ir.Op, assertions []*ir.Op, options Options) ([]Verdict, error) {
	p := prover{machine: newMachine(c, new(ir.Symbols), options), module: module, passed: map[*ir.Op]map[*ir.Op][]arguments{}}
	verdicts, inFunction := make([]Verdict, len(assertions)), map[*ir.Op]map[*ir.Op]Verdict{}
	for i, op := range assertions {
		fn := op.Isolation()
		if fn.Def() != function.Func {
			verdicts[i] = Undecided
			continue
		}
		if inFunction[fn] == nil {
			inFunction[fn] = p.settle(ctx, fn)
		}
		verdicts[i] = inFunction[fn][op]
	}
	return verdicts, ctx.Err()
}

// arguments is what one call may pass. Nil is anything.
type arguments []ranges.Range

type prover struct {
	machine
	module  *ir.Op
	callers *Callers
	// passed has what a function passes to each of its callees. It is nil while that is being worked out.
	passed map[*ir.Op]map[*ir.Op][]arguments
}

// settle leaves out the assertions that no run reaches.
func (p *prover) settle(ctx context.Context, fn *ir.Op) map[*ir.Op]Verdict {
	verdicts := p.verdicts(ctx, fn, []arguments{nil})
	for _, verdict := range verdicts {
		if verdict != Proved {
			return p.verdicts(ctx, fn, p.contexts(ctx, fn))
		}
	}
	return verdicts
}

func (p *prover) verdicts(ctx context.Context, fn *ir.Op, contexts []arguments) map[*ir.Op]Verdict {
	conditions, dry := map[*ir.Op]ranges.Range{}, false
	for _, given := range contexts {
		p.follow(ctx, fn, given)
		dry = dry || p.dry
		for _, a := range p.found.assertions {
			if seen, ok := conditions[a.op]; ok {
				a.condition = a.condition.Join(seen)
			}
			conditions[a.op] = a.condition
		}
	}
	verdicts := map[*ir.Op]Verdict{}
	for op, condition := range conditions {
		switch {
		case dry:
			verdicts[op] = OutOfFuel
		case condition == always:
			verdicts[op] = Proved
		case condition == never:
			verdicts[op] = Refuted
		default:
			verdicts[op] = Undecided
		}
	}
	return verdicts
}

func (p *prover) follow(ctx context.Context, fn *ir.Op, given arguments) {
	p.analyse(ctx, fn, given, policy{follows: true, patient: true, calls: true, spare: proofSpare, earnings: proofEarnings})
}

// contexts covers all the arguments that fn may be called with.
func (p *prover) contexts(ctx context.Context, fn *ir.Op) []arguments {
	if p.callers == nil {
		p.callers = NewCallers(p.module, p.symbols)
	}
	var all []arguments
	for _, caller := range p.callers.Of(fn) {
		if !p.callers.Closed(fn) || p.callsOf(ctx, caller) == nil {
			return []arguments{nil}
		}
		for _, given := range p.passed[caller][fn] {
			all = addContext(all, given)
		}
	}
	if all == nil {
		return []arguments{nil}
	}
	return all
}

// callsOf returns nil for a function that is met again through a recursion.
func (p *prover) callsOf(ctx context.Context, fn *ir.Op) map[*ir.Op][]arguments {
	if _, asked := p.passed[fn]; !asked {
		p.passed[fn] = nil
		passed := map[*ir.Op][]arguments{}
		for _, given := range p.contexts(ctx, fn) {
			p.follow(ctx, fn, given)
			for _, call := range p.found.calls {
				passed[call.callee] = addContext(passed[call.callee], rangesOf(call.arguments))
			}
		}
		p.passed[fn] = passed
	}
	return p.passed[fn]
}

func addContext(all []arguments, given arguments) []arguments {
	if slices.ContainsFunc(all, func(other arguments) bool { return slices.Equal(other, given) }) {
		return all
	}
	if len(all) < mostContexts {
		return append(all, given)
	}
	joined := slices.Clone(given)
	for i := range joined {
		joined[i] = joined[i].Join(all[len(all)-1][i])
	}
	all[len(all)-1] = joined
	return all
}
