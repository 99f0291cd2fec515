package assay_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"testing"

	"github.com/google/pprof/profile"

	"github.com/assay/assay"
)

const profiled = `func.func private @twice(%x: i64) -> i64 {
  %r = arith.addi %x, %x : i64
  return %r : i64
}
func.func @main(%n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %i = %c0 to %n step %c1 : i64 {
    %r = func.call @twice(%i) : (i64) -> i64
    scf.yield
  }
  return
}`

// profileOf returns the steps of each stack, and the profile's bytes.
func profileOf(t *testing.T, trips string) (map[string]int64, []byte) {
	var gathered assay.Profile
	var heard []assay.Progress
	c := assay.New(assay.Options{Profile: &gathered, Progress: func(p assay.Progress) { heard = append(heard, p) }})
	m, err := c.Parse(t.Context(), "p.mlir", profiled)
	if err != nil {
		t.Fatal(err)
	}
	args, _ := m.ParseArgs(t.Context(), "main", trips)
	result, err := m.Eval(t.Context(), "main", assay.EvalOptions{Args: args})
	var file bytes.Buffer
	if err != nil || gathered.Write(&file) != nil {
		t.Fatal(err)
	}
	if last := heard[len(heard)-1]; !last.Done || last.Spent != result.Spent || last.What != "@main" {
		t.Errorf("the last progress is %+v, for %+v", last, result.Spent)
	}
	parsed, err := profile.ParseData(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	steps, total := map[string]int64{}, assay.Fuel{Depth: result.Spent.Depth, Memory: result.Spent.Memory}
	for _, sample := range parsed.Sample {
		stack := ""
		for _, location := range sample.Location {
			stack += fmt.Sprintf("%s:%d ", location.Line[0].Function.Name, location.Line[0].Line)
		}
		steps[stack] += sample.Value[0]
		total.Steps += uint64(sample.Value[0])
		total.Iterations += uint64(sample.Value[2])
	}
	if total != result.Spent {
		t.Errorf("the profile adds up to %+v, want %+v", total, result.Spent)
	}
	return steps, file.Bytes()
}

func TestAShortRunHasAnExactProfile(t *testing.T) {
	got, _ := profileOf(t, "100")
	want := map[string]int64{
		"@main:6 ": 1, "@main:7 ": 1, "@main:8 ": 1, "@main:9 ": 100, "@main:10 ": 100, "@main:12 ": 1,
		"@twice:2 @main:9 ": 100, "@twice:3 @main:9 ": 100,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestALongRunHasAFairAndRepeatableProfile(t *testing.T) {
	const trips = 1_000_000
	got, first := profileOf(t, fmt.Sprint(trips))
	for _, stack := range []string{"@main:9 ", "@main:10 ", "@twice:2 @main:9 ", "@twice:3 @main:9 "} {
		if math.Abs(float64(got[stack])/trips-1) > 0.1 {
			t.Errorf("%s has %d steps, want about %d", stack, got[stack], trips)
		}
	}
	if _, second := profileOf(t, fmt.Sprint(trips)); !bytes.Equal(first, second) {
		t.Error("two runs gave different profiles")
	}
}
