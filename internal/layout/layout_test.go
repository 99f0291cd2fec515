package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/internal/layout"
)

func describe(l *layout.Layout) string {
	words := []string{fmt.Sprintf("%d/%d", l.Size, l.Alignment)}
	for _, part := range l.Parts {
		words = append(words, fmt.Sprintf("%v@%d", part.Type, part.Offset))
	}
	if e := l.Enum; e != nil && e.Encoding == layout.Nullable {
		for arm := range e.Arms {
			if arm != e.Full {
				words = append(words, fmt.Sprintf("arm%d=%d", arm, e.Sentinel(arm)))
			}
		}
	}
	return strings.ReplaceAll(strings.Join(words, " "), "!mem.", "")
}

func TestLayouts(t *testing.T) {
	const aliases = `
		!unit = !data.tuple<>
		!box = !data.box<i8>
		!three = !data.enum<"Three", Nil, Link(!box), End>
	`
	for _, test := range []struct{ name, typ, want string }{
		{"a struct is padded as in C", "!data.tuple<i8, f64, i16>", "24/8 i8@0 f64@8 i16@16"},
		{"units vanish", "!data.tuple<!unit, i32, !data.tuple<!unit, !unit>>", "4/4 i32@0"},
		{"an enum of one arm has no tag", `!data.enum<"One", Only(i16)>`, "2/2 i16@0"},
		{"an enum without payloads is its tag", "!data.optional<!unit>", "1/1 i8@0"},
		{"an optional number has a tag", "!data.optional<f32>", "8/4 i8@0 f32@4"},
		{"arms overlap", "!data.result<i64, !data.tuple<i8, i32>>", "16/8 i8@0 i32@8 i32@12"},
		{"a pointer stays one in a union", "!data.result<i64, !box>", "16/8 i8@0 ptr@8"},
		{"one empty arm is null", "!data.optional<!box>", "8/8 ptr@0 arm0=0"},
		{"a second is a sentinel", "!three", "8/8 ptr@0 arm0=0 arm2=1"},
		{"an absent field is another", "!data.optional<!three>", "8/8 ptr@0 arm0=2"},
		{"an arm of units is empty", "!data.result<!data.string, !unit>", "8/8 ptr@0 arm1=0"},
		{"a wrapped reference is one still", "!data.optional<!data.tuple<!unit, !data.rc<i8>>>", "8/8 ptr@0 arm0=0"},
		{"so is a function", "!data.optional<() -> ()>", "8/8 ptr@0 arm0=0"},
		{"a raw pointer may itself be null", "!data.optional<!mem.ptr>", "16/8 i8@0 ptr@8"},
		{"three empty arms need a tag", `!data.enum<"Four", A, B, C, D(!box)>`, "16/8 i8@0 ptr@8"},
		{"a shared borrow has the bits", "!own.ref<!data.tuple<i32, i32>>", "8/4 i32@0 i32@4"},
		{"a mutable one points to them", "!own.mut<!data.tuple<i32, i32>>", "8/8 ptr@0"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c, module := irtest.Parse(t, aliases+"func.func private @f("+test.typ+")")
			if c.Target().PointerSize() != 8 {
				t.Skip("these are the layouts of 64-bit machines")
			}
			if got := describe(layout.Of(c, function.Type(function.All(module)[0]).Inputs()[0])); got != test.want {
				t.Errorf("%s is %s, want %s", test.typ, got, test.want)
			}
		})
	}
}
