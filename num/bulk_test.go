package num

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestKernelEqualsApply(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.SampledFrom([]int{0, 1, 7, 8, 16, 24, 32, 33, 64, 100}).Draw(t, "width")
		format := rapid.SampledFrom([]*Format{F16, F32, F64, F8E4M3FN}).Draw(t, "format")
		all := slices.Concat(integerOperations(width, 32), floatOperations(format, F32, Type{Width: width + 1}), []Operation{{Kind: Bitcast, In: format.Type(), Out: Type{Width: format.Width}}})
		for _, kind := range []Kind{FMA, NegF, AbsF, CopySign} {
			all = append(all, *on(kind, format.Type()))
		}
		pool := rapid.SliceOfN(patterns(128), 8, 8).Draw(t, "numbers")
		floats := rapid.SliceOfN(scalars(format.Type()), 8, 8).Draw(t, "floats")
		count, splat := rapid.SampledFrom([]int{1, 5, batch + 3}).Draw(t, "count"), rapid.IntRange(0, 3).Draw(t, "splat")
		promise := rapid.SampledFrom([]Flags{0, 0, NoNaN, NoInf}).Draw(t, "promise")
		for _, o := range all {
			numbers := pool
			if o.In.Format != nil {
				numbers, o.Flags = floats, promise
			}
			checkKernel(t, &o, numbers, count, splat)
		}
	})
}

func checkKernel(t fataler, o *Operation, numbers []Value, count, splat int) {
	room := func(t Type, n int) Lanes {
		size := max(1, (t.Width+7)/8)
		return Lanes{make([]byte, n*size), size}
	}
	operands := make([]Lanes, o.Kind.Arity())
	for i := range operands {
		n := count
		if i == splat {
			n = 1
		}
		operands[i] = room(o.In, n)
		for j := range n {
			FromBig(numbers[(j+i*(1+j/8))%8].Unsigned(), o.In.Width).PutBytes(operands[i].Data[j*operands[i].Size:][:operands[i].Size])
		}
	}
	var k Kernel
	dst := room(o.Out, count)
	for i, stop := 0, -1; i < count; i++ {
		if i > stop {
			stop = k.Apply(o, dst, operands, i, count)
		}
		var lane []Value
		for _, operand := range operands {
			lane = append(lane, operand.At(i, o.In.Width))
		}
		want, outcome := o.ApplyTo(lane...)
		if got := dst.At(i, 8*dst.Size); (i == stop) != (outcome != Defined) || i != stop && !got.Equal(want) {
			t.Fatalf("%+v on lane %d, %v, gave %v and stopped at %d; want %v (%v)", *o, i, lane, got, stop, want, outcome)
		}
	}
}

func TestKernelSelects(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, count := rapid.IntRange(1, 8).Draw(t, "size"), rapid.SampledFrom([]int{1, 5, batch + 3}).Draw(t, "count")
		run := func(size int, most byte) Lanes {
			n := size * rapid.SampledFrom([]int{count, count, 1}).Draw(t, "stored")
			return Lanes{rapid.SliceOfN(rapid.ByteMax(most), n, n).Draw(t, "data"), size}
		}
		mask, choices, dst := run(1, 1), []Lanes{run(size, 255), run(size, 255)}, Lanes{make([]byte, count*size), size}
		new(Kernel).Select(dst, mask, choices[1], choices[0], count)
		for i := range count {
			if got, want := dst.At(i, 8*size), choices[mask.At(i, 1).Bits()].At(i, 8*size); !got.Equal(want) {
				t.Fatalf("lane %d is %v, want %v", i, got, want)
			}
		}
	})
}

func BenchmarkKernel(b *testing.B) {
	const count = 1 << 16
	i32 := Type{Width: 32}
	for _, o := range []*Operation{on(Add, i32), on(MaxS, i32), on(MulF, F32.Type()), on(MaximumF, F32.Type()), {Kind: SIToF, In: i32, Out: F32.Type()}} {
		b.Run(o.Kind.String(), func(b *testing.B) {
			var k Kernel
			x, dst := Lanes{slices.Repeat([]byte{1, 2, 3, 0x40}, count), 4}, Lanes{make([]byte, 4*count), 4}
			for b.Loop() {
				k.Apply(o, dst, []Lanes{x, x}[:o.Kind.Arity()], 0, count)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/count, "ns/lane")
		})
	}
}
