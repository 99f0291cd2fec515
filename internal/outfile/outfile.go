// Package outfile writes results to standard output, or to a file that is replaced whole or not at all.
package outfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write lets write fill standard output, or the file at path. A file is
// replaced only if write succeeds, and keeps its mode, its owner and the symbolic links that lead to it.
func Write(path string, write func(io.Writer) error) error { return WriteFile(path, 0, write) }

// WriteFile is Write for a file that needs the given execute permissions.
func WriteFile(path string, execute fs.FileMode, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(os.Stdout)
	}
	existing, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return replaceFile(followLinks(path), execute, write)
	} else if err != nil {
		return cannotWrite(path, err)
	}
	// /dev/stdout may lead to a file that the shell has open, perhaps to append.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, existing) {
			return write(stream)
		}
	}
	if existing.Mode().IsRegular() {
		return replaceFile(followLinks(path), execute, write)
	}
	device, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer device.Close()
	return write(device)
}

// followLinks returns the file that path leads to, which need not exist yet. The
// caller's Stat has shown that the links have no cycle.
func followLinks(path string) string {
	for {
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(target) {
			// Not filepath.Join, which would cancel a ".." against a folder that is a link.
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
}

// cannotWrite names the user's file, rather than a temporary one.
func cannotWrite(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// WriteText is Write for a text that is ready.
func WriteText(path, text string) error {
	return Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Edit is WriteText for a user's own file, which is left alone if it is marked read-only. A rename would not ask.
func Edit(path, text string) error {
	if info, err := os.Stat(path); err == nil && info.Mode()&0o222 == 0 {
		return cannotWrite(path, errors.New("it is read-only"))
	}
	return WriteText(path, text)
}
