package function_test

import (
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/irtest"
)

func TestEntry(t *testing.T) {
	_, module := irtest.Parse(t, `
		func.func @first() { return }
		func.func private @declared()
		module @inner {}
		func.func private @second() { return }`)
	for _, name := range []string{"second", "@second"} {
		if fn, err := function.Entry(module, name); err != nil || fn.Describe() != "@second" {
			t.Errorf("Entry(%q) = %v, %v", name, fn, err)
		}
	}
	for name, want := range map[string]string{"main": "no function @main", "declared": "no body", "inner": "is a builtin.module"} {
		_, err := function.Entry(module, name)
		found := irtest.Diagnostics(err)
		if len(found) != 1 || found[0].Code != diag.InvalidEntry ||
			!strings.Contains(found[0].Message, want) || !strings.HasSuffix(found[0].Message, ": @first, @second") {
			t.Errorf("Entry(%q) fails with %v, want %q and the candidates", name, err, want)
		}
	}
}
