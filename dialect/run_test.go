package dialect_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// In these programs, @main takes the indices of the mark "args". It gives what
// "expect" says and prints what "prints" says, or ends in the marked "fault".
const programs = "testdata/run/*.mlir"

func marked(text, kind string) string {
	for _, mark := range irtest.Marks(text, kind) {
		return mark.Value
	}
	return ""
}

func run(t *testing.T, c *ir.Context, module *ir.Op, text string) eval.Fuel {
	t.Helper()
	var args []ir.Attr
	for word := range strings.FieldsSeq(marked(text, "args")) {
		n, err := strconv.ParseInt(word, 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		args = append(args, c.IntAttr(c.Index(), n))
	}
	var output strings.Builder
	result, err := eval.NewProgram(c, module).Call(t.Context(), "main", args, eval.Options{Output: &output})
	irtest.Expect(t, c, text, "fault", err)
	var values []string
	for _, value := range result.Values {
		values = append(values, value.String())
	}
	for kind, got := range map[string]string{"expect": strings.Join(values, ", "), "prints": strings.Join(strings.Fields(output.String()), " ")} {
		if want := marked(text, kind); got != want {
			t.Errorf("%s: got %q, want %q", kind, got, want)
		}
	}
	return result.Spent
}

func TestProgramsAsWritten(t *testing.T) {
	irtest.Each(t, programs, func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		spent := run(t, c, module, text)
		got := fmt.Sprintf("%d steps, %d branches, %d iterations", spent.Steps, spent.Branches, spent.Iterations)
		if want := marked(text, "fuel"); want != "" && got != want {
			t.Errorf("spent %s, want %s", got, want)
		}
	})
}

func TestProgramsExpandedForEmitting(t *testing.T) {
	irtest.Each(t, programs, func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		for fn := range module.Region(0).Entry().Ops() {
			if fn.Def() != function.Func {
				continue
			}
			if elaborate.NewExpander(c, false).Expand(fn.Region(0)); strings.Contains(irtest.Print(t, c, fn), "scf.") {
				t.Errorf("not flat:\n%s", irtest.Print(t, c, fn))
			}
		}
		if irtest.Verify(t, c, module); marked(text, "fault") == "" {
			run(t, c, module, text)
		}
	})
}

// The words of "fold-removes" and "fold-keeps" are looked for in the text less its spaces.
func TestProgramsFolded(t *testing.T) {
	irtest.Each(t, programs, func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		if err := fold.Module(t.Context(), c, module, fold.Options{}); err != nil {
			t.Fatal(err)
		}
		if irtest.Verify(t, c, module); marked(text, "fault") == "" {
			run(t, c, module, text)
		}
		folded := irtest.Print(t, c, module)
		for kind, want := range map[string]bool{"fold-keeps": true, "fold-removes": false} {
			for word := range strings.FieldsSeq(marked(text, kind)) {
				if strings.Contains(strings.ReplaceAll(folded, " ", ""), word) != want {
					t.Errorf("%s %s, but got:\n%s", kind, word, folded)
				}
			}
		}
	})
}
