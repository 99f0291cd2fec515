//go:build !windows

package outfile_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/assay/assay/internal/outfile"
)

func TestAFileKeepsItsOwnerAndMode(t *testing.T) {
	path := filepath.Join(t.TempDir(), "theirs")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skip("only root may give a file away:", err)
	}
	if err := outfile.Edit(path, "new"); err != nil {
		t.Fatal(err)
	}
	var stat syscall.Stat_t
	if err := syscall.Stat(path, &stat); err != nil || stat.Size != 3 || stat.Uid != 1234 || stat.Gid != 5678 || stat.Mode&0o777 != 0o600 {
		t.Errorf("%+v, %v", stat, err)
	}
}
