package ir

// Rewriter is a Builder that also replaces, moves and erases IR, and tells a
// driver which ops deserve another look.
type Rewriter struct {
	Builder
	touched func(*Op)
}

// NewRewriter returns a rewriter. If touched is not nil, it hears of each op
// that is built, that has an operand replaced, or whose result loses a user.
// It may hear of an op twice, or of one that is erased afterwards.
func NewRewriter(c *Context, touched func(*Op)) *Rewriter {
	return &Rewriter{Builder: Builder{c: c, created: touched}, touched: touched}
}

// ReplaceUses makes every user of old use replacement instead.
func (r *Rewriter) ReplaceUses(old, replacement *Value) {
	if r.touched != nil {
		for use := range old.Uses() {
			r.touched(use.user)
		}
	}
	old.ReplaceUses(replacement)
}

// SetOperands gives op other operands. It needs segments if it has the OperandSegments trait.
func (r *Rewriter) SetOperands(op *Op, operands []*Value, segments ...int32) {
	for i := range op.NumOperands() {
		if source := op.Operand(i).op; source != nil && r.touched != nil {
			r.touched(source)
		}
		op.Use(i).unlink()
	}
	op.setUses(r.uses.take(len(operands)))
	for i, v := range operands {
		op.Use(i).user = op
		op.Use(i).link(v)
	}
	copy(op.OperandSegments(), segments)
}

// Replace erases op, and gives the users of its results the values instead.
func (r *Rewriter) Replace(op *Op, values ...*Value) {
	for i := range op.NumResults() {
		r.ReplaceUses(op.Result(i), values[i])
	}
	r.Erase(op)
}

// Erase erases op. A builder that stood ahead of it stays in that place.
func (r *Rewriter) Erase(op *Op) {
	if r.point.Before == op {
		r.point.Before = op.next
	}
	if r.touched != nil {
		for nested := range op.Walk() {
			for i := range nested.NumOperands() {
				if source := nested.Operand(i).op; source != nil {
					r.touched(source)
				}
			}
		}
	}
	op.Erase()
}

// EraseBlock erases a block and its ops.
func (r *Rewriter) EraseBlock(block *Block) {
	for block.last != nil {
		r.Erase(block.last)
	}
	block.Erase()
}

// InlineBlock moves every op of block to the builder's point, with args in
// place of its arguments, and erases the block.
func (r *Rewriter) InlineBlock(block *Block, args ...*Value) {
	for i, arg := range block.args {
		r.ReplaceUses(arg, args[i])
	}
	for op := range block.Ops() {
		op.MoveTo(r.point.Block, r.point.Before)
	}
	block.Erase()
}

// InlineRegion moves every block of region ahead of before, in that block's region.
func (r *Rewriter) InlineRegion(region *Region, before *Block) {
	for block := range region.Blocks() {
		block.MoveTo(before.region, before)
	}
}

// SplitAfter moves the ops that follow op to a new block with the given
// arguments, which it places next and returns. Its cost is in proportion to
// what it moves, so split a block from its end.
func (r *Rewriter) SplitAfter(op *Op, args ...Type) *Block {
	head := op.block
	following := head.next
	tail := r.NewBlock(head.region, args...)
	tail.MoveTo(head.region, following)
	for op.next != nil {
		op.next.MoveTo(tail, nil)
	}
	return tail
}
