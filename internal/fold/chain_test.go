package fold_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// A chain is a long function in which each link folds only after its neighbour
// has. In a link, # stands for its number and $ for that of the next.
type chain struct {
	name, link, end string
	left            int // how many ops a function of testedLinks folds to
}

const (
	returnLast  = "return %v# : i32"
	testedLinks = 200
)

var chains = []chain{
	{"constants", "%v$ = arith.muli %v#, %v# : i32", returnLast, 2},
	{"sums", "%s$ = arith.addi %s#, %v0 : i32", "return %s# : i32", 3},
	{"branches", `
		%c# = arith.cmpi sgt, %v#, %zero : i32
		cf.cond_br %c#, ^yes#, ^join#(%x : i32)
		^yes#:
		%n# = arith.addi %v#, %v0 : i32
		cf.br ^join#(%n# : i32)
		^join#(%v$: i32):`, returnLast, 2},
	{"skipped loops", `
		%c# = arith.cmpi slt, %v#, %zero : i32
		cf.cond_br %c#, ^loop#(%x : i32), ^join#(%v# : i32)
		^loop#(%i#: i32):
		%n# = arith.addi %i#, %v0 : i32
		%more# = arith.cmpi slt, %n#, %x : i32
		cf.cond_br %more#, ^loop#(%n# : i32), ^join#(%n# : i32)
		^join#(%v$: i32):`, returnLast, 2},
	{"branches decided by a repeated sum", `
		%a# = arith.addi %x, %v# : i32
		%c# = arith.cmpi sgt, %v#, %zero : i32
		cf.cond_br %c#, ^yes#, ^join#(%x : i32)
		^yes#:
		%b# = arith.addi %x, %v# : i32
		cf.br ^join#(%b# : i32)
		^join#(%j#: i32):
		%d# = arith.subi %j#, %a# : i32
		%v$ = arith.addi %d#, %v0 : i32`, returnLast, 2},
	{"ifs", `
		%c# = arith.cmpi sgt, %v#, %zero : i32
		%v$ = scf.if %c# -> i32 {
			%n = arith.addi %v#, %v0 : i32
			scf.yield %n : i32
		} else {
			scf.yield %x : i32
		}`, returnLast, 2},
	{"invariants", `
		%r#:2 = scf.for %i = %zero to %x step %v0 iter_args(%a = %v#, %b = %v0) -> (i32, i32) : i32 {
			%n = arith.muli %a, %b : i32
			scf.yield %n, %b : i32, i32
		}
		%v$ = arith.addi %r##0, %v0 : i32`, returnLast, 2},
	{"dead ifs", `
		%c# = arith.cmpi sgt, %s#, %zero : i32
		%s$ = scf.if %c# -> i32 {
			%n = arith.addi %s#, %x : i32
			scf.yield %n : i32
		} else {
			scf.yield %x : i32
		}`, "return %x : i32", 1},
	{"dead arguments", `
		%c# = arith.cmpi sgt, %x, %zero : i32
		%n# = arith.muli %s#, %x : i32
		cf.cond_br %c#, ^join#(%n# : i32), ^join#(%s# : i32)
		^join#(%s$: i32):`, "return %x : i32", 1},
	{"dead arguments and ifs", `
		%r# = scf.if %any -> i32 {
			%n = arith.muli %s#, %x : i32
			vector.print %x : i32
			scf.yield %n : i32
		} else {
			scf.yield %s# : i32
		}
		cf.cond_br %any, ^join#(%r# : i32), ^join#(%x : i32)
		^join#(%s$: i32):`, "return %x : i32", testedLinks + 5},
	{"known loops", `
		%v$ = scf.for %i = %zero to %three step %v0 iter_args(%a = %v#) -> i32 : i32 {
			%n = arith.xori %a, %i : i32
			scf.yield %n : i32
		}`, returnLast, 2},
	{"known loops of jumps", `
		cf.br ^loop#(%zero, %v# : i32, i32)
		^loop#(%i#: i32, %a#: i32):
		%b# = arith.xori %a#, %i# : i32
		%n# = arith.addi %i#, %v0 : i32
		%more# = arith.cmpi slt, %n#, %three : i32
		cf.cond_br %more#, ^loop#(%n#, %b# : i32, i32), ^done#
		^done#:
		%v$ = arith.addi %b#, %v0 : i32`, returnLast, 2},
	{"known buffers", `
		%m# = memref.alloca() : memref<i32>
		memref.store %v#, %m#[] : memref<i32>
		scf.for %i = %zero to %three step %v0 : i32 {
			%a = memref.load %m#[] : memref<i32>
			%n = arith.addi %a, %i : i32
			memref.store %n, %m#[] : memref<i32>
		}
		%v$ = memref.load %m#[] : memref<i32>`, returnLast, 2},
	{"known tables", `
		%m# = memref.alloca() : memref<3xi32>
		scf.for %i = %zero to %three step %v0 : i32 {
			%at = arith.index_cast %i : i32 to index
			%n = arith.addi %v#, %i : i32
			memref.store %n, %m#[%at] : memref<3xi32>
		}
		%unknown# = arith.index_cast %any : i1 to index
		%u# = arith.muli %unknown#, %unknown# : index
		%read# = memref.load %m#[%u#] : memref<3xi32>
		%s$ = arith.addi %s#, %read# : i32
		%one# = arith.constant 1 : index
		%v$ = memref.load %m#[%one#] : memref<3xi32>`, "return %s# : i32", 4*testedLinks + 5},
	{"forwarded loads", `
		memref.store %s#, %m[%five] : memref<8xi32>
		%s$ = memref.load %m[%five] : memref<8xi32>`, "return %s# : i32", 1},
	{"dead loads", `
		%i# = arith.index_cast %s# : i32 to index
		%s$ = memref.load %m[%i#] : memref<8xi32>
		memref.store %x, %m[%five] : memref<8xi32>`, "return %x : i32", 1},
}

func numbered(template string, i int) string {
	return strings.NewReplacer("##", strconv.Itoa(i)+"#", "#", strconv.Itoa(i), "$", strconv.Itoa(i+1)).Replace(template) + "\n"
}

func (c chain) text(links int) string {
	var text strings.Builder
	text.WriteString(`func.func @main(%x: i32) -> i32 {
		%zero = arith.constant 0 : i32
		%three = arith.constant 3 : i32
		%five = arith.constant 5 : index
		%v0 = arith.constant 1 : i32
		%s0 = arith.addi %x, %zero : i32
		%any = arith.cmpi sgt, %x, %zero : i32
		%m = memref.alloca() : memref<8xi32>
		memref.store %x, %m[%five] : memref<8xi32>
		`)
	for i := range links {
		text.WriteString(numbered(c.link, i))
	}
	return text.String() + numbered(c.end, links) + "}"
}

// A chain has more links than the folder has rounds, so this fails if a link needs a round of its own.
func TestChainsFoldInFull(t *testing.T) {
	for _, chain := range chains {
		c, module := irtest.Parse(t, chain.text(testedLinks))
		if text, ops := folded(t, c, module), count(module)-2; ops != chain.left {
			t.Errorf("%s: %d ops are left, want %d:\n%.600s", chain.name, ops, chain.left, text)
		}
	}
}

func BenchmarkChains(b *testing.B) {
	texts := map[string]func(int) string{}
	for _, chain := range chains {
		texts[chain.name] = chain.text
	}
	for _, chain := range callChains {
		texts[chain.name] = chain.text
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		for _, links := range []int{5_000, 50_000} {
			b.Run(fmt.Sprintf("%s/%d", name, links), func(b *testing.B) {
				text := texts[name](links)
				for b.Loop() {
					b.StopTimer()
					c, module := irtest.Parse(b, text)
					b.StartTimer()
					if err := fold.Module(b.Context(), c, module, fold.Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// A callChain is a module of functions in which each calls the next. In a link, # and $ are as in a chain.
type callChain struct {
	name, link, last string
	left             int // how many ops a module of testedLinks folds to, at most
}

var callChains = []callChain{
	{"wrappers", `%r = call @f$(%x, %k) : (i32, i32) -> i32`, "%r = arith.muli %x, %k : i32", 4},
	{"two calls each", `
		%a = call @f$(%x, %k) : (i32, i32) -> i32
		%r = call @f$(%a, %k) : (i32, i32) -> i32`, "%r = arith.remui %k, %x : i32", 4 * testedLinks},
	{"a constant handed down", `
		vector.print %x : i32
		%r = call @f$(%x, %k) {no_inline} : (i32, i32) -> i32`, `
		%zero = arith.constant 0 : i32
		%fine = arith.cmpi sgt, %k, %zero : i32
		cf.assert %fine, "is decided"
		%r = arith.addi %x, %zero : i32`, 5*testedLinks + 6},
}

func (c callChain) text(links int) string {
	var text strings.Builder
	text.WriteString("func.func @main(%x: i32) -> i32 {\n%k = arith.constant 3 : i32\n%r = call @f0(%x, %k) : (i32, i32) -> i32\nreturn %r : i32\n}\n")
	for i := range links + 1 {
		body := c.link
		if i == links {
			body = c.last
		}
		text.WriteString(numbered("func.func private @f#(%x: i32, %k: i32) -> i32 {\n"+body+"\nreturn %r : i32\n}", i))
	}
	return text.String()
}

func TestCallChainsFoldInFullAndStaySmall(t *testing.T) {
	for _, chain := range callChains {
		c, module := irtest.Parse(t, chain.text(testedLinks))
		if text, ops := folded(t, c, module), count(module)-1; ops > chain.left || strings.Contains(text, "cf.assert") {
			t.Errorf("%s: %d ops are left, want at most %d:\n%.600s", chain.name, ops, chain.left, text)
		}
	}
}

func count(root *ir.Op) (ops int) {
	for range root.Walk() {
		ops++
	}
	return ops
}
