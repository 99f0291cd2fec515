package handletest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator keeps a rough account of which handles are spent, so that mistakes
// are few enough for each to decide a verdict. It is not the judge of them.
type generator struct {
	*rand.Rand
	Program
	visible []*value
	spent   map[*value]bool
	depth   int // of regions
	loop    int // the depth of the innermost loop's body
	count   int
}

type value struct {
	name  string
	kind  kind
	depth int
	// lenders tells, for all that the value may borrow from, whether it does so mutably.
	lenders map[*value]bool
}

func (v *value) mlir() string     { return "%" + v.name }
func (v *value) typeName() string { return v.kind.String() }
func (v *value) typed() string    { return v.mlir() + ": " + v.typeName() }
func (v *value) binding() string  { return "mut " + v.name }

// passed is the Rust for handing v over.
func (v *value) passed() string {
	if v.kind == mut {
		return "&mut *" + v.name
	}
	return v.name
}

func (v *value) inherit(from *value) {
	for lender, mutably := range from.lenders {
		v.lenders[lender] = v.lenders[lender] || mutably
	}
}

// operands is the MLIR for a list of values with their types.
func operands(values []*value) string {
	return unlessEmpty(values, list(values, (*value).mlir)+" : "+list(values, (*value).typeName))
}

func assigned(values []*value) string { return unlessEmpty(values, list(values, (*value).mlir)+" = ") }
func types(values []*value) string    { return "(" + list(values, (*value).typeName) + ")" }
func let(values []*value) string      { return "let " + tuple(values, (*value).binding) + " = " }

func (g *generator) line(mlir, rust string) {
	indent := strings.Repeat("  ", g.depth)
	g.mlir, g.rust = append(g.mlir, indent+mlir), append(g.rust, indent+rust)
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) fresh(stem string) string {
	g.count++
	return fmt.Sprint(stem, g.count)
}

func (g *generator) condition() string { return []string{"p", "q"}[g.IntN(2)] }

func (g *generator) kinds() []kind {
	kinds := make([]kind, g.IntN(3))
	for i := range kinds {
		kinds[i] = []kind{owner, ref, mut}[g.IntN(3)]
	}
	return kinds
}

func (g *generator) values(kinds ...kind) []*value {
	values := make([]*value, len(kinds))
	for i, k := range kinds {
		values[i] = &value{name: g.fresh(strings.ToLower(k.String()[:1])), kind: k, lenders: map[*value]bool{}}
	}
	return values
}

func (g *generator) define(values ...*value) {
	for _, v := range values {
		v.depth, g.visible = g.depth, append(g.visible, v)
	}
}

// access notes the borrows that using v invalidates.
func (g *generator) access(v *value, writes bool) {
	for _, other := range g.visible {
		if mutably, borrows := other.lenders[v]; borrows && (writes || mutably) {
			g.spent[other] = true
		}
	}
}

// pick returns a handle of a kind, which mostly is not spent and suits. It makes one if there is none.
func (g *generator) pick(k kind, suits func(*value) bool) *value {
	careless := g.oneIn(12)
	choices := slices.DeleteFunc(slices.Clone(g.visible), func(v *value) bool {
		return v.kind != k || !careless && (g.spent[v] || !suits(v))
	})
	switch {
	case len(choices) > 0:
		return choices[max(g.IntN(len(choices)), g.IntN(len(choices)))]
	case k == owner:
		return g.alloc()
	}
	return g.borrow(k, suits)
}

func anything(*value) bool { return true }

// take picks handles to hand over together, and spends them. The borrows among
// them are mostly of owners that are defined above the given depth.
func (g *generator) take(depth int, kinds ...kind) []*value {
	var taken []*value
	for _, k := range kinds {
		v := g.pick(k, func(v *value) bool {
			overlaps := func(other *value) bool {
				_, above := other.lenders[v]
				_, below := v.lenders[other]
				return above || below || other == v && k != ref
			}
			if k == owner {
				return v.depth >= g.loop && !slices.ContainsFunc(taken, overlaps)
			}
			for lender := range v.lenders {
				if lender.kind == owner && lender.depth >= depth {
					return false
				}
			}
			return (v.kind != owner || v.depth < depth) && !slices.ContainsFunc(taken, overlaps)
		})
		g.access(v, true)
		g.spent[v], taken = g.spent[v] || k == owner, append(taken, v)
	}
	return taken
}

// receive notes that v may hold what was handed over.
func receive(v, passed *value) {
	if v.kind != owner && passed.kind != owner {
		if v.inherit(passed); passed.kind == mut {
			v.lenders[passed] = true
		}
	}
}

func receiveAll(values, passed []*value) {
	for i, v := range values {
		receive(v, passed[i])
	}
}

func (g *generator) alloc() *value {
	v := g.values(owner)[0]
	g.line(v.mlir()+" = own.alloc %c2 : OWNER", "let "+v.binding()+" = new();")
	g.define(v)
	return v
}

func (g *generator) borrow(k kind, suits func(*value) bool) *value {
	from, place := owner, ""
	if slices.ContainsFunc(g.visible, func(v *value) bool { return v.kind == mut && !g.spent[v] && suits(v) }) &&
		(g.oneIn(2) || !slices.ContainsFunc(g.visible, func(v *value) bool { return v.kind == owner && !g.spent[v] && suits(v) })) {
		from, place = mut, "*"
	}
	lender, v := g.pick(from, suits), g.values(k)[0]
	g.access(lender, k == mut)
	v.inherit(lender)
	v.lenders[lender] = k == mut
	op, reference := "own.borrow", "&"
	if k == mut {
		op, reference = "own.borrow_mut", "&mut "
	}
	g.line(fmt.Sprintf("%s = %s %s : %s", v.mlir(), op, lender.mlir(), from), fmt.Sprintf("let %s = %s%s%s;", v.name, reference, place, lender.name))
	g.define(v)
	return v
}

// anyDepth lets take choose borrows of every owner.
const anyDepth = 1 << 10

func (g *generator) statements(most int) {
	for range g.IntN(most + 1) {
		g.statement()
	}
}

func (g *generator) statement() {
	borrowKind := []kind{ref, mut}[g.IntN(2)]
	switch n := g.IntN(24); {
	case n < 1:
		g.alloc()
	case n < 2:
		old, v := g.take(anyDepth, owner)[0], g.values(owner)[0]
		g.line(v.mlir()+" = own.move "+old.mlir()+" : OWNER", "let "+v.binding()+" = "+old.name+";")
		g.define(v)
	case n < 3:
		v := g.take(anyDepth, owner)[0]
		g.line("own.drop "+v.mlir()+" : OWNER", "drop("+v.name+");")
	case n < 7:
		g.borrow(borrowKind, anything)
	case n < 11:
		v, loaded := g.pick(borrowKind, anything), g.fresh("%v")
		g.access(v, false)
		g.line(fmt.Sprintf("%s = own.load %s[%%c0] : %s", loaded, v.mlir(), v.kind), "let v = "+v.name+".x;")
		g.line("func.call @note(%log, "+loaded+") : (LOG, i32) -> ()", "")
	case n < 14:
		v, stored := g.take(anyDepth, mut)[0], g.fresh("%k")
		g.line(fmt.Sprintf("%s = arith.constant %d : i32", stored, g.count), "")
		g.line(fmt.Sprintf("own.store %s, %s[%%c0] : MUT", stored, v.mlir()), v.name+".x = 1;")
	case n < 17:
		g.call(callees[g.IntN(len(callees))])
	case n < 18:
		a, b := g.take(anyDepth, borrowKind)[0], g.take(anyDepth, borrowKind)[0]
		v, condition := g.values(borrowKind)[0], g.condition()
		receiveAll([]*value{v, v}, []*value{a, b})
		g.line(fmt.Sprintf("%s = arith.select %%%s, %s, %s : %s", v.mlir(), condition, a.mlir(), b.mlir(), v.kind),
			fmt.Sprintf("let %s = if %s { %s } else { %s };", v.name, condition, a.passed(), b.passed()))
		g.define(v)
	case g.depth <= deepest:
		[]func(){g.ifElse, g.ifElse, g.forLoop, g.forLoop, g.whileLoop, g.otherChoice}[n-18]()
	}
}

const deepest = 3

func (g *generator) call(f callee) {
	args, results := g.take(anyDepth, f.params...), g.values(f.results...)
	for _, v := range results {
		for _, arg := range args {
			receive(v, arg)
		}
	}
	call := "func.call @" + f.name
	if g.oneIn(4) {
		pointer := g.fresh("%f")
		g.line(pointer+" = func.constant @"+f.name+" : "+f.signature(), "")
		call = "func.call_indirect " + pointer
	}
	g.line(fmt.Sprintf("%s%s(%%log, %s) : %s", assigned(results), call, list(args, (*value).mlir), f.signature()),
		fmt.Sprintf("%s%s(%s);", let(results), f.name, list(args, (*value).passed)))
	g.define(results...)
}

// region writes statements that have arguments, and returns what the terminator is to pass on.
func (g *generator) region(args []*value, yields []kind) []*value {
	outside := len(g.visible)
	g.depth++
	g.define(args...)
	g.statements(3)
	passed := g.take(g.depth, yields...)
	g.visible, g.depth = g.visible[:outside], g.depth-1
	return passed
}

// choice writes regions of which one runs, each after its opening.
func (g *generator) choice(results []*value, kinds []kind, terminator, closing string, openings ...[2]string) {
	before, after := g.spent, map[*value]bool{}
	for _, opening := range openings {
		g.spent = maps.Clone(before)
		g.line(opening[0], opening[1])
		passed := g.region(nil, kinds)
		g.line("  "+terminator+" "+operands(passed), "  "+tuple(passed, (*value).passed))
		receiveAll(results, passed)
		for v, spent := range g.spent {
			after[v] = after[v] || spent
		}
	}
	g.spent = after
	g.line("}", closing)
	g.define(results...)
}

func (g *generator) ifElse() {
	kinds, condition := g.kinds(), g.condition()
	results := g.values(kinds...)
	g.choice(results, kinds, "scf.yield", "};",
		[2]string{assigned(results) + "scf.if %" + condition + " -> " + types(results) + " {", let(results) + "if " + condition + " {"},
		[2]string{"} else {", "} else {"})
}

func (g *generator) otherChoice() {
	kinds := g.kinds()
	results := g.values(kinds...)
	arrow := unlessEmpty(results, " -> "+types(results))
	switch g.IntN(3) {
	case 0:
		g.choice(results, kinds, "scf.yield", "};", [2]string{assigned(results) + "scf.execute_region" + arrow + " {", let(results) + "{"})
	case 1:
		g.choice(results, kinds, "memref.alloca_scope.return", "};", [2]string{assigned(results) + "memref.alloca_scope" + arrow + " {", let(results) + "{"})
	default:
		arrow = unlessEmpty(results, " -> "+list(results, (*value).typeName))
		g.choice(results, kinds, "scf.yield", "}};",
			[2]string{assigned(results) + "scf.index_switch %n" + arrow + " case 0 {", let(results) + "match (p, q) { (false, false) => {"},
			[2]string{"} case 1 {", "} (true, false) => {"}, [2]string{"} default {", "} _ => {"})
	}
}

// looping writes a loop, in which borrows from outside are mostly left alone: a later op might invalidate them.
func (g *generator) looping(write func()) {
	outer, hidden := g.loop, map[*value]bool{}
	for _, v := range g.visible {
		if len(v.lenders) > 0 && !g.spent[v] && !g.oneIn(4) {
			g.spent[v], hidden[v] = true, true
		}
	}
	g.loop = g.depth + 1
	write()
	g.loop = outer
	for _, v := range g.visible {
		g.spent[v] = g.spent[v] && (!hidden[v] || !g.oneIn(4))
	}
}

func initialised(args, inits []*value) string {
	receiveAll(args, inits)
	return "(" + list(args, func(v *value) string { return v.mlir() + " = " + inits[slices.Index(args, v)].mlir() }) + ")"
}

func (g *generator) forLoop() {
	kinds, carried := g.kinds(), g.fresh("c")
	inits, args, results := g.take(anyDepth, kinds...), g.values(kinds...), g.values(kinds...)
	g.looping(func() {
		g.line(fmt.Sprintf("%sscf.for %s = %%c0 to %%n step %%c1%s {", assigned(results), g.fresh("%i"),
			unlessEmpty(args, " iter_args"+initialised(args, inits)+" -> "+types(args))),
			fmt.Sprintf("let mut %s = %s; while again() { %s%[1]s;", carried, tuple(inits, (*value).passed), let(args)))
		passed := g.region(args, kinds)
		g.line("  scf.yield "+operands(passed), "  "+carried+" = "+tuple(passed, (*value).passed)+";")
		g.line("}", "} "+let(results)+carried+";")
		receiveAll(results, inits)
		receiveAll(results, passed)
	})
	g.define(results...)
}

func (g *generator) whileLoop() {
	kinds, resultKinds, carried, again := g.kinds(), g.kinds(), g.fresh("c"), g.fresh("%again")
	inits, args := g.take(anyDepth, kinds...), g.values(kinds...)
	bodyArgs, results := g.values(resultKinds...), g.values(resultKinds...)
	g.looping(func() {
		g.line(fmt.Sprintf("%sscf.while %s : %s -> %s {", assigned(results), unlessEmpty(args, initialised(args, inits)), types(args), types(results)),
			fmt.Sprintf("let mut %s = %s; %sloop { let tested = { %s%[1]s;", carried, tuple(inits, (*value).passed), let(results), let(args)))
		passed := g.region(args, resultKinds)
		receiveAll(bodyArgs, passed)
		receiveAll(results, passed)
		g.line("  "+again+" = func.call @again(%log) : (LOG) -> i1", "")
		g.line("  scf.condition("+again+") "+operands(passed), "  "+tuple(passed, (*value).passed))
		g.line("} do { ^body("+list(bodyArgs, (*value).typed)+"):", "}; if !again() { break tested; } "+let(bodyArgs)+"tested;")
		passed = g.region(bodyArgs, kinds)
		g.line("  scf.yield "+operands(passed), "  "+carried+" = "+tuple(passed, (*value).passed)+";")
		g.line("}", "};")
	})
	g.define(results...)
}

func (g *generator) function(options Options) {
	g.spent, g.returnsABorrow = map[*value]bool{}, g.oneIn(3)
	params := g.values(owner, mut, ref)
	result, rustResult := "", ""
	if g.returnsABorrow {
		result, rustResult = " -> REF", " -> &'a B"
	}
	g.line("func.func @subject(%log: LOG, %p: i1, %q: i1, "+list(params, (*value).typed)+")"+result+" {",
		fmt.Sprintf("pub fn subject<'a>(p: bool, q: bool, mut %s: B, %s: &'a mut B, %s: &'a B)%s {", params[0].name, params[1].name, params[2].name, rustResult))
	g.depth++
	g.define(params...)
	for n := range 3 {
		g.line(fmt.Sprintf("%%c%d = arith.constant %[1]d : index", n), "")
	}
	g.line("%few = arith.select %p, %c1, %c0 : index", "")
	g.line("%n = arith.select %q, %c2, %few : index", "")
	if options.Graphs {
		g.graph()
	} else {
		g.statements(14)
		g.leave()
	}
	g.depth--
	g.line("}", "}")
}

func (g *generator) leave() {
	var results []*value
	if g.returnsABorrow {
		results = g.take(0, ref)
	}
	g.line("return "+operands(results), list(results, (*value).passed))
}
