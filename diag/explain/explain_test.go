package explain

import (
	"os"
	"regexp"
	"testing"

	"github.com/assay/assay/diag"
)

// The examples are run by the tests of cmd/assay.
func TestEveryCodeIsExplainedOnce(t *testing.T) {
	source, err := os.ReadFile("../code.go")
	if err != nil {
		t.Fatal(err)
	}
	codes := regexp.MustCompile(`Code\s*= "(.*)"`).FindAllSubmatch(source, -1)
	for _, code := range codes {
		if e, ok := Lookup(diag.Code(code[1])); !ok || e.Summary == "" || e.Detail == "" || e.Example == "" {
			t.Errorf("%s has no whole explanation", code[1])
		}
	}
	if len(All()) != len(codes) {
		t.Errorf("there are %d explanations for %d codes", len(All()), len(codes))
	}
}
