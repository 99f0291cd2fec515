package emit

import (
	"fmt"
	"strings"

	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/num"
)

// need returns the address of name. The first time, it keeps the text that define gives for it.
func (w *worker) need(name string, define func(symbol *llvm.Literal) []byte) llvm.Value {
	symbol := llvm.Symbol(llvm.Ptr, name)
	if w.support[name] == nil {
		w.support[name] = define(symbol)
	}
	return symbol
}

// external declares a function of the C library, or an intrinsic.
func (w *worker) external(name string, signature *types.FuncType) *llvm.Callee {
	return llvm.NewCallee(w.need(name, func(symbol *llvm.Literal) []byte {
		return llvm.NewBuilder(llvm.NewCallee(symbol, signature)).AppendText(nil)
	}), signature)
}

// invoke calls an external function, whose parameters have the types of args.
func (f *body) invoke(name string, result llvm.Type, args ...llvm.Value) llvm.Value {
	return f.invokeFast(name, result, 0, args...)
}

func (f *body) invokeFast(name string, result llvm.Type, flags num.Flags, args ...llvm.Value) llvm.Value {
	if lanes := llvm.Lanes(result); lanes > 0 { // an intrinsic's name ends in its type
		suffix := strings.LastIndexByte(name, '.') + 1
		name = fmt.Sprintf("%sv%d%s", name[:suffix], lanes, name[suffix:])
	}
	signature := types.NewFunc(result)
	for _, arg := range args {
		signature.Params = append(signature.Params, arg.Type())
	}
	return f.CallFast(f.external(name, signature), flags, args...)
}

// helper defines one of the emitter's own functions.
func (w *worker) helper(name string, signature *types.FuncType, build func(f *body, self *llvm.Callee, args []llvm.Value)) *llvm.Callee {
	return llvm.NewCallee(w.need(ownPrefix+name, func(symbol *llvm.Literal) []byte {
		self := llvm.NewCallee(symbol, signature)
		f := w.begin(self)
		f.Func.Linkage = enum.LinkageInternal
		build(f, self, f.Params())
		return f.AppendText(nil)
	}), signature)
}

// begin starts to define a function that translates no func.func.
func (w *worker) begin(fn *llvm.Callee) *body {
	f := w.newBody(fn)
	f.Start(new(llvm.Block))
	return f
}

// data returns the address of a constant, which contents makes when it is first needed.
func (w *worker) data(name string, contents func() *llvm.Literal) llvm.Value {
	return w.need(name, func(symbol *llvm.Literal) []byte {
		value := contents()
		return llvm.AppendGlobal(nil, symbol, &llvm.Global{
			ContentType: value.Type(), Init: value,
			Immutable: true, Linkage: enum.LinkagePrivate, UnnamedAddr: enum.UnnamedAddrUnnamedAddr,
		}, 0)
	})
}

// cString returns the address of text followed by a zero byte.
func (w *worker) cString(text string) llvm.Value {
	return w.data(ownName("text", text), func() *llvm.Literal { return llvm.Bytes(text + "\x00") })
}

func (f *body) malloc(bytes llvm.Value) llvm.Value { return f.invoke("malloc", llvm.Ptr, bytes) }

func (f *body) free(pointer llvm.Value) { f.invoke("free", types.Void, f.InSpace(pointer, llvm.Ptr)) }

// move copies bytes between places that may overlap.
func (f *body) move(to, from, bytes llvm.Value) {
	f.invoke("llvm.memmove.p0.p0."+f.indexType.String(), types.Void, f.InSpace(to, llvm.Ptr), f.InSpace(from, llvm.Ptr), bytes, llvm.Int(types.I1, 0))
}

// floatIntrinsic names the version of an intrinsic for a format that LLVM computes in.
func floatIntrinsic(name string, format *num.Format) string {
	return fmt.Sprintf("llvm.%s.f%d", name, format.Width)
}
