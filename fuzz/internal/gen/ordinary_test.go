package gen

import (
	"slices"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// userOps are unsafe for most operands, in ways that only running them shows.
func userOps() []*ir.OpDef {
	integer := func(name string) ir.Slot { return ir.Slot{Name: name, Type: ir.AnySignless} }
	return []*ir.OpDef{
		ir.Define(&ir.OpDef{
			Name: "my.quotient", Effects: ir.Pure,
			Operands: []ir.Slot{integer("x"), integer("y")}, Results: []ir.Slot{integer("result")},
			TypeRules: []ir.TypeRule{ir.SameType("x", "y", "result")},
			Compute: func(op *ir.Op, _ int) (num.Operation, bool) {
				t := scalarOf(op.Operand(0).Type())
				return num.Operation{Kind: num.DivS, Flags: num.Exact, In: t, Out: t}, true
			},
		}),
		ir.Define(&ir.OpDef{
			Name: "my.check_below", Effects: ir.Traps,
			Operands:   []ir.Slot{{Name: "x", Type: ir.Only(ir.I16)}},
			Properties: []ir.Property{{Name: "bound", Kind: ir.IntOf(ir.I64, "from 1 to 9", func(n int64) bool { return 1 <= n && n <= 9 })}},
			Expand: func(x *ir.Expansion, op *ir.Op) bool {
				below := arith.Cmp(&x.Builder, num.ULT, op.Operand(0), arith.Int(&x.Builder, ir.I16, intOf(op.Property(0))))
				x.Build(cf.Assert, &ir.Spec{Operands: []*ir.Value{below}, Properties: []ir.Attr{x.Context().StringAttr("too large")}})
				x.Erase(op)
				return true
			},
		}),
		ir.Define(&ir.OpDef{
			Name: "my.shift_by_all", Effects: ir.Pure,
			Operands: []ir.Slot{{Name: "x", Type: ir.AnySignless}, {Name: "left", Count: ir.Variadic}, {Name: "right", Count: ir.Optional}},
			Results:  []ir.Slot{integer("result")},
			Traits:   []*ir.Trait{ir.OperandSegments}, TypeRules: []ir.TypeRule{ir.SameType("x", "left", "right", "result")},
			Expand: func(x *ir.Expansion, op *ir.Op) bool {
				v := op.Operand(0)
				for slot, shift := range []*ir.OpDef{arith.ShLI, arith.ShRUI} {
					for _, by := range op.OperandGroup(1 + slot) {
						v = arith.Binary(&x.Builder, shift, v, by)
					}
				}
				x.Replace(op, v)
				return true
			},
		}),
	}
}

func TestNewOpsAreGeneratedSafelyFromTheirDefinitions(t *testing.T) {
	ops := userOps()
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: ops})
	if err != nil {
		t.Fatal(err)
	}
	seen := census(t, generator(t, Options{Registry: registry}), *programs/5)
	for _, def := range ops {
		if seen[def.Name] < *programs/50 {
			t.Errorf("%s is generated only %d times", def.Name, seen[def.Name])
		}
	}
}

func TestInexactLooksInsideExpansions(t *testing.T) {
	for line, want := range map[string]bool{
		"arith.mulf %x, %x : f32":                    false,
		"arith.mulf %x, %x fastmath<nnan> : f32":     false,
		"arith.mulf %x, %x fastmath<contract> : f32": true,
		"math.sqrt %x : f32":                         false,
		"math.sin %x : f32":                          true,
		"math.fpowi %x, %n : f32, i32":               true,
		"arith.ceildivsi %n, %n : i32":               false,
	} {
		c, module := irtest.Parse(t, "func.func @f(%x: f32, %n: i32) {\n%r = "+line+"\nreturn\n}")
		op := module.Region(0).Entry().First().Region(0).Entry().First()
		if got := Inexact(c, op); got != want {
			t.Errorf("%s: got %t, want %t", line, got, want)
		}
	}
}

func TestInexactLooksInsideOutlinedOps(t *testing.T) {
	for name, want := range map[string]bool{"complex.log1p": true, "complex.exp": true, "complex.conj": false} {
		c := ir.NewContext(dialect.Standard())
		types := typeList{c.ComplexType(ir.F64)}
		in := instance{def: c.Registry().Op(name), operands: types, results: types}
		if got := expandsInexactly(c, in.build(ir.NewBuilder(c)), false); got != want {
			t.Errorf("%s: got %t, want %t", name, got, want)
		}
	}
}

func TestExpansionsMeetPoisonOnlyWhereThatIsSafe(t *testing.T) {
	g := generator(t, Options{})
	for name, want := range map[string][2]bool{"arith.mulsi_extended": {true, true}, "arith.ceildivui": {true, false}} {
		p, def := g.newProgram(genome{}), g.Registry.Op(name)
		in := &instance{def: def, operands: typeList{ir.I8, ir.I8}, results: slices.Repeat(typeList{ir.I8}, len(def.Results))}
		trial := p.newTrial(in)
		trial.operations = nil
		for i, safe := range want {
			operands := values{p.constInt(ir.I8, 3), p.constInt(ir.I8, 3)}
			operands[i] = poisonOf(ir.I8)
			if out, ok := trial.run(operands); ok != safe || ok && !out.results[0].shaky {
				t.Errorf("%s with poison as operand %d: %+v, %t", name, i, out, ok)
			}
		}
	}
}

func TestOpsThatCannotBeGeneratedAreNamed(t *testing.T) {
	ops := append(userOps(), ir.Define(&ir.OpDef{Name: "my.poke", Effects: ir.Writes}), ir.Define(&ir.OpDef{Name: "my.peek", Effects: ir.Reads}))
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: ops})
	if err != nil {
		t.Fatal(err)
	}
	g := generator(t, Options{Registry: registry, Upstream: true, Exclude: []string{"my.peek"}})
	if got := g.Omitted(); len(got) != 1 || got[0] != "my.poke touches memory or calls a function" || !slices.Contains(g.Vocabulary(), "my.quotient") {
		t.Errorf("omits %q, and keeps %q", got, g.Vocabulary())
	}
}
