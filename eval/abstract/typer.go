package abstract

import (
	"context"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// A Summary says what the boxes that a call gives may hold, and whether it returns at all.
type Summary func(callee *ir.Op, arguments []*TypeSet) (results []*TypeSet, returns bool)

// Typer finds what the boxes of one function after another hold. It serves one goroutine.
type Typer struct{ machine }

// NewTyper returns a typer for a valid module whose overloads are resolved. A summary must not use the same typer.
func NewTyper(c *ir.Context, symbols *ir.Symbols, sets *TypeSets, summary Summary) *Typer {
	t := &Typer{newMachine(c, symbols, Options{})}
	t.boxes = &boxes{sets: sets, returns: summary}
	return t
}

// Typing is what holds in every run of a function on some types of arguments. Its lists
// have a set for each argument or result, which is nil for one that is no box.
type Typing struct {
	// Holds has what each box holds where it is defined, and all that each variable is set to.
	// It may leave out those of which nothing is known, and leaves out those that no run reaches.
	Holds map[*ir.Value]*TypeSet
	// Passes has what each call that may run passes.
	Passes map[*ir.Op][]*TypeSet
	// Decided has the values of type i1 that are always the same, other than constants.
	Decided map[*ir.Value]bool
	// Results has what the function gives, if it Returns.
	Results []*TypeSet
	Returns bool
}

// Function analyses a func.func that has a body.
func (t *Typer) Function(ctx context.Context, fn *ir.Op, arguments []*TypeSet) *Typing {
	t.boxes.arguments = arguments
	t.boxes.survey(fn)
	returned := t.analyse(ctx, fn, nil, policy{equalities: true, calls: true, spare: 1 << 14, earnings: 32})
	found := &Typing{
		Holds: map[*ir.Value]*TypeSet{}, Passes: map[*ir.Op][]*TypeSet{}, Decided: map[*ir.Value]bool{},
		Results: make([]*TypeSet, len(resultRanges(fn, returned))), Returns: returned.live || t.dry,
	}
	if returned.live {
		found.Results = typeSetsOf(returned.values)
	}
	for _, h := range t.found.holdings {
		if earlier, met := found.Holds[h.value]; met {
			h.holds = h.holds.Join(earlier)
		}
		found.Holds[h.value] = h.holds
	}
	for _, call := range t.found.calls {
		found.Passes[call.op] = typeSetsOf(call.arguments)
	}
	for _, e := range t.found.equalities {
		if e.other == nil && e.user == nil && e.value.Type() == ir.I1 {
			found.Decided[e.value] = ranges.Constant(1, e.constant) == always
		}
	}
	return found
}
