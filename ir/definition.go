package ir

import (
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/assay/assay/num"
)

// OpDef is all that is known about one kind of op. The parser, printer,
// verifier, folder, interpreter and emitter read it. Pass it through Define,
// and leave it unchanged afterwards; contexts share it.
type OpDef struct {
	// Name is the full name, such as "arith.addi".
	Name string
	// Doc says in one line what the op does.
	Doc string

	Operands   []Slot
	Results    []Slot
	Properties []Property
	Regions    []RegionSlot
	Successors []SuccessorSlot
	TypeRules  []TypeRule
	Traits     []*Trait
	Interfaces []Implementation
	Effects    Effects
	// Trace says which memory the op's results and region arguments refer to.
	// Without it they may refer to any, and the op may keep what it is given.
	Trace Tracer

	// Format declares the custom form, in the language of MLIR's assemblyFormat.
	Format string
	// DefaultDialect is the prefix that ops directly in this op's regions may leave out.
	DefaultDialect string

	// Verify checks what the fields above cannot state. It runs once they
	// hold, before the op's regions are checked.
	Verify Check
	// VerifyMetered follows Verify, for checks whose work the op's size does not bound. It also
	// gives what the op costs, in steps of CEL, and the verifier limits their sum over a module.
	VerifyMetered func(c *Context, op *Op) (steps int, err error)
	// VerifyRegions runs once the ops in the op's regions are known to be valid.
	VerifyRegions Check
	// Sources, if set, limits where the operands come from. It is checked after Verify and VerifyRegions.
	Sources *SourceRule
	// VerifySymbols checks the symbols that the op names. They may be invalid themselves.
	VerifySymbols func(c *Context, op *Op, symbols *Symbols) error

	// Compute gives one result as arithmetic on the operands, element by
	// element if they are shaped. It is all that an arithmetic op needs in order
	// to be evaluated, folded and emitted. It returns false if the op's types
	// have no such meaning.
	Compute func(op *Op, result int) (num.Operation, bool)
	// Expand replaces the op by simpler ones, for the interpreter and the
	// emitter alike. It returns false, having changed nothing, if it cannot.
	Expand func(x *Expansion, op *Op) bool
	// Outlined, if set, tells whether the op's expansion is too long to repeat. It then
	// becomes a function, which all ops with the same types and properties call, and the
	// op costs so many more steps, whatever that function does. The op must be pure, have
	// no regions and no segments, and never fault.
	Outlined func(op *Op) (steps uint64, ok bool)
	// Callee, if set, names a function in the op's nearest symbol table that its expansion may call.
	// Linking may rename that function, so the expansion must ask [Op.Callee].
	Callee string
	// Fold answers for every result, or returns false. It changes no IR.
	// constants has the value of each operand, or nil where that is unknown.
	Fold func(c *Context, op *Op, constants []Attr, results []Folded) bool
	// Simplify rewrites what a Fold cannot, such as a decided branch, and
	// reports whether it did. Each rewrite must make the IR smaller.
	Simplify func(r *Rewriter, op *Op) bool

	defined        bool
	unregistered   bool
	locatesEffects bool
	traitBits      uint32
	syntax         atomic.Value
}

// Check is a rule about one op. An error that is not a *diag.Diagnostic is
// reported at the op.
type Check func(c *Context, op *Op) error

// Folded is what a result is known to equal: a constant or an existing value.
type Folded struct {
	Constant Attr
	Value    *Value
}

// Expansion is what an Expand hook builds with. It starts ahead of the op,
// and all that it builds is synthetic.
type Expansion struct {
	*Rewriter
	// Checked is set when the result will be interpreted, and so must report
	// undefined behaviour. Package prim has the ops for that, and for fuel.
	Checked bool
	// Metered is set when, further, the op was written by the user, and so pays
	// for its branches and iterations.
	Metered bool
}

// Define completes a definition and returns it. Registering it reports any mistake.
func Define(def *OpDef) *OpDef {
	def.defined = true
	def.blameHooks()
	for _, trait := range def.Traits {
		def.traitBits |= trait.bit
	}
	located := func(slot Slot) bool { return slot.Effects != 0 }
	def.locatesEffects = slices.ContainsFunc(def.Operands, located) || slices.ContainsFunc(def.Results, located)
	rules := make([]TypeRule, len(def.TypeRules)) // families of ops share the original
	for i, rule := range def.TypeRules {
		rules[i] = rule.resolve(def)
	}
	def.TypeRules = rules
	return def
}

// Registered is false for the stand-in definition of an unknown op.
func (d *OpDef) Registered() bool { return !d.unregistered }

// Dialect returns the name up to its first dot.
func (d *OpDef) Dialect() string { return dialectOf(d.Name) }

func dialectOf(name string) string {
	dialect, _, _ := strings.Cut(name, ".")
	return dialect
}

// PropertyIndex returns the place of a property in Properties, or -1.
func (d *OpDef) PropertyIndex(name string) int {
	for i := range d.Properties {
		if d.Properties[i].Name == name {
			return i
		}
	}
	return -1
}

// SyntaxCache is where package syntax keeps the definition's compiled Format.
func (d *OpDef) SyntaxCache() *atomic.Value { return &d.syntax }

// Count is how many of something a slot takes. The zero Count is exactly one.
type Count struct{ minLess1, maxLess1 int32 }

const unbounded = math.MaxInt32

// The usual counts.
var (
	One      = Count{}
	Optional = Between(0, 1)
	Variadic = AtLeast(0)
)

// Between is the counts from least to most, both included.
func Between(least, most int) Count { return Count{int32(least - 1), int32(most - 1)} }

// AtLeast is the counts from least upwards.
func AtLeast(least int) Count { return Between(least, unbounded) }

// Min returns the lowest count allowed.
func (c Count) Min() int { return int(c.minLess1) + 1 }

// Max returns the highest count allowed, which is math.MaxInt32 if there is no bound.
func (c Count) Max() int { return int(c.maxLess1) + 1 }

// Varies reports whether more than one count is allowed.
func (c Count) Varies() bool { return c.minLess1 != c.maxLess1 }

// Allows reports whether n is within the range.
func (c Count) Allows(n int) bool { return c.Min() <= n && n <= c.Max() }

// Slot is a named operand or result, or a named run of them.
type Slot struct {
	Name  string
	Type  TypeConstraint
	Count Count
	// Groups names an i32 array property that divides the run further.
	Groups string
	// Effects says which of the op's Reads, Writes and Frees fall on the memory
	// of this operand. Pure is none, and that the op keeps no reference to it.
	// Once any slot of an op has Effects, the op touches no other memory.
	Effects Effects
}

// Property is an attribute that belongs to the op's definition.
type Property struct {
	Name     string
	Kind     AttrConstraint
	Optional bool
	// Default, if set, gives what an absent property means. It implies Optional.
	Default func(*Context) Attr
}

// Required reports whether every op must have the property.
func (p *Property) Required() bool { return !p.Optional && p.Default == nil }

// RegionSlot is a named region. Only the last slot's Count may be other than One.
type RegionSlot struct {
	Name  string
	Count Count
	Body  Body
	// NoArguments forbids arguments on the entry block.
	NoArguments bool
	// Terminator names the op that must end each block, if only one may.
	Terminator string
	// ImplicitTerminator lets the custom form leave out a Terminator that has no operands.
	ImplicitTerminator bool
	// BlameOwner reports any wrong ending at the op itself, where MLIR does for it, and not at the region's last op.
	BlameOwner bool
}

// Body limits the blocks of a region.
type Body uint8

// The limits on a region's blocks.
const (
	AnyBlocks Body = iota
	OneBlock
	AtMostOneBlock
)

// SuccessorSlot is a named successor. Only the last slot's Count may be other than One.
type SuccessorSlot struct {
	Name  string
	Count Count
	// Operands names the operand slot that is passed to the block. A run of
	// successors takes one of that slot's Groups each.
	Operands string
}

// Effects is what running an op may do besides giving its results. Undefined
// behaviour is not an effect. The zero value is unknown, and so may be anything.
type Effects uint16

// The effects. Pure stands alone; the others combine.
const (
	Pure Effects = 1 << iota
	Reads
	Writes
	Allocates
	Frees
	IO
	// Traps is a defined abort.
	Traps
	// Diverges is a loop that may never end.
	Diverges
	// Nested stands for the effects of the ops in the op's regions.
	Nested
	// Calls stands for the effects of the function that the op calls.
	Calls
)
