// Package bundle reads an assay.toml, and links the files that it lists into one module.
package bundle

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/internal/verify"
	"github.com/assay/assay/ir"
)

// ManifestName is what a folder's manifest is called.
const ManifestName = "assay.toml"

// IsManifest reports whether a file's name is that of a manifest.
func IsManifest(name string) bool { return path.Ext(name) == ".toml" }

// A Bundle is a manifest with the text of its files. It may be linked many times, and by many goroutines.
type Bundle struct {
	// Sources and Dialects are in the order of the manifest's globs, and then of their names.
	Sources, Dialects []assay.Input

	manifest
	fsys    fs.FS
	files   []string
	folders map[string]bool
}

// Open reads a bundle from disk. name is a manifest, or a folder that holds one.
// A mistake in the manifest is an [*assay.Error].
func Open(ctx context.Context, name string) (*Bundle, error) {
	return Read(ctx, disk{}, filepath.ToSlash(name))
}

// Read is [Open] for the files of fsys, and looks at nothing else.
func Read(ctx context.Context, fsys fs.FS, name string) (*Bundle, error) {
	if info, err := fs.Stat(fsys, name); err == nil && info.IsDir() {
		name = join(fsys, name, ManifestName)
	}
	in := file{Input: assay.Input{Name: name}}
	if err := in.read(fsys, new(assay.InputReader)); err != nil {
		return nil, err
	}
	positions := new(diag.Sources)
	source, err := positions.Add(name, in.Text)
	if err != nil {
		return nil, err
	}
	b := &Bundle{manifest: parseManifest(source), fsys: fsys, files: []string{name}, folders: map[string]bool{}}
	dialects, err := b.expand(b.dialects)
	if err != nil {
		return nil, err
	}
	sources, err := b.expand(b.sources)
	if err != nil {
		return nil, err
	}
	if len(b.mistakes) == 0 {
		if err := b.readFiles(ctx, dialects, sources); err != nil {
			return nil, err
		}
		if len(b.Sources) == 0 {
			b.errorAt(b.sources[0].offset, diag.InvalidManifest, "sources matches nothing but the manifest and its dialects")
		}
	}
	if len(b.mistakes) > 0 {
		return nil, &assay.Error{Diagnostics: verify.Trim(b.mistakes), Sources: positions}
	}
	return b, nil
}

// Files returns the paths of the manifest and of all that it lists.
func (b *Bundle) Files() []string { return slices.Clone(b.files) }

// Folders returns those in which a new file could change what the globs match.
func (b *Bundle) Folders() []string { return slices.Sorted(maps.Keys(b.folders)) }

// Codes returns the names of the rules, which are the codes of their diagnostics.
func (b *Bundle) Codes() []diag.Code {
	codes := make([]diag.Code, len(b.rules))
	for i, r := range b.rules {
		codes[i] = r.Name
	}
	return codes
}

// Options returns base with the bundle's dialects too, and with its target and limits where base sets none.
func (b *Bundle) Options(base assay.Options) assay.Options {
	base.Limits = base.Limits.Or(b.limits)
	base.Target = cmp.Or(base.Target, b.target)
	base.Dialects = slices.Concat(base.Dialects, b.Dialects)
	return base
}

// Link parses the sources and links them, in a new context with [Bundle.Options].
// The module is not yet verified; verifying it checks the rules too.
func (b *Bundle) Link(ctx context.Context, options assay.Options) (*assay.Module, error) {
	c := assay.New(b.Options(options))
	source, err := c.IR().Sources().Add(b.source.Name, b.source.Text)
	if err != nil {
		return nil, err
	}
	m, err := c.Link(ctx, source, b.Sources)
	if err != nil {
		return nil, err
	}
	registry, _, err := c.LoadDialects(ctx)
	if err != nil {
		return nil, err
	}
	if unknown := b.unknownOps(source, registry, m.Op(), options.AllowUnregistered); len(unknown) > 0 {
		return nil, &assay.Error{Diagnostics: verify.Trim(unknown), Sources: m.Sources()}
	}
	rules := make([]assay.Rule, len(b.rules))
	for i, r := range b.rules {
		rules[i] = r.Rule
		rules[i].Pos = source.Pos(r.offset)
	}
	m.SetRules(rules...)
	return m, nil
}

// unknownOps finds misspelt names, which would turn a rule off in silence.
func (b *Bundle) unknownOps(source *diag.Source, registry *ir.Registry, module *ir.Op, allowUnregistered bool) (found diag.List) {
	// A source may define a dialect for itself. This has the names of those, and of their ops.
	own := sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for op := range module.Walk() {
			if op.Def() == irdl.DialectOp || op.Def() == irdl.Operation {
				names[irdl.FullName(op)] = true
			}
		}
		return names
	})
	for _, r := range b.rules {
		for _, op := range r.ops {
			dialect, _, _ := strings.Cut(op.text, ".")
			known := registry.Op(op.text) != nil || op.text != dialect && own()[op.text]
			if !known && (!allowUnregistered || registry.Dialect(dialect) != nil || own()[dialect]) {
				found = append(found, diag.Errorf(source.Pos(op.offset), diag.InvalidManifest, "rule %s is for %q, but there is no such op", r.Name, op.text))
			}
		}
	}
	return found
}
