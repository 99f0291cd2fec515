// Package partial replaces code whose inputs are known by its results.
//
// Nothing here knows what an op means. The code is copied to a scratch function, which the
// interpreter runs, and the module changes only if that ends well and touched nothing outside.
package partial

import (
	"context"
	"slices"
	"strings"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// Setting is what surrounds the function that an Evaluator works on.
type Setting struct {
	Function *ir.Op
	Ledger   *Ledger
	Program  *eval.Program
	Symbols  *ir.Symbols
	Effects  effects.Oracle
	// Quotas are the user's, which no attempt exceeds.
	Quotas eval.Fuel
	// Reach gives that of a callee, and reports whether it and all that it may call will stay as they are.
	Reach   func(callee *ir.Op) (ops int, settled bool)
	Remarks *remark.Log
}

// Evaluator works on one function at a time, and carries its storage to the next.
type Evaluator struct {
	Setting
	*ir.Rewriter
	ctx     context.Context
	scratch *ir.Builder

	stamp   uint32
	blocks  []uint32 // by ID: the stamp of the walk that met it
	members []uint32 // by op ID: the stamp of the slice that is being settled
	slicer
}

// NewEvaluator returns one that makes its changes through r.
func NewEvaluator(ctx context.Context, r *ir.Rewriter) *Evaluator {
	return &Evaluator{Rewriter: r, ctx: ctx, scratch: ir.NewBuilder(r.Context())}
}

// Op replaces a call, a load or an op with regions by its results, if it uses only constants
// and gives no memory. It reports whether it did.
func (e *Evaluator) Op(op *ir.Op) bool {
	def := op.Def()
	if def.Effects&(ir.Calls|ir.Nested) == 0 && def.Effects != ir.Reads && !e.hasHook(def) || op.Has(ir.Terminator) {
		return false
	}
	if def == memref.Load && e.loadConstant(op) {
		return true
	}
	whole := piece{op: op}
	if e.walk(whole, e.known) != nil {
		return false
	}
	wanted := slices.DeleteFunc(op.Results(), func(v *ir.Value) bool { return !v.Used() })
	if slices.ContainsFunc(wanted, isReference) {
		return false
	}
	values, ok := e.attempt([]piece{whole}, wanted)
	if !ok {
		return false
	}
	e.remarkOn(op, values)
	for i, v := range wanted {
		e.ReplaceUses(v, values[i])
	}
	e.Erase(op)
	return true
}

func (e *Evaluator) hasHook(def *ir.OpDef) bool {
	if !eval.Hook.InUse(e.Context()) {
		return false
	}
	_, ok := eval.Hook.ForOp(e.Context(), def)
	return ok
}

func (e *Evaluator) remarkOn(op *ir.Op, values []*ir.Value) {
	if e.Remarks == nil {
		return
	}
	if len(values) == 0 {
		e.Remarks.Addf(remark.Evaluated, op, "is evaluated, and leaves nothing to run")
		return
	}
	shown := make([]string, len(values))
	for i, v := range values {
		if v.Constant() == nil { // it is a cast of one
			v = v.Op().Operand(0)
		}
		shown[i] = remark.Constant(v.Constant())
	}
	e.Remarks.Addf(remark.Evaluated, op, "is evaluated to %s", strings.Join(shown, ", "))
}

// loadConstant spares the interpreter, which would spell out a splat. Any view of one holds the same number.
func (e *Evaluator) loadConstant(load *ir.Op) bool {
	source, t := e.viewed(load.Operand(0)), load.Result(0).Type()
	global, ok := e.constantGlobal(source)
	elements, dense := global.Initial.(*ir.DenseElementsAttr)
	if _, isNumber := ir.NumType(t); !ok || !dense || !isNumber || global.Type.Layout() != nil ||
		source != load.Operand(0) && (!elements.Splat() || global.Type.Elem() != t) {
		return false
	}
	var place int64
	for dim, size := range load.Operand(0).Type().(*ir.MemRefType).Shape() {
		switch index, known := load.Operand(1 + dim).Constant().(*ir.IntegerAttr); {
		case known && index.Int64() >= 0 && (index.Int64() < size || size == ir.Dynamic):
			place = place*size + index.Int64()
		case known || !elements.Splat():
			return false
		}
	}
	if elements.Splat() {
		place = 0
	}
	e.Before(load)
	value := Constant(&e.Builder, e.Context().NumberAttr(t, elements.At(int(place))), t)
	if value != nil {
		e.remarkOn(load, []*ir.Value{value})
		e.Replace(load, value)
	}
	return value != nil
}

// Constant builds a constant with the first of the dialects, or of the usual ones, that can. It returns nil if none can.
func Constant(b *ir.Builder, value ir.Attr, t ir.Type, dialects ...string) *ir.Value {
	for _, names := range [...][]string{dialects, {"arith", "func", "complex"}} {
		for _, name := range names {
			if dialect := b.Context().Registry().Dialect(name); dialect != nil && dialect.Constant != nil {
				if constant := dialect.Constant(b, value, t); constant != nil {
					return constant.Result(0)
				}
			}
		}
	}
	return castConstant(b, value, t)
}

// isReference reports whether v may refer to memory.
func isReference(v *ir.Value) bool {
	switch v.Type().(type) {
	case *ir.MemRefType, *ir.DialectType:
		return true
	}
	return false
}
