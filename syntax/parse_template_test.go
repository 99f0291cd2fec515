package syntax_test

import (
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

func TestTemplate(t *testing.T) {
	c := newContext(t)
	bindings := func(name string) (ir.Type, ir.Attr) {
		return map[string]ir.Type{"!T": ir.I16}[name], map[string]ir.Attr{"#step": c.IntAttr(ir.I16, 3)}[name]
	}
	const text = `func.func @next(%x: !T) -> !T {
  %step = arith.constant #step
  %y = arith.addi %x, %step : !T
  return %y : !T
}
`
	fn, err := syntax.ParseTemplate(c, text, bindings)
	if err != nil {
		t.Fatal(err)
	}
	if got := printed(t, c, fn, false); !strings.Contains(got, "arith.constant 3 : i16") || !strings.Contains(got, "-> i16") {
		t.Errorf("the aliases are not bound in\n%s", got)
	}
	for op := range fn.Walk() {
		if op.Pos() != diag.NoPos || !op.Synthetic() {
			t.Errorf("%s looks as if a user wrote it", op.Name())
		}
	}
	if _, err := syntax.ParseTemplate(c, strings.ReplaceAll(text, "#step", "#other"), bindings); err == nil {
		t.Error("an alias that is not bound is accepted")
	}
}
