//go:build !windows

package outfile

import (
	"io"
	"io/fs"
	"path/filepath"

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
	if err := write(pending); err != nil {
		return err
	}
	if err := pending.CloseAtomicallyReplace(); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}
