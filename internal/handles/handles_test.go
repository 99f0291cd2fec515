package handles_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

func check(tb testing.TB, c *ir.Context, module *ir.Op) error {
	tb.Helper()
	return handles.Check(tb.Context(), c, module)
}

func describe(c *ir.Context, err error) string {
	if err == nil {
		return "nothing"
	}
	return irtest.Describe(c, err)
}

const aliases = "!buf = !own.array<i32> !ref = !own.ref<!buf> !mut = !own.mut<!buf> "

// TestFiles expects exactly the errors that are marked, and among their notes those marked "// note: MESSAGE".
func TestFiles(t *testing.T) {
	irtest.Each(t, "testdata/*.mlir", func(t *testing.T, text string) {
		c, module := irtest.Parse(t, aliases+text)
		err := check(t, c, module)
		irtest.Expect(t, c, text, "error", err)
		var notes []string
		for _, d := range irtest.Diagnostics(err) {
			for _, note := range d.Notes {
				notes = append(notes, fmt.Sprintf("%d: %s", c.Sources().Position(note.Pos).Line, note.Message))
			}
		}
		for _, mark := range irtest.Marks(text, "note") {
			if want := fmt.Sprintf("%d: %s", mark.Line, mark.Value); !slices.Contains(notes, want) {
				t.Errorf("missing the note %s\namong\n%s", want, strings.Join(notes, "\n"))
			}
		}
	})
}

func TestSets(t *testing.T) {
	irtest.Seed(t)
	handles.SetsBehaveAsMaps(t)
}

func TestValuesWithoutNamesAreDescribed(t *testing.T) {
	c, module := irtest.Parse(t, aliases+"func.func @f(%a: !buf) { own.drop %a : !buf own.drop %a : !buf return }")
	module.Region(0).Entry().First().Region(0).Entry().Args()[0].SetPos(diag.NoPos)
	if got := describe(c, check(t, c, module)); !strings.Contains(got, "cannot drop block argument 0, because it is already dropped") {
		t.Error(got)
	}
}

func TestCancellation(t *testing.T) {
	c, module := irtest.Parse(t, aliases+"func.func @f(%a: !buf) { return }")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := handles.Check(ctx, c, module); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
