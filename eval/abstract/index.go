package abstract

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// indexing is the arithmetic of a target's indices.
type indexing struct {
	indexWidth                  int
	indexSum, indexProduct      num.Operation
	anySize, positive, negative ranges.Range
}

var narrowIndexing, wideIndexing = newIndexing(ir.Target{Arch: ir.I386}), newIndexing(ir.Target{Arch: ir.AMD64})

func newIndexing(target ir.Target) *indexing {
	t, most := num.Type{Width: target.IndexWidth()}, target.MaxIndex()
	return &indexing{
		indexWidth:   t.Width,
		indexSum:     num.Operation{Kind: num.Add, In: t, Out: t},
		indexProduct: num.Operation{Kind: num.Mul, In: t, Out: t},
		anySize:      ranges.Signed(t.Width, 0, most),
		positive:     ranges.Signed(t.Width, 1, most),
		negative:     ranges.Signed(t.Width, -most-1, -1),
	}
}

func indexingOf(c *ir.Context) *indexing {
	if c.Target().IndexWidth() == narrowIndexing.indexWidth {
		return narrowIndexing
	}
	return wideIndexing
}

func (x *indexing) index(n int64) ranges.Range {
	return ranges.Constant(x.indexWidth, num.FromInt64(n, x.indexWidth))
}

// isAnySize reports whether r is all that is not negative, at the width of an index.
func isAnySize(r ranges.Range) bool { return r == wideIndexing.anySize || r == narrowIndexing.anySize }
