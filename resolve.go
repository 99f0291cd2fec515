package assay

import (
	"cmp"
	"context"
	"errors"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/elaborate/overloads"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
)

// resolve returns a well-formed copy of the module whose overloads are resolved, and updates the features to
// the copy's. It returns nil if there is nothing to resolve.
func (m *Module) resolve(ctx context.Context, features *verify.Features) (resolved *ir.Op, err error) {
	c := m.context.ir
	if !overloads.Needed(c, m.op) {
		return nil, nil
	}
	err = m.phase(ctx, "overloads", func() error {
		resolved = ir.NewBuilder(c).Clone(m.op)
		units, err := overloads.Run(ctx, c, resolved)
		if err == nil {
			if *features, err = verify.Structure(ctx, c, resolved); err != nil {
				err = cmp.Or(blameInstance(ctx, c, units), err)
			}
		}
		return trimmed(err)
	})
	return resolved, err
}

// blameInstance returns the mistakes of the first unit that has some, with the calls that needed it.
func blameInstance(ctx context.Context, c *ir.Context, units []*overloads.Unit) error {
	for _, unit := range units {
		if found, ok := errors.AsType[diag.List](verify.Op(ctx, c, unit.Op)); ok {
			for i, d := range found {
				found[i] = unit.Explain(d)
			}
			return found
		}
	}
	return nil
}

// trimmed reports a mistake in a generic function once, however many instances have it.
func trimmed(err error) error {
	if found, ok := errors.AsType[diag.List](err); ok {
		return verify.Trim(overloads.Distinct(found))
	}
	return err
}

// running returns the IR that is analysed and evaluated.
func (m *Module) running(v *verdict) *ir.Op { return cmp.Or(v.resolved, m.op) }
