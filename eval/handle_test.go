package eval_test

import (
	"fmt"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

func TestHandlesCrossTheBoundaryAsTensors(t *testing.T) {
	c, module := irtest.Parse(t, `
!buf = !own.array<i8>
func.func @copy(%to: !buf, %from: !own.ref<!buf>) -> (!buf, !own.ref<!buf>) {
  %c1 = arith.constant 1 : index
  %v = own.load %from[%c1] : !own.ref<!buf>
  %m = own.borrow_mut %to : !buf
  own.store %v, %m[%c1] : !own.mut<!buf>
  return %to, %from : !buf, !own.ref<!buf>
}`)
	splat := func(n uint64, elem ir.Type, shape ...int64) ir.Attr {
		return c.DenseElementsOf(c.TensorType(shape, elem, nil), num.Word(n))
	}
	p, source := eval.NewProgram(c, module), splat(7, ir.I8, 2)
	result, err := p.Call(t.Context(), "copy", []ir.Attr{splat(1, ir.I8, 3), source}, eval.Options{})
	if want := "[dense<[1, 7, 1]> : tensor<3xi8> dense<7> : tensor<2xi8>]"; err != nil || fmt.Sprint(result.Values) != want {
		t.Errorf("gave %v, %v; want %s", result.Values, err, want)
	}
	for _, wrong := range []ir.Attr{ir.True, splat(1, ir.I32, 3), splat(1, ir.I8, 3, 1)} {
		_, err := p.Call(t.Context(), "copy", []ir.Attr{wrong, source}, eval.Options{})
		if found := irtest.Diagnostics(err); len(found) != 1 || found[0].Code != diag.InvalidEntry {
			t.Errorf("%v gave %v, want an invalid-entry error", wrong, err)
		}
	}
}
