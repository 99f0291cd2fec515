package assay

import (
	"context"
	"errors"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/link"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/syntax"
)

// Link parses files in parallel and joins them, in their order, into one module. Declarations
// resolve to the public definitions of other files, and private symbols are kept apart.
// What concerns the whole module is reported at whole, such as a manifest, which must be
// among the context's sources. Package bundle does all this from a manifest.
func (c *Context) Link(ctx context.Context, whole *diag.Source, files []Input) (*Module, error) {
	m := &Module{context: c, name: whole.Name, source: whole}
	var parsed []*link.File
	err := m.phase(ctx, "parse", func() (err error) {
		parsed, m.notices, err = c.parseEach(ctx, files)
		return err
	})
	if err == nil {
		err = m.phase(ctx, "link", func() (err error) {
			m.op, m.linked, err = link.Files(ctx, c.ir, parsed, whole.Pos(0))
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

type sourceUnit struct{ *diag.Source }

func (u sourceUnit) Describe() string { return u.Name }

func (c *Context) parseEach(ctx context.Context, inputs []Input) ([]*link.File, diag.List, error) {
	if _, err := c.withDialects(ctx); err != nil {
		return nil, nil, err
	}
	// Positions are handed out in order, since diagnostics are sorted by them.
	units := make([]sourceUnit, len(inputs))
	for i, in := range inputs {
		source, err := c.addSource(in)
		if err != nil {
			return nil, nil, err
		}
		units[i].Source = source
	}
	files, mistakes := make([]*link.File, len(units)), make([]diag.List, len(units))
	notices := make([]diag.List, len(units))
	err := parallel.Each(ctx, units, func() func(int, sourceUnit) error {
		scratch := new(syntax.Scratch)
		return func(i int, unit sourceUnit) error {
			module, warnings, err := c.parseSource(ctx, unit.Source, syntax.ParseOptions{Scratch: scratch})
			if notices[i] = warnings; err == nil {
				files[i], err = link.NewFile(ctx, c.ir, unit.Source, module)
			}
			if list, ok := errors.AsType[diag.List](err); ok {
				mistakes[i], err = list, nil
			}
			return err
		}
	})
	if err != nil {
		return nil, nil, err
	}
	return files, slices.Concat(notices...), slices.Concat(mistakes...).Err()
}
