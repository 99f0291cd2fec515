package numeric_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A program is a run of formulas such as (+ 1 2.5), each of which prints its value or why it failed.
type program struct {
	// boxed hides the types of the literals, so that every call dispatches.
	boxed bool
	body  strings.Builder
	made  int
	words []string
}

type operand struct{ name, typ string }

func (p *program) op(typ, format string, args ...any) operand {
	p.made++
	v := operand{fmt.Sprintf("%%v%d", p.made), typ}
	fmt.Fprintf(&p.body, "    %s = %s\n", v.name, fmt.Sprintf(format, args...))
	return v
}

func (p *program) box(v operand) operand {
	return p.op("!dyn.any", "dyn.box %s : %s", v.name, v.typ)
}

// literal reads true, 1, 1.5, nan, 'text', or a machine integer such as 1:i64.
func (p *program) literal(word string) operand {
	if digits, typ, typed := strings.Cut(word, ":"); typed {
		return p.op(typ, "arith.constant %s : %s", digits, typ)
	}
	switch x, err := strconv.ParseFloat(word, 64); {
	case word == "true" || word == "false":
		return p.op("i1", "arith.constant %s", word)
	case strings.Trim(word, "-0123456789") == "":
		return p.op("!data.integer", "data.integer %q", word)
	case err == nil:
		return p.op("f64", "arith.constant 0x%016X : f64", math.Float64bits(x))
	}
	return p.op("!data.string", "data.string %q", strings.Trim(word, "'"))
}

func (p *program) next() (word string) {
	word, p.words = p.words[0], p.words[1:]
	return word
}

func (p *program) formula() operand {
	if word := p.next(); word != "(" {
		if p.boxed {
			return p.box(p.literal(word))
		}
		return p.literal(word)
	}
	set := p.next()
	var names, types []string
	for p.words[0] != ")" {
		v := p.formula()
		names, types = append(names, v.name), append(types, v.typ)
	}
	p.next()
	return p.op("!dyn.any", "dyn.call %q(%s) : (%s) -> !dyn.any", set, strings.Join(names, ", "), strings.Join(types, ", "))
}

func (p *program) add(formula string) {
	p.words = strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(formula))
	p.body.WriteString("  fail.try {\n")
	v := p.formula()
	fmt.Fprintf(&p.body, `    func.call @show(%s) : (!dyn.any) -> ()
  } catch (%%why: !data.string) {
    func.call @complain(%%why) : (!data.string) -> ()
  }
`, v.name)
}

func (p *program) text() string {
	return `numeric.prelude
func.func private @show(%x: !dyn.any) {
  dyn.call "print"(%x) : (!dyn.any) -> ()
  return
}
func.func private @complain(%why: !data.string) {
  vector.print str "fails: "
  dyn.call "print"(%why) : (!data.string) -> ()
  return
}
func.func @main() {
` + p.body.String() + "  return\n}\n"
}
