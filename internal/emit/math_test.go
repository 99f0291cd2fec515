package emit_test

import (
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

var trialsPerSubject = flag.Int("trials", 60, "how many operands to try each math, index and float op on")

// A subject is an op at certain types. Its text takes %a, %b and %c, and gives %r.
type subject struct {
	name, text string
	in         []string
	out        string
	trials     []trial
}

// A trial is some operands, with the result that the interpreter gives.
type trial struct {
	operands []num.Value
	want     num.Value
}

func scalarNamed(name string) num.Type {
	if i := slices.IndexFunc(num.Formats, func(f *num.Format) bool { return f.Name == name }); i >= 0 {
		return num.Formats[i].Type()
	}
	width := 64
	_, _ = fmt.Sscanf(name, "i%d", &width) // "index" leaves it as it is
	return num.Type{Width: width}
}

const (
	libmFloats       = "f32 f64"
	transcendentals1 = "exp exp2 expm1 log log2 log10 log1p cbrt erf erfc sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"
)

// subjects lists every op of math and index, and every float op of arith, at the given types.
func subjects(integers, floats, narrowFloats string) (all []*subject) {
	// The signature lists the types of the operands and then of the result. T stands for each of the types.
	add := func(dialect, names, pattern, signature, types string) {
		for name := range strings.FieldsSeq(names) {
			for t := range strings.FieldsSeq(types) {
				op, choice, _ := strings.Cut(dialect+"."+name, "/")
				fill := strings.NewReplacer("OP", op, "*", choice, "T", t)
				parts := strings.Fields(fill.Replace(signature))
				all = append(all, &subject{name: op, text: fill.Replace(pattern), in: parts[:len(parts)-1], out: parts[len(parts)-1]})
			}
		}
	}
	each := func(op, choices string) string { return strings.ReplaceAll(" "+choices, " ", " "+op+"/") }
	const unary, binary = "%r = OP %a : T", "%r = OP %a, %b : T"
	add("math", "absi ctlz cttz ctpop", unary, "T T", integers)
	add("math", "ipowi", binary, "T T T", integers)
	add("math", "absf ceil floor round roundeven trunc sqrt rsqrt", unary, "T T", floats)
	add("math", "isfinite isinf isnan isnormal", unary, "T i1", floats)
	add("math", "copysign", binary, "T T T", floats)
	add("math", "fma", "%r = OP %a, %b, %c : T", "T T T T", floats)
	add("math", "clampf", "%r = OP %a to [%b, %c] : T", "T T T T", floats)
	add("math", transcendentals1, unary, "T T", narrowFloats)
	add("math", "atan2 powf", binary, "T T T", narrowFloats)
	add("math", "sincos/r,%s sincos/s,%r", "%* = OP %a : T", "T T", narrowFloats)
	add("math", each("fpowi", "i8 i32 i64"), "%r = OP %a, %b : T, *", "T * T", narrowFloats)

	add("index", "add sub mul divs divu ceildivs ceildivu floordivs rems remu mins minu maxs maxu shl shrs shru and or xor", "%r = OP %a, %b", "T T T", "index")
	add("index", each("cmp", "eq ne slt sle sgt sge ult ule ugt uge"), "%r = OP *(%a, %b)", "T T i1", "index")
	add("index", "casts castu", "%r = OP %a : T to index", "T index", "i1 i13 i64 i128")
	add("index", "casts castu", "%r = OP %a : index to T", "index T", "i1 i13 i64 i128")
	add("index", "sizeof constant/-7", "%r = OP *", "i1 T", "index")
	add("index", "bool.constant/true", "%r = OP *", "T T", "i1")

	add("arith", "addf subf mulf divf remf maximumf minimumf maxnumf minnumf", binary, "T T T", libmFloats)
	add("arith", "negf", unary, "T T", libmFloats)
	add("arith", each("cmpf", "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"), "%r = OP *, %a, %b : T", "T T i1", "f32")
	add("arith", "sitofp/i32 sitofp/i64 uitofp/i32 uitofp/i64", "%r = OP %a : * to T", "* T", libmFloats)
	add("arith", "fptosi/i32 fptosi/i64 fptoui/i32 fptoui/i64", "%r = OP %a : T to *", "T *", libmFloats)
	add("arith", "extf/f16 extf/f32", "%r = OP %a : * to T", "* T", "f64")
	add("arith", "truncf/f16 truncf/f32", "%r = OP %a : T to *", "T *", "f64")
	return all
}

// draw gives a boundary value of t, or one of the sizes that programs mostly use.
func draw(t num.Type, edges []num.Value, random *rand.Rand) num.Value {
	switch choice := random.IntN(6); {
	case choice < 3:
		if v := edges[random.IntN(len(edges))]; isCanonical(t, v) {
			return v
		}
		return num.Value{}
	case t.Format == nil:
		return num.FromBig(big.NewInt(int64(random.Uint64())>>max(random.IntN(64), 57*(choice-4), 60*(4-choice))), t.Width)
	case choice == 3:
		return t.Format.FromFloat64(float64(random.IntN(21)-10) / 2)
	default:
		return t.Format.FromFloat64(math.Ldexp(random.NormFloat64(), random.IntN(12)-5))
	}
}

// bitsType is the integer that holds a value of the named type, and castOp converts between the two.
func bitsType(name string) string { return fmt.Sprint("i", scalarNamed(name).Width) }

func castOp(name string) string {
	if name == "index" {
		return "arith.index_cast"
	}
	return "arith.bitcast"
}

// body computes %bits from %x0, %x1 and %x2, which hold the operands' bits.
func (s *subject) body() string {
	var text strings.Builder
	for i, t := range s.in {
		fmt.Fprintf(&text, "%%%c = %s %%x%d : %s to %s\n", 'a'+i, castOp(t), i, bitsType(t), t)
	}
	fmt.Fprintf(&text, "%s\n%%bits = %s %%r : %s to %s\n", s.text, castOp(s.out), s.out, bitsType(s.out))
	return text.String()
}

// interpret fills in the trials. It leaves out operands on which the op faults or gives poison.
func (s *subject) interpret(t *testing.T, random *rand.Rand) {
	t.Helper()
	var params []string
	var edges [][]num.Value
	for i, in := range s.in {
		params, edges = append(params, fmt.Sprintf("%%x%d: %s", i, bitsType(in))), append(edges, boundaries(scalarNamed(in), random))
	}
	c, module := irtest.Parse(t, fmt.Sprintf("func.func @f(%s) -> %s {\n%sreturn %%bits : %[2]s\n}", strings.Join(params, ", "), bitsType(s.out), s.body()))
	program, entry := eval.NewProgram(c, module), module.Region(0).Entry().First().Region(0).Entry()
	for range *trialsPerSubject {
		var operands []num.Value
		var args []ir.Attr
		for i, in := range s.in {
			operands = append(operands, draw(scalarNamed(in), edges[i], random))
			args = append(args, c.NumberAttr(entry.Args()[i].Type(), operands[i]))
		}
		result, err := program.Call(t.Context(), "f", args, eval.Options{})
		if err == nil {
			want, _ := ir.NumberOf(result.Values[0])
			s.trials = append(s.trials, trial{operands, want})
		} else if code := irtest.Diagnostics(err)[0].Code; code != diag.Poison && code != diag.Overflow && code != diag.DivisionByZero {
			t.Fatalf("%s: %v", s.text, err)
		}
	}
	if len(s.trials) == 0 {
		t.Fatalf("%s is never defined", s.text)
	}
}

// printingProgram prints the bits of every trial's result. The operands are in globals, so that no compiler knows them.
func printingProgram(t *testing.T, all []*subject, leaveOut func(*subject, trial) bool) string {
	t.Helper()
	random := rand.New(rand.NewPCG(3, 4))
	var text, calls strings.Builder
	for n, s := range all {
		s.interpret(t, random)
		s.trials = slices.DeleteFunc(s.trials, func(trial trial) bool { return leaveOut(s, trial) })
		var loads strings.Builder
		for i, in := range s.in {
			var column []string
			for _, trial := range s.trials {
				column = append(column, trial.operands[i].Unsigned().String())
			}
			memref := fmt.Sprintf("memref<%dx%s>", len(column), bitsType(in))
			fmt.Fprintf(&text, "memref.global @g%d_%d : %s = dense<[%s]>\n", n, i, memref, strings.Join(column, ", "))
			fmt.Fprintf(&loads, "%%m%[2]d = memref.get_global @g%[1]d_%[2]d : %[3]s\n%%x%[2]d = memref.load %%m%[2]d[%%i] : %[3]s\n", n, i, memref)
		}
		fmt.Fprintf(&text, `func.func private @f%d() attributes {no_inline} {
%%zero = arith.constant 0 : index
%%one = arith.constant 1 : index
%%n = arith.constant %d : index
scf.for %%i = %%zero to %%n step %%one {
%s%svector.print %%bits : %s
}
return
}
`, n, len(s.trials), loads.String(), s.body(), bitsType(s.out))
		fmt.Fprintf(&calls, "call @f%d() : () -> ()\n", n)
	}
	return text.String() + "func.func @main() {\n" + calls.String() + "return\n}"
}

// libmSlack has the routines for which glibc documents errors of more than one ulp.
var libmSlack = map[string]int64{
	"math.cbrt": 4, "math.erfc": 5, "math.log10": 2,
	"math.sinh": 2, "math.cosh": 2, "math.tanh": 2, "math.asinh": 2, "math.acosh": 2, "math.atanh": 2,
}

// ulpsAllowed says how far another implementation may be from the interpreter.
func (s *subject) ulpsAllowed() int64 {
	if slices.Contains(strings.Fields(transcendentals1+" atan2 powf fpowi sincos"), strings.TrimPrefix(s.name, "math.")) {
		return max(1, libmSlack[s.name])
	}
	return 0
}

// powerOfSignallingNaN is true where LLVM leaves it open whether a power is 1 or NaN.
func powerOfSignallingNaN(s *subject, trial trial) bool {
	signals := func(v num.Value) bool {
		format := scalarNamed(s.out).Format
		return format.IsNaN(v) && v.Bits()>>(format.Precision()-2)&1 == 0
	}
	return s.name == "math.powf" && slices.ContainsFunc(trial.operands, signals) || s.name == "math.fpowi" && signals(trial.operands[0])
}

// compare checks what a printingProgram printed.
func compare(t *testing.T, all []*subject, output string, allowed func(*subject) int64) {
	t.Helper()
	lines := strings.Fields(output)
	t.Logf("%d results of %d subjects", len(lines), len(all))
	for _, s := range all {
		out, movesBits := scalarNamed(s.out), s.name == "math.absf" || s.name == "math.copysign" || s.name == "arith.negf"
		var worst big.Int
		var example string
		for _, trial := range s.trials {
			if len(lines) == 0 {
				t.Fatalf("the output ends at %s", s.text)
			}
			printed, _ := new(big.Int).SetString(lines[0], 10)
			got := num.FromBig(printed, out.Width)
			if lines = lines[1:]; out.Format != nil && !movesBits && out.Format.IsNaN(got) && out.Format.IsNaN(trial.want) {
				continue
			}
			if distance := new(big.Int).Sub(got.Unsigned(), trial.want.Unsigned()); distance.CmpAbs(&worst) > 0 {
				worst.Abs(distance)
				example = fmt.Sprintf("%s gives %#x, want %#x, on", s.text, got.Unsigned(), trial.want.Unsigned())
				for _, operand := range trial.operands {
					example += fmt.Sprintf(" %#x", operand.Unsigned())
				}
			}
		}
		if worst.Cmp(big.NewInt(allowed(s))) > 0 {
			t.Error(example)
		} else if worst.BitLen() > 1 {
			t.Logf("%v ulps: %s", &worst, example)
		}
	}
}

func allSubjects() []*subject {
	floats := "f16 bf16 f32 f64 f128 f8E5M2 f8E4M3FNUZ f4E2M1FN f8E8M0FNU"
	if runtime.GOARCH == "amd64" {
		floats += " f80"
	}
	return subjects("i1 i2 i13 i64 index i200", floats, "bf16 f8E4M3FN "+libmFloats)
}

func TestEveryMathAndIndexOpIsASubject(t *testing.T) {
	all := allSubjects()
	for _, def := range dialect.Standard().Ops() {
		if (def.Dialect() == "math" || def.Dialect() == "index") && !slices.ContainsFunc(all, func(s *subject) bool { return s.name == def.Name }) {
			t.Errorf("%s is not tried", def.Name)
		}
	}
}

func TestFoldedMathAgreesWithTheInterpreter(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	for _, s := range allSubjects() {
		s.interpret(t, random)
		var text strings.Builder
		trials := s.trials[:1+len(s.trials)/8]
		for n, trial := range trials {
			fmt.Fprintf(&text, "func.func @f%d() -> %s {\n", n, bitsType(s.out))
			for i, in := range s.in {
				fmt.Fprintf(&text, "%%x%d = arith.constant %v : %s\n", i, trial.operands[i].Unsigned(), bitsType(in))
			}
			fmt.Fprintf(&text, "%sreturn %%bits : %s\n}\n", s.body(), bitsType(s.out))
		}
		c, module := irtest.Parse(t, text.String())
		if err := fold.Module(t.Context(), c, module, fold.Options{}); err != nil {
			t.Fatal(err)
		}
		for fn := range module.Region(0).Entry().Ops() {
			if got, ok := ir.NumberOf(fn.Region(0).Entry().Last().Operand(0).Constant()); !ok || !got.Equal(trials[0].want) {
				t.Errorf("%s must fold to %v:\n%s", s.text, trials[0].want.Unsigned(), irtest.Print(t, c, fn))
				break
			}
			trials = trials[1:]
		}
	}
}

func TestCompiledMathAgreesWithTheInterpreter(t *testing.T) {
	t.Parallel()
	irtest.Tool(t, "clang-22")
	all := allSubjects()
	llvm := emitted(t, printingProgram(t, all, powerOfSignallingNaN), "main")
	atEachLevel(t, func(t *testing.T, level string) {
		out, err := run(t, llvm, level)
		if err != nil {
			t.Fatal(err)
		}
		compare(t, all, out, func(s *subject) int64 {
			if s.out != "f64" { // libm's f64 is rounded again
				return min(1, s.ulpsAllowed())
			}
			return s.ulpsAllowed()
		})
	})
}

// runnerDiffers lists where mlir-runner is wrong, or has a choice.
func runnerDiffers(s *subject, trial trial) bool {
	const least = 1 << 63
	a, b := trial.operands[0], trial.operands[len(trial.operands)-1]
	switch s.name {
	case "index.rems": // It traps on the least value by -1.
		return a.Bits() == least && b.Int64(64) == -1
	case "index.ceildivs", "index.floordivs": // It negates the dividend or moves it by one, which may overflow.
		return a.Bits()-(least-1) <= 2
	case "math.expm1", "math.log1p": // It computes exp(x) - 1 and log(1 + x), which lose the digits of a small x.
		return math.Abs(scalarNamed(s.out).Format.Float64(a)) < 1
	case "math.fpowi": // It multiplies, and rounds each product.
		n := b.Int64(scalarNamed(s.in[1]).Width)
		return n < -1 || n > 2 || powerOfSignallingNaN(s, trial)
	case "arith.maxnumf", "arith.minnumf": // Either zero is allowed.
		format := scalarNamed(s.out).Format
		return format.Float64(a) == 0 && format.Float64(b) == 0
	default:
		return powerOfSignallingNaN(s, trial)
	}
}

func TestMLIRRunnerAgreesWithTheInterpreter(t *testing.T) {
	t.Parallel()
	runner, err := filepath.EvalSymlinks(irtest.Tool(t, "mlir-runner-22"))
	if err != nil {
		t.Fatal(err)
	}
	printing, _ := filepath.Glob(filepath.Join(filepath.Dir(runner), "..", "lib", "libmlir_c_runner_utils.so*"))
	if len(printing) == 0 {
		t.Fatal("mlir-runner's library is not beside it")
	}
	all := subjects("i8 i32 i64", libmFloats, libmFloats)
	all = slices.DeleteFunc(all, func(s *subject) bool { // what it cannot print, or lower
		return scalarNamed(s.out).Width > 64 || s.name == "math.isinf" || s.name == "math.isnormal"
	})
	lowered := tool(t, printingProgram(t, all, runnerDiffers), "mlir-opt-22", "--math-expand-ops=ops=clampf", "--convert-math-to-funcs",
		"--convert-math-to-llvm", "--convert-math-to-libm", "--convert-scf-to-cf", "--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts")
	compare(t, all, tool(t, lowered, "mlir-runner-22", "--entry-point-result=void", "--shared-libs="+printing[0]), (*subject).ulpsAllowed)
}

// Any routine that LLVM calls for math ops, with or without fastmath, must be one that a module cannot define.
func TestNoFunctionCapturesALibmCall(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for n, s := range subjects("i64", "f16 f32 f64 f128", libmFloats) {
		for i, flags := range []string{" :", " {fastmath = #arith.fastmath<fast>} :"} {
			if strings.HasPrefix(s.name, "math.") {
				op := strings.Replace(s.text, " :", flags, 1)
				fmt.Fprintf(&text, "func.func @f%d_%d(%%a: %s, %%b: %s, %%c: %[3]s) -> %[5]s {\n%s\nreturn %%r : %[5]s\n}\n", n, i, s.in[0], s.in[len(s.in)-1], s.out, op)
			}
		}
	}
	text.WriteString(`func.func @combined(%x: f64) -> (f64, f64, f64, f64, f64) {
%two = arith.constant 2.0 : f64
%ten = arith.constant 10.0 : f64
%third = arith.constant 0x3FD5555555555555 : f64
%sin, %cos = math.sincos %x : f64
%p = math.powf %two, %x : f64
%q = math.powf %ten, %x : f64
%r = math.powf %x, %third fastmath<fast> : f64
return %sin, %cos, %p, %q, %r : f64, f64, f64, f64, f64
}`)
	object := filepath.Join(t.TempDir(), "math.o")
	tool(t, "", "clang-22", "-w", "-O2", "-c", saved(t, "math.ll", emitted(t, text.String(), "")), "-o", object)
	called := strings.Fields(tool(t, "", "llvm-nm-22", "--undefined-only", "--just-symbol-name", object))
	if !slices.Contains(called, "erfc") {
		t.Fatalf("the code calls only %v", called)
	}
	for _, name := range called {
		if llvm := emitted(t, fmt.Sprintf("func.func @%s() {\nreturn\n}", name), ""); !strings.Contains(llvm, "@assay.user.") {
			t.Errorf("a function named %s keeps its name", name)
		}
	}
}
