package emit

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
)

const (
	// repeatAllowance bounds how far the repeats of constants may outweigh the constants themselves.
	repeatAllowance = 64 << 20
	// A constant of fewer bytes may be repeated freely.
	smallConstant = 1 << 10
)

// checkRepeats refuses globals that would make a huge file of a small one. MLIR can
// name a large constant once and use it often, but LLVM IR must spell each use out.
func checkRepeats(c *ir.Context, units []*ir.Op) error {
	met, left := map[ir.Attr]bool{}, int64(repeatAllowance)
	for _, op := range units {
		var constants []ir.Attr
		switch op.Def() {
		case memref.Global:
			constants = []ir.Attr{memref.GlobalOf(op).Initial}
		case mem.Global:
			constants = mem.GlobalOf(op).Contents
		}
		for _, constant := range constants {
			switch size := spelledBytes(c, op, constant); {
			case size < smallConstant:
			case met[constant]:
				left -= size
			default:
				met[constant], left = true, left+size
			}
		}
		if left < 0 {
			return op.Errorf(diag.InputLimit, "with %s, the globals repeat over %d MiB of constants; let their users share one global", op.Describe(), repeatAllowance>>20)
		}
	}
	return nil
}

// spelledBytes counts those of a global's constant that its text must hold.
func spelledBytes(c *ir.Context, global *ir.Op, constant ir.Attr) int64 {
	switch constant := constant.(type) {
	case *ir.DialectAttr:
		return 0
	case *ir.DenseElementsAttr:
		return int64(len(constant.Bytes()))
	case *ir.SparseElementsAttr:
		return spelledBytes(c, global, constant.Indices()) + spelledBytes(c, global, constant.Values())
	case *ir.DenseResourceAttr:
		return int64(len(c.Extras(global).Resources[constant.Name()]))
	}
	size, _ := mem.PieceSize(c, constant)
	return size
}
