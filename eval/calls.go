package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

func (m *machine) call(s *step) error {
	callee, operands := s.call.callee, s.in
	if callee == nil {
		target, err := m.decisive(s, operands[0], "is called")
		if err != nil {
			return err
		}
		callee, operands = target.object.(*routine), operands[1:]
	}
	if callee.host != nil {
		return m.callHost(s, callee, operands)
	}
	if callee.runner != nil && !m.compileTime {
		return m.callRunner(s, callee.runner, operands)
	}
	if callee.op.Region(0).Empty() {
		return m.callExternal(s.op, callee.op)
	}
	code := m.program.compiled(callee)
	args, resumesPoisoned := m.gather(operands), m.poison.inFrame(m.wordBase)
	if err := m.descend(s.call.instr, code); err != nil {
		return err
	}
	if resumesPoisoned || s.call.inlined != nil {
		m.pin()
	}
	m.enter(code, args)
	return nil
}

// descend makes room for a frame of code, which leads back to call.
func (m *machine) descend(call *instr, code *code) error {
	s := m.current
	if err := m.admit(s.op, code, m.depth+2); err != nil {
		return err
	}
	if err := m.hold(s.op, uint64(m.objectBase+s.code.numObjects+code.numObjects), "memrefs and other objects in frames"); err != nil {
		return err
	}
	if m.depth == len(m.callers) {
		m.callers = append(m.callers, nil)
	}
	m.callers[m.depth] = call
	m.depth++
	m.wordBase += s.code.numWords
	m.objectBase += s.code.numObjects
	return nil
}

// gather returns the values of vars in a buffer that the next gather reuses.
func (m *machine) gather(vars []*variable) []value {
	m.results = m.results[:0]
	for _, v := range vars {
		m.results = append(m.results, m.get(v))
	}
	return m.results
}

// admit charges op for a frame that makes the stack so many frames deep.
func (m *machine) admit(op *ir.Op, callee *code, frames int) error {
	if m.outer.reentries > mostReentries {
		return op.Errorf(diag.DepthQuota, "evaluation nests more than the limit of %d hooks and host functions", mostReentries)
	}
	if m.outer.frames+uint64(frames) > m.limits.Depth {
		return quotaError(op, diag.DepthQuota, m.limits.Depth, "nested calls", "depth")
	}
	if err := m.reserve(op, callee.frameBytes); err != nil {
		return err
	}
	m.spent.Depth = max(m.spent.Depth, uint64(frames))
	return nil
}

// enter sets up the newest frame.
func (m *machine) enter(callee *code, args []value) {
	m.words = extend(m.words, m.wordBase+callee.numWords+spareRegisters)
	// With no room past the limit, a call that would exceed it is left to a step.
	top := m.objectBase + callee.numObjects
	m.objects = extend(m.objects, top)
	m.objects = m.objects[:max(uint64(top), min(uint64(len(m.objects)), m.mostObjects()))]
	copy(m.words[m.wordBase+callee.constantsAt:], callee.constants)
	for i, param := range callee.params {
		m.set(param, args[i])
	}
	m.next = &callee.steps[0]
}

// extend returns bank with a length of at least n.
func extend[T any](bank []T, n int) []T {
	if n <= len(bank) {
		return bank
	}
	bank = slices.Grow(bank, n-len(bank))
	return bank[:cap(bank)]
}

// pin makes the newest frame return through leave, which has more to do than an
// instruction would: resume a caller that holds poison, or skip shadow steps.
func (m *machine) pin() {
	if m.floor != m.depth {
		m.floors, m.floor = append(m.floors, m.floor), m.depth
	}
}

func (m *machine) leave(s *step) error {
	results := m.gather(s.in)
	if m.depth > 0 || !m.compileTime { // a region may yield a table from its stack
		m.unwind(s.op)
	}
	if m.depth == 0 {
		m.next = nil
		return nil
	}
	m.headroom += s.code.frameBytes
	m.poison.dropFrame(m.wordBase)
	if s.code.holdsWide {
		clear(m.objects[m.objectBase:][:s.code.numObjects])
	}
	if last := len(m.floors) - 1; m.floor == m.depth {
		m.floors, m.floor = m.floors[:last], m.floors[last]
	}
	call := m.popFrame()
	if call.kind != stepCall { // its hook takes the results
		m.next = nil
		return nil
	}
	for i, result := range results {
		m.set(call.out[i], result)
	}
	m.next = &call.code.steps[call.call.resume]
	return nil
}

// popFrame makes the caller's frame the newest, and returns its call.
func (m *machine) popFrame() *step {
	m.depth--
	call := m.callers[m.depth].step
	m.wordBase -= call.code.numWords
	m.objectBase -= call.code.numObjects
	return call
}

// A long trace shows only its two ends, and a long argument list its start.
const (
	innermostShown = 8
	outermostShown = 4
	argumentsShown = 12
)

// noteCallers adds the calls that led to the current step.
func (m *machine) noteCallers(d *diag.Diagnostic) {
	defer func(depth, words, objects int) { m.depth, m.wordBase, m.objectBase = depth, words, objects }(m.depth, m.wordBase, m.objectBase)
	callee, calls, n := m.current.code, 0, 0
	for _, call := range m.callers[:m.depth] {
		calls += int(bit(!call.step.code.runtime))
	}
	for m.depth > 0 {
		shown := n < innermostShown || n >= calls-outermostShown
		var args string
		if shown && !callee.runtime {
			args = m.showArguments(callee)
		}
		call := m.popFrame()
		for call.code.runtime && m.depth > 0 {
			call = m.popFrame()
		}
		switch {
		case callee.runtime && d.Pos == diag.NoPos:
			d.Pos = call.op.Pos()
		case callee.runtime || call.code.runtime:
		case shown && call.kind != stepCall:
			d.Notef(call.op.Pos(), "run by this %s in %s", call.op.Name(), call.code.op.Describe())
		case shown:
			d.Notef(call.op.Pos(), "called from %s as %s(%s)", call.code.op.Describe(), callee.op.Describe(), args)
		case n == innermostShown:
			d.Notef(diag.NoPos, "calls left out here: %d", calls-innermostShown-outermostShown)
		}
		callee, n = call.code, n+1
	}
}

func (m *machine) showArguments(callee *code) string {
	var shown []string
	inputs, params := cmp.Or(callee.written, callee.signature).Inputs(), callee.params
	for _, t := range inputs[:min(len(inputs), argumentsShown)] {
		if stages.IsData(t) && callee.written != nil {
			shown, params = append(shown, showData(t)), params[len(layout.Of(m.program.c, t).Parts):]
			continue
		}
		shown = append(shown, showFields(t, func(i int) string { return m.get(params[i]).show(params[i].typ) }))
		params = params[widthInValues(t):]
	}
	if len(inputs) > argumentsShown {
		shown = append(shown, "...")
	}
	return strings.Join(shown, ", ")
}
