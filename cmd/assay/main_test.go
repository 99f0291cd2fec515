package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay/assay/diag/explain"
	"github.com/assay/assay/internal/cli/clitest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"assay": main}) }

func TestScripts(t *testing.T) { clitest.Run(t) }

func TestEveryExampleGivesItsCode(t *testing.T) {
	for _, e := range explain.All() {
		file := filepath.Join(t.TempDir(), "example"+cmp.Or(e.Extension, ".mlir"))
		if err := os.WriteFile(file, []byte(e.Example), 0o666); err != nil {
			t.Fatal(err)
		}
		output, _ := exec.CommandContext(t.Context(), "assay", append(strings.Fields(e.Command), file)...).CombinedOutput()
		if !regexp.MustCompile(`^.*:\d+:\d+: (error|warning): .* \[` + string(e.Code) + `\]\n`).Match(output) {
			t.Errorf("the example of %s gives\n%s", e.Code, output)
		}
	}
}
