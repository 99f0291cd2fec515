package eval

import (
	"errors"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// elementwise compiles arithmetic on tensors or vectors, as one step for all of the results.
func (c *compiler) elementwise(s *step) {
	if slices.ContainsFunc(s.in, func(v *variable) bool { return !ir.IsShapedValue(v.typ) }) || len(s.in) > num.MaxArity {
		return
	}
	operations := make([]num.Operation, len(s.out))
	for i := range operations {
		var ok bool
		if operations[i], ok = s.op.Def().Compute(s.op, i); !ok || !ir.IsShapedValue(s.out[i].typ) {
			return
		}
	}
	s.is(stepOther, func(m *machine, s *step) error { return m.elementwise(s, operations) })
}

// alike appends the step's operands to room, and checks that they have one shape.
func (m *machine) alike(s *step, room []*view) (operands []*view, allSplats bool, err error) {
	allSplats = true
	for _, operand := range s.in {
		v, err := m.sized(s, operand)
		if err != nil {
			return nil, false, err
		}
		if room = append(room, v); !slices.Equal(v.sizes, room[0].sizes) {
			return nil, false, s.op.Errorf(diag.ShapeMismatch, "%s works element by element, but its operands have the shapes %s and %s",
				s.op.Name(), showList(room[0].sizes), showList(v.sizes))
		}
		allSplats = allSplats && v.splat
	}
	return room, allSplats, nil
}

func (m *machine) elementwise(s *step, operations []num.Operation) error {
	operands, splat, err := m.alike(s, make([]*view, 0, num.MaxArity))
	if err != nil {
		return err
	}
	sizes, stored := operands[0].sizes, count(operands[0].sizes)
	if splat {
		stored = 1
	}
	for i, out := range s.out {
		if err := checkShape(s.op, operands[0], out.typ); err != nil {
			return err
		}
		if err := m.pay(s.op, cost{steps: product(stored, 1+operations[i].Steps())}); err != nil {
			return err
		}
		elem := *out.lane
		var result *view
		if spare := slices.IndexFunc(operands, func(v *view) bool { return v.isPrivate() && v.elem == elem }); spare >= 0 && len(s.out) == 1 {
			result = operands[spare].retain()
		} else if result, err = m.makeShaped(s.op, elem, sizes, splat); err != nil {
			return err
		}
		if err := m.applyToLanes(s, &operations[i], result, operands, int(stored)); err != nil {
			return err
		}
		m.set(out, value{object: result})
	}
	for _, v := range operands {
		m.release(v)
	}
	return nil
}

// bulk makes the kernel on first use, since it is large.
func (m *machine) bulk() *num.Kernel {
	if m.kernel == nil {
		m.kernel = new(num.Kernel)
	}
	return m.kernel
}

// lanesPerPoll is how many are worked on between two looks at the context.
const lanesPerPoll = 1 << 14

// applyToLanes works in bulk for as long as every lane is defined, and then goes lane by lane.
func (m *machine) applyToLanes(s *step, o *num.Operation, result *view, operands []*view, n int) error {
	runs, inBulk := make([]num.Lanes, 0, num.MaxArity), true
	for _, v := range operands {
		runs, inBulk = append(runs, v.lanes()), inBulk && v.buffer.undefined == 0
	}
	for at := 0; at < n; {
		end := min(n, at+max(1, lanesPerPoll/int(1+o.Steps())))
		if inBulk {
			at = m.bulk().Apply(o, result.lanes(), runs, at, end)
			inBulk = at == end
		}
		for ; at < end; at++ {
			lane := func(i int) value { return operands[min(i, len(operands)-1)].lane(uint64(at), s.op) }
			x, err := s.apply(o, lane(0), lane(1), lane(2))
			if err != nil {
				return noteLane(err, result, uint64(at))
			}
			result.buffer.write(uint64(at)*result.elem.size, result.elem, x)
		}
		if at < n && m.ctx.Err() != nil {
			return m.ctx.Err()
		}
	}
	return nil
}

// noteLane tells a fault which lane of v it is about.
func noteLane(err error, v *view, place uint64) error {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok && len(v.sizes) > 0 {
		d.Notef(diag.NoPos, "it is the element at %s", showList(v.indicesOf(make([]int64, len(v.sizes)), int64(place))))
	}
	return err
}

// chooseShaped is arith.select with one condition for all lanes.
func (m *machine) chooseShaped(s *step) error {
	// A poison condition leaves no doubt of the sizes that both sides have, and the folder may put those in a type.
	if t := m.get(s.in[0]).taint(); t != nil {
		yes, _ := m.shaped(s.in[1])
		if no, _ := m.shaped(s.in[2]); yes != nil && no != nil && slices.Equal(yes.sizes, no.sizes) {
			m.set(s.out[0], value{object: undefinedShaped(yes.elem, yes.sizes, t)})
			return nil
		}
	}
	err := m.choose(s)
	m.get(s.out[0]).counted().retain()
	return err
}

// chooseLanes is arith.select with a condition for each lane.
func (m *machine) chooseLanes(s *step) error {
	operands, _, err := m.alike(s, make([]*view, 0, len(s.in)))
	if err != nil {
		return err
	}
	mask := operands[0]
	if mask.splat && mask.buffer.undefined == 0 {
		m.set(s.out[0], value{object: operands[2-mask.lane(0, s.op).bits].retain()})
		return nil
	}
	result, err := m.makeResult(s, mask.sizes, mask.splat)
	if err != nil {
		return err
	}
	size := result.elem.size
	if err := m.pay(s.op, cost{steps: result.buffer.size / size}); err != nil {
		return err
	}
	if size <= 8 && !slices.ContainsFunc(operands, func(v *view) bool { return v.buffer.undefined > 0 }) {
		m.bulk().Select(result.lanes(), mask.lanes(), operands[1].lanes(), operands[2].lanes(), int(result.buffer.size/size))
		return nil
	}
	for place := range result.buffer.size / size {
		if condition := mask.lane(place, s.op); condition.taint() != nil {
			result.buffer.undefineRun(place*size, size, condition.taint())
		} else {
			from := operands[2-condition.bits]
			result.buffer.copyFrom(place*size, from.buffer, from.laneAt(place), size, result.elem)
		}
	}
	return nil
}

// checkShape faults unless v has the sizes that t states.
func checkShape(op *ir.Op, v *view, t ir.Type) error {
	if !hasShape(t.(ir.ShapedType), v.sizes) {
		return op.Errorf(diag.ShapeMismatch, "a %s is not a %v", v.show(t), t)
	}
	return nil
}
