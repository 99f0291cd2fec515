package fuzz_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/fuzz"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// FuzzModule checks that no text makes any phase crash, and that a valid module reads back from its custom form.
func FuzzModule(f *testing.F) {
	programs := fuzz.Programs(fuzz.Config{Ops: 15})
	for seed := range 100 {
		m, err := assay.New(assay.Options{}).Parse(f.Context(), "seed.mlir", programs.Example(seed).Text)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(m.String())
	}
	for _, c := range irtest.Cases(f, "../dialect/testdata/*/*.mlir") {
		if text := strings.TrimSpace(c.Text); len(text) < 2000 {
			f.Add(text)
		}
	}
	options := assay.Options{AllowUnregistered: true, Limits: assay.Limits{Steps: new(uint64(10_000)), Memory: new(uint64(1 << 20))}}
	f.Fuzz(func(t *testing.T, text string) {
		ctx := t.Context()
		passes := func(err error) bool {
			if bug, ok := errors.AsType[*assay.InternalError](err); ok {
				t.Fatalf("%v\n%s", bug, bug.Stack)
			}
			return err == nil
		}
		m, err := assay.New(options).Parse(ctx, "input.mlir", text)
		if !passes(err) || !passes(m.Verify(ctx)) {
			return
		}
		again, err := assay.New(options).Parse(ctx, "printed.mlir", m.String())
		if err == nil {
			err = again.Verify(ctx)
		}
		if err != nil {
			t.Fatalf("%v in\n%s", err, m)
		}
		if again.String() != m.String() {
			t.Fatalf("this is printed\n%s\nand reads back as\n%s", m, again)
		}
		_, err = m.Eval(ctx, "main", assay.EvalOptions{})
		passes(err)
		for _, step := range []func(context.Context) error{m.Fold, func(ctx context.Context) error { return m.Lower(ctx, "") }} {
			if !passes(step(ctx)) {
				return
			}
			if _, invalid := errors.AsType[*assay.Error](m.Verify(ctx)); invalid {
				t.Fatalf("%v in\n%s", m.Verify(ctx), m)
			}
		}
		passes(m.Emit(ctx, io.Discard, assay.EmitOptions{NoFold: true}))
	})
}

// FuzzAttribute checks that an attribute or a type that parses is printed as text that gives it again.
func FuzzAttribute(f *testing.F) {
	c := ir.NewContext(dialect.Standard())
	attrs, types := fuzz.Attrs(c), fuzz.Types(c)
	for seed := range 100 {
		f.Add(attrs.Example(seed).String())
		f.Add(types.Example(seed).String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := ir.NewContext(dialect.Standard())
		parse := func(text string) (ir.Attr, error) {
			source, err := new(diag.Sources).Add("attribute", text)
			if err != nil {
				t.Fatal(err)
			}
			return syntax.ParseAttr(c, source, nil)
		}
		attr, err := parse(text)
		if err != nil {
			return
		}
		if again, err := parse(attr.String()); err != nil || again.String() != attr.String() {
			t.Fatalf("%v reads back as %v, %v", attr, again, err)
		}
	})
}
