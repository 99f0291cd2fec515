// Package ir is MLIR's data model: operations, regions, blocks and values,
// interned types and attributes, and the definitions that give ops their meaning.
//
// IR may be read from many goroutines. Ops that are isolated from above share
// nothing that changes, so each may be changed by a goroutine of its own.
package ir

import (
	"sync"
	"sync/atomic"

	"github.com/assay/assay/diag"
)

// Context owns the types, attributes and source text of the IR built in it.
// It is cheap to make and safe for many goroutines.
type Context struct {
	*store
	registry *Registry
}

// store is what the contexts that [Context.With] makes have in common.
type store struct {
	target   Target
	interner interner
	sources  diag.Sources
	// affineLeaves spares the interner the first constants, dimensions and symbols, which are most of any map.
	affineLeaves [AffineAdd][16]atomic.Pointer[AffineExpr]
	hasTensors   atomic.Bool

	mu           sync.Mutex
	unregistered map[string]*OpDef
	instantiated []*TypeDef
	instances    map[*TypeDef][]*DialectType
}

// NewContext returns a context that knows the dialects of registry, which
// must not change afterwards. Its target is the host.
func NewContext(registry *Registry) *Context { return NewContextFor(Host(), registry) }

// NewContextFor is like [NewContext], for IR that is to run on target.
func NewContextFor(target Target, registry *Registry) *Context {
	return &Context{&store{target: target}, registry}
}

// Target returns the machine that the context's IR is for.
func (c *Context) Target() Target { return c.target }

// With returns a context that knows the dialects of another registry, and shares all else with c.
func (c *Context) With(registry *Registry) *Context { return &Context{c.store, registry} }

// Registry returns the dialects that the context knows.
func (c *Context) Registry() *Registry { return c.registry }

// Sources returns the files that positions refer to.
func (c *Context) Sources() *diag.Sources { return &c.sources }

// UnregisteredOp returns the stand-in definition of an op that no dialect
// defines. It allows any shape, and its only property is the whole of <...>.
func (c *Context) UnregisteredOp(name string) *OpDef {
	c.mu.Lock()
	defer c.mu.Unlock()
	def := c.unregistered[name]
	if def == nil {
		def = Define(&OpDef{
			Name:       name,
			Operands:   []Slot{{Name: "operands", Count: Variadic}},
			Results:    []Slot{{Name: "results", Count: Variadic}},
			Properties: []Property{{Name: "properties", Optional: true}},
			Regions:    []RegionSlot{{Name: "regions", Count: Variadic}},
			Successors: []SuccessorSlot{{Name: "successors", Count: Variadic}},
		})
		def.unregistered = true
		if c.unregistered == nil {
			c.unregistered = map[string]*OpDef{}
		}
		c.unregistered[name] = def
	}
	return def
}
