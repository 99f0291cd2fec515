package eval

import (
	"math/bits"

	"github.com/assay/assay/ir"
)

// sampler records where fuel goes. Each kind of fuel is its own clock, and a sample is
// taken at the very op that makes one tick, so that the record does not depend on the
// host or on which instructions were fused. The gaps widen as the fuel mounts up.
type sampler struct {
	// next is the count of each kind at which the next sample is due, and last where the previous one was.
	next, last [numKinds]uint64
	// A gap is about the count so far divided by precision, and at least leastGap.
	precision, leastGap uint64

	stacks []stack
	index  map[stack]int32
}

// The kinds of fuel that are used up, in the order of cost's fields.
const (
	steps = iota
	branches
	iterations
	numKinds
)

func (c cost) byKind() [numKinds]uint64 { return [...]uint64{c.steps, c.branches, c.iterations} }

// stack is a step, reached through the calls of another stack.
type stack struct {
	caller int32 // an index into sampler.stacks, or outermost
	step   *step
	spent  [numKinds]uint64
}

const (
	outermost = -1
	// A deep stack is sampled by its two ends.
	innermostSampled = 48
	outermostSampled = 16

	// A profile is exact up to this count of each kind, and within about 2% beyond.
	profilePrecision = 4096
	// Without one, samples serve only to explain a spent quota, so a run well within its quotas takes none.
	quotaPrecision = 256
)

func newSampler(limits Fuel, profile bool) sampler {
	s := sampler{precision: profilePrecision}
	if !profile {
		s.precision, s.leastGap = quotaPrecision, min(limits.Steps, limits.Branches, limits.Iterations)/quotaPrecision
	}
	for kind := range s.next {
		s.next[kind] = s.leastGap + 1
	}
	return s
}

// sample charges the current stack with each kind of fuel whose sample is due, or with all that is left over.
func (m *machine) sample(final bool) {
	s := &m.samples
	for kind, now := range m.used().byKind() {
		if now < s.next[kind] && !final || now == s.last[kind] {
			continue
		}
		at := m.sampledStack()
		s.stacks[at].spent[kind] += now - s.last[kind]
		// Uneven gaps keep the samples from falling in step with a loop.
		gap := max(s.leastGap, now/s.precision)
		jitter, _ := bits.Mul64(now*0x9e3779b97f4a7c15, gap)
		s.last[kind], s.next[kind] = now, now+1+gap/2+jitter
	}
}

func (m *machine) sampledStack() int32 {
	at := int32(outermost)
	for depth := 0; depth < m.depth; depth++ {
		if depth == outermostSampled {
			depth = max(depth, m.depth-innermostSampled)
		}
		if call := m.callers[depth].step; !call.code.runtime {
			at = m.samples.enter(at, call)
		}
	}
	if m.current.code.runtime && at != outermost {
		return at
	}
	return m.samples.enter(at, m.current)
}

func (s *sampler) enter(caller int32, at *step) int32 {
	key := stack{caller: caller, step: at}
	i, ok := s.index[key]
	if !ok {
		if s.index == nil {
			s.index = map[stack]int32{}
		}
		i = int32(len(s.stacks))
		s.index[key], s.stacks = i, append(s.stacks, key)
	}
	return i
}

// frames visits the steps of a stack from the innermost outwards.
func (s *sampler) frames(at *stack) func(func(*step) bool) {
	return func(yield func(*step) bool) {
		for yield(at.step) && at.caller != outermost {
			at = &s.stacks[at.caller]
		}
	}
}

// Sample is the fuel that one op spent, when reached through one chain of calls.
type Sample struct {
	// Frames starts with the op, and goes on outwards with the calls.
	Frames []Frame
	// Spent has steps, branches and iterations.
	Spent Fuel
}

// Frame is an op, which may be a copy, and the function in which it was written.
type Frame struct{ Function, Op *ir.Op }

func (s *sampler) export() []Sample {
	var samples []Sample
	for i := range s.stacks {
		spent := s.stacks[i].spent
		if spent == [numKinds]uint64{} {
			continue
		}
		sample := Sample{Spent: Fuel{Steps: spent[steps], Branches: spent[branches], Iterations: spent[iterations]}}
		for at := range s.frames(&s.stacks[i]) {
			sample.Frames = append(sample.Frames, Frame{at.code.op, at.op})
		}
		samples = append(samples, sample)
	}
	return samples
}
