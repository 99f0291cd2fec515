package ir

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Dialect is a named family of definitions.
type Dialect struct {
	Name       string
	Ops        []*OpDef
	Types      []*TypeDef
	Attrs      []*AttrDef
	Traits     []*Trait
	Interfaces []NamedInterface
	// Constant builds the op that gives a folded value, or returns nil if the
	// dialect has none for it.
	Constant func(b *Builder, value Attr, typ Type) *Op
}

// Registry is a set of dialects. It never changes, so contexts share it.
type Registry struct {
	dialects   table[*Dialect]
	ops        table[*OpDef]
	types      table[*TypeDef]
	attrs      table[*AttrDef]
	traits     table[*Trait]
	interfaces table[NamedInterface]

	attached map[attachment][]Implementation
	// implemented lists the interfaces that some op has.
	implemented []NamedInterface
}

type table[T any] map[string]T

func (t table[T]) add(kind, name string, entry T) error {
	if name == "" {
		return fmt.Errorf("a %s has no name", kind)
	}
	if _, taken := t[name]; taken {
		return fmt.Errorf("%s %q is already registered", kind, name)
	}
	t[name] = entry
	return nil
}

func (t table[T]) clone() table[T] {
	clone := make(table[T], len(t))
	maps.Copy(clone, t)
	return clone
}

// NewRegistry returns a registry of the given dialects; see With.
func NewRegistry(dialects ...*Dialect) (*Registry, error) {
	core := &Registry{traits: table[*Trait]{}}
	for _, trait := range coreTraits() {
		core.traits[trait.Name] = trait
	}
	return core.With(dialects...)
}

// With returns a registry that has the given dialects too. It refuses a name
// that is taken and a definition that contradicts itself.
func (r *Registry) With(dialects ...*Dialect) (*Registry, error) {
	next := &Registry{
		r.dialects.clone(), r.ops.clone(), r.types.clone(), r.attrs.clone(), r.traits.clone(), r.interfaces.clone(),
		r.attached, r.implemented,
	}
	for _, dialect := range dialects {
		if dialect == nil {
			return nil, errors.New("a dialect is nil")
		}
		if err := next.add(dialect); err != nil {
			return nil, fmt.Errorf("registering dialect %q: %w", dialect.Name, err)
		}
	}
	return next, nil
}

func (r *Registry) add(dialect *Dialect) error {
	if err := r.dialects.add("dialect", dialect.Name, dialect); err != nil {
		return err
	}
	if slices.Contains(dialect.Ops, nil) || slices.Contains(dialect.Types, nil) || slices.Contains(dialect.Attrs, nil) ||
		slices.Contains(dialect.Traits, nil) || slices.Contains(dialect.Interfaces, nil) {
		return errors.New("one of its definitions is nil")
	}
	var errs []error
	member := func(kind, name string) {
		if dialectOf(name) != dialect.Name || len(name) <= len(dialect.Name)+1 {
			errs = append(errs, fmt.Errorf("%s %q must be named %s.NAME", kind, name, dialect.Name))
		}
	}
	for _, trait := range dialect.Traits {
		errs = append(errs, r.traits.add("trait", trait.Name, trait))
	}
	for _, iface := range dialect.Interfaces {
		errs = append(errs, r.interfaces.add("interface", iface.interfaceName(), iface))
	}
	for _, def := range dialect.Types {
		member("type", def.Name)
		errs = append(errs, r.types.add("type", def.Name, def), r.checkInterfaces(nil, def.Interfaces))
	}
	for _, def := range dialect.Attrs {
		member("attribute", def.Name)
		errs = append(errs, r.attrs.add("attribute", def.Name, def))
	}
	for _, def := range dialect.Ops {
		member("op", def.Name)
		errs = append(errs, r.ops.add("op", def.Name, def))
		if err := r.Check(def); err != nil {
			errs = append(errs, fmt.Errorf("op %q: %w", def.Name, err))
		} else {
			r.noteImplemented(def.Interfaces)
		}
	}
	return errors.Join(errs...)
}

// Dialect returns the dialect of that name, or nil.
func (r *Registry) Dialect(name string) *Dialect { return r.dialects[name] }

// Op returns the op of that full name, or nil.
func (r *Registry) Op(name string) *OpDef { return r.ops[name] }

// Type returns the type of that full name, or nil.
func (r *Registry) Type(name string) *TypeDef { return r.types[name] }

// Attr returns the attribute of that full name, or nil.
func (r *Registry) Attr(name string) *AttrDef { return r.attrs[name] }

// Trait returns the trait of that name, or nil.
func (r *Registry) Trait(name string) *Trait { return r.traits[name] }

// Ops returns every op, sorted by name.
func (r *Registry) Ops() []*OpDef {
	defs := make([]*OpDef, 0, len(r.ops))
	for _, name := range slices.Sorted(maps.Keys(r.ops)) {
		defs = append(defs, r.ops[name])
	}
	return defs
}
