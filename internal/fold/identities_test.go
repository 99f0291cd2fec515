package fold_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// state is a value of straight-line code: bits, poison, or a fault on the way to it.
type state struct {
	bits    num.Value
	outcome num.Outcome
}

func stateOf(v *ir.Value, args [2]uint64) state {
	op := v.Op()
	switch {
	case op == nil:
		return state{bits: num.Word(args[v.Index()])}
	case op.Def() == arith.Constant:
		return state{bits: v.Constant().(*ir.IntegerAttr).Value()}
	}
	operation, _ := op.Def().Compute(op, v.Index())
	x, y := stateOf(op.Operand(0), args), stateOf(op.Operand(op.NumOperands()-1), args)
	if worst := max(x.outcome, y.outcome); worst != num.Defined {
		return state{outcome: worst}
	}
	bits, outcome := operation.Apply(x.bits, y.bits)
	return state{bits, outcome}
}

// checkRefines folds code that defines %r from %x and %y, and compares it with the original on every input.
// In the code, %cN is the constant N. It returns how many of the bodies changed.
func checkRefines(t *testing.T, width int, result string, bodies []string) (changed int) {
	t.Helper()
	var text strings.Builder
	for i, body := range bodies {
		fmt.Fprintf(&text, "func.func @f%d(%%x: iN, %%y: iN) -> %s {\n", i, result)
		for _, name := range leaves(width)[2:] {
			if strings.Contains(body, name) {
				fmt.Fprintf(&text, "%s = arith.constant %s : iN\n", name, name[2:])
			}
		}
		fmt.Fprintf(&text, "%s\nreturn %%r : %s\n}\n", body, result)
	}
	c, original := irtest.Parse(t, strings.ReplaceAll(text.String(), "iN", fmt.Sprint("i", width)))
	module := ir.NewBuilder(c).Clone(original)
	if err := fold.Module(t.Context(), c, module); err != nil {
		t.Fatal(err)
	}
	irtest.Verify(t, c, module)
	after := module.Region(0).Entry().First()
	for before := range original.Region(0).Entry().Ops() {
		old, now := before.Region(0).Entry().Last().Operand(0), after.Region(0).Entry().Last().Operand(0)
		if size(now) < size(old) {
			changed++
		}
		for input := range uint64(1) << (2 * width) {
			args := [2]uint64{input >> width, input & num.Mask(width)}
			want, got := stateOf(old, args), stateOf(now, args)
			if want.outcome == num.Defined && got != want || got.outcome.IsFault() && !want.outcome.IsFault() {
				t.Fatalf("%s\nfolded to:\n%s\nwhich on %v gives %v, want %v", irtest.Print(t, c, before), irtest.Print(t, c, after), args, got, want)
			}
		}
		after = after.Next()
	}
	return changed
}

func size(v *ir.Value) int {
	if v.Op() == nil || v.Constant() != nil {
		return 0
	}
	return 1 + size(v.Op().Operand(0)) + size(v.Op().Operand(v.Op().NumOperands()-1))
}

func leaves(width int) []string {
	names := []string{"%x", "%y"}
	for n := range 1 << width {
		names = append(names, fmt.Sprintf("%%c%d", n))
	}
	return names
}

// variants spells ops, with a %s for each operand.
func variants(flags []string, names ...string) (ops []string) {
	for _, name := range names {
		for _, flag := range flags {
			ops = append(ops, "arith."+name+" %s, %s "+flag+" : iN")
		}
	}
	return ops
}

var (
	plain     = []string{""}
	overflows = []string{"", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"}
	lattices  = []string{"andi", "ori", "xori", "minsi", "minui", "maxsi", "maxui"}
)

func onLeaves(width int, ops []string) (bodies []string) {
	for _, op := range ops {
		for _, x := range leaves(width) {
			for _, y := range leaves(width) {
				bodies = append(bodies, strings.Replace(strings.Replace(op, "%s", x, 1), "%s", y, 1))
			}
		}
	}
	return bodies
}

func assigned(results string, ops []string) (statements []string) {
	for _, op := range ops {
		statements = append(statements, results+" = "+op)
	}
	return statements
}

func TestEveryIdentityOfOneOp(t *testing.T) {
	products := variants(plain, "mulsi_extended", "mului_extended")
	numbers := slices.Concat(
		assigned("%r", variants(overflows, "addi", "subi", "muli", "shli")),
		assigned("%r", variants([]string{"", "exact"}, "divsi", "divui", "shrsi", "shrui")),
		assigned("%r", variants(plain, append(lattices, "remsi", "remui")...)),
		assigned("%r, %high", products), assigned("%low, %r", products),
		[]string{"%r, %carry = arith.addui_extended %s, %s : iN, i1"})
	truths := []string{"%low, %r = arith.addui_extended %s, %s : iN, i1"}
	for predicate := range strings.FieldsSeq("eq ne slt sle sgt sge ult ule ugt uge") {
		truths = append(truths, "%r = arith.cmpi "+predicate+", %s, %s : iN")
	}
	for width := 1; width <= 3; width++ {
		if checkRefines(t, width, "iN", onLeaves(width, numbers)) == 0 || checkRefines(t, width, "i1", onLeaves(width, truths)) == 0 {
			t.Errorf("nothing folded at width %d", width)
		}
	}
}

func TestEveryIdentityOfTwoOps(t *testing.T) {
	families := [][]string{variants(overflows, "addi", "subi"), variants(overflows, "muli"), variants(plain, lattices...)}
	for _, width := range []int{1, 3} {
		var bodies []string
		for _, family := range families {
			for _, inner := range family {
				for _, outer := range family {
					first := "%t = " + fmt.Sprintf(inner, "%x", "%s") + "\n%r = "
					bodies = append(bodies, onLeaves(width, []string{first + fmt.Sprintf(outer, "%t", "%s"), first + fmt.Sprintf(outer, "%s", "%t")})...)
				}
			}
		}
		if checkRefines(t, width, "iN", bodies) == 0 {
			t.Errorf("nothing folded at width %d", width)
		}
	}
}

func TestEveryPairOfIntegerConversions(t *testing.T) {
	types := []string{"i1", "i2", "i3", "i4", "i5", "i70", "index"}
	conversions := func(value, from, to string) (ops []string) {
		names, flags := []string{"extsi", "extui"}, plain
		switch {
		case from == to:
			return nil
		case from == "index" || to == "index":
			names = []string{"index_cast", "index_castui"}
		case slices.Index(types, from) > slices.Index(types, to):
			names, flags = []string{"trunci"}, overflows
		}
		for _, name := range names {
			for _, flag := range flags {
				ops = append(ops, fmt.Sprintf("arith.%s %s %s : %s to %s", name, value, flag, from, to))
			}
		}
		return ops
	}
	for _, to := range types[:5] {
		var bodies []string
		for _, via := range types {
			for _, first := range conversions("%x", "i3", via) {
				bodies = append(bodies, assigned("%t = "+first+"\n%r", conversions("%t", via, to))...)
			}
		}
		if checkRefines(t, 3, to, bodies) == 0 {
			t.Errorf("nothing folded on the way to %s", to)
		}
	}
}
