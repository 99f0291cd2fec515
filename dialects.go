package assay

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/internal/define"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// loaded is what came of Options.Dialects.
type loaded struct {
	mu sync.Mutex
	// ir is nil until the files have loaded without an error.
	ir       *ir.Context
	warnings diag.List
}

func (l *loaded) notices() diag.List {
	l.mu.Lock()
	defer l.mu.Unlock()
	return copyOf(l.warnings)
}

// LoadDialects loads [Options.Dialects] now, as the first parse otherwise would. Other contexts may share the
// registry, through [Options.Registry]. The warnings name the C++ predicates that cannot be checked.
func (c *Context) LoadDialects(ctx context.Context) (registry *ir.Registry, warnings diag.List, err error) {
	err = (&Module{context: c, name: "the dialect files"}).phase(ctx, "load", func() error {
		known, err := c.withDialects(ctx)
		if err == nil {
			registry, warnings = known.Registry(), c.loaded.notices()
		}
		return err
	})
	return registry, warnings, err
}

func copyOf(list diag.List) (copies diag.List) {
	for _, d := range list {
		copies = append(copies, new(*d))
	}
	return copies
}

func (c *Context) withDialects(ctx context.Context) (*ir.Context, error) {
	if len(c.options.Dialects) == 0 {
		return c.ir, nil
	}
	c.loaded.mu.Lock()
	defer c.loaded.mu.Unlock()
	if c.loaded.ir != nil {
		return c.loaded.ir, nil
	}
	modules, err := c.readDialects(ctx)
	if err != nil {
		return nil, err
	}
	registry, found := define.Load(c.ir, define.Options{}, modules...)
	for _, module := range modules {
		found = c.options.silence(found, module)
	}
	if found = c.options.sharpen(found); found.HasErrors() {
		return nil, found
	}
	c.loaded.ir, c.loaded.warnings = c.ir.With(registry), found
	return c.loaded.ir, nil
}

func (c *Context) readDialects(ctx context.Context) (modules []*ir.Op, err error) {
	lenient, err := c.ir.Registry().With(irdl.Lenient)
	if err != nil {
		return nil, err
	}
	reader := c.ir.With(lenient)
	for _, file := range c.options.Dialects {
		source, err := c.addSource(file)
		if err != nil {
			return nil, err
		}
		// A definition may mention the very types that are being defined.
		module, err := syntax.Parse(ctx, reader, source, syntax.ParseOptions{AllowUnregistered: true})
		if err == nil {
			err = verify.Op(ctx, reader, module)
		}
		if err != nil {
			return nil, err
		}
		modules = append(modules, module)
	}
	return modules, nil
}

// parseSource first loads the dialects that the text itself defines, which no other text gets to see.
// The warnings are about those. It may run for several sources at once.
func (c *Context) parseSource(ctx context.Context, source *diag.Source, options syntax.ParseOptions) (module *ir.Op, warnings diag.List, err error) {
	known, err := c.withDialects(ctx)
	if err != nil {
		return nil, nil, err
	}
	var definitions *ir.Op
	if known.Registry().Op(irdl.DialectOp.Name) == irdl.DialectOp {
		if definitions, err = syntax.ParseOnly(ctx, known, source, irdl.DialectOp); err == nil && definitions != nil {
			err = verify.Op(ctx, known, definitions)
		}
	}
	obstacles, flawed := errors.AsType[diag.List](err)
	switch {
	case flawed:
		// Verifying will report the flaws, unless they come only from reading the definitions apart from the rest.
		warnings = diag.List{diag.Errorf(obstacles[0].Pos, obstacles[0].Code, "the dialects of this file are not loaded: %s", obstacles[0].Message)}
		warnings[0].Severity = diag.Warning
	case err != nil:
		return nil, nil, err
	case definitions != nil:
		var registry *ir.Registry
		if registry, warnings = define.Load(known, define.Options{Incidental: true}, definitions); warnings.HasErrors() {
			return nil, nil, warnings
		}
		known = known.With(registry)
		obstacles = slices.DeleteFunc(slices.Clone(warnings), func(d *diag.Diagnostic) bool { return d.Code == diag.UncheckedPredicate })
	}
	options.AllowUnregistered = c.options.AllowUnregistered
	module, err = syntax.Parse(ctx, known, source, options)
	return module, warnings, blame(err, obstacles)
}

// blame shows why a dialect was not loaded, if parsing then failed for want of one.
func blame(err error, obstacles diag.List) error {
	found, ok := errors.AsType[diag.List](err)
	switch {
	case !ok || len(obstacles) == 0 || found[0].Code != diag.UnknownOp && found[0].Code != diag.UndefinedName:
		return err
	case obstacles.HasErrors():
		return obstacles
	default:
		return slices.Concat(obstacles, found)
	}
}
