package fuzz_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/fuzz"
	"github.com/assay/assay/ir"
)

// commute swaps the operands of each commutative op.
func commute(_ context.Context, _ *ir.Context, m *assay.Module) error {
	for op := range m.Op().Walk() {
		if op.Has(ir.Commutative) && op.NumOperands() == 2 {
			x, y := op.Operand(0), op.Operand(1)
			op.Use(0).Set(y)
			op.Use(1).Set(x)
		}
	}
	return nil
}

func TestCommute(t *testing.T) {
	fuzz.Campaign{
		Count:           100,
		Transformations: []fuzz.Transformation{{Name: "commute", Apply: commute}},
	}.Test(t)
}

// An op of your own is generated from its definition. This one wrongly claims to be commutative.
func ExampleCampaign_dialect() {
	andNot := ir.Define(&ir.OpDef{
		Name:      "my.and_not",
		Doc:       "Clears the bits of x that are set in y.",
		Operands:  []ir.Slot{{Name: "x", Type: ir.Only(ir.I32)}, {Name: "y"}},
		Results:   []ir.Slot{{Name: "result"}},
		TypeRules: []ir.TypeRule{ir.SameType("x", "y"), ir.SameType("x", "result")},
		Traits:    []*ir.Trait{ir.Commutative},
		Effects:   ir.Pure,
		Expand: func(x *ir.Expansion, op *ir.Op) bool {
			b := &x.Builder
			x.Replace(op, arith.Binary(b, arith.AndI, op.Operand(0), arith.Binary(b, arith.XOrI, op.Operand(1), arith.Int(b, ir.I32, -1))))
			return true
		},
	})
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: []*ir.OpDef{andNot}})
	if err != nil {
		log.Fatal(err)
	}
	campaign := fuzz.Campaign{Config: fuzz.Config{Registry: registry}, Count: 2000, MaxFailures: 1}
	report, err := campaign.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range report.Findings {
		fmt.Println(finding.Signature)
	}
	// Output: fold/result: my.and_not
}
