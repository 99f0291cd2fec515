package runtime

import (
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/object"
	"github.com/assay/assay/ir"
)

// A sight is something that a walk from a type may meet.
type sight uint8

const (
	counted sight = 1 << iota
	failingDestructor
	floats
	itself
)

func sightsIn(t ir.Type) sight {
	_, isComplex := t.(*ir.ComplexType)
	switch {
	case data.FormOf(t).IsCounted():
		return counted
	case data.OptionsOf(t).FailingDestructor != "":
		return failingDestructor
	case isComplex || ir.AnyFloat.Allows(t) || own.IsArray(t) && ir.AnyFloat.Allows(own.Element(t)):
		return floats
	}
	return 0
}

// A stop is a type, as the walks of one purpose see it.
type stop struct {
	t    ir.Type
	walk purpose
}

// survey finds the sights of each stop once, by Tarjan's search for strongly connected components.
type survey struct {
	c     *ir.Context
	marks map[stop]*mark
	open  []*mark
}

type mark struct {
	sights sight
	// lowest is the first place in open that the stop is known to lead to, until it is settled.
	lowest  int
	settled bool
}

// meets reports whether a walk from t may come to a sight.
func (s *survey) meets(t ir.Type, walk purpose, wanted sight) bool {
	return s.visit(stop{t, walk}).sights&wanted != 0
}

func (s *survey) visit(at stop) *mark {
	if known := s.marks[at]; known != nil {
		return known
	}
	place := len(s.open)
	m := &mark{sights: sightsIn(at.t), lowest: place}
	s.marks[at], s.open = m, append(s.open, m)
	for _, part := range s.next(at) {
		below := s.visit(stop{part, at.walk})
		if m.sights |= below.sights &^ itself; !below.settled {
			m.sights, m.lowest = m.sights|itself, min(m.lowest, below.lowest)
		}
	}
	if m.lowest == place {
		for _, member := range s.open[place:] {
			member.sights, member.settled = m.sights, true
		}
		s.open = s.open[:place]
	}
	return m
}

// next returns the parts of a type that a walk goes on to.
func (s *survey) next(at stop) []ir.Type {
	switch form := data.FormOf(at.t); {
	case at.walk == dropping && data.OptionsOf(at.t).Destructor != "",
		at.walk == copying && own.CapabilitiesOf(at.t).Copy != own.Explicit,
		at.walk == comparing && form == data.CellForm:
		return nil
	case form == data.MapForm:
		return []ir.Type{object.Entries(s.c, at.t)}
	}
	return data.Parts(at.t)
}
