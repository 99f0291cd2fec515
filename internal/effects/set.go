package effects

import (
	"iter"
	"math/bits"
	"strings"

	"github.com/assay/assay/ir"
)

// Location is where memory lives.
type Location uint8

// The locations.
const (
	Host Location = iota
	Device
	Unified
)

var locationNames = [...]string{Host: "host", Device: "device", Unified: "unified"}

func (l Location) String() string { return locationNames[l] }

// LocationOf takes any memory space but the default one and "unified" for a device's.
func LocationOf(t *ir.MemRefType) Location {
	switch space := t.MemorySpace().(type) {
	case nil:
		return Host
	case *ir.StringAttr:
		if space.Text() == Unified.String() {
			return Unified
		}
	}
	return Device
}

// Set is a set of effects. The empty set is that of a pure function.
type Set uint16

// The effects. The first four have a bit for each Location.
const (
	Read Set = everywhere << (iota * len(locationNames))
	Write
	Alloc
	Free

	IO Set = 1 << (4*len(locationNames) + iota - 4)
	// Trap is a defined abort.
	Trap
	// Unknown stands for any effect at all.
	Unknown
	// MayNotReturn is a loop or a recursion that is not known to end. No declaration need list it.
	MayNotReturn
)

const (
	everywhere = 1<<len(locationNames) - 1
	onMemory   = Read | Write | Alloc | Free
	onHost     = onMemory / everywhere
	declarable = onMemory | IO | Trap
)

var kinds = [...]struct {
	set  Set
	name string
}{
	{Read, "read"}, {Write, "write"}, {Alloc, "alloc"}, {Free, "free"}, {IO, "io"}, {Trap, "trap"},
	{Unknown, "unknown"}, {MayNotReturn, "may-not-return"},
}

// On returns the effects of s that fall on memory at a location.
func (s Set) On(l Location) Set { return s & (onHost << l) }

// Has reports whether s has any effect of other.
func (s Set) Has(other Set) bool { return s&other != 0 }

// ChangesState reports whether s may write, free or do io.
func (s Set) ChangesState() bool { return s.Has(Write | Free | IO | Unknown) }

// ReadsState reports whether s may read memory that can change.
func (s Set) ReadsState() bool { return s.Has(Read | Unknown) }

// Names spells the effects as a declaration does: "write:host", or "write" for all locations.
func (s Set) Names() []string {
	var names []string
	for _, kind := range kinds {
		if s&kind.set == kind.set {
			names = append(names, kind.name)
			continue
		}
		for l, location := range locationNames {
			if s.On(Location(l)).Has(kind.set) {
				names = append(names, kind.name+":"+location)
			}
		}
	}
	return names
}

// String lists the Names, or is "none".
func (s Set) String() string {
	if s == 0 {
		return "none"
	}
	return strings.Join(s.Names(), ", ")
}

// kindsOf returns the reads, writes and frees that a definition states, at every location.
func kindsOf(effects ir.Effects) Set {
	return when(effects&ir.Reads != 0, Read) | when(effects&ir.Writes != 0, Write) | when(effects&ir.Frees != 0, Free)
}

func when[Bits Set | usage](condition bool, value Bits) Bits {
	if condition {
		return value
	}
	return 0
}

// locationOf takes a reference that is no memref, such as a handle, to be on the host.
func locationOf(v *ir.Value) Location {
	if t, ok := v.Type().(*ir.MemRefType); ok {
		return LocationOf(t)
	}
	return Host
}

// usage is what is done to some memory: a Set, and the facts below.
type usage uint64

const (
	// external is running code, or consuming an owner, from outside what is analysed.
	external usage = 1 << (16 + iota)
	// kept memory may be reached later by ways that are not followed.
	kept
	// changed is a write or a free that is no guess about which function is called.
	changed

	// Each of the top bits says that one result refers to the memory. The last results share a bit.
	firstResult usage = 1 << 32
	anyResult         = ^(firstResult - 1)
	lastResult        = 31
)

func resultBit(i int) usage { return firstResult << min(i, lastResult) }

func (u usage) effects() Set { return Set(u) }

// bits visits each bit of u.
func (u usage) bits() iter.Seq[usage] {
	return func(yield func(usage) bool) {
		for rest := u; rest != 0 && yield(rest&-rest); {
			rest &= rest - 1
		}
	}
}

func resultOf(bit usage) int { return bits.TrailingZeros64(uint64(bit / firstResult)) }
