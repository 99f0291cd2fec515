package fuzz

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/assay/assay/ir"
)

// A ledger turns trials into a report. It takes them in order, so findings do not depend on scheduling.
type ledger struct {
	*Campaign
	checker  *checker
	report   *Report
	deadline time.Time
	unjudged error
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

func (l *ledger) end(err error) (*Report, error) {
	if r := l.report; err == nil && r.Unjudged > 0 && r.Unjudged == r.Programs+r.Replayed {
		err = fmt.Errorf("nothing was tested: %w", l.unjudged)
	}
	return l.report, err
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
		l.unjudged = t.unjudged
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
		Known: slices.ContainsFunc(l.Known, func(s Signature) bool { return s.Covers(signature) }),
	}
	l.report.Findings = append(l.report.Findings, finding)
	if l.Folder != "" && !finding.Replayed && !finding.Known {
		err = errors.Join(err, l.save(finding, t.mistake))
	}
	l.tell()
	return finding, err
}

func (l *ledger) covering(signature Signature) *Finding {
	known := slices.ContainsFunc(l.Known, func(s Signature) bool { return s.Covers(signature) })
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
		if t, f, err = l.checker.regenerate(ctx, l.Config, t, f); err != nil || t.mistake != nil || f.kind != crashed {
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
