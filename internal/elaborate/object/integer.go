package object

import (
	"math/big"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// limbSize is the bytes in one limb of an integer.
const limbSize = 8

// Tagged returns the word that holds n, if n is small enough to need no object.
func Tagged(target ir.Target, n *big.Int) (word int64, small bool) {
	return n.Int64()<<1 | 1, num.SignedBitLen(n) < target.IndexWidth()
}

// TaggedConstant is [Tagged] for a constant of !data.integer. It does not read one that is clearly too long.
func TaggedConstant(target ir.Target, constant ir.Attr) (word int64, small bool) {
	if len(constant.(*ir.StringAttr).Text()) > len("-9223372036854775808") {
		return 0, false
	}
	return Tagged(target, data.IntegerValue(constant))
}

// Untagged undoes [Tagged]. An even word is the address of an object.
func Untagged(target ir.Target, word uint64) (n *big.Int, small bool) {
	return big.NewInt(num.SignExtend(word, target.IndexWidth()) >> 1), word&1 != 0
}

// Limbs returns the bytes of n in two's complement, the lowest first, in the fewest limbs that hold it.
func Limbs(n *big.Int) []byte {
	bytes := make([]byte, (num.SignedBitLen(n)+63)/64*limbSize)
	num.FromBig(n, 8*len(bytes)).PutBytes(bytes)
	return bytes
}

// FromLimbs undoes [Limbs].
func FromLimbs(bytes []byte) *big.Int {
	return num.FromBytes(bytes, 8*len(bytes)).Signed(8 * len(bytes))
}
