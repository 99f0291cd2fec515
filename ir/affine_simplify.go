package ir

// simplifyAffine returns a simpler form of "x kind y", or nil if there is none.
func (c *Context) simplifyAffine(kind AffineKind, x, y *AffineExpr) *AffineExpr {
	if x.kind == AffineConstant && y.kind == AffineConstant {
		return c.affineKnown(foldAffine(kind, x.value, y.value))
	}
	switch kind {
	case AffineAdd, AffineMul:
		if x.kind == AffineConstant || !x.hasDims && y.hasDims {
			return c.AffineBinary(kind, y, x)
		}
		if kind == AffineAdd {
			return c.simplifySum(x, y)
		}
		return c.simplifyProduct(x, y)
	case AffineMod:
		return c.simplifyMod(x, y)
	default:
		return c.simplifyQuotient(kind, x, y)
	}
}

// affineKnown returns the constant value, or nil if it is Dynamic.
func (c *Context) affineKnown(value int64) *AffineExpr {
	if value == Dynamic {
		return nil
	}
	return c.AffineConstant(value)
}

// foldAffine computes "x kind y", or returns Dynamic if that is undefined or overflows.
func foldAffine(kind AffineKind, x, y int64) int64 {
	switch {
	case kind == AffineAdd:
		return addOrDynamic(x, y)
	case kind == AffineMul:
		return mulOrDynamic(x, y)
	case y == 0, kind == AffineMod && y < 0:
		return Dynamic
	}
	quotient, rest := x/y, x%y
	roundedUp := rest != 0 && (rest < 0) != (y < 0)
	switch {
	case kind == AffineMod && roundedUp:
		return rest + y
	case kind == AffineMod:
		return rest
	case kind == AffineFloorDiv && roundedUp:
		return quotient - 1
	case kind == AffineCeilDiv && rest != 0 && !roundedUp:
		return quotient + 1
	}
	return quotient
}

// byConstant reports whether e is "something kind constant".
func (e *AffineExpr) byConstant(kind AffineKind) bool {
	return e.kind == kind && e.right.kind == AffineConstant
}

func (e *AffineExpr) isConstant(value int64) bool {
	return e.kind == AffineConstant && e.value == value
}

// scaled splits e into a term and its constant factor.
func (e *AffineExpr) scaled() (term *AffineExpr, factor int64) {
	if e.byConstant(AffineMul) {
		return e.left, e.right.value
	}
	return e, 1
}

// hoistConstant rewrites "(a kind k) kind y" so that the constant k comes last.
func (c *Context) hoistConstant(kind AffineKind, x, y *AffineExpr) *AffineExpr {
	if !x.byConstant(kind) {
		return nil
	}
	if y.kind != AffineConstant {
		return c.AffineBinary(kind, c.AffineBinary(kind, x.left, y), x.right)
	}
	if both := c.affineKnown(foldAffine(kind, x.right.value, y.value)); both != nil {
		return c.AffineBinary(kind, x.left, both)
	}
	return nil
}

func (c *Context) simplifySum(x, y *AffineExpr) *AffineExpr {
	if y.isConstant(0) {
		return x
	}
	xTerm, xFactor := x.scaled()
	yTerm, yFactor := y.scaled()
	if sum := addOrDynamic(xFactor, yFactor); xTerm == yTerm && sum != Dynamic {
		return c.AffineBinary(AffineMul, xTerm, c.AffineConstant(sum))
	}
	if hoisted := c.hoistConstant(AffineAdd, x, y); hoisted != nil {
		return hoisted
	}
	// x - (x floordiv q) * q is x mod q.
	if yFactor == -1 && yTerm.kind == AffineMul {
		if q := yTerm.left; q.kind == AffineFloorDiv && q.left == x && q.right == yTerm.right {
			return c.AffineBinary(AffineMod, x, q.right)
		}
	}
	if yFactor < 0 && yTerm.kind == AffineFloorDiv && yTerm.left == x && yTerm.right.isConstant(-yFactor) {
		return c.AffineBinary(AffineMod, x, yTerm.right)
	}
	return nil
}

func (c *Context) simplifyProduct(x, y *AffineExpr) *AffineExpr {
	switch {
	case y.hasDims:
		return nil
	case y.isConstant(1):
		return x
	case y.isConstant(0):
		return y
	}
	return c.hoistConstant(AffineMul, x, y)
}

func (c *Context) simplifyQuotient(kind AffineKind, x, y *AffineExpr) *AffineExpr {
	switch {
	case y.kind != AffineConstant || y.value == 0:
		return nil
	case y.value == 1:
		return x
	case x.byConstant(AffineMul) && x.right.value%y.value == 0:
		return c.AffineBinary(AffineMul, x.left, c.AffineConstant(x.right.value/y.value))
	case kind == AffineFloorDiv && x.kind == AffineAdd && (x.left.divisor%y.value == 0 || x.right.divisor%y.value == 0):
		return c.AffineBinary(AffineAdd, c.AffineBinary(kind, x.left, y), c.AffineBinary(kind, x.right, y))
	}
	return nil
}

func (c *Context) simplifyMod(x, y *AffineExpr) *AffineExpr {
	switch {
	case y.kind != AffineConstant || y.value < 1:
		return nil
	case x.divisor%y.value == 0:
		return c.AffineConstant(0)
	case x.kind == AffineAdd && x.left.divisor%y.value == 0:
		return c.AffineBinary(AffineMod, x.right, y)
	case x.kind == AffineAdd && x.right.divisor%y.value == 0,
		x.byConstant(AffineMod) && x.right.value >= 1 && x.right.value%y.value == 0:
		return c.AffineBinary(AffineMod, x.left, y)
	}
	return nil
}

// knownDivisor returns the largest number known to divide "x kind y".
func knownDivisor(kind AffineKind, x, y *AffineExpr) int64 {
	switch kind {
	case AffineMul:
		if product := mulOrDynamic(x.divisor, y.divisor); product != Dynamic {
			return product
		}
	case AffineAdd, AffineMod:
		a, b := x.divisor, y.divisor
		for b != 0 {
			a, b = b, a%b
		}
		return a
	default:
		if y.kind == AffineConstant && y.divisor != 0 && x.divisor%y.divisor == 0 {
			return x.divisor / y.divisor
		}
	}
	return 1
}
