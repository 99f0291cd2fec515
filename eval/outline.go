package eval

import (
	"math"
	"slices"

	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// outline returns the routine that stands for an outlined op, or nil if the op cannot be evaluated.
func (p *Program) outline(op *ir.Op) *routine {
	key := elaborate.OutlineOf(p.c, op)
	p.mu.Lock()
	defer p.mu.Unlock()
	r, known := p.outlines[key]
	if !known {
		if fn := elaborate.Outlined(p.c, op, true); fn != nil {
			r = &routine{op: fn}
		}
		if p.outlines == nil {
			p.outlines = map[elaborate.Outline]*routine{}
		}
		p.outlines[key] = r
	}
	return r
}

func (c *compiler) outlined(s *step) {
	op := c.whole(s.op)
	if r := c.program.outline(op); r != nil {
		steps, _ := op.Def().Outlined(op)
		s.is(stepOther, (*machine).runOutlined)
		s.literal, s.cost.steps = r, s.cost.steps+steps
	}
}

// runOutlined makes the call on a machine that has no quotas: the op has paid its price, and has no frame of its own.
func (m *machine) runOutlined(s *step) error {
	if m.aside == nil {
		const plenty = math.MaxInt64
		m.aside = newMachine(m.ctx, m.program, Options{Limits: &Fuel{Steps: plenty, Branches: plenty, Iterations: plenty, Depth: plenty, Memory: plenty}})
	}
	aside, args := m.aside, m.gather(s.in)
	aside.poison.dropFrame(0)
	aside.enter(m.program.compiled(s.literal.(*routine)), args)
	if err := aside.run(); err != nil {
		return err
	}
	for i, result := range aside.results {
		if t := result.taint(); t != nil && !slices.Contains(args, result) {
			result.object = &taint{source: s.op, cause: t.cause}
		}
		m.set(s.out[i], result)
	}
	return nil
}
