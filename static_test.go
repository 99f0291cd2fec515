package assay_test

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

// passing is a module whose @pass gives back a copy of its argument, which has been through memory.
type passing struct {
	*assay.Module
	c *assay.Context
	t ir.Type
}

func newPassing(tb testing.TB, typ string) passing {
	tb.Helper()
	c := assay.New(assay.Options{})
	m, err := c.Parse(tb.Context(), "pass.mlir", strings.ReplaceAll(`
func.func @pass(%x: !own.ref<TYPE>) -> TYPE {
  %y = own.copy %x : !own.ref<TYPE>
  return %y : TYPE
}
func.func @node0() {
  return
}`, "TYPE", typ))
	if err != nil {
		tb.Fatal(err)
	}
	return passing{m, c, function.Type(function.All(m.Op())[0]).Results()[0]}
}

func (p passing) pass(arg ir.Attr) (ir.Attr, error) {
	result, err := p.Eval(context.Background(), "pass", assay.EvalOptions{Args: []ir.Attr{arg}})
	if err != nil {
		return nil, err
	}
	if result.Heap.Leaked > 0 {
		return nil, fmt.Errorf("%d allocations are leaked", result.Heap.Leaked)
	}
	return result.Values[0], nil
}

const recordType = `!data.struct<"Record", small: i8, wide: i128, ratio: f32, name: !data.string, flags: !data.list<i1>,
  index: !data.map<!data.string, !data.optional<i16>>, samples: !own.array<i32>,
  shape: !data.enum<"Shape", Dot, Disc(f64), Frame(i8, !data.string)>,
  shared: !data.optional<!data.rc<i64>>, next: !data.optional<!data.box<!data.self<"Record">>>>`

type record struct {
	Small   int8
	Wide    *big.Int
	Ratio   float32
	Name    string
	Flags   []bool
	Index   map[string]*int16
	Samples []int32
	Shape   shape
	Shared  *int64
	Next    *record
}

type shape struct {
	Dot   bool
	Disc  *float64
	Frame *frame
}

type frame struct {
	Width int8
	Title []byte
}

func drawRecord(t *rapid.T) record {
	r := record{
		Small:   rapid.Int8().Draw(t, "small"),
		Wide:    new(big.Int).Lsh(big.NewInt(rapid.Int64().Draw(t, "wide")|1), 60),
		Ratio:   rapid.Float32().Draw(t, "ratio"),
		Name:    rapid.String().Draw(t, "name"),
		Flags:   append([]bool{}, rapid.SliceOf(rapid.Bool()).Draw(t, "flags")...),
		Index:   rapid.MapOf(rapid.String(), rapid.Ptr(rapid.Int16(), true)).Draw(t, "index"),
		Samples: append([]int32{}, rapid.SliceOf(rapid.Int32()).Draw(t, "samples")...),
		Shared:  rapid.Ptr(rapid.Int64Range(0, 2), true).Draw(t, "shared"),
	}
	r.Shape = rapid.SampledFrom([]shape{{Dot: true}, {Disc: new(float64(r.Ratio))}, {Frame: &frame{r.Small, []byte(r.Name + "\xff")}}}).Draw(t, "shape")
	if rapid.Bool().Draw(t, "more") {
		r.Next = new(drawRecord(t))
	}
	return r
}

func TestDataComesBackAsItWentIn(t *testing.T) {
	p := newPassing(t, recordType)
	rapid.Check(t, func(t *rapid.T) {
		want := drawRecord(t)
		attr, err := p.c.Attr(p.t, want)
		if err == nil {
			attr, err = p.pass(attr)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, err := assay.AsData[record](p.t, attr); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%v reads as %+v, %v; want %+v", attr, got, err, want)
		}
	})
}

const ringType = `!data.cell<!data.struct<"Ring", id: i32, next: !data.optional<!data.cell<!data.self<"Ring">>>>>`

type ring struct {
	ID   int32
	Next *ring
}

func TestACycleCrossesTheBoundary(t *testing.T) {
	p := newPassing(t, ringType)
	text := fmt.Sprintf(`{value = @a, where = {a = [%[1]s, [[1, ["Some", @b]]]], b = [%[1]s, [[2, ["Some", @a]]]]}}`, ringType)
	args, err := p.ParseArgs(t.Context(), "pass", text)
	if err != nil {
		t.Fatal(err)
	}
	attr := args[0]
	for range 2 { // a result is fit to be an argument
		if attr, err = p.pass(attr); err != nil {
			t.Fatal(err)
		}
	}
	first, err := assay.AsData[*ring](p.t, attr)
	if err != nil || first.ID != 1 || first.Next.ID != 2 || first.Next.Next != first {
		t.Fatalf("%v reads as %+v, %v", attr, first, err)
	}
	if _, err := p.c.Attr(p.t, first); err == nil || !strings.Contains(err.Error(), "leads back to itself") {
		t.Errorf("a cycle of Go pointers gives %v", err)
	}
}

func TestDataArgumentsAsText(t *testing.T) {
	for _, test := range []struct{ typ, text, want string }{
		{`!data.tuple<i8, f32, f16, i1, index>`, `[-1, 2, 0.5, true, 7]`, `[-1 : i8, 2.000000e+00 : f32, 5.000000e-01 : f16, true, 7 : index]`},
		{`!data.map<i32, !data.optional<i8>>`, `[[1, ["Some", 255]], [2, ["None"]]]`, `[[1 : i32, ["Some", -1 : i8]], [2 : i32, ["None"]]]`},
		{`!data.tuple<!data.rc<i64>, !data.rc<i64>>`, `[[1], [1]]`, `{value = [@node0, @node0], where = {node0 = [!data.rc<i64>, [1]]}}`},
		{`!data.tuple<() -> (), !data.list<!data.rc<i64>>>`, `[@node0, [[1], [1]]]`, `[@node0, [@node_0, @node_0]]`},
		{`!data.tuple<i8>`, `[256]`, `argument 1 of @pass has 256 : i64 for i8`},
		{`!data.tuple<i8>`, `[1, 2]`, `one attribute for each part`},
		{`!data.optional<i8>`, `["Any"]`, `the name of an arm first`},
		{`!data.box<i8>`, `@missing`, `names @missing, which is no data.node`},
		{`!data.box<i8>`, `{value = @a, where = {a = [!data.box<i8>, "text"]}}`, `its parts in square brackets`},
		{`!data.box<i8>`, `{value = @a, where = {a = 1}}`, `its parts in square brackets`},
	} {
		p := newPassing(t, test.typ)
		args, err := p.ParseArgs(t.Context(), "pass", test.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(p.pass(args[0])); !strings.Contains(got, test.want) {
			t.Errorf("%s as %s gives %s, want %s", test.text, test.typ, got, test.want)
		}
	}
}

func TestGoValuesThatAreNoData(t *testing.T) {
	for _, test := range []struct {
		typ  string
		x    any
		want string
	}{
		{`!data.string`, 1, "a Go int does not convert"},
		{`!data.tuple<i8>`, struct{ hidden int8 }{}, "does not convert"},
		{`!data.tuple<i8>`, struct{ N int }{200}, "200 does not fit i8"},
		{`!data.box<i8>`, (*int8)(nil), "nil cannot be i8"},
		{`!data.enum<"E", A, B(i8)>`, "B", `no arm "B" without a payload`},
		{`!data.enum<"E", A, B>`, struct{ A, B bool }{true, true}, "has 2 fields set"},
	} {
		p := newPassing(t, test.typ)
		if _, err := p.c.Attr(p.t, test.x); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%#v as %s gives %v, want %s", test.x, test.typ, err, test.want)
		}
	}
	p := newPassing(t, `!data.string`)
	if _, err := assay.Compile[func(context.Context, string) (string, error)](t.Context(), p.Module, "pass", assay.EvalOptions{}); err == nil ||
		!strings.Contains(err.Error(), "passes only as an attribute") {
		t.Errorf("Compile gives %v", err)
	}
}

// Data would otherwise be printed as its parts, and a tensor be refused as a memref.
func TestAnEntryIsRefusedForItsTypeAsWritten(t *testing.T) {
	for result, op := range map[string]string{"!data.optional<i32>": "data.variant None", "tensor<2xi32>": "arith.constant dense<1>"} {
		m, err := assay.New(assay.Options{}).Parse(t.Context(), "unit.mlir",
			"func.func @main() -> "+result+" {\n%r = "+op+" : "+result+"\nreturn %r : "+result+"\n}")
		if err == nil {
			err = m.Emit(t.Context(), io.Discard, assay.EmitOptions{Entry: "main"})
		}
		if err == nil || !strings.Contains(err.Error(), "returns "+result+", but a compiled program can print only") {
			t.Errorf("Emit gives %v", err)
		}
	}
}

func TestStaticDataIsNotBuiltWhenTheProgramRuns(t *testing.T) {
	m, err := assay.New(assay.Options{}).Load(t.Context(), "examples/data/rope.mlir")
	if err != nil {
		t.Fatal(err)
	}
	result, err := m.Eval(t.Context(), "main", assay.EvalOptions{})
	if err != nil || result.Heap.Allocations != 0 {
		t.Errorf("the program makes %d allocations, and gives %v", result.Heap.Allocations, err)
	}
	if err := m.Lower(t.Context(), ""); err != nil {
		t.Fatal(err)
	}
	const letters, joins = 2, 61
	if got := strings.Count(m.String(), `mem.global "private" constant @__data`); got != letters+joins {
		t.Errorf("the rope has %d nodes, want %d", got, letters+joins)
	}
}

func TestIntegersOfAnySizeCrossTheBoundary(t *testing.T) {
	p := newPassing(t, "!data.integer")
	for _, bits := range []uint{3, 62, 200} {
		want := new(big.Int).Lsh(big.NewInt(-3), bits)
		attr, err := p.c.Attr(p.t, want)
		if err == nil {
			attr, err = p.pass(attr)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, err := assay.AsData[*big.Int](p.t, attr); err != nil || got.Cmp(want) != 0 {
			t.Errorf("%v reads as %v, %v; want %v", attr, got, err, want)
		}
		if got, err := assay.AsData[int64](p.t, attr); (err == nil) != want.IsInt64() || err == nil && got != want.Int64() {
			t.Errorf("%v reads as the int64 %v, %v", attr, got, err)
		}
	}
}

func TestAnArgumentNamesAFunctionThatPanics(t *testing.T) {
	m, err := assay.New(assay.Options{}).Parse(t.Context(), "method.mlir", `
!method = (i32) -> !data.result<i32, i32>
func.func private @same(%n: i32) -> i32 attributes {assay.fails = #fail.panic<i32>} { return %n : i32 }
func.func @main(%object: !data.tuple<!method>, %n: i32) -> i32 {
  %method = data.unpack %object : !data.tuple<!method>
  %traced = call @same(%n) : (i32) -> i32
  %outcome = call_indirect %method(%traced) : !method
  %result = fail.unwrap %outcome : !data.result<i32, i32>
  return %result : i32
}`)
	if err != nil {
		t.Fatal(err)
	}
	args, err := m.ParseArgs(t.Context(), "main", "[@same]", "3")
	if err != nil {
		t.Fatal(err)
	}
	if result, err := m.Eval(t.Context(), "main", assay.EvalOptions{Args: args}); err != nil || fmt.Sprint(result.Values) != "[3 : i32]" {
		t.Errorf("got %v and %v, want 3", result.Values, err)
	}
}
