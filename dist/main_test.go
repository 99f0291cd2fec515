//go:build linux

package main

import (
	"debug/elf"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/assay/assay/internal/irtest"
)

func TestOnlyTrackedFilesAreReleased(t *testing.T) {
	irtest.Tool(t, "git")
	t.Chdir(t.TempDir())
	for _, step := range []struct {
		script string
		want   []string
	}{
		{"mkdir docs && touch 'docs/é b.md' docs/private other", []string{"docs/private", "docs/é b.md"}},
		{"git init -q && git add docs/*.md other", []string{"docs/é b.md"}},
	} {
		if _, err := output(nil, "sh", "-ec", step.script); err != nil {
			t.Fatal(err)
		}
		if got, err := sources([]string{"docs"}); err != nil || !slices.Equal(got, step.want) {
			t.Errorf("after %s the sources are %q, %v", step.script, got, err)
		}
	}
}

func TestTheLinuxArchiveRunsByItself(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the commands afresh")
	}
	t.Chdir("..")
	folder, top := t.TempDir(), "assay-v1.2.3-linux-"+runtime.GOARCH
	if err := release("v1.2.3", folder, []string{"linux/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	script := exec.CommandContext(t.Context(), "sh", "-ec", `
		sha256sum --quiet --check assay-v1.2.3.sha256
		tar xf `+top+`.tar.gz
		cd `+top+`
		test -s docs/commands.md -a -s bazel/defs.bzl -a -s licences/github.com/spf13/cobra/LICENSE.txt
		env -i ./assay --version
		env -i ./assay-fuzz --version
		env -i ./assay eval examples/bundle`)
	script.Dir = folder
	if got, err := script.CombinedOutput(); err != nil || string(got) != "assay version v1.2.3\nassay-fuzz version v1.2.3\n1184365070 : i32\n" {
		t.Fatalf("%v\n%s", err, got)
	}
	binary, err := elf.Open(filepath.Join(folder, top, "assay"))
	if err != nil {
		t.Fatal(err)
	}
	defer binary.Close()
	if binary.Section(".interp") != nil {
		t.Error("the binary is not static")
	}
}
