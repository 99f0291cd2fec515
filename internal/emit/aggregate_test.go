package emit_test

import "testing"

func TestEntryPrintsComplexResults(t *testing.T) {
	t.Parallel()
	got, err := run(t, emitted(t, `func.func @pairs() -> (complex<bf16>, i8, complex<i8>) {
		%z = complex.constant [1.0 : bf16, -2.5 : bf16] : complex<bf16>
		%n = arith.constant 3 : i8
		%w = complex.constant [4 : i8, -5 : i8] : complex<i8>
		return %z, %n, %w : complex<bf16>, i8, complex<i8>
	}`, "pairs"))
	if want := "( 1, -2.5 )\n3\n( 4, -5 )\n"; err != nil || got != want {
		t.Errorf("ended with %v, having printed %q; want %q", err, got, want)
	}
}
