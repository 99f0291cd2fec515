package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"
)

// What a [Campaign] does unless it says otherwise.
const (
	DefaultCount       = 1000
	DefaultTimeout     = 10 * time.Second
	DefaultMaxFailures = 20
)

// A Campaign checks generated programs against properties. The zero value checks Assay itself.
//
// A program must verify without a warning, run, and read back as it is printed. It must spend
// exactly its fuel, and stay within what the abstract interpreter infers. Folding, which is
// idempotent, and each stage of lowering must leave it valid and keep its results and output, and add no effect.
// With each program comes a small one in which a planted mistake must be found.
type Campaign struct {
	// Config says which programs to generate. Its Registry brings your dialects under test.
	Config Config
	// Seed chooses the programs. The first is that of Programs(Config).Example(Seed).
	Seed uint64
	// Count and Time end the campaign, whichever comes first. Zero is no limit; if both are, Count is [DefaultCount].
	Count int
	Time  time.Duration
	// MaxFailures ends it once so many programs have failed in ways that are not Known. Zero means [DefaultMaxFailures].
	MaxFailures int
	// Jobs is how many programs are checked at once, which changes no finding. Zero means one for each core.
	Jobs int

	// Transformations, if any, are checked in place of Assay's own properties. One that changes no program is an error.
	Transformations []Transformation
	// Against, if set, is a line of sh that reads MLIR and writes MLIR, as "mlir-opt --cse" does.
	// It is checked as a transformation is. Most such tools need Config.Upstream.
	Against string
	// Native also compiles each program, as written at -O0 and folded at -O2.
	Native bool
	// Clang is the compiler to run. Empty means clang, or else the newest clang-N, on PATH.
	Clang string
	// Timeout is the most that one property may take on one program.
	// Zero means [DefaultTimeout], and as much again for each 256 KiB of the program.
	Timeout time.Duration

	// Known lists findings that fail nothing, with those that they cover.
	Known []Signature
	// Folder, if set, is where findings are saved. The cases in it are checked first.
	Folder string
	// Replay, if not nil, gives the command that checks a saved case, to be written into it.
	Replay func(path string) string
	// Progress, if not nil, is given the report so far after each few programs, and each new finding.
	// It is called on the goroutine that called Run.
	Progress func(*Report)
}

// A Report is the outcome of a campaign.
type Report struct {
	// Programs counts the generated programs that were checked, and Replayed the saved cases.
	Programs, Replayed int
	// Unjudged counts those for which the tool wrote something that Assay cannot evaluate, and WhyUnjudged tells of the first.
	Unjudged    int
	WhyUnjudged error
	// Failures counts those that failed in a way that is not known.
	Failures int
	// Findings are distinct, and in the order of the programs that first showed them.
	Findings []*Finding
	// Coverage has each op that may be generated, and how often it was.
	Coverage map[string]int
	// Omitted names each op of your own that cannot be generated, with the reason.
	Omitted []string
}

// Err returns the findings that are not known, or nil if there are none.
func (r *Report) Err() error {
	var errs []error
	for _, f := range r.Findings {
		if !f.Known {
			errs = append(errs, f)
		}
	}
	return errors.Join(errs...)
}

// Test runs the campaign, and fails the test with each finding that is not known.
func (c Campaign) Test(tb testing.TB) {
	tb.Helper()
	report, err := c.Run(tb.Context())
	for _, op := range report.Omitted {
		tb.Log("not generated:", op)
	}
	if err = errors.Join(report.Err(), err); err != nil {
		tb.Error(err)
	}
}

// Run checks the saved cases and then generated programs. A finding is no error: an error
// says that the campaign could not be carried out, and the report then has what was done.
func (c Campaign) Run(ctx context.Context) (*Report, error) {
	l, err := c.begin(ctx)
	if err != nil {
		return l.report, err
	}
	saved, err := savedCases(c.Folder)
	if err == nil {
		err = l.replay(ctx, saved, c.Config.Exclude)
	}
	if err == nil {
		err = l.generate(ctx)
	}
	return l.end(err)
}

// RunFiles checks only the given files, without shrinking them. Each is a saved case, or
// any other module whose public @main takes no arguments and has no undefined behaviour.
func (c Campaign) RunFiles(ctx context.Context, paths ...string) (*Report, error) {
	l, err := c.begin(ctx)
	if err != nil {
		return l.report, err
	}
	return l.end(l.replay(ctx, paths, nil))
}

// begin returns a ledger even with an error.
func (c *Campaign) begin(ctx context.Context) (*ledger, error) {
	l := &ledger{Campaign: c, report: &Report{Coverage: map[string]int{}}, unchanged: map[string]int{}}
	if c.Count < 0 || c.Time < 0 || c.MaxFailures < 0 || c.Jobs < 0 || c.Timeout < 0 {
		return l, errors.New("a count, a time or a number of jobs is negative")
	}
	if c.Time > 0 {
		l.deadline = time.Now().Add(c.Time)
		c.Count = cmp.Or(c.Count, math.MaxInt)
	}
	c.Count, c.MaxFailures = cmp.Or(c.Count, DefaultCount), cmp.Or(c.MaxFailures, DefaultMaxFailures)
	c.Config.Ops = cmp.Or(c.Config.Ops, DefaultOps)
	if i := slices.IndexFunc(c.Known, func(s Signature) bool { return !s.Valid() }); i >= 0 {
		return l, fmt.Errorf("the known finding %q is no signature, such as \"against/result: arith.remsi\"", c.Known[i])
	}
	var err error
	if l.generator, err = c.Config.generator(); err != nil {
		return l, err
	}
	if l.checker, err = c.newChecker(); err != nil {
		return l, err
	}
	return l, l.checker.checkTools(ctx)
}
