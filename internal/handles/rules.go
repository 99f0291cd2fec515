package handles

import (
	"cmp"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

type verdicts struct {
	found diag.List
	// lent has, by claimList, the heirs of all the loans that are neither carried nor blamed.
	lent []set
	// blamed has, by step, the loans that an error has named. A branch has steps for
	// each of its successors, so other blame goes to the op and the variable.
	blamed   []bool
	blamedOp map[blame]bool
}

type blame struct {
	op       *ir.Op
	variable int32
	role     role
}

type role uint8

const (
	asAccess role = iota
	asConsumption
)

// firstBlame reports whether this is the first error that an op takes part in.
func (v *verdicts) firstBlame(b blame) bool {
	if v.blamedOp == nil {
		v.blamedOp = map[blame]bool{}
	}
	first := !v.blamedOp[b]
	v.blamedOp[b] = true
	return first
}

func (k *checker) judge() diag.List {
	k.found, k.blamedOp = nil, nil
	k.gatherAllLoans()
	var suspects []int32
	for at := range int32(len(k.steps)) {
		if s := &k.steps[at]; s.accesses() && (k.isLent(at) || k.sets.first(k.reaching[at], k.claimsOn(s.variable, consumption, s.lastConflict())) != none) {
			suspects = append(suspects, at)
		}
	}
	// Of the ops that one mistake makes wrong, the first in the source gets the error.
	slices.SortStableFunc(suspects, func(a, b int32) int { return cmp.Compare(k.steps[a].op.Pos(), k.steps[b].op.Pos()) })
	for _, at := range suspects {
		if len(k.found) <= maxErrors && k.checkOwned(at) {
			k.checkLoans(at)
		}
	}
	if k.checkScopes(); k.paths != nil && len(k.found) == 0 {
		k.checkLinear()
	}
	return k.found
}

func (k *checker) gatherAllLoans() {
	k.blamed, k.lent = filled(k.blamed, len(k.steps), false), filled(k.lent, int(k.claims.size()), empty)
	for variable := range int32(len(k.variables)) {
		k.gatherLoans(variable)
	}
}

func (k *checker) gatherLoans(variable int32) {
	for list := claimList(variable, mutableLoan); list <= claimList(variable, sharedLoan); list++ {
		k.lent[list] = empty
		for _, at := range k.claims.at(list) {
			if loan := &k.steps[at]; !k.blamed[at] && !k.isCarried(loan) {
				k.lent[list] = k.sets.union(k.lent[list], k.heirsOf(loan))
			}
		}
	}
}

// isLent reports whether an access conflicts with a loan that is not carried.
func (k *checker) isLent(at int32) bool {
	access := &k.steps[at]
	lent := k.lent[claimList(access.variable, mutableLoan) : claimList(access.variable, access.lastConflict())+1]
	return slices.ContainsFunc(lent, func(heirs set) bool { return k.sets.common(heirs, k.live[at]) != none })
}

// checkOwned reports whether no path consumes an owner ahead of an access to it.
func (k *checker) checkOwned(at int32) bool {
	access := &k.steps[at]
	claims := k.claimsOn(access.variable, consumption, consumption)
	claim := k.sets.first(k.reaching[at], claims)
	// A variable may be set again once it is taken, but not once it is dropped.
	for claim != none && access.action == refill && !own.IsDrop(k.steps[k.claimStep(claim)].op) {
		claim = k.sets.first(k.reaching[at], span{claim + 1, claims.end})
	}
	if claim == none || access.action == release {
		return true
	}
	consumed := k.claimStep(claim)
	if k.firstBlame(blame{k.steps[consumed].op, access.variable, asConsumption}) && k.firstBlame(blame{access.op, access.variable, asAccess}) {
		k.found = append(k.found, k.useAfterConsumption(at, consumed))
	}
	return false
}

// checkLoans reports the first loan in force that an access conflicts with, and blames them all.
func (k *checker) checkLoans(at int32) {
	access := &k.steps[at]
	loans, broken := k.claimsOn(access.variable, mutableLoan, access.lastConflict()), int32(none)
	consider := func(claim int32) {
		if loan := k.claimStep(claim); !k.blamed[loan] && k.heirAt(at, &k.steps[loan]) != none {
			if k.blamed[loan] = true; broken == none || loan < broken {
				broken = loan
			}
		}
	}
	for claim := k.sets.first(k.reaching[at], loans); claim != none; claim = k.sets.first(k.reaching[at], span{claim + 1, loans.end}) {
		consider(claim)
	}
	if k.isLent(at) {
		for claim := loans.start; claim < loans.end; claim++ {
			if !k.isCarried(&k.steps[k.claimStep(claim)]) {
				consider(claim)
			}
		}
		k.gatherLoans(access.variable)
	}
	if broken != none && k.firstBlame(blame{access.op, access.variable, asAccess}) {
		k.found = append(k.found, k.conflict(at, broken))
	}
}

// heirAt returns the rank of an heir that keeps a loan in force at a step, or none.
//
// As in Rust, a loan that is returned on one path lasts on all of them. If its
// lender is an owner, the mistake is to return it, and checkScopes reports that.
func (k *checker) heirAt(at int32, loan *step) int32 {
	heir := k.sets.common(k.heirsOf(loan), k.live[at])
	if heir == none && k.isReturned(loan) && k.variables[loan.variable].kind != own.Owner {
		return k.ranks[caller]
	}
	return heir
}

// checkScopes finds the borrows that are passed out of their owner's scope, which is
// the only way for one to outlive it. Of the owners that a borrow may be of, the one
// defined last has the scope that ends first, so that is the only one to follow it.
func (k *checker) checkScopes() {
	followed := filled(k.stale, len(k.variables), false)
	var pending []int32
	for _, s := range slices.Backward(k.steps) {
		owner := &k.variables[s.variable]
		if s.action != define || owner.kind != own.Owner || len(k.found) > maxErrors {
			continue
		}
		var escape *flow
		var escaped int32
		loans := k.claimsOn(s.variable, mutableLoan, sharedLoan)
		for _, loan := range k.claims.neighbours[loans.start:loans.end] {
			if k.blamed[loan] {
				continue
			}
			for pending = append(pending, k.steps[loan].holder); len(pending) > 0; {
				borrow := pending[len(pending)-1]
				if pending = pending[:len(pending)-1]; followed[borrow] {
					continue
				}
				followed[borrow] = true
				for _, i := range k.outflows.at(borrow) {
					if f := &k.flows[i]; !f.exit.endsScopeOf(owner.value) {
						pending = append(pending, f.to)
					} else if escape == nil || f.exit.op.Pos() < escape.exit.op.Pos() {
						escape, escaped = f, loan
					}
				}
			}
		}
		if escape != nil {
			k.found = append(k.found, k.dangling(escaped, escape))
		}
	}
}
