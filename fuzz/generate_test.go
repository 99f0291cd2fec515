package fuzz_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/fuzz"
	"github.com/assay/assay/internal/irtest"
)

func TestAMistakeSaysWhereItIsFound(t *testing.T) {
	irtest.Seed(t)
	mistakes := fuzz.Mistakes(fuzz.Config{Ops: 20})
	rapid.Check(t, func(rt *rapid.T) {
		mistake, phase := mistakes.Draw(rt, "mistake"), fuzz.PhaseParse
		m, err := assay.New(assay.Options{}).Parse(t.Context(), "mistake.mlir", mistake.Text)
		if err == nil {
			phase, err = fuzz.PhaseVerify, m.Verify(t.Context())
		}
		if err == nil {
			phase = fuzz.PhaseEval
			_, err = m.Eval(t.Context(), "main", assay.EvalOptions{})
		}
		found, ok := errors.AsType[*assay.Error](err)
		if !ok || phase != mistake.Phase {
			rt.Fatalf("%s gives %v", phase, err)
		}
		for _, d := range found.Diagnostics {
			if d.Severity == diag.Error && (d.Code != mistake.Code || found.Sources.Position(d.Pos).Line != mistake.Line) {
				rt.Fatalf("%s gives %v", phase, err)
			}
		}
	})
}
