package reduce_test

import (
	"context"
	"errors"
	"hash/crc32"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/reduce"
)

var options = assay.Options{AllowUnregistered: true, Limits: assay.Limits{Steps: new(uint64(100_000))}}

func load(ctx context.Context, text string) (*assay.Module, error) {
	m, err := assay.New(options).Parse(ctx, "input.mlir", text)
	if err == nil {
		err = m.Verify(ctx)
	}
	return m, err
}

// reduced also checks that the test is given only valid modules.
func reduced(t *testing.T, text string, test func(text string, m *assay.Module) bool) string {
	t.Helper()
	text, err := reduce.Text(t.Context(), options, text, func(ctx context.Context, text string) (bool, error) {
		m, err := load(ctx, text)
		return err == nil && test(text, m), err
	})
	if err != nil {
		t.Fatalf("%v with\n%s", err, text)
	}
	return text
}

// Each case has the marks "keeps: TEXT" or "returns: VALUE" for what must hold, and "ops: N" for the ops that may remain.
func TestCases(t *testing.T) {
	irtest.Each(t, "testdata/*.mlir", func(t *testing.T, text string) {
		small := reduced(t, text, func(candidate string, m *assay.Module) bool {
			for _, mark := range irtest.Marks(text, "keeps") {
				if !strings.Contains(candidate, mark.Value) {
					return false
				}
			}
			for _, mark := range irtest.Marks(text, "returns") {
				result, err := m.Eval(t.Context(), "main", assay.EvalOptions{})
				if err != nil || len(result.Values) != 1 || result.Values[0].String() != mark.Value {
					return false
				}
			}
			return true
		})
		_, module := irtest.Parse(t, small)
		ops := -1
		for range module.Walk() {
			ops++
		}
		if want := irtest.Marks(text, "ops")[0].Value; strconv.Itoa(ops) != want {
			t.Errorf("%d ops remain, want %s:\n%s", ops, want, small)
		}
	})
}

// A test that is hard to please leaves most of a module in place, so that every pass meets every kind of op.
func TestNoEditPanics(t *testing.T) {
	for _, c := range irtest.Cases(t, "../../dialect/testdata/*/*.mlir") {
		if _, err := load(t.Context(), c.Text); err != nil || len(strings.TrimSpace(c.Text)) > 1200 {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			calls := 0
			reduced(t, strings.TrimSpace(c.Text), func(text string, _ *assay.Module) bool {
				calls++
				return calls == 1 || calls > 30 && crc32.ChecksumIEEE([]byte(text))%4 == 0
			})
		})
	}
}

func TestAnErrorLeavesTheSmallestSoFar(t *testing.T) {
	const text = "func.func private @a()\nfunc.func private @b()\nfunc.func private @c()\n"
	var best string
	got, err := reduce.Text(t.Context(), options, text, func(_ context.Context, text string) (bool, error) {
		if strings.Count(best, "@") == 2 {
			return false, context.Canceled
		} else if strings.Count(text, "@") < 2 {
			return false, nil
		}
		best = text
		return true, nil
	})
	if got != best || strings.Count(got, "@") != 2 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v with\n%s", err, got)
	}
}
