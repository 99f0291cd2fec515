package parallel_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/assay/assay/internal/parallel"
)

type unit string

func (u unit) Describe() string { return string(u) }

func each(ctx context.Context, n int, work func(int) error) error {
	return parallel.Each(ctx, slices.Repeat([]unit{"@f"}, n), func() func(int, unit) error {
		return func(i int, _ unit) error { return work(i) }
	})
}

func TestEveryUnitRunsOnce(t *testing.T) {
	runs := make([]int, 1000)
	err := each(t.Context(), len(runs), func(i int) error { runs[i]++; return nil })
	if err != nil || slices.Min(runs) != 1 || slices.Max(runs) != 1 {
		t.Errorf("got %v, with from %d to %d runs of a unit", err, slices.Min(runs), slices.Max(runs))
	}
}

func TestTheEarliestErrorWins(t *testing.T) {
	for range 100 {
		err := each(t.Context(), 100, func(i int) error {
			if i >= 40 {
				return fmt.Errorf("unit %d", i)
			}
			return nil
		})
		if fmt.Sprint(err) != "unit 40" {
			t.Fatalf("got %v", err)
		}
	}
}

func TestAPanicNamesItsUnit(t *testing.T) {
	err := each(t.Context(), 3, func(int) error { panic("broken") })
	if crash, ok := errors.AsType[*parallel.PanicError](err); !ok || crash.Error() != "in @f: broken" {
		t.Errorf("got %v", err)
	}
}

func TestCancellingStopsTheRest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := each(ctx, 1000, func(int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
