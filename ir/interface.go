package ir

// Interface lets a package ask any op for behaviour of type T that package ir
// knows nothing of. Interfaces are compared by address.
type Interface[T any] struct{ Name string }

// NamedInterface is any *Interface, whatever its T.
type NamedInterface interface{ interfaceName() string }

func (i *Interface[T]) interfaceName() string { return i.Name }

// Implementation is one op's behaviour for one Interface.
type Implementation interface{ implements() NamedInterface }

type implementation[T any] struct {
	of        *Interface[T]
	behaviour T
}

func (m *implementation[T]) implements() NamedInterface { return m.of }

// With makes an entry for OpDef.Interfaces.
func (i *Interface[T]) With(behaviour T) Implementation {
	return &implementation[T]{i, behaviour}
}

// Of returns the behaviour that def gives the interface, if any.
func (i *Interface[T]) Of(def *OpDef) (behaviour T, ok bool) {
	for _, entry := range def.Interfaces {
		if m, ok := entry.(*implementation[T]); ok && m.of == i {
			return m.behaviour, true
		}
	}
	return behaviour, false
}
