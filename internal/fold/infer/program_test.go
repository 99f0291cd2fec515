package infer_test

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// kind is a type that the programs box, with code that makes %V from the i32 %N, and code that does the reverse.
type kind struct{ name, make, read string }

var kinds = []kind{
	{"i32", "%V = arith.addi %N, %one : i32", "%N = arith.muli %V, %three : i32"},
	{"f64", "%V = arith.sitofp %N : i32 to f64", "%N = arith.fptosi %V : f64 to i32"},
	{"!data.rc<i32>", "%V = data.share %N : !data.rc<i32>", "%N_r = data.deref %V : !data.rc<i32>\n%N = own.copy %N_r : !own.ref<i32>"},
	{"i64", "%V = arith.extsi %N : i32 to i64", "%N = arith.trunci %V : i64 to i32"},
	{"!data.box<i32>", "%V = data.box %N : !data.box<i32>", "%N = data.unbox %V : !data.box<i32>"},
}

const preamble = `!any = !dyn.any
!noisy = !data.struct<"Noisy", n: i32, destructor @bye>
func.func private @bye(%n: i32) {
  vector.print %n : i32
  return
}
`

// writer draws programs that end and have no undefined behaviour, and print what their boxes hold.
// The bits of %bits make the choices that no analysis can know.
type writer struct {
	strings.Builder
	t                *rapid.T
	names, functions int
	kinds            []kind
}

// scope has the boxes and the variables that may be used.
type scope struct {
	boxes, variables []string
	depth            int
}

func (s scope) with(boxes ...string) scope {
	return scope{slices.Concat(s.boxes, boxes), slices.Clone(s.variables), s.depth + 1}
}

func drawProgram(t *rapid.T) string {
	w := &writer{t: t}
	w.functions, w.kinds = 1+w.below(3), kinds[:1+w.below(len(kinds))]
	w.WriteString(preamble)
	for i := range w.functions {
		w.line("func.func %s @f%d(%%bits: i32, %%fuel: i32, %%a: !any, %%b: !any) -> !any attributes {assay.fails = #fail.panic<i32>} {",
			w.pick([]string{"private", "private", ""}), i)
		w.body(scope{boxes: []string{"%a", "%b"}}, "return")
	}
	w.line("func.func @main(%%bits: i32) {\n%%fuel = arith.constant 2 : i32")
	s := w.start(scope{})
	w.line("%%r = fail.try -> (!any) {")
	w.region(s.with(), "fail.yield")
	w.line("catch {\nfail.yield %s : !any\n}", s.boxes[0])
	w.show("%r")
	w.line("return\n}")
	return w.String()
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }
func (w *writer) below(n int) int                 { return rapid.IntRange(0, n-1).Draw(w.t, "choice") }
func (w *writer) pick(from []string) string       { return from[len(from)-1-w.below(len(from))] }
func (w *writer) kind() kind                      { return w.kinds[w.below(len(w.kinds))] }

func (w *writer) name() string {
	w.names++
	return fmt.Sprintf("%%v%d", w.names)
}

func (w *writer) value(format string, args ...any) string {
	name := w.name()
	w.line("%s = "+format, append([]any{name}, args...)...)
	return name
}

func (w *writer) fill(code, v, n string) {
	w.line("%s", strings.NewReplacer("%V", v, "%N", n).Replace(code))
}

func (w *writer) start(s scope) scope {
	w.line("%%zero = arith.constant 0 : i32\n%%one = arith.constant 1 : i32\n%%three = arith.constant 3 : i32")
	s.boxes = append(s.boxes, w.box(w.kind(), "%fuel"))
	return s
}

func (w *writer) body(s scope, end string) {
	if s = w.start(s); w.below(3) == 0 {
		w.graph(s, end)
	} else {
		w.region(s, end)
	}
}

// region writes statements, passes a box on and closes the region.
func (w *writer) region(s scope, end string) {
	w.statements(&s)
	w.line("%s %s : !any\n}", end, w.pick(s.boxes))
}

func (w *writer) statements(s *scope) {
	for range w.below(max(1, 9-3*s.depth)) + min(1, max(0, 3-s.depth)) {
		w.statement(s)
	}
}

// graph writes a choice of jumps within a loop of jumps.
func (w *writer) graph(s scope, end string) {
	label := func() string { return "^" + w.name()[1:] }
	head, side, tail, out, count, carried, merged := label(), label(), label(), label(), w.name(), w.name(), w.name()
	w.statements(&s)
	w.line("cf.br %s(%%zero, %s : i32, !any)\n%s(%s: i32, %s: !any):", head, w.pick(s.boxes), head, count, carried)
	s = s.with(carried)
	w.line("cf.cond_br %s, %s, %s(%s : !any)\n%s:", w.condition(s), side, tail, w.pick(s.boxes), side)
	aside := s.with()
	w.statements(&aside)
	w.line("cf.br %s(%s : !any)\n%s(%s: !any):", tail, w.pick(aside.boxes), tail, merged)
	s.boxes = append(s.boxes, merged)
	next := w.value("arith.addi %s, %%one : i32", count)
	again := w.value("arith.cmpi slt, %s, %%three : i32", next)
	w.line("cf.cond_br %s, %s(%s, %s : i32, !any), %s\n%s:", again, head, next, w.pick(s.boxes), out, out)
	w.region(s, end)
}

func (w *writer) box(k kind, n string) string {
	v := w.name()
	w.fill(k.make, v, n)
	return w.value("dyn.box %s : %s", v, k.name)
}

func (w *writer) read(k kind, box string) string {
	n := w.name()
	w.fill(k.read, w.value("dyn.unbox %s : %s", box, k.name), n)
	return n
}

func (w *writer) condition(s scope) string {
	switch w.below(4) {
	case 0:
		return w.value("dyn.is %s : %s", w.pick(s.boxes), w.kind().name)
	case 1:
		if s.variables != nil {
			return w.value("dyn.is %s : %s", w.value("data.get %s : !data.var<!any>", w.pick(s.variables)), w.kind().name)
		}
	}
	return w.value("arith.trunci %s : i32 to i1", w.value("arith.shrui %%bits, %s : i32", w.value("arith.constant %d : i32", w.below(4))))
}

func (w *writer) show(box string) {
	for _, k := range w.kinds {
		w.line("scf.if %s {", w.value("dyn.is %s : %s", box, k.name))
		w.line("vector.print %s : i32\n}", w.read(k, box))
	}
}

func (w *writer) statement(s *scope) {
	choice := w.below(20)
	if s.depth < 3 && choice < 9 {
		s.boxes = append(s.boxes, w.compound(*s, choice))
	} else if box := w.simple(s, w.below(14)); box != "" {
		s.boxes = append(s.boxes, box)
	}
}

func (w *writer) compound(s scope, choice int) (result string) {
	box, carried := w.pick(s.boxes), w.name()
	switch choice {
	case 0, 1:
		k := w.kind()
		result = w.value("scf.if %s -> (!any) {", w.value("dyn.is %s : %s", box, k.name))
		w.region(s.with(w.box(w.kind(), w.read(k, box))), "scf.yield")
		w.line("else {")
	case 2:
		result = w.value("scf.if %s -> (!any) {", w.condition(s))
		w.region(s.with(), "scf.yield")
		w.line("else {")
	case 3:
		trips := w.pick([]string{"%zero", "%three", w.value("arith.andi %%bits, %%three : i32")})
		result = w.value("scf.for %s = %%zero to %s step %%one iter_args(%s = %s) -> (!any) : i32 {", w.name(), trips, carried, box)
		s = s.with(carried)
	case 4:
		return w.while(s, box)
	case 5:
		result = w.value("fail.try -> (!any) {")
		w.region(s.with(), "fail.yield")
		w.line("catch {")
		w.region(s.with(), "fail.yield")
		return result
	case 6:
		result = w.value("scf.execute_region -> !any {")
		w.graph(s.with(), "scf.yield")
		return result
	default:
		result = w.value("scf.if %s -> (!any) {", w.value("arith.cmpi sgt, %%fuel, %%zero : i32"))
		less := w.value("arith.subi %%fuel, %%one : i32")
		call := w.value("func.call @f%d(%%bits, %s, %s, %s) : (i32, i32, !any, !any) -> !any", w.below(w.functions), less, box, w.pick(s.boxes))
		w.line("scf.yield %s : !any\n} else {\nscf.yield %s : !any\n}", call, box)
		return result
	}
	w.region(s.with(), "scf.yield")
	return result
}

func (w *writer) while(s scope, box string) string {
	results, count, carried := w.name(), w.name(), w.name()
	w.line("%s:2 = scf.while (%s = %%zero, %s = %s) : (i32, !any) -> (i32, !any) {", results, count, carried, box)
	goesOn := w.value("arith.andi %s, %s : i1", w.value("arith.cmpi slt, %s, %%three : i32", count), w.condition(s.with(carried)))
	w.line("scf.condition(%s) %s, %s : i32, !any\n} do {", goesOn, count, w.pick(s.with(carried).boxes))
	count, carried = w.name(), w.name()
	w.line("^bb0(%s: i32, %s: !any):", count, carried)
	s = s.with(carried)
	w.statements(&s)
	w.line("scf.yield %s, %s : i32, !any\n}", w.value("arith.addi %s, %%one : i32", count), w.pick(s.boxes))
	return results + "#1"
}

// simple returns the box that the statement makes, if any.
func (w *writer) simple(s *scope, choice int) string {
	box := w.pick(s.boxes)
	switch choice {
	case 0, 1:
		return w.box(w.kind(), w.value("arith.constant %d : i32", w.names))
	case 2:
		w.show(box)
	case 3:
		variable := w.value("data.var : !data.var<!any>")
		w.line("data.set %s, %s : !data.var<!any>", box, variable)
		s.variables = append(s.variables, variable)
	case 4:
		w.line("scf.if %s {\nfail.panic %%one : i32\n}", w.condition(*s))
	case 5:
		w.value("data.pack(%s) : !noisy", w.value("arith.constant %d : i32", -w.names))
	case 6:
		return w.value("data.field %s[0] : !data.tuple<!any>", w.value("data.pack(%s) : !data.tuple<!any>", box))
	case 7:
		w.line("data.string_print %s : !data.string", w.value("dyn.type_name %s", box))
	case 8:
		return w.owned(*s, w.value("own.copy %s : !own.ref<!any>", w.value("own.borrow %s : !any", box)))
	default:
		if s.variables != nil {
			return w.onVariable(w.pick(s.variables), box)
		}
	}
	return ""
}

// owned moves, drops or changes a box that nothing else uses.
func (w *writer) owned(s scope, box string) string {
	switch w.below(4) {
	case 0:
		return w.value("own.move %s : !any", box)
	case 1:
		w.line("own.drop %s : !any", box)
		return ""
	case 2:
		w.line("own.assign %s, %s : !own.mut<!any>", w.pick(s.boxes), w.value("own.borrow_mut %s : !any", box))
		return w.value("own.copy %s : !any", box)
	}
	shared := w.value("data.share %%three : !data.rc<i32>")
	box = w.value("dyn.box %s : !data.rc<i32>", shared)
	w.line("own.drop %s : !data.rc<i32>", shared)
	w.line("vector.print %s : i32", w.read(kinds[2], box))
	return ""
}

func (w *writer) onVariable(variable, box string) string {
	switch w.below(8) {
	case 0, 1, 2:
		return w.value("data.get %s : !data.var<!any>", variable)
	case 3, 4, 5:
		w.line("data.set %s, %s : !data.var<!any>", box, variable)
		return ""
	case 6:
		taken := w.value("data.take %s : !data.var<!any>", variable)
		w.line("data.set %s, %s : !data.var<!any>", box, variable)
		return taken
	}
	return w.value("own.replace %s, %s : !own.mut<!any>", box, w.value("own.borrow_mut %s : !data.var<!any>", variable))
}
