package dialect_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/syntax"
)

func TestEveryOpIsDocumentedAndHasASoundFormat(t *testing.T) {
	for _, def := range dialect.Standard().Ops() {
		if def.Doc == "" || strings.Contains(def.Doc, "\n") {
			t.Errorf("%s needs a one-line Doc", def.Name)
		}
		if err := syntax.CheckFormat(def); err != nil {
			t.Error(err)
		}
	}
}

func TestInvalidOps(t *testing.T) { irtest.CheckErrors(t, "testdata/invalid/*.mlir") }

// The valid files are written just as they print.
const valid = "testdata/valid/*.mlir"

func TestRoundTrips(t *testing.T) {
	irtest.Each(t, valid, func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		if custom := irtest.Print(t, c, module); custom != text {
			t.Errorf("printed as:\n%s", custom)
		}
		c, module = irtest.Parse(t, irtest.PrintGeneric(t, c, module))
		if custom := irtest.Print(t, c, module); custom != text {
			t.Errorf("by way of the generic form, printed as:\n%s", custom)
		}
	})
}

func TestMLIRReadsBothFormsAlike(t *testing.T) {
	tool := irtest.Tool(t, "mlir-opt-22")
	irtest.Each(t, valid, func(t *testing.T, text string) {
		read := func(text string) string {
			command := exec.CommandContext(t.Context(), tool, "--allow-unregistered-dialect", "--mlir-print-op-generic")
			command.Stdin = strings.NewReader(text)
			output, err := command.CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			return string(output)
		}
		c, module := irtest.Parse(t, text)
		if got, want := read(irtest.PrintGeneric(t, c, module)), read(text); got != want {
			t.Errorf("from the generic form, MLIR reads:\n%s\nbut from the custom form:\n%s", got, want)
		}
	})
}
