package own

import "github.com/assay/assay/ir"

// Copying is how a second value is made from one. An aggregate has the highest of its parts'.
type Copying uint8

// The ways to copy.
const (
	// Plain values are just bits, and no handles at all.
	Plain Copying = iota
	// Counted owners may be used again once passed on: the counts stage copies them as needed.
	Counted
	// Explicit owners are cloned, deeply, by own.copy.
	Explicit
	// NoCopy owners cannot be copied.
	NoCopy
)

// Ending is what becomes of a value that nothing consumes. An aggregate has the highest of its parts'.
type Ending uint8

// The ways to end.
const (
	// Trivial values need nothing done.
	Trivial Ending = iota
	// Dropped values give back memory or counts, which the program cannot observe.
	Dropped
	// Destructed values may run a destructor.
	Destructed
	// Linear values must be consumed.
	Linear
)

// Capabilities is what may be done with the values of a type. The zero value is that of a number.
type Capabilities struct {
	Copy Copying
	// End holds on ordinary paths, and FailingEnd on those that a failure takes.
	End, FailingEnd Ending
}

// Join returns the capabilities of what holds both a and b.
func (a Capabilities) Join(b Capabilities) Capabilities {
	return Capabilities{max(a.Copy, b.Copy), max(a.End, b.End), max(a.FailingEnd, b.FailingEnd)}
}

// Ending returns End or FailingEnd.
func (a Capabilities) Ending(failing bool) Ending {
	if failing {
		return a.FailingEnd
	}
	return a.End
}

// IsLinear reports whether the values must be consumed on some kind of path.
func (a Capabilities) IsLinear() bool { return a.End == Linear || a.FailingEnd == Linear }

// Ownership is how the types of one definition take part in ownership.
type Ownership struct {
	// Capabilities is asked often, so it should remember its answers.
	Capabilities func(*ir.DialectType) Capabilities
	// Variable types hold a value of their first parameter, a type, or nothing. To borrow one is to borrow that.
	Variable bool
}

// Owned is the interface of the types, from any dialect, that can be owned, borrowed and kept in aggregates.
var Owned = &ir.Interface[Ownership]{Name: "own.owned"}

// OnHeap is the capabilities of an owner of memory that holds only numbers.
var OnHeap = Capabilities{Explicit, Dropped, Dropped}

// CapabilitiesOf returns those of a type. A borrow has those of a number.
func CapabilitiesOf(t ir.Type) Capabilities {
	if t, ok := t.(*ir.DialectType); ok {
		if owned, ok := Owned.OfType(t.Def()); ok {
			return owned.Capabilities(t)
		}
	}
	return Capabilities{}
}

// IsCounted reports whether t is an owner that passing on does not use up.
func IsCounted(t ir.Type) bool { return CapabilitiesOf(t).Copy == Counted }

// IsVariable reports whether t is the type of a variable.
func IsVariable(t ir.Type) bool {
	instance, ok := t.(*ir.DialectType)
	if !ok {
		return false
	}
	owned, _ := Owned.OfType(instance.Def())
	return owned.Variable
}

// IsValue reports whether t can be borrowed, and kept in a variable or an aggregate.
func IsValue(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.IntegerType, *ir.IndexType, *ir.FloatType, *ir.FunctionType:
		return true
	case *ir.ComplexType:
		return ir.AnyFloat.Allows(t.Elem())
	case *ir.MemRefType:
		_, _, strided := t.Strides()
		return strided && IsValue(t.Elem()) && !isDialectType(t.Elem())
	case *ir.DialectType:
		owned, ok := Owned.OfType(t.Def())
		return ok && !owned.Variable || IsPointer(t)
	}
	return false
}

// IsPointer reports whether t is !mem.ptr. It goes by name, because that dialect builds on this one.
func IsPointer(t ir.Type) bool {
	instance, ok := t.(*ir.DialectType)
	return ok && instance.Def().Name == "mem.ptr"
}

func isDialectType(t ir.Type) bool {
	_, ok := t.(*ir.DialectType)
	return ok
}

// AnyValue allows the types of which [IsValue] is true.
var AnyValue = ir.TypeConstraint{Doc: "a number, a function, a strided memref, an array or data", Test: IsValue}
