// Package num is Assay's arithmetic: integers of any width and every float
// format of MLIR, bit-exact on every host.
//
// A [Value] is only a bit pattern. An [Operation] says how to read its operands
// and what to compute, and is the one description of an arithmetic op that the
// interpreter, the folder and the emitter share.
package num

import (
	"math/big"
	"math/bits"
	"slices"
	"strconv"
)

// wordWidth is the widest pattern that needs no allocation.
const wordWidth = 64

// A Value is an immutable bit pattern of any width, zero-extended. The zero
// Value has no bit set. Compare values with [Value.Equal].
type Value struct {
	low  uint64
	wide *big.Int // the whole pattern, only when it does not fit in low
}

// Mask returns a word with its low width bits set, for widths 0 to 64.
func Mask(width int) uint64 { return ^uint64(0) >> uint(wordWidth-width) }

// SignExtend reads the low width bits as two's complement, for widths 0 to 64.
func SignExtend(bits uint64, width int) int64 {
	spare := uint(wordWidth - width)
	return int64(bits<<spare) >> spare
}

// Word returns the pattern with the given low 64 bits.
func Word(bits uint64) Value { return Value{low: bits} }

// Bool returns the i1 pattern for b.
func Bool(b bool) Value {
	if b {
		return Word(1)
	}
	return Word(0)
}

// FromWide adopts x, which must not be negative and must not change afterwards.
func FromWide(x *big.Int) Value {
	if x.IsUint64() {
		return Word(x.Uint64())
	}
	words := x.Bits()
	low := uint64(words[0])
	if bits.UintSize < wordWidth {
		low |= uint64(words[1]) << 32
	}
	return Value{low: low, wide: x}
}

// FromBig returns x modulo 2^width. It keeps no reference to x.
func FromBig(x *big.Int, width int) Value {
	if x.IsInt64() && (width <= wordWidth || x.Sign() >= 0) {
		return FromInt64(x.Int64(), width)
	}
	return wrap(new(big.Int).Set(x), width)
}

// FromInt64 returns x modulo 2^width.
func FromInt64(x int64, width int) Value {
	if width > wordWidth && x < 0 {
		return wrap(big.NewInt(x), width)
	}
	return Word(uint64(x) & Mask(min(width, wordWidth)))
}

// FromBytes returns the low width bits of a little-endian number.
func FromBytes(littleEndian []byte, width int) Value {
	if width > wordWidth {
		bigEndian := slices.Clone(littleEndian)
		slices.Reverse(bigEndian)
		return wrap(new(big.Int).SetBytes(bigEndian), width)
	}
	var word uint64
	for i, b := range littleEndian[:min(len(littleEndian), wordWidth/8)] {
		word |= uint64(b) << (8 * i)
	}
	return Word(word & Mask(width))
}

// wrap reduces x modulo 2^width in place, and adopts it.
func wrap(x *big.Int, width int) Value {
	negative := x.Sign() < 0
	if !negative && x.BitLen() <= width {
		return FromWide(x)
	}
	words, n := x.Bits(), (width+bits.UintSize-1)/bits.UintSize
	words = append(words, make([]big.Word, max(0, n-len(words)))...)[:n]
	for i, borrow := 0, uint(0); negative && i < n; i++ {
		var word uint
		word, borrow = bits.Sub(0, uint(words[i]), borrow)
		words[i] = big.Word(word)
	}
	if n > 0 {
		words[n-1] &= ^big.Word(0) >> (n*bits.UintSize - width)
	}
	return FromWide(x.SetBits(words))
}

func powerOfTwo(n int) *big.Int { return new(big.Int).SetBit(new(big.Int), n, 1) }

// Bits returns the low 64 bits.
func (v Value) Bits() uint64 { return v.low }

// Wide returns the pattern if it does not fit in 64 bits, and otherwise nil.
// The caller must not change it.
func (v Value) Wide() *big.Int { return v.wide }

// Unsigned returns the pattern as a new, non-negative number.
func (v Value) Unsigned() *big.Int {
	if v.wide != nil {
		return new(big.Int).Set(v.wide)
	}
	return new(big.Int).SetUint64(v.low)
}

// read is Unsigned without the copy, so the caller must not change it.
func (v Value) read() *big.Int {
	if v.wide != nil {
		return v.wide
	}
	return v.Unsigned()
}

// Signed returns the pattern as a new number, read as two's complement.
func (v Value) Signed(width int) *big.Int {
	x := v.Unsigned()
	if v.IsNegative(width) {
		x.Sub(x, powerOfTwo(width))
	}
	return x
}

// Int64 returns the low 64 bits of the pattern read as two's complement.
func (v Value) Int64(width int) int64 { return SignExtend(v.low, min(width, wordWidth)) }

// IsNegative reports whether the top bit of a pattern of that width is set.
func (v Value) IsNegative(width int) bool {
	if v.wide != nil {
		return width > 0 && v.wide.Bit(width-1) != 0
	}
	return width > 0 && v.low>>uint(width-1)&1 != 0
}

// IsZero reports whether no bit is set.
func (v Value) IsZero() bool { return v.low == 0 && v.wide == nil }

// Equal reports whether two patterns have the same bits.
func (v Value) Equal(other Value) bool {
	if v.wide == nil || other.wide == nil {
		return v == other
	}
	return v.wide.Cmp(other.wide) == 0
}

// PutBytes fills dst with the low len(dst) bytes of the pattern, little-endian.
func (v Value) PutBytes(dst []byte) {
	if v.wide == nil {
		word := v.low
		for i := range dst {
			dst[i] = byte(word)
			word >>= 8
		}
		return
	}
	littleEndian := v.wide.Bytes()
	slices.Reverse(littleEndian)
	clear(dst[copy(dst, littleEndian):])
}

// AppendDecimal appends the pattern as a decimal integer.
func (v Value) AppendDecimal(dst []byte, width int, signed bool) []byte {
	switch {
	case signed && width <= wordWidth:
		return strconv.AppendInt(dst, v.Int64(width), 10)
	case v.wide == nil:
		return strconv.AppendUint(dst, v.low, 10)
	case signed:
		return v.Signed(width).Append(dst, 10)
	default:
		return v.wide.Append(dst, 10)
	}
}

// SignedBitLen returns the fewest bits that hold x in two's complement.
func SignedBitLen(x *big.Int) int {
	if x.Sign() < 0 {
		x = new(big.Int).Not(x)
	}
	return x.BitLen() + 1
}
