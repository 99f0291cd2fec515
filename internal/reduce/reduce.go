// Package reduce shrinks a valid module while a test holds of it.
//
// Its passes know little of what ops mean. Each offers edits that often leave
// valid IR, and a result is kept only if it is smaller, verifies and passes the test.
package reduce

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"strings"

	"github.com/assay/assay"
	"github.com/assay/assay/ir"
)

// ErrNotReproduced says that the test does not hold of the module as Assay prints it.
var ErrNotReproduced = errors.New("the test does not hold of the module once it is printed")

// A Test reports whether a valid module is still of interest. An error ends the reduction.
type Test func(ctx context.Context, text string) (bool, error)

// Text returns the smallest valid module that it finds of which test holds. The same
// answers of test lead to the same result. With an error it returns the smallest so far.
func Text(ctx context.Context, options assay.Options, text string, test Test) (string, error) {
	r := &reducer{options: options, test: test, text: text, tried: map[[sha256.Size]byte]bool{}}
	err := r.run(ctx)
	return r.text, err
}

type reducer struct {
	options assay.Options
	test    Test
	format  assay.FormatOptions
	// sweeping makes each edit also remove the code that it leaves dead.
	sweeping bool

	text  string
	size  size // nil until the first text is accepted
	tried map[[sha256.Size]byte]bool
	// seen has the values that text computes, or is nil until a pass asks for them.
	seen observations
}

func (r *reducer) run(ctx context.Context) error {
	for _, r.format.Generic = range []bool{false, true} {
		if ok, err := r.try(ctx, func(*editor) {}); err != nil {
			return err
		} else if ok {
			return r.shrink(ctx)
		}
	}
	return ErrNotReproduced
}

// shrink sweeps while that gains anything, since it is quick. Then it does not, as what an edit leaves dead may be what matters.
func (r *reducer) shrink(ctx context.Context) error {
	for r.sweeping = true; ; {
		start := r.size
		for _, p := range passes {
			if err := r.bisect(ctx, p); err != nil {
				return err
			}
		}
		gained := !slices.Equal(start, r.size)
		if !gained && !r.sweeping {
			return nil
		}
		r.sweeping = gained
	}
}

// bisect tries a pass's edits in runs that halve in length, the last ones first.
func (r *reducer) bisect(ctx context.Context, p pass) error {
	count, err := r.count(ctx, p)
	length := count
	if p.singly {
		length = min(count, 1)
	}
	for ; length > 0 && err == nil; length /= 2 {
		for end := count; end > 0 && err == nil; {
			start := max(0, end-length)
			var kept bool
			kept, err = r.try(ctx, func(e *editor) {
				for _, edit := range slices.Backward(p.edits(e)[start:end]) {
					edit()
				}
			})
			if kept {
				count, err = r.count(ctx, p)
			}
			if end = min(start, count); kept && p.singly {
				end = min(start+1, count)
			}
		}
	}
	return err
}

func (r *reducer) count(ctx context.Context, p pass) (int, error) {
	if p.observes && r.seen == nil {
		r.seen = r.observe(ctx)
	}
	e, err := r.open(ctx)
	if err != nil {
		return 0, err
	}
	return len(p.edits(e)), nil
}

// open parses the smallest text so far. Each attempt has its own context, and so leaves nothing behind.
func (r *reducer) open(ctx context.Context) (*editor, error) {
	c := assay.New(r.options)
	m, err := c.Parse(ctx, "reduced.mlir", r.text)
	if err != nil {
		return nil, err
	}
	return &editor{Rewriter: ir.NewRewriter(c.IR(), nil), module: m, root: m.Op(), seen: r.seen}, nil
}

// try keeps the edited module if it is smaller, valid and of interest.
func (r *reducer) try(ctx context.Context, edit func(*editor)) (bool, error) {
	e, err := r.open(ctx)
	if err != nil {
		return false, err
	}
	if r.sweeping {
		e.sweepAfter(edit)
	} else {
		edit(e)
	}
	size := e.size()
	if r.size != nil && slices.Compare(size, r.size) >= 0 || !e.intact() {
		return false, nil
	}
	var printed strings.Builder
	if e.module.Format(ctx, &printed, r.format) != nil {
		return false, ctx.Err()
	}
	text := printed.String()
	digest := sha256.Sum256([]byte(text))
	if r.tried[digest] {
		return false, nil
	}
	r.tried[digest] = true
	m, err := assay.New(r.options).Parse(ctx, "reduced.mlir", text)
	if err != nil || m.Verify(ctx) != nil {
		return false, ctx.Err()
	}
	if ok, err := r.test(ctx, text); !ok || err != nil {
		return false, err
	}
	r.text, r.size, r.seen = text, size, nil
	return true, nil
}

// A size is compared part by part. Every edit that is kept lowers it, so reduction ends.
type size []int

func (e *editor) size() size {
	var ops, parts, digits int
	for op := range e.root.Walk() {
		// A constant weighs less than the op that it stands in for.
		if ops += 3; isFiller(op) {
			ops--
		}
		parts += op.NumOperands() + op.NumResults() + len(op.Successors()) + len(decorations(op))
		for block := range blocksOf(op) {
			parts += 1 + len(block.Args())
		}
		digits += complexity(op)
	}
	return size{ops, parts + len(e.Context().Extras(e.root).Aliases), digits}
}
