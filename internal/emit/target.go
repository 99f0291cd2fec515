package emit

import (
	"fmt"

	llir "github.com/llir/llvm/ir"

	"github.com/assay/assay/ir"
)

// dataLayouts are LLVM 22's. Without its own, opt would take a module to be for a machine that does not exist.
var dataLayouts = map[ir.Arch]string{
	ir.AMD64:  "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
	ir.ARM64:  "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32",
	ir.I386:   "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128",
	ir.Wasm32: "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20",
}

// heading names the target, unless that is the host.
func heading(target ir.Target) []byte {
	if target.Triple == "" {
		return nil
	}
	return fmt.Appendf(nil, "target datalayout = %q\ntarget triple = %q\n\n", dataLayouts[target.Arch], target.Triple)
}

// features returns the attributes that every function needs. The x87 unit would round floats twice.
func features(target ir.Target) []llir.FuncAttribute {
	if target.Arch == ir.I386 {
		return []llir.FuncAttribute{llir.AttrPair{Key: "target-features", Value: "+sse2"}}
	}
	return nil
}
