package ir

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Interface lets a package ask any op or type for behaviour of type T that package ir
// knows nothing of. Interfaces are compared by address.
type Interface[T any] struct {
	Name string
	// Suits, if set, refuses the ops that cannot have the interface.
	Suits func(*OpDef) error
}

// NamedInterface is any *Interface, whatever its T.
type NamedInterface interface {
	interfaceName() string
	suits(*OpDef) error
}

func (i *Interface[T]) interfaceName() string { return i.Name }

func (i *Interface[T]) suits(def *OpDef) error {
	if i.Suits == nil {
		return nil
	}
	return i.Suits(def)
}

// Implementation is one op's or type's behaviour for one Interface.
type Implementation interface{ implements() NamedInterface }

type implementation[T any] struct {
	of        *Interface[T]
	behaviour T
}

func (m *implementation[T]) implements() NamedInterface { return m.of }

// With makes an entry for the Interfaces of a definition, or for [Registry.AttachToOp] and [Registry.AttachToType].
func (i *Interface[T]) With(behaviour T) Implementation {
	return &implementation[T]{i, behaviour}
}

// Of returns the behaviour that def itself gives the interface, if any.
func (i *Interface[T]) Of(def *OpDef) (behaviour T, ok bool) { return i.among(def.Interfaces) }

// OfType is Of for the definition of a type.
func (i *Interface[T]) OfType(def *TypeDef) (behaviour T, ok bool) { return i.among(def.Interfaces) }

// Attached returns the behaviour that the registry of c adds to def, if any.
func (i *Interface[T]) Attached(c *Context, def *OpDef) (behaviour T, ok bool) {
	return i.among(c.registry.attached[attachment{op: def}])
}

// ForOp returns the behaviour that ops of def have in c: what was attached, or else their own.
func (i *Interface[T]) ForOp(c *Context, def *OpDef) (behaviour T, ok bool) {
	if behaviour, ok = i.Attached(c, def); ok {
		return behaviour, true
	}
	return i.Of(def)
}

// ForType is ForOp for a type.
func (i *Interface[T]) ForType(c *Context, t Type) (behaviour T, ok bool) {
	behaviour, ok = i.among(c.registry.attached[attachment{typ: TypeName(t)}])
	if instance, defined := t.(*DialectType); defined && !ok {
		return i.among(instance.def.Interfaces)
	}
	return behaviour, ok
}

// InUse reports whether any op has the interface in c. If not, a pass about it has nothing to do.
func (i *Interface[T]) InUse(c *Context) bool {
	return slices.Contains(c.registry.implemented, NamedInterface(i))
}

func (i *Interface[T]) among(entries []Implementation) (behaviour T, ok bool) {
	for _, entry := range entries {
		if m, ok := entry.(*implementation[T]); ok && m.of == i {
			return m.behaviour, true
		}
	}
	return behaviour, false
}

// attachment is a kind of op, or else the name of a kind of type.
type attachment struct {
	op  *OpDef
	typ string
}

// AttachToOp returns a registry in which ops of def have the given behaviour too, in place of any
// that they had for the same interfaces. The definition, and other registries, stay as they are.
func (r *Registry) AttachToOp(def *OpDef, behaviour ...Implementation) (*Registry, error) {
	if def == nil {
		return nil, errors.New("cannot attach an interface to a nil op")
	}
	if r.ops[def.Name] != def {
		return nil, fmt.Errorf("cannot attach an interface to op %q, which is not in the registry", def.Name)
	}
	if err := r.checkInterfaces(def, behaviour); err != nil {
		return nil, fmt.Errorf("op %q: %w", def.Name, err)
	}
	next := r.attach(attachment{op: def}, behaviour)
	next.noteImplemented(behaviour)
	return next, nil
}

// AttachToType is AttachToOp for the types that have a [TypeName], such as "builtin.integer".
func (r *Registry) AttachToType(name string, behaviour ...Implementation) (*Registry, error) {
	if r.types[name] == nil && !IsBuiltinTypeName(name) {
		return nil, fmt.Errorf("cannot attach an interface to type %q, which is not in the registry", name)
	}
	if err := r.checkInterfaces(nil, behaviour); err != nil {
		return nil, fmt.Errorf("type %q: %w", name, err)
	}
	return r.attach(attachment{typ: name}, behaviour), nil
}

func (r *Registry) attach(to attachment, behaviour []Implementation) *Registry {
	next := *r
	next.attached = map[attachment][]Implementation{}
	maps.Copy(next.attached, r.attached)
	next.attached[to] = slices.Concat(behaviour, r.attached[to]) // the first one counts
	return &next
}

func (r *Registry) noteImplemented(entries []Implementation) {
	for _, entry := range entries {
		if !slices.Contains(r.implemented, entry.implements()) {
			r.implemented = append(slices.Clip(r.implemented), entry.implements())
		}
	}
}
