package scf

import (
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// A mappingRole is what an attribute does in the mapping of a scf.forall.
type mappingRole uint8

const (
	mapsNothing mappingRole = iota
	mapsDimension
	masksProcessors
)

// roleInMapping supposes that the attribute of a registered dialect names a processor.
func roleInMapping(a ir.Attr) mappingRole {
	switch a := a.(type) {
	case *ir.DialectAttr:
		return mapsDimension
	case *ir.OpaqueAttr:
		name, _, _ := strings.Cut(a.Data(), "<")
		switch a.Dialect() + "." + strings.TrimSpace(name) {
		case "gpu.block", "gpu.warpgroup", "gpu.warp", "gpu.thread", "gpu.lane", "gpu.memory_space":
			return mapsDimension
		case "gpu.mask":
			return masksProcessors
		}
	}
	return mapsNothing
}

var deviceMapping = ir.AttrConstraint{
	Doc:  "a device's attribute, such as #gpu.thread<x>",
	Test: func(a ir.Attr) bool { return roleInMapping(a) != mapsNothing },
}

func verifyMapping(forall *ir.Op, rank int) error {
	mapping, _ := forall.Property(forallMapping).(*ir.ArrayAttr)
	masks := 0
	for _, a := range mapping.Elems() {
		if roleInMapping(a) == masksProcessors {
			masks++
		}
	}
	switch mapped := len(mapping.Elems()) - masks; {
	case mapped+masks > 0 && mapped != rank:
		return forall.Errorf(diag.InvalidAttribute, "the mapping of scf.forall needs a processor for each dimension, but has processors: %d, dimensions: %d",
			mapped, rank)
	case masks > 1:
		return forall.Errorf(diag.InvalidAttribute, "the mapping of scf.forall has %d masks, but may have only one", masks)
	}
	return nil
}
