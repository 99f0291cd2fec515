package lower_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/lower"
	"github.com/assay/assay/ir"
)

func place(name string) int {
	return slices.IndexFunc(lower.Stages, func(s lower.Stage) bool { return s.Name == name })
}

func TestStagesAreInOrder(t *testing.T) {
	for i, stage := range lower.Stages {
		for _, reason := range stage.After {
			if earlier := place(reason.Stage); earlier < 0 || earlier >= i {
				t.Errorf("%s must follow %s: %s", stage.Name, reason.Stage, reason.Why)
			}
		}
	}
}

func printedBy(t *testing.T, c *ir.Context, module *ir.Op) string {
	t.Helper()
	var out strings.Builder
	if _, err := eval.NewProgram(c, module).Call(t.Context(), "main", nil, eval.Options{Output: &out}); err != nil {
		t.Fatal(irtest.Describe(c, err))
	}
	return out.String()
}

func TestEveryStageKeepsTheMeaning(t *testing.T) {
	irtest.Each(t, "testdata/programs.mlir", func(t *testing.T, text string) {
		c, original := irtest.Parse(t, text)
		want := printedBy(t, c, original)
		for i, stage := range lower.Stages {
			c, module := irtest.Parse(t, text)
			if err := lower.Through(t.Context(), c, module, stage.Name, nil); err != nil {
				t.Fatal(err)
			}
			generic := irtest.PrintGeneric(t, c, module)
			c, module = irtest.Parse(t, generic)
			if err := effects.Check(t.Context(), c, module); err != nil {
				t.Errorf("after %s: %s", stage.Name, irtest.Describe(c, err))
			}
			if got := printedBy(t, c, module); got != want || want == "" {
				t.Errorf("after %s it prints %q, want %q", stage.Name, got, want)
			}
			for _, mark := range irtest.Marks(text, "gone") {
				words := strings.Fields(mark.Value)
				for _, name := range words[1:] {
					if present := strings.Contains(generic, `"`+name+`"`); present != (i < place(words[0])) {
						t.Errorf("after %s, %s is present: %v", stage.Name, name, present)
					}
				}
			}
		}
	})
}

func TestRefusalChangesNothing(t *testing.T) {
	c, module := irtest.Parse(t, irtest.Cases(t, "testdata/programs.mlir")[0].Text)
	before := irtest.Print(t, c, module)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := lower.Through(ctx, c, module, "", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
	if err := lower.Through(t.Context(), c, module, "absent", nil); err == nil {
		t.Error("an unknown stage was run")
	}
	if after := irtest.Print(t, c, module); after != before {
		t.Errorf("the module became:\n%s", after)
	}
}
