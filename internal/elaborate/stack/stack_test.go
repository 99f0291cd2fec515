package stack_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/lower"
	"github.com/assay/assay/ir"
)

func checkMarks(t *testing.T, c *ir.Context, module *ir.Op, text string) {
	t.Helper()
	result, err := eval.NewProgram(c, module).Call(t.Context(), "main", nil, eval.Options{})
	if err != nil {
		t.Fatal(irtest.Describe(c, err))
	}
	var values []string
	for _, value := range result.Values {
		values = append(values, strings.Fields(fmt.Sprint(value))[0])
	}
	if got, want := strings.Join(values, " "), irtest.Marks(text, "gives")[0].Value; got != want {
		t.Errorf("gives %s, want %s", got, want)
	}
	if want := irtest.Marks(text, "allocates")[0].Value; fmt.Sprint(result.Heap.Allocations) != want || result.Heap.Leaked != 0 {
		t.Errorf("the heap is %+v, want %s allocations and no leak", result.Heap, want)
	}
}

func TestAllocations(t *testing.T) {
	irtest.Each(t, "testdata/*.mlir", func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		checkMarks(t, c, module, text)

		var texts [2]string
		for i := range texts {
			if err := lower.Through(t.Context(), c, module, "stack", nil); err != nil {
				t.Fatal(irtest.Describe(c, err))
			}
			texts[i] = irtest.Print(t, c, module)
		}
		if texts[0] != texts[1] {
			t.Errorf("the stage gave:\n%s\nbut then:\n%s", texts[0], texts[1])
		}
		c, module = irtest.Parse(t, texts[0])
		if err := handles.Check(t.Context(), c, module); err != nil {
			t.Fatalf("%s\nin:\n%s", irtest.Describe(c, err), texts[0])
		}

		// This is the form that is emitted.
		if err := lower.Through(t.Context(), c, module, "", nil); err != nil {
			t.Fatal(irtest.Describe(c, err))
		}
		checkMarks(t, c, module, text)
	})
}
