package fuzz

import (
	"errors"
	"strings"
	"testing"
)

// No run of @main tells these edits from a correct folding.
func TestWhatCallersRelyOn(t *testing.T) {
	const program = `memref.global @g : memref<i64> = dense<1>
func.func @f(%x: i64) -> i64 {
  return %x : i64
}
func.func @main() {
  return
}`
	for want, edit := range map[string][2]string{
		"a public memref.global": {"memref.global", "memref.global constant"},
		"a public func.func":     {"@f", "@other"},
		"@f returns 5":           {"return %x", "%y = arith.constant 1 : i64\nreturn %y"},
		"gains read:host":        {"return %x", "%g = memref.get_global @g : memref<i64>\n%y = memref.load %g[] : memref<i64>\nreturn %x"},
	} {
		s := new(subject)
		if err := s.load(t.Context(), "program.mlir", program); err != nil {
			t.Fatal(err)
		}
		m, err := s.context.Parse(t.Context(), "edited.mlir", strings.Replace(program, edit[0], edit[1], 1))
		if err != nil {
			t.Fatal(err)
		}
		f, _ := errors.AsType[*failure](s.keepsExports(t.Context(), m, m.Op()))
		if f == nil || !strings.Contains(f.clue+f.detail, want) {
			t.Errorf("got %v, want %q", f, want)
		}
	}
}
