package ir_test

import (
	"slices"
	"testing"

	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

const editable = `
func.func @first(%x: i32 loc("x")) -> i32 {
  cf.br ^define
^use:
  return %late : i32
^define:
  %late = scf.execute_region -> i32 {
    %twice = arith.addi %x, %x overflow<nsw> {note = "kept"} : i32 loc("here":1:2)
    scf.yield %twice : i32
  }
  cf.br ^use
}
func.func @second() {
  %k = arith.constant 1 : i32
  return
}`

func find(root *ir.Op, name string) *ir.Op {
	for op := range root.Walk() {
		if op.Name() == name {
			return op
		}
	}
	return nil
}

func TestACloneIsEqualAndIndependent(t *testing.T) {
	c, module := irtest.Parse(t, editable)
	before := irtest.Print(t, c, module)
	clone := ir.NewBuilder(c).Clone(module)
	irtest.Verify(t, c, clone)
	if got := irtest.Print(t, c, clone); got != before {
		t.Errorf("the clone is\n%s\nwant\n%s", got, before)
	}
	add := find(clone, "arith.addi")
	add.SetProperty(0, nil)
	ir.NewRewriter(c, nil).Replace(add, add.Operand(0))
	irtest.Verify(t, c, clone)
	if got := irtest.Print(t, c, module); got != before {
		t.Errorf("changing the clone made the original\n%s", got)
	}
}

func TestCloningInPlaceKeepsOuterValues(t *testing.T) {
	c, module := irtest.Parse(t, editable)
	original, b := find(module, "scf.execute_region"), ir.NewBuilder(c)
	b.Before(original)
	clone := b.Clone(original)
	irtest.Verify(t, c, module)
	x, add := find(original, "arith.addi").Operand(0), find(clone, "arith.addi")
	if uses := len(slices.Collect(x.Uses())); add.Operand(0) != x || uses != 4 || add.Result(0).OnlyUse().User().Parent() != clone {
		t.Errorf("the clone is wired wrongly; %%x has %d uses in\n%s", uses, irtest.Print(t, c, module))
	}
}

func TestAMovedOpIsNumberedInItsNewUnit(t *testing.T) {
	c, module := irtest.Parse(t, editable)
	constant, body := find(module, "arith.constant"), find(module, "func.func").Region(0)
	values := body.Unit().NumValues()
	constant.MoveTo(body.Entry(), body.Entry().First())
	irtest.Verify(t, c, module)
	if id := constant.Result(0).ID(); id != values || body.Unit().NumValues() != values+1 {
		t.Errorf("the value has number %d of %d, want the new number %d", id, body.Unit().NumValues(), values)
	}
}

func TestARewriterTellsWhatToRevisit(t *testing.T) {
	c, module := irtest.Parse(t, editable)
	var touched []string
	r := ir.NewRewriter(c, func(op *ir.Op) { touched = append(touched, op.Name()) })
	region := find(module, "scf.execute_region")
	body := region.Region(0).Entry()
	yield := body.Last()
	r.Before(region)
	r.InlineBlock(body)
	r.Replace(region, yield.Operand(0))
	r.Erase(yield)
	irtest.Verify(t, c, module)
	if want := []string{"func.return", "arith.addi"}; !slices.Equal(touched, want) {
		t.Errorf("touched %v, want %v", touched, want)
	}
}
