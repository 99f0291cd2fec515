package ir

import (
	"slices"

	"github.com/assay/assay/diag"
)

// Builder makes ops, blocks and regions. It carves them from slabs, so keep
// one for as long as there is IR to build. It serves one goroutine.
type Builder struct {
	// Pos, Loc and Synthetic are given to each op that is built.
	Pos       diag.Pos
	Loc       Location
	Synthetic bool

	c       *Context
	point   Point
	created func(*Op)

	ops     slab[Op]
	values  slab[Value]
	uses    slab[Use]
	attrs   slab[Attr]
	blocks  slab[Block]
	regions slab[Region]
	rare    slab[rareParts]
	shapes  slab[structure]
	args    slab[*Value]
	nested  slab[*Region]
	targets slab[*Block]
}

// Point is a place for an op: in Block ahead of Before, or last if Before is
// nil. An op built at the zero Point is a root.
type Point struct {
	Block  *Block
	Before *Op
}

// NewBuilder returns a builder at the zero Point.
func NewBuilder(c *Context) *Builder { return &Builder{c: c} }

// Context returns the context that the builder works in.
func (b *Builder) Context() *Context { return b.c }

// OnBuild has the builder call built with each op that it makes.
func (b *Builder) OnBuild(built func(*Op)) { b.created = built }

// Point returns where the next op will go.
func (b *Builder) Point() Point { return b.point }

// At moves the builder to a point.
func (b *Builder) At(point Point) { b.point = point }

// AtEnd moves the builder to the end of block.
func (b *Builder) AtEnd(block *Block) { b.point = Point{Block: block} }

// AtStart moves the builder to the start of block.
func (b *Builder) AtStart(block *Block) { b.point = Point{block, block.first} }

// Before moves the builder ahead of op, and takes on op's position and location.
func (b *Builder) Before(op *Op) {
	b.point, b.Pos, b.Loc = Point{op.block, op}, op.pos, op.Loc()
}

// Spec describes an op to build. The builder copies the slices.
type Spec struct {
	Operands []*Value
	Results  []Type
	// Properties follows the definition's order, and may stop early.
	Properties []Attr
	Attrs      *DictionaryAttr
	// Regions come from NewRegion, and become the op's own.
	Regions         []*Region
	Successors      []*Block
	OperandSegments []int32
	ResultSegments  []int32
}

// Build makes an op at the builder's point. It checks nothing.
func (b *Builder) Build(def *OpDef, spec *Spec) *Op {
	op := b.newOp(def, spec, len(spec.Operands))
	for i, v := range spec.Operands {
		op.Use(i).link(v)
	}
	if b.created != nil {
		b.created(op)
	}
	return op
}

// Value builds an op with one result and nothing but operands, and returns the result.
func (b *Builder) Value(def *OpDef, typ Type, operands ...*Value) *Value {
	return b.Build(def, &Spec{Operands: operands, Results: []Type{typ}}).Result(0)
}

// Op builds an op that has nothing but operands.
func (b *Builder) Op(def *OpDef, operands ...*Value) *Op {
	return b.Build(def, &Spec{Operands: operands})
}

// newOp makes an op whose operands are still to be linked.
func (b *Builder) newOp(def *OpDef, spec *Spec, numOperands int) *Op {
	op := &b.ops.take(1)[0]
	op.def, op.pos, op.synthetic = def, b.Pos, b.Synthetic
	unit := b.unit()
	op.id = unit.ops.take()
	if numOperands > 0 {
		op.setUses(b.uses.take(numOperands))
		for i := range op.NumOperands() {
			op.Use(i).user = op
		}
	}
	if len(spec.Results) > 0 {
		op.setResults(b.values.take(len(spec.Results)))
		for i, typ := range spec.Results {
			result := op.Result(i)
			result.typ, result.op, result.index, result.id = typ, op, int32(i), unit.values.take()
		}
	}
	properties := spec.Properties
	for len(properties) > 0 && properties[len(properties)-1] == nil {
		properties = properties[:len(properties)-1]
	}
	if len(properties) > 0 {
		op.setProperties(b.attrs.copy(properties))
	}
	structured := len(spec.Regions)+len(spec.Successors)+len(spec.OperandSegments)+len(spec.ResultSegments) > 0
	if structured || b.Loc != nil || spec.Attrs != nil {
		op.rare = &b.rare.take(1)[0]
		*op.rare = rareParts{spec.Attrs, b.Loc, noRareParts.structure}
	}
	if structured {
		b.addStructure(op, spec, unit)
	}
	if b.point.Block != nil {
		b.point.Block.insert(op, b.point.Before)
	}
	return op
}

func (b *Builder) addStructure(op *Op, spec *Spec, unit *Unit) {
	rare := op.rare
	rare.structure = &b.shapes.take(1)[0]
	rare.regions, rare.successors = b.nested.copy(spec.Regions), b.targets.copy(spec.Successors)
	if len(spec.OperandSegments) > 0 {
		rare.operandSegments = slices.Clone(spec.OperandSegments)
	}
	if len(spec.ResultSegments) > 0 {
		rare.resultSegments = slices.Clone(spec.ResultSegments)
	}
	for _, region := range rare.regions {
		region.owner = op
		// A region made for another place is numbered afresh.
		if isolated := op.def.Has(IsolatedFromAbove); isolated && region.unit == unit {
			new(Unit).adoptRegion(region)
		} else if !isolated && region.unit != unit {
			unit.adoptRegion(region)
		}
	}
}

func (b *Builder) unit() *Unit {
	if b.point.Block == nil {
		return new(Unit)
	}
	return b.point.Block.region.unit
}

// NewRegion makes an empty region for an op of kind owner that will be built at the builder's point.
func (b *Builder) NewRegion(owner *OpDef) *Region {
	region := &b.regions.take(1)[0]
	if owner.Has(IsolatedFromAbove) {
		region.unit = new(Unit)
	} else {
		region.unit = b.unit()
	}
	return region
}

// NewBlock makes a block at the end of region. Block.MoveTo puts it elsewhere.
func (b *Builder) NewBlock(region *Region, args ...Type) *Block {
	block := &b.blocks.take(1)[0]
	block.region, block.id = region, region.unit.blocks.take()
	block.MoveTo(region, nil)
	b.AddArgs(block, args...)
	return block
}

// AddArgs appends arguments to block, as Block.AddArg does, but from the builder's slabs.
func (b *Builder) AddArgs(block *Block, types ...Type) {
	if len(block.args) == 0 && len(types) > 0 {
		block.args = b.args.take(len(types))[:0]
	}
	for _, typ := range types {
		block.addArg(&b.values.take(1)[0], typ)
	}
}

// slab hands out runs of T from chunks that grow, so that small IR stays small.
type slab[T any] struct {
	chunk []T
	used  int
}

const (
	firstChunk   = 8
	largestChunk = 512
)

func (s *slab[T]) take(n int) []T {
	if s.used+n > len(s.chunk) {
		s.grow(n)
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

func (s *slab[T]) grow(n int) {
	chunk := slices.Grow([]T(nil), max(n, firstChunk, min(2*len(s.chunk), largestChunk)))
	s.chunk, s.used = chunk[:cap(chunk)], 0 // the allocator rounds up, by as much as an eighth
}

func (s *slab[T]) copy(from []T) []T {
	if len(from) == 0 {
		return nil
	}
	to := s.take(len(from))
	copy(to, from)
	return to
}
