// Package representation turns structured values into the scalars and bytes that package layout
// assigns them. It follows the runtime stage, after which every copy and every drop that is
// left only moves bits.
package representation

import (
	"context"
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Lower leaves a valid module with no data, no borrow but of arrays, and no memory access but
// to scalars. With checked set, its output suits only the interpreter. It refuses what it
// cannot represent before it changes a signature, so that the module is then still valid.
func Lower(ctx context.Context, c *ir.Context, module *ir.Op, checked bool) error {
	functions := function.All(module)
	surveys := make([]survey, len(functions))
	err := parallel.Each(ctx, functions, func() func(int, *ir.Op) error {
		s := newSurveyor(c, checked)
		return func(i int, fn *ir.Op) (err error) {
			surveys[i], err = s.function(fn)
			return err
		}
	})
	if err != nil {
		return err
	}
	if err := checkScalars(functions, surveys); err != nil {
		return err
	}
	statics := newStatics(c)
	if err := statics.plan(module, surveys); err != nil {
		return err
	}
	defer statics.install()
	if !slices.ContainsFunc(surveys, func(s survey) bool { return s.changes }) {
		return nil
	}
	return parallel.Each(context.WithoutCancel(ctx), functions, func() func(int, *ir.Op) error {
		b := newBody(c, statics, checked)
		return func(i int, fn *ir.Op) error {
			if effects.Undeclare(c, fn); surveys[i].changes { // slots are memory like any other
				b.function(fn)
			}
			return nil
		}
	})
}
