package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/clang"
	"github.com/assay/assay/ir"
)

// A checker holds programs to a campaign's properties.
type checker struct {
	options assay.Options
	timeout time.Duration
	// stretches is set if the timeout is the default, which grows with the program.
	stretches  bool
	properties []property
	routes     []route
}

// mostSteps is far more than a generated program needs.
const mostSteps = 1 << 26

func (c *Campaign) newChecker() (*checker, error) {
	k := &checker{
		options: assay.Options{Target: c.Config.Target, Registry: c.Config.Registry, NoFaultSearch: true, Limits: assay.Limits{Steps: new(uint64(mostSteps))}},
		timeout: cmp.Or(c.Timeout, DefaultTimeout), stretches: c.Timeout == 0,
	}
	if c.checksAssay() {
		k.properties = ownProperties()
	} else if c.Against != "" {
		k.properties = []property{{name: againstProperty, check: tool(c.Against).check, foreign: true}}
	}
	for _, t := range c.Transformations {
		taken := t.Name == validProperty || t.Name == mistakeProperty || k.property(t.Name).check != nil
		if t.Apply == nil || taken || !Signature(t.Name+"/result:").Valid() {
			return nil, fmt.Errorf("the transformation %q needs an Apply, and a name of one word that no other property has", t.Name)
		}
		k.properties = append(k.properties, property{name: t.Name, check: t.check})
	}
	if c.Native {
		path, err := clang.Find(c.Clang)
		if err != nil {
			return nil, err
		}
		k.routes = []route{{path, "-O0", false, k.timeFor}, {path, "-O2", true, k.timeFor}}
	}
	return k, nil
}

// checksAssay is false if the campaign is about someone else's pass, which Assay's own bugs must not fail.
func (c *Campaign) checksAssay() bool { return c.Against == "" && len(c.Transformations) == 0 }

// timeFor returns the most that one property may take on a program.
func (k *checker) timeFor(text string) time.Duration {
	if k.stretches {
		return stretched(k.timeout, text)
	}
	return k.timeout
}

func stretched(timeout time.Duration, text string) time.Duration {
	const bytesForEach = 256 << 10
	return timeout * time.Duration(1+len(text)/bytesForEach)
}

// all returns the properties with those of the routes.
func (k *checker) all() []property {
	all := slices.Clone(k.properties)
	for _, r := range k.routes {
		all = append(all, r.property())
	}
	return all
}

func (k *checker) property(name string) property {
	for _, p := range k.all() {
		if p.name == name {
			return p
		}
	}
	return property{}
}

// A trial is one program on its way through the properties.
type trial struct {
	text string
	// mistake, if not nil, is what text has wrong with it.
	mistake *Mistake
	seed    uint64
	path    string // of a saved case

	ops []*ir.OpDef
	// failures has one for each property that does not hold.
	failures []*failure
	// unjudged is why a tool's output could not be checked, or nil.
	unjudged error
	// unchanged names the transformations that did nothing.
	unchanged []string
}

// record takes note of a property's verdict, and returns it only if it must end the campaign.
func (t *trial) record(property string, verdict error) error {
	switch f, failed := errors.AsType[*failure](verdict); {
	case failed:
		f.property = property
		t.failures = append(t.failures, f)
	case errors.Is(verdict, errUnjudged):
		t.unjudged = verdict
	case errors.Is(verdict, errUnchanged):
		t.unchanged = append(t.unchanged, property)
	default:
		return verdict
	}
	return nil
}

// try checks some properties. It returns the program if that is valid.
func (k *checker) try(ctx context.Context, t *trial, properties ...property) (*subject, error) {
	if t.mistake != nil {
		return nil, t.record(mistakeProperty, within(ctx, k.timeFor(t.text), func(ctx context.Context) error { return t.mistake.isFound(ctx, k.options) }))
	}
	s := &subject{options: k.options}
	// A short timeout is meant for the tool, and must not fail its input.
	verdict := within(ctx, max(k.timeout, stretched(DefaultTimeout, t.text)), func(ctx context.Context) error { return s.load(ctx, cmp.Or(t.path, "program.mlir"), t.text) })
	if t.ops = s.ops(); verdict != nil {
		return nil, t.record(validProperty, verdict)
	}
	for _, p := range properties {
		if err := k.hold(ctx, t, s, p); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (k *checker) hold(ctx context.Context, t *trial, s *subject, p property) error {
	return t.record(p.name, within(ctx, k.timeFor(t.text), func(ctx context.Context) error { return p.check(ctx, s) }))
}

// tryAll checks every property of each trial.
func (k *checker) tryAll(ctx context.Context, trials []*trial) error {
	var sound []*trial
	var subjects []*subject
	for _, t := range trials {
		s, err := k.try(ctx, t, k.properties...)
		if err != nil {
			return err
		}
		if s != nil && t.failures == nil && k.routes != nil {
			sound, subjects = append(sound, t), append(subjects, s)
		}
	}
	for _, r := range k.routes {
		if err := k.compile(ctx, r, sound, subjects); err != nil {
			return err
		}
	}
	return nil
}

// compile takes programs through a route together, and in halves if one of them spoils that.
func (k *checker) compile(ctx context.Context, r route, trials []*trial, subjects []*subject) error {
	if len(trials) == 0 {
		return nil
	}
	name := r.property().name
	verdicts, err := r.checkAll(ctx, subjects)
	if _, spoilt := errors.AsType[*failure](err); spoilt && len(trials) > 1 {
		half := len(trials) / 2
		if err := k.compile(ctx, r, trials[:half], subjects[:half]); err != nil {
			return err
		}
		return k.compile(ctx, r, trials[half:], subjects[half:])
	} else if err != nil {
		return trials[0].record(name, err)
	}
	for i, t := range trials {
		if err := t.record(name, verdicts[i]); err != nil {
			return err
		}
	}
	return nil
}

const plainest = `func.func @main() -> i64 {
  %0 = arith.constant 42 : i64
  return %0 : i64
}
`

// checkTools tells a tool that is set up wrongly from one that has bugs.
func (k *checker) checkTools(ctx context.Context) error {
	t := &trial{text: plainest}
	tools := slices.DeleteFunc(k.all(), func(p property) bool { return !p.foreign })
	if _, err := k.try(ctx, t, tools...); err != nil {
		return err
	}
	cause := t.unjudged
	if i := slices.IndexFunc(t.failures, func(f *failure) bool { return f.kind != wrongResult || f.code != "" || f.property != againstProperty }); i >= 0 {
		cause = t.failures[i]
	}
	if cause != nil {
		return fmt.Errorf("nothing was tested, since even on a program that only returns 42, %w", cause)
	}
	return nil
}

// within runs work, and makes a failure of its panic or of its taking too long.
func within(ctx context.Context, timeout time.Duration, work func(context.Context) error) (err error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = failf(crashed, "panic: %v", cause).because(fmt.Sprint(cause))
		}
	}()
	if err = work(limited); ctx.Err() != nil {
		return ctx.Err()
	} else if errors.Is(err, context.DeadlineExceeded) {
		return failf(timedOut, "there is no answer within %v", timeout).because("no answer")
	}
	return err
}
