package bundle

import (
	"fmt"
	"io/fs"
	"path"
	"testing/fstest"
)

// A Folder holds files in memory, for [Read]. Unlike one [fstest.MapFS], it
// lists a folder without looking at the files of all others.
type Folder map[string]fstest.MapFS

// Add puts a file at a path that [fs.ValidPath] accepts, and makes the folders above it.
func (f Folder) Add(name string, data []byte) error {
	switch {
	case !fs.ValidPath(name) || name == ".":
		return fmt.Errorf("the name %q must be a relative path that does not go up", name)
	case f[name] != nil:
		return fmt.Errorf("%q is both a file and a folder", name)
	case f.entry(name) != nil:
		return fmt.Errorf("two files have the path %q", name)
	}
	known := path.Dir(name)
	for ; known != "." && f[known] == nil; known = path.Dir(known) {
		if f.entry(known) != nil {
			return fmt.Errorf("%q is both a file and a folder", known)
		}
	}
	for entry := (&fstest.MapFile{Data: data}); name != known; entry = (&fstest.MapFile{Mode: fs.ModeDir | 0o555}) {
		parent := path.Dir(name)
		if f[parent] == nil {
			f[parent] = fstest.MapFS{}
		}
		f[parent][path.Base(name)], name = entry, parent
	}
	return nil
}

func (f Folder) entry(name string) *fstest.MapFile { return f[path.Dir(name)][path.Base(name)] }

// Open implements [fs.FS].
func (f Folder) Open(name string) (fs.File, error) {
	info, err := f.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return f[path.Dir(name)].Open(path.Base(name))
	}
	opened, err := f[name].Open(".")
	if err != nil {
		return nil, err
	}
	return openFolder{opened.(fs.ReadDirFile), info}, nil
}

// Stat implements [fs.StatFS].
func (f Folder) Stat(name string) (fs.FileInfo, error) {
	if name == "." {
		return fstest.MapFS{}.Stat(".")
	}
	entry := f.entry(name)
	if entry == nil || !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return fstest.MapFS{path.Base(name): entry}.Stat(path.Base(name))
}

// An openFolder knows its own name.
type openFolder struct {
	fs.ReadDirFile
	info fs.FileInfo
}

func (o openFolder) Stat() (fs.FileInfo, error) { return o.info, nil }
