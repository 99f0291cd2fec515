package eval_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// TestFiles runs @main of each case by both forms. Besides "fault", the marks are
// "gives" (the printed words, then the results), "note" (words in a note of the fault,
// on its line), "spends" (the five kinds of fuel) and "memory" (that quota).
func TestFiles(t *testing.T) {
	irtest.Each(t, "testdata/*.mlir", func(t *testing.T, text string) {
		if len(irtest.Marks(text, "gives"))+len(irtest.Marks(text, "fault")) != 1 {
			t.Fatal("a case needs one mark of either gives or fault")
		}
		c, module := irtest.Parse(t, text)
		tuned, plain := eval.NewProgram(c, module), eval.NewProgram(c, module)
		plain.UseStepsOnly()
		if got, want := checkCase(t, c, tuned, text), checkCase(t, c, plain, text); got != want {
			t.Errorf("instructions spent %+v, but steps %+v", got, want)
		}
	})
}

func checkCase(t *testing.T, c *ir.Context, p *eval.Program, text string) eval.Fuel {
	t.Helper()
	limits := eval.DefaultLimits()
	for _, mark := range irtest.Marks(text, "memory") {
		limits.Memory, _ = strconv.ParseUint(mark.Value, 10, 64)
	}
	var output strings.Builder
	result, err := p.Call(t.Context(), "main", nil, eval.Options{Limits: &limits, Output: &output})
	irtest.Expect(t, c, text, "fault", err)
	for _, mark := range irtest.Marks(text, "gives") {
		words := strings.Fields(output.String())
		for _, value := range result.Values {
			words = append(words, value.String())
		}
		if got := strings.Join(words, ", "); got != mark.Value {
			t.Errorf("gave %s, want %s", got, mark.Value)
		}
	}
	for _, mark := range irtest.Marks(text, "spends") {
		if got := fmt.Sprintf("%+v", result.Spent); got != mark.Value {
			t.Errorf("spent %s, want %s", got, mark.Value)
		}
	}
	for _, mark := range irtest.Marks(text, "note") {
		if !hasNote(c, err, mark) {
			t.Errorf("no note on line %d says %q in\n%s", mark.Line, mark.Value, irtest.Describe(c, err))
		}
	}
	return result.Spent
}

func hasNote(c *ir.Context, err error, mark irtest.Mark) bool {
	for _, d := range irtest.Diagnostics(err) {
		for _, note := range d.Notes {
			onLine := note.Pos == diag.NoPos || c.Sources().Position(note.Pos).Line == mark.Line
			if onLine && strings.Contains(note.Message, mark.Value) {
				return true
			}
		}
	}
	return false
}

const counter = `
memref.global "private" @total : memref<i64> = dense<100>
func.func private @add(%x: i64) -> i64 {
  %cell = memref.get_global @total : memref<i64>
  %old = memref.load %cell[] : memref<i64>
  %new = arith.addi %old, %x : i64
  memref.store %new, %cell[] : memref<i64>
  return %new : i64
}
func.func @twice(%x: i64) -> i64 {
  %first = call @add(%x) : (i64) -> i64
  %second = call @add(%x) : (i64) -> i64
  return %second : i64
}
func.func @flip(%m: memref<?x2xi24>) -> memref<2x?xi24, strided<[1, 2]>> {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<?x2xi24> to memref<2x?xi24, strided<[1, 2]>>
  return %t : memref<2x?xi24, strided<[1, 2]>>
}
func.func @spin() {
  vector.print str "started"
  %text = arith.constant 1 : i1024
  cf.br ^fill
^fill:
  vector.print %text : i1024
  cf.br ^fill
}`

func TestCallsShareCodeButNotGlobals(t *testing.T) {
	c, module := irtest.Parse(t, counter)
	p := eval.NewProgram(c, module)
	var calls sync.WaitGroup
	for x := range int64(16) {
		calls.Go(func() {
			result, err := p.Call(t.Context(), "twice", []ir.Attr{c.IntAttr(ir.I64, x)}, eval.Options{})
			if want := c.IntAttr(ir.I64, 100+2*x); err != nil || result.Values[0] != want {
				t.Errorf("twice(%d) = %v, %v; want %v", x, result.Values, err, want)
			}
		})
	}
	calls.Wait()
}

func TestMemRefsCrossTheBoundaryAsTensors(t *testing.T) {
	c, module := irtest.Parse(t, counter)
	var elements []num.Value
	for i := range uint64(6) {
		elements = append(elements, num.Word(i))
	}
	arg := c.DenseElementsOf(c.TensorType([]int64{3, 2}, c.IntegerType(24), nil), elements...)
	result, err := eval.NewProgram(c, module).Call(t.Context(), "flip", []ir.Attr{arg}, eval.Options{})
	if want := "[dense<[[0, 2, 4], [1, 3, 5]]> : tensor<2x3xi24>]"; err != nil || fmt.Sprint(result.Values) != want {
		t.Errorf("gave %v, %v; want %s", result.Values, err, want)
	}
}

func TestWrongEntriesAreRefused(t *testing.T) {
	c, module := irtest.Parse(t, counter)
	row := c.DenseElementsOf(c.TensorType([]int64{2}, c.IntegerType(24), nil), num.Word(1))
	for _, call := range []struct {
		entry string
		args  []ir.Attr
	}{
		{"absent", nil},
		{"total", nil},
		{"twice", nil},
		{"twice", []ir.Attr{ir.True}},
		{"twice", []ir.Attr{ir.Present}},
		{"flip", []ir.Attr{row}},
	} {
		_, err := eval.NewProgram(c, module).Call(t.Context(), call.entry, call.args, eval.Options{})
		if d, ok := errors.AsType[*diag.Diagnostic](err); !ok || d.Code != diag.InvalidEntry {
			t.Errorf("%s%v gave %v, want an invalid-entry error", call.entry, call.args, err)
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(text []byte) (int, error) { return f(text) }

var endless = eval.Fuel{Steps: math.MaxUint64, Branches: math.MaxUint64, Iterations: math.MaxUint64, Depth: 10, Memory: 1 << 20}

func TestCancellingStopsAnEndlessLoop(t *testing.T) {
	// The text is long enough to be written at once, so the loop is about to start when the context is cancelled.
	c, module := irtest.Parse(t, `func.func @main() {
  vector.print str "`+strings.Repeat("x", 5000)+`"
  cf.br ^again
^again:
  cf.br ^again
}`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	output := writerFunc(func(text []byte) (int, error) { cancel(); return len(text), nil })
	result, err := eval.NewProgram(c, module).Call(ctx, "main", nil, eval.Options{Limits: &endless, Output: output})
	if !errors.Is(err, context.Canceled) || result.Spent.Iterations == 0 {
		t.Errorf("gave %v after %+v, want a cancellation inside the loop", err, result.Spent)
	}
}

// A strided copy does far more work for each step than other ops, so it cannot wait as many.
func TestCancellingStopsALoopOfStridedCopies(t *testing.T) {
	c, module := irtest.Parse(t, `!gaps = memref<1024xi8, strided<[2]>>
func.func @main() {
  %m = memref.alloc() : !gaps
  vector.print str "`+strings.Repeat("x", 5000)+`"
  cf.br ^again
^again:
  memref.copy %m, %m : !gaps to !gaps
  cf.br ^again
}`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	output := writerFunc(func(text []byte) (int, error) { cancel(); return len(text), nil })
	result, err := eval.NewProgram(c, module).Call(ctx, "main", nil, eval.Options{Limits: &endless, Output: output})
	if !errors.Is(err, context.Canceled) || result.Spent.Iterations > 1000 {
		t.Errorf("gave %v after %+v, want a prompt cancellation", err, result.Spent)
	}
}

func TestAFailedWriteStopsTheProgram(t *testing.T) {
	c, module := irtest.Parse(t, counter)
	full := errors.New("disk full")
	output := writerFunc(func([]byte) (int, error) { return 0, full })
	if _, err := eval.NewProgram(c, module).Call(t.Context(), "spin", nil, eval.Options{Limits: &endless, Output: output}); !errors.Is(err, full) {
		t.Errorf("gave %v, want %v", err, full)
	}
}

func TestManyConstantsAndChoicesInOneFunction(t *testing.T) {
	const n = 3000
	var text strings.Builder
	text.WriteString("func.func @main(%x0: i64) -> i64 {\n")
	want := int64(5)
	for i := range int64(n) {
		fmt.Fprintf(&text, `%%k%[1]d = arith.constant %[1]d : i64
%%small%[1]d = arith.cmpi ult, %%k%[1]d, %%x%[1]d : i64
%%x%[2]d = scf.if %%small%[1]d -> i64 {
  %%y = arith.xori %%x%[1]d, %%k%[1]d : i64
  scf.yield %%y : i64
} else {
  scf.yield %%k%[1]d : i64
}
`, i, i+1)
		if i < want {
			want ^= i
		} else {
			want = i
		}
	}
	fmt.Fprintf(&text, "return %%x%d : i64\n}", n)
	c, module := irtest.Parse(t, text.String())
	result, err := eval.NewProgram(c, module).Call(t.Context(), "main", []ir.Attr{c.IntAttr(ir.I64, 5)}, eval.Options{})
	if err != nil || result.Values[0] != c.IntAttr(ir.I64, want) {
		t.Errorf("gave %v, %v; want %d", result.Values, err, want)
	}
}
