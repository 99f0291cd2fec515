package eval_test

import (
	"errors"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// outcome is all that the reference and the machine must agree on.
type outcome struct {
	results string
	fault   diag.Code
	at      diag.Pos
	spent   eval.Fuel
}

func walk(c *ir.Context, module *ir.Op, limits eval.Fuel) outcome {
	r := reference{limits: limits}
	entry := r.symbols.In(module, "f0")
	results := r.call(entry, entry, nil)
	if r.fault != nil {
		return outcome{fault: r.fault.Code, at: r.fault.Pos, spent: r.spent}
	}
	attrs := make([]ir.Attr, len(results))
	for i, result := range results {
		attrs[i] = c.NumberAttr(entry.Region(0).Last().Last().Operand(i).Type(), result.number)
	}
	return outcome{results: fmt.Sprint(attrs), spent: r.spent}
}

func execute(t *rapid.T, p *eval.Program, limits eval.Fuel) outcome {
	result, err := p.Call(t.Context(), "f0", nil, eval.Options{Limits: &limits})
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return outcome{fault: fault.Code, at: fault.Pos, spent: result.Spent}
	} else if err != nil {
		t.Fatal(err)
	}
	return outcome{results: fmt.Sprint(result.Values), spent: result.Spent}
}

func TestBothFormsAgreeWithAWalkOfTheIR(t *testing.T) {
	irtest.Seed(t)
	rapid.Check(t, func(rt *rapid.T) {
		const programs = 10
		first := rapid.Uint64().Draw(rt, "seed")
		share := rapid.Uint64Range(0, 100).Draw(rt, "share")
		for i := range uint64(programs) {
			agree(t, rt, generate(first*programs+i), share)
		}
	})
}

// agree runs a program with ample fuel, with just enough, and with each quota too small.
func agree(t *testing.T, rt *rapid.T, text string, share uint64) {
	t.Helper()
	c, module := irtest.Parse(t, text)
	tuned, plain := eval.NewProgram(c, module), eval.NewProgram(c, module)
	plain.UseStepsOnly()
	check := func(limits eval.Fuel) eval.Fuel {
		want, bySteps, got := walk(c, module, limits), execute(rt, plain, limits), execute(rt, tuned, limits)
		want.spent.Memory = bySteps.spent.Memory
		if bySteps != want || got != want {
			rt.Fatalf("%s\nunder %+v\nwalk:         %+v\nsteps:        %+v\ninstructions: %+v", text, limits, want, bySteps, got)
		}
		return got.spent
	}
	ample := eval.Fuel{Steps: 2000, Branches: 200, Iterations: 60, Depth: 6, Memory: 1 << 20}
	spent := check(ample)
	exact := spent
	exact.Memory = ample.Memory
	check(exact)
	for _, quota := range []func(*eval.Fuel) *uint64{
		func(f *eval.Fuel) *uint64 { return &f.Steps },
		func(f *eval.Fuel) *uint64 { return &f.Branches },
		func(f *eval.Fuel) *uint64 { return &f.Iterations },
		func(f *eval.Fuel) *uint64 { return &f.Depth },
	} {
		limits := ample
		*quota(&limits) = *quota(&spent) * share / 101
		check(limits)
	}
}
