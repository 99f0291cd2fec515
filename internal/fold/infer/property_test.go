package infer_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/fold/infer"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// printed checks a module's text, and returns what it prints for several arguments.
func printed(t *testing.T, rt *rapid.T, text string) string {
	t.Helper()
	c, _ := irtest.Parse(t, "")
	module, err := irtest.Load(t, c, text)
	if err == nil {
		err = handles.Check(t.Context(), c, module)
	}
	var output strings.Builder
	program := eval.NewProgram(c, module)
	for bits := int64(0); err == nil && bits < 16; bits++ {
		var result eval.Result
		if result, err = program.Call(t.Context(), "main", []ir.Attr{c.IntAttr(ir.I32, bits)}, eval.Options{Output: &output}); err == nil && result.Heap.Leaked != 0 {
			rt.Fatalf("%+v in:\n%s", result.Heap, text)
		}
	}
	if err != nil {
		rt.Fatalf("%s\nin:\n%s", irtest.Describe(c, err), text)
	}
	return output.String()
}

// TestProgramsKeepTheirMeaning includes the moments at which destructors run.
func TestProgramsKeepTheirMeaning(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		text := drawProgram(rt)
		want := printed(t, rt, text)
		c, module := irtest.Parse(t, text)
		infer.Run(t.Context(), c, module)
		inferred := irtest.Print(t, c, module)
		if got := printed(t, rt, inferred); got != want {
			rt.Fatalf("prints %q, but %q before:\n%s\nbecame:\n%s", got, want, text, inferred)
		}
	})
}
