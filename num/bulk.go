package num

import (
	"encoding/binary"
	"math"
	"slices"
)

// Lanes is a run of numbers, each little-endian in Size bytes. A run of just one stands for any number of equal ones.
type Lanes struct {
	Data []byte
	Size int
}

// At returns lane i, which is so many bits wide.
func (l Lanes) At(i, width int) Value {
	if len(l.Data) == l.Size {
		i = 0
	}
	return FromBytes(l.Data[i*l.Size:][:l.Size], width)
}

// A Kernel applies operations to runs of numbers. The zero Kernel is ready, and serves one goroutine.
type Kernel struct {
	// Lanes are widened to words a batch at a time, so that no loop is written for each size.
	operands [MaxArity][batch]uint64
	results  [batch]uint64
}

const batch = 256

// Apply sets the lanes of dst from start up to end to the results of o. It stops short of the first
// lane whose outcome is not [Defined], and returns how far it got. dst may be one of the operands.
func (k *Kernel) Apply(o *Operation, dst Lanes, operands []Lanes, start, end int) int {
	if o.In.Width > wordWidth || o.Out.Width > wordWidth {
		return o.applyEach(dst, operands, start, end)
	}
	for start < end {
		n := min(batch, end-start)
		for i, operand := range operands {
			operand.unpack(k.operands[i][:n], start)
		}
		done := o.applyWords(k.results[:n], k.operands[0][:n], k.operands[min(1, len(operands)-1)][:n], k.operands[len(operands)-1][:n])
		dst.pack(k.results[:done], start)
		if start += done; done < n {
			break
		}
	}
	return start
}

// Select sets the n lanes of dst, which have at most 8 bytes, to those of a where mask has 1, and else to those of b.
func (k *Kernel) Select(dst, mask, a, b Lanes, n int) {
	for start := 0; start < n; start += batch {
		results := k.results[:min(batch, n-start)]
		for i, operand := range [...]Lanes{mask, a, b} {
			operand.unpack(k.operands[i][:len(results)], start)
		}
		chosen, x, y := &k.operands[0], &k.operands[1], &k.operands[2]
		each(results, func(i int) uint64 { return y[i] ^ (x[i]^y[i])&-chosen[i] })
		dst.pack(results, start)
	}
}

// ApplyAt applies o to lane i of each operand.
func (o *Operation) ApplyAt(operands []Lanes, i int) (Value, Outcome) {
	var numbers [MaxArity]Value
	for j, operand := range operands {
		numbers[j] = operand.At(i, o.In.Width)
	}
	return o.ApplyTo(numbers[:len(operands)]...)
}

func (o *Operation) applyEach(dst Lanes, operands []Lanes, start, end int) int {
	for i := start; i < end; i++ {
		result, outcome := o.ApplyAt(operands, i)
		if outcome != Defined {
			return i
		}
		result.PutBytes(dst.Data[i*dst.Size:][:dst.Size])
	}
	return end
}

func (l Lanes) unpack(words []uint64, start int) {
	if len(l.Data) == l.Size {
		word := FromBytes(l.Data, wordWidth).low
		for i := range words {
			words[i] = word
		}
		return
	}
	data := l.Data[start*l.Size:]
	if l.Size == 4 { // the commonest size; four at a time share their bounds checks, which halves the cost
		for ; len(words) >= 4 && len(data) >= 16; words, data = words[4:], data[16:] {
			words[0], words[1] = uint64(little.Uint32(data)), uint64(little.Uint32(data[4:]))
			words[2], words[3] = uint64(little.Uint32(data[8:])), uint64(little.Uint32(data[12:]))
		}
	}
	switch l.Size {
	case 1:
		each(words, func(i int) uint64 { return uint64(data[i]) })
	case 2:
		each(words, func(i int) uint64 { return uint64(little.Uint16(data[2*i : 2*i+2])) })
	case 4:
		each(words, func(i int) uint64 { return uint64(little.Uint32(data[4*i : 4*i+4])) })
	case 8:
		each(words, func(i int) uint64 { return little.Uint64(data[8*i : 8*i+8]) })
	default:
		each(words, func(i int) uint64 { return FromBytes(data[i*l.Size:][:l.Size], wordWidth).low })
	}
}

var little = binary.LittleEndian

func (l Lanes) pack(words []uint64, start int) {
	data := l.Data[start*l.Size:]
	if l.Size == 4 {
		for ; len(words) >= 4 && len(data) >= 16; words, data = words[4:], data[16:] {
			little.PutUint64(data, words[0]|words[1]<<32)
			little.PutUint64(data[8:], words[2]|words[3]<<32)
		}
	}
	switch l.Size {
	case 1:
		for i, word := range words {
			data[i] = byte(word)
		}
	case 2:
		for i, word := range words {
			little.PutUint16(data[2*i:2*i+2], uint16(word))
		}
	case 8:
		for i, word := range words {
			little.PutUint64(data[8*i:8*i+8], word)
		}
	default:
		for i, word := range words {
			Word(word).PutBytes(data[i*l.Size:][:l.Size])
		}
	}
}

// applyWords returns how many results it gave before one that is not defined.
func (o *Operation) applyWords(results, a, b, c []uint64) int {
	if o.Flags&(NSW|NUW|Exact|NoNaN|NoInf) == 0 && o.applyPlain(results, a, b) {
		return len(results)
	}
	var outcome Outcome
	switch {
	case o.Kind <= CmpI:
		for i := range results {
			if results[i], outcome = o.applyWord(a[i], b[i]); outcome != Defined {
				return i
			}
		}
	case o.Flags&(NoNaN|NoInf) == 0 && o.goesNative():
		for i := range results {
			if results[i], outcome = o.applyNative(a[i], b[i], c[i]); outcome != Defined {
				return i
			}
		}
	default:
		for i := range results {
			var result Value
			if result, outcome = o.ApplyTo(Word(a[i]), Word(b[i]), Word(c[i])); outcome != Defined {
				return i
			}
			results[i] = result.low
		}
	}
	return len(results)
}

// goesNative reports whether Apply hands o to applyNative.
func (o *Operation) goesNative() bool {
	onBits := o.Kind == NegF || o.Kind == AbsF || o.Kind == CopySign || o.Kind == Bitcast
	return !onBits && (o.In.Format != nil || o.Out.Format != nil) && o.Rounding == NearestEven && o.In.isNative() && o.Out.isNative()
}

// applyPlain does the operations that are one instruction of the host, and reports whether o is one.
// Choosing the kind once, and not for each lane, makes them several times as fast.
func (o *Operation) applyPlain(results, a, b []uint64) bool {
	a, b = a[:len(results)], b[:len(results)]
	if o.In.Format != nil {
		return o.applyPlainFloats(results, a, b)
	}
	mask, width := Mask(o.Out.Width), o.In.Width
	var sign uint64 // flipping it turns signed order into unsigned order
	if o.Kind == MinS || o.Kind == MaxS {
		sign = mask ^ mask>>1
	}
	switch o.Kind {
	case Add:
		each(results, func(i int) uint64 { return (a[i] + b[i]) & mask })
	case Sub:
		each(results, func(i int) uint64 { return (a[i] - b[i]) & mask })
	case Mul:
		each(results, func(i int) uint64 { return a[i] * b[i] & mask })
	case And:
		each(results, func(i int) uint64 { return a[i] & b[i] })
	case Or:
		each(results, func(i int) uint64 { return a[i] | b[i] })
	case Xor:
		each(results, func(i int) uint64 { return a[i] ^ b[i] })
	case MinS, MinU:
		each(results, func(i int) uint64 { return min(a[i]^sign, b[i]^sign) ^ sign })
	case MaxS, MaxU:
		each(results, func(i int) uint64 { return max(a[i]^sign, b[i]^sign) ^ sign })
	case Shl, ShrU, ShrS:
		if slices.ContainsFunc(b, func(count uint64) bool { return count >= uint64(width) }) {
			return false
		}
		o.shiftAll(results, a, b)
	case ExtS:
		each(results, func(i int) uint64 { return uint64(SignExtend(a[i], width)) & mask })
	case CmpI:
		if o.IntPredicate.IsSigned() {
			sign = Mask(width) ^ Mask(width)>>1
		}
		less, equal, greater := Bool(o.IntPredicate.holds(-1)).low, Bool(o.IntPredicate.holds(0)).low, Bool(o.IntPredicate.holds(1)).low
		each(results, func(i int) uint64 { // without a branch, which random data would mispredict
			x, y := a[i]^sign, b[i]^sign
			return less&Bool(x < y).low | equal&Bool(x == y).low | greater&Bool(x > y).low
		})
	case ExtU, Trunc:
		each(results, func(i int) uint64 { return a[i] & mask })
	default:
		return false
	}
	return true
}

func (o *Operation) shiftAll(results, a, counts []uint64) {
	mask, width := Mask(o.In.Width), o.In.Width
	switch o.Kind {
	case Shl:
		each(results, func(i int) uint64 { return a[i] << (counts[i] % wordWidth) & mask })
	case ShrU:
		each(results, func(i int) uint64 { return a[i] >> (counts[i] % wordWidth) })
	default:
		each(results, func(i int) uint64 { return uint64(SignExtend(a[i], width)>>(counts[i]%wordWidth)) & mask })
	}
}

func (o *Operation) applyPlainFloats(results, a, b []uint64) bool {
	if o.Rounding != NearestEven || o.Kind < AddF || o.Kind > DivF && o.Kind != MaximumF && o.Kind != MinimumF {
		return false
	}
	switch kind := o.Kind; o.In.Format {
	case F32:
		nan := F32.narrow(math.NaN())
		for i := range results {
			x := basicArithmetic(kind, math.Float32frombits(uint32(a[i])), math.Float32frombits(uint32(b[i])))
			if results[i] = uint64(math.Float32bits(x)); math.IsNaN(float64(x)) {
				results[i] = nan
			}
		}
	case F64:
		nan := F64.narrow(math.NaN())
		for i := range results {
			x := basicArithmetic(kind, math.Float64frombits(a[i]), math.Float64frombits(b[i]))
			if results[i] = math.Float64bits(x); math.IsNaN(x) {
				results[i] = nan
			}
		}
	default:
		return false
	}
	return true
}

// each is inlined, and lane with it.
func each(results []uint64, lane func(i int) uint64) {
	for i := range results {
		results[i] = lane(i)
	}
}
