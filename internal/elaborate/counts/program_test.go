package counts_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// A program passes values of the type !s about freely. A prelude says what that is.
type program struct {
	t    *rapid.T
	text strings.Builder
	// scope has the values in reach, by type.
	scope            map[string][]string
	names, functions int
}

const (
	item, pair, maybe, borrowed = "!s", "!pair", "!maybe", "!ref"
	signature                   = "(!s, !pair, !maybe, i1, i1)"
	mayFail                     = "attributes {assay.fails = #fail.panic<!s>}"
)

func drawProgram(t *rapid.T) string {
	p := &program{t: t}
	p.line("!pair = !data.struct<\"Pair\", left: !s, rank: index, right: !s> !maybe = !data.optional<!s>")
	for range 3 {
		p.function()
	}
	p.line(`func.func @main(%%p: i1, %%q: i1) {
%%n = arith.constant 2 : index
%%s = func.call @make() : () -> !s
%%pair = data.pack(%%s, %%n, %%s) : !pair
%%maybe = data.variant Some(%%s) : !maybe`)
	p.enter()
	p.line("fail.try {")
	p.call(p.functions - 1)
	p.statements(1)
	p.line("} catch (%%error: !s) {\nfunc.call @show(%%error) : (!s) -> () }\nreturn }")
	return p.text.String()
}

func (p *program) line(format string, args ...any) { fmt.Fprintf(&p.text, format+"\n", args...) }

func (p *program) pick(t string) string { return rapid.SampledFrom(p.scope[t]).Draw(p.t, t) }

func (p *program) condition() string { return rapid.SampledFrom([]string{"%p", "%q"}).Draw(p.t, "if") }

func (p *program) name() string {
	p.names++
	return fmt.Sprintf("%%v%d", p.names)
}

func (p *program) add(t, name string) { p.scope[t] = append(slices.Clip(p.scope[t]), name) }

func (p *program) define(t, format string, args ...any) {
	name := p.name()
	p.line("%s = %s", name, fmt.Sprintf(format, args...))
	p.add(t, name)
}

// enter starts a function's scope, which has one variable.
func (p *program) enter() {
	p.line("%%var = data.var : !data.var<!s>\ndata.set %%s, %%var : !data.var<!s>")
	p.scope = map[string][]string{item: {"%s"}, pair: {"%pair"}, maybe: {"%maybe"}}
}

func (p *program) function() {
	p.line("func.func private @f%d(%%s: !s, %%pair: !pair, %%maybe: !maybe, %%p: i1, %%q: i1) -> !s %s {", p.functions, mayFail)
	p.line("%%n = arith.constant 2 : index")
	p.enter()
	p.block(2, "return $ : !s }", item)
	p.functions++
}

func (p *program) call(fn int) {
	p.define(item, "func.call @f%d(%s, %s, %s, %%q, %s) : %s -> !s", fn, p.pick(item), p.pick(pair), p.pick(maybe), p.condition(), signature)
}

// block writes statements in a scope that also has some arguments, and then an end that passes on a value in place of its $.
func (p *program) block(depth int, end, t string, args ...string) {
	outer := maps.Clone(p.scope)
	for _, arg := range args {
		p.add(t, arg)
	}
	p.statements(depth)
	p.line("%s", strings.Replace(end, "$", p.pick(item), 1))
	p.scope = outer
}

func (p *program) statements(depth int) {
	for range rapid.IntRange(0, 4).Draw(p.t, "statements") {
		if depth > 0 && rapid.IntRange(0, 2).Draw(p.t, "nests") == 2 {
			p.compound(depth - 1)
		} else {
			p.simple()
		}
	}
}

func (p *program) simple() {
	switch rapid.IntRange(0, 14).Draw(p.t, "simple") {
	case 0:
		p.line("func.call @show(%s) : (!s) -> ()", p.pick(item))
	case 1:
		p.define(item, "func.call @grow(%s) : (!s) -> !s", p.pick(item))
	case 2:
		p.define(borrowed, "own.borrow %s : !s", p.pick(item))
	case 3:
		if len(p.scope[borrowed]) > 0 {
			p.line("func.call @show_borrowed(%s) : (!ref) -> ()", p.pick(borrowed))
			p.define(item, "own.copy %s : !ref", p.pick(borrowed))
		}
	case 4:
		if p.functions > 0 {
			p.call(rapid.IntRange(0, p.functions-1).Draw(p.t, "callee"))
		}
	case 5:
		p.define(item, "data.field %s[right] : !pair", p.pick(pair))
	case 6:
		left, right := p.name(), p.name()
		p.line("%s, %s, %s = data.unpack %s : !pair", left, p.name(), right, p.pick(pair))
		p.add(item, left)
		p.add(item, right)
	case 7:
		p.define(pair, "data.pack(%s, %%n, %s) : !pair", p.pick(item), p.pick(item))
	case 8:
		p.define(pair, "data.with %s[left], %s : !pair", p.pick(pair), p.pick(item))
	case 9:
		p.define(maybe, "data.variant None : !maybe")
		p.define(maybe, "data.variant Some(%s) : !maybe", p.pick(item))
	case 10:
		p.define(item, "own.copy %s : !s", p.pick(item))
	case 11:
		p.line("scf.if %s { fail.panic %s : !s }", p.condition(), p.pick(item))
	case 12:
		p.line("data.set %s, %%var : !data.var<!s>", p.pick(item))
	case 13:
		p.define(item, "data.get %%var : !data.var<!s>")
	default:
		p.define(item, "func.call @make() : () -> !s")
	}
}

func (p *program) compound(depth int) {
	result, arg, other := p.name(), p.name(), p.name()
	switch rapid.IntRange(0, 4).Draw(p.t, "compound") {
	case 0:
		p.line("%s = scf.if %s -> !s {", result, p.condition())
		p.block(depth, "scf.yield $ : !s } else {", item)
		p.block(depth, "scf.yield $ : !s }", item)
	case 1:
		p.line("%s = affine.for %s = 0 to 2 iter_args(%s = %s) -> !s {", result, other, arg, p.pick(item))
		p.block(depth, "affine.yield $ : !s }", item, arg)
	case 2:
		p.line("%s = data.match %s : !maybe -> !s case Some(%s) {", result, p.pick(maybe), arg)
		p.block(depth, "data.yield $ : !s }", item, arg)
		p.line("default(%s) {", other)
		p.block(depth, "data.yield $ : !s }", maybe, other)
	case 3:
		p.line("%s = fail.try -> (!s) {", result)
		p.block(depth, fmt.Sprintf("fail.yield $ : !s } catch (%s: !s) {", arg), item)
		p.block(depth, "fail.yield $ : !s }", item, arg)
	default: // a loop of blocks that runs once or twice, or is skipped
		again := p.name()
		p.line("%s = scf.execute_region -> !s {\n%s_no = arith.constant false", result, again)
		p.line("cf.cond_br %s, ^loop(%s, %%q : !s, i1), ^out(%s : !s)", p.condition(), p.pick(item), p.pick(item))
		p.line("^loop(%s: !s, %s: i1):", arg, again)
		p.block(depth, fmt.Sprintf("cf.cond_br %s, ^loop($, %[1]s_no : !s, i1), ^out(%s : !s)", again, arg), item, arg)
		p.line("^out(%s: !s):", other)
		p.block(depth, "scf.yield $ : !s }", item, other)
	}
	p.add(item, result)
}
