package abstract

import (
	"context"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// Analyze is [Analyzer.Function] for one function, whose callees it sums up as it meets them.
// It sets options.Results itself.
func Analyze(ctx context.Context, c *ir.Context, function *ir.Op, arguments []ranges.Range, options Options) *Facts {
	symbols, summaries := new(ir.Symbols), map[*ir.Op][]ranges.Range{}
	var depth uint64
	options.Results = func(callee *ir.Op) []ranges.Range {
		if _, met := summaries[callee]; !met && hasBody(callee) && depth < deepestCall {
			summaries[callee] = nil // for a recursion
			depth++
			summaries[callee] = NewAnalyzer(c, symbols, options).Function(ctx, callee, nil).Results
			depth--
		}
		return summaries[callee]
	}
	return NewAnalyzer(c, symbols, options).Function(ctx, function, arguments)
}
