package abstract_test

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// writer draws a function @f of two i3 arguments, few enough values to try them all. It may fault or never end.
type writer struct {
	*rapid.T
	strings.Builder
	numbers, flags []string
	// pairs has the operands of earlier comparisons.
	pairs []string
	names int
	// observes makes it print a tag and then the value of each number, and assert conditions.
	observes bool
	// Otherwise it writes so many ops that may have one kind of fault, so that many programs have none.
	hazard  string
	hazards int
	buffers []string
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *writer) pick(from ...string) string { return rapid.SampledFrom(from).Draw(w.T, "choice") }

func (w *writer) upTo(n int) int { return rapid.IntRange(0, n).Draw(w.T, "count") }

func (w *writer) name() string {
	w.names++
	return fmt.Sprintf("%%v%d", w.names)
}

// number prefers the latest, so that facts build on each other.
func (w *writer) number() string {
	if w.upTo(3) == 0 {
		return fmt.Sprintf("%%c%d", w.upTo(7))
	}
	return w.numbers[len(w.numbers)-1-w.upTo(len(w.numbers)-1)]
}

func (w *writer) add(name string) {
	if w.numbers = append(w.numbers, name); w.observes {
		w.line("vector.print %s : i3", name)
		w.line("vector.print str \"line %d\\n\"", strings.Count(w.String(), "\n"))
	}
}

func (w *writer) flag() string {
	name := w.name()
	switch kind := w.upTo(5); {
	case kind == 0 && len(w.flags) > 0:
		return w.pick(w.flags...)
	case kind == 1 && len(w.flags) > 0:
		w.line("%s = arith.%s %s, %s : i1", name, w.pick("andi", "ori", "xori"), w.pick(w.flags...), w.pick(w.flags...))
	case kind == 2 && len(w.pairs) > 0:
		w.compare(name, w.pick(w.pairs...))
	default:
		x, y := w.number(), w.number()
		w.pairs = append(w.pairs, x+", "+y, y+", "+x)
		w.compare(name, x+", "+y)
	}
	w.flags = append(w.flags, name)
	return name
}

func (w *writer) compare(name, pair string) {
	w.line("%s = arith.cmpi %s, %s : i3", name, w.pick("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"), pair)
}

func (w *writer) statements(depth int) {
	for range w.upTo(4) {
		w.statement(depth)
	}
}

// nested writes the ops of a block, whose values are then out of reach.
func (w *writer) nested(depth int, end func(), arguments ...string) {
	numbers, flags, pairs, buffers := slices.Clone(w.numbers), slices.Clone(w.flags), slices.Clone(w.pairs), slices.Clone(w.buffers)
	for _, name := range arguments {
		w.add(name)
	}
	w.statements(depth - 1)
	end()
	w.numbers, w.flags, w.pairs, w.buffers = numbers, flags, pairs, buffers
}

func (w *writer) yield() { w.line("scf.yield %s : i3\n}", w.number()) }

func (w *writer) statement(depth int) {
	result, a, b := w.name(), w.name(), w.name()
	switch kind := w.upTo(8 + 5*min(max(depth, 0), 1)); kind {
	case 4:
		w.line("%s = arith.select %s, %s, %s : i3", result, w.flag(), w.number(), w.number())
	case 3:
		w.line("%s = math.absi %s : i3", result, w.number())
	case 5:
		w.line("%s = func.call @g(%s, %s) : (i3, i3) -> i3", result, w.number(), w.number())
	case 6, 7, 8:
		w.effect(result)
		return
	case 9:
		w.line("%s = scf.if %s -> i3 {", result, w.flag())
		w.nested(depth, w.yield)
		w.line("else {")
		w.nested(depth, w.yield)
	case 10:
		w.line("%s = scf.for %s %s = %s to %s step %%c%d iter_args(%s = %s) -> i3 : i3 {", result, w.pick("", "unsigned"), a, w.number(), w.number(), 1+w.upTo(2), b, w.number())
		w.nested(depth, w.yield, a, b)
	case 11:
		w.line("%s = scf.while (%s = %s) : (i3) -> i3 {", result, a, w.number())
		w.nested(depth, func() { w.line("scf.condition(%s) %s : i3", w.flag(), w.number()) }, a)
		w.line("} do {\n^bb0(%s: i3):", b)
		w.nested(depth, w.yield, b)
	case 12:
		w.line("%s = arith.index_cast %s : i3 to index\n%s = scf.index_switch %[1]s -> i3\ncase %[4]d {", a, w.number(), result, w.upTo(4)-2)
		w.nested(depth, w.yield)
		w.line("default {")
		w.nested(depth, w.yield)
	case 13:
		w.line("%s = scf.execute_region -> i3 {", result)
		w.graph(depth)
	default:
		op := w.pick("addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui", "addi", "subi")
		if w.observes && kind == 0 {
			op = w.pick("remui", "divsi", "ceildivsi", "ceildivui", "floordivsi", "divui", "shrui")
		}
		w.line("%s = arith.%s %s, %s : i3", result, op, w.number(), w.number())
	}
	w.add(result)
}

func (w *writer) effect(name string) {
	switch kind := w.upTo(3); {
	case w.observes:
		w.line("%s.assert %s, \"drawn\"", w.pick("comptime", "comptime", "cf"), w.flag())
	case w.hazards == 0:
	case w.hazard == "division":
		w.hazards--
		w.line("%s = arith.divui %%x, %s : i3", name, w.pick("%c0", w.number()))
	case w.hazard == "bounds":
		w.hazards--
		w.line("%s = arith.index_castui %s : i3 to index\nmemref.store %%c0, %%m[%[1]s] : memref<6xi3>", name, w.number())
	case kind == 0:
		w.line("%s = arith.select %s, %s, %%other : memref<6xi3>", name, w.flag(), w.pick(w.buffers...))
		w.buffers = append(w.buffers, name)
	default:
		w.hazards--
		w.line("memref.dealloc %s : memref<6xi3>", w.pick(w.buffers...))
	}
}

// graph writes blocks that jump anywhere. The second dominates those after it, which use its values.
func (w *writer) graph(depth int) {
	blocks := 1 + w.upTo(4)
	target := func() string { return fmt.Sprintf("^b%d(%s : i3)", w.upTo(blocks), w.number()) }
	end := func() {
		switch w.upTo(5) {
		case 0:
			w.line("scf.yield %s : i3", w.number())
		case 1:
			w.line("cf.br %s", target())
		case 2:
			w.line("cf.switch %s : i3, [default: %s, %d: %s, %d: %s]", w.number(), target(), w.upTo(3), target(), w.upTo(3), target())
		default:
			w.line("cf.cond_br %s, %s, %s", w.flag(), target(), target())
		}
	}
	head := w.name()
	w.line("cf.br ^b0(%s : i3)\n^b0(%s: i3):", w.number(), head)
	w.nested(depth, func() {
		end()
		for i := 1; i <= blocks; i++ {
			argument := w.name()
			if w.line("^b%d(%s: i3):", i, argument); i < blocks {
				w.nested(depth, end, argument)
			} else {
				w.nested(depth, w.yield, argument)
			}
		}
	}, head)
}

func drawProgram(t *rapid.T, observes bool) string {
	w := &writer{T: t, observes: observes}
	w.line("func.func private @g(%%x: i3, %%y: i3) -> i3 {\n%%r = arith.%s %%x, %%y : i3\nreturn %%r : i3\n}", w.pick("andi", "maxsi", "addi"))
	w.line("func.func @f(%%x: i3, %%y: i3) -> i3 {")
	for n := range 8 {
		w.line("%%c%d = arith.constant %[1]d : i3", n)
	}
	w.line("%%m = memref.alloc() : memref<6xi3>\n%%other = memref.alloc() : memref<6xi3>")
	w.numbers, w.buffers = []string{"%x", "%y"}, []string{"%m"}
	if w.hazard, w.hazards = w.pick("division", "bounds", "lifetime"), 1; w.hazard == "lifetime" {
		w.hazards = 2
	}
	for range 3 {
		w.statements(2)
	}
	w.line("return %s : i3\n}", w.number())
	return w.String()
}
