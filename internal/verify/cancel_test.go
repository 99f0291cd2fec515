package verify_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

func TestNoHookRunsAfterCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runs := 0
	slow := ir.Define(&ir.OpDef{Name: "test.slow", Doc: "Takes long to verify.", Verify: func(*ir.Context, *ir.Op) error {
		runs++
		cancel()
		return nil
	}})
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "test", Ops: []*ir.OpDef{slow}})
	if err != nil {
		t.Fatal(err)
	}
	c := ir.NewContext(registry)
	source, err := c.Sources().Add("input.mlir", strings.Repeat(`"test.slow"() : () -> ()`+"\n", 3))
	if err != nil {
		t.Fatal(err)
	}
	module, err := syntax.Parse(ctx, c, source, syntax.ParseOptions{})
	if err == nil {
		err = verify.Op(ctx, c, module)
	}
	if !errors.Is(err, context.Canceled) || runs != 1 {
		t.Errorf("the hook ran %d times, and the outcome is %v", runs, err)
	}
}
