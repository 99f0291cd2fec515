package outfile

import (
	"bytes"
	"io"
	"io/fs"
	"os"
)

// replaceFile touches path only once the whole result is known. Windows has no
// rename that is promised to be atomic.
func replaceFile(path string, execute fs.FileMode, write func(io.Writer) error) error {
	var result bytes.Buffer
	if err := write(&result); err != nil {
		return err
	}
	return os.WriteFile(path, result.Bytes(), 0o666|execute)
}
