package emit

import (
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
)

// A function with cInterfaceAttr has a twin that C can define or call. The twin
// takes each memref by the address of its descriptor, and a first address for a
// result that is a struct.
const (
	cInterfaceAttr   = "llvm.emit_c_interface"
	cInterfacePrefix = "_mlir_ciface_"
)

// twin returns the name of fn's twin, the twin itself, and the module's own definition of that name, if any.
func (w *worker) twin(fn *ir.Op) (name string, callee *llvm.Callee, rival *ir.Op) {
	name, _ = fn.SymbolName()
	if fn.Parent() != w.module && isDefined(fn) {
		name = w.linkName(fn)
	}
	name = cInterfacePrefix + name
	if other := w.symbols.In(w.module, name); other != nil && hasAddress(other) {
		rival = other
	}
	if isMisread(name) {
		name = ownName("user", name)
	}
	t := function.Type(fn)
	signature := types.NewFunc(w.packedType(t.Results()))
	if types.IsStruct(signature.RetType) {
		signature = types.NewFunc(types.Void, llvm.Ptr)
	}
	for _, input := range t.Inputs() {
		passed := w.layoutOf(input).returned()
		if ir.IsMemRef(input) {
			passed = llvm.Ptr
		}
		signature.Params = append(signature.Params, passed)
	}
	return name, llvm.NewCallee(llvm.Symbol(llvm.Ptr, name), signature), rival
}

// hasAddress reports whether the emitted module defines the symbol.
func hasAddress(symbol *ir.Op) bool {
	if symbol.Def() == function.Func {
		return isDefined(symbol) || symbol.Attr(cInterfaceAttr) != nil
	}
	return (symbol.Def() == mem.Global || symbol.Def() == memref.Global) && isDefined(symbol)
}

// exportToC defines the twin of a function that has a body.
func (w *worker) exportToC(fn *ir.Op) {
	name, twin, rival := w.twin(fn)
	if rival != nil {
		w.errors = append(w.errors, rival.Errorf(diag.Redefinition, "%s is also the name that %s gives to the C interface of %s",
			rival.Describe(), cInterfaceAttr, fn.Describe()))
	}
	f, callee := w.begin(twin), w.callee(fn)
	params, inputs := f.Params(), function.Type(fn).Inputs()
	var args []llvm.Value
	for i, param := range params[len(params)-len(inputs):] {
		if !ir.IsMemRef(inputs[i]) {
			args = append(args, param)
			continue
		}
		for j, p := range w.layoutOf(inputs[i]).parts {
			args = append(args, f.loadPart(p.typ, param, j))
		}
	}
	switch result := f.Call(callee, args...); {
	case types.IsStruct(result.Type()):
		f.Store(result, params[0], 1)
		f.Ret(nil)
	case types.IsVoid(result.Type()):
		f.Ret(nil)
	default:
		f.Ret(result)
	}
	if len(w.errors) == 0 {
		w.support[name] = f.AppendText(nil) // in place of any declaration of the module's
	}
}

// importFromC gives a declared function a body that calls its twin.
func (f *body) importFromC(fn *ir.Op) {
	name, twin, rival := f.twin(fn)
	if rival == nil {
		f.support[name] = llvm.NewBuilder(twin).AppendText(nil)
	}
	f.Func.Linkage = enum.LinkageInternal
	f.Start(new(llvm.Block))
	var args []llvm.Value
	returned := f.Func.Sig.RetType
	if types.IsStruct(returned) {
		args = append(args, f.Slot(returned, 1, mallocAlignment))
	}
	params := f.Params()
	for _, input := range function.Type(fn).Inputs() {
		n := len(f.layoutOf(input).passed())
		arg := params[0]
		if ir.IsMemRef(input) {
			arg = f.Slot(f.indexType, int64(n), f.wordSize)
			f.storeWords(arg, params[:n])
		}
		args, params = append(args, arg), params[n:]
	}
	switch result := f.Call(twin, args...); {
	case types.IsStruct(returned):
		f.Ret(f.Load(returned, args[0], mallocAlignment))
	case types.IsVoid(returned):
		f.Ret(nil)
	default:
		f.Ret(result)
	}
	f.finish()
}
