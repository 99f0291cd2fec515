package passing

import "github.com/assay/assay/ir"

// wasm32 is WebAssembly's basic C ABI. A struct is in memory, unless it holds only one scalar.
type wasm32 struct{ machine }

func (a wasm32) result(shape ir.Type) Value {
	if a.sole(shape) != nil {
		return a.argument(shape)
	}
	return a.throughPointer(shape)
}

func (a wasm32) argument(shape ir.Type) Value {
	switch sole := a.sole(shape); sole {
	case nil:
		return a.onStack(shape, a.layoutOf(shape).Alignment)
	case shape:
		return a.extended(shape)
	default:
		return a.scalar(sole)
	}
}
