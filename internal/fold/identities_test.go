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
		bits, _ := ir.NumberOf(v.Constant())
		return state{bits: bits}
	}
	if op.Def() == arith.Select {
		condition := stateOf(op.Operand(0), args)
		if condition.outcome != num.Defined {
			return condition
		}
		return stateOf(op.Operand(2-int(condition.bits.Bits())), args)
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
	if err := fold.Module(t.Context(), c, module, fold.Options{}); err != nil {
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
	n := 1
	for _, operand := range v.Op().Operands() {
		n += size(operand)
	}
	return n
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
	for _, predicate := range intPredicates {
		truths = append(truths, "%r = arith.cmpi "+predicate+", %s, %s : iN")
	}
	for width := 1; width <= 3; width++ {
		if checkRefines(t, width, "iN", onLeaves(width, numbers)) == 0 || checkRefines(t, width, "i1", onLeaves(width, truths)) == 0 {
			t.Errorf("nothing folded at width %d", width)
		}
	}
}

func TestEveryIdentityOfTwoOps(t *testing.T) {
	families := [][]string{variants(overflows, "addi", "subi"), variants(overflows, "muli"), variants(plain, lattices...),
		variants([]string{"", "overflow<nsw, nuw>"}, "shli"), variants([]string{"", "exact"}, "shrsi", "shrui")}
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

var intPredicates = strings.Fields("eq ne slt sle sgt sge ult ule ugt uge")

// combine spells out a body for each choice of words for its placeholders, which are $0, $1 and so on.
func combine(template string, choices ...[]string) []string {
	bodies := []string{template}
	for i, words := range choices {
		var longer []string
		for _, body := range bodies {
			for _, word := range words {
				longer = append(longer, strings.ReplaceAll(body, fmt.Sprint("$", i), word))
			}
		}
		bodies = longer
	}
	return bodies
}

func TestEveryRewriteOfSeveralKinds(t *testing.T) {
	var (
		extensions = []string{"extsi", "extui"}
		variables  = []string{"%x", "%y"}
		some       = []string{"%x", "%y", "%c0", "%c1", "%c5"}
		wide       = strings.Fields("-16 -5 -4 -1 0 3 4 7 8 15")
		floats     = strings.Fields("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")
		// Among these bit patterns are both zeros, infinity and a NaN.
		odd = "%wx = arith.extui %x : iN to i16\n%wy = arith.extui %y : iN to i16\n%j = arith.constant 0x3E00 : i16\n" +
			"%up = arith.constant 0x4000 : i16\n%bx = arith.muli %wx, %j : i16\n%by = arith.muli %wy, %up : i16\n" +
			"%fx = arith.bitcast %bx : i16 to f16\n%fy = arith.bitcast %by : i16 to f16\n"
	)
	for name, family := range map[string]struct {
		result string
		bodies []string
	}{
		"exact quotients": {"iN", combine("%t = arith.muli %x, %y $0 : iN\n%r = arith.$1 %t, $2 : iN", overflows, []string{"divsi", "divui"}, variables)},
		"widened bits": {"i5", combine("%a = arith.$0 %x : iN to i5\n%b = arith.$1 %y : iN to i5\n%r = arith.$2 %a, %b : i5",
			extensions, extensions, lattices)},
		"widened comparisons": {"i1", combine("%a = arith.$0 %x : iN to i5\n%b = arith.$1 %y : iN to i5\n%r = arith.cmpi $2, %a, %b : i5",
			extensions, extensions, intPredicates)},
		"widened against a constant": {"i1", combine("%a = arith.$0 %x : iN to i5\n%k = arith.constant $1 : i5\n%r = arith.cmpi $2, %a, %k : i5",
			extensions, wide, intPredicates)},
		"widened to index": {"index", combine("%a = arith.$0 %x : iN to $1\n%r = arith.$2 %a : $1 to index",
			extensions, []string{"i5", "i70"}, []string{"index_cast", "index_castui"})},
		"offsets": {"iN", combine("%t = arith.subi $0, %x $1 : iN\n%r = arith.$2 $3 $1 : iN",
			leaves(3)[2:], overflows, []string{"addi", "subi"}, []string{"%t, %c3", "%c6, %t"})},
		"negated comparisons": {"i1", combine("%t = arith.cmpi $0, %x, %y : iN\n%on = arith.constant true\n%r = arith.xori %t, %on : i1", intPredicates)},
		"negated float comparisons": {"i1", combine(odd+"%t = arith.cmpf $0, %fx, $1 : f16\n%on = arith.constant true\n%r = arith.xori %t, %on : i1",
			floats, []string{"%fx", "%fy"})},
		"signs":   {"f16", combine(odd+"%a = arith.negf %fx : f16\n%b = arith.negf %fy : f16\n%r = arith.$0 %a, %b : f16", []string{"mulf", "divf"})},
		"choices": {"iN", combine("%t = arith.cmpi $0, %x, $1 : iN\n%r = arith.select %t, $2, $3 : iN", intPredicates[:4], some, some, some)},
		"nested choices": {"iN", combine("%t = arith.trunci %x : iN to i1\n%on = arith.constant true\n%n = arith.xori %t, %on : i1\n"+
			"%s = arith.select $0, %y, %c5 : iN\n%r = arith.select $1, $2 : iN", []string{"%t", "%n"}, []string{"%t", "%n"}, []string{"%s, %x", "%x, %s", "%s, %s"})},
		// From 2048 on, several integers round to each f16.
		"rounded comparisons": {"i1", combine("%a = arith.extui %x : iN to i16\n%b = arith.extui %y : iN to i16\n%ab = arith.muli %a, %b : i16\n"+
			"%far = arith.constant $0 : i16\n%n = arith.addi %ab, %far : i16\n%f = arith.$1 %n : i16 to f16\n%k = arith.constant $2 : f16\n%r = arith.cmpf $3, %f, %k : f16",
			[]string{"-4", "4094"}, []string{"sitofp", "uitofp"}, strings.Fields("-0.0 -2.0 1.5 3.0 4096.0 4100.0 0x7C00 0x7E00"), floats)},
	} {
		if checkRefines(t, 3, family.result, family.bodies) == 0 {
			t.Errorf("%s: nothing folded", name)
		}
	}
}
