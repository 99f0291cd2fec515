package ir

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
