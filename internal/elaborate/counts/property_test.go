package counts_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// A prelude makes !s one way to hold a number. It has the bodies that make 0, give the number that %r holds, and add 1 to %s.
type prelude struct{ types, make, read, grow string }

var (
	number = prelude{
		"!s = index",
		"%s = arith.constant 0 : index",
		"%n = own.copy %r : !ref",
		"%one = arith.constant 1 : index\n %t = arith.addi %s, %one : index",
	}
	// A string changes in place, so a missing retain shows in its length.
	text = prelude{
		"!s = !data.string",
		`%s = data.string ""`,
		"%n = data.string_length %r : !ref",
		"%byte = arith.constant 65 : i8\n %m = own.borrow_mut %s : !s\n data.string_push %m, %byte : !own.mut<!s>\n %t = own.move %s : !s",
	}
	// So does an array, which is copied on a write.
	array = prelude{
		"!array = !own.array<index> !s = !data.rc<!array>",
		"%one = arith.constant 1 : index\n %array = own.alloc %one : !array\n %s = data.share %array : !s",
		"%zero = arith.constant 0 : index\n %array = data.deref %r : !ref\n %n = own.load %array[%zero] : !own.ref<!array>",
		`%zero = arith.constant 0 : index
		%one = arith.constant 1 : index
		%m = own.borrow_mut %s : !s
		%array = data.unshare %m : !own.mut<!s>
		%n = own.load %array[%zero] : !own.mut<!array>
		%more = arith.addi %n, %one : index
		own.store %more, %array[%zero] : !own.mut<!array>
		%t = own.move %s : !s`,
	}
	resource = prelude{
		`!held = !data.struct<"Held", n: index, destructor @release> !s = !data.rc<!held>
		func.func private @release(%n: index) {
			vector.print str "released "
			vector.print %n : index
			return
		}`,
		"%zero = arith.constant 0 : index\n %held = data.pack(%zero) : !held\n %s = data.share %held : !s",
		"%held = data.deref %r : !ref\n %field = data.field %held[n] : !own.ref<!held>\n %n = own.copy %field : !own.ref<index>",
		`%r = own.borrow %s : !s
		%n = func.call @read(%r) : (!ref) -> index
		%one = arith.constant 1 : index
		%more = arith.addi %n, %one : index
		%held = data.pack(%more) : !held
		%t = data.share %held : !s`,
	}
)

func (p prelude) String() string {
	return p.types + `
!ref = !own.ref<!s>
func.func private @make() -> !s {` + p.make + `
  return %s : !s
}
func.func private @read(%r: !ref) -> index {` + p.read + `
  return %n : index
}
func.func private @grow(%s: !s) -> !s {` + p.grow + `
  return %t : !s
}
func.func private @show_borrowed(%r: !ref) {
  %n = call @read(%r) : (!ref) -> index
  vector.print %n : index
  return
}
func.func private @show(%s: !s) {
  %r = own.borrow %s : !s
  call @show_borrowed(%r) : (!ref) -> ()
  return
}
`
}

// printed returns what a module prints for every pair of arguments, and the choices and turns that it pays for. It must verify, and leak nothing.
func printed(tb testing.TB, t *rapid.T, c *ir.Context, module *ir.Op) (_ string, spent eval.Fuel) {
	tb.Helper()
	irtest.Verify(tb, c, module)
	if err := handles.Check(tb.Context(), c, module); err != nil {
		t.Fatalf("%s\nin:\n%s", irtest.Describe(c, err), irtest.Print(tb, c, module))
	}
	var output strings.Builder
	program := eval.NewProgram(c, module)
	for bits := range int64(4) {
		result, err := program.Call(tb.Context(), "main", []ir.Attr{c.IntAttr(ir.I1, bits&1), c.IntAttr(ir.I1, bits>>1)}, eval.Options{Output: &output})
		if err != nil {
			t.Fatalf("%s\nin:\n%s", irtest.Describe(c, err), irtest.Print(tb, c, module))
		}
		spent.Branches, spent.Iterations = spent.Branches+result.Spent.Branches, spent.Iterations+result.Spent.Iterations
		if result.Heap.Leaked != 0 {
			t.Fatalf("%+v in:\n%s", result.Heap, irtest.Print(tb, c, module))
		}
	}
	return output.String(), spent
}

// TestCountedValuesBehaveAsNumbers also holds each stage, and folding, to the moments at which destructors run.
func TestCountedValuesBehaveAsNumbers(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		body := drawProgram(rt)
		c, plain := irtest.Parse(t, number.String()+body)
		source := rapid.SampledFrom([]prelude{text, array, resource}).Draw(rt, "prelude").String() + body
		want, due := printed(t, rt, c, plain)
		c, module := irtest.Parse(t, source)
		written, spent := printed(t, rt, c, module)
		shown := slices.DeleteFunc(slices.Collect(strings.Lines(written)), func(line string) bool { return strings.HasPrefix(line, "released") })
		if got := strings.Join(shown, ""); got != want || spent != due {
			rt.Fatalf("prints %q for %+v, but with numbers %q for %+v:\n%s", got, spent, want, due, source)
		}
		check := func(step string, err error) {
			if err != nil {
				rt.Fatalf("%s: %v", step, err)
			}
			if got, _ := printed(t, rt, c, module); got != written {
				rt.Fatalf("prints %q after %s, but %q before:\n%s", got, step, written, source)
			}
		}
		for count, stage := range stages.Meaning {
			run := func() error {
				return stages.Run(t.Context(), c, module, stages.Meaning[count:count+1], stages.Options{})
			}
			check(stage.Name, run())
			once := irtest.Print(t, c, module)
			if err := run(); err != nil || irtest.Print(t, c, module) != once {
				rt.Fatalf("to repeat %s changes\n%s\nto\n%s\n%v", stage.Name, once, irtest.Print(t, c, module), err)
			}
		}
		check("folding", fold.Module(t.Context(), c, module, fold.Options{}))
	})
}
