package assay

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/google/pprof/profile"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
)

// A Profile gathers where the fuel of evaluations went, by function and line. Put
// one in [Options]. The zero value is empty, and several contexts may share it.
type Profile struct {
	mu     sync.Mutex
	stacks map[string]*profileStack
}

type profileStack struct {
	lines []profileLine // the innermost first
	spent Fuel
}

type profileLine struct {
	profileFunction
	line int
}

type profileFunction struct {
	name, file string
	start      int
}

func (p *Profile) add(sources *diag.Sources, samples []eval.Sample) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stacks == nil {
		p.stacks = map[string]*profileStack{}
	}
	for _, sample := range samples {
		lines := make([]profileLine, len(sample.Frames))
		for i, frame := range sample.Frames {
			start := sources.Position(frame.Function.Pos())
			lines[i] = profileLine{profileFunction{frame.Function.Describe(), start.File, start.Line}, sources.Position(frame.Op.Pos()).Line}
		}
		key := fmt.Sprintf("%#v", lines)
		if p.stacks[key] == nil {
			p.stacks[key] = &profileStack{lines: lines}
		}
		spent := &p.stacks[key].spent
		spent.Steps += sample.Spent.Steps
		spent.Branches += sample.Spent.Branches
		spent.Iterations += sample.Spent.Iterations
	}
}

// Write writes the profile in the format that go tool pprof reads.
func (p *Profile) Write(w io.Writer) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	out := &profile.Profile{DefaultSampleType: "steps"}
	for _, kind := range []string{"steps", "branches", "iterations"} {
		out.SampleType = append(out.SampleType, &profile.ValueType{Type: kind, Unit: "count"})
	}
	functions, locations := map[profileFunction]*profile.Function{}, map[profileLine]*profile.Location{}
	locate := func(at profileLine) *profile.Location {
		if functions[at.profileFunction] == nil {
			fn := &profile.Function{ID: uint64(len(functions) + 1), Name: at.name, Filename: at.file, StartLine: int64(at.start)}
			functions[at.profileFunction], out.Function = fn, append(out.Function, fn)
		}
		if locations[at] == nil {
			location := &profile.Location{ID: uint64(len(locations) + 1), Line: []profile.Line{{Function: functions[at.profileFunction], Line: int64(at.line)}}}
			locations[at], out.Location = location, append(out.Location, location)
		}
		return locations[at]
	}
	for _, key := range slices.Sorted(maps.Keys(p.stacks)) {
		stack := p.stacks[key]
		sample := &profile.Sample{Value: []int64{int64(stack.spent.Steps), int64(stack.spent.Branches), int64(stack.spent.Iterations)}}
		for _, line := range stack.lines {
			sample.Location = append(sample.Location, locate(line))
		}
		out.Sample = append(out.Sample, sample)
	}
	return out.Write(w)
}
