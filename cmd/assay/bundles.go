package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/assay/assay"
	"github.com/assay/assay/bundle"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/diag/explain"
)

// An openedBundle keeps its error, to be reported in its turn.
type openedBundle struct {
	*bundle.Bundle
	err error
}

// openBundles reads those among paths, since their rules and files bear on the other flags.
func (a *app) openBundles(ctx context.Context, paths []string) {
	a.bundles = map[string]openedBundle{}
	for _, path := range paths {
		if manifest, ok := manifestOf(path); ok {
			b, err := a.declared.open(ctx, manifest)
			a.bundles[manifest] = openedBundle{b, err}
		}
	}
}

// readBundles visits those that could be read.
func (a *app) readBundles(yield func(*bundle.Bundle) bool) {
	for _, opened := range a.bundles {
		if opened.err == nil && !yield(opened.Bundle) {
			return
		}
	}
}

func (a *app) checkAllowed() error {
	var rules []diag.Code
	for _, opened := range a.bundles {
		if opened.Bundle == nil {
			return nil // it could not be read, and the code may be that of one of its rules
		}
		rules = append(rules, opened.Codes()...)
	}
	for _, code := range a.allow {
		if _, known := explain.Lookup(code); !known && !slices.Contains(rules, code) {
			return fmt.Errorf("--allow %s: there is no such code or rule; 'assay explain' lists the codes", code)
		}
	}
	return nil
}

// load makes a module of a file's text, or of the bundle that it describes.
func (a *app) load(ctx context.Context, in assay.Input) (*assay.Module, error) {
	opened, isBundle := a.bundles[in.Name]
	switch {
	case !isBundle:
		return a.contextFor(in).ParseInput(ctx, in)
	case opened.err != nil:
		return nil, opened.err
	}
	return opened.Link(ctx, a.options())
}

func (a *app) contextFor(in assay.Input) *assay.Context {
	if b := a.unbundled[in.Name]; b != nil {
		return assay.New(b.Options(a.options()))
	}
	return assay.New(a.options())
}

// unbundle puts its sources in the place of each bundle, for a command that works on files.
// Each is still parsed with its bundle's dialects.
func (a *app) unbundle(paths []string) (files []string, err error) {
	a.unbundled = map[string]*bundle.Bundle{}
	for _, path := range paths {
		manifest, isBundle := manifestOf(path)
		if !isBundle {
			files = append(files, path)
			continue
		}
		if len(a.declared.files) > 0 {
			return nil, errors.New("this command works on the files as they lie on disk, so it takes no --bundle-file")
		}
		opened := a.bundles[manifest]
		if opened.err != nil {
			return nil, opened.err
		}
		for _, source := range opened.Sources {
			file := filepath.FromSlash(source.Name)
			files, a.unbundled[file] = append(files, file), opened.Bundle
		}
	}
	return files, nil
}

var errBundleOfTests = errors.New("--split-input-file and --verify-diagnostics take files, not bundles")
