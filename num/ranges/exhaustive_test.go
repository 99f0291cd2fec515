package ranges

import (
	"flag"
	"fmt"
	"iter"
	"math/rand/v2"
	"testing"

	"github.com/assay/assay/num"
)

var thorough = flag.Bool("thorough", false, "try far more operands at widths 3 and 4, which takes minutes")

const smallWidths = 4

// A set has a bit for each member of at most smallWidths bits.
type set uint16

func (s set) has(x uint64) bool { return s>>x&1 != 0 }

// A sample is a range with its members listed.
type sample struct {
	Range
	set     set
	members []uint64
}

// admitted lists the integers that meet each constraint, by its definition.
func admitted(width int, u unsigned, s signed, k known) set {
	var members set
	for x := range uint64(1) << width {
		if y := num.SignExtend(x, width); u.lo <= x && x <= u.hi && s.lo <= y && y <= s.hi && x&k.zeros == 0 && x&k.ones == k.ones {
			members |= 1 << x
		}
	}
	return members
}

func membersOf(r Range) set { return admitted(r.Width(), r.u, r.s, r.known) }

// hull returns the least range that holds a set.
func hull(width int, members set) Range {
	r := Empty(width)
	for x := range uint64(1) << width {
		if members.has(x) {
			r = r.Join(single(width, x))
		}
	}
	return r
}

// samples returns every range of a width.
func samples(width int) []sample {
	var all []sample
	seen := map[Range]bool{}
	for members := range 1 << (1 << width) {
		r := hull(width, set(members))
		if seen[r] {
			continue
		}
		seen[r] = true
		s := sample{Range: r, set: membersOf(r)}
		for x := range uint64(1) << width {
			if s.set.has(x) {
				s.members = append(s.members, x)
			}
		}
		all = append(all, s)
	}
	return all
}

// pairs yields every pair if there are no more than limit, and otherwise that many.
func pairs(all []sample, limit int) iter.Seq2[*sample, *sample] {
	if *thorough {
		limit *= 200
	}
	return func(yield func(a, b *sample) bool) {
		random, n := rand.New(rand.NewPCG(1, 2)), len(all)
		for i := range min(n*n, limit) {
			if n*n > limit {
				i = random.IntN(n * n)
			}
			if !yield(&all[i/n], &all[i%n]) {
				return
			}
		}
	}
}

// operations lists every integer operation on a width, with each set of flags.
func operations(width int, conversions ...int) []num.Operation {
	var all []num.Operation
	add := func(out int, flags []num.Flags, kinds ...num.Kind) {
		for _, kind := range kinds {
			for _, f := range flags {
				all = append(all, num.Operation{Kind: kind, Flags: f, In: num.Type{Width: width}, Out: num.Type{Width: out}})
			}
		}
	}
	plain, wrapping := []num.Flags{0}, []num.Flags{0, num.NSW, num.NUW, num.NSW | num.NUW}
	add(width, wrapping, num.Add, num.Sub, num.Mul, num.Shl)
	add(width, []num.Flags{0, num.Exact}, num.DivS, num.DivU, num.ShrS, num.ShrU)
	add(width, plain, num.RemS, num.RemU, num.And, num.Or, num.Xor, num.MinS, num.MinU, num.MaxS, num.MaxU, num.MulHighS, num.MulHighU, num.Bitcast)
	add(width, plain, num.LeadingZeros, num.TrailingZeros, num.PopCount, num.PowS)
	add(1, plain, num.AddCarry)
	for p := range num.UGE + 1 {
		add(1, plain, num.CmpI)
		all[len(all)-1].IntPredicate = p
	}
	for _, out := range conversions {
		if out < width {
			add(out, wrapping, num.ExtS, num.ExtU, num.Trunc)
		} else {
			add(out, plain, num.ExtS, num.ExtU)
		}
	}
	return all
}

func describe(o *num.Operation) string {
	return fmt.Sprintf("%v (flags %d, predicate %d) from i%d to i%d", o.Kind, o.Flags, o.IntPredicate, o.In.Width, o.Out.Width)
}

// Format shows all that a range holds, for failures.
func (r Range) Format(f fmt.State, _ rune) {
	fmt.Fprintf(f, "{i%d u%v s%v zeros %#x ones %#x lengths %d %d}", r.width, r.u, r.s, r.known.zeros, r.known.ones, r.unsignedLength, r.signedLength)
}

func TestReductionIsExact(t *testing.T) {
	for width := 1; width <= 3; width++ {
		n := uint64(1) << width
		for i := range n * n * n * n * n * n {
			digit := func() uint64 { d := i % n; i /= n; return d }
			u, s := unsigned{digit(), digit()}, signed{num.SignExtend(digit(), width), num.SignExtend(digit(), width)}
			k := known{digit(), digit()}
			if got, want := reduce(width, u, s, k), hull(width, admitted(width, u, s, k)); got != want {
				t.Fatalf("reduce(%v, %v, %v) = %v, want %v", u, s, k, got, want)
			}
		}
	}
}

func TestQueriesAtSmallWidths(t *testing.T) {
	for width := 1; width <= smallWidths; width++ {
		for _, r := range samples(width) {
			v, isConstant := r.Constant()
			n := len(r.members)
			if r.IsEmpty() != (n == 0) || r.IsFull() != (n == 1<<width) || isConstant != (n == 1) || isConstant && v.Bits() != r.members[0] {
				t.Fatalf("%v is wrong about having %d members", r.Range, n)
			}
			for x := range uint64(1) << width {
				if r.Contains(num.Word(x)) != r.set.has(x) {
					t.Fatalf("%v is wrong about %d", r.Range, x)
				}
			}
		}
	}
}

func TestLatticeAtSmallWidths(t *testing.T) {
	for width := 1; width <= smallWidths; width++ {
		for a, b := range pairs(samples(width), 50_000) {
			if got, want := a.Join(b.Range), hull(width, a.set|b.set); got != want {
				t.Fatalf("%v join %v = %v, want %v", a.Range, b.Range, got, want)
			}
			if got, want := a.Meet(b.Range), hull(width, a.set&b.set); got != want {
				t.Fatalf("%v meet %v = %v, want %v", a.Range, b.Range, got, want)
			}
			if got := a.Widen(b.Range); (a.set|b.set)&^membersOf(got) != 0 || b.set&^a.set == 0 && got != a.Range {
				t.Fatalf("%v widened by %v = %v", a.Range, b.Range, got)
			}
		}
	}
}

// A table holds an operation's answer for all operands.
type table [1 << smallWidths][1 << smallWidths]struct {
	value   uint64
	outcome num.Outcome
}

func tabulate(o *num.Operation) *table {
	var answers table
	for x := range uint64(1) << o.In.Width {
		for y := range uint64(1) << o.In.Width {
			value, outcome := o.Apply(num.Word(x), num.Word(y))
			answers[x][y].value, answers[x][y].outcome = value.Bits(), outcome
		}
	}
	return &answers
}

func TestOperationsAtSmallWidths(t *testing.T) {
	var all [smallWidths + 1][]sample
	for width := 1; width <= smallWidths; width++ {
		all[width] = samples(width)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for width := 1; width <= smallWidths; width++ {
		limit := 50_000
		if width == smallWidths {
			limit = 4000
		}
		for _, o := range operations(width, 1, 2, 3, 4) {
			answers, results := tabulate(&o), all[o.Out.Width]
			check := func(a, b *sample) {
				checkForward(t, &o, answers, a, b)
				tried := results
				if width > 2 && o.Out.Width > 1 && (!*thorough || width == smallWidths) {
					tried = results[random.IntN(len(results)):][:1]
				}
				for i := range tried {
					checkBackward(t, &o, answers, &tried[i], a, b)
				}
			}
			if o.Kind.Arity() == 1 {
				for i := range all[width] {
					check(&all[width][i], &all[width][1])
				}
				continue
			}
			for a, b := range pairs(all[width], limit) {
				check(a, b)
			}
		}
	}
}

func checkForward(t *testing.T, o *num.Operation, answers *table, a, b *sample) {
	var results set
	operand, same := Same(o, a.Range, b.Range)
	outcomes := 0
	for _, x := range a.members {
		for _, y := range b.members {
			answer := answers[x][y]
			outcomes |= 1 << answer.outcome
			if answer.outcome != num.Defined {
				continue
			}
			results |= 1 << answer.value
			if same && answer.value != [...]uint64{x, y}[operand] {
				t.Fatalf("%s of %v and %v is not operand %d for %d and %d", describe(o), a.Range, b.Range, operand, x, y)
			}
		}
	}
	got := Apply(o, a.Range, b.Range)
	members := membersOf(got)
	exact := len(a.members)*len(b.members) <= 1 || o.Kind == num.CmpI
	if results&^members != 0 || exact && members != results || got != hull(o.Out.Width, members) {
		t.Fatalf("%s of %v and %v = %v, want %v", describe(o), a.Range, b.Range, got, hull(o.Out.Width, results))
	}
	want := num.Defined
	for _, fault := range [...]num.Outcome{num.DivisionByZero, num.DivisionOverflow} {
		if outcomes == 1<<fault {
			want = fault
		}
	}
	if got := Fault(o, a.Range, b.Range); got != want {
		t.Fatalf("%s of %v and %v has fault %q, want %q", describe(o), a.Range, b.Range, got, want)
	}
}

func checkBackward(t *testing.T, o *num.Operation, answers *table, result, a, b *sample) {
	var xs, ys set
	for _, x := range a.members {
		for _, y := range b.members {
			if answer := answers[x][y]; answer.outcome == num.Defined && result.set.has(answer.value) {
				xs, ys = xs|1<<x, ys|1<<y
			}
		}
	}
	x, y := Narrow(o, result.Range, a.Range, b.Range)
	if gotX, gotY := membersOf(x), membersOf(y); xs&^gotX|ys&^gotY|gotX&^a.set|gotY&^b.set != 0 {
		t.Fatalf("%s of %v and %v within %v narrows to %v and %v, want members %b and %b", describe(o), a.Range, b.Range, result.Range, x, y, xs, ys)
	}
}

func TestInductionAtSmallWidths(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for width := 1; width <= smallWidths; width++ {
		all := samples(width)
		for lower, upper := range pairs(all, 30_000) {
			steps := all
			if width > 2 && (!*thorough || width == smallWidths) {
				steps = all[random.IntN(len(all)):][:1]
			}
			for _, step := range steps {
				checkInduction(t, lower, upper, &step, false)
				checkInduction(t, lower, upper, &step, true)
			}
		}
	}
}

func checkInduction(t *testing.T, lower, upper, step *sample, isUnsigned bool) {
	width := lower.Width()
	read := func(x uint64) int64 {
		if isUnsigned {
			return int64(x)
		}
		return num.SignExtend(x, width)
	}
	var taken set
	runs := false
	for _, from := range lower.members {
		for _, to := range upper.members {
			runs = runs || read(from) < read(to)
			for _, by := range step.members {
				for i := read(from); read(by) > 0 && i < read(to); i += read(by) {
					taken |= 1 << (uint64(i) & num.Mask(width))
				}
			}
		}
	}
	if got := Induction(lower.Range, upper.Range, step.Range, isUnsigned); taken&^membersOf(got) != 0 || got.IsEmpty() == runs {
		t.Fatalf("from %v to %v by %v (unsigned: %t) = %v, want members %b", lower.Range, upper.Range, step.Range, isUnsigned, got, taken)
	}
}
