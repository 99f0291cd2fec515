package verify

import (
	"context"
	"errors"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/handles"
	"github.com/assay/assay/ir"
)

// Features says which of Assay's own additions to MLIR a module uses, so that
// one which uses none pays for none.
type Features struct {
	// Conventions is set if something has an attribute of package cabi.
	Conventions     bool
	CompileTime     bool
	DeclaredEffects bool
}

func (f *Features) note(op *ir.Op) {
	if def := op.Def(); def == comptime.Eval || def == comptime.Assert {
		f.CompileTime = true
	}
	if attrs := op.Attrs(); attrs != nil && attrs.Get(effects.Attribute) != nil {
		f.DeclaredEffects = true
	}
	if attrs := op.Attrs(); attrs != nil && (attrs.Get(cabi.Attribute) != nil || attrs.Get(cabi.SignatureAttribute) != nil) {
		f.Conventions = true
	}
}

func (f *Features) add(other Features) {
	f.CompileTime = f.CompileTime || other.CompileTime
	f.Conventions = f.Conventions || other.Conventions
	f.DeclaredEffects = f.DeclaredEffects || other.DeclaredEffects
}

// Meaning checks failures, ownership and effects in a module whose Structure is valid.
func Meaning(ctx context.Context, c *ir.Context, module *ir.Op, features Features) error {
	var found diag.List
	for _, check := range []struct {
		needed bool
		run    func(context.Context, *ir.Context, *ir.Op) error
	}{
		{fail.InUse(c), checkFailures},
		{features.Conventions, cabi.Check},
		{own.InUse(c), handles.Check},
		{features.DeclaredEffects || features.CompileTime, effects.Check},
	} {
		if !check.needed {
			continue
		}
		err := check.run(ctx, c, module)
		if list, ok := errors.AsType[diag.List](err); ok {
			found = append(found, list...)
		} else if err != nil {
			return err
		}
	}
	return Trim(found).Err()
}
