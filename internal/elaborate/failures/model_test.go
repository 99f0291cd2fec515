package failures_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// This file writes random programs that fail, catch and hold things, each with a model that says what it prints.

// prelude has the guard, which prints its number when it ends, negated on a failing path, and a source of choices.
const prelude = `
!Guard = !data.struct<"Guard", id: i32, load: !data.box<i32>, destructor @done, failing destructor @failed>
memref.global "private" @choices : memref<i64> = dense<0>
func.func private @choose() -> i1 attributes {no_inline} {
  %m = memref.get_global @choices : memref<i64>
  %old = memref.load %m[] : memref<i64>
  %factor = arith.constant 6364136223846793005 : i64
  %one = arith.constant 1 : i64
  %product = arith.muli %old, %factor : i64
  %new = arith.addi %product, %one : i64
  memref.store %new, %m[] : memref<i64>
  %third = arith.constant 6148914691236517205 : i64
  %chosen = arith.cmpi ult, %new, %third : i64
  return %chosen : i1
}
func.func private @done(%id: i32, %load: !data.box<i32>) {
  vector.print %id : i32
  return
}
func.func private @failed(%id: i32, %load: !data.box<i32>) {
  %zero = arith.constant 0 : i32
  %negative = arith.subi %zero, %id : i32
  vector.print %negative : i32
  return
}
func.func private @guard(%id: i32) -> !Guard {
  %load = data.box %id : !data.box<i32>
  %guard = data.pack(%id, %load) : !Guard
  return %guard : !Guard
}
func.func private @check() -> i1 attributes {assay.fails = #fail.value<true>} {
  %fails = call @choose() : () -> i1
  return %fails : i1
}
func.func private @pass(%guard: !Guard) -> !Guard attributes {assay.fails = #fail.panic<i32>} {
  %fails = call @choose() : () -> i1
  scf.if %fails {
    %code = arith.constant 0 : i32
    fail.panic %code : i32
  }
  return %guard : !Guard
}
func.func private @pass_array(%array: !own.array<i8>) -> !own.array<i8> attributes {assay.fails = #fail.panic<i32>} {
  %fails = call @choose() : () -> i1
  scf.if %fails {
    %code = arith.constant 0 : i32
    fail.panic %code : i32
  }
  return %array : !own.array<i8>
}
func.func private @keep(%text: !data.string) -> !data.optional<!data.string> attributes {assay.fails = #fail.panic<!data.string>} {
  %fails = call @check() : () -> i1
  %some = data.variant Some(%text) : !data.optional<!data.string>
  return %some : !data.optional<!data.string>
}
func.func private @measure(%text: !data.string) -> index attributes {assay.fails = #fail.panic<!data.string>} {
  %fails = call @check() : () -> i1
  %length = data.string_length %text : !data.string
  return %length : index
}
`

// failure is the type of what is failed with, or empty for none.
type failure string

const (
	code    failure = "i32"
	message failure = "!data.string"
)

// world is the state of a run of the model.
type world struct {
	choices uint64
	printed strings.Builder
	// guards has the number of the guard that each owner or variable holds, or 0.
	guards map[string]int
	count  int
}

func (w *world) choose() bool {
	w.choices = w.choices*6364136223846793005 + 1
	return w.choices < 6148914691236517205
}

func (w *world) failsWith(f failure) failure {
	if w.choose() {
		return f
	}
	return ""
}

func (w *world) take(name string) (id int) {
	id, w.guards[name] = w.guards[name], 0
	return id
}

func (w *world) end(id int, f failure) {
	if f != "" {
		id = -id
	}
	if id != 0 {
		fmt.Fprintln(&w.printed, id)
	}
}

// action is what some code does.
type action func(*world) failure

// writer writes one function.
type writer struct {
	*rand.Rand
	text   strings.Builder
	serial int
	// movable has the owners that may be consumed here, and local what the block in hand must end.
	movable, isArray        map[string]bool
	local, variables, texts []string
}

func (g *writer) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

// value writes an op with one result, and returns its name.
func (g *writer) value(format string, args ...any) string {
	g.serial++
	name := fmt.Sprintf("%%v%d", g.serial)
	g.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (g *writer) newGuard() (name string, id int) {
	id = g.serial + 1
	return g.value("func.call @guard(%s) : (i32) -> !Guard", g.value("arith.constant %d : i32", id)), id
}

func (g *writer) own(name string) { g.movable[name], g.local = true, append(g.local, name) }

func (g *writer) pick(names []string) string { return names[g.IntN(len(names))] }

// block writes the ops of a scope.
func (g *writer) block(depth int) action {
	local, variables, texts := g.local, g.variables, g.texts
	g.local = nil
	var actions []action
	for range g.IntN(4 + 4*depth) {
		actions = append(actions, g.statement(depth))
	}
	ending := g.local
	for _, name := range ending {
		delete(g.movable, name)
	}
	g.local, g.variables, g.texts = local, variables, texts
	return func(w *world) (f failure) {
		for _, act := range actions {
			if f = act(w); f != "" {
				break
			}
		}
		for _, name := range slices.Backward(ending) {
			w.end(w.take(name), f)
		}
		return f
	}
}

func (g *writer) statement(depth int) action {
	switch kind := g.IntN(12 + 6*min(depth, 1)); {
	case kind < 2 && len(g.movable) > 0:
		return g.pass()
	case kind == 2:
		g.value("func.call @check() : () -> i1")
		return func(w *world) failure { return w.failsWith(message) }
	case kind == 3:
		name := g.value("data.var : !data.var<!Guard>")
		g.local, g.variables = append(g.local, name), append(g.variables, name)
		return nothing
	case kind < 6 && len(g.variables) > 0:
		return g.set()
	case kind == 6:
		g.texts = append(g.texts, g.value("data.string_from_int %s : i32", g.value("data.get %%count : !data.var<i32>")))
		return nothing
	case kind == 7 && len(g.texts) > 0:
		g.value(g.pick([]string{"func.call @measure(%s) : (!data.string) -> index", "func.call @keep(%s) : (!data.string) -> !data.optional<!data.string>"}), g.pick(g.texts))
		return func(w *world) failure { return w.failsWith(message) }
	case kind == 8:
		g.line("data.set %s, %%count : !data.var<i32>", g.value("arith.addi %s, %%one : i32", g.value("data.get %%count : !data.var<i32>")))
		return func(w *world) failure { w.count++; return "" }
	case kind == 9:
		name := g.value("own.alloc %s : !own.array<i8>", g.value("arith.constant 3 : index"))
		g.own(name)
		g.isArray[name] = true
		return nothing
	case kind < 12:
		name, id := g.newGuard()
		g.own(name)
		return func(w *world) failure { w.guards[name] = id; return "" }
	case kind < 14:
		return g.choice(depth - 1)
	case kind < 15:
		return g.loop(depth - 1)
	case kind < 16:
		return g.outcome(depth - 1)
	}
	return g.try(depth - 1)
}

func nothing(*world) failure { return "" }

func (g *writer) pass() action {
	from := g.pick(slices.Sorted(maps.Keys(g.movable)))
	call := "func.call @pass(%s) : (!Guard) -> !Guard"
	if g.isArray[from] {
		call = "func.call @pass_array(%s) : (!own.array<i8>) -> !own.array<i8>"
	}
	to := g.value(call, from)
	g.isArray[to] = g.isArray[from]
	delete(g.movable, from)
	g.own(to)
	return func(w *world) failure {
		id, f := w.take(from), w.failsWith(code)
		if f != "" {
			w.end(id, f)
		} else {
			w.guards[to] = id
		}
		return f
	}
}

// set fills a variable, and may borrow it or empty it again.
func (g *writer) set() action {
	variable, taken := g.pick(g.variables), ""
	guard, id := g.newGuard()
	g.line("data.set %s, %s : !data.var<!Guard>", guard, variable)
	switch g.IntN(6) {
	case 0, 1:
		taken = g.value("data.take %s : !data.var<!Guard>", variable)
		g.own(taken)
	case 2:
		g.value("own.borrow_mut %s : !data.var<!Guard>", variable)
	case 3:
		g.value("own.borrow %s : !data.var<!Guard>", variable)
	}
	return func(w *world) failure {
		w.end(w.take(variable), "")
		if w.guards[variable] = id; taken != "" {
			w.guards[taken] = w.take(variable)
		}
		return ""
	}
}

func (g *writer) choice(depth int) action {
	g.line("scf.if %s {", g.value("func.call @choose() : () -> i1"))
	before := maps.Clone(g.movable)
	then := g.block(depth)
	g.line("} else {")
	afterThen := g.movable
	g.movable = before
	otherwise := g.block(depth)
	g.line("}")
	maps.DeleteFunc(g.movable, func(name string, _ bool) bool { return !afterThen[name] })
	return func(w *world) failure {
		if w.choose() {
			return then(w)
		}
		return otherwise(w)
	}
}

func (g *writer) loop(depth int) action {
	g.serial++
	g.line("affine.for %%i%d = 0 to 2 {", g.serial)
	outer := g.movable
	g.movable = map[string]bool{}
	body := g.block(depth)
	g.movable = outer
	g.line("}")
	return func(w *world) failure {
		if f := body(w); f != "" {
			return f
		}
		return body(w)
	}
}

func (g *writer) outcome(depth int) action {
	caught := []failure{code, message}[g.IntN(2)]
	g.value("fail.outcome -> !data.result<!data.tuple<>, %s> {", caught)
	body := g.block(depth)
	g.line("}")
	return func(w *world) failure {
		if f := body(w); f != caught {
			return f
		}
		return ""
	}
}

func (g *writer) try(depth int) action {
	g.line("fail.try {")
	body, handlers := g.block(depth), map[failure]action{}
	for _, caught := range [][]failure{{code}, {message}, {""}, {code, ""}, {message, code}}[g.IntN(5)] {
		g.serial++
		if g.line("} catch"); caught != "" {
			g.line("(%%e%d: %s)", g.serial, caught)
		}
		if g.IntN(4) == 0 {
			g.line("traceback(%%t%d)", g.serial)
		}
		g.line("{")
		handlers[caught] = g.block(depth)
	}
	g.line("}")
	return func(w *world) failure {
		f := body(w)
		for _, caught := range []failure{f, ""} {
			if f != "" && handlers[caught] != nil {
				return handlers[caught](w)
			}
		}
		return f
	}
}

// program returns a module whose @main runs some random functions several times each, and what that prints.
func program(seed uint64, functions int) (text, printed string) {
	const runs = 6
	g, w := &writer{Rand: rand.New(rand.NewPCG(seed, 0)), isArray: map[string]bool{}}, &world{guards: map[string]int{}}
	var calls strings.Builder
	for i := range functions {
		g.movable = map[string]bool{}
		g.line("func.func private @f%d() {\n%%one = arith.constant 1 : i32\n%%count = data.var : !data.var<i32>\ndata.set %%one, %%count : !data.var<i32>\nfail.try {", i)
		body := g.block(2)
		g.line("} catch {\n}")
		g.line("vector.print %s : i32\nreturn\n}", g.value("data.get %%count : !data.var<i32>"))
		fmt.Fprintf(&calls, "affine.for %%i = 0 to %d {\nfunc.call @f%d() : () -> ()\n}\n", runs, i)
		for range runs {
			w.count = 1
			body(w)
			fmt.Fprintln(&w.printed, w.count)
		}
	}
	return prelude + g.text.String() + "func.func @main() {\n" + calls.String() + "return\n}\n", w.printed.String()
}
