package complex_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

var samples = flag.Int("samples", 150, "how many random inputs each op gets in each type")

// A subject is one op on one type. It takes two complex numbers as four f64s, and gives two.
type subject struct {
	op     string
	format *num.Format
}

func (s subject) String() string { return s.op + "_" + s.format.Name }

func (s subject) among(ops string) bool { return slices.Contains(strings.Fields(ops), s.op) }

func (s subject) isBinary() bool { return s.among("add sub mul div pow atan2") }

// subjects lists every op that computes, in each of the formats.
func subjects(formats ...*num.Format) (all []subject) {
	for op := range strings.FieldsSeq("add sub neg conj mul div abs angle sign sqrt rsqrt exp expm1 log log1p sin cos tan tanh pow powi atan2") {
		for _, format := range formats {
			all = append(all, subject{op, format})
		}
	}
	return all
}

// body computes %re and %im from %a, %b, %c and %d. The exponent of powi is the whole part of %c.
func (s subject) body() string {
	narrow, widen := "arith.truncf", "arith.extf"
	if s.format == num.F64 {
		narrow, widen = "arith.bitcast", "arith.bitcast"
	}
	var text strings.Builder
	for _, name := range "abcd" {
		fmt.Fprintf(&text, "%%%c1 = %s %%%[1]c : f64 to T\n", name, narrow)
	}
	text.WriteString("%z = complex.create %a1, %b1 : complex<T>\n%w = complex.create %c1, %d1 : complex<T>\n")
	switch {
	case s.op == "abs" || s.op == "angle":
		text.WriteString("%x = complex.OP %z : complex<T>\n%zero = arith.constant 0.0 : T\n%r = complex.create %x, %zero : complex<T>\n")
	case s.op == "powi":
		text.WriteString("%n = arith.fptosi %c : f64 to i32\n%r = complex.powi %z, %n : complex<T>, i32\n")
	case s.isBinary():
		text.WriteString("%r = complex.OP %z, %w : complex<T>\n")
	default:
		text.WriteString("%r = complex.OP %z : complex<T>\n")
	}
	for _, part := range []string{"re", "im"} {
		fmt.Fprintf(&text, "%%%s1 = complex.%[1]s %%r : complex<T>\n%%%[1]s = %s %%%[1]s1 : T to f64\n", part, widen)
	}
	return strings.NewReplacer("T", s.format.Name, "OP", s.op).Replace(text.String())
}

const (
	parameters = "%a: f64, %b: f64, %c: f64, %d: f64"
	signature  = "(f64, f64, f64, f64) -> (f64, f64)"
	epilogue   = "return %re, %im : f64, f64\n}\n"
)

func functions(all []subject) string {
	var text strings.Builder
	for _, s := range all {
		fmt.Fprintf(&text, "func.func @%v(%s) -> (f64, f64) {\n%s%s", s, parameters, s.body(), epilogue)
	}
	return text.String()
}

type (
	input  [4]float64
	output [2]float64
)

func (in input) constants(suffix string) string {
	var text strings.Builder
	for i, name := range "abcd" {
		fmt.Fprintf(&text, "%%%c%s = arith.constant 0x%016X : f64\n", name, suffix, math.Float64bits(in[i]))
	}
	return text.String()
}

func (s subject) round(x float64) float64 { return s.format.Float64(s.format.FromFloat64(x)) }

// The exponents of the greatest number, and of the least.
func (s subject) top() int    { return math.Ilogb(s.format.Float64(s.format.Greatest())) }
func (s subject) bottom() int { return math.Ilogb(s.format.Float64(num.Word(1))) }

// inputs draws numbers from the whole range and from where formulas go wrong, or else only numbers of moderate size.
func (s subject) inputs(count int, moderate bool) []input {
	r := rand.New(rand.NewPCG(1, uint64(len(s.String()))))
	between := func(least, most int) float64 {
		return math.Ldexp(float64(1-2*r.IntN(2))*(1+0.9*r.Float64()), least+r.IntN(most-least+1))
	}
	ordinary := func() float64 { return between(-3, 1) }
	kinds := []func() float64{
		ordinary,
		func() float64 { return between(-s.format.Precision(), 8) },
		func() float64 { return between(s.bottom(), s.top()) },
		func() float64 { return between(s.top()-1, s.top()) },
		func() float64 { return between(s.bottom(), s.bottom()+s.format.Precision()) },
		func() float64 { return between(0, 0) * float64(s.top()) * 0.6 }, // exp overflows about here
	}
	number := func() (float64, float64) {
		switch kind := kinds[r.IntN(len(kinds))]; {
		case moderate:
			return ordinary(), ordinary()
		case r.IntN(6) == 0:
			sin, cos := math.Sincos(between(0, 1))
			return cos - float64(r.IntN(2)), sin
		case r.IntN(3) == 0:
			return kind(), kinds[r.IntN(len(kinds))]()
		default:
			return kind(), kind()
		}
	}
	inputs := make([]input, count)
	for i := range inputs {
		a, b := number()
		c, d := number()
		if s.op == "pow" || s.op == "powi" {
			c, d = 2*ordinary(), ordinary()
		}
		inputs[i] = input{s.round(a), s.round(b), s.round(c), s.round(d)}
	}
	return inputs
}

// landmarks lists each input that is made of zeros, ones, infinities and NaNs.
func (s subject) landmarks() (inputs []input) {
	values := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN()}
	for i := range 7 * 7 * 7 * 7 {
		if i < 7*7 || s.isBinary() {
			inputs = append(inputs, input{values[i%7], values[i/7%7], values[i/49%7], values[i/343]})
		}
	}
	return inputs
}

func parse(tb testing.TB, text string) (*ir.Context, *assay.Module) {
	tb.Helper()
	c := assay.New(assay.Options{})
	m, err := c.Parse(tb.Context(), "subjects.mlir", text)
	if err != nil {
		tb.Fatal(err)
	}
	return c.IR(), m
}

func evaluate(t *testing.T, c *ir.Context, m *assay.Module, entry string, in ...float64) (out output) {
	t.Helper()
	var args []ir.Attr
	for _, x := range in {
		args = append(args, c.FloatAttr(ir.F64, num.F64.FromFloat64(x)))
	}
	result, err := m.Eval(t.Context(), entry, assay.EvalOptions{Args: args})
	if err != nil {
		t.Fatalf("%s%v: %v", entry, in, err)
	}
	for i := range out {
		bits := result.Values[i].(*ir.FloatAttr).Value()
		movesBits := strings.HasPrefix(entry, "neg") || strings.HasPrefix(entry, "conj")
		if out[i] = num.F64.Float64(bits); math.IsNaN(out[i]) && !movesBits && !bits.Equal(num.F64.NaN()) {
			t.Errorf("%s%v gives the NaN %#x", entry, in, bits.Bits())
		}
	}
	return out
}

// same tells zeros apart, but not NaNs.
func (out output) same(other output) bool { return fmt.Sprint(out) == fmt.Sprint(other) }

func run(t *testing.T, stdin, program string, args ...string) string {
	t.Helper()
	command, stderr := exec.CommandContext(t.Context(), irtest.Tool(t, program), args...), new(strings.Builder)
	command.Stdin, command.Stderr = strings.NewReader(stdin), stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, stderr)
	}
	return string(stdout)
}
