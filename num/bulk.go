package num

import (
	"encoding/binary"
	"math"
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

func (o *Operation) applyEach(dst Lanes, operands []Lanes, start, end int) int {
	var numbers [MaxArity]Value
	for i := start; i < end; i++ {
		for j, operand := range operands {
			numbers[j] = operand.At(i, o.In.Width)
		}
		result, outcome := o.ApplyTo(numbers[:len(operands)]...)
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
	switch data := l.Data[start*l.Size:]; l.Size {
	case 1:
		for i, b := range data[:len(words)] {
			words[i] = uint64(b)
		}
	case 4:
		for i := range words {
			words[i] = uint64(binary.LittleEndian.Uint32(data[4*i : 4*i+4]))
		}
	case 8:
		for i := range words {
			words[i] = binary.LittleEndian.Uint64(data[8*i : 8*i+8])
		}
	default:
		for i := range words {
			words[i] = FromBytes(data[i*l.Size:][:l.Size], wordWidth).low
		}
	}
}

func (l Lanes) pack(words []uint64, start int) {
	switch data := l.Data[start*l.Size:]; l.Size {
	case 1:
		for i, word := range words {
			data[i] = byte(word)
		}
	case 4:
		for i, word := range words {
			binary.LittleEndian.PutUint32(data[4*i:4*i+4], uint32(word))
		}
	case 8:
		for i, word := range words {
			binary.LittleEndian.PutUint64(data[8*i:8*i+8], word)
		}
	default:
		for i, word := range words {
			Word(word).PutBytes(data[i*l.Size:][:l.Size])
		}
	}
}

// applyWords returns how many results it gave before one that is not defined.
func (o *Operation) applyWords(results, a, b, c []uint64) int {
	if o.Flags&(NSW|NUW|NoNaN|NoInf) == 0 && o.applyPlain(results, a, b) {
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

// applyPlain does the operations that are one instruction of the host, and reports whether o is one.
// Choosing the kind once, and not for each lane, makes them several times as fast.
func (o *Operation) applyPlain(results, a, b []uint64) bool {
	a, b = a[:len(results)], b[:len(results)]
	switch mask := Mask(o.Out.Width); {
	case o.Kind == Add:
		each(results, func(i int) uint64 { return (a[i] + b[i]) & mask })
	case o.Kind == Sub:
		each(results, func(i int) uint64 { return (a[i] - b[i]) & mask })
	case o.Kind == Mul:
		each(results, func(i int) uint64 { return a[i] * b[i] & mask })
	case o.Kind == And:
		each(results, func(i int) uint64 { return a[i] & b[i] })
	case o.Kind == Or:
		each(results, func(i int) uint64 { return a[i] | b[i] })
	case o.Kind == Xor:
		each(results, func(i int) uint64 { return a[i] ^ b[i] })
	case o.Kind < AddF || o.Kind > DivF || o.Rounding != NearestEven:
		return false
	case o.In.Format == F32:
		nan := F32.narrow(math.NaN())
		for i := range results {
			x := basicArithmetic(o.Kind, math.Float32frombits(uint32(a[i])), math.Float32frombits(uint32(b[i])))
			if results[i] = uint64(math.Float32bits(x)); math.IsNaN(float64(x)) {
				results[i] = nan
			}
		}
	case o.In.Format == F64:
		nan := F64.narrow(math.NaN())
		for i := range results {
			x := basicArithmetic(o.Kind, math.Float64frombits(a[i]), math.Float64frombits(b[i]))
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
