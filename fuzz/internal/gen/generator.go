// Package gen writes random programs.
package gen

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Options are those of fuzz.Config, with the defaults filled in.
type Options struct {
	Registry         *ir.Registry
	Ops              int
	Upstream, Native bool
	Exclude          []string
}

// A Generator writes programs.
type Generator struct{ options Options }

// New checks the options.
func New(options Options) (*Generator, error) {
	if options.Ops < 1 {
		return nil, fmt.Errorf("a program cannot have %d ops", options.Ops)
	}
	return &Generator{options}, nil
}

// Vocabulary lists the ops that programs may hold.
func (g *Generator) Vocabulary() []string {
	return []string{"arith.addi", "arith.andi", "arith.muli", "arith.ori", "arith.subi", "arith.xori"}
}

// Program draws the text of a program.
func (g *Generator) Program(t *rapid.T) string {
	var text strings.Builder
	text.WriteString("memref.global @in : memref<i64> = dense<7>\nfunc.func @main() -> i64 {\n%g = memref.get_global @in : memref<i64>\n%v0 = memref.load %g[] : memref<i64>\n")
	ops := rapid.SliceOfN(rapid.SampledFrom(g.Vocabulary()), 0, g.options.Ops).Draw(t, "ops")
	for i, op := range ops {
		fmt.Fprintf(&text, "%%c%d = arith.constant %d : i64\n%%v%d = %s %%v%[1]d, %%c%[1]d : i64\n", i, rapid.Int64().Draw(t, "constant"), i+1, op)
	}
	fmt.Fprintf(&text, "return %%v%d : i64\n}\n", len(ops))
	return text.String()
}

// Planted describes a mistake.
type Planted struct {
	Name, Phase string
	Code        diag.Code
	Line        int
}

// Mistake draws the text of a program with one mistake.
func (g *Generator) Mistake(t *rapid.T) (string, Planted) {
	text := strings.Replace(g.Program(t), "return", "%z = arith.constant 0 : i64\n%q = arith.divui %v0, %z : i64\nreturn", 1)
	return text, Planted{"behaviour/division-by-zero", "eval", diag.DivisionByZero, strings.Count(text, "\n") - 2}
}

// Types generates types.
func Types(c *ir.Context) *rapid.Generator[ir.Type] {
	return rapid.Map(rapid.IntRange(1, 200), c.IntegerType)
}

// Attrs generates attributes.
func Attrs(c *ir.Context) *rapid.Generator[ir.Attr] {
	return rapid.Map(Types(c), func(t ir.Type) ir.Attr { return c.TypeAttr(t) })
}
