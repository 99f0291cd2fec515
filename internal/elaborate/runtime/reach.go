package runtime

import (
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/object"
	"github.com/assay/assay/ir"
)

// A goal is what to look for among the types that a walk meets.
type goal struct {
	walk purpose
	// again asks for the type at which the walk began.
	again bool
}

// The goals that are not a cycle.
var (
	counted           = goal{walk: freezing}
	failingDestructor = goal{walk: dropping}
)

func itselfBy(walk purpose) goal { return goal{walk, true} }

type search struct {
	from ir.Type
	goal
}

func (s search) finds(t ir.Type) bool {
	switch s.goal {
	case counted:
		return data.FormOf(t).IsCounted()
	case failingDestructor:
		return data.OptionsOf(t).FailingDestructor != ""
	}
	return t == s.from
}

func (l *library) reaches(t ir.Type, g goal) bool {
	s := search{t, g}
	found, known := l.reached[s]
	if !known {
		found = !g.again && s.finds(t) || l.searchBelow(s)
		l.reached[s] = found
	}
	return found
}

func (l *library) searchBelow(s search) bool {
	seen := map[ir.Type]bool{}
	for queue := []ir.Type{s.from}; len(queue) > 0; queue = queue[1:] {
		parts := l.visited(queue[0], s.walk)
		if slices.ContainsFunc(parts, s.finds) {
			return true
		}
		for _, part := range parts {
			if !seen[part] {
				seen[part], queue = true, append(queue, part)
			}
		}
	}
	return false
}

// visited returns the parts of t that a walk goes on to.
func (l *library) visited(t ir.Type, walk purpose) []ir.Type {
	switch form := data.FormOf(t); {
	case walk == dropping && data.OptionsOf(t).Destructor != "",
		walk == copying && own.CapabilitiesOf(t).Copy != own.Explicit,
		walk == comparing && form == data.CellForm:
		return nil
	case form == data.MapForm:
		return []ir.Type{object.Entries(l.c, t)}
	}
	return data.Parts(t)
}
