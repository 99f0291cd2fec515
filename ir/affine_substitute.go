package ir

// Inputs calls visit for each occurrence of a dimension or symbol, in the order of e's text.
func (e *AffineExpr) Inputs(visit func(input *AffineExpr)) {
	switch {
	case e.kind >= AffineAdd:
		e.left.Inputs(visit)
		e.right.Inputs(visit)
	case e.kind != AffineConstant:
		visit(e)
	}
}

// AffineSubstitute puts what with returns in the place of each dimension and
// symbol of e, in the order of its text. It returns nil unless the result equals
// e even where sums and products wrap, and is undefined wherever a divisor is not positive.
func (c *Context) AffineSubstitute(e *AffineExpr, with func(input *AffineExpr) *AffineExpr) *AffineExpr {
	switch e.kind {
	case AffineConstant:
		return e
	case AffineDim, AffineSymbol:
		return with(e)
	default:
	}
	x, y := c.AffineSubstitute(e.left, with), c.AffineSubstitute(e.right, with)
	switch {
	case x == nil || y == nil:
		return nil
	case x == e.left && y == e.right:
		return e
	}
	result := c.AffineBinary(e.kind, x, y)
	if e.kind == AffineAdd || e.kind == AffineMul || result.kind == e.kind && result.left == x && result.right == y {
		return result
	}
	// Any other simplification of a division supposes that the dividend does not wrap.
	if y.isConstant(1) || x.kind == AffineConstant && y.value > 0 {
		return result
	}
	return nil
}
