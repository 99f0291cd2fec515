package verify_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
)

func TestFiles(t *testing.T) { irtest.CheckErrors(t, "testdata/*.mlir") }

// fixture is a valid module to break, with a builder ahead of the jump in its first function.
type fixture struct {
	*ir.Builder
	module, constant, jump, other *ir.Op
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	c, module := irtest.Parse(t, `
		func.func @first(%a: i32) {
			%one = arith.constant 1 : i32
			cf.br ^next
		^next:
			return
		}
		func.func @second(%b: i32) { return }`)
	first := module.Region(0).Entry().First()
	entry := first.Region(0).Entry()
	f := fixture{ir.NewBuilder(c), module, entry.First(), entry.Last(), first.Next()}
	f.Before(f.jump)
	return f
}

func (f fixture) use(v *ir.Value) { f.Value(arith.AddI, ir.I32, v, v) }

func (f fixture) expect(t *testing.T, root *ir.Op, code diag.Code, words string) {
	t.Helper()
	err := verify.Op(t.Context(), f.Context(), root)
	if found := irtest.Diagnostics(err); len(found) != 1 || found[0].Code != code || !strings.Contains(found[0].Message, words) {
		t.Errorf("got %v, want one %s error with %q", err, code, words)
	}
}

func TestWhatOnlyABuilderCanGetWrong(t *testing.T) {
	for _, test := range []struct {
		name  string
		spoil func(fixture)
		code  diag.Code
		words string
	}{
		{"placeholder", func(f fixture) { f.use(ir.NewPlaceholder(ir.I32, diag.NoPos)) }, diag.UndefinedName, "defined nowhere"},
		{"erased op", func(f fixture) { f.use(f.constant.Result(0)); f.constant.Erase() }, diag.UndefinedName, "defined nowhere"},
		{"erased argument", func(f fixture) {
			block := f.jump.Block()
			f.use(block.AddArg(ir.I32))
			block.EraseArgs(func(arg *ir.Value) bool { return arg.Index() == 1 })
		}, diag.UndefinedName, "defined nowhere"},
		{"argument of an erased block", func(f fixture) {
			block := f.NewBlock(f.jump.Block().Region(), ir.I32)
			f.use(block.Args()[0])
			block.Erase()
		}, diag.UndefinedName, "defined nowhere"},
		{"value of another function", func(f fixture) { f.use(f.other.Region(0).Entry().Args()[0]) }, diag.Dominance, "does not enclose"},
		{"block of another function", func(f fixture) { f.jump.SetSuccessor(0, f.NewBlock(f.NewRegion(function.Func))) }, diag.Terminator, "same region"},
		{"erased successor", func(f fixture) { f.jump.Successors()[0].Erase() }, diag.Terminator, "same region"},
		{"nil successor", func(f fixture) { f.jump.SetSuccessor(0, nil) }, diag.Terminator, "same region"},
		{"jump out of a region", func(f fixture) {
			region := f.NewRegion(scf.ExecuteRegion)
			f.Build(scf.ExecuteRegion, &ir.Spec{Regions: []*ir.Region{region}})
			f.AtEnd(f.NewBlock(region))
			cf.Jump(f.Builder, cf.To(f.jump.Successors()[0]))
		}, diag.Terminator, "same region"},
		{"shared region", func(f fixture) {
			unknown := f.Context().UnregisteredOp("test.op")
			spec := &ir.Spec{Regions: []*ir.Region{f.NewRegion(unknown)}}
			f.Build(unknown, spec)
			f.Build(unknown, spec)
		}, diag.InvalidOp, "another op as well"},
		{"result without a type", func(f fixture) { f.constant.Result(0).SetType(nil) }, diag.TypeMismatch, "the result"},
		{"stray segments", func(f fixture) {
			v := f.constant.Result(0)
			f.Build(arith.AddI, &ir.Spec{Operands: []*ir.Value{v, v}, Results: []ir.Type{ir.I32}, OperandSegments: []int32{2}})
		}, diag.InvalidOp, "takes none"},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := newFixture(t)
			test.spoil(f)
			f.expect(t, f.module, test.code, test.words)
		})
	}
}

func TestUsersDefinitions(t *testing.T) {
	refuse := func(*ir.Context, *ir.Op) error { return errors.New("refused") }
	runs := []ir.Slot{{Name: "a", Count: ir.Variadic}, {Name: "b", Count: ir.Variadic}}
	for words, def := range map[string]*ir.OpDef{
		"test.op: refused":  {Operands: runs[:1], Traits: []*ir.Trait{{Name: "picky", Check: refuse}}},
		"refused":           {Operands: runs[:1], VerifyRegions: refuse},
		"shared equally":    {Operands: runs, Traits: []*ir.Trait{ir.EqualRuns}},
		"needs from 2 to 3": {Operands: []ir.Slot{{Name: "a", Count: ir.Between(2, 3)}}},
		"but needs 2":       {Operands: runs[:1], Results: runs, Traits: []*ir.Trait{ir.ResultSegments}},
	} {
		t.Run(words, func(t *testing.T) {
			f := newFixture(t)
			def.Name = "test.op"
			f.Op(ir.Define(def), f.constant.Result(0))
			f.expect(t, f.module, diag.InvalidOp, words)
		})
	}
}

func TestVerifyRegionsWaitsForValidRegions(t *testing.T) {
	f := newFixture(t)
	def := ir.Define(&ir.OpDef{
		Name: "test.op", Regions: []ir.RegionSlot{{Name: "body"}}, Traits: []*ir.Trait{ir.NoTerminator, ir.SymbolTable},
		VerifyRegions: func(*ir.Context, *ir.Op) error { return errors.New("ran") },
	})
	region := f.NewRegion(def)
	f.Build(def, &ir.Spec{Regions: []*ir.Region{region}})
	f.other.MoveTo(f.NewBlock(region), nil)
	f.expect(t, f.module, diag.InvalidOp, "ran")
	f.other.Region(0).Entry().Last().Erase()
	f.expect(t, f.module, diag.Terminator, "empty block")
}

func TestAnInnerOpMayUseWhatSurroundsIt(t *testing.T) {
	c, module := irtest.Parse(t, `
		func.func @f(%c: i1) {
			scf.if %c { func.call @f(%c) : (i1) -> () }
			return
		}`)
	for op := range module.Walk() {
		irtest.Verify(t, c, op)
	}
}

func TestErrorsAreCappedAndInOrder(t *testing.T) {
	c := ir.NewContext(dialect.Standard())
	_, err := irtest.Load(t, c, strings.Repeat("module { func.func @f() }\n", 3*verify.MaxErrors))
	var lines, want []int
	for i, d := range irtest.Diagnostics(err) {
		lines, want = append(lines, c.Sources().Position(d.Pos).Line), append(want, i+1)
	}
	if len(lines) != verify.MaxErrors || !slices.Equal(lines, want) {
		t.Errorf("errors on lines %v, want the first %d", lines, verify.MaxErrors)
	}
}

func TestCancellation(t *testing.T) {
	f := newFixture(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := verify.Op(ctx, f.Context(), f.module); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPanicInAHookNamesItsFunction(t *testing.T) {
	f := newFixture(t)
	f.Op(ir.Define(&ir.OpDef{Name: "test.op", Verify: func(*ir.Context, *ir.Op) error { panic("broken") }}))
	err := verify.Op(t.Context(), f.Context(), f.module)
	if crash, ok := errors.AsType[*parallel.PanicError](err); !ok || crash.Unit != "@first" {
		t.Errorf("got %v", err)
	}
}
