package mem

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/ir"
)

// sentinelNumber returns what mem.sentinel_of would give, where the op that made the pointer shows it.
func sentinelNumber(pointer *ir.Value) (int64, bool) {
	if op := pointer.Op(); op != nil {
		switch op.Def().Name { // by name, since the definitions refer to this function
		case "mem.sentinel":
			return Number(op), true
		case "mem.alloc", "mem.realloc", "mem.slot", "mem.address_of":
			return Sentinels, true
		}
	}
	return 0, false
}

func foldSentinelOf(c *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	number, known := sentinelNumber(op.Operand(0))
	if known {
		results[0].Constant = c.IntAttr(ir.I32, number)
	}
	return known
}

func foldEqual(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	lhs, knownLHS := sentinelNumber(op.Operand(0))
	rhs, knownRHS := sentinelNumber(op.Operand(1))
	switch {
	case op.Operand(0) == op.Operand(1):
		results[0].Constant = ir.True
	case knownLHS && knownRHS && min(lhs, rhs) < Sentinels:
		results[0].Constant = ir.BoolAttr(lhs == rhs)
	default:
		return false
	}
	return true
}

func foldOffset(_ *ir.Context, op *ir.Op, constants []ir.Attr, results []ir.Folded) bool {
	if bytes, known := constants[1].(*ir.IntegerAttr); !known || bytes.Int64() != 0 {
		return false
	}
	results[0].Value = op.Operand(0)
	return true
}

func foldCast(_ *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	inner := op.Operand(0).Op()
	if inner == nil || inner.Def() != op.Def() || inner.Operand(0).Type() != op.Result(0).Type() {
		return false
	}
	results[0].Value = inner.Operand(0)
	return true
}

func foldSizeOf(c *ir.Context, op *ir.Op, _ []ir.Attr, results []ir.Folded) bool {
	size, _, known := ExtentOf(c, TypeOf(op))
	if known {
		results[0].Constant = c.IntAttr(op.Result(0).Type(), size)
	}
	return known
}

func expandSizeOf(x *ir.Expansion, op *ir.Op) bool {
	size, _, known := ExtentOf(x.Context(), TypeOf(op))
	if known {
		x.Replace(op, arith.Int(&x.Builder, op.Result(0).Type(), size))
	}
	return known
}

// absorbOffset moves a constant mem.offset into the load or the store that uses it.
func absorbOffset(r *ir.Rewriter, op *ir.Op) bool {
	pointer, offset := Accessed(op)
	moved := pointer.Op()
	if moved == nil || moved.Def() != Offset {
		return false
	}
	bytes, known := moved.Operand(1).Constant().(*ir.IntegerAttr)
	if !known || !isSize(bytes.Int64()) || !isSize(offset+bytes.Int64()) {
		return false
	}
	operands := op.Operands()
	operands[len(operands)-1] = moved.Operand(0)
	op.SetProperty(0, offsetAttr(r.Context(), offset+bytes.Int64()))
	r.SetOperands(op, operands)
	return true
}
