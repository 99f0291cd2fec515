package failures

import (
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

// Entry returns the name of a function with which a program can start in place of fn.
// If fn may panic, that is a new one, which gives its results or aborts with its failure.
func Entry(c *ir.Context, fn *ir.Op) string {
	name, _ := fn.SymbolName()
	signature := function.Type(fn)
	if fail.Declared(fn).Kind != fail.Panics || len(signature.Inputs()) > 0 {
		return name
	}
	b := ir.NewBuilder(c)
	b.Before(fn)
	b.Synthetic = true
	start := new(ir.Symbols).Unused(fn.Parent(), name+".start")
	caller, _ := function.New(b, start, nil, signature.Results())
	caller.SetPropertyNamed(ir.SymbolVisibilityAttr, c.StringAttr(ir.Private))
	forward(b, name, signature, nil)
	return start
}

// forward ends the builder's block by returning what a call gives, and returns the call.
func forward(b *ir.Builder, callee string, signature *ir.FunctionType, args []*ir.Value) *ir.Op {
	call := b.Build(function.Call, &ir.Spec{Operands: args, Results: signature.Results(), Properties: []ir.Attr{b.Context().SymbolRefAttr(callee)}})
	b.Op(function.Return, call.Results()...)
	return call
}
