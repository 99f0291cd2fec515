package job

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/assay/assay"
	"github.com/assay/assay/bundle"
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
			return assay.New(j.underOperator(j.options)).ParseInput(ctx, in)
		}
	}
	return loaders, nil
}

// folder holds the request's files, and is all that its manifest can see.
func (j *Job) folder(names []string) (fstest.MapFS, error) {
	folder := fstest.MapFS{}
	for _, name := range names {
		clean := path.Clean(name)
		if !fs.ValidPath(clean) || clean == "." {
			return nil, fmt.Errorf("beside a manifest, the name %q must be a relative path that does not go up", name)
		}
		if folder[clean] != nil {
			return nil, fmt.Errorf("two files have the path %q", clean)
		}
		folder[clean] = &fstest.MapFile{Data: []byte(*j.request.Files[name])}
	}
	for _, name := range names {
		for parent := path.Dir(path.Clean(name)); parent != "."; parent = path.Dir(parent) {
			if folder[parent] != nil {
				return nil, fmt.Errorf("%q is both a file and the folder of %q", parent, name)
			}
		}
	}
	return folder, nil
}

func (j *Job) link(ctx context.Context, folder fs.FS, manifest string) (*assay.Module, error) {
	b, err := bundle.Read(ctx, folder, manifest)
	if err != nil {
		return nil, err
	}
	options := j.options
	options.Limits = b.Options(options).Limits
	return b.Link(ctx, j.underOperator(options))
}

// underOperator fills in the operator's quotas where the request sets none, and lets nothing raise them.
func (j *Job) underOperator(options assay.Options) assay.Options {
	most := j.runner.Quotas.Over(assay.DefaultLimits())
	options.Limits = options.Limits.Or(j.runner.Quotas)
	options.Ceiling = assay.Limits{Steps: &most.Steps, Branches: &most.Branches, Iterations: &most.Iterations, Depth: &most.Depth, Memory: &most.Memory}
	return options
}
