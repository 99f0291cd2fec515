package ir

import "slices"

// AffineKind says what an affine expression is.
type AffineKind uint8

// The kinds of affine expression. Those from AffineAdd on have two operands.
const (
	AffineConstant AffineKind = iota
	AffineDim
	AffineSymbol
	AffineAdd
	AffineMul
	AffineMod
	AffineFloorDiv
	AffineCeilDiv
)

// An AffineExpr is an expression over the dimensions and symbols of a map or set.
// It is immutable and interned.
type AffineExpr struct {
	kind        AffineKind
	hasDims     bool
	depth, size int32
	value       int64
	divisor     int64 // the largest number known to divide every value
	left, right *AffineExpr
}

// AffineConstant returns the expression that is always value.
func (c *Context) AffineConstant(value int64) *AffineExpr {
	return c.affineLeaf(AffineExpr{kind: AffineConstant, value: value, divisor: max(value, -value, 0)})
}

// AffineDim returns the dimension at the given position.
func (c *Context) AffineDim(position int) *AffineExpr {
	return c.affineLeaf(AffineExpr{kind: AffineDim, value: int64(position), divisor: 1, hasDims: true})
}

// AffineSymbol returns the symbol at the given position.
func (c *Context) AffineSymbol(position int) *AffineExpr {
	return c.affineLeaf(AffineExpr{kind: AffineSymbol, value: int64(position), divisor: 1})
}

// AffineBinary applies an operator to x and y, and simplifies the result as MLIR does,
// because that decides which types are equal.
func (c *Context) AffineBinary(kind AffineKind, x, y *AffineExpr) *AffineExpr {
	if simple := c.simplifyAffine(kind, x, y); simple != nil {
		return simple
	}
	commutes := kind == AffineAdd || kind == AffineMul
	if commutes && x.kind == y.kind && x.kind < AffineAdd && x.kind != AffineConstant && x.value > y.value {
		x, y = y, x
	}
	return c.affineExpr(AffineExpr{
		kind: kind, left: x, right: y,
		hasDims: x.hasDims || y.hasDims,
		depth:   max(x.depth, y.depth) + 1,
		size:    min(x.size+y.size+1, largestAffineSize),
		divisor: knownDivisor(kind, x, y),
	})
}

func (c *Context) affineLeaf(e AffineExpr) *AffineExpr {
	leaves, place := &c.affineLeaves[e.kind], uint64(e.value+1) // -1 is the factor of each subtraction
	if place >= uint64(len(leaves)) {
		return c.affineExpr(e)
	}
	leaf := leaves[place].Load()
	if leaf == nil {
		leaf = c.affineExpr(e)
		leaves[place].Store(leaf)
	}
	return leaf
}

func (c *Context) affineExpr(e AffineExpr) *AffineExpr {
	key := internAffineExpr.key().int(int64(e.kind)).int(e.value).ref(e.left).ref(e.right)
	return intern(c, key, func() *AffineExpr { return new(e) })
}

// Kind returns what the expression is.
func (e *AffineExpr) Kind() AffineKind { return e.kind }

// Value returns the value of a constant, or the position of a dimension or symbol.
func (e *AffineExpr) Value() int64 { return e.value }

// Operands returns the two sides of a binary expression.
func (e *AffineExpr) Operands() (left, right *AffineExpr) { return e.left, e.right }

// HasDims reports whether any dimension occurs in the expression.
func (e *AffineExpr) HasDims() bool { return e.hasDims }

// Depth returns how deeply operators nest in the expression.
func (e *AffineExpr) Depth() int { return int(e.depth) }

// largestAffineSize keeps the size of an expression that shares its parts from overflowing.
const largestAffineSize = 1 << 29

// Size returns how many operators the expression's text has.
func (e *AffineExpr) Size() int { return int(e.size) }

// Position returns the place of a dimension or symbol among the inputs of a map with so many dimensions.
func (e *AffineExpr) Position(dims int) int {
	if e.kind == AffineSymbol {
		return dims + int(e.value)
	}
	return int(e.value)
}

// An AffineMapAttr is affine_map<(d0, d1)[s0] -> (d0 + s0, d1)> or the like.
type AffineMapAttr struct {
	dims, symbols int
	results       []*AffineExpr
}

// AffineMapAttr returns the map from so many dimensions and symbols to results.
func (c *Context) AffineMapAttr(dims, symbols int, results []*AffineExpr) *AffineMapAttr {
	key := internRefs(internAffineMap.key().int(int64(dims)).int(int64(symbols)), results)
	return intern(c, key, func() *AffineMapAttr { return &AffineMapAttr{dims, symbols, slices.Clone(results)} })
}

// NumDims returns the number of dimensions.
func (a *AffineMapAttr) NumDims() int { return a.dims }

// NumSymbols returns the number of symbols.
func (a *AffineMapAttr) NumSymbols() int { return a.symbols }

// Results returns the expression of each result.
func (a *AffineMapAttr) Results() []*AffineExpr { return a.results }

// IsIdentity reports whether the results are the dimensions, in order.
func (a *AffineMapAttr) IsIdentity() bool {
	for i, e := range a.results {
		if e.kind != AffineDim || e.value != int64(i) {
			return false
		}
	}
	return len(a.results) == a.dims
}

// Permutation returns the dimension that each result is. It reports false
// unless the map has no symbols and only reorders its dimensions.
func (a *AffineMapAttr) Permutation() ([]int, bool) {
	if a.symbols != 0 || len(a.results) != a.dims {
		return nil, false
	}
	order, seen := make([]int, a.dims), make([]bool, a.dims)
	for i, e := range a.results {
		if e.kind != AffineDim || seen[e.value] {
			return nil, false
		}
		order[i], seen[e.value] = int(e.value), true
	}
	return order, true
}

// An AffineConstraint is Expr >= 0, or Expr == 0 if Equality is set.
type AffineConstraint struct {
	Expr     *AffineExpr
	Equality bool
}

// An IntegerSetAttr is affine_set<(d0)[s0] : (d0 - s0 >= 0)> or the like.
type IntegerSetAttr struct {
	dims, symbols int
	constraints   []AffineConstraint
}

// IntegerSetAttr returns the set of points that meet every constraint.
func (c *Context) IntegerSetAttr(dims, symbols int, constraints []AffineConstraint) *IntegerSetAttr {
	if len(constraints) == 0 {
		constraints = []AffineConstraint{{c.AffineConstant(0), true}}
	}
	key := internIntegerSet.key().int(int64(dims)).int(int64(symbols))
	for _, constraint := range constraints {
		key = key.ref(constraint.Expr).flag(constraint.Equality)
	}
	return intern(c, key, func() *IntegerSetAttr { return &IntegerSetAttr{dims, symbols, slices.Clone(constraints)} })
}

// NumDims returns the number of dimensions.
func (a *IntegerSetAttr) NumDims() int { return a.dims }

// NumSymbols returns the number of symbols.
func (a *IntegerSetAttr) NumSymbols() int { return a.symbols }

// Constraints returns what a point of the set must meet.
func (a *IntegerSetAttr) Constraints() []AffineConstraint { return a.constraints }
