package assay

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/google/pprof/profile"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
)

// A Profile gathers where the fuel of evaluations went, by function and line. Put
// one in [Options]. The zero value is empty, and several contexts may share it.
type Profile struct {
	mu     sync.Mutex
	stacks map[string]*Stack
}

// A Stack is the steps, branches and iterations that were spent on one line, under one chain of calls.
type Stack struct {
	// Frames has the innermost first.
	Frames []Frame
	Spent  Fuel
}

// A Frame is a line of a function.
type Frame struct {
	// Function starts at line Start of File.
	Function, File string
	Start, Line    int
}

func (p *Profile) add(sources *diag.Sources, samples []eval.Sample) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stacks == nil {
		p.stacks = map[string]*Stack{}
	}
	// A recursive program has many thousands of stacks, over a few ops.
	type keyed struct {
		Frame
		key string
	}
	known := map[[2]*ir.Op]keyed{}
	for _, sample := range samples {
		lines, keys := make([]Frame, len(sample.Frames)), make([]string, len(sample.Frames))
		for i, frame := range sample.Frames {
			ops := [2]*ir.Op{frame.Function, frame.Op}
			at, ok := known[ops]
			if !ok {
				start := sources.Position(frame.Function.Pos())
				at.Frame = Frame{frame.Function.Describe(), start.File, start.Line, sources.Position(frame.Op.Pos()).Line}
				at.key = fmt.Sprintf("%q %q %d %d;", at.Function, at.File, at.Start, at.Line)
				known[ops] = at
			}
			lines[i], keys[i] = at.Frame, at.key
		}
		key := strings.Join(keys, "")
		if p.stacks[key] == nil {
			p.stacks[key] = &Stack{Frames: lines}
		}
		spent := &p.stacks[key].Spent
		spent.Steps += sample.Spent.Steps
		spent.Branches += sample.Spent.Branches
		spent.Iterations += sample.Spent.Iterations
	}
}

// Stacks returns what has been gathered, in an order that is the same on every run.
func (p *Profile) Stacks() []Stack {
	p.mu.Lock()
	defer p.mu.Unlock()
	var stacks []Stack
	for _, key := range slices.Sorted(maps.Keys(p.stacks)) {
		stacks = append(stacks, Stack{slices.Clone(p.stacks[key].Frames), p.stacks[key].Spent})
	}
	return stacks
}

// Write writes the profile in the format that go tool pprof reads.
func (p *Profile) Write(w io.Writer) error {
	out := &profile.Profile{DefaultSampleType: "steps"}
	for _, kind := range []string{"steps", "branches", "iterations"} {
		out.SampleType = append(out.SampleType, &profile.ValueType{Type: kind, Unit: "count"})
	}
	functions, locations := map[Frame]*profile.Function{}, map[Frame]*profile.Location{}
	locate := func(at Frame) *profile.Location {
		whole := Frame{Function: at.Function, File: at.File, Start: at.Start}
		if functions[whole] == nil {
			fn := &profile.Function{ID: uint64(len(functions) + 1), Name: at.Function, Filename: at.File, StartLine: int64(at.Start)}
			functions[whole], out.Function = fn, append(out.Function, fn)
		}
		if locations[at] == nil {
			location := &profile.Location{ID: uint64(len(locations) + 1), Line: []profile.Line{{Function: functions[whole], Line: int64(at.Line)}}}
			locations[at], out.Location = location, append(out.Location, location)
		}
		return locations[at]
	}
	for _, stack := range p.Stacks() {
		sample := &profile.Sample{Value: []int64{int64(stack.Spent.Steps), int64(stack.Spent.Branches), int64(stack.Spent.Iterations)}}
		for _, line := range stack.Frames {
			sample.Location = append(sample.Location, locate(line))
		}
		out.Sample = append(out.Sample, sample)
	}
	return out.Write(w)
}
