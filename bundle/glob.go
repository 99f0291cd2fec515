package bundle

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay/assay/diag"
)

// disk takes the paths of the operating system, which an fs.FS would refuse if they are absolute or go up.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// join returns the path in fsys of name, which starts from folder.
func join(fsys fs.FS, folder, name string) string {
	if _, onDisk := fsys.(disk); onDisk && folder != "." && goesUp(folder+"/"+name) {
		// Not cleaned, since ".." does not cancel a folder that is a link.
		return strings.TrimSuffix(strings.TrimSuffix(folder, "/")+"/"+name, "/.")
	}
	return path.Join(folder, name)
}

func goesUp(name string) bool { return strings.Contains("/"+name+"/", "/../") }

// A search is the files below one folder, as a glob sees them. It notes each folder that the answer depends on.
type search struct {
	fsys    fs.FS
	root    string
	folders map[string]bool
}

func (s search) path(name string) string { return join(s.fsys, s.root, name) }

func (s search) Open(name string) (fs.File, error) { return s.fsys.Open(s.path(name)) }

func (s search) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(s.fsys, s.path(name))
	return info, s.absent(s.path(name), err)
}

func (s search) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(s.fsys, s.path(name))
	if err == nil {
		s.folders[s.path(name)] = true
	}
	return entries, s.absent(s.path(name), err)
}

// absent notes the folder in which something that is not there would appear.
func (s search) absent(name string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) && !errors.Is(err, syscall.ELOOP) {
		return err
	}
	for folder := path.Dir(name); folder != name; name, folder = folder, path.Dir(folder) {
		if _, err := fs.Stat(s.fsys, folder); err == nil {
			s.folders[folder] = true
			break
		}
	}
	return fs.ErrNotExist
}

// expand returns the files that globs match: those of each glob in turn, sorted.
func (b *Bundle) expand(globs []text) ([]string, error) {
	var files []string
	for _, glob := range globs {
		refuse := func(why string) { b.errorAt(glob.offset, diag.InvalidManifest, "%q %s", glob.text, why) }
		base, pattern := doublestar.SplitPattern(path.Clean(glob.text))
		s := search{b.fsys, join(b.fsys, path.Dir(b.source.Name), base), b.folders}
		_, onDisk := b.fsys.(disk)
		switch {
		case path.IsAbs(glob.text) || filepath.IsAbs(glob.text):
			refuse("is absolute, but must start from the manifest's folder")
		case !onDisk && !fs.ValidPath(s.path(pattern)):
			refuse("leads outside the files that were given")
		case !doublestar.ValidatePattern(pattern):
			refuse(`is not a valid glob; close each [ and {, or put \ before it`)
		case strings.Count(pattern, "{") > maxChoices || strings.Count(pattern, "**") > maxChoices || strings.Count(pattern, ",") > maxCommas:
			refuse("has too many {...}, commas or **; write several simpler globs")
		default:
			matches, err := s.glob(pattern)
			if err != nil {
				return nil, err
			}
			if files = append(files, matches...); len(matches) == 0 && strings.Contains(glob.text, `\`) {
				refuse("matches no file; put / between folders, on every system")
			} else if len(matches) == 0 {
				refuse("matches no file; paths start from the manifest's folder")
			}
		}
	}
	return files, nil
}

// These bound the parts of a glob that each multiply its work.
const (
	maxChoices = 4
	maxCommas  = 32
)

func (s search) glob(pattern string) (matches []string, err error) {
	err = doublestar.GlobWalk(s, pattern, func(name string, entry fs.DirEntry) error {
		if entry.Type()&fs.ModeSymlink == 0 || s.leadsToFile(name) {
			matches = append(matches, s.path(name))
		}
		return nil
	}, doublestar.WithFilesOnly(), doublestar.WithNoFollow(), doublestar.WithNoHidden(), doublestar.WithFailOnIOErrors())
	slices.Sort(matches)
	return matches, err
}

// leadsToFile is true of a link to something missing, so that reading it reports that.
func (s search) leadsToFile(link string) bool {
	info, err := fs.Stat(s.fsys, s.path(link))
	return err == nil && !info.IsDir() || err != nil && !errors.Is(err, syscall.ELOOP)
}
