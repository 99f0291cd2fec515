//go:build unix

package assay_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/assay/assay/internal/irtest"
)

func writeFiles(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(folder, tree); err != nil {
		t.Fatal(err)
	}
}

func mustRun(t *testing.T, folder, command string) string {
	t.Helper()
	output, err := shell(t, folder, command)
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return output
}

func TestDepfilesDriveRealBuilds(t *testing.T) {
	const (
		emit  = "assay emit app -o out.ll --depfile out.d && echo REBUILT"
		odd   = "app/src/é #1: $5 (old)"
		other = "app/src/50% [x].mlir"
	)
	for tool, script := range map[string]map[string]string{
		"make":  {"Makefile": "out.ll:\n\t" + emit + "\n-include out.d\n"},
		"ninja": {"build.ninja": "rule emit\n  command = " + emit + "\n  depfile = out.d\n  deps = gcc\nbuild out.ll: emit\n"},
	} {
		t.Run(tool, func(t *testing.T) {
			t.Parallel()
			irtest.Tool(t, tool)
			folder := t.TempDir()
			writeFiles(t, folder, script)
			writeFiles(t, folder, map[string]string{"app/assay.toml": `sources = ["src/**/*.mlir"]`, odd + "/a b.mlir": "", other: ""})
			for _, change := range []string{
				"true", "touch '" + odd + "/a b.mlir'", "touch '" + other + "'", "touch app/assay.toml",
				"touch '" + odd + "/new.mlir'", "mkdir app/src/more", "touch app/src/more/new.mlir", "rm -r '" + odd + "'",
			} {
				awaitLaterTime(t, folder)
				if output := mustRun(t, folder, change+" && "+tool); !strings.Contains(output, "\nREBUILT") {
					t.Errorf("nothing was built after %s:\n%s", change, output)
				}
				if output := mustRun(t, folder, tool); strings.Contains(output, "REBUILT") {
					t.Errorf("it was built twice after %s:\n%s", change, output)
				}
			}
		})
	}
}

// awaitLaterTime returns once the file system's coarse clock has passed the time of the last build.
func awaitLaterTime(t *testing.T, folder string) {
	t.Helper()
	start, probe := time.Now(), filepath.Join(folder, "clock")
	for {
		if err := os.WriteFile(probe, []byte("tick"), 0o666); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Stat(probe); err != nil || info.ModTime().After(start) {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

const usersProgram = `package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"` + modulePath + `"
	"` + modulePath + `/bundle"
)

func main() {
	ctx := context.Background()
	b, err := bundle.Open(ctx, os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	m, err := b.Link(ctx, assay.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := m.Eval(ctx, "main", assay.EvalOptions{})
	fmt.Println(result.Values, err)
}
`

// TestAnotherModuleBuilds fetches the working tree as a tagged version from a git repository, with no network.
func TestAnotherModuleBuilds(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the library afresh")
	}
	t.Parallel()
	irtest.Tool(t, "git")
	folder := t.TempDir()
	tree := map[string]string{
		"user/main.go":         usersProgram,
		"user/go.sum":          readFile(t, "go.sum"),
		"user/go.mod":          strings.Replace(readFile(t, "go.mod"), modulePath, "example.com/user", 1) + "\nrequire " + modulePath + " v0.1.0\n",
		"user/app/assay.toml":  `sources = ["*.mlir"]`,
		"user/app/answer.mlir": "func.func @main() -> i32 {\n  %c = arith.constant 42 : i32\n  return %c : i32\n}",
		"gitconfig": "[user]\nname = test\nemail = test@example.com\n[protocol]\nallow = never\n[protocol \"file\"]\nallow = always\n" +
			"[url \"file://" + folder + "/library\"]\ninsteadOf = https://" + modulePath + "\n",
	}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (name == ".git" || name == "bin" || entry.Name() == "testdata") {
			return fs.SkipDir
		}
		// In a linked worktree .git is a file, and a copy of it would lead git back to the real repository.
		if err == nil && entry.Type().IsRegular() && name != ".git" {
			tree["library/"+name] = readFile(t, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	writeFiles(t, folder, tree)
	// The library is fetched into a cache of the test's own, and is built from there. All else is
	// used where it lies in the usual cache, so that only the library has to be compiled.
	const script = `set -e
		(cd library && git init -q && git add . && git commit -qm library && git tag v0.1.0)
		GOMODCACHE="$PWD/cache" GOPROXY=direct go mod download ` + modulePath + `@v0.1.0
		go -C user mod edit -replace "` + modulePath + `=$PWD/cache/` + modulePath + `@v0.1.0"
		GOPROXY=off go -C user run -gcflags='` + modulePath + `/...=-N -l' -ldflags=-w . app`
	process := exec.CommandContext(t.Context(), "sh", "-c", script)
	process.Dir = folder
	process.Env = append(process.Environ(), "GIT_CONFIG_GLOBAL="+filepath.Join(folder, "gitconfig"), "GIT_CONFIG_NOSYSTEM=1",
		"GOSUMDB=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOFLAGS=-modcacherw -buildvcs=false "+os.Getenv("GOFLAGS"))
	if output, err := process.CombinedOutput(); err != nil || string(output) != "[42 : i32] <nil>\n" {
		t.Errorf("%v\n%s", err, output)
	}
}
