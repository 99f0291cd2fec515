// Package dialect gathers the dialects that Assay knows without being told.
package dialect

import (
	"sync"

	"github.com/assay/assay/dialect/affine"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/builtin"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/index"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/dialect/math"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/numeric"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/ir"
)

// Standard returns the registry of the built-in dialects. Add your own with its With method.
func Standard() *ir.Registry { return standard() }

var standard = sync.OnceValue(func() *ir.Registry {
	registry, err := ir.NewRegistry(
		affine.Dialect, arith.Dialect, builtin.Dialect, cf.Dialect, complex.Dialect, comptime.Dialect, data.Dialect, dyn.Dialect, fail.Dialect, function.Dialect,
		index.Dialect, irdl.Dialect, math.Dialect, mem.Dialect, memref.Dialect, numeric.Dialect, own.Dialect, prim.Dialect, scf.Dialect, tensor.Dialect, ub.Dialect, vector.Dialect,
	)
	if err != nil {
		panic(err) // the definitions are fixed, so no input can cause this
	}
	return registry
})
