package partial

import (
	"errors"
	"fmt"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/elaborate/substitute"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// attempt runs the pieces. If that ends well, it builds, ahead of them, a constant or a table for each wanted value.
func (e *Evaluator) attempt(pieces []piece, wanted []*ir.Value) ([]*ir.Value, bool) {
	l := e.Ledger
	key, size := fingerprint(pieces, wanted)
	read := bulkOf(pieces)
	floor := leastSteps + stepsPerOp*size + read.steps
	failed := l.failures[key]
	if steps := max(floor, min(l.share, l.purse)); failed == nil || 0 < failed.tried && failed.tried < steps {
		var values []*ir.Value
		if values, failed = e.run(pieces, wanted, read, floor, steps); failed == nil {
			return values, true
		}
		if l.failures == nil {
			l.failures = map[uint64]*failure{}
		}
		l.failures[key] = failed
	}
	if failed.tried > 0 {
		l.dry = append(l.dry, failed)
	}
	e.blame(pieces, failed.Reason)
	return nil, false
}

// fingerprint differs once any rewrite has touched the pieces, since no ID is used twice. It counts their ops too.
func fingerprint(pieces []piece, wanted []*ir.Value) (hash, size uint64) {
	add := func(id int) {
		hash = (hash + uint64(id) + 1) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	for op := range everyOp(pieces) {
		size++
		add(op.ID())
		for i := range op.NumOperands() {
			add(op.Operand(i).ID())
		}
	}
	for _, v := range wanted {
		add(v.ID())
	}
	return hash, size
}

func (e *Evaluator) run(pieces []piece, wanted []*ir.Value, read bulk, floor, steps uint64) ([]*ir.Value, *failure) {
	scratch, limits := e.copyOut(pieces, wanted), e.Quotas
	if _, further := reach(scratch.Walk(), e.Function, e.Symbols, e.Reach); further > widestReach {
		return nil, &failure{Reason: remark.Reason{Kind: remark.Quota, Message: fmt.Sprintf("it may call more than %d ops of code", widestReach)}}
	}
	limits.Steps, limits.Memory = min(limits.Steps, steps), min(limits.Memory, mostMemory+bytesPerLane*read.lanes)
	trial, err := e.Program.Try(e.ctx, scratch, e.Function, limits, largestTable)
	if l := e.Ledger; trial.Spent.Steps > floor {
		l.purse, l.drawn = l.purse-trial.Spent.Steps, l.drawn+trial.Spent.Steps
	}
	if err == nil && !read.paysFor(wanted, trial) {
		return nil, &failure{Reason: remark.Reason{Kind: remark.Quota, Message: "its table would be larger than the work that it saves"}}
	}
	if err == nil {
		return e.results(pieces[0].op, wanted, trial)
	}
	d, ok := errors.AsType[*diag.Diagnostic](err)
	if !ok && e.ctx.Err() == nil {
		panic(err) // it was one in the interpreter
	}
	if !ok {
		return nil, new(failure)
	}
	failed := &failure{Reason: e.reasonFor(pieces, d, limits)}
	if d.Code == diag.StepQuota && steps < e.Quotas.Steps {
		failed.tried = steps
	}
	return nil, failed
}

// results builds what stands for each wanted value, or nothing.
func (e *Evaluator) results(anchor *ir.Op, wanted []*ir.Value, trial eval.Trial) ([]*ir.Value, *failure) {
	e.Before(anchor)
	for i, v := range wanted {
		if isData(v) && !fitsStatic(trial.Values[i]) {
			return nil, &failure{Reason: remark.Reason{Kind: remark.Quota, Message: "its data is too large or too deep for a constant; put it in a comptime.eval"}}
		}
	}
	before, values := anchor.Prev(), make([]*ir.Value, len(wanted))
	for i, v := range wanted {
		if isReference(v) {
			continue
		}
		if values[i] = Constant(&e.Builder, trial.Values[i], v.Type()); values[i] == nil {
			for anchor.Prev() != before {
				e.Erase(anchor.Prev())
			}
			return nil, &failure{Reason: remark.Reason{Kind: remark.Unsupported, Message: fmt.Sprint("no constant has the type ", v.Type())}}
		}
	}
	for i, v := range wanted {
		if isData(v) {
			values[i], _ = substitute.Data(&e.Builder, trial.Values[i], v.Type())
		} else if isReference(v) {
			values[i] = e.table(v, trial.Values[i].(*ir.DenseElementsAttr), trial.Alignment)
		}
		if values[i].SetPos(v.Pos()); v.Op() != nil {
			values[i].Op().SetLoc(v.Op().Loc())
		}
	}
	return values, nil
}

// copyOut makes a function that runs the pieces, and returns the wanted values.
func (e *Evaluator) copyOut(pieces []piece, wanted []*ir.Value) *ir.Op {
	b, options := e.scratch, ir.CloneOptions{Values: map[*ir.Value]*ir.Value{}}
	b.At(ir.Point{})
	fn, _ := function.New(b, "", nil, ir.TypesOf(wanted))
	var supply func(*ir.Value) bool
	supply = func(v *ir.Value) bool {
		if options.Values[v] == nil {
			for _, operand := range v.Op().Operands() {
				supply(operand)
			}
			b.CloneWith(v.Op(), options)
		}
		return true
	}
	for _, p := range pieces {
		if e.walk(p, supply); p.loop != nil {
			p.loop.copyOut(b, fn.Region(0), options)
		} else if last := b.CloneWith(p.op, options); p.detour != nil {
			p.detour.copyOut(b, last, options)
		}
	}
	b.Pos = pieces[len(pieces)-1].op.Pos()
	b.Op(function.Return, copiesOf(wanted, options)...)
	return fn
}

func copiesOf(values []*ir.Value, options ir.CloneOptions) []*ir.Value {
	copies := make([]*ir.Value, len(values))
	for i, v := range values {
		copies[i] = options.Values[v]
	}
	return copies
}

// copyBlocks adds to a region an empty block, with the same arguments, for each of some others.
func copyBlocks(b *ir.Builder, region *ir.Region, blocks []*ir.Block, options ir.CloneOptions) map[*ir.Block]*ir.Block {
	copies := make(map[*ir.Block]*ir.Block, len(blocks))
	for _, block := range blocks {
		copies[block] = b.NewBlock(region, ir.TypesOf(block.Args())...)
		for i, arg := range block.Args() {
			options.Values[arg] = copies[block].Args()[i]
		}
	}
	return copies
}
