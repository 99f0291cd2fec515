package cabi_test

import (
	"testing"

	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/irtest"
)

func TestAttributes(t *testing.T) {
	irtest.Each(t, "testdata/*.mlir", func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		irtest.Expect(t, c, text, "error", cabi.Check(t.Context(), c, module))
	})
}
