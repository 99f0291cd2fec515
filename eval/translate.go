package eval

import (
	"maps"
	"math"
	"slices"

	"github.com/assay/assay/ir"
)

// translator makes a function's instructions from its steps. It lays them out
// as traces, which follow forward jumps instead of making them.
type translator struct {
	target ir.Target
	code   *code
	instrs []instr
	// lands has, for each step, the first from there on that is neither a bare cost nor a forward jump.
	lands []int32
	// starts has, for each step, one more than the index of the instruction that starts with it.
	starts  []int
	pending []*step
	links   map[int][2]link // by instruction: its yes and no
	tables  map[*caseTable][]link

	constants map[uint64]reg
	scratch   reg // the first of numScratch registers
	loaded    reg // how many of them the next instruction reads
}

// link is an exit whose instruction may not exist yet.
type link struct {
	to   *step
	cost cost
}

const (
	// mostConstants bounds what a call copies without paying fuel for it.
	mostConstants = 64
	numScratch    = 4
	// longestTail is how many steps are translated again to save a jump.
	longestTail = 4
	// mostHops ends the threading of jumps that go round in a circle.
	mostHops = 8
)

func translate(target ir.Target, c *code) {
	t := translator{
		target: target, code: c, instrs: make([]instr, 0, len(c.steps)/3), lands: make([]int32, len(c.steps)), starts: make([]int, len(c.steps)),
		links: map[int][2]link{}, tables: map[*caseTable][]link{}, constants: map[uint64]reg{}, scratch: reg(c.numWords),
	}
	c.constantsAt = c.numWords + numScratch
	t.lookAhead()
	for t.pending = []*step{t.land(0)}; len(t.pending) > 0; {
		s := t.pending[len(t.pending)-1]
		if t.pending = t.pending[:len(t.pending)-1]; t.starts[s.index] == 0 {
			t.trace(s)
		}
	}
	c.numWords = c.constantsAt + len(c.constants)
	t.finish()
}

// lookAhead fills lands and each step's ahead.
func (t *translator) lookAhead() {
	steps := t.code.steps
	for i := len(steps) - 1; i >= 0; i-- {
		s, next := &steps[i], int32(i+1)
		s.ahead, t.lands[i] = s.cost, s.index
		switch {
		case s.jumpsForward():
			next = s.targets[0]
		case s.kind == stepCall && s.call.inlined != nil:
			s.ahead = s.ahead.plus(s.call.inlined.steps[0].ahead)
		case s.ends() || s.kind == stepCall:
			continue
		}
		s.ahead = s.ahead.plus(steps[next].ahead)
		if s.kind == stepPay || s.kind == stepJump {
			t.lands[i] = t.lands[next]
		}
	}
}

func (t *translator) land(index int32) *step { return &t.code.steps[t.lands[index]] }

// after returns the next step that does work, or nil if s goes to no single one.
func (t *translator) after(s *step) *step {
	if s == nil || s.ends() {
		return nil
	}
	return t.land(s.index + 1)
}

func (t *translator) trace(s *step) {
	for s != nil {
		if t.starts[s.index] == 0 {
			t.starts[s.index] = len(t.instrs) + 1
		} else if !t.isShortTail(s) {
			t.emitJump(instr{op: opJump, step: s}, link{to: s}, link{})
			return
		}
		s = t.after(t.choose(s))
	}
}

func (t *translator) isShortTail(s *step) bool {
	for range longestTail {
		if s.kind == stepCall || s.kind == stepSwitch {
			break
		}
		if s = t.after(s); s == nil {
			return true
		}
	}
	return false
}

// exit finds where control comes to rest from a step on, and what that costs.
func (t *translator) exit(index int32) link {
	to := link{t.land(index), t.code.steps[index].ahead}
	for hops := 0; to.to.kind == stepJump && hops < mostHops; hops++ {
		target := to.to.targets[0]
		to = link{t.land(target), to.cost.plus(t.code.steps[target].ahead)}
	}
	return to
}

func (t *translator) emit(in instr) {
	t.instrs, t.loaded = append(t.instrs, in), 0
}

func (t *translator) emitJump(in instr, yes, no link) {
	t.links[len(t.instrs)] = [2]link{yes, no}
	t.emit(in)
	t.want(no)
	t.want(yes)
}

func (t *translator) want(l link) {
	if l.to != nil {
		t.pending = append(t.pending, l.to)
	}
}

// reg returns the register from which the next instruction can read v.
func (t *translator) reg(v *variable) reg {
	if v.constant {
		return t.constant(v.bits)
	}
	return v.reg
}

func (t *translator) constant(bits uint64) reg {
	if r, ok := t.constants[bits]; ok {
		return r
	}
	if c := t.code; len(c.constants) < mostConstants {
		t.constants[bits] = reg(c.constantsAt + len(c.constants))
		c.constants = append(c.constants, bits)
		return t.constants[bits]
	}
	r := t.scratch + t.loaded
	t.loaded++
	t.instrs = append(t.instrs, instr{op: opConst, a: r, k: bits})
	return r
}

// denseCases lays out a switch as a table from its least value on, if that leaves few gaps.
func (t *translator) denseCases(s *step) (first uint64, ok bool) {
	values := slices.Collect(maps.Keys(s.cases.words))
	if len(values) == 0 {
		return 0, true
	}
	first, last := slices.Min(values), slices.Max(values)
	if last-first > 4*uint64(len(values))+math.MaxUint8 {
		return 0, false
	}
	table := make([]link, last-first+1)
	for i := range table {
		table[i] = t.exit(s.targets[s.cases.words[first+uint64(i)]])
		t.want(table[i])
	}
	t.tables[s.cases] = table
	return first, true
}

// finish turns indices into pointers, now that the instructions stay where they are.
func (t *translator) finish() {
	c := t.code
	resolve := func(l link) exit {
		if l.to == nil {
			return exit{}
		}
		return exit{&t.instrs[t.starts[l.to.index]-1], l.cost.pack()}
	}
	for i := range t.instrs {
		in := &t.instrs[i]
		if links, jumps := t.links[i]; jumps {
			links = t.threadChoice(in, links)
			t.links[i] = links
			in.yes, in.no = resolve(links[0]), resolve(links[1])
		}
		if in.op == opCall || in.op == opCallMany || in.op == opInlined {
			in.k, in.limit = uint64(c.numWords), uint64(c.numObjects)
			in.no.cost, in.step.call.instr = c.steps[in.step.call.resume].ahead.pack(), in
		}
	}
	for cases, table := range t.tables {
		for _, l := range table {
			cases.dense = append(cases.dense, resolve(l))
		}
	}
	for index, start := range t.starts {
		if start != 0 && t.instrs[start-1].op != opStep {
			c.steps[index].entry = &t.instrs[start-1]
		}
	}
	c.first, c.entryCost = &t.instrs[0], c.steps[0].ahead.pack()
}

// threadChoice replaces a jump to a choice by that choice, which tests a while loop at its bottom.
func (t *translator) threadChoice(in *instr, links [2]link) [2]link {
	if in.op != opJump {
		return links
	}
	index := t.starts[links[0].to.index] - 1
	choice, toll := t.instrs[index], links[0].cost
	if !choice.op.chooses() {
		return links
	}
	choice.step, links = in.step, t.links[index]
	for i := range links {
		links[i].cost = links[i].cost.plus(toll)
	}
	*in = choice
	return links
}
