package tensors_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/emit"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/lower"
	"github.com/assay/assay/ir"
	"pgregory.net/rapid"
)

// helpers pass tensors in each way that a function can. Every !t has four elements.
const helpers = `
!t = tensor<?xi32>
func.func @show(%t: !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : !t
  scf.for %i = %c0 to %n step %c1 {
    %x = tensor.extract %t[%i] : !t
    vector.print %x : i32
  }
  return
}
func.func @first(%a: !t, %b: !t) -> !t { return %a : !t }
func.func @turn(%a: !t, %b: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %p = tensor.cast %a : !t to tensor<*xi32>
  %q = tensor.cast %b : !t to tensor<*xi32>
  %x, %y = scf.for %i = %c0 to %c3 step %c1 iter_args(%u = %p, %v = %q) -> (tensor<*xi32>, tensor<*xi32>) {
    %sum = arith.addi %u, %v : tensor<*xi32>
    scf.yield %sum, %u : tensor<*xi32>, tensor<*xi32>
  }
  %r = tensor.cast %y : tensor<*xi32> to !t
  return %r : !t
}
func.func @mix(%a: !t, %b: !t) -> !t {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = tensor.extract %b[%c2] : !t
  %u = tensor.insert %x into %a[%c1] : !t
  %r = arith.subi %u, %b : !t
  return %r : !t
}
func.func @smooth(%a: !t, %b: !t) -> !t {
  %left = tensor.extract_slice %a[0] [3] [1] : !t to tensor<3xi32>
  %right = tensor.extract_slice %b[1] [3] [1] : !t to tensor<3xi32>
  %gap = arith.subi %left, %right : tensor<3xi32>
  %square = arith.muli %gap, %gap : tensor<3xi32>
  %first = tensor.extract_slice %square[0] [1] [1] : tensor<3xi32> to tensor<i32>
  %twice = arith.addi %first, %first : tensor<i32>
  %u = tensor.insert_slice %square into %a[1] [3] [1] : tensor<3xi32> into !t
  %r = tensor.insert_slice %twice into %u[0] [1] [1] : tensor<i32> into !t
  return %r : !t
}
`

var callees = []string{"first", "turn", "mix", "smooth"}

// writer writes a function that shares and changes tensors at random, and prints some of them.
type writer struct {
	*rand.Rand
	strings.Builder
	names int
}

func (w *writer) name() string {
	w.names++
	return fmt.Sprint("v", w.names)
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// ops writes some ops on the tensors in scope, and returns the new scope.
func (w *writer) ops(scope []string, depth int) []string {
	scope = slices.Clip(scope)
	for range w.IntN(6) {
		r, a, b := w.name(), w.pick(scope), w.pick(scope)
		switch w.IntN(12 + 2*depth) {
		case 0, 1, 2:
			w.line("%%%s_x = arith.constant %d : i32\n%%%[1]s = tensor.insert %%%[1]s_x into %[3]s[%%c%[4]d] : !t", r, w.names, a, w.IntN(4))
		case 3:
			if w.IntN(2) == 0 { // one loop does all three
				w.line("%%%s_s = tensor.extract_slice %s[3] [%%c4] [-1] : !t to !t\n%%%[1]s_d = arith.subi %%%[1]s_s, %[3]s : !t", r, a, w.pick(scope))
				a = "%" + r + "_d"
			}
			w.line("%%%s = arith.addi %s, %s : !t", r, a, b)
		case 4:
			w.line("%%%s = arith.select %%%t, %s, %s : !t", r, w.IntN(2) == 0, a, b)
		case 5:
			w.line("%%%s_u = tensor.cast %s : !t to tensor<*xi32>\n%%%[1]s = tensor.cast %%%[1]s_u : tensor<*xi32> to !t", r, a)
		case 6:
			w.line("%%%s = func.call @%s(%s, %s) : (!t, !t) -> !t", r, w.pick(callees), a, b)
		case 7:
			w.line("%%%s_f = func.constant @%s : (!t, !t) -> !t", r, w.pick(callees))
			w.line("%%%s = func.call_indirect %%%[1]s_f(%s, %s) : (!t, !t) -> !t", r, a, b)
		case 8:
			w.line("%%%s = tensor.insert_slice %s into %s[3] [%%c4] [-1] : !t into !t", r, a, b)
		case 9:
			w.line("%%%s = tensor.extract_slice %s[3] [%%c4] [-1] : !t to !t", r, a)
		case 10:
			w.line("%%%s = tensor.reshape %s(%%shape) : (!t, tensor<1xindex>) -> !t", r, a)
		case 11:
			w.line("func.call @show(%s) : (!t) -> ()", a)
			continue
		case 12, 14:
			w.line("%%%s, %%%[1]s_2 = scf.if %%%t -> (!t, !t) {", r, w.IntN(2) == 0)
			w.yield(scope, depth, "} else {")
			w.yield(scope, depth, "}")
			scope = append(scope, "%"+r+"_2")
		default:
			w.line("%%%s, %%%[1]s_2 = scf.for %%%[1]s_i = %%c0 to %%c%d step %%c1 iter_args(%%%[1]s_a = %[3]s, %%%[1]s_b = %[4]s) -> (!t, !t) {", r, w.IntN(4), a, b)
			w.yield(append(slices.Clip(scope), "%"+r+"_a", "%"+r+"_b"), depth, "}")
			scope = append(scope, "%"+r+"_2")
		}
		scope = append(scope, "%"+r)
	}
	return scope
}

// pick favours recent names, so that many a tensor has just one user.
func (w *writer) pick(names []string) string {
	return names[max(w.IntN(len(names)), len(names)-1-w.IntN(6))]
}

func (w *writer) yield(scope []string, depth int, end string) {
	scope = w.ops(scope, depth-1)
	w.line("scf.yield %s, %s : !t, !t\n%s", w.pick(scope), w.pick(scope), end)
}

func generated(name string, seed uint64) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
	w.line("func.func @%s() {\n%%true = arith.constant true\n%%false = arith.constant false\n%%seven = arith.constant 7 : i32", name)
	for i := range 5 {
		w.line("%%c%d = arith.constant %[1]d : index", i)
	}
	w.line("%%shape = arith.constant dense<4> : tensor<1xindex>\n%%table = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>")
	w.line("%%a = tensor.cast %%table : tensor<4xi32> to !t\n%%b = tensor.splat %%seven[%%c4] : !t")
	scope := w.ops(w.ops([]string{"%a", "%b"}, 2), 2)
	// Both ways of a branch go to one block, with other tensors.
	w.line("cf.cond_br %%%t, ^next(%s, %s : !t, !t), ^next(%s, %s : !t, !t)\n^next(%%p: !t, %%q: !t):",
		w.IntN(2) == 0, w.pick(scope), w.pick(scope), w.pick(scope), w.pick(scope))
	scope = w.ops(append(scope, "%p", "%q"), 2)
	w.line("call @show(%s) : (!t) -> ()\ncall @show(%s) : (!t) -> ()\nreturn\n}", w.pick(scope), w.pick(scope))
	return w.String()
}

func run(t *testing.T, c *ir.Context, module *ir.Op) (printed string, spent eval.Fuel) {
	t.Helper()
	var out strings.Builder
	result, err := eval.NewProgram(c, module).Call(t.Context(), "main", nil, eval.Options{Output: &out})
	if err != nil {
		t.Fatal(irtest.Describe(c, err))
	}
	return out.String(), result.Spent
}

func lowered(t *testing.T, text string) (*ir.Context, *ir.Op) {
	t.Helper()
	c, module := irtest.Parse(t, text)
	if err := lower.Through(t.Context(), c, module, "", nil); err != nil {
		t.Fatal(irtest.Describe(c, err))
	}
	irtest.Verify(t, c, module)
	return c, module
}

// The interpreter faults on a use after a free, a second free, and a write to a constant.
func TestSharingKeepsTheMeaning(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(r *rapid.T) {
		text := helpers + generated("main", rapid.Uint64().Draw(r, "seed"))
		c, module := irtest.Parse(t, text)
		want, _ := run(t, c, module)
		c, module = lowered(t, text)
		if got, _ := run(t, c, module); got != want {
			r.Fatalf("%s\nprints:\n%s\nwant:\n%s", text, got, want)
		}
	})
}

// Valgrind is slow to start, so all the programs are linked into one.
func TestCompiledCodeFreesEveryTensor(t *testing.T) {
	clang, valgrind := irtest.Tool(t, "clang-22"), irtest.Tool(t, "valgrind")
	var all, calls strings.Builder
	for seed := range uint64(40) {
		all.WriteString(generated(fmt.Sprint("p", seed), seed))
		fmt.Fprintf(&calls, "call @p%d() : () -> ()\n", seed)
	}
	text := helpers + all.String() + "func.func @main() {\n" + calls.String() + "return\n}"
	c, module := irtest.Parse(t, text)
	want, _ := run(t, c, module)
	c, module = lowered(t, text)
	var llvm strings.Builder
	if err := emit.Module(t.Context(), c, &llvm, module, emit.Options{Entry: "main"}); err != nil {
		t.Fatal(irtest.Describe(c, err))
	}
	program := filepath.Join(t.TempDir(), "program")
	command := exec.CommandContext(t.Context(), clang, "-w", "-O0", "-xir", "-", "-o", program)
	command.Stdin = strings.NewReader(llvm.String())
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("clang: %v\n%s", err, out)
	}
	out, err := exec.CommandContext(t.Context(), valgrind, "-q", "--error-exitcode=9", "--leak-check=full", "--errors-for-leak-kinds=all", program).CombinedOutput()
	if err != nil || string(out) != want {
		t.Errorf("valgrind: %v\n%s\nwant:\n%s", err, out, want)
	}
}

// Steps count the bytes that are copied too.
func TestFillingIsLinear(t *testing.T) {
	irtest.Each(t, "testdata/filling.mlir", func(t *testing.T, body string) {
		steps := func(n int) (written, emitted uint64) {
			text := strings.ReplaceAll(body, "1000", fmt.Sprint(n))
			c, module := irtest.Parse(t, text)
			_, before := run(t, c, module)
			c, module = lowered(t, text)
			_, after := run(t, c, module)
			return before.Steps, after.Steps
		}
		written, emitted := steps(2000)
		if moreWritten, moreEmitted := steps(20_000); moreWritten > 11*written || moreEmitted > 11*emitted {
			t.Errorf("ten times the elements take %d steps, from %d, and %d once lowered, from %d", moreWritten, written, moreEmitted, emitted)
		}
	})
}

func TestRefusalChangesNothing(t *testing.T) {
	irtest.Each(t, "testdata/refused.mlir", func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		before := irtest.Print(t, c, module)
		irtest.Expect(t, c, text, "error", lower.Through(t.Context(), c, module, "", nil))
		if after := irtest.Print(t, c, module); after != before {
			t.Errorf("the module became:\n%s", after)
		}
	})
}
