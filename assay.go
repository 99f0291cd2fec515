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
	"io"

	"github.com/hashicorp/go-hclog"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Options configure a [Context]. The zero value is ready to use.
type Options struct {
	// Target is the machine that results are computed and code is emitted for. Nil means [ir.Host].
	Target *ir.Target
	// Registry holds the known dialects. Nil means [dialect.Standard].
	Registry *ir.Registry
	// Dialects are files of IRDL, whose dialects are known besides those of Registry.
	Dialects []Input
	// Hosts binds Go functions, by name, to the functions that a module declares without a body. Each may take a
	// context.Context first and give an error last, and its other types are checked as for [Compile].
	// Compile-time code and the folder call one only if it declares that it does not read, write, free or do io.
	Hosts map[string]any
	// AllowUnregistered lets the ops, types and attributes of other dialects pass through.
	AllowUnregistered bool
	// Limits sets quotas for each evaluation. They win over those that a
	// compile-time region asks for, which win over Defaults.
	Limits Limits
	// Defaults has quotas that take the place of [DefaultLimits].
	Defaults Limits
	// Ceiling has quotas that no evaluation passes, whatever Limits, a call or a region asks for.
	Ceiling Limits
	// Strict makes warnings errors.
	Strict bool
	// Allow lists the codes of warnings to silence.
	Allow []diag.Code
	// NoFaultSearch leaves out the warnings of certain faults, for a caller that is about to run the code.
	NoFaultSearch bool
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
	// limits are those of an evaluation that asks for none of its own.
	limits Limits
	loaded loaded
}

// New returns an empty context.
func New(options Options) *Context {
	if options.Registry == nil {
		options.Registry = dialect.Standard()
	}
	if options.Target == nil {
		options.Target = new(ir.Host())
	}
	limits := lowered(options.Limits.Or(options.Defaults), options.Ceiling)
	return &Context{ir: eval.WithHosts(ir.NewContextFor(*options.Target, options.Registry), options.Hosts), options: options, limits: limits}
}

// IR returns the context in which to make types, attributes and builders.
func (c *Context) IR() *ir.Context { return c.ir }

// Parse reads a module from text, which diagnostics will call name.
func (c *Context) Parse(ctx context.Context, name, text string) (*Module, error) {
	return c.ParseInput(ctx, Input{Name: name, Text: text})
}

// ParseInput reads a module from a file's text, or from a piece of it.
func (c *Context) ParseInput(ctx context.Context, in Input) (*Module, error) {
	m, err := c.parse(ctx, in, nil)
	if err != nil {
		return nil, err
	}
	return m, nil
}

// parse gives a module even with an error, for the sake of its source.
func (c *Context) parse(ctx context.Context, in Input, layout *syntax.Layout) (*Module, error) {
	m := &Module{context: c, name: in.Name}
	if len(in.Text) > syntax.MaxFileSize {
		return m, tooLarge(in.Name)
	}
	return m, m.phase(ctx, "parse", func() (err error) {
		if m.source, err = c.addSource(in); err == nil {
			m.op, m.notices, err = c.parseSource(ctx, m.source, syntax.ParseOptions{Layout: layout})
		}
		return err
	})
}

func (c *Context) addSource(in Input) (*diag.Source, error) {
	source, err := c.ir.Sources().AddPiece(in.Name, in.Text, in.LinesBefore)
	if err != nil {
		return nil, diag.Errorf(diag.NoPos, diag.InputLimit, "cannot read %s: %v in one context; use a new one", in.Name, err)
	}
	return source, nil
}

// Read parses what [ReadInput] takes from r.
func (c *Context) Read(ctx context.Context, name string, r io.Reader) (*Module, error) {
	in, err := ReadInput(name, r)
	if err != nil {
		return nil, err
	}
	return c.ParseInput(ctx, in)
}

// Load parses the file at path, as [Context.Read] does.
func (c *Context) Load(ctx context.Context, path string) (*Module, error) {
	in, err := LoadInput(path)
	if err != nil {
		return nil, err
	}
	return c.ParseInput(ctx, in)
}

// Adopt makes a module of a builtin.module op that was built in [Context.IR].
func (c *Context) Adopt(name string, op *ir.Op) *Module {
	return &Module{context: c, name: name, op: op}
}
