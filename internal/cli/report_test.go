package cli

import (
	"os"
	"testing"

	"github.com/assay/assay"
)

func TestBugOutranksOtherFailures(t *testing.T) {
	bug := &assay.InternalError{Module: "in.mlir", Phase: "fold", Unit: "@f", Message: "this report is expected"}
	if status := (&Program{Name: "assay", logLevel: "off"}).Report(Failures{nil, bug, os.ErrNotExist}); status != StatusBug {
		t.Errorf("exit status %d, want %d", status, StatusBug)
	}
}
