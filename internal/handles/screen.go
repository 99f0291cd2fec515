package handles

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/ir"
)

// takesHandles reports whether it is known what an op does with handles among its operands and results.
func takesHandles(def *ir.OpDef) bool {
	switch def {
	case own.Alloc, own.Move, own.Drop, own.DropIfOwned, own.Borrow, own.BorrowMut, own.Load, own.Store, own.Length,
		function.Call, function.CallIndirect, function.Return, cf.Br, cf.CondBr, cf.Switch, arith.Select,
		scf.Yield, scf.Condition, affine.Yield, memref.AllocaScopeReturn, data.Yield, fail.Yield, comptime.Eval, comptime.Yield:
		return true
	}
	return own.Declares(def) || choice <= controlOf(def) && controlOf(def) <= attempt
}

// control is how an op runs its regions.
type control uint8

const (
	unknownControl control = iota // so they may have no handles at all
	choice                        // one of them, once
	forLoop
	whileLoop
	attempt  // the first, and any other only on a failure
	gridLoop // any number of times, carrying no handle
	sealed   // apart from the code around them, so they may have only handles of their own
)

func controlOf(def *ir.OpDef) control {
	switch def {
	case scf.If, affine.If, scf.IndexSwitch, scf.ExecuteRegion, memref.AllocaScope, data.Match:
		return choice
	case scf.For, affine.For:
		return forLoop
	case scf.While:
		return whileLoop
	case fail.Try, fail.Outcome:
		return attempt
	case scf.Parallel, scf.Forall, affine.Parallel:
		return gridLoop
	case function.Func, comptime.Eval, scf.Reduce:
		return sealed
	}
	return unknownControl
}

func kindOf(v *ir.Value) own.Kind { return own.KindOf(v.Type()) }

// A screening is a first look at an op that is isolated from above.
type screening struct {
	hasHandles bool
	hasLinear  bool
	refusals   diag.List
	units      []*ir.Op // the isolated ops in it, which it leaves alone

	c       *ir.Context
	unit    *ir.Unit
	homes   []*ir.Op // by value ID: the fence around each handle's definition
	refused map[*ir.Value]bool
	changed map[*ir.Value]bool
	tuples  map[*ir.TupleType]bool
}

func screen(c *ir.Context, unit *ir.Op) screening {
	s := screening{c: c}
	for _, region := range unit.Regions() {
		s.unit, s.homes = region.Unit(), nil
		s.region(region, unit)
	}
	return s
}

// region looks at what lies in a region. fence is the nearest op around it that no handle may enter.
func (s *screening) region(region *ir.Region, fence *ir.Op) {
	for block := range region.Blocks() {
		for _, arg := range block.Args() {
			s.definition(arg, region.Owner(), fence)
		}
		for op := range block.Ops() {
			s.op(op, fence)
		}
	}
}

func (s *screening) op(op, fence *ir.Op) {
	for i := range op.NumOperands() {
		if own.IsHandle(op.Operand(i)) {
			s.use(op, i, fence)
		}
	}
	for i := range op.NumResults() {
		v := op.Result(i)
		if s.definition(v, op, fence) && !takesHandles(op.Def()) {
			s.refuseUnknown(v, op, "gives")
		}
	}
	if op.Next() == nil && !takesHandles(op.Def()) {
		s.unknownExit(op)
	}
	if op.Has(ir.IsolatedFromAbove) {
		s.units = append(s.units, op)
	} else if len(op.Regions()) > 0 {
		if how := controlOf(op.Def()); controlOf(fence.Def()) == sealed && (how == sealed || how == unknownControl) {
			fence = op
		}
		for _, region := range op.Regions() {
			s.region(region, fence)
		}
	}
}

// definition looks at a value that op or one of its regions defines, and reports whether it is a handle.
func (s *screening) definition(v *ir.Value, op, fence *ir.Op) bool {
	if !own.IsHandle(v) {
		if !own.IsValue(v.Type()) && s.holdsHandle(v.Type()) {
			s.refuse(v, op, diag.InvalidHandle, "%s has the type %v, but a handle cannot be kept inside another type, nor can data; pass it as a value of its own, or use the types of data",
				nameOf(s.c, v), v.Type())
		}
		return false
	}
	if controlOf(fence.Def()) != sealed {
		s.refuse(v, op, diag.InvalidHandle, "%s is a handle inside %s, but a handle must be in a func.func, and in regions whose control flow is known",
			nameOf(s.c, v), fence.Name())
	}
	if own.IsVariable(v.Type()) && op.Def() != data.Var {
		s.refuse(v, op, diag.InvalidHandle, "%s is a variable, but only data.var gives one; pass its value, or a borrow of it", nameOf(s.c, v))
	}
	if v.Op() != nil && op.Def() == comptime.Eval && (isMut(v) || own.IsArray(v.Type())) {
		s.refuse(v, op, diag.InvalidHandle, "comptime.eval cannot give %v; yield a memref, or data that holds it", v.Type())
	}
	s.hasLinear = s.hasLinear || own.CapabilitiesOf(v.Type()).IsLinear()
	if s.homes == nil {
		s.homes = make([]*ir.Op, s.unit.NumValues())
	}
	s.hasHandles, s.homes[v.ID()] = true, fence
	return true
}

// isCaptured reports whether a handle comes from outside fence.
func (s *screening) isCaptured(v *ir.Value, fence *ir.Op) bool {
	if v.ID() < len(s.homes) && s.homes[v.ID()] != nil {
		return s.homes[v.ID()] != fence
	}
	// Its block is written later than this use.
	for around := v.Block().Region().Owner(); around != nil; around = around.Parent() {
		if around == fence {
			return false
		}
	}
	return true
}

func (s *screening) use(op *ir.Op, operand int, fence *ir.Op) {
	v := op.Operand(operand)
	switch captured := s.isCaptured(v, fence) && (fence.Def() != comptime.Eval || !s.mayBeKnown(op, operand)); {
	case captured && fence.Def() == comptime.Eval && !own.IsArray(v.Type()):
		s.refuse(v, op, diag.NeedsRuntimeValue, "%s is from outside this comptime.eval, which can only read such data, and only if nothing changes it; make it inside the region",
			nameOf(s.c, v))
	case captured && fence.Def() == comptime.Eval:
		s.refuse(v, op, diag.NeedsRuntimeValue, "%s is a handle from outside this comptime.eval, so it exists only at run time; allocate it inside the region",
			nameOf(s.c, v))
	case captured:
		s.refuse(v, op, diag.InvalidHandle, "%s is a handle from outside %s, and it is not known when that region runs; load what it needs beforehand",
			nameOf(s.c, v), fence.Name())
	case op.Def() == arith.Select && kindOf(v) == own.Owner:
		s.refuse(op.Result(0), op, diag.InvalidHandle, "arith.select cannot choose between owners, since it would consume only one; yield them from a scf.if, or select borrows")
	case !takesHandles(op.Def()):
		s.refuseUnknown(v, op, "is given")
	case own.IsVariable(v.Type()) && !takesVariable(op.Def()):
		s.refuse(v, op, diag.InvalidHandle, "%s is a variable, which stays where it is made; give %s its value, or a borrow of it", nameOf(s.c, v), op.Name())
	}
}

func takesVariable(def *ir.OpDef) bool {
	switch def {
	case data.Get, data.Set, data.Take, own.Borrow, own.BorrowMut, own.Drop, own.DropIfOwned:
		return true
	}
	return false
}

// mayBeKnown reports whether an operand is data that never changes, and that op leaves as it is.
// A compile-time region runs apart from the code around it, so it may do no more.
func (s *screening) mayBeKnown(op *ir.Op, operand int) bool {
	v := op.Operand(operand)
	if own.IsArray(v.Type()) || own.IsVariable(v.Type()) || isMut(v) || op.Def() == own.Move || own.IsDrop(op) {
		return false
	}
	if _, seen := s.changed[v]; !seen {
		if s.changed == nil {
			s.changed = map[*ir.Value]bool{}
		}
		s.changed[v] = own.IsMutated(v)
	}
	return !s.changed[v] && (!own.Consumes(op, operand) || own.IsCounted(v.Type()))
}

// unknownExit looks at what a terminator that is not understood may define.
func (s *screening) unknownExit(op *ir.Op) {
	for _, to := range op.Successors() {
		if i := slices.IndexFunc(to.Args(), own.IsHandle); i >= 0 {
			s.refuseUnknown(to.Args()[i], op, "passes")
		}
	}
	if parent := op.Parent(); len(op.Successors()) == 0 && op.Def() != ub.Unreachable && parent.Def() == scf.ExecuteRegion {
		results := parent.Results()
		if i := slices.IndexFunc(results, own.IsHandle); i >= 0 {
			s.refuseUnknown(results[i], op, "yields")
		}
	}
}

func (s *screening) refuseUnknown(v *ir.Value, op *ir.Op, verb string) {
	s.refuse(v, op, diag.InvalidHandle, "%s %s the handle %s, but has no rule for moving or borrowing one; use the ops of own, or call a function",
		op.Name(), verb, nameOf(s.c, v))
}

// refuse reports an error, once for a value and once for an op.
func (s *screening) refuse(v *ir.Value, op *ir.Op, code diag.Code, format string, args ...any) {
	if s.refused == nil {
		s.refused = map[*ir.Value]bool{}
	}
	known := s.refused[v] || len(s.refusals) > maxErrors
	if !known && (len(s.refusals) == 0 || s.refusals[len(s.refusals)-1].Pos != op.Pos()) {
		s.refusals = append(s.refusals, op.Errorf(code, format, args...))
	}
	s.refused[v] = true
}

// holdsHandle reports whether a value of type t is or contains a handle or data.
func (s *screening) holdsHandle(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.IntegerType, *ir.IndexType, *ir.FloatType:
	case *ir.DialectType:
		return own.KindOf(t) != own.None || data.FormOf(t) != data.NotData || slices.ContainsFunc(t.Params(), func(param ir.Attr) bool {
			inner, isType := param.(*ir.TypeAttr)
			return isType && s.holdsHandle(inner.Value())
		})
	case *ir.TupleType:
		// Aliases let a short text make a vast tree of tuples.
		holds, known := s.tuples[t]
		if !known {
			if holds = slices.ContainsFunc(t.Elems(), s.holdsHandle); s.tuples == nil {
				s.tuples = map[*ir.TupleType]bool{}
			}
			s.tuples[t] = holds
		}
		return holds
	case ir.ShapedType:
		return s.holdsHandle(t.Elem())
	}
	return false
}
