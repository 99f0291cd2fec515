package ir

import (
	"iter"

	"github.com/assay/assay/diag"
)

// Op is one operation. A Builder makes them.
type Op struct {
	def        *OpDef
	block      *Block
	prev, next *Op
	rare       *rareParts
	// These are three slices, which as slices would make an op half as large again. Only op_runs.go reads them.
	firstUse                *Use
	firstResult             *Value
	firstProperty           *Attr
	numOperands, numResults uint32
	numProperties           uint16

	synthetic bool
	pos       diag.Pos
	id        int32
}

// rareParts holds what most ops lack. In some files every op has a location, so it is kept small.
type rareParts struct {
	attrs *DictionaryAttr
	loc   Location
	*structure
}

type structure struct {
	regions         []*Region
	successors      []*Block
	operandSegments []int32
	resultSegments  []int32
}

var noRareParts = rareParts{structure: new(structure)}

func (op *Op) parts() *rareParts {
	if op.rare == nil {
		return &noRareParts
	}
	return op.rare
}

func (op *Op) ownParts() *rareParts {
	if op.rare == nil {
		op.rare = new(noRareParts)
	}
	return op.rare
}

// Def returns the op's definition.
func (op *Op) Def() *OpDef { return op.def }

// Name returns the op's full name, such as "arith.addi".
func (op *Op) Name() string { return op.def.Name }

// Has reports whether the op's definition has the trait.
func (op *Op) Has(trait *Trait) bool { return op.def.Has(trait) }

// ID numbers the op within the Unit of its block.
func (op *Op) ID() int { return int(op.id) }

// Pos returns where the op's name was written.
func (op *Op) Pos() diag.Pos { return op.pos }

// Synthetic reports whether the op came from an expansion, and so spends no fuel of its own.
func (op *Op) Synthetic() bool { return op.synthetic }

// Loc returns the op's explicit loc(...), or nil.
func (op *Op) Loc() Location { return op.parts().loc }

// SetLoc sets the op's explicit loc(...).
func (op *Op) SetLoc(loc Location) { op.ownParts().loc = loc }

// Block returns the block that holds the op: nil for a root, and after Erase.
func (op *Op) Block() *Block { return op.block }

// Parent returns the op whose region holds this one, or nil.
func (op *Op) Parent() *Op {
	if op.block == nil {
		return nil
	}
	return op.block.region.owner
}

// Isolation returns the nearest op, from this one outwards, that is isolated from above, or else the root.
func (op *Op) Isolation() *Op {
	for op.Parent() != nil && !op.Has(IsolatedFromAbove) {
		op = op.Parent()
	}
	return op
}

// Next returns the following op of the block, or nil.
func (op *Op) Next() *Op { return op.next }

// Prev returns the preceding op of the block, or nil.
func (op *Op) Prev() *Op { return op.prev }

// Operand returns the i-th operand.
func (op *Op) Operand(i int) *Value { return op.Use(i).value }

// Operands returns the operands in a new slice.
func (op *Op) Operands() []*Value { return op.OperandsIn(Span{End: op.NumOperands()}) }

// OperandsIn returns some of the operands in a new slice.
func (op *Op) OperandsIn(span Span) []*Value {
	values := make([]*Value, span.Len())
	for i := range values {
		values[i] = op.Use(span.Start + i).value
	}
	return values
}

// Results returns the results in a new slice.
func (op *Op) Results() []*Value {
	values := make([]*Value, op.NumResults())
	for i := range values {
		values[i] = op.Result(i)
	}
	return values
}

// Used reports whether any result is used.
func (op *Op) Used() bool {
	for i := range op.NumResults() {
		if op.Result(i).Used() {
			return true
		}
	}
	return false
}

// Property returns the i-th property of the definition, or nil where the op
// leaves it out, to be absent or to take its default.
func (op *Op) Property(i int) Attr {
	if i < len(op.properties()) {
		return op.properties()[i]
	}
	return nil
}

// SetProperty sets the i-th property of the definition; nil removes it.
func (op *Op) SetProperty(i int, attr Attr) {
	if missing := i + 1 - len(op.properties()); missing > 0 {
		op.setProperties(append(op.properties(), make([]Attr, missing)...))
	}
	op.properties()[i] = attr
}

// SetPropertyNamed is SetProperty for a name that the definition has.
func (op *Op) SetPropertyNamed(name string, attr Attr) {
	op.SetProperty(op.def.PropertyIndex(name), attr)
}

// Attrs returns the discardable attributes; nil is the empty dictionary.
func (op *Op) Attrs() *DictionaryAttr { return op.parts().attrs }

// SetAttrs replaces the discardable attributes.
func (op *Op) SetAttrs(attrs *DictionaryAttr) { op.ownParts().attrs = attrs }

// Attr returns the property or discardable attribute of that name, or nil.
func (op *Op) Attr(name string) Attr {
	if op.def.unregistered {
		properties, _ := op.Property(0).(*DictionaryAttr)
		if attr := properties.Get(name); attr != nil {
			return attr
		}
	} else if i := op.def.PropertyIndex(name); i >= 0 {
		return op.Property(i)
	}
	return op.Attrs().Get(name)
}

// Regions returns the op's regions. The slice belongs to the op.
func (op *Op) Regions() []*Region { return op.parts().regions }

// Region returns the i-th region.
func (op *Op) Region(i int) *Region { return op.rare.regions[i] }

// Successors returns the blocks that the op may jump to. The slice belongs to the op.
func (op *Op) Successors() []*Block { return op.parts().successors }

// SetSuccessor redirects the i-th jump.
func (op *Op) SetSuccessor(i int, to *Block) { op.rare.successors[i] = to }

// Children visits the ops that are directly in op's regions. The loop may erase or move the op that it is given.
func (op *Op) Children() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				for nested := range block.Ops() {
					if !yield(nested) {
						return
					}
				}
			}
		}
	}
}

// Walk visits op and every op nested in it, parents first. The loop may erase
// the op that it is given, but no other.
func (op *Op) Walk() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.walk(yield) }
}

func (op *Op) walk(yield func(*Op) bool) bool {
	if !yield(op) {
		return false
	}
	for _, region := range op.Regions() {
		for block := region.first; block != nil; block = block.next {
			for nested := range block.Ops() {
				if !nested.walk(yield) {
					return false
				}
			}
		}
	}
	return true
}

// Erase takes the op out of its block and ends its uses, nested ones
// included. Nothing that remains may use its results.
func (op *Op) Erase() {
	op.dropUses()
	op.unlink()
}

func (op *Op) dropUses() {
	for i := range op.NumOperands() {
		op.Use(i).unlink()
	}
	for _, region := range op.Regions() {
		for region.first != nil {
			region.first.Erase()
		}
	}
}

func (op *Op) unlink() {
	if op.block == nil {
		return
	}
	if op.prev != nil {
		op.prev.next = op.next
	} else {
		op.block.first = op.next
	}
	if op.next != nil {
		op.next.prev = op.prev
	} else {
		op.block.last = op.prev
	}
	op.block, op.prev, op.next = nil, nil, nil
}

// MoveTo puts the op in block, ahead of before, or last if before is nil.
func (op *Op) MoveTo(block *Block, before *Op) {
	if op == before {
		return
	}
	if op.block == nil || op.block.region.unit != block.region.unit {
		block.region.unit.adoptOp(op)
	}
	op.unlink()
	block.insert(op, before)
}

// Describe names the op for a message: by its symbol if it has one.
func (op *Op) Describe() string {
	if name, ok := op.SymbolName(); ok {
		return "@" + name
	}
	return op.def.Name
}

// Errorf makes an error at the op, with its explicit location as notes.
func (op *Op) Errorf(code diag.Code, format string, args ...any) *diag.Diagnostic {
	d := diag.Errorf(op.pos, code, format, args...)
	if loc := op.Loc(); loc != nil {
		noteOrigin(d, loc, "from")
	}
	return d
}
