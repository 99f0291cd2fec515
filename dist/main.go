// Command dist builds the release archives: static binaries with the manual, the examples and the Bazel rules.
// Run it from the repository's root. The same tree and version give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing/fstest"
	"time"

	"github.com/assay/assay/internal/outfile"
)

const releaseVariable = "github.com/assay/assay/internal/cli.release"

func main() {
	version := flag.String("version", "", "the `version` to stamp (default: what git describe says)")
	folder := flag.String("o", "bin/dist", "the `folder` for the archives")
	platforms := flag.String("platforms", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64", "the `list` of GOOS/GOARCH")
	flag.Parse()
	if err := release(*version, *folder, strings.Split(*platforms, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func release(version, folder string, platforms []string) (err error) {
	if version == "" {
		if version, err = output(nil, "git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return fmt.Errorf("%w; give -version", err)
		}
	}
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(version) {
		return fmt.Errorf("the version %q may have only letters, digits and . + - _", version)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range platforms {
		system, processor, _ := strings.Cut(platform, "/")
		t := tree{top: fmt.Sprintf("assay-%s-%s-%s", version, system, processor), files: fstest.MapFS{}}
		if err := errors.Join(t.addCommands(version, system, processor), t.addSources("README.md", "CHANGELOG.md", "docs", "examples", "bazel")); err != nil {
			return err
		}
		name, pack := t.top+".tar.gz", writeTar
		if system == "windows" {
			name, pack = t.top+".zip", writeZip
		}
		sum := sha256.New()
		if err := outfile.Write(filepath.Join(folder, name), func(w io.Writer) error { return pack(io.MultiWriter(w, sum), t.files) }); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sum.Sum(nil), name)
		fmt.Println(filepath.Join(folder, name))
	}
	return outfile.Write(filepath.Join(folder, "assay-"+version+".sha256"), func(w io.Writer) error {
		_, err := sums.WriteTo(w)
		return err
	})
}

// A tree is the files of one archive, which all lie below the folder top.
type tree struct {
	top   string
	files fstest.MapFS
}

// stamp is the time of every file: the earliest that a zip can hold.
var stamp = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

func (t tree) add(name, from string, mode fs.FileMode) error {
	data, err := os.ReadFile(from)
	name = path.Join(t.top, name)
	t.files[name] = &fstest.MapFile{Data: data, Mode: mode, ModTime: stamp}
	for name = path.Dir(name); name != "."; name = path.Dir(name) {
		t.files[name] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: stamp}
	}
	return err
}

func (t tree) addSources(roots ...string) error {
	names, err := sources(roots)
	for _, name := range names {
		err = errors.Join(err, t.add(name, name, 0o644))
	}
	return err
}

// sources lists the files below roots. In a checkout it leaves out those that git does not track, such as what an example has built.
func sources(roots []string) (names []string, err error) {
	if _, err := os.Stat(".git"); err == nil {
		tracked, err := output(nil, "git", append([]string{"ls-files", "-z", "--"}, roots...)...)
		return strings.FieldsFunc(tracked, func(r rune) bool { return r == 0 }), err
	}
	for _, root := range roots {
		err = errors.Join(err, fs.WalkDir(os.DirFS("."), root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				names = append(names, name)
			}
			return err
		}))
	}
	return names, err
}

func (t tree) addCommands(version, system, processor string) error {
	scratch, err := os.MkdirTemp("", "assay-dist")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	_, err = output([]string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + processor},
		"go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X "+releaseVariable+"="+version, "-o", scratch, "./cmd/...")
	if err != nil {
		return err
	}
	binaries, err := os.ReadDir(scratch)
	for _, binary := range binaries {
		file := filepath.Join(scratch, binary.Name())
		err = errors.Join(err, t.add(binary.Name(), file, 0o755), t.addLicences(file))
	}
	return err
}

var licenceName = regexp.MustCompile(`(?i)^(un)?licen[cs]e|^notice|^copying`)

// addLicences adds those of Go, and of each module that is linked into a binary.
func (t tree) addLicences(binary string) error {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return err
	}
	list := []string{"list", "-m", "-f", "{{.Path}} {{.Dir}}"}
	for _, module := range info.Deps {
		list = append(list, module.Path)
	}
	modules, err := output(nil, "go", list...)
	goRoot, errRoot := output(nil, "go", "env", "GOROOT")
	if err = errors.Join(err, errRoot); err != nil {
		return err
	}
	for line := range strings.SplitSeq("go "+goRoot+"\n"+modules, "\n") {
		module, folder, _ := strings.Cut(line, " ")
		entries, errFolder := os.ReadDir(folder)
		err = errors.Join(err, errFolder)
		for _, entry := range entries {
			if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
				err = errors.Join(err, t.add(path.Join("licences", module, entry.Name()), filepath.Join(folder, entry.Name()), 0o644))
			}
		}
	}
	return err
}

func output(env []string, program string, args ...string) (string, error) {
	process := exec.Command(program, args...)
	process.Env, process.Stderr = append(os.Environ(), env...), os.Stderr
	text, err := process.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(text)), nil
}
