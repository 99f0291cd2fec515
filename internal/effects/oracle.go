package effects

import (
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Oracle tells a pass what it may erase, merge or move in a function that it is
// changing. It looks at the IR as it is when asked, and serves one goroutine.
type Oracle struct{ scanner *scanner }

// NewOracle returns an Oracle that knows of no function. An Order has ones that do.
func NewOracle(symbols *ir.Symbols) Oracle {
	return Oracle{newScanner(symbols, func(*ir.Op) *node { return nil })}
}

// Discardable reports whether op may be erased once its results are unused:
// it always ends, and changes nothing but its results and memory of its own.
func (o Oracle) Discardable(op *ir.Op) bool {
	switch effects := op.Def().Effects; {
	case effects == 0 || op.Has(ir.Terminator) || op.Has(ir.Symbol):
		return false
	case effects&(ir.Nested|ir.Calls) == 0:
		return effects&^(ir.Pure|ir.Reads|ir.Allocates) == 0 && !takesData(op, func(*ir.Value) bool { return true })
	}
	return o.Avoids(op, Write|Free|IO|Trap|Unknown|MayNotReturn)
}

// Pure reports whether op's definition alone shows that its results depend on nothing but its operands and attributes.
func Pure(op *ir.Op) bool { return op.Def().Effects == ir.Pure && MayRepeat(op) }

// MayRepeat is a quick test that every op passes of which Repeats can be true.
func MayRepeat(op *ir.Op) bool {
	effects := op.Def().Effects
	if effects != ir.Pure && effects != ir.Reads && effects != ir.Calls || len(op.Regions()) > 0 || op.Has(ir.Terminator) {
		return false
	}
	for i := range op.NumResults() {
		// Equal handles are not interchangeable: each is moved, or borrowed, at its own time.
		if own.KindOf(op.Result(i).Type()) != own.None {
			return false
		}
	}
	return op.NumResults() > 0
}

// Repeats reports whether an op that MayRepeat does nothing but give the results of an equal op that
// has run before. It may trap or not return, for then so would the earlier one.
func (o Oracle) Repeats(op *ir.Op) bool {
	return op.Def().Effects == ir.Pure || o.Avoids(op, onMemory|IO|Unknown)
}

// Avoids reports whether op, with its regions and callees, does none of refused to the world around it.
func (o Oracle) Avoids(op *ir.Op, refused Set) bool { return o.scanner.avoids(op, usage(refused)) }

// Confined reports whether op, with its regions and callees, does no io, runs no code from
// outside the module, and touches no variable memory but its own and that of the values it uses.
func (o Oracle) Confined(op *ir.Op) bool {
	o.scanner.lent = true
	defer func() { o.scanner.lent = false }()
	return o.scanner.avoids(op, usage(Read|Write|Free|IO|Unknown)|external)
}

// Of returns what op, with its regions and callees, may do to the world around it.
func (o Oracle) Of(op *ir.Op) Set {
	o.scanner.avoids(op, 0)
	return o.scanner.found.effects()
}

// OnlyReads reports whether the op of a use at most reads the operand's memory, and keeps no reference
// to it. Any of the op's results may still refer to that memory.
func (o Oracle) OnlyReads(use *ir.Use) bool {
	op, place := use.User(), 0
	for op.Use(place) != use {
		place++
	}
	def := op.Def()
	switch {
	case def.Effects == 0 || op.Has(ir.Terminator) || len(op.Regions()) > 0 || entersData(op, use.Value()):
		return false
	case def.Effects&ir.Calls != 0:
		callee := o.scanner.callee(op)
		return callee != nil && callee.outside&(external|usage(Unknown)) == 0 &&
			callee.args[place-firstArgument(op)]&(kept|usage(Write|Free)) == 0
	}
	slot := 0
	for op.OperandSpan(slot).End <= place {
		slot++
	}
	if stated := def.Operands[slot].Effects; stated != 0 {
		return stated&(ir.Writes|ir.Frees) == 0
	}
	return def.Effects == ir.Pure && def.Trace != nil
}
