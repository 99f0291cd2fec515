package emit_test

import (
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/num"
)

var perKind = flag.Int("variants", 6, "how many variants of each arithmetic op to compile; 0, or CI, for all")

// A variant is an arithmetic op at certain types, written to take %a and %b.
type variant struct {
	text    string
	in, out num.Type
	// result is the one that is compared; the op may have two.
	result int
}

func typeName(t num.Type) string {
	if t.Format != nil {
		return t.Format.Name
	}
	return fmt.Sprint("i", t.Width)
}

// variants gives one list for each op.
func variants() [][]variant {
	var integers, floats []num.Type
	for _, width := range []int{0, 1, 2, 8, 13, 32, 33, 64, 65, 128, 129, 200} {
		integers = append(integers, num.Type{Width: width})
	}
	for _, format := range num.Formats {
		if format != num.F80 || runtime.GOARCH == "amd64" {
			floats = append(floats, format.Type())
		}
	}
	var all [][]variant
	// In a pattern IN and OUT stand for the types, and * for each of the choices.
	add := func(names, pattern string, ins []num.Type, outs func(in num.Type) []num.Type, choices ...string) {
		for name := range strings.FieldsSeq(names) {
			var list []variant
			for _, in := range ins {
				for _, out := range outs(in) {
					for _, choice := range choices {
						text := strings.NewReplacer("NAME", "arith."+name, "IN", typeName(in), "OUT", typeName(out), "*", choice).Replace(pattern)
						list = append(list, variant{text, in, out, strings.Count(pattern, "%r:2")})
					}
				}
			}
			all = append(all, list)
		}
	}
	same := func(in num.Type) []num.Type { return []num.Type{in} }
	boolean := func(num.Type) []num.Type { return []num.Type{{Width: 1}} }
	among := func(types []num.Type, orders ...int) func(num.Type) []num.Type {
		return func(in num.Type) []num.Type {
			return slices.DeleteFunc(slices.Clone(types), func(out num.Type) bool {
				return !slices.Contains(orders, max(-1, min(out.Width-in.Width, 1)))
			})
		}
	}
	const binary, compare, cast = "%r = NAME %a, %b * : IN", "%r = NAME *, %a, %b : IN", "%r = NAME %a * : IN to OUT"
	const narrower, equal, wider = -1, 0, 1
	overflow, fast := []string{"", "overflow<nsw>", "overflow<nuw>"}, []string{"", "fastmath<nnan,ninf>"}
	add("addi subi muli shli", binary, integers, same, overflow...)
	add("divsi divui shrsi shrui", binary, integers, same, "", "exact")
	add("remsi remui andi ori xori minsi minui maxsi maxui", binary, integers, same, "")
	add("mulsi_extended mului_extended", "%r:2 = NAME %a, %b : IN", integers, same, "")
	add("addui_extended", "%r:2 = NAME %a, %b : IN, i1", integers, boolean, "")
	add("cmpi", compare, integers, boolean, strings.Fields("eq ne slt sle sgt sge ult ule ugt uge")...)
	add("extsi extui", cast, integers, among(integers, wider), "")
	add("trunci", cast, integers, among(integers, narrower), overflow...)
	add("addf subf mulf divf remf maximumf minimumf maxnumf minnumf", binary, floats, same, fast...)
	add("negf", "%r = NAME %a : IN", floats, same, "")
	add("cmpf", compare, floats, boolean, strings.Fields("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")...)
	add("extf", cast, floats, among(floats, wider), "")
	for _, mode := range []string{"", "downward", "upward", "toward_zero", "to_nearest_away"} {
		add("truncf", cast, floats, among(floats, narrower), mode)
	}
	add("sitofp uitofp", cast, append(integers, num.Type{Width: 1100}), among(floats, narrower, equal, wider), "")
	add("fptosi fptoui", cast, floats, among(integers, narrower, equal, wider), "")
	add("bitcast", cast, floats, among(slices.Concat(integers, floats), equal), "")
	return all
}

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(max(n, 0))) }

// around appends the patterns of x and of its neighbours, each with either sign.
func around(values []num.Value, x *big.Int, t num.Type) []num.Value {
	for step := int64(-1); step <= 1; step++ {
		near := new(big.Int).Add(x, big.NewInt(step))
		negated := new(big.Int).Neg(near)
		if t.Format != nil {
			negated.Xor(near, power(t.Width-1))
		}
		values = append(values, num.FromBig(near, t.Width), num.FromBig(negated, t.Width))
	}
	return values
}

func applied(kind num.Kind, in, out num.Type, a, b num.Value) num.Value {
	result, _ := (&num.Operation{Kind: kind, In: in, Out: out}).Apply(a, b)
	return result
}

// boundaries returns patterns at which arithmetic on t changes its behaviour, and some random ones.
func boundaries(t num.Type, random *rand.Rand) []num.Value {
	values := around(nil, new(big.Int), t)
	for range 4 {
		bytes := make([]byte, t.Width/8+1)
		for i := range bytes {
			bytes[i] = byte(random.Uint32())
		}
		values = append(values, num.FromBytes(bytes, t.Width))
	}
	if t.Format == nil {
		return around(around(values, power(t.Width-1), t), big.NewInt(int64(t.Width)), t)
	}
	for _, x := range []float64{1, 3, math.Inf(1)} { // the neighbours of infinity are the greatest number and a signalling NaN
		values = around(values, t.Format.FromFloat64(x).Unsigned(), t)
	}
	return around(append(values, t.Format.NaN()), power(t.Format.Precision()-1), t)
}

// conversionEdges returns the values of in at which the result of converting to out changes.
func conversionEdges(in, out num.Type, random *rand.Rand) (values []num.Value) {
	wide := num.F128.Type()
	switch {
	case in.Format == nil && out.Format != nil:
		for _, top := range []int{in.Width - 1, in.Width - 2, 15, 127, 128, 1023, random.IntN(in.Width + 1)} {
			for _, tie := range []int64{1, 3, -1} {
				half := power(top - out.Format.Precision())
				values = around(values, half.Add(power(top), half.Mul(half, big.NewInt(tie))), in)
			}
		}
	case in.Format != nil && out.Format == nil:
		for _, top := range []int{out.Width - 1, out.Width, out.Width / 2} {
			values = around(values, in.Format.FromFloat64(math.Ldexp(1, top)).Unsigned(), in)
		}
	case in.Format != nil && in.Width > out.Width:
		for _, low := range boundaries(out, random) {
			extended := func(step int64) num.Value {
				return applied(num.ExtF, out, wide, num.FromBig(new(big.Int).Add(low.Unsigned(), big.NewInt(step)), out.Width), num.Value{})
			}
			halfStep := applied(num.MulF, wide, wide, applied(num.SubF, wide, wide, extended(0), extended(-1)), num.F128.FromFloat64(0.5))
			for _, kind := range []num.Kind{num.AddF, num.SubF} {
				tie := applied(kind, wide, wide, extended(0), halfStep)
				values = around(values, applied(num.TruncF, wide, in, tie, num.Value{}).Unsigned(), in)
			}
			values = append(values, applied(num.ExtF, out, in, low, num.Value{}))
		}
	}
	return values
}

// isCanonical leaves out the f80 patterns whose stored leading bit contradicts their exponent.
func isCanonical(t num.Type, v num.Value) bool {
	x := v.Unsigned()
	return t.Format != num.F80 || (x.Bit(63) == 1) == (new(big.Int).Rsh(x, 64).Uint64()&0x7FFF != 0)
}

type sample struct {
	variant *variant
	kind    num.Kind
	a, b    num.Value
	want    num.Value
}

// samples returns the boundary cases on which v is defined.
func (v *variant) samples(t *testing.T, random *rand.Rand) (samples []sample) {
	t.Helper()
	_, module := irtest.Parse(t, fmt.Sprintf("func.func @f(%%a: %[1]s, %%b: %[1]s) {\n%s\nreturn\n}", typeName(v.in), v.text))
	op := module.Region(0).Entry().First().Region(0).Entry().First()
	o, _ := op.Def().Compute(op, v.result)
	lefts, rights := boundaries(v.in, random), boundaries(v.in, random)
	if o.Kind.Arity() == 1 {
		lefts, rights = append(lefts, conversionEdges(v.in, v.out, random)...), rights[1:2]
	}
	for _, a := range lefts {
		for _, b := range rights {
			if want, outcome := o.Apply(a, b); outcome == num.Defined && isCanonical(v.in, a) && (isCanonical(v.in, b) || len(rights) == 1) {
				samples = append(samples, sample{v, o.Kind, a, b, want})
			}
		}
	}
	return samples
}

// write adds a function that prints the bits of each sample's result. Its operands
// are in globals that other code could change, so that LLVM cannot know them.
func (v *variant) write(program *strings.Builder, name string, samples []sample) {
	var operands []string
	for _, s := range samples {
		operands = append(operands, s.a.Unsigned().String(), s.b.Unsigned().String())
	}
	program.WriteString(strings.NewReplacer(
		"NAME", name, "COUNT", fmt.Sprint(len(operands)), "OPERANDS", strings.Join(operands, ", "), "OP", v.text, "RESULT", fmt.Sprint("%r#", v.result),
		"INBITS", fmt.Sprint("i", v.in.Width), "OUTBITS", fmt.Sprint("i", v.out.Width), "IN", typeName(v.in), "OUT", typeName(v.out),
	).Replace(`
memref.global @operands_NAME : memref<COUNTxINBITS> = dense<[OPERANDS]>
func.func private @NAME() attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = arith.constant COUNT : index
  %operands = memref.get_global @operands_NAME : memref<COUNTxINBITS>
  scf.for %i = %c0 to %n step %c2 {
    %j = arith.addi %i, %c1 : index
    %x = memref.load %operands[%i] : memref<COUNTxINBITS>
    %y = memref.load %operands[%j] : memref<COUNTxINBITS>
    %a = arith.bitcast %x : INBITS to IN
    %b = arith.bitcast %y : INBITS to IN
    OP
    %bits = arith.bitcast RESULT : OUT to OUTBITS
    vector.print %bits : OUTBITS
  }
  return
}`))
}

func (s *sample) accepts(got num.Value) bool {
	// Compiled arithmetic may give any NaN.
	format := s.variant.out.Format
	return got.Equal(s.want) || format != nil && s.kind != num.Bitcast && s.kind != num.NegF && format.IsNaN(got) && format.IsNaN(s.want)
}

func TestArithmeticAgreesWithNum(t *testing.T) {
	t.Parallel()
	irtest.Tool(t, "clang-22")
	random := rand.New(rand.NewPCG(1, 2))
	var program, calls strings.Builder
	var samples []sample
	for _, list := range variants() {
		random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		if *perKind > 0 && os.Getenv("CI") == "" {
			list = list[:min(*perKind, len(list))]
		}
		for i := range list {
			if own := list[i].samples(t, random); len(own) > 0 {
				name := fmt.Sprint("from", len(samples))
				list[i].write(&program, name, own)
				fmt.Fprintf(&calls, "call @%s() : () -> ()\n", name)
				samples = append(samples, own...)
			}
		}
	}
	for kind := range num.Bitcast + 1 {
		if !slices.ContainsFunc(samples, func(s sample) bool { return s.kind == kind }) {
			t.Errorf("no sample of %v", kind)
		}
	}
	llvm := emitted(t, program.String()+"\nfunc.func @main() {\n"+calls.String()+"return\n}", "main")
	atEachLevel(t, func(t *testing.T, level string) {
		out, err := run(t, llvm, level)
		lines := strings.Fields(out)
		if err != nil || len(lines) != len(samples) {
			t.Fatalf("%d results of %d: %v", len(lines), len(samples), err)
		}
		reported := map[*variant]bool{}
		for i, s := range samples {
			printed, _ := new(big.Int).SetString(lines[i], 10)
			if got := num.FromBig(printed, s.variant.out.Width); !s.accepts(got) && !reported[s.variant] {
				reported[s.variant] = true
				t.Errorf("%s of %#x, %#x gives %#x, want %#x", s.variant.text, s.a.Unsigned(), s.b.Unsigned(), got.Unsigned(), s.want.Unsigned())
			}
		}
		t.Logf("%d samples", len(samples))
	})
}
