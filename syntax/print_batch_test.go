package syntax_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

func manyFunctions(middle string) string {
	var text strings.Builder
	for i := range 3000 {
		if fmt.Fprintf(&text, "func.func @f%d() { return }\n", i); i == 1500 {
			text.WriteString(middle)
		}
	}
	return text.String()
}

func TestValidIRIsWrittenInOrderAsItIsPrinted(t *testing.T) {
	// Its custom form needs a step for each bound.
	const declining = `func.func @odd(%n: index) {
		"scf.parallel"(%n, %n) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>}> ({ ^body(%i: index): scf.reduce }) : (index, index) -> ()
		return
	}`
	for _, middle := range []string{"", declining} {
		c := ir.NewContext(dialect.Standard())
		module, err := irtest.Load(t, c, manyFunctions(middle))
		if module == nil {
			t.Fatal(err)
		}
		var text strings.Builder
		if err := syntax.Print(t.Context(), c, &text, module, syntax.PrintOptions{Valid: true}); err != nil {
			t.Fatal(err)
		}
		again, _ := irtest.Load(t, c, text.String())
		if !strings.Contains(text.String(), "func.func @f2999()") || irtest.PrintGeneric(t, c, again) != irtest.PrintGeneric(t, c, module) {
			t.Errorf("with %q in the middle, the text reads back as other IR", middle)
		}
	}
}

func TestAFailedWriteIsThePrintersError(t *testing.T) {
	c, module := irtest.Parse(t, manyFunctions(""))
	r, w := io.Pipe()
	r.Close()
	if err := syntax.Print(t.Context(), c, w, module, syntax.PrintOptions{Valid: true}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
