package runtime_test

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// A shape is a type that can be a key, with the way to draw its constants. Equal values have equal text.
type shape struct {
	typ   string
	value func(*rapid.T) string
}

func list(items ...string) string { return "[" + strings.Join(items, ", ") + "]" }

func drawInteger(t *rapid.T) shape {
	width := rapid.SampledFrom([]int{2, 8, 17, 32, 64, 65, 128, 200}).Draw(t, "width")
	typ := fmt.Sprint("i", width)
	if width == 32 && rapid.Bool().Draw(t, "index") {
		typ = "index"
	}
	return shape{typ, func(t *rapid.T) string {
		n := big.NewInt(rapid.Int64Range(-2, 1).Draw(t, "n"))
		return fmt.Sprint(n.Lsh(n, uint(rapid.IntRange(0, width-2).Draw(t, "shift"))), " : ", typ)
	}}
}

// chain is recursive, and often deeper than a hash looks.
var chain = shape{`!data.enum<"Chain", End, Link(!data.box<!data.self<"Chain">>)>`, func(t *rapid.T) string {
	n := rapid.IntRange(0, 20).Draw(t, "links")
	return strings.Repeat(`["Link", [`, n) + `["End"]` + strings.Repeat("]]", n)
}}

func drawShape(t *rapid.T, depth int) shape {
	switch kind := rapid.IntRange(0, min(9, 3+6*depth)).Draw(t, "kind"); kind {
	case 0:
		if rapid.Bool().Draw(t, "of any size") {
			return shape{integer, func(t *rapid.T) string { return digitsOf(drawBig(t)) }}
		}
		return drawInteger(t)
	case 1:
		return shape{"!data.string", func(t *rapid.T) string { return strconv.Quote(rapid.StringMatching("[ab]{0,18}").Draw(t, "text")) }}
	case 2:
		return shape{"!data.tuple<>", func(*rapid.T) string { return "[]" }}
	case 3:
		return chain
	case 4, 5:
		held := drawShape(t, depth-1)
		return shape{[]string{"!data.box<", "!data.rc<"}[kind-4] + held.typ + ">", func(t *rapid.T) string { return list(held.value(t)) }}
	case 6:
		element := drawShape(t, depth-1)
		return shape{"!data.list<" + element.typ + ">", func(t *rapid.T) string {
			elements := make([]string, rapid.IntRange(0, 3).Draw(t, "length"))
			for i := range elements {
				elements[i] = element.value(t)
			}
			return list(elements...)
		}}
	case 7:
		a, b := drawShape(t, depth-1), drawShape(t, depth-1)
		return shape{"!data.tuple<" + a.typ + ", " + b.typ + ">", func(t *rapid.T) string { return list(a.value(t), b.value(t)) }}
	default:
		a, b := drawShape(t, depth-1), drawShape(t, depth-1)
		return shape{`!data.enum<"Choice", Neither, Left(` + a.typ + "), Right(" + b.typ + ")>", func(t *rapid.T) string {
			switch rapid.IntRange(0, 2).Draw(t, "arm") {
			case 0:
				return `["Neither"]`
			case 1:
				return list(`"Left"`, a.value(t))
			}
			return list(`"Right"`, b.value(t))
		}}
	}
}

func drawTarget(t *rapid.T) ir.Target {
	target, err := ir.ParseTarget(rapid.SampledFrom([]string{"x86_64-unknown-linux-gnu", "i686-unknown-linux-gnu"}).Draw(t, "target"))
	if err != nil {
		t.Fatal(err)
	}
	return target
}

// A script is the body of @main, with what that should print.
type script struct {
	body, want strings.Builder
	values     int
}

// op writes one that has a result, and names that.
func (s *script) op(format string, args ...any) string {
	s.values++
	fmt.Fprintf(&s.body, "  %%%d = %s\n", s.values, fmt.Sprintf(format, args...))
	return fmt.Sprint("%", s.values)
}

func (s *script) constant(typ, value string) string {
	return s.op("data.constant(%s) : !own.ref<%s>", value, typ)
}

func (s *script) owned(typ, value string) string {
	return s.op("own.copy %s : !own.ref<%s>", s.constant(typ, value), typ)
}

func (s *script) compare(v, typ, other string, equal bool) {
	owner := typ
	if inner, borrowed := strings.CutPrefix(typ, "!own.ref<"); borrowed {
		owner = strings.TrimSuffix(inner, ">")
	}
	answer := s.op("data.equal %s, %s : %s, !own.ref<%s>", v, s.constant(owner, other), typ, owner)
	fmt.Fprintf(&s.body, "  vector.print %s : i1\n", answer)
	s.want.WriteString(map[bool]string{true: "1\n", false: "0\n"}[equal])
}

func (s *script) is(v, typ, value string) { s.compare(v, typ, value, true) }

func (s *script) check(tb testing.TB, t *rapid.T, aliases string) {
	tb.Helper()
	expect(tb, t, drawTarget(t), aliases+"\nfunc.func @main() {\n"+s.body.String()+"  return\n}", s.want.String())
}

const none = `["None"]`

func some(value string) string { return list(`"Some"`, value) }

func TestCopiesEqualOnlyTheirSource(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		var s script
		held := drawShape(rt, 3)
		a, b := held.value(rt), held.value(rt)
		v := s.owned("!T", a)
		s.is(v, "!T", a)
		s.compare(v, "!T", b, a == b)
		shared := s.op("data.share %s : !data.rc<!T>", s.op("own.copy %s : !T", v))
		s.is(s.op("data.publish %s : !data.rc<!T>", shared), "!own.ref<!data.rc<!T>>", list(a))
		s.check(t, rt, "!T = "+held.typ)
	})
}

func TestListsFollowSlices(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		var s script
		var model []string
		element := drawShape(rt, 1)
		whole := s.op("data.list() : !L")
		for range rapid.IntRange(1, 16).Draw(rt, "steps") {
			m, i, value := s.op("own.borrow_mut %s : !L", whole), rapid.IntRange(0, len(model)).Draw(rt, "i"), element.value(rt)
			at := s.op("arith.constant %d : index", i)
			switch step := rapid.IntRange(0, 5).Draw(rt, "step"); {
			case step == 0 && len(model) == 0:
				s.is(s.op("data.list_pop %s : !own.mut<!L>", m), "!data.optional<!T>", none)
			case step == 0:
				s.is(s.op("data.list_pop %s : !own.mut<!L>", m), "!data.optional<!T>", some(model[len(model)-1]))
				model = model[:len(model)-1]
			case step == 1 && i < len(model):
				s.is(s.op("data.list_remove %s[%s] : !own.mut<!L>", m, at), "!T", model[i])
				model = slices.Delete(model, i, i+1)
			case step == 2 && i < len(model):
				s.is(s.op("data.list_set %s[%s], %s : !own.mut<!L>", m, at, s.owned("!T", value)), "!T", model[i])
				model[i] = value
			case step == 3:
				fmt.Fprintf(&s.body, "  data.list_insert %s[%s], %s : !own.mut<!L>\n", m, at, s.owned("!T", value))
				model = slices.Insert(model, i, value)
			default:
				fmt.Fprintf(&s.body, "  data.list_push %s, %s : !own.mut<!L>\n", m, s.owned("!T", value))
				model = append(model, value)
			}
		}
		s.is(whole, "!L", list(model...))
		s.check(t, rt, "!T = "+element.typ+"\n!L = !data.list<!T>")
	})
}

// The map starts as a constant, so this also holds the hash of the templates to that of package object.
func TestMapsFollowAListOfEntries(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		var s script
		var keys, values []string
		key, held := drawShape(rt, 2), drawShape(rt, 0)
		entries := func() string {
			pairs := make([]string, len(keys))
			for i := range keys {
				pairs[i] = list(keys[i], values[i])
			}
			return list(pairs...)
		}
		for range rapid.IntRange(0, 8).Draw(rt, "entries") {
			if k := key.value(rt); !slices.Contains(keys, k) {
				keys, values = append(keys, k), append(values, held.value(rt))
			}
		}
		whole := s.owned("!M", entries())
		for range rapid.IntRange(1, 16).Draw(rt, "steps") {
			k, value, old := key.value(rt), held.value(rt), none
			if len(keys) > 0 && rapid.Bool().Draw(rt, "known") {
				k = rapid.SampledFrom(keys).Draw(rt, "key")
			}
			i := slices.Index(keys, k)
			if i >= 0 {
				old = some(values[i])
			}
			m := s.op("own.borrow_mut %s : !M", whole)
			switch rapid.IntRange(0, 2).Draw(rt, "step") {
			case 0:
				s.is(s.op("data.map_lookup %s[%s] : !own.mut<!M>, !K", m, s.owned("!K", k)), "!own.ref<!O>", old)
			case 1:
				s.is(s.op("data.map_insert %s[%s], %s : !own.mut<!M>", m, s.owned("!K", k), s.owned("!V", value)), "!O", old)
				if i < 0 {
					keys, values, i = append(keys, k), append(values, ""), len(keys)
				}
				values[i] = value
			default:
				s.is(s.op("data.map_remove %s[%s] : !own.mut<!M>, !own.ref<!K>", m, s.constant("!K", k)), "!O", old)
				if last := len(keys) - 1; i >= 0 {
					keys[i], values[i] = keys[last], values[last]
					keys, values = keys[:last], values[:last]
				}
			}
		}
		s.is(whole, "!M", entries())
		for i, k := range keys {
			fmt.Fprintf(&s.body, "  %%key%d, %%value%[1]d = data.map_at %s[%s] : !M\n", i, whole, s.op("arith.constant %d : index", i))
			s.is(fmt.Sprint("%key", i), "!own.ref<!K>", k)
		}
		s.check(t, rt, fmt.Sprintf("!K = %s\n!V = %s\n!M = !data.map<!K, !V>\n!O = !data.optional<!V>", key.typ, held.typ))
	})
}
