package typelist_test

import (
	"strings"
	"testing"

	"github.com/assay/assay"
)

func TestTypesThatReadAlikeAreToldApart(t *testing.T) {
	_, err := assay.New(assay.Options{}).Parse(t.Context(), "alike.mlir", `
!a = !data.struct<"Outer", inner: !data.struct<"Inner", n: i32>>
!b = !data.struct<"Outer", inner: !data.struct<"Inner", n: i64>>
func.func @f(%x: !a) -> !b { return %x : !b }`)
	const want = `the first has !data.struct<"Inner", n: i32> where the second has !data.struct<"Inner", n: i64>`
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want one with %q", err, want)
	}
}
