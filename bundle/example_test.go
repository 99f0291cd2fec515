package bundle_test

import (
	"context"
	"errors"
	"log"
	"os"
	"testing/fstest"

	"github.com/assay/assay"
	"github.com/assay/assay/bundle"
	"github.com/assay/assay/report"
)

func ExampleRead() {
	ctx := context.Background()
	files := fstest.MapFS{
		"assay.toml": {Data: []byte(`sources = ["*.mlir"]`)},
		"a.mlir":     {Data: []byte(`func.func private @f(i64)`)},
		"b.mlir":     {Data: []byte(`func.func @f(%x: i32) { return }`)},
	}

	b, err := bundle.Read(ctx, files, ".")
	if err != nil {
		log.Fatal(err)
	}
	m, err := b.Link(ctx, assay.Options{})
	if err == nil {
		err = m.Verify(ctx)
	}
	findings := report.New()
	if mistakes, ok := errors.AsType[*assay.Error](err); ok {
		findings.Add(mistakes.Sources, mistakes.Diagnostics)
	}

	if err := findings.WriteGitHub(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ::error file=a.mlir,line=1,col=1,title=type-mismatch::@f is declared as (i64) -> (), but is defined as (i32) -> ()%0Ab.mlir:1:1: note: @f is defined here
}
