package syntax_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

var (
	toyFlags = &ir.AttrDef{Name: "toy.flags", Enum: ir.NewBitEnum("all", "a", "b", "c")}
	toyBox   = &ir.TypeDef{
		Name:   "toy.box",
		Params: []ir.Param{{Name: "elem", Kind: ir.ParamType}, {Name: "size", Kind: ir.ParamInt, Keyed: true}, {Name: "tags", Variadic: true}},
		Check: func(params []ir.Attr) error {
			if params[1].(*ir.IntegerAttr).Int64() < 0 {
				return errors.New("a box cannot have a negative size")
			}
			return nil
		},
	}
)

// times reads and writes "x3" for a property, and nothing if it is absent.
var times = &syntax.Directive{
	Name: "Times",
	Parse: func(p *syntax.Parser, op *syntax.Draft, args []ir.Part) {
		if p.Accept("*") {
			op.SetProperty(args[0].Index, p.Context().IntAttr(ir.I64, p.Int()))
		}
	},
	Print: func(w *syntax.Printer, op *ir.Op, args []ir.Part) {
		w.Text("*").UntypedAttr(op.Property(args[0].Index))
	},
}

// toyOps use each part of the format language; testdata/printed/formats.mlir shows them.
func toyOps() []*ir.OpDef {
	optional := func(name string, kind ir.AttrConstraint) ir.Property {
		return ir.Property{Name: name, Kind: kind, Optional: true}
	}
	unbox := ir.TypeRule{From: "box", To: "value", Doc: "what the box holds", Derive: func(_ *ir.Context, t ir.Type) ir.Type {
		if box, ok := t.(*ir.DialectType); ok {
			return box.Params()[0].(*ir.TypeAttr).Value()
		}
		return nil
	}}
	return []*ir.OpDef{{
		Name:      "toy.get",
		Operands:  []ir.Slot{{Name: "box"}, {Name: "at", Type: ir.OnlyIndex, Count: ir.Variadic}},
		Results:   []ir.Slot{{Name: "copy"}, {Name: "value"}},
		TypeRules: []ir.TypeRule{ir.SameType("copy", "value"), unbox},
		Format:    "$box `[` $at `]` attr-dict `:` qualified(type($box))",
	}, {
		Name:     "toy.all",
		Operands: []ir.Slot{{Name: "first"}, {Name: "rest", Count: ir.Variadic}},
		Results:  []ir.Slot{{Name: "outs", Count: ir.Variadic}},
		Regions:  []ir.RegionSlot{{Name: "bodies", Count: ir.Variadic}},
		Format:   "`(` operands `)` attr-dict-with-keyword `:` functional-type(operands, results) regions",
	}, {
		Name:     "toy.clauses",
		Operands: []ir.Slot{{Name: "x", Count: ir.Optional}, {Name: "ys", Type: ir.OnlyI1, Count: ir.Variadic}},
		Properties: []ir.Property{
			optional("fast", ir.AnyUnit), optional("mode", ir.EnumOf(ir.I32, "a mode", ir.NewEnum("up", "down"))),
			optional("flags", ir.InstanceOf(toyFlags)), optional("dims", ir.DenseArrayOf(ir.I64)),
		},
		Traits: []*ir.Trait{ir.OperandSegments},
		Format: "oilist(`x` $x `:` type($x) | `ys` `(` $ys `)` | `fast` $fast | `mode` $mode | `flags` `` $flags | `dims` $dims) attr-dict",
	}, {
		Name: "toy.groups",
		Properties: []ir.Property{
			{Name: "name", Kind: ir.AnySymbolName}, optional("shared", ir.AnyUnit),
			optional("count", ir.IntOf(ir.I64, "a count", nil)), optional("of", ir.TypeAttrOf(ir.AnyType)),
		},
		Regions:    []ir.RegionSlot{{Name: "setup"}, {Name: "body"}},
		Interfaces: []ir.Implementation{syntax.Directives(times)},
		Format:     "(`shared` $shared^):(`own`)? $name (custom<Times>($count)^)? (`:` $of^)? (`setup` $setup^)? `do` $body attr-dict",
	}, {
		Name:       "toy.jump",
		Successors: []ir.SuccessorSlot{{Name: "targets", Count: ir.Variadic}},
		Traits:     []*ir.Trait{ir.Terminator},
		Format:     "successors attr-dict",
	}, {
		Name: "toy.plain",
	}}
}

var registry = sync.OnceValues(func() (*ir.Registry, error) {
	toy := &ir.Dialect{Name: "toy", Types: []*ir.TypeDef{toyBox}, Attrs: []*ir.AttrDef{toyFlags}}
	for _, def := range toyOps() {
		toy.Ops = append(toy.Ops, ir.Define(def))
	}
	return dialect.Standard().With(toy)
})

func newContext(t tester) *ir.Context {
	t.Helper()
	r, err := registry()
	if err != nil {
		t.Fatalf("%v", err)
	}
	return ir.NewContext(r)
}

func TestFormatsCompile(t *testing.T) {
	for _, def := range newContext(t).Registry().Ops() {
		if err := syntax.CheckFormat(def); err != nil {
			t.Error(err)
		}
	}
}

func withFormat(format string) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       "toy.bad",
		Operands:   []ir.Slot{{Name: "x"}},
		Results:    []ir.Slot{{Name: "y"}},
		Properties: []ir.Property{{Name: "p", Optional: true}},
		TypeRules:  []ir.TypeRule{ir.SameType("x", "y")},
		Format:     format,
	})
}

func TestBadFormats(t *testing.T) {
	for format, want := range map[string]string{
		"$x type($x)":                      "one attr-dict",
		"$x attr-dict":                     "type of $x",
		"type($y) attr-dict":               "leaves out $x",
		"$x operands":                      "$x occurs twice",
		"$z":                               "nothing named $z",
		"$y":                               "only be used in type",
		"type($p)":                         "only operands and results",
		"`a b`":                            "not one keyword",
		"`a":                               "never closed",
		"(`a` $p)?":                        "exactly one anchor",
		"(`a` $x^)?":                       "can be absent",
		"(`a` $p^ attr-dict)?":             "cannot be inside",
		"oilist($p)":                       "starts with a literal",
		"custom<Nope>($p)":                 "no directive Nope",
		"custom<DynamicIndexList>($p)":     "takes an operand",
		"custom<DynamicIndexList>(ref($x)": "comes earlier",
		"(":                                "expected a literal",
		strings.Repeat("(", 5000):          "too deeply",
	} {
		if err := syntax.CheckFormat(withFormat(format)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", format, err, want)
		}
	}
}

// FuzzFormat checks that no format makes its compiler, or the parser that follows it, panic.
func FuzzFormat(f *testing.F) {
	f.Add("$x (`,` $p^):(`none`)? attr-dict `:` type($y)", "%v, 1 : i32")
	f.Add("operands oilist(`p` $p) attr-dict functional-type($x, results)", "%v p unit (i32) -> i32")
	f.Fuzz(func(t *testing.T, format, text string) {
		r, err := dialect.Standard().With(&ir.Dialect{Name: "toy", Ops: []*ir.OpDef{withFormat(format)}})
		if err != nil {
			t.Fatal(err)
		}
		c := ir.NewContext(r)
		if module, err := tryParse(t, c, "%v = toy.bad "+text); err == nil {
			printed(t, c, module, false)
		}
	})
}
