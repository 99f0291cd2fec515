package job

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay/assay"
	"github.com/assay/assay/bundle"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/diag/explain"
)

// A loader makes one module, in a context of its own.
type loader func(ctx context.Context) (*assay.Module, error)

// loaders returns one for the manifest if there is one, and otherwise one for each file.
func (j *Job) loaders() ([]loader, error) {
	names := slices.Sorted(maps.Keys(j.request.Files))
	manifests := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !bundle.IsManifest(name) })
	switch {
	case len(manifests) > 1:
		return nil, fmt.Errorf("%q and %q are both manifests; send one", manifests[0], manifests[1])
	case len(manifests) == 1:
		folder, err := j.folder(names)
		return []loader{func(ctx context.Context) (*assay.Module, error) { return j.link(ctx, folder, path.Clean(manifests[0])) }}, err
	case len(names) > 1 && j.operation != Verify:
		return nil, fmt.Errorf("%v takes one file, or several with a manifest such as %s that links them", j.operation, bundle.ManifestName)
	}
	loaders := make([]loader, len(names))
	for i, name := range names {
		loaders[i] = func(ctx context.Context) (*assay.Module, error) {
			text := *j.request.Files[name]
			in, err := j.runner.reader.Read(name, strings.NewReader(text), int64(len(text)))
			if err != nil {
				return nil, err
			}
			return assay.New(j.options).ParseInput(ctx, in)
		}
	}
	return loaders, j.checkAllowed(nil)
}

// folder holds the request's files, and is all that its manifest can see.
func (j *Job) folder(names []string) (bundle.Folder, error) {
	folder := bundle.Folder{}
	for _, name := range names {
		if err := folder.Add(path.Clean(name), []byte(*j.request.Files[name])); err != nil {
			return nil, fmt.Errorf("beside a manifest, %w", err)
		}
	}
	return folder, nil
}

func (j *Job) link(ctx context.Context, folder fs.FS, manifest string) (*assay.Module, error) {
	b, err := bundle.Read(ctx, folder, manifest)
	if err == nil {
		err = j.checkAllowed(b.Codes())
	}
	if err != nil {
		return nil, err
	}
	return b.Link(ctx, j.options)
}

// checkAllowed finds a misspelt code, which would silence nothing.
func (j *Job) checkAllowed(rules []diag.Code) error {
	for i, code := range j.request.Allow {
		if _, known := explain.Lookup(code); !known && !slices.Contains(rules, code) {
			return fmt.Errorf("/allow/%d is wrong: there is no code or rule %q", i, code)
		}
	}
	return nil
}
