// Package gas makes compiled code charge gas and poll for an interrupt, at each loop and each cycle of calls.
package gas

import (
	_ "embed"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/syntax"
)

// Options say how much gas there is.
type Options struct {
	// Initial is the gas that each thread starts with.
	Initial uint64
	// Handler, if not empty, names a function of type (i64) -> i64. It is given the gas that is left when that is 0
	// or an interrupt is seen, and gives the gas to go on with, or 0 to abort. It is declared if the module lacks it.
	Handler string
}

//go:embed gas.mlir
var support string

// The symbols of the support that this file knows.
const (
	counterName   = "assay_gas"
	interruptName = "assay_interrupt"
	privatePrefix = "assay.gas."
	chargeName    = privatePrefix + "charge"
	refuseName    = privatePrefix + "refuse"
)

// check reports the symbols that are in the way.
func check(c *ir.Context, module *ir.Op, options Options) error {
	if isReserved(options.Handler) {
		return diag.Errorf(module.Pos(), diag.InvalidSymbol, "@%s cannot be the gas handler, because gas needs that name", options.Handler)
	}
	for op := range module.Region(0).Entry().Ops() {
		switch name, named := op.SymbolName(); {
		case op.Has(ir.SymbolTable) && len(function.All(op)) > 0:
			return op.Errorf(diag.UnsupportedOp, "the functions of a nested module cannot be charged gas; move them to the outermost one")
		case !named:
		case isReserved(name):
			return op.Errorf(diag.InvalidSymbol, "gas needs the name @%s; rename this symbol", name)
		case name == options.Handler && name != "" && (op.Def() != function.Func || function.Type(op) != handlerType(c)):
			return op.Errorf(diag.TypeMismatch, "@%s is the gas handler, so it must be a function of type %v", name, handlerType(c))
		}
	}
	return nil
}

func isReserved(name string) bool {
	return name == counterName || name == interruptName || strings.HasPrefix(name, privatePrefix)
}

func handlerType(c *ir.Context) *ir.FunctionType {
	return c.FunctionType([]ir.Type{ir.I64}, []ir.Type{ir.I64})
}

// Insert adds the charges to a valid module, unless it has them already. After an error, it has changed nothing.
func Insert(c *ir.Context, module *ir.Op, options Options) error {
	var symbols ir.Symbols
	if symbols.In(module, chargeName) != nil {
		return nil
	}
	if err := check(c, module, options); err != nil {
		return err
	}
	m := meter{ir.NewBuilder(c), c.SymbolRefAttr(chargeName)}
	m.Synthetic = true
	expandCustom(c, module)
	calls := newCallGraph(module)
	for _, fn := range calls.functions {
		m.loops(fn.Region(0))
		effects.Undeclare(c, fn)
	}
	for _, fn := range calls.cycleBreakers() {
		m.charge(fn.Region(0).Entry(), fn)
	}
	m.addSupport(module, options, symbols.In(module, options.Handler) != nil)
	return nil
}

// expandCustom shows the loops and the calls that the ops of users' dialects stand for.
func expandCustom(c *ir.Context, module *ir.Op) {
	isCustom := func(op *ir.Op) bool { return op.Def().Expand != nil && dialect.Standard().Op(op.Name()) == nil }
	flattener := elaborate.Flattener{Wanted: isCustom, Expansion: func(op *ir.Op) func(*ir.Expansion, *ir.Op) bool {
		if isCustom(op) {
			return op.Def().Expand
		}
		return nil
	}}
	for _, fn := range function.All(module) {
		flattener.Flatten(c, fn.Region(0), false)
	}
}

type meter struct {
	*ir.Builder
	callee ir.Attr
}

func (m meter) charge(block *ir.Block, at *ir.Op) {
	m.Before(at)
	m.AtStart(block)
	m.Build(function.Call, &ir.Spec{Properties: []ir.Attr{m.callee}})
}

// loops charges for each loop body that is entered, and at each block that a jump leads back to.
func (m meter) loops(region *ir.Region) {
	for block := range region.Blocks() {
		for op := range block.Ops() {
			if op.Has(ir.IsolatedFromAbove) || op.Def() == memref.GenericAtomicRMW { // which may have no effects
				continue
			}
			for _, nested := range op.Regions() {
				m.loops(nested)
			}
			switch op.Def() {
			case scf.For, scf.Parallel, scf.Forall, affine.For, affine.Parallel:
				m.charge(op.Region(0).Entry(), op)
			case scf.While:
				m.charge(op.Region(1).Entry(), op)
			}
		}
	}
	if region.Empty() || region.SingleBlock() {
		return
	}
	flow := ir.NewFlow(region)
	for rank, block := range flow.Order {
		for _, from := range flow.Predecessors(block) {
			if flow.Rank(from) >= rank {
				m.charge(block, from.Last())
				break
			}
		}
	}
}

func (m meter) addSupport(module *ir.Op, options Options, hasHandler bool) {
	c := m.Context()
	template, err := syntax.ParseTemplate(c, support, func(string) (ir.Type, ir.Attr) {
		return nil, c.IntegerAttr(ir.I64, num.Word(options.Initial))
	})
	if err != nil {
		panic(err) // the text is fixed, so no input can cause this
	}
	if options.Handler != "" {
		useHandler(c, template, options.Handler, hasHandler)
	}
	for op := range template.Children() {
		op.MoveTo(module.Region(0).Entry(), nil)
	}
}

// useHandler calls the named function in place of the one that always refuses, which becomes its declaration.
func useHandler(c *ir.Context, template *ir.Op, name string, exists bool) {
	for op := range template.Walk() {
		if op.Def() == function.Call && function.Callee(op).Root() == refuseName {
			op.SetProperty(0, c.SymbolRefAttr(name))
		}
	}
	refusal := new(ir.Symbols).In(template, refuseName)
	refusal.SetPropertyNamed(ir.SymbolNameAttr, c.StringAttr(name))
	if refusal.Region(0).Entry().Erase(); exists {
		refusal.Erase()
	}
}
