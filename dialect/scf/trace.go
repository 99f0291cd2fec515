package scf

import "github.com/assay/assay/ir"

// traceFor gives a carried value, or a result, the memory of its first value and of each next one.
func traceFor(v *ir.Value, _ *ir.Symbols, from func(*ir.Value)) ir.Origin {
	loop, carried := v.Op(), v.Index()
	if loop == nil {
		loop, carried = v.Block().Region().Owner(), carried-1
	}
	from(loop.Operand(loop.NumOperands() - loop.NumResults() + carried))
	from(loop.Region(0).Entry().Last().Operand(carried))
	return ir.PassedMemory
}

func traceWhile(v *ir.Value, _ *ir.Symbols, from func(*ir.Value)) ir.Origin {
	loop := v.Op()
	if loop == nil {
		loop = v.Block().Region().Owner()
	}
	if before := loop.Region(0).Entry(); v.Block() == before {
		from(loop.Operand(v.Index()))
		from(loop.Region(1).Entry().Last().Operand(v.Index()))
	} else {
		from(before.Last().Operand(1 + v.Index()))
	}
	return ir.PassedMemory
}
