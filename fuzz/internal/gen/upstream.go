package gen

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

// This file, with each test of Options.Upstream elsewhere, steers round what
// MLIR 22 cannot run or runs wrongly. The list is in docs/generators.md.

func among(name, list string) bool { return slices.Contains(strings.Fields(list), name) }

// runsUpstream reports whether MLIR 22 has an op, and can lower it.
func runsUpstream(def *ir.OpDef) bool {
	return among(def.Dialect(), "affine arith builtin cf complex func index math memref scf ub") &&
		!among(def.Name, "arith.scaling_extf arith.scaling_truncf complex.bitcast math.clampf math.isinf math.isnormal memref.generic_atomic_rmw memref.atomic_yield")
}

// miscompiledUpstream reports whether MLIR 22 fails on an op with these types and properties.
func miscompiledUpstream(in *instance) bool {
	switch in.def.Name {
	case "arith.addui_extended":
		return ir.IsIndex(in.operands[0])
	case "arith.floordivsi":
		return scalarOf(in.operands[0]).Width > 64
	case "arith.sitofp", "arith.uitofp":
		return scalarOf(in.operands[0]).Width > 128
	case "arith.divsi":
		return scalarOf(in.operands[0]).Width > 128 && in.properties[0] != nil
	case "arith.truncf", "arith.extf":
		return slices.ContainsFunc(in.properties, func(a ir.Attr) bool { return a != nil })
	case "math.fpowi":
		return scalarOf(in.operands[1]).Width < 32 || ir.IsIndex(in.operands[1])
	case "math.ipowi":
		return ir.IsIndex(in.operands[0])
	}
	return false
}

// failsUpstream reports whether MLIR 22, or the code that it makes, may fail on an op with these operands.
func (t *trial) failsUpstream(operands values) bool {
	switch t.instance.def.Name {
	case "arith.addui_extended":
		return slices.ContainsFunc(operands, func(v *value) bool { return v.shaky })
	case "arith.remsi", "index.rems":
		return operands[0].mayBe(t.least(operands[0].typ)) && operands[1].mayBe(t.c.IntAttr(operands[1].typ, -1))
	case "index.ceildivs":
		return operands[0].mayBe(t.least(operands[0].typ))
	}
	return false
}

// inexactUpstream reports whether MLIR 22 rounds an op in another way.
func inexactUpstream(in *instance) bool {
	dialect, name, _ := strings.Cut(in.def.Name, ".")
	return dialect == "complex" && !among(name, "add bitcast conj constant create eq im neg neq re sub")
}
