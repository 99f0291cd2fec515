package cabi_test

import (
	"strings"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/lower"
	"github.com/assay/assay/ir"
)

func TestCallsThatExpansionsMakeFollowC(t *testing.T) {
	apply := ir.Define(&ir.OpDef{
		Name:     "test.apply",
		Operands: []ir.Slot{{Name: "operands", Count: ir.Variadic}},
		Expand: func(x *ir.Expansion, op *ir.Op) bool {
			x.Op(function.CallIndirect, op.Operands()...)
			x.Replace(op)
			return true
		},
	})
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "test", Ops: []*ir.OpDef{apply}})
	if err != nil {
		t.Fatal(err)
	}
	for _, argument := range []string{"!data.tuple<i8, i8>", "i8"} {
		c := ir.NewContext(registry)
		module, err := irtest.Load(t, c, strings.ReplaceAll(`func.func private @f(%f: (!mem.ptr, T) -> (), %p: !mem.ptr, %x: T) {
			"test.apply"(%f, %p, %x) : ((!mem.ptr, T) -> (), !mem.ptr, T) -> ()
			return
		}`, "T", argument))
		if err == nil {
			err = lower.Through(t.Context(), c, module, "", nil)
		}
		if err != nil {
			t.Fatal(err)
		}
		if text := irtest.Print(t, c, module); strings.Count(text, cabi.SignatureAttribute+" = (!mem.ptr, "+argument+")") != 1 {
			t.Errorf("the call has no signature in\n%s", text)
		}
	}
}
