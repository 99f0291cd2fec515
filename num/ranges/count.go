package ranges

import (
	"math/bits"

	"github.com/assay/assay/num"
)

// countBits computes LeadingZeros, TrailingZeros or PopCount, at any width.
func countBits(kind num.Kind, a *Range) unsigned {
	width := a.size()
	shortest, longest := bits.Len64(a.u.lo), bits.Len64(a.u.hi)
	above := max(int(a.unsignedLength)-wordWidth, 0) // bits that may be set beyond the low word
	if above > 0 {
		longest = wordWidth + above
	}
	var least, most int
	switch kind {
	case num.LeadingZeros:
		least, most = width-longest, width-shortest
	case num.TrailingZeros:
		least, most = a.known.trailingZeros(), width
		if a.u.lo > 0 {
			most = min(bits.TrailingZeros64(a.known.ones), bits.Len64(a.u.hi)-1)
		}
	default:
		least = max(bits.OnesCount64(a.known.ones), min(shortest, 1))
		most = min(width, wordWidth) - bits.OnesCount64(a.known.zeros) + above
	}
	return unsigned{uint64(least), uint64(most)}
}

// counted narrows the operand, of up to 64 bits, of which r is a count.
func counted(kind num.Kind, r, a *Range) Range {
	mask := num.Mask(a.size())
	switch kind {
	case num.LeadingZeros:
		return a.withinUnsigned(unsigned{mask>>r.u.hi ^ mask>>r.u.hi>>1, mask >> r.u.lo})
	case num.TrailingZeros:
		k := lowZeros(int(r.u.lo))
		if r.u.length() == 0 {
			k.ones = 1 << r.u.lo
		}
		x := a.withBits(k)
		if r.u.hi < uint64(a.width) {
			x = x.without(0)
		}
		return x
	default:
		return a.withinUnsigned(unsigned{num.Mask(int(r.u.lo)), mask &^ (mask >> r.u.hi)})
	}
}
