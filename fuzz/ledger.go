package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/assay/assay/fuzz/internal/gen"
	"github.com/assay/assay/ir"
)

// A ledger turns trials into a report. It takes them in order, so findings do not depend on scheduling.
type ledger struct {
	*Campaign
	generator *gen.Generator
	checker   *checker
	report    *Report
	deadline  time.Time
	// busy is shared by the workers, and taken whole to have the machine to one program.
	busy sync.RWMutex
	// untested counts the generated programs that were not judged.
	untested int
	// unchanged counts the programs that each transformation left alone.
	unchanged map[string]int
}

// survey enters which ops can be generated.
func (l *ledger) survey() error {
	g := l.generator
	for _, name := range g.Vocabulary() {
		l.report.Coverage[name] = 0
	}
	if l.report.Omitted = g.Omitted(); l.checksAssay() && len(l.report.Omitted) > 0 && !g.HasCustomOps() {
		return fmt.Errorf("nothing was tested, since none of your ops can be generated: %s", strings.Join(l.report.Omitted, "; "))
	}
	return nil
}

func (l *ledger) isOver() bool {
	late := !l.deadline.IsZero() && l.report.Programs > 0 && time.Now().After(l.deadline)
	return late || l.report.Failures >= l.MaxFailures
}

func (l *ledger) tell() {
	if l.Progress != nil {
		l.Progress(l.report)
	}
}

// end refuses to pass a campaign that could not have failed.
func (l *ledger) end(err error) (*Report, error) {
	r := l.report
	if err != nil || r.Failures > 0 {
		return r, err
	}
	if r.Programs > 0 && l.untested == r.Programs || r.Programs == 0 && r.Replayed > 0 && r.Unjudged == r.Replayed {
		return r, fmt.Errorf("nothing was tested: %w", r.WhyUnjudged)
	}
	for _, t := range l.Transformations {
		if r.Programs > 0 && l.unchanged[t.Name] == r.Programs+r.Replayed {
			return r, fmt.Errorf("nothing was tested: %s changed none of the %d programs", t.Name, r.Programs)
		}
	}
	return r, nil
}

// replay checks files, but leaves out those that have an excluded op.
func (l *ledger) replay(ctx context.Context, paths, excluded []string) error {
	for paths := range slices.Chunk(paths, l.batchSize()) {
		trials := make([]*trial, len(paths))
		for i, path := range paths {
			var err error
			if trials[i], err = readCase(path); err != nil {
				return err
			}
		}
		if err := l.checker.tryAll(ctx, trials); err != nil {
			return err
		}
		for _, t := range trials {
			if t.hasAny(excluded) {
				continue
			}
			if err := l.enter(ctx, t); err != nil {
				return err
			}
		}
		l.tell()
	}
	return nil
}

func (l *ledger) enter(ctx context.Context, t *trial) error {
	if slices.ContainsFunc(t.failures, l.isNewTimeout) {
		l.busy.Lock()
		defer l.busy.Unlock()
		// Other jobs may be all that made it slow.
		t.failures, t.unjudged, t.unchanged = nil, nil, nil
		if err := l.checker.tryAll(ctx, []*trial{t}); err != nil {
			return err
		}
	}
	r := l.report
	if t.path != "" {
		r.Replayed++
	} else if t.mistake == nil {
		r.Programs++
		for _, def := range t.ops {
			if n, counted := r.Coverage[def.Name]; counted {
				r.Coverage[def.Name] = n + 1
			}
		}
	}
	if t.unjudged != nil {
		r.Unjudged++
		if r.WhyUnjudged = cmp.Or(r.WhyUnjudged, t.unjudged); t.path == "" {
			l.untested++
		}
	}
	for _, name := range t.unchanged {
		l.unchanged[name]++
	}
	failed := false
	for _, f := range t.failures {
		finding, err := l.file(ctx, t, f)
		if err != nil {
			return err
		}
		failed = failed || !finding.Known
	}
	if failed {
		r.Failures++
	}
	return nil
}

func (l *ledger) isNewTimeout(f *failure) bool {
	return f.kind == timedOut && l.covering(f.sign(nil)) == nil
}

// file returns the finding that a failure is one more case of, or else makes and saves one.
func (l *ledger) file(ctx context.Context, t *trial, f *failure) (*Finding, error) {
	var err error
	if t.path == "" && (f.clue == "" || l.covering(f.sign(nil)) == nil) {
		if t, f, err = l.shrink(ctx, t, f); err != nil && !errors.Is(err, context.Canceled) {
			return nil, err
		}
	}
	signature := f.sign(t.ops)
	finding := l.covering(signature)
	if finding != nil {
		finding.Programs++
		return finding, err
	}
	finding = &Finding{
		Signature: signature, Detail: f.detail, Text: t.text, Ops: max(len(t.ops)-1, 0), Programs: 1,
		Seed: t.seed, Replayed: t.path != "", Path: t.path,
		Known: l.isKnown(signature),
	}
	l.report.Findings = append(l.report.Findings, finding)
	if l.Folder != "" && !finding.Replayed && !finding.Known {
		err = errors.Join(err, l.save(finding, t.mistake))
	}
	l.tell()
	return finding, err
}

func (l *ledger) isKnown(signature Signature) bool {
	return slices.ContainsFunc(l.Known, func(s Signature) bool { return s.Covers(signature) })
}

func (l *ledger) covering(signature Signature) *Finding {
	known := l.isKnown(signature)
	for _, finding := range l.report.Findings {
		if finding.Known == known && finding.Signature.Covers(signature) {
			return finding
		}
	}
	return nil
}

func (l *ledger) shrink(ctx context.Context, t *trial, f *failure) (*trial, *failure, error) {
	if f.isGenerators() {
		var err error
		// A crash is a bug on any valid program, so edits may go on from there.
		if t, f, err = l.checker.regenerate(ctx, l.generator, t, f); err != nil || t.mistake != nil || f.kind != crashed {
			return t, f, err
		}
	}
	return l.checker.shrink(ctx, t, f, l.Config.Exclude)
}

// hasAny reports whether the program has one of the named ops, or an op of a named dialect.
func (t *trial) hasAny(names []string) bool {
	return slices.ContainsFunc(t.ops, func(def *ir.OpDef) bool {
		return slices.ContainsFunc(names, func(name string) bool { return name == def.Name || strings.TrimSuffix(name, ".*") == def.Dialect() })
	})
}
