package scf

import "github.com/assay/assay/ir"

// These hooks serve the loops and choices of any dialect that are shaped like scf's. Each
// region is one block whose terminator passes on the op's results. A loop's body takes one
// counter and then what it carries, which starts as the loop's last operands.

// TraceLoop is the Trace of a loop.
var TraceLoop ir.Tracer = traceFor

// UnlessCyclic keeps a Simplify hook from an op whose own results flow back into it.
func UnlessCyclic(simplify func(*ir.Rewriter, *ir.Op) bool) func(*ir.Rewriter, *ir.Op) bool {
	return unlessCyclic(simplify)
}

// MayInline reports whether a loop's body can do without the loop, which frees what it puts on the stack.
func MayInline(loop *ir.Op) bool { return !usesStack(loop) }

// Inline replaces op by one run of a block of its own.
func Inline(r *ir.Rewriter, op *ir.Op, block *ir.Block, args ...*ir.Value) {
	inline(r, op, block, args...)
}

// TrimChoice removes the results of a choice that are unused, or the same whichever region runs.
func TrimChoice(r *ir.Rewriter, op *ir.Op) bool { return simplifyChoice(r, op) }

// TrimLoop stops a loop carrying the values that never change, and those that nothing reads.
func TrimLoop(r *ir.Rewriter, op *ir.Op) bool { return dropCarried(r, op) }

// DropResults rebuilds an op that carries nothing without the flagged results, which must be unused.
func DropResults(r *ir.Rewriter, op *ir.Op, dropped []bool) {
	for _, region := range op.Regions() {
		shrink(r, region.Entry().Last(), dropped, nil)
	}
	shrink(r, op, nil, dropped)
}

// Combining is the interface of the ops that scf.forall.in_parallel holds, whose second operand is
// a shared tensor. It builds the tensor that op would leave if it wrote into another.
var Combining = &ir.Interface[func(b *ir.Builder, op *ir.Op, into *ir.Value) *ir.Value]{Name: "combining"}
