//go:build !windows

package outfile

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// replaceFile puts a finished file in path's place with one rename.
func replaceFile(path string, execute fs.FileMode, write func(io.Writer) error) error {
	folder, _ := filepath.Split(path)
	folder, err := filepath.EvalSymlinks(folder + ".")
	if err != nil {
		return cannotWrite(path, err)
	}
	options := []renameio.Option{renameio.WithTempDir(folder), renameio.WithPermissions(0o666 | execute)}
	if execute == 0 {
		options = append(options, renameio.WithExistingPermissions())
	}
	pending, err := renameio.NewPendingFile(path, options...)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer pending.Cleanup() //nolint:errcheck // an earlier error is the one to report
	if existing, err := os.Stat(path); err == nil {
		if stat, ok := existing.Sys().(*syscall.Stat_t); ok {
			// Only root may give a file away, but anyone may keep a group that they are in.
			_, _ = pending.Chown(-1, int(stat.Gid)), pending.Chown(int(stat.Uid), -1)
		}
	}
	if err := write(pending); err != nil {
		return err
	}
	if err := pending.CloseAtomicallyReplace(); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}
