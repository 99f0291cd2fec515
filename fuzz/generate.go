package fuzz

import (
	"cmp"
	"fmt"

	"pgregory.net/rapid"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/fuzz/internal/gen"
	"github.com/assay/assay/ir"
)

// DefaultOps is the size of a program unless [Config] has another.
const DefaultOps = 100

// Config says which programs to generate. The zero value is ready to use.
type Config struct {
	// Registry holds the dialects to draw ops from. Nil means [dialect.Standard].
	Registry *ir.Registry
	// Target is the machine that the programs are for. Nil means [ir.Host].
	Target *ir.Target
	// Ops is about how many ops a program has before it is shrunk. Zero means [DefaultOps].
	Ops int
	// Upstream leaves out Assay's own dialects, and keeps to what MLIR 22 compiles correctly.
	Upstream bool
	// Exclude names ops, such as "arith.remf", and whole dialects, such as "scf", to leave out.
	Exclude []string
	// Topic, such as "data", is what every program dwells on. Without it, few have one.
	Topic string
}

func (c Config) generator() (*gen.Generator, error) {
	return gen.New(gen.Options{
		Registry: cmp.Or(c.Registry, dialect.Standard()),
		Target:   *cmp.Or(c.Target, new(ir.Host())),
		Ops:      cmp.Or(c.Ops, DefaultOps),
		Upstream: c.Upstream,
		Exclude:  c.Exclude,
		Topic:    c.Topic,
	})
}

func (c Config) mustGenerator() *gen.Generator {
	g, err := c.generator()
	if err != nil {
		panic(fmt.Errorf("fuzz: %w", err))
	}
	return g
}

// Validate reports a size that is out of range, and an excluded name that is
// unknown or that no program can do without.
func (c Config) Validate() error {
	_, err := c.generator()
	return err
}

// Vocabulary returns the sorted names of the ops that programs may hold, against
// which to measure coverage. It panics if the config is not valid.
func (c Config) Vocabulary() []string { return c.mustGenerator().Vocabulary() }

// A Program is a module that verifies without a warning. Its @main() -> i64
// ends, has no undefined behaviour, frees what it allocates, and returns a
// checksum on which every correct route agrees, as they do on what it prints.
type Program struct {
	// Text is the module as MLIR, with many ops in the generic form.
	Text string
}

// GoString is what rapid logs for a drawn program.
func (p Program) GoString() string { return "\n" + p.Text }

// Programs generates programs. Make it once and share it: it is safe for many
// goroutines. It panics if the config is not valid.
func Programs(config Config) *rapid.Generator[Program] { return programs(config.mustGenerator()) }

func programs(g *gen.Generator) *rapid.Generator[Program] {
	return rapid.Custom(func(t *rapid.T) Program { return Program{Text: g.Program(t)} })
}

// A Phase is the call that finds a [Mistake].
type Phase string

// The phases. Those before a mistake's own find no error.
const (
	PhaseParse  Phase = "parse"
	PhaseVerify Phase = "verify"
	PhaseEval   Phase = "eval" // of @main; verifying may already warn
)

// A Mistake is a program with exactly one thing wrong.
type Mistake struct {
	Program
	// Name says what was planted, after its kind: "ownership/use-after-move".
	// The kinds are shape, type, dominance, ownership, effect, behaviour and data.
	Name string
	// Phase gives the one error, which has this Code and is on this Line of the text, counted from 1.
	Phase Phase
	Code  diag.Code
	Line  int
}

// GoString is what rapid logs for a drawn mistake.
func (m Mistake) GoString() string {
	return fmt.Sprintf("%s, which %s must report as %s on line %d of%#v", m.Name, m.Phase, m.Code, m.Line, m.Program)
}

// Mistakes generates programs as [Programs] does, and plants one mistake in each.
func Mistakes(config Config) *rapid.Generator[Mistake] { return mistakes(config.mustGenerator()) }

func mistakes(g *gen.Generator) *rapid.Generator[Mistake] {
	return rapid.Custom(func(t *rapid.T) Mistake {
		text, planted := g.Mistake(t)
		return Mistake{Program{Text: text}, planted.Name, Phase(planted.Phase), planted.Code, planted.Line}
	})
}

// Types generates valid builtin types in c, nested ones included.
func Types(c *ir.Context) *rapid.Generator[ir.Type] { return gen.Types(c) }

// Attrs generates valid builtin attributes in c.
func Attrs(c *ir.Context) *rapid.Generator[ir.Attr] { return gen.Attrs(c) }
