package data

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

// A search looks through all that the values of a type can reach, for a part that it refuses.
type search struct {
	// refusal says what is wrong with a type itself, or is "".
	refusal func(ir.Type) string
	// opaque is a form that the search does not enter.
	opaque Form
	memo   ir.TypeMemo[finding]
}

// A finding is a refused part, with the way to it. The zero value is that there is none.
type finding struct {
	part      ir.Type
	path, why string
}

func (f finding) String() string {
	if f.path == "" {
		return "it " + f.why
	}
	return fmt.Sprintf("its part %s, which is %v, %s", f.path, f.part, f.why)
}

// in returns the nearest refused part of t.
func (s *search) in(t ir.Type) (found finding, refused bool) {
	if instance, ok := t.(*ir.DialectType); ok {
		found = s.memo.Of(instance, func(*ir.Context, *ir.DialectType) finding { return s.breadthFirst(t) })
	} else {
		found = s.breadthFirst(t)
	}
	return found, found.part != nil
}

// An arrival says which part of which type led to another.
type arrival struct {
	whole ir.Type
	part  int
}

func (s *search) breadthFirst(root ir.Type) finding {
	arrivals := map[ir.Type]arrival{root: {}}
	for queue := []ir.Type{root}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if why := s.refusal(t); why != "" {
			return finding{t, pathTo(t, arrivals), why}
		}
		if FormOf(t) == s.opaque {
			continue
		}
		for i, part := range Parts(t) {
			if _, seen := arrivals[part]; !seen {
				arrivals[part], queue = arrival{t, i}, append(queue, part)
			}
		}
	}
	return finding{}
}

func pathTo(t ir.Type, arrivals map[ir.Type]arrival) string {
	var steps []string
	for from := arrivals[t]; from.whole != nil; from = arrivals[from.whole] {
		steps = append(steps, from.step())
	}
	slices.Reverse(steps)
	return strings.Join(steps, "")
}

func (a arrival) step() string {
	switch FormOf(a.whole) {
	case StructForm:
		return "." + Names(a.whole)[a.part]
	case TupleForm:
		return fmt.Sprint(".", a.part)
	case EnumForm:
		arms, place := Arms(a.whole), a.part
		for ; place >= len(arms[0].Payload); arms = arms[1:] {
			place -= len(arms[0].Payload)
		}
		return fmt.Sprintf(".%s.%d", arms[0].Name, place)
	case ListForm:
		return "[]"
	case MapForm:
		return []string{"[key]", "[]"}[a.part]
	default:
		return ".*"
	}
}
