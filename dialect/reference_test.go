package dialect_test

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/elaborate/overloads"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

var update = flag.Bool("update", false, "rewrite docs/ops.md")

const referenceIntroduction = `# Op reference

This page is generated from the definitions, by ` + "`go test ./dialect -run TestOpReference -update`" + `.

| Column | Meaning |
| --- | --- |
| Signature | operands, {properties} and results. A ? marks what is optional, and ... a run of any length |
| verify | every op's counts, types, properties, regions and traits are checked. "rules" marks an op with further checks of its own, and "symbols" one whose references are resolved |
| eval, emit | whether the interpreter compiles, and the emitter translates, a valid use of the op |

Two dialects are left out: irdl, whose ops define other ops and never run, and prim, whose ops only expansions hold.
`

// refusedUses are the uses of otherwise supported ops that give unsupported-op, each with an example.
var refusedUses = []struct{ what, example string }{
	{"any op on scalable vectors", "%x = ub.poison : vector<[2]xf32> math.absf %x : vector<[2]xf32>"},
	{"the transcendental functions of `math`, and `math.fpowi`, on `f80` and `f128`", "%x = ub.poison : f80 math.exp %x : f80"},
	{"`complex.angle` and the transcendental functions of `complex`, on `f80` and `f128`", "%z = ub.poison : complex<f128> complex.log %z : complex<f128>"},
	{"a memref whose layout map is not strided", "memref.alloc() : memref<8xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>"},
	{"an allocation whose layout map has symbols", "%n = index.constant 1 memref.alloc()[%n] : memref<8xf32, affine_map<(i)[s] -> (i + s)>>"},
	{
		"`affine.parallel` that reduces `si` or `ui` integers of over 64 bits",
		`%x = ub.poison : si65 affine.parallel (%i) = (0) to (2) reduce ("maxs") -> si65 { affine.yield %x : si65 }`,
	},
	{"an unrealized cast that does not cancel", "%x = ub.poison : i32 %y = builtin.unrealized_conversion_cast %x : i32 to f32 vector.print %y : f32"},
}

func TestRefusedUsesAreRefused(t *testing.T) {
	for _, use := range refusedUses {
		c := assay.New(assay.Options{})
		m, err := c.Parse(t.Context(), "example.mlir", "func.func @f() {\n"+use.example+"\nreturn }")
		if err != nil {
			t.Fatal(err)
		}
		_, evaluating := m.Eval(t.Context(), "f", assay.EvalOptions{})
		for _, err := range []error{evaluating, m.Emit(t.Context(), io.Discard, assay.EmitOptions{NoFold: true})} {
			if !strings.Contains(fmt.Sprint(err), string(diag.UnsupportedOp)) {
				t.Errorf("%s: got %v, want %s", use.what, err, diag.UnsupportedOp)
			}
		}
	}
}

// support is what has been seen to work for one op.
type support struct{ verified, evaluated, emitted bool }

func (s support) isFull() bool { return s.evaluated && s.emitted }

type observations map[*ir.OpDef]support

func TestOpReference(t *testing.T) {
	const page = "../docs/ops.md"
	want := reference(t, observeSupport(t))
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(page); err != nil || string(got) != want {
		t.Errorf("%s is out of date; run go test ./dialect -run TestOpReference -update", page)
	}
}

// observeSupport tries the files of other tests, and then makes up uses of the ops that those leave in doubt.
func observeSupport(t *testing.T) observations {
	seen := observations{}
	for _, pattern := range []string{"testdata/ops.mlir", "testdata/*/*.mlir", "../internal/emit/testdata/run/*.mlir", "../testdata/cases/*/*.mlir"} {
		for _, example := range irtest.Cases(t, pattern) {
			seen.try(t, example.Text)
		}
	}
	scalars := []string{"f32", "f64", "i32", "i64", "index", "i1", "complex<f32>"}
	for _, def := range dialect.Standard().Ops() {
		for i := 0; i < len(scalars)*len(scalars) && !seen[def].isFull(); i++ {
			seen.try(t, plainUse(def, scalars[i/len(scalars)], scalars[i%len(scalars)]))
		}
	}
	return seen
}

// plainUse returns a function that holds the op, with operands of one type and results of another. It may not be valid.
func plainUse(def *ir.OpDef, from, to string) string {
	list := func(item string, n int) string { return strings.Join(slices.Repeat([]string{item}, n), ", ") }
	return fmt.Sprintf("func.func @f(%%x: %s) {\n %q(%s) : (%s) -> (%s)\n return\n}",
		from, def.Name, list("%x", len(def.Operands)), list(from, len(def.Operands)), list(to, len(def.Results)))
}

// try gives a valid module to the emitter, and each of its functions to the interpreter.
func (seen observations) try(t *testing.T, text string) {
	c := assay.New(assay.Options{Limits: assay.Limits{Steps: new(uint64(100_000))}})
	m, err := c.Parse(t.Context(), "example.mlir", text)
	if err != nil || m.Verify(t.Context()) != nil {
		return
	}
	emitted := m.Clone().Emit(t.Context(), io.Discard, assay.EmitOptions{NoFold: true}) == nil
	program, runs := eval.NewProgram(c.IR(), m.Op()), map[*ir.Op]bool{}
	resolved := m.Clone()
	if overloads.Needed(c.IR(), m.Op()) && resolved.Lower(t.Context(), "overloads") == nil { // the interpreter meets only what that leaves
		all := !slices.ContainsFunc(function.All(resolved.Op()), func(fn *ir.Op) bool {
			return !fn.Region(0).Empty() && !eval.NewProgram(c.IR(), resolved.Op()).CanRun(fn)
		})
		for op := range m.Op().Walk() {
			before := seen[op.Def()]
			seen[op.Def()] = support{true, before.evaluated || all, before.emitted || emitted}
		}
		return
	}
	for op := range m.Op().Walk() {
		if op.Def() == function.Func {
			runs[op] = program.CanRun(op)
		} else {
			runs[op] = op.Has(ir.Symbol) || runs[op.Parent()] && !op.Parent().Has(ir.SymbolTable)
		}
		before := seen[op.Def()]
		seen[op.Def()] = support{true, before.evaluated || runs[op], before.emitted || emitted}
	}
}

func reference(t *testing.T, seen observations) string {
	var tables, lacking strings.Builder
	answer, section := map[bool]string{true: "yes", false: "**no**"}, ""
	for _, def := range dialect.Standard().Ops() {
		s := seen[def]
		if def.Dialect() == prim.Dialect.Name || def.Dialect() == irdl.Dialect.Name {
			continue
		} else if !s.verified {
			t.Errorf("no valid test has %s; add it to testdata/ops.mlir", def.Name)
			continue
		}
		if def.Dialect() != section {
			section = def.Dialect()
			fmt.Fprintf(&tables, "\n## %s\n\n| Op | Signature | What it does | verify | eval | emit |\n%s|\n", section, strings.Repeat("| --- ", 6))
		}
		columns := answer[s.evaluated] + " | " + answer[s.emitted]
		fmt.Fprintf(&tables, "| `%s` | `%s` | %s | %s | %s |\n", def.Name, signature(def), strings.ReplaceAll(def.Doc, "|", `\|`), checks(def), columns)
		if !s.isFull() {
			fmt.Fprintf(&lacking, "| `%s` | %s |\n", def.Name, columns)
		}
	}
	lacking.WriteString("\nSo do these uses of other ops, in both. [Emitting](emitting.md#what-cannot-be-emitted) has a few more limits of its own.\n\n")
	for _, use := range refusedUses {
		fmt.Fprintf(&lacking, "- %s\n", use.what)
	}
	return referenceIntroduction + "\n## Ops that give `unsupported-op`\n\n| Op | eval | emit |\n| --- | --- | --- |\n" + lacking.String() + tables.String()
}

func signature(def *ir.OpDef) string {
	slots := func(slots []ir.Slot) string {
		var names []string
		for _, slot := range slots {
			switch {
			case slot.Count == ir.Optional:
				names = append(names, slot.Name+"?")
			case slot.Count.Varies():
				names = append(names, slot.Name+"...")
			default:
				names = append(names, slot.Name)
			}
		}
		return strings.Join(names, ", ")
	}
	text := "(" + slots(def.Operands) + ")"
	var properties []string
	for _, property := range def.Properties {
		properties = append(properties, property.Name+map[bool]string{false: "?"}[property.Required()])
	}
	if properties != nil {
		text += " {" + strings.Join(properties, ", ") + "}"
	}
	if len(def.Results) > 0 {
		text += " -> " + slots(def.Results)
	}
	return text
}

func checks(def *ir.OpDef) string {
	text := "yes"
	if def.Verify != nil || def.VerifyMetered != nil || def.VerifyRegions != nil || slices.ContainsFunc(def.Traits, func(trait *ir.Trait) bool { return trait.Check != nil }) {
		text += ", rules"
	}
	if def.VerifySymbols != nil {
		text += ", symbols"
	}
	return text
}
