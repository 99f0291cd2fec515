package eval

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// terminator compiles a jump or a choice. Each edge follows it as steps of its
// own: the price of going backward, the moves into block arguments, and a jump.
func (c *compiler) terminator(s *step) {
	op, index := s.op, s.index
	switch op.Def() {
	case cf.Br:
		s.is(stepPay, nil)
	case cf.CondBr:
		s.is(stepBranch, (*machine).branch)
	case cf.Switch:
		s.is(stepSwitch, (*machine).dispatch)
		s.cases = newCaseTable(cf.CaseValues(op))
	}
	if s.kind != stepPay && !op.Synthetic() {
		s.cost.branches = 1
	}
	var targets []int32
	for i, edge := range op.Edges() {
		targets = append(targets, int32(len(c.code.steps)))
		if backward := c.flow.Rank(edge.To) <= c.flow.Rank(op.Block()); backward && !op.Synthetic() {
			c.add(op, stepPay, nil).cost.iterations = 1
		} else if backward && c.code.runtime {
			c.add(op, stepPay, nil).cost.steps = 1
		}
		for _, r := range c.recounts[edgeOf{op.Block(), i}] {
			s := c.add(op, stepOther, nil)
			s.in = []*variable{c.variable(r.value)}
			s.isRecount(r.def)
		}
		c.moves(op, edge)
		jump := c.add(op, stepJump, (*machine).jump)
		jump.targets = []int32{int32(c.flow.Rank(edge.To))}
		c.jumps = append(c.jumps, jump.index)
	}
	c.code.steps[index].targets = targets
}

func newCaseTable(values []num.Value) *caseTable {
	table := &caseTable{words: map[uint64]int32{}, wides: map[string]int32{}}
	// Backward, so that the first of two equal cases wins.
	for i, value := range slices.Backward(values) {
		if big := value.Wide(); big != nil {
			table.wides[string(big.Bytes())] = int32(i + 1)
		} else {
			table.words[value.Bits()] = int32(i + 1)
		}
	}
	return table
}

func (t *caseTable) lookup(n num.Value) int32 {
	if big := n.Wide(); big != nil {
		return t.wides[string(big.Bytes())]
	}
	return t.words[n.Bits()]
}

// register identifies a register across both banks.
type register struct {
	index int32
	bank  bank
}

func (v *variable) register() register { return register{v.reg, v.bank} }

// moves passes an edge's operands as if all at once.
func (c *compiler) moves(op *ir.Op, edge ir.Edge) {
	type move struct{ to, from *variable }
	var copies, constants []*move
	for i, arg := range edge.To.Args() {
		to, from := c.variable(arg), c.variable(op.Operand(edge.Operands.Start+i))
		switch {
		case !arg.Used():
		case from.constant:
			constants = append(constants, &move{to, from})
		case from.reg != to.reg:
			copies = append(copies, &move{to, from})
		}
	}
	emit := func(to, from *variable) {
		s := c.add(op, stepMove, (*machine).move)
		s.in, s.out = []*variable{from}, []*variable{to}
	}
	readers, writer := map[register]int{}, map[register]*move{}
	for _, m := range copies {
		readers[m.from.register()]++
		writer[m.to.register()] = m
	}
	// A move can go once nothing reads its target, and may then free the one that overwrites its source.
	for _, m := range copies {
		for m != nil && writer[m.to.register()] == m && readers[m.to.register()] == 0 {
			emit(m.to, m.from)
			delete(writer, m.to.register())
			readers[m.from.register()]--
			m = writer[m.from.register()]
		}
	}
	// What remains is cycles.
	for _, first := range copies {
		if writer[first.to.register()] == nil {
			continue
		}
		saved := c.temporary(first.to)
		emit(saved, first.to)
		for m := first; m != nil; m = writer[m.from.register()] {
			delete(writer, m.to.register())
			if m.from.register() == first.to.register() {
				emit(m.to, saved)
			} else {
				emit(m.to, m.from)
			}
		}
	}
	for _, m := range constants {
		emit(m.to, m.from)
	}
}
