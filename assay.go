// Package assay verifies MLIR, evaluates it under quotas, folds it and emits LLVM IR.
//
// Make a [Context], read or build a [Module] in it, and call the module's methods.
// Each method that needs valid IR verifies it first, once.
//
// A fault in the input is an [*Error], and a bug in Assay an [*InternalError]. Any
// other error comes from a cancelled context, from I/O or from a wrong argument.
package assay

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/hashicorp/go-hclog"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Options configure a [Context]. The zero value is ready to use.
type Options struct {
	// Registry holds the known dialects. Nil means [dialect.Standard].
	Registry *ir.Registry
	// AllowUnregistered lets the ops, types and attributes of other dialects pass through.
	AllowUnregistered bool
	// Limits sets quotas for each evaluation. They win over those that a
	// compile-time region asks for, which win over [DefaultLimits].
	Limits Limits
	// Strict makes warnings errors.
	Strict bool
	// Allow lists the codes of warnings to silence.
	Allow []diag.Code
	// Profile, if not nil, gathers where the fuel goes.
	Profile *Profile
	// Progress, if not nil, hears of each running evaluation every few
	// milliseconds, and of its end. Several goroutines may call it at once.
	Progress func(Progress)
	// Logger, if not nil, is told at debug level how long each phase took.
	Logger hclog.Logger
}

// A Context owns the types, attributes and source text of its modules, which are
// freed with it. It is cheap to make and safe for many goroutines.
type Context struct {
	ir      *ir.Context
	options Options
}

// New returns an empty context.
func New(options Options) *Context {
	if options.Registry == nil {
		options.Registry = dialect.Standard()
	}
	return &Context{ir: ir.NewContext(options.Registry), options: options}
}

// IR returns the context in which to make types, attributes and builders.
func (c *Context) IR() *ir.Context { return c.ir }

// Parse reads a module from text, which diagnostics will call name.
func (c *Context) Parse(ctx context.Context, name, text string) (*Module, error) {
	if len(text) > syntax.MaxFileSize {
		return nil, c.tooLarge(name)
	}
	m := &Module{context: c, name: name}
	err := m.phase(ctx, "parse", func() (err error) {
		if m.source, err = c.ir.Sources().Add(name, text); err != nil {
			return diag.Errorf(diag.NoPos, diag.InputLimit, "cannot read %s: %v in one context; use a new one", name, err)
		}
		m.op, err = syntax.Parse(ctx, c.ir, m.source, syntax.ParseOptions{AllowUnregistered: c.options.AllowUnregistered})
		return err
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Read parses all of r, which is UTF-8, or UTF-16 with a byte-order mark.
func (c *Context) Read(ctx context.Context, name string, r io.Reader) (*Module, error) {
	return c.read(ctx, name, r, 0)
}

// Load parses the file at path, as [Context.Read] does.
func (c *Context) Load(ctx context.Context, path string) (*Module, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return c.read(ctx, path, file, info.Size())
}

func (c *Context) read(ctx context.Context, name string, r io.Reader, expectedSize int64) (*Module, error) {
	if expectedSize > syntax.MaxFileSize {
		return nil, c.tooLarge(name)
	}
	var text strings.Builder
	text.Grow(int(expectedSize))
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	if _, err := io.Copy(&text, io.LimitReader(decoded, syntax.MaxFileSize+1)); err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return c.Parse(ctx, name, text.String())
}

func (c *Context) tooLarge(name string) error {
	d := diag.Errorf(diag.NoPos, diag.InputLimit, "%s is larger than the limit of %d bytes; split it", name, syntax.MaxFileSize)
	return &Error{Diagnostics: diag.List{d}, Sources: c.ir.Sources()}
}

// Adopt makes a module of a builtin.module op that was built in [Context.IR].
func (c *Context) Adopt(name string, op *ir.Op) *Module {
	return &Module{context: c, name: name, op: op}
}
