package fail

import (
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

// Edge is where control goes when an op fails. By then the op has consumed its operands, and has no results.
type Edge struct {
	Convention
	// Always is set if control never goes on to the next op.
	Always bool
	// Catcher is the fail.try or the fail.outcome that takes the failure, or nil.
	Catcher *ir.Op
	// Handler is the region that runs, if Catcher is a fail.try.
	Handler *ir.Region
	// Boundary is the function or the comptime.eval that the failure reaches, if there is no Catcher.
	Boundary *ir.Op
	// Aborts is set if Boundary declares nothing. The program then ends, and nothing is cleaned up.
	Aborts bool
}

// EdgeOf returns where op goes when it fails, or false if it cannot fail.
func EdgeOf(op *ir.Op, symbols *ir.Symbols) (Edge, bool) {
	how := Of(op, symbols)
	if !how.CanFail() {
		return Edge{}, false
	}
	edge := Edge{Convention: how, Always: how.Kind == Always || op.Def() == Panic}
	for inner := op; inner.Parent() != nil; inner = inner.Parent() {
		switch around := inner.Parent(); {
		case around.Def() == Try && inner.Block().Region() == around.Region(0):
			for _, handler := range around.Regions()[1:] {
				if caught, _ := HandlerArgs(handler); caught == nil || how.Carries(caught.Type()) {
					edge.Catcher, edge.Handler = around, handler
					return edge, true
				}
			}
		case around.Def() == Outcome && how.Carries(ErrorOf(around.Result(0).Type())):
			edge.Catcher = around
			return edge, true
		case around.Def() == comptime.Eval || around.Has(ir.IsolatedFromAbove):
			edge.Boundary, edge.Aborts = around, around.Def() != function.Func || Declared(around).Kind == Undeclared
			return edge, true
		}
	}
	edge.Aborts = true
	return edge, true
}

// HandlerArgs returns the failure's value and the traceback that a handler of a fail.try takes. Either may be nil.
func HandlerArgs(handler *ir.Region) (caught, traceback *ir.Value) {
	args := handler.Entry().Args()
	if n := len(args); n > 0 && isTraceback(args[n-1].Type()) {
		args, traceback = args[:n-1], args[n-1]
	}
	if len(args) > 0 {
		caught = args[0]
	}
	return caught, traceback
}
