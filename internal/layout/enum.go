package layout

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/ir"
)

// Encoding is how an enum tells its arms apart.
type Encoding uint8

// The encodings.
const (
	// Tagged enums have the position of their arm in their first part, which is an i8, an i16 or an i32.
	Tagged Encoding = iota
	// Sole enums have no arm to tell from another, and are their payload.
	Sole
	// Nullable enums are the one pointer in the payload of their Full arm, or a sentinel for each other arm.
	Nullable
)

// mostEmptyArms is how many arms of one enum may be sentinels.
const mostEmptyArms = 2

// Enum is what the layout of an enum has besides its parts.
type Enum struct {
	Encoding Encoding
	// Arms has each payload as a record, which starts at the offset Union.
	Arms  []*Layout
	Union int64
	// Full is the arm whose payload is the whole of an enum that is not Tagged.
	Full int

	firstSentinel int64
}

// Sentinel returns the number of the pointer that stands for an arm of a Nullable enum, other than the Full one.
func (e *Enum) Sentinel(arm int) int64 {
	if arm > e.Full {
		arm--
	}
	return e.firstSentinel + int64(arm)
}

func enum(c *ir.Context, arms []data.Arm) *Layout {
	e := &Enum{Arms: make([]*Layout, len(arms))}
	full, filled := &Layout{Alignment: 1}, 0
	for i, arm := range arms {
		if e.Arms[i] = Record(c, arm.Payload); e.Arms[i] == nil {
			return nil
		}
		if e.Arms[i].Size > 0 {
			e.Full, full, filled = i, e.Arms[i], filled+1
		}
	}
	l := &Layout{Size: full.Size, Alignment: full.Alignment, Parts: full.Parts, Enum: e}
	switch empty := int64(len(arms) - 1); {
	case empty <= 0:
		e.Encoding, l.spare = Sole, full.spare
	case filled == 1 && empty <= min(mostEmptyArms, full.spare):
		e.Encoding, e.firstSentinel, l.spare = Nullable, mem.Sentinels-full.spare, full.spare-empty
	default:
		return tagged(c, e)
	}
	return l
}

func tagged(c *ir.Context, e *Enum) *Layout {
	width := 8
	for width < 32 && len(e.Arms) > 1<<width {
		width *= 2
	}
	l := scalar(c, c.IntegerType(width))
	size, alignment := int64(0), int64(1)
	for _, arm := range e.Arms {
		size, alignment = max(size, arm.Size), max(alignment, arm.Alignment)
	}
	e.Union, l.Enum, l.Alignment = RoundUp(l.Size, alignment), e, max(l.Alignment, alignment)
	l.Size = RoundUp(e.Union+size, l.Alignment)

	var scalars []Part
	for _, arm := range e.Arms {
		scalars = appendAt(scalars, arm.Parts, e.Union)
	}
	l.Parts = appendUnion(c, l.Parts, scalars)
	return l
}

// appendUnion covers the scalars of all arms with parts that do not overlap, so that an enum
// is loaded and stored without a look at its tag. A part begins wherever a scalar does.
// So no two fields of one arm share a part, and poison in one stays out of the other.
func appendUnion(c *ir.Context, parts, scalars []Part) []Part {
	slices.SortStableFunc(scalars, func(a, b Part) int { return cmp.Compare(a.Offset, b.Offset) })
	for reach := int64(0); len(scalars) > 0; {
		part := scalars[0]
		alike, pointer := reach <= part.Offset, false
		for ; len(scalars) > 0 && scalars[0].Offset == part.Offset; scalars = scalars[1:] {
			next := scalars[0]
			alike, pointer, reach = alike && next.Type == part.Type, pointer || mem.IsPtr(next.Type), max(reach, next.Offset+next.Size)
		}
		size := reach - part.Offset
		if len(scalars) > 0 {
			size = min(size, scalars[0].Offset-part.Offset)
		}
		switch {
		case alike && size == part.Size:
			parts = append(parts, part)
		case pointer && size == c.Target().PointerSize():
			// LLVM follows a pointer less well once it has been an integer.
			parts = append(parts, Part{mem.Ptr(c), part.Offset, size})
		default:
			parts = appendIntegers(c, parts, part.Offset, size)
		}
	}
	return parts
}

// appendIntegers covers some bytes exactly, with integers whose sizes are powers of two.
func appendIntegers(c *ir.Context, parts []Part, offset, size int64) []Part {
	for size > 0 {
		piece := min(size&-size, ir.MaxIntegerWidth/16+1)
		parts = append(parts, Part{c.IntegerType(int(8 * piece)), offset, piece})
		offset, size = offset+piece, size-piece
	}
	return parts
}

// Covering returns the parts that hold a scalar of a Tagged enum's payload, and the place of the first.
// That one starts where the scalar does.
func (l *Layout) Covering(scalar Part) (first int, parts []Part) {
	place := func(offset int64) int {
		i, _ := slices.BinarySearchFunc(l.Parts, l.Enum.Union+offset, func(p Part, at int64) int { return cmp.Compare(p.Offset, at) })
		return i
	}
	first = place(scalar.Offset)
	return first, l.Parts[first:place(scalar.Offset+scalar.Size)]
}
