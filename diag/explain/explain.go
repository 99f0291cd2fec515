// Package explain says what each diagnostic code means, with an example.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
)

// An Explanation describes one code.
type Explanation struct {
	Code    diag.Code
	Summary string
	// Detail gives the causes and the way out, wrapped for a terminal.
	Detail string
	// Command is the arguments with which assay gives Code as its first error for Example.
	Command string
	Example string
	// Extension is that of a file that holds Example, if not ".mlir".
	Extension string
}

// All returns every explanation, with related codes together.
func All() []Explanation {
	return slices.Concat(input, bundles, ownership, failures, overloads, compileTime, undefinedBehaviour, limits)
}

// Lookup returns the explanation of a code.
func Lookup(code diag.Code) (Explanation, bool) {
	for _, e := range All() {
		if e.Code == code {
			return e, true
		}
	}
	return Explanation{}, false
}

// String lays the explanation out for a terminal.
func (e Explanation) String() string {
	const indent = "\n    "
	return fmt.Sprintf("%s: %s\n\n%s\n\n'assay %s' reports it for:\n%s%s\n",
		e.Code, e.Summary, e.Detail, e.Command, indent, strings.ReplaceAll(e.Example, "\n", indent))
}
