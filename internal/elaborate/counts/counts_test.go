package counts_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/counts"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

func copiesIn(fn *ir.Op) string {
	copies := 0
	for op := range fn.Walk() {
		if op.Def() == own.Copy && own.IsHandle(op.Result(0)) {
			copies++
		}
	}
	return strconv.Itoa(copies)
}

func parametersOf(fn *ir.Op) string {
	var kinds []string
	for _, t := range function.Type(fn).Inputs() {
		kinds = append(kinds, [...]string{own.None: "plain", own.Owner: "owner", own.Ref: "ref", own.Mut: "mut"}[own.KindOf(t)])
	}
	return strings.Join(kinds, " ")
}

func TestCopiesAndBorrowedParameters(t *testing.T) {
	irtest.Each(t, "testdata/*.mlir", func(t *testing.T, text string) {
		c, module := irtest.Parse(t, text)
		if err := counts.Run(t.Context(), c, module, false); err != nil {
			t.Fatal(err)
		}
		irtest.Verify(t, c, module)
		if err := handles.Check(t.Context(), c, module); err != nil {
			t.Fatal(irtest.Describe(c, err))
		}
		functions := function.All(module)
		for kind, find := range map[string]func(*ir.Op) string{"copies": copiesIn, "takes": parametersOf} {
			for _, mark := range irtest.Marks(text, kind) {
				fn := functions[slices.IndexFunc(functions, func(fn *ir.Op) bool { return c.Sources().Position(fn.Pos()).Line == mark.Line })]
				if got := find(fn); got != mark.Value {
					t.Errorf("%s: %s, want %s, in\n%s", kind, got, mark.Value, irtest.Print(t, c, fn))
				}
			}
		}
	})
}
