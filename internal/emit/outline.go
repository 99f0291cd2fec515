package emit

import (
	"fmt"
	"hash/fnv"

	"github.com/llir/llvm/ir/enum"

	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
)

func (f *body) outlined(op *ir.Op) {
	key := elaborate.OutlineOf(f.c, op)
	callee, known := f.outlines[key]
	if !known {
		if callee = f.outline(op, key); f.outlines == nil {
			f.outlines = map[elaborate.Outline]*llvm.Callee{}
		}
		f.outlines[key] = callee
	}
	if callee == nil {
		f.refuse(op, "%s", whyUnknown(op))
		return
	}
	f.callWith(op, callee, 0)
}

// outline defines the helper that stands for op and its like, or returns nil if op has no expansion.
func (w *worker) outline(op *ir.Op, key elaborate.Outline) *llvm.Callee {
	fn := elaborate.Outlined(w.c, op, false)
	if fn == nil {
		return nil
	}
	digest := fnv.New64a()
	_, _ = fmt.Fprint(digest, key.Type, key.Properties, key.Variant) // a hash never fails
	signature := w.signature(key.Type)
	return llvm.NewCallee(w.need(ownName("op", fmt.Sprintf("%s.%x", op.Name(), digest.Sum64())), func(symbol *llvm.Literal) []byte {
		defer func(callers valueTable) { w.values = callers }(w.values)
		w.values = valueTable{}
		f := w.newBody(llvm.NewCallee(symbol, signature))
		f.Func.Linkage = enum.LinkageInternal
		f.translate(fn.Region(0))
		return f.AppendText(nil)
	}), signature)
}
