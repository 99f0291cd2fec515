package ir

import "slices"

// Clone builds a deep copy of op at the builder's point. Values and blocks
// from outside op stay as they are. Cloning an op without such values only
// reads the original.
func (b *Builder) Clone(op *Op) *Op { return b.CloneWith(op, CloneOptions{}) }

// CloneOptions configure Builder.CloneWith.
type CloneOptions struct {
	// Values, if not nil, gives stand-ins for values from outside the op, and gains the op's own.
	Values map[*Value]*Value
	// Hollow, if not nil, picks ops whose copies get empty regions.
	Hollow func(*Op) bool
	// Copied, if not nil, hears of each op and its copy, whose operands are not set yet.
	Copied func(original, clone *Op)
}

// CloneWith is Clone with options.
func (b *Builder) CloneWith(op *Op, options CloneOptions) *Op {
	pos, loc, synthetic, point := b.Pos, b.Loc, b.Synthetic, b.point
	c := cloner{b: b, CloneOptions: options}
	outside := copies{values: pairs[Value]{sparse: options.Values}}
	clone := c.op(op, &outside)
	outside.connect()
	b.Pos, b.Loc, b.Synthetic, b.point = pos, loc, synthetic, point
	if b.created != nil {
		for nested := range clone.Walk() {
			b.created(nested)
		}
	}
	return clone
}

type cloner struct {
	CloneOptions
	b     *Builder
	types []Type
}

// copies maps what one unit defines to its copies. A use may precede its
// definition, so operands are connected only when all of the unit is copied.
type copies struct {
	values pairs[Value]
	blocks pairs[Block]
	ops    [][2]*Op
}

// pairs maps originals to copies: by ID when a whole unit is copied, and
// through a map when only a small part of it may be.
type pairs[T any] struct {
	dense  [][2]*T
	sparse map[*T]*T
}

func (p *pairs[T]) set(id int32, original, clone *T) {
	if p.dense != nil {
		p.dense[id] = [2]*T{original, clone}
		return
	}
	if p.sparse == nil {
		p.sparse = map[*T]*T{}
	}
	p.sparse[original] = clone
}

func (p *pairs[T]) get(id int32, original *T) *T {
	if uint(id) < uint(len(p.dense)) && p.dense[id][0] == original {
		return p.dense[id][1]
	}
	if clone := p.sparse[original]; clone != nil {
		return clone
	}
	return original
}

func (m *copies) connect() {
	for _, pair := range m.ops {
		original, clone := pair[0], pair[1]
		for i := range original.NumOperands() {
			v := original.Operand(i)
			clone.Use(i).link(m.values.get(v.id, v))
		}
		for i, block := range original.Successors() {
			clone.SetSuccessor(i, m.blocks.get(block.id, block))
		}
	}
}

func (c *cloner) op(op *Op, m *copies) *Op {
	b, parts := c.b, op.parts()
	var regions []*Region
	hollow := c.Hollow != nil && c.Hollow(op)
	for _, region := range parts.regions {
		if hollow {
			regions = append(regions, b.NewRegion(op.def))
		} else {
			regions = append(regions, c.region(region, m))
		}
	}
	c.types = c.types[:0]
	for i := range op.NumResults() {
		c.types = append(c.types, op.Result(i).typ)
	}
	b.Pos, b.Loc, b.Synthetic = op.pos, parts.loc, op.synthetic
	clone := b.newOp(op.def, &Spec{
		Results: c.types, Properties: op.properties(), Attrs: parts.attrs, Regions: regions, Successors: parts.successors,
		OperandSegments: parts.operandSegments, ResultSegments: parts.resultSegments,
	}, op.NumOperands())
	for i := range op.NumResults() {
		clone.Result(i).pos = op.Result(i).pos
		m.values.set(op.Result(i).id, op.Result(i), clone.Result(i))
	}
	m.ops = append(m.ops, [2]*Op{op, clone})
	if c.Copied != nil {
		c.Copied(op, clone)
	}
	return clone
}

func (c *cloner) region(region *Region, m *copies) *Region {
	b, point := c.b, c.b.point
	clone := b.NewRegion(region.owner.def)
	if region.owner.Has(IsolatedFromAbove) {
		m = &copies{ops: make([][2]*Op, 0, region.unit.ops)}
		m.values.dense = make([][2]*Value, region.unit.values)
		m.blocks.dense = make([][2]*Block, region.unit.blocks)
		defer m.connect()
	}
	for block := range region.Blocks() {
		to := b.NewBlock(clone)
		to.pos, to.argLocs = block.pos, slices.Clone(block.argLocs)
		m.blocks.set(block.id, block, to)
		for i, arg := range block.args {
			b.AddArgs(to, arg.typ)
			to.args[i].pos = arg.pos
			m.values.set(arg.id, arg, to.args[i])
		}
		b.AtEnd(to)
		for op := range block.Ops() {
			c.op(op, m)
		}
	}
	b.point = point
	return clone
}
