package handles_test

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/internal/irtest"
)

var owners = flag.Int("owners", 10_000, "how many times the benchmarks repeat each part, for about ten ops each")

// A shape is a function whose parts are repeated: # counts up from 1, ` is one less,
// and ~ counts down. A part that starts with "once" is not, and there # is the count.
type shape struct {
	name  string
	parts []string
}

const (
	allocate = "%a# = own.alloc %n : !buf\n%m# = own.borrow_mut %a# : !buf\n"
	work     = "%x# = own.load %m#[%n] : !mut\n%y# = arith.addi %x#, %v : i32\nown.store %y#, %m#[%n] : !mut\n"
	finish   = "own.store %v, %m#[%n] : !mut\n%r# = own.borrow %a# : !buf\n%z# = own.load %r#[%n] : !ref\nown.drop %a# : !buf\n"
	loop     = "scf.for %i = %n to %n step %n {\n"
	reborrow = "%m# = own.borrow_mut %m` : !mut\n"
	unwind   = "own.store %v, %m~[%n] : !mut\n%s# = own.borrow %m~ : !mut\n%z# = own.load %s#[%n] : !ref\n%l# = own.length %m~ : !mut\n"
)

var shapes = []shape{
	{"straight", []string{allocate + work + finish}},
	{"all-live", []string{allocate, work, finish}},
	{"ifs", []string{allocate, "scf.if %p {\n" + work + "}\n", "scf.if %p {\n" + finish + "}\n"}},
	{"one-loop", []string{allocate, "once " + loop, "scf.if %p {\n" + work + "}\n", "once }\n", finish}},
	{"loops-in-a-loop", []string{allocate, "once scf.for %o = %n to %n step %n {\n", loop + work + "}\n", "once }\n", finish}},
	{"owners-in-a-loop", []string{"once " + loop, allocate, "scf.if %p {\n" + work + "}\n", finish, "once }\n"}},
	{"reborrow-chain", []string{reborrow + work, "scf.if %p {\n" + unwind + "}\n"}},
	{"carried-chain", []string{
		"once %out = scf.for %i = %n to %n step %n iter_args(%c0 = %m0) -> !mut {\n",
		"%c# = scf.if %p -> !mut {\n%m# = own.borrow_mut %c` : !mut\n" + work + "scf.yield %m# : !mut\n} else {\n" +
			"own.store %v, %c`[%n] : !mut\n%l# = own.length %c` : !mut\nscf.yield %c` : !mut\n}\n",
		"once scf.yield %c# : !mut\n}\n",
	}},
	{"one-lender", []string{"scf.if %p {\n%m# = own.borrow_mut %m0 : !mut\n" + work + "}\n", "%r# = own.borrow %m0 : !mut\n%l# = own.length %m0 : !mut\n", "%z# = own.load %r~[%n] : !ref\n"}},
	{"selects", []string{
		"once %s0 = own.borrow %m0 : !mut\n", allocate + work + "%r# = own.borrow %a# : !buf\n",
		"%s# = arith.select %p, %s`, %r~ : !ref\n", "%t# = own.borrow %a# : !buf\n%z# = own.load %s#[%n] : !ref\n", "own.drop %a# : !buf\n",
	}},
	{"early-exits", []string{allocate, work + "cf.cond_br %p, ^exit, ^b#\n^b#:\n", finish, "once cf.br ^exit\n^exit:\n"}},
	{"jumps-back", []string{allocate, "once cf.br ^b0\n^b0:\n", work + "cf.cond_br %p, ^b`, ^b#\n^b#:\n", finish}},
	{"irreducible", []string{allocate, "once cf.br ^b0\n^b0:\n", "cf.cond_br %p, ^b~, ^b#\n^b#:\n" + work, finish}},
}

func (s shape) text(count int) string {
	var text strings.Builder
	text.WriteString(aliases + "func.func @f(%p: i1, %n: index, %v: i32, %m0: !mut) {\n")
	for _, part := range s.parts {
		first := 1
		if rest, once := strings.CutPrefix(part, "once "); once {
			first, part = count, rest
		}
		for i := first; i <= count; i++ {
			text.WriteString(strings.NewReplacer("#", strconv.Itoa(i), "`", strconv.Itoa(i-1), "~", strconv.Itoa(count+1-i)).Replace(part))
		}
	}
	return text.String() + "return\n}\n"
}

func TestLargeFunctionsAreAccepted(t *testing.T) {
	for _, s := range shapes {
		if c, module := irtest.Parse(t, s.text(300)); check(t, c, module) != nil {
			t.Errorf("%s: %s", s.name, describe(c, check(t, c, module)))
		}
	}
}

func TestOneMistakeInALargeFunction(t *testing.T) {
	for _, s := range shapes {
		last := slices.IndexFunc(s.parts, func(part string) bool { return part == finish })
		if last < 0 || s.parts[0] != allocate {
			continue
		}
		s.parts = slices.Insert(slices.Clone(s.parts), last, "once %early = own.borrow %a217 : !buf // error: borrow-conflict %a217\n")
		text := s.text(300)
		c, module := irtest.Parse(t, text)
		irtest.Expect(t, c, text, "error", check(t, c, module))
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, s := range shapes {
		b.Run(fmt.Sprint(s.name, "/", *owners), func(b *testing.B) {
			c, module := irtest.Parse(b, s.text(*owners))
			b.ReportAllocs()
			for b.Loop() {
				if err := check(b, c, module); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
