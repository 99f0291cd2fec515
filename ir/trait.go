package ir

import (
	"slices"
	"strings"

	"github.com/assay/assay/diag"
)

// Trait is a fact that many ops share. Traits are compared by address.
type Trait struct {
	Name string
	// Check, if set, runs on each op that has the trait, once the op's counts,
	// types and properties are known to fit its definition.
	Check Check
	// Excludes lists traits that no op may have together with this one.
	Excludes []*Trait

	bit uint32 // the traits below answer Has without a search
}

// The traits that Assay itself acts on.
var (
	// Terminator ops end a block.
	Terminator = &Trait{Name: "terminator", bit: 1 << 0}
	// Commutative ops give the same results for any order of operands.
	Commutative = &Trait{Name: "commutative", bit: 1 << 1}
	// Idempotent ops have f(f(x)) = f(x), or f(x, x) = x.
	Idempotent = &Trait{Name: "idempotent", bit: 1 << 2, Check: closedOverType(2)}
	// Involution ops have f(f(x)) = x.
	Involution = &Trait{Name: "involution", bit: 1 << 3, Check: closedOverType(1), Excludes: []*Trait{Idempotent}}
	// SymbolTable ops give a scope to the symbols directly in their one block.
	SymbolTable = &Trait{Name: "symbol-table", bit: 1 << 4}
	// Symbol ops are named by a sym_name property, where they have one.
	Symbol = &Trait{Name: "symbol", bit: 1 << 5}
	// NoTerminator ops have regions whose single block needs no terminator.
	NoTerminator = &Trait{Name: "no-terminator", bit: 1 << 6}
	// GraphRegions ops have regions in which a use may precede its definition.
	GraphRegions = &Trait{Name: "graph-regions", bit: 1 << 7}
	// IsolatedFromAbove ops have regions that use no value from outside.
	IsolatedFromAbove = &Trait{Name: "isolated-from-above", bit: 1 << 8}
	// ConstantLike ops have one result, which is their first property.
	ConstantLike = &Trait{Name: "constant-like", bit: 1 << 9, Excludes: []*Trait{Terminator}}
	// AllocationScope ops free, as control leaves their region, what was put on the stack in it.
	AllocationScope = &Trait{Name: "allocation-scope", bit: 1 << 10}
	// SealedRegions ops change what the ops in their regions mean, so those are never rewritten by themselves.
	SealedRegions = &Trait{Name: "sealed-regions", bit: 1 << 15}
	// OperandSegments ops record the size of each operand slot.
	OperandSegments = &Trait{Name: "operand-segments", bit: 1 << 11}
	// ResultSegments ops record the size of each result slot.
	ResultSegments = &Trait{Name: "result-segments", bit: 1 << 12}
	// PlainAttributes ops have their properties and segment sizes among their other attributes in the generic form.
	PlainAttributes = &Trait{Name: "plain-attributes", bit: 1 << 14}
	// EqualRuns ops give every slot whose count varies the same size.
	EqualRuns = &Trait{Name: "equal-runs", bit: 1 << 13, Excludes: []*Trait{OperandSegments, ResultSegments}}
)

func coreTraits() []*Trait {
	return []*Trait{
		Terminator, Commutative, Idempotent, Involution, SymbolTable, Symbol, NoTerminator, GraphRegions,
		IsolatedFromAbove, ConstantLike, AllocationScope, OperandSegments, ResultSegments, EqualRuns, PlainAttributes, SealedRegions,
	}
}

// Has reports whether the definition lists the trait.
func (d *OpDef) Has(trait *Trait) bool {
	if trait.bit != 0 {
		return d.traitBits&trait.bit != 0
	}
	return slices.Contains(d.Traits, trait)
}

// HasParentName is the name of every trait that HasParent makes.
const HasParentName = "has-parent"

// HasParent is the trait of ops that must sit directly in one of the named ops.
func HasParent(names ...string) *Trait {
	return &Trait{Name: HasParentName, Check: func(_ *Context, op *Op) error {
		found := "at the top level"
		if parent := op.Parent(); parent != nil {
			if slices.Contains(names, parent.Name()) {
				return nil
			}
			found = "in " + parent.Name()
		}
		return op.Errorf(diag.InvalidOp, "%s is %s, but belongs directly in %s", op.Name(), found, strings.Join(names, " or "))
	}}
}

// closedOverType checks that an op's result can stand for any of its operands.
func closedOverType(mostOperands int) Check {
	return func(_ *Context, op *Op) error {
		if op.NumResults() != 1 || !Between(1, mostOperands).Allows(op.NumOperands()) {
			return op.Errorf(diag.InvalidOp, "%s has %d operands and %d results, but its traits need one result and from 1 to %d operands",
				op.Name(), op.NumOperands(), op.NumResults(), mostOperands)
		}
		for i := range op.NumOperands() {
			if got, want := op.Operand(i).typ, op.Result(0).typ; got != want {
				return op.Errorf(diag.TypeMismatch, "operand %d of %s is %v, but must have the result's type %v", i, op.Name(), got, want)
			}
		}
		return nil
	}
}
