// Package inline replaces calls by copies of small functions.
package inline

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/runner"
	"github.com/assay/assay/ir"
)

const (
	// heaviest is the weight of the largest callee that is inlined. It keeps a chain of calls linear.
	heaviest = 64
	// mostGrowth is how many ops the module may gain when a callee is inlined at all of its calls.
	// Only one of at most this weight that calls nothing may add any.
	mostGrowth = 16
	// mostStack is how many bytes a callee may add to its caller's frame.
	mostStack = 1024
	// bytesPerOp is how much of a large constant weighs as much as an op.
	bytesPerOp = 64
)

// Callee is what inlining needs to know of a function, as it was when it was measured.
type Callee struct {
	Function *ir.Op
	// Weight counts the ops that a copy adds: all but one return and the small constants.
	Weight int
	// Unique is why the function cannot be copied at all, or "".
	Unique string

	recurs  func(fn *ir.Op) bool
	stack   int64 // the bytes that last until it returns
	calls   bool
	outmost bool // it has ops that belong directly in a function
}

// Measure reads a func.func. recurs tells which functions may call themselves.
func Measure(fn *ir.Op, recurs func(fn *ir.Op) bool) Callee {
	c := Callee{Function: fn, Weight: -1, recurs: recurs}
	switch {
	case fn.Region(0).Empty():
		c.Unique = "has no body"
	case fn.Attr("no_inline") != nil:
		c.Unique = "is marked no_inline"
	case recurs(fn):
		c.Unique = "is recursive"
	default:
		c.measure(fn)
	}
	return c
}

func (c *Callee) measure(parent *ir.Op) {
	for op := range parent.Children() {
		switch def := op.Def(); {
		case def.Has(ir.ConstantLike):
			if elements, ok := op.Property(0).(*ir.DenseElementsAttr); ok {
				c.Weight += len(elements.Bytes()) / bytesPerOp
			}
			continue
		case def.Effects == 0 || def.Has(ir.IsolatedFromAbove) || def.Has(ir.SymbolTable):
			c.Unique = "holds " + def.Name + ", which may depend on where it is"
			return
		case parent == c.Function && def.Has(ir.Terminator) && len(op.Successors()) == 0 && def != function.Return && def != ub.Unreachable:
			c.Unique = "may end in " + def.Name + ", which would then end its caller"
			return
		case def.Effects&ir.Calls != 0:
			c.calls = true
		case def == memref.Alloca:
			c.stack += stackBytes(op.Result(0).Type().(*ir.MemRefType))
		case def.Sources != nil, parent == c.Function && def != function.Return && def.Compute == nil && slices.ContainsFunc(def.Traits, checksParent):
			c.outmost = true
		}
		if c.Weight++; len(op.Regions()) > 0 {
			c.measure(op)
		}
	}
}

func checksParent(trait *ir.Trait) bool { return trait.Name == "has-parent" }

func stackBytes(t *ir.MemRefType) int64 {
	count, counted := t.NumElements()
	scalar, isNumber := ir.NumType(t.Elem())
	if !counted || !isNumber || t.Layout() != nil {
		return mostStack + 1
	}
	return max(1, min(count, mostStack+1)*int64((scalar.Width+7)/8))
}

// Obstacle tells why one call cannot be inlined, whether or not that would pay. It is "" if it can.
func (c *Callee) Obstacle(context *ir.Context, call *ir.Op) string {
	outmost := call.Parent().Def() == function.Func
	switch {
	case c.Unique != "":
		return "its callee " + c.Unique
	case c.Weight > heaviest:
		return fmt.Sprintf("its callee has more than %d ops", heaviest)
	case call.Attr("no_inline") != nil:
		return "it is marked no_inline"
	case hasAttributes(call) || hasAttributes(c.Function):
		return "it or its callee has attributes that would be lost"
	case c.stack > mostStack || c.stack > 0 && (!outmost || call.Block().Prev() != nil || c.recurs(call.Parent())):
		return "its callee's stack memory would pile up"
	case !outmost && (c.outmost || !c.Function.Region(0).SingleBlock() && context.Registry().Dialect(scf.Dialect.Name) == nil):
		return "its callee has ops that belong directly in a function"
	}
	for around := call.Parent(); around.Def() != function.Func; around = around.Parent() {
		if around.Def().Effects&ir.Nested == 0 || around.Has(ir.GraphRegions) || around.Has(ir.IsolatedFromAbove) {
			return "it is inside " + around.Name()
		}
	}
	return ""
}

// hasAttributes passes over those that say nothing of the code's meaning.
func hasAttributes(op *ir.Op) bool {
	for _, entry := range op.Attrs().Entries() {
		if entry.Name != effects.Attribute && entry.Name != runner.CInterface {
			return true
		}
	}
	return op.Attr("arg_attrs") != nil || op.Attr("res_attrs") != nil
}

// Pays reports whether to inline the function at all the calls that allow it. If it is
// private, calls must be all that names it. The answer depends on nothing but the module as it stands.
func (c *Callee) Pays(context *ir.Context, calls []*ir.Op, private bool) bool {
	if c.Unique != "" || c.Weight > heaviest {
		return false
	}
	copies := 0
	for _, call := range calls {
		if call.Block() != nil && c.Obstacle(context, call) == "" {
			copies++
		}
	}
	growth := copies * (c.Weight - 1)
	if private && copies == len(calls) {
		growth -= c.Weight + 2
	}
	return copies > 0 && (growth <= 0 || growth <= mostGrowth && c.Weight <= mostGrowth && !c.calls)
}
