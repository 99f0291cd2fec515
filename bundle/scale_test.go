package bundle_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

// No one op is too costly here, but together they are.
func TestARuleIsBoundedOnTheWholeModule(t *testing.T) {
	var source strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&source, "func.func private @f%d() attributes {x.list = dense<1> : tensor<100000xi8>}\n", i)
	}
	got := outcome(t, fstest.MapFS{
		"a.mlir": {Data: []byte(source.String())},
		"assay.toml": {Data: []byte(`sources = ["a.mlir"]
rule = [{name = "slow", message = "never", check = '!(2 in op.attrs["x.list"])'}]`)},
	}, "assay.toml")
	if want := "assay.toml:2:17: error: rule slow takes more than"; !strings.HasPrefix(got, want) || strings.Count(got, "\n") != 1 {
		t.Errorf("got %q, want one line that starts %q", got, want)
	}
}

func TestManifestLimits(t *testing.T) {
	for _, text := range []string{"a" + strings.Repeat(".a", 10_000) + " = 1", strings.Repeat("#", 1<<20+1)} {
		if got := outcome(t, fstest.MapFS{"assay.toml": {Data: []byte(text)}}, "."); !strings.HasSuffix(got, "[input-limit]\n") {
			t.Errorf("%d bytes give %q", len(text), got)
		}
	}
}
