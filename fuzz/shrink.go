package fuzz

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/assay/assay/fuzz/internal/gen"
	"github.com/assay/assay/internal/reduce"
)

// A hang is shrunk with a part of the timeout, and for as long as a few whole ones take.
const (
	timeoutParts = 10
	mostTimeouts = 8
)

var errEnough = errors.New("shrunk enough")

// shrink returns the smallest program that it finds to fail as t does, and its failure.
// After an error they are the smallest so far.
func (k *checker) shrink(ctx context.Context, t *trial, f *failure, excluded []string) (*trial, *failure, error) {
	var properties []property
	if p := k.property(f.property); p.check != nil {
		properties = []property{p}
	}
	// An edit may leave a loop that never ends, which must not take long to tell.
	quick, portable := *k, false
	if s, err := k.try(ctx, &trial{text: t.text}); err != nil {
		return t, f, err
	} else if s != nil {
		quick.options.Limits.Steps = new(1<<16 + 2*s.want.Spent.Steps)
		portable = len(properties) > 0 && properties[0].foreign && s.isPortable(ctx)
	}
	if f.kind == timedOut {
		quick.timeout /= timeoutParts
	}
	original, waited := t, time.Duration(0)
	test := func(ctx context.Context, text string) (bool, error) {
		if waited/mostTimeouts >= k.timeout {
			return false, errEnough
		}
		candidate := &trial{text: text, seed: t.seed}
		s, err := quick.try(ctx, candidate, properties...)
		if err != nil || len(candidate.failures) == 0 || candidate.hasAny(excluded) {
			return false, err
		}
		got := candidate.failures[0]
		if got.kind == timedOut {
			waited += quick.timeFor(text)
		}
		if !f.resembles(got) || portable && !s.isPortable(ctx) {
			return false, nil
		}
		if t = candidate; f.kind != timedOut {
			f = got
		}
		return true, nil
	}
	_, err := reduce.Text(ctx, quick.options, t.text, test)
	if errors.Is(err, errEnough) || errors.Is(err, reduce.ErrNotReproduced) {
		err = nil
	}
	if f.kind == timedOut && err == nil {
		// What is only slow must not pass for the hang.
		again := &trial{text: t.text}
		if _, err = k.try(ctx, again, properties...); !slices.ContainsFunc(again.failures, f.resembles) {
			t = original
		}
	}
	return t, f, err
}

// isGenerators reports whether the failure is that a program is not what its generator
// promised. No edit can shrink that: most would break the promise in earnest.
func (f *failure) isGenerators() bool {
	return slices.Contains([]string{validProperty, mistakeProperty, "warnings"}, f.property)
}

// regenerate looks among ever larger generated programs for a small one that fails as t does.
func (k *checker) regenerate(ctx context.Context, g *gen.Generator, t *trial, f *failure) (*trial, *failure, error) {
	const triesForEachSize = 200
	for ops := 4; ops < g.Ops; ops *= 2 {
		source := source{t.seed, programs(g.Sized(ops)), mistakes(g.Sized(ops))}
		for i := range triesForEachSize {
			candidate := source.program(i)
			if t.mistake != nil {
				candidate = source.mistake(i)
			}
			if _, err := k.try(ctx, candidate, ownProperties()[0]); err != nil {
				return t, f, err
			}
			if i := slices.IndexFunc(candidate.failures, f.resembles); i >= 0 && len(candidate.text) < len(t.text) {
				candidate.seed = t.seed
				return candidate, candidate.failures[i], nil
			}
		}
	}
	return t, f, nil
}
