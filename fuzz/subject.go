package fuzz

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/ir"
)

const entry = "main"

// A subject is a valid program, with what it does when it is evaluated as written.
type subject struct {
	options assay.Options
	context *assay.Context
	module  *assay.Module
	// name is the file's, which tracebacks hold.
	name string
	// root is kept apart because Module.Op would have the module verified again.
	root *ir.Op
	// hasData is set if it has data, failures or pointers.
	hasData bool
	want    behaviour
	// second is nil until twin makes it.
	second *assay.Module
	// effects has those of each module that a property has asked about.
	effects map[*ir.Op]effectsByName
}

// A behaviour is all that can be seen of a call.
type behaviour struct {
	assay.Result
	function, output string
}

func (b behaviour) results() string {
	texts := make([]string, len(b.Values))
	for i, value := range b.Values {
		texts[i] = value.String()
		if float, ok := value.(*ir.FloatAttr); ok && float.Type().(*ir.FloatType).Format().IsNaN(float.Value()) {
			texts[i] = "a NaN" // routes may differ on its bits
		}
	}
	return strings.Join(texts, ", ")
}

func run(ctx context.Context, m *assay.Module, name string, limits assay.Limits, args ...ir.Attr) (behaviour, error) {
	var output strings.Builder
	result, err := m.Eval(ctx, name, assay.EvalOptions{Args: args, Output: &output, Limits: limits})
	return behaviour{result, name, output.String()}, err
}

// load checks the first property, which the others rely on: a program verifies and runs.
func (s *subject) load(ctx context.Context, name, text string) (err error) {
	s.name, s.context, s.effects = name, assay.New(s.options), map[*ir.Op]effectsByName{}
	if s.module, err = s.context.Parse(ctx, name, text); err != nil {
		return blame(err, invalid, "the program does not parse")
	}
	s.root = s.module.Op()
	if err := s.module.Verify(ctx); err != nil {
		return blame(err, invalid, "the program does not verify")
	}
	s.hasData = stages.Needed(s.context.IR(), s.root)
	s.want, err = run(ctx, s.module, entry, assay.Limits{})
	return blame(err, faulted, "the program does not run")
}

// twin returns the program in a second context, so that it is compiled anew. Only that context
// searches for certain faults, which the first would do again after every step.
func (s *subject) twin(ctx context.Context) (m *assay.Module, err error) {
	if s.second != nil {
		return s.second, nil
	}
	options := s.options
	options.NoFaultSearch = false
	if m, err = assay.New(options).Parse(ctx, s.name, s.module.Source()); err == nil {
		err = m.Verify(ctx)
	}
	if err == nil {
		s.second = m
	}
	return m, blame(err, invalid, "verifying with the search for faults")
}

// ops returns the definition of each op, or nil if the program did not parse.
func (s *subject) ops() (defs []*ir.OpDef) {
	if s.root == nil {
		return nil
	}
	for op := range s.root.Walk() {
		defs = append(defs, op.Def())
	}
	return defs
}

// keptBy checks that m, which is what became of the program after some step, is valid and behaves the same.
func (s *subject) keptBy(ctx context.Context, m *assay.Module, step string) error {
	if err := m.Verify(ctx); err != nil {
		return blame(err, invalid, "after "+step+", the program does not verify")
	}
	got, err := run(ctx, m, entry, s.plenty())
	if err != nil {
		return blame(err, wrongResult, "after "+step+", the program does not run")
	}
	if got.Heap.Leaked > s.want.Heap.Leaked {
		return failf(wrongResult, "after %s, the program leaks %d allocations", step, got.Heap.Leaked).because("a leak")
	}
	return s.want.compare(got, "after "+step)
}

// plenty is fuel for the program after any step. It is charged to ops as written, and a step may write far more of them.
func (s *subject) plenty() assay.Limits {
	const slack, growth = 1 << 20, 1 << 8
	fuel := new(slack + growth*s.want.Spent.Steps)
	return assay.Limits{Steps: fuel, Branches: fuel, Iterations: fuel}
}

func (b behaviour) compare(got behaviour, when string) error {
	// Attributes of two contexts are never equal, but their texts are.
	if !slices.Equal(got.Values, b.Values) && got.results() != b.results() {
		return failf(wrongResult, "@%s returns %s, but %s it returns %s", b.function, b.results(), when, got.results())
	}
	if got.output == b.output {
		return nil
	}
	want, have := strings.SplitAfter(b.output, "\n"), strings.SplitAfter(got.output, "\n")
	line := 0
	for want[line] == have[line] { // only the last of each lacks a newline, so this stops
		line++
	}
	return failf(wrongResult, "line %d of the output is %.200q, but %s it is %.200q", line+1, want[line], when, have[line])
}

func printed(ctx context.Context, m *assay.Module, generic bool) (string, error) {
	var text strings.Builder
	err := m.Format(ctx, &text, assay.FormatOptions{Generic: generic})
	return text.String(), blame(err, refused, "printing")
}

// errUnjudged says that a tool's output has something that Assay cannot evaluate.
var errUnjudged = errors.New("Assay cannot evaluate the output") //nolint:staticcheck // a proper name

func unjudged(cause error) error { return fmt.Errorf("%w: %s", errUnjudged, cause.Error()) }

// errUnchanged says that a transformation left a program as it was.
var errUnchanged = errors.New("nothing changed")
