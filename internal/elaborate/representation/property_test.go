package representation_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// A sample is a type and one of its values, both as a literal and as the result of some ops.
type sample struct{ typ, literal, value string }

// A sampler writes the ops that make its samples.
type sampler struct {
	*rapid.T
	ops   []string
	names int
}

func (s *sampler) op(format string, args ...any) string {
	s.names++
	name := fmt.Sprintf("%%v%d", s.names)
	s.ops = append(s.ops, name+" = "+fmt.Sprintf(format, args...))
	return name
}

func (s *sampler) below(n int) int { return rapid.IntRange(0, n-1).Draw(s.T, "choice") }

func (s *sampler) number() sample {
	var typ, digits string
	if s.below(3) == 0 {
		typ, digits = rapid.SampledFrom([]string{"f16", "f32", "f64"}).Draw(s.T, "float"), fmt.Sprint(s.below(64)-32, ".25")
	} else {
		width := rapid.SampledFrom([]int{3, 8, 16, 24, 32, 64, 65, 128}).Draw(s.T, "width")
		typ, digits = fmt.Sprint("i", width), fmt.Sprint(rapid.Int64().Draw(s.T, "bits")>>max(0, 64-width))
	}
	literal := digits + " : " + typ
	return sample{typ, literal, s.op("arith.constant %s", literal)}
}

func (s *sampler) record(depth int) (types, literals, values []string) {
	for range s.below(4) {
		field := s.sample(depth - 1)
		types, literals, values = append(types, field.typ), append(literals, field.literal), append(values, field.value)
	}
	return types, literals, values
}

func list(words []string) string { return strings.Join(words, ", ") }

func (s *sampler) enum(depth int) (made sample) {
	arms := make([]string, 1+s.below(4))
	var variant string
	for i, chosen := 0, s.below(len(arms)); i < len(arms); i++ {
		types, literals, values := s.record(depth)
		name := fmt.Sprint("A", i)
		if arms[i] = name; len(types) > 0 {
			arms[i] += "(" + list(types) + ")"
		}
		if i == chosen {
			made.literal, variant = "["+list(append([]string{`"` + name + `"`}, literals...))+"]", name+"("+list(values)+")"
		}
	}
	made.typ = `!data.enum<"E", ` + list(arms) + ">"
	made.value = s.op("data.variant %s : %s", strings.TrimSuffix(variant, "()"), made.typ)
	return made
}

func (s *sampler) sample(depth int) sample {
	if depth == 0 {
		return s.number()
	}
	switch s.below(6) {
	case 0:
		return s.number()
	case 1:
		return sample{"() -> ()", "@target", s.op("func.constant @target : () -> ()")}
	case 2:
		held := s.sample(depth - 1)
		typ := "!data.box<" + held.typ + ">"
		return sample{typ, "[" + held.literal + "]", s.op("data.box %s : %s", held.value, typ)}
	case 3:
		types, literals, values := s.record(depth)
		typ := "!data.tuple<" + list(types) + ">"
		return sample{typ, "[" + list(literals) + "]", s.op("data.pack(%s) : %s", list(values), typ)}
	default:
		return s.enum(depth)
	}
}

// program gives one value three times: built by ops, from a constant in registers, and from one in memory.
const program = `
	!t = %[1]s
	func.func private @target() {
		return
	}
	func.func @main() -> (!t, !t, !t) {
		%[4]s
		%%built = own.copy %[3]s : !t
		%%direct = data.constant(%[2]s) : !own.ref<!t>
		%%first = own.copy %%direct : !own.ref<!t>
		%%box = data.constant([%[2]s]) : !own.ref<!data.box<!t>>
		%%held = data.deref %%box : !own.ref<!data.box<!t>>
		%%second = own.copy %%held : !own.ref<!t>
		return %%built, %%first, %%second : !t, !t, !t
	}`

// To copy an enum that holds a box takes it apart, so this covers decoding as well as encoding.
func TestEveryValueKeepsItsBits(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		s := &sampler{T: rt}
		v := s.enum(3)
		text := fmt.Sprintf(program, v.typ, v.literal, v.value, strings.Join(s.ops, "\n"))
		c, module := irtest.Parse(t, text)
		var want ir.Attr
		for op := range module.Walk() {
			if op.Def() == data.Constant && want == nil {
				want = op.Property(0)
			}
		}
		check := func(route string) {
			result, err := eval.NewProgram(c, module).Call(t.Context(), "main", nil, eval.Options{})
			if err != nil || result.Heap.Leaked != 0 {
				rt.Fatalf("%s: %v, with the heap %+v, in\n%s", route, err, result.Heap, text)
			}
			for i, got := range result.Values {
				if got != want {
					rt.Fatalf("%s: result %d is %v, want %v, in\n%s", route, i, got, want, text)
				}
			}
		}
		check("as written")
		if err := fold.Module(t.Context(), c, module, fold.Options{}); err != nil {
			rt.Fatal(err)
		}
		check("folded")
	})
}
