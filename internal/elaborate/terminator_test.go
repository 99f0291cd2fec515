package elaborate_test

import (
	"slices"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// fork jumps to one of two blocks, and passes a value to the first.
var fork = ir.Define(&ir.OpDef{
	Name:       "user.fork",
	Operands:   []ir.Slot{{Name: "condition", Type: ir.OnlyI1}, {Name: "passed"}},
	Successors: []ir.SuccessorSlot{{Name: "first", Operands: "passed"}, {Name: "second"}},
	Traits:     []*ir.Trait{ir.Terminator},
	Effects:    ir.Pure,
	Expand: func(x *ir.Expansion, op *ir.Op) bool {
		cf.Branch(&x.Builder, op.Operand(0), cf.To(op.Successors()[0], op.Operand(1)), cf.To(op.Successors()[1]))
		x.Erase(op)
		return true
	},
})

// leave returns its last operand.
var leave = ir.Define(&ir.OpDef{
	Name:     "user.leave",
	Operands: []ir.Slot{{Name: "values", Count: ir.Variadic}},
	Traits:   []*ir.Trait{ir.Terminator},
	Effects:  ir.Pure,
	Expand: func(x *ir.Expansion, op *ir.Op) bool {
		x.Op(function.Return, op.Operand(op.NumOperands()-1))
		x.Erase(op)
		return true
	},
})

const userTerminators = `
!buf = !own.array<i32>
func.func @main(%p: i1, %q: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %outer = own.alloc %c3 : !buf
  cf.cond_br %p, ^loop(%c0 : index), ^end
^loop(%i: index):
  %each = own.alloc %c3 : !buf
  %some = own.alloc %c3 : !buf
  scf.if %q { own.drop %some : !buf }
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %next, %c3 : index
  "user.fork"(%more, %next)[^loop, ^after] : (i1, index) -> ()
^after:
  "user.fork"(%q, %next)[^early, ^end] : (i1, index) -> ()
^early(%n: index):
  "user.leave"(%p, %n) : (i1, index) -> ()
^end:
  "user.leave"(%c1) : (index) -> ()
}`

func TestDropsGoOnTheEdgesOfAnyTerminator(t *testing.T) {
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "user", Ops: []*ir.OpDef{fork, leave}})
	if err != nil {
		t.Fatal(err)
	}
	text := withDriver(t, userTerminators, everyPair...)
	for i, route := range slices.Concat([][]pass{nil}, routes) {
		c := ir.NewContext(registry)
		module, err := irtest.Load(t, c, text)
		if err != nil {
			t.Fatal(irtest.Describe(c, err))
		}
		for _, change := range route {
			if err := change(t, c, module); err != nil {
				t.Fatal(err)
			}
			irtest.Verify(t, c, module)
			if err := handles.Check(t.Context(), c, module); err != nil {
				t.Fatalf("route %d: %s", i, irtest.Describe(c, err))
			}
		}
		if got, _ := outcome(t, t, c, module); got != "1\n1\n1\n3\n" {
			t.Errorf("route %d prints %q", i, got)
		}
	}
}
