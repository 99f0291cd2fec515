package handles

import "math"

// A loan is the step that borrows a lender: an owner, or a mutable borrow. Its heirs
// are the borrow that it makes and all that this flows to. An access to the lender
// conflicts with a loan that is in force, which it is while one of its heirs is live.
//
// That alone decides, unless an heir outlasts the lender's own value: then a loop
// defines the lender anew while the heir is live, or the heir is the caller. Such a
// loan is carried. It is in force only where it also reaches, as a move does.
//
// The loans and the steps that consume an owner are the function's claims.
type facts struct {
	sets sets

	successors graph   // of nodes
	outflows   graph   // from a variable to its flows
	ranks      []int32 // by variable: its number in sets, in which heirs are mostly adjacent
	heirs      []set   // by rank, each including itself
	firstJoin  []int32 // by variable: the earliest node at which a jump defines an heir

	claims  graph   // from claimList(variable, kind) to steps; a claim's number is its place in here
	claimOf []int32 // by step
	live    []set   // by step: the borrows and counted owners that are live as it starts
	// needed has, by step, whether one that shares a counted owner is followed by another access to that.
	needed   []bool
	reaching []set // by step: the consuming claims and the carried loans that reach it

	scratch graph
	inputs  []set
	stale   []bool
}

// The kinds of claim, in the order that keeps together those that an access conflicts with.
const (
	consumption = iota
	mutableLoan
	sharedLoan
	claimKinds
)

func claimList(variable, kind int32) int32 { return variable*claimKinds + kind }

// claimsOn returns the claims on a variable whose kinds are from first to last.
func (f *facts) claimsOn(variable, first, last int32) span {
	return span{f.claims.starts[claimList(variable, first)], f.claims.starts[claimList(variable, last)+1]}
}

func (s *step) accesses() bool { return s.action >= read }

// claim returns the kind of claim that the step makes, or none.
func (s *step) claim() int32 {
	switch {
	case s.action >= consume:
		return consumption
	case s.holder == none:
		return none
	case s.action == write:
		return mutableLoan
	}
	return sharedLoan
}

// lastConflict returns the last kind of claim that an access conflicts with.
func (s *step) lastConflict() int32 {
	if s.action == read {
		return mutableLoan
	}
	return sharedLoan
}

func (k *checker) analyse() {
	k.successors.fill(int(k.numNodes()), len(k.jumps), func(i int32) arc { return k.jumps[i] })
	k.outflows.fill(len(k.variables), len(k.flows), func(i int32) arc { return arc{k.flows[i].from, i} })
	k.sets.reset(max(len(k.variables), k.listClaims()))
	k.findFirstJoins()
	k.findHeirs()
	k.findLive()
	k.findReaching()
}

// listClaims returns how many there are.
func (k *checker) listClaims() int {
	steps := k.claimOf[:0]
	for i := range k.steps {
		if k.steps[i].claim() != none {
			steps = append(steps, int32(i))
		}
	}
	k.claims.fill(len(k.variables)*claimKinds, len(steps), func(i int32) arc {
		s := &k.steps[steps[i]]
		return arc{claimList(s.variable, s.claim()), steps[i]}
	})
	k.claimOf = filled(steps, len(k.steps), none)
	for claim, at := range k.claims.neighbours {
		k.claimOf[at] = int32(claim)
	}
	return len(steps)
}

func (k *checker) claimStep(claim int32) int32 { return k.claims.neighbours[claim] }

func (k *checker) findFirstJoins() {
	const never = math.MaxInt32
	k.scratch.fill(len(k.variables), len(k.flows), func(i int32) arc { return arc{k.flows[i].to, k.flows[i].from} })
	k.firstJoin = filled(k.firstJoin, len(k.variables), never)
	var pending []int32
	spread := func(join int32) {
		for pending = append(pending, join); len(pending) > 0; {
			v := pending[len(pending)-1]
			if pending = pending[:len(pending)-1]; k.firstJoin[v] == never {
				k.firstJoin[v], pending = k.variables[join].node, append(pending, k.scratch.at(v)...)
			}
		}
	}
	spread(caller)
	for _, s := range k.steps {
		if s.action == define && k.variables[s.variable].joins {
			spread(s.variable)
		}
	}
}

func (k *checker) isCarried(loan *step) bool {
	return k.firstJoin[loan.holder] <= k.variables[loan.variable].node
}

func (k *checker) isReturned(loan *step) bool {
	return k.firstJoin[loan.holder] == k.variables[caller].node
}

func (k *checker) heirsOf(loan *step) set { return k.heirs[k.ranks[loan.holder]] }

func (k *checker) findHeirs() {
	n := len(k.variables)
	k.scratch.fill(n, len(k.flows), func(i int32) arc { return k.flows[i].arc })
	k.ranks = k.scratch.postorder(k.ranks)
	k.scratch.fill(n, len(k.flows), func(i int32) arc { return arc{k.ranks[k.flows[i].to], k.ranks[k.flows[i].from]} })
	k.heirs = filled(k.heirs, n, empty)
	k.solve(&k.scratch, func(rank int32, heirs set) set {
		k.heirs[rank] = k.sets.with(heirs, rank)
		return k.heirs[rank]
	})
}

func (k *checker) findLive() {
	last := k.numNodes() - 1
	k.scratch.fill(int(k.numNodes()), len(k.jumps), func(i int32) arc { return arc{last - k.jumps[i].to, last - k.jumps[i].from} })
	k.live, k.needed = filled(k.live, len(k.steps), empty), filled(k.needed, len(k.steps), false)
	k.solve(&k.scratch, func(mirrored int32, live set) set {
		steps := k.stepsOf(last - mirrored)
		for i := steps.end - 1; i >= steps.start; i-- {
			switch s := &k.steps[i]; {
			case !k.variables[s.variable].kind.IsBorrow() && !k.variables[s.variable].counted, s.action == release:
			case s.action == define:
				live = k.sets.without(live, only(k.ranks[s.variable]))
			default:
				k.needed[i] = s.shared != 0 && k.sets.first(live, only(k.ranks[s.variable])) != none
				live = k.sets.with(live, k.ranks[s.variable])
			}
			k.live[i] = live
		}
		return live
	})
}

// findReaching lets an access end the loans that it conflicts with: either they are over
// already, or the mistake is reported there. Likewise only the latest consumption reaches.
func (k *checker) findReaching() {
	k.reaching = filled(k.reaching, len(k.steps), empty)
	k.solve(&k.successors, func(node int32, reaching set) set {
		steps := k.stepsOf(node)
		for i := steps.start; i < steps.end; i++ {
			s := &k.steps[i]
			k.reaching[i] = reaching
			switch s.action {
			case use:
			case read, write:
				reaching = k.sets.without(reaching, k.claimsOn(s.variable, mutableLoan, s.lastConflict()))
			default:
				reaching = k.sets.without(reaching, k.claimsOn(s.variable, consumption, sharedLoan))
			}
			if s.claim() == consumption || s.holder != none && k.isCarried(s) {
				reaching = k.sets.with(reaching, k.claimOf[i])
			}
		}
		return reaching
	})
}
