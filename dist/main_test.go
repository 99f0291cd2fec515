//go:build linux

package main

import (
	"debug/elf"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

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
