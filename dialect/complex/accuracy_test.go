package complex_test

import (
	"fmt"
	"math"
	"math/big"
	"math/cmplx"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/num"
)

// allowed is the error that the manual states, in units of the last place of each part or else of the modulus.
func (s subject) allowed(in input) (ulps float64, ofModulus bool) {
	ofModulus = s.among("mul expm1 pow powi atan2")
	switch z, w := complex(in[0], in[1]), complex(in[2], in[3]); {
	case s.op == "mul":
		return 2, ofModulus
	case s.format != num.F64, s.op == "div", s.op == "abs", s.op == "angle":
		return 1, ofModulus
	case s.op == "pow":
		return 4 * (1 + cmplx.Abs(w*(cmplx.Log(z/2)+math.Ln2))), ofModulus
	case s.op == "powi":
		return 4 * (1 + math.Abs(in[2])), ofModulus
	}
	return 4, ofModulus
}

// exact is a result of the reference. A nil part is NaN.
type exact [2]*big.Float

func (e exact) rounded(s subject) (out output) {
	for i, x := range e {
		if out[i] = math.NaN(); x != nil {
			f, _ := x.Float64()
			out[i] = s.round(f)
		}
	}
	return out
}

// ulps counts what overflows as the next power of two.
func (s subject) ulps(got output, want exact, ofModulus bool) (worst float64) {
	limit := new(big.Float).SetMantExp(big.NewFloat(1), s.top()+1)
	clamp := func(x *big.Float) *big.Float {
		if new(big.Float).Abs(x).Cmp(limit) > 0 {
			return new(big.Float).Mul(limit, big.NewFloat(float64(x.Sign())))
		}
		return x
	}
	lastPlace := func(x *big.Float) int {
		if x.Sign() == 0 {
			return s.bottom()
		}
		if x.IsInf() {
			x = limit
		}
		return max(s.bottom(), x.MantExp(nil)-s.format.Precision())
	}
	if math.IsNaN(got[0]) || math.IsNaN(got[1]) || want[0] == nil || want[1] == nil {
		return math.Inf(1)
	}
	for i := range got {
		unit := lastPlace(want[i])
		if ofModulus {
			unit = max(unit, lastPlace(want[1-i]))
		}
		difference := new(big.Float).SetPrec(64).Sub(clamp(big.NewFloat(got[i])), clamp(want[i]))
		ulps, _ := difference.SetMantExp(difference, -unit).Float64()
		worst = max(worst, math.Abs(ulps))
	}
	return worst
}

// native compiles the subjects, and returns what runs one of them and the reference.
func native(t *testing.T, all []subject) func(t *testing.T, index int, inputs []input) ([]output, []exact) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the reference is glibc")
	}
	text := functions(all) + "func.func @subject(%i: index, " + parameters + ") -> (f64, f64) {\n%re, %im = scf.index_switch %i -> f64, f64\n"
	for i, s := range all {
		text += fmt.Sprintf("case %d {\n%%r:2 = func.call @%v(%%a, %%b, %%c, %%d) : %s\nscf.yield %%r#0, %%r#1 : f64, f64\n}\n", i, s, signature)
	}
	_, m := parse(t, text+"default {\nscf.yield %a, %b : f64, f64\n}\n"+epilogue)
	var emitted strings.Builder
	if err := m.Emit(t.Context(), &emitted, assay.EmitOptions{}); err != nil {
		t.Fatal(err)
	}
	program := filepath.Join(t.TempDir(), "reference")
	run(t, emitted.String(), "clang-22", "-o", program, "testdata/reference.c", "-x", "ir", "-", "-lm")

	return func(t *testing.T, index int, inputs []input) ([]output, []exact) {
		t.Helper()
		var lines strings.Builder
		for _, in := range inputs {
			fmt.Fprintf(&lines, "%d %s %x %x %x %x\n", index, all[index].op, in[0], in[1], in[2], in[3])
		}
		words := strings.Fields(strings.ReplaceAll(run(t, lines.String(), program), "-nan", "nan"))
		compiled, reference := make([]output, len(inputs)), make([]exact, len(inputs))
		for i := range 2 * len(inputs) {
			var err error
			if compiled[i/2][i%2], err = strconv.ParseFloat(words[i/2*4+i%2], 64); err != nil {
				t.Fatal(err)
			}
			reference[i/2][i%2], _, _ = big.ParseFloat(words[i/2*4+i%2+2], 0, 128, big.ToNearestEven)
		}
		return compiled, reference
	}
}

func TestAgainstTheCLibrary(t *testing.T) {
	all := subjects(num.F64, num.F32, num.BF16)
	c, m := parse(t, functions(all))
	runNative := native(t, all)
	for index, s := range all {
		t.Run(s.String(), func(t *testing.T) {
			// The reference's formula for atan2 cancels unless its operands are of a size.
			inputs := s.inputs(*samples, s.op == "atan2")
			random := len(inputs)
			if s.format != num.BF16 {
				inputs = append(inputs, s.landmarks()...)
			}
			compiled, reference := runNative(t, index, inputs)
			var worst [2]float64
			for i, in := range inputs {
				evaluated := evaluate(t, c, m, s.String(), in[:]...)
				// Only the C library's transcendentals may differ from the interpreter's.
				if (i >= random || s.among("add sub neg conj mul div abs sign sqrt rsqrt powi")) &&
					coarse(evaluated, i >= random) != coarse(compiled[i], i >= random) {
					t.Errorf("%v is %v, but compiled %v", in, evaluated, compiled[i])
				}
				if want := reference[i].rounded(s); i >= random {
					if !s.meetsAnnexG(in, evaluated, want) {
						t.Errorf("%v is %v, want %v", in, evaluated, want)
					}
					continue
				}
				if s.overflowsOnTheWay(in) {
					continue
				}
				allowed, ofModulus := s.allowed(in)
				for route, got := range []output{evaluated, compiled[i]} {
					if route == 1 && s.among("tan tanh atan2") {
						allowed++ // glibc's sinh, cosh and log1p err more than the interpreter's
					}
					ulps := s.ulps(got, reference[i], ofModulus)
					if worst[route] = max(worst[route], ulps); ulps > allowed {
						t.Errorf("%v is %v by route %d, which is %.3g ulps from %v", in, got, route, ulps, reference[i].rounded(s))
					}
				}
			}
			t.Logf("worst error in ulps: %.3g evaluated, %.3g compiled", worst[0], worst[1])
		})
	}
}

// overflowsOnTheWay reports whether a power, or its reciprocal, is out of f64's range.
func (s subject) overflowsOnTheWay(in input) bool {
	return s.op == "powi" && math.Abs(math.Trunc(in[2])*math.Log2(math.Hypot(in[0], in[1]))) > 1020
}

// coarse writes a result in full, or to five digits.
func coarse(out output, roughly bool) string {
	if roughly {
		return fmt.Sprintf("%.5g", out)
	}
	return fmt.Sprint(out)
}

// meetsAnnexG compares results for a landmark, up to what C leaves open.
func (s subject) meetsAnnexG(in input, got, want output) bool {
	if s.among("pow atan2 powi") { // C says nothing; see TestSpecialCases
		return true
	}
	for i := range got {
		// C leaves open the sign of a zero or an infinity beside a NaN, or where an angle is lost.
		open := !s.isBinary() && (math.IsNaN(in[0]+in[1]) || math.IsNaN(want[1-i]) || math.IsInf(in[0]*in[1], 0) && want[i] == 0)
		// The reference's formulas for these lose the sign of zero.
		if open || want[i] == 0 && (s.among("rsqrt expm1 log1p") || s.op == "div" && cmplx.IsInf(complex(in[2], in[3]))) {
			got[i], want[i] = math.Abs(got[i]), math.Abs(want[i])
		}
	}
	return coarse(got, true) == coarse(want, true)
}

// An op on constants takes another way through its expansion, which has no branches.
func TestFoldingGivesWhatEvaluationDoes(t *testing.T) {
	all := subjects(num.F64, num.F16)
	c, m := parse(t, functions(all))
	for _, s := range all {
		inputs, landmarks := s.inputs(*samples/15, false), s.landmarks()
		for i := 0; i < len(landmarks); i += len(landmarks)/12 + 1 {
			inputs = append(inputs, landmarks[i])
		}
		var text strings.Builder
		for i, in := range inputs {
			fmt.Fprintf(&text, "func.func @%v_%d() -> (f64, f64) {\n%s%s%s", s, i, in.constants(""), s.body(), epilogue)
		}
		_, folded := parse(t, text.String())
		if err := folded.Fold(t.Context()); err != nil || strings.Contains(folded.String(), "complex.") {
			t.Fatalf("%v is not folded: %v\n%v", s, err, folded)
		}
		for i, in := range inputs {
			if got, want := evaluate(t, c, folded, fmt.Sprint(s, "_", i)), evaluate(t, c, m, s.String(), in[:]...); !got.same(want) {
				t.Errorf("%v%v folds to %v, but evaluates to %v", s, in, got, want)
			}
		}
	}
}

func TestSpecialCases(t *testing.T) {
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	c, m := parse(t, functions(subjects(num.F64)))
	for _, test := range []struct {
		op   string
		in   input
		want output
	}{
		{"mul", input{0x1p600, 0x1p600, 0x1p500, 0x1p500}, output{0, inf}},
		{"div", input{0x1p1023, 0x1p-1023, 0x1p677, 0x1p-677}, output{0x1p346, -0x1p-1008}},
		{"div", input{0.3, 0.7, 0.1, 0}, output{2.9999999999999996, 6.999999999999999}},
		{"rsqrt", input{-4, minusZero}, output{0, 0.5}},
		{"log1p", input{-2, minusZero}, output{0, -math.Pi}},
		{"expm1", input{minusZero, minusZero}, output{minusZero, minusZero}},
		{"pow", input{2, 0, 10, 0}, output{1024, 0}},
		{"pow", input{0, 0, 0, 0}, output{1, 0}},
		{"pow", input{nan, nan, 0, 0}, output{1, 0}},
		{"pow", input{1, 0, inf, nan}, output{1, 0}},
		{"pow", input{0, 0, 2, 0}, output{0, 0}},
		{"pow", input{0, 0, -2, 0}, output{inf, minusZero}},
		{"pow", input{inf, 0, 2, 0}, output{inf, 0}},
		{"powi", input{nan, nan, 0}, output{1, 0}},
		{"powi", input{inf, minusZero, 1}, output{inf, minusZero}},
		{"powi", input{1, 1, 42}, output{0, 0x1p21}},
		{"powi", input{0, 1, math.MinInt32}, output{1, 0}},
		{"atan2", input{minusZero, 0, -1, 0}, output{-math.Pi, 0}},
		{"atan2", input{0x1p-30, 0, -0x1p-100, -0x1p1000}, output{math.Pi, 0x1p-1030}},
		{"atan2", input{-0x1p-30, 0, -0x1p-100, -0x1p1000}, output{-math.Pi, -0x1p-1030}},
		{"atan2", input{inf, 0, inf, 0}, output{math.Pi / 4, 0}},
		{"atan2", input{0x1p-500, 0x1p-500, 0x1p500, 0x1p500}, output{0x1p-1000, 0}},
	} {
		if got := evaluate(t, c, m, test.op+"_f64", test.in[:]...); !got.same(test.want) {
			t.Errorf("%s%v is %v, want %v", test.op, test.in, got, test.want)
		}
	}
}

// MLIR's own formulas are good only for moderate numbers, and lose some bits even there.
func TestAgainstMLIRRunner(t *testing.T) {
	all := subjects(num.F64, num.F32)
	const count = 6
	var main strings.Builder
	for i, s := range all {
		for j, in := range s.inputs(count, true) {
			fmt.Fprintf(&main, "%s%%r%s:2 = call @%v(%%a%[2]s, %%b%[2]s, %%c%[2]s, %%d%[2]s) : %[4]s\ncall @show(%%r%[2]s#0, %%r%[2]s#1) : (f64, f64) -> ()\n",
				in.constants(fmt.Sprint("_", i*count+j)), fmt.Sprint("_", i*count+j), s, signature)
		}
	}
	text := functions(all) + `
		func.func @show(%re: f64, %im: f64) {
		  %bits = arith.bitcast %re : f64 to i64
		  %more = arith.bitcast %im : f64 to i64
		  vector.print %bits : i64
		  vector.print %more : i64
		  return
		}
		func.func @main() {` + main.String() + "return\n}"
	lowered := run(t, text, "mlir-opt-22", "--convert-complex-to-standard", "--convert-math-to-llvm", "--convert-math-to-libm",
		"--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts")
	runner, err := filepath.EvalSymlinks(irtest.Tool(t, "mlir-runner-22"))
	if err != nil {
		t.Fatal(err)
	}
	library, _ := filepath.Glob(filepath.Join(filepath.Dir(runner), "..", "lib", "libmlir_c_runner_utils.so*"))
	words := strings.Fields(run(t, lowered, "mlir-runner-22", "--entry-point-result=void", "--shared-libs="+strings.Join(library, ",")))

	c, m := parse(t, text)
	for _, s := range all {
		worst := 0.0
		for _, in := range s.inputs(count, true) {
			var theirs exact
			for i := range theirs {
				bits, err := strconv.ParseInt(words[i], 10, 64)
				if err != nil {
					t.Fatal(err)
				}
				theirs[i] = big.NewFloat(math.Float64frombits(uint64(bits)))
			}
			words = words[2:]
			worst = max(worst, s.ulps(evaluate(t, c, m, s.String(), in[:]...), theirs, true))
		}
		allowed := 16.0
		if s.among("add sub neg conj mul") {
			allowed = 0
		}
		if t.Logf("%v differs by %.3g ulps", s, worst); worst > allowed {
			t.Errorf("%v: that is more than %v", s, allowed)
		}
	}
}
