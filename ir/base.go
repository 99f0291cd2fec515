package ir

import (
	"slices"
	"strings"

	"github.com/assay/assay/num"
)

// TypeName returns MLIR's name for the kind of type that t is, such as "builtin.integer" or "own.array".
func TypeName(t Type) string {
	switch t := t.(type) {
	case *IntegerType:
		return "builtin.integer"
	case *IndexType:
		return "builtin.index"
	case *NoneType:
		return "builtin.none"
	case *FloatType:
		return "builtin." + t.format.Name
	case *ComplexType:
		return "builtin.complex"
	case *TupleType:
		return "builtin.tuple"
	case *FunctionType:
		return "builtin.function"
	case *VectorType:
		return "builtin.vector"
	case *TensorType:
		if t.Ranked() {
			return "builtin.tensor"
		}
		return "builtin.unranked_tensor"
	case *MemRefType:
		if t.Ranked() {
			return "builtin.memref"
		}
		return "builtin.unranked_memref"
	case *DialectType:
		return t.def.Name
	}
	return "builtin.opaque"
}

// AttrName returns MLIR's name for the kind of attribute that a is, such as "builtin.string" or "arith.overflow".
func AttrName(a Attr) string {
	switch a := a.(type) {
	case *UnitAttr:
		return "builtin.unit"
	case *IntegerAttr:
		return "builtin.integer"
	case *FloatAttr:
		return "builtin.float"
	case *StringAttr:
		return "builtin.string"
	case *SymbolRefAttr:
		return "builtin.symbol_ref"
	case *TypeAttr:
		return "builtin.type"
	case *ArrayAttr:
		return "builtin.array"
	case *DictionaryAttr:
		return "builtin.dictionary"
	case *DistinctAttr:
		return "builtin.distinct"
	case *AffineMapAttr:
		return "builtin.affine_map"
	case *IntegerSetAttr:
		return "builtin.integer_set"
	case *StridedLayoutAttr:
		return "builtin.strided_layout"
	case *DenseArrayAttr:
		return "builtin.dense_array"
	case *DenseElementsAttr:
		return "builtin.dense_int_or_fp_elements"
	case *DenseStringsAttr:
		return "builtin.dense_string_elements"
	case *DenseResourceAttr:
		return "builtin.dense_resource_elements"
	case *SparseElementsAttr:
		return "builtin.sparse_elements"
	case *UnknownLoc:
		return "builtin.unknown_loc"
	case *FileLoc:
		return "builtin.file_line_range"
	case *NameLoc:
		return "builtin.name_loc"
	case *CallSiteLoc:
		return "builtin.call_site_loc"
	case *FusedLoc:
		return "builtin.fused_loc"
	case *DialectAttr:
		return a.def.Name
	}
	return "builtin.opaque"
}

// IsBuiltinTypeName reports whether name is that of a kind of builtin type.
func IsBuiltinTypeName(name string) bool {
	const kinds = "integer index none complex tuple function vector tensor unranked_tensor memref unranked_memref opaque"
	kind, ok := strings.CutPrefix(name, "builtin.")
	return ok && (slices.Contains(strings.Fields(kinds), kind) || slices.ContainsFunc(num.Formats, func(f *num.Format) bool { return f.Name == kind }))
}

// IsBuiltinAttrName reports whether name is that of a kind of builtin attribute.
func IsBuiltinAttrName(name string) bool {
	const kinds = `unit integer float string symbol_ref type array dictionary distinct affine_map integer_set strided_layout
		dense_array dense_int_or_fp_elements dense_string_elements dense_resource_elements sparse_elements opaque
		unknown_loc file_line_range name_loc call_site_loc fused_loc opaque_loc`
	kind, ok := strings.CutPrefix(name, "builtin.")
	return ok && slices.Contains(strings.Fields(kinds), kind)
}
