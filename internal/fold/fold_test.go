package fold_test

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// folded folds a module, checks that it is valid and has settled, and returns its text.
func folded(tb testing.TB, c *ir.Context, module *ir.Op) string {
	tb.Helper()
	var texts [2]string
	for i := range texts {
		if err := fold.Module(tb.Context(), c, module, fold.Options{}); err != nil {
			tb.Fatal(err)
		}
		irtest.Verify(tb, c, module)
		texts[i] = irtest.Print(tb, c, module)
	}
	if texts[0] != texts[1] {
		tb.Errorf("folding once gave:\n%s\nbut folding again gave:\n%s", texts[0], texts[1])
	}
	return texts[0]
}

// In these files, a case must fold to what follows its "// folds to" line, or stay as it is if it has none.
const cases = "testdata/*.mlir"

func split(text string) (before, after string) {
	if before, after, ok := strings.Cut(text, "// folds to\n"); ok {
		return before, after
	}
	return text, text
}

// shape prints IR without its names, and without its locations unless they are wanted.
func shape(tb testing.TB, c *ir.Context, module *ir.Op, located bool) string {
	tb.Helper()
	for op := range module.Walk() {
		if !located {
			op.SetLoc(nil)
		}
		for _, result := range op.Results() {
			result.SetPos(diag.NoPos)
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				block.SetPos(diag.NoPos)
				for _, arg := range block.Args() {
					arg.SetPos(diag.NoPos)
				}
			}
		}
	}
	return irtest.Print(tb, c, module)
}

func checkCase(t *testing.T, registry *ir.Registry, text string) {
	t.Helper()
	before, after := split(text)
	c := ir.NewContext(registry)
	load := func(text string) *ir.Op {
		module, err := irtest.Load(t, c, text)
		if err != nil {
			t.Fatal(irtest.Describe(c, err))
		}
		return module
	}
	module, located := load(before), strings.Contains(after, "loc(")
	if got := folded(t, c, module); shape(t, c, module, located) != shape(t, c, load(after), located) {
		t.Errorf("folded to:\n%s", got)
	}
}

func TestCases(t *testing.T) {
	irtest.Each(t, cases, func(t *testing.T, text string) { checkCase(t, dialect.Standard(), text) })
}

// These are apart because MLIR does not know their dialect.
func TestHandles(t *testing.T) {
	irtest.Each(t, "testdata/own/*.mlir", func(t *testing.T, text string) { checkCase(t, dialect.Standard(), text) })
}

func TestMLIRReadsWhatIsFolded(t *testing.T) {
	command := exec.CommandContext(t.Context(), irtest.Tool(t, "mlir-opt-22"), "--allow-unregistered-dialect", "--split-input-file")
	var outputs []string
	for _, each := range irtest.Cases(t, cases) {
		before, _ := split(each.Text)
		c, module := irtest.Parse(t, before)
		outputs = append(outputs, folded(t, c, module))
	}
	command.Stdin = strings.NewReader(strings.Join(outputs, "// -----\n"))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func withOps(t *testing.T, defs ...*ir.OpDef) *ir.Registry {
	t.Helper()
	for _, def := range defs {
		def.Operands, def.Results, def.Effects = []ir.Slot{{Name: "in"}}, []ir.Slot{{Name: "out"}}, ir.Pure
		ir.Define(def)
	}
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: defs})
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

func TestTraitsAndHooksOfAnotherDialect(t *testing.T) {
	answer := func(value func(*ir.Context) ir.Attr) func(*ir.Context, *ir.Op, []ir.Attr, []ir.Folded) bool {
		return func(c *ir.Context, _ *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
			results[0].Constant = value(c)
			return true
		}
	}
	checkCase(t, withOps(t,
		&ir.OpDef{Name: "my.abs", Traits: []*ir.Trait{ir.Idempotent}},
		&ir.OpDef{Name: "my.flip", Traits: []*ir.Trait{ir.Involution}},
		&ir.OpDef{Name: "my.seven", Fold: answer(func(c *ir.Context) ir.Attr { return c.IntAttr(ir.I8, 7) })},
		&ir.OpDef{Name: "my.text", Fold: answer(func(c *ir.Context) ir.Attr { return c.StringAttr("no op gives this") })},
	), `
func.func @f(%x: i8) -> (i8, i8, i8, i8) {
  %a = "my.abs"(%x) : (i8) -> i8
  %b = "my.abs"(%a) : (i8) -> i8
  %c = "my.flip"(%b) : (i8) -> i8
  %d = "my.flip"(%c) : (i8) -> i8
  %e = "my.flip"(%c) {axis = 1} : (i8) -> i8
  %f = "my.seven"(%x) : (i8) -> i8
  %g = "my.text"(%x) : (i8) -> i8
  return %d, %e, %f, %g : i8, i8, i8, i8
}
// folds to
func.func @f(%x: i8) -> (i8, i8, i8, i8) {
  %f = arith.constant 7 : i8
  %a = "my.abs"(%x) : (i8) -> i8
  %c = "my.flip"(%a) : (i8) -> i8
  %e = "my.flip"(%c) {axis = 1} : (i8) -> i8
  %g = "my.text"(%x) : (i8) -> i8
  return %a, %e, %f, %g : i8, i8, i8, i8
}`)
}

func TestAHookThatNeverSettlesIsCutOff(t *testing.T) {
	restless := &ir.OpDef{Name: "my.restless", Simplify: func(*ir.Rewriter, *ir.Op) bool { return true }}
	checkCase(t, withOps(t, restless), `
func.func @f(%x: i8) -> i8 {
  %a = "my.restless"(%x) : (i8) -> i8
  return %a : i8
}`)
}

func TestOpFoldsOnlyThatOp(t *testing.T) {
	c, module := irtest.Parse(t, `
func.func @f() -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.muli %a, %a : i8
  %c = arith.addi %b, %b : i8
  return %c : i8
}`)
	sum := module.Region(0).Entry().First().Region(0).Entry().Last().Prev()
	product := sum.Prev()
	if fold.Op(c, sum) || !fold.Op(c, product) || fold.Op(c, product) || fold.Op(c, module) {
		t.Error("only the product can fold, and only once")
	}
	if got := sum.Operand(0).Constant(); got != c.IntAttr(ir.I8, 9) {
		t.Errorf("the sum adds %v, want 9", got)
	}
	irtest.Verify(t, c, module)
}

// countdown is a context that ends after it has been polled so many times.
type countdown struct {
	context.Context
	polls atomic.Int64
}

func (c *countdown) Err() error {
	if c.polls.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationLeavesTheModuleValid(t *testing.T) {
	for _, chain := range chains {
		text, want := chain.text(200), ""
		for polls := int64(8); polls >= 0; polls-- {
			c, module := irtest.Parse(t, text)
			if want == "" {
				want = outcome(t, c, module, 5)
			}
			ctx := &countdown{Context: t.Context()}
			ctx.polls.Store(polls)
			if err := fold.Module(ctx, c, module, fold.Options{}); errors.Is(err, context.Canceled) != (ctx.polls.Load() < 0) {
				t.Fatalf("%s, after %d polls: %v", chain.name, polls, err)
			}
			if irtest.Verify(t, c, module); outcome(t, c, module, 5) != want {
				t.Errorf("%s, after %d polls: gives %s, want %s", chain.name, polls, outcome(t, c, module, 5), want)
			}
		}
	}
}
