package fold

import (
	"slices"

	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/ir"
)

// The tensor dialect moves known sizes into types op by op. This file takes them across loops, choices and jumps.

// channel is some operands and the values that they are passed to, which must all have one type.
type channel struct {
	senders   []sender
	receivers []*ir.Value
}

type sender struct {
	op      *ir.Op
	operand int
}

// narrow gives the channel the sizes that all of its receivers have, and reports whether that added any.
func (c channel) narrow(r *ir.Rewriter, shapeOf func(*ir.Value) []int64) bool {
	shape := shapeOf(c.receivers[0])
	for _, v := range c.receivers[1:] {
		shape = common(shape, shapeOf(v))
	}
	if slices.Equal(shape, statedShape(c.receivers[0])) {
		return false
	}
	for _, v := range c.receivers {
		tensor.Receive(r, v, shape)
	}
	for _, s := range c.senders {
		tensor.Pass(r, s.op, s.operand, shape)
	}
	return true
}

func statedShape(v *ir.Value) []int64 { return v.Type().(*ir.TensorType).Shape() }

func common(a, b []int64) []int64 {
	shape := slices.Clone(a)
	for dim, size := range b {
		if size != shape[dim] {
			shape[dim] = ir.Dynamic
		}
	}
	return shape
}

func hasDynamicSize(t ir.Type) bool {
	shaped, ok := t.(*ir.TensorType)
	return ok && shaped.Ranked() && !shaped.Static()
}

// shapeCarried puts the sizes that the analysis has found into the types of what control flow passes on.
func (f *folder) shapeCarried(facts *abstract.Facts) (changed bool) {
	if !f.Context().HasTensors() || f.frozen {
		return false
	}
	var found channels
	found.within(f.unit.op)
	for _, c := range found {
		changed = c.narrow(f.quiet, facts.Shape) || changed
	}
	return changed
}

type channels []channel

// add notes a channel for each place with a dynamic size in some lists of receivers. Each op sends to them from its last operands.
func (cs *channels) add(ops []*ir.Op, lists ...[]*ir.Value) {
	for i, v := range lists[0] {
		if !hasDynamicSize(v.Type()) {
			continue
		}
		var c channel
		for _, list := range lists {
			c.receivers = append(c.receivers, list[i])
		}
		for _, op := range ops {
			c.senders = append(c.senders, sender{op, op.NumOperands() - len(lists[0]) + i})
		}
		*cs = append(*cs, c)
	}
}

func (cs *channels) within(op *ir.Op) {
	var ends []*ir.Op
	for _, region := range op.Regions() {
		if cs.ofJumps(region); !region.Empty() {
			ends = append(ends, region.Entry().Last())
		}
	}
	switch op.Def() {
	case scf.If, scf.IndexSwitch, affine.If:
		cs.add(ends, op.Results())
	case scf.For, affine.For:
		cs.add([]*ir.Op{op, ends[0]}, op.Results(), ends[0].Block().Args()[1:])
	case scf.While:
		cs.add([]*ir.Op{op, ends[1]}, ends[0].Block().Args())
		cs.add(ends[:1], op.Results(), ends[1].Block().Args())
	}
	for nested := range op.Children() {
		if len(nested.Regions()) > 0 && ordered(nested) && !nested.Has(ir.IsolatedFromAbove) && !nested.Has(ir.SealedRegions) {
			cs.within(nested)
		}
	}
}

// ofJumps leaves alone a region with a branch of another dialect, which may have rules for its types.
func (cs *channels) ofJumps(region *ir.Region) {
	if region.Empty() || region.SingleBlock() {
		return
	}
	senders := map[*ir.Value][]sender{}
	var args []*ir.Value
	for block := range region.Blocks() {
		jump := block.Last()
		for _, edge := range jump.Edges() {
			if !cf.IsJump(jump) {
				return
			}
			for i, arg := range edge.To.Args() {
				if hasDynamicSize(arg.Type()) {
					if senders[arg] == nil {
						args = append(args, arg)
					}
					senders[arg] = append(senders[arg], sender{jump, edge.Operands.Start + i})
				}
			}
		}
	}
	for _, arg := range args {
		*cs = append(*cs, channel{senders[arg], []*ir.Value{arg}})
	}
}
