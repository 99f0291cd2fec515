package emit

import (
	"fmt"
	"hash/fnv"
	"io"
	"slices"

	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
)

func (w *worker) function(fn *ir.Op) {
	t, defined := function.Type(fn), isDefined(fn)
	if lacking := w.lacking(t.Inputs(), t.Results()); lacking != nil {
		// A declaration matters only where it is used, and is reported there.
		if defined {
			w.refuseType(fn, lacking)
			f := &body{worker: w, Builder: llvm.NewBuilder(llvm.NewCallee(nil, types.NewFunc(types.Void)))}
			f.translate(fn.Region(0))
		}
		return
	}
	f := w.header(fn)
	switch wrapped := fn.Attr(cInterfaceAttr) != nil; {
	case wrapped && (f.calledAs != nil || hasNameInC(fn)):
		w.refuse(fn, "it follows the C ABI itself, and can have no twin; remove %s", cInterfaceAttr)
	case w.aliases[fn]:
	case defined:
		f.describe(fn)
		f.translate(fn.Region(0))
		if f.finish(); wrapped {
			w.exportToC(fn)
		}
	case wrapped:
		f.importFromC(fn)
	default:
		w.declared[w.linkName(fn)] = f.AppendText(nil)
	}
	if fn == w.entry {
		w.main(fn)
	}
}

// finish adds a function to the unit's text. After an error it may be incomplete, and no text is wanted.
func (f *body) finish() {
	if len(f.errors) == 0 {
		f.text = append(f.AppendText(f.text), '\n')
	}
}

func (w *worker) callee(fn *ir.Op) *llvm.Callee {
	symbol := llvm.Symbol(llvm.Ptr, w.linkName(fn))
	if call := w.cCall(fn); call != nil {
		return llvm.NewCallee(symbol, call.Type)
	}
	return llvm.NewCallee(symbol, w.signature(function.Type(fn)))
}

func (w *worker) signature(t *ir.FunctionType) *types.FuncType {
	signature := types.NewFunc(w.packedType(t.Results()))
	for _, input := range t.Inputs() {
		signature.Params = append(signature.Params, w.layoutOf(input).passed()...)
	}
	return signature
}

// mostUnnamedResults keeps the text linear: the instruction that packs or unpacks each result repeats the type of all.
const mostUnnamedResults = 16

func (w *worker) packedType(results []ir.Type) llvm.Type {
	switch len(results) {
	case 0:
		return types.Void
	case 1:
		return w.layoutOf(results[0]).returned()
	}
	fields := make([]llvm.Type, len(results))
	for i, t := range results {
		fields[i] = w.layoutOf(t).returned()
	}
	packed := types.NewStruct(fields...)
	if len(fields) > mostUnnamedResults {
		definition, digest := packed.LLString(), fnv.New128a()
		_, _ = io.WriteString(digest, definition) // a hash never fails
		packed.TypeName = fmt.Sprintf("%sresults.%x", ownPrefix, digest.Sum(nil))
		w.structs[packed.TypeName] = fmt.Appendf(nil, "%v = type %s\n", packed, definition)
	}
	return packed
}

func (w *worker) header(fn *ir.Op) *body {
	f := w.newBody(w.callee(fn))
	f.Func.Linkage = linkage(fn)
	// Otherwise LLVM takes a function named like one of the C library's to be that one.
	f.Func.FuncAttrs = append(f.Func.FuncAttrs, enum.FuncAttrNoBuiltin)
	if fn.Attr("no_inline") != nil {
		f.Func.FuncAttrs = append(f.Func.FuncAttrs, enum.FuncAttrNoInline)
	}
	if f.calledAs = w.cCall(fn); f.calledAs != nil {
		f.Func.ReturnAttrs = f.calledAs.Result.Extension
		for i, param := range f.Func.Params {
			param.Attrs = f.calledAs.Attrs[i]
		}
		return f
	}
	t, params := function.Type(fn), f.Func.Params
	for i, input := range t.Inputs() {
		if kind, ok := extension(fn, "arg_attrs", i, input); ok {
			params[0].Attrs = append(params[0].Attrs, kind.param)
		}
		params = params[len(w.layoutOf(input).passed()):]
	}
	if len(t.Results()) == 1 {
		if kind, ok := extension(fn, "res_attrs", 0, t.Results()[0]); ok {
			f.Func.ReturnAttrs = append(f.Func.ReturnAttrs, kind.result)
		}
	}
	return f
}

func linkage(symbol *ir.Op) enum.Linkage {
	if symbol.Visibility() == ir.Private && isDefined(symbol) {
		return enum.LinkageInternal
	}
	return enum.LinkageNone
}

// An extensionKind says how a narrow integer fills its register, which C code relies on.
type extensionKind struct {
	name   string
	param  enum.ParamAttr
	result enum.ReturnAttr
}

var extensionKinds = []extensionKind{
	{"llvm.signext", enum.ParamAttrSignExt, enum.ReturnAttrSignExt},
	{"llvm.zeroext", enum.ParamAttrZeroExt, enum.ReturnAttrZeroExt},
}

func extension(fn *ir.Op, list string, i int, t ir.Type) (extensionKind, bool) {
	attrs, _ := fn.Attr(list).(*ir.ArrayAttr)
	if _, ok := t.(*ir.IntegerType); ok && i < len(attrs.Elems()) {
		for _, kind := range extensionKinds {
			if attrs.Elems()[i].(*ir.DictionaryAttr).Get(kind.name) != nil {
				return kind, true
			}
		}
	}
	return extensionKind{}, false
}

// receive gives the entry block's arguments their parameters. There are none if the signature was refused.
func (f *body) receive(args []*ir.Value) {
	if f.calledAs != nil {
		f.shareOut(args, f.receiveFromC())
		return
	}
	params := f.Params()
	if len(params) == 0 {
		return
	}
	for _, arg := range args {
		if f.layoutOf(arg.Type()).aggregate {
			f.setEach(arg, func(_ int, p *part) llvm.Value { return f.unpack(params[0], p, 0, 1) })
			params = params[1:]
			continue
		}
		f.setEach(arg, func(i int, p *part) llvm.Value { return f.Bitcast(params[i], p.typ) })
		params = params[len(f.parts(arg)):]
	}
}

// named returns the function that a func.call or a func.constant names.
func (f *body) named(op *ir.Op) *ir.Op { return f.symbols.In(f.table, function.Callee(op).Root()) }

func (f *body) functionValue(op *ir.Op) {
	f.set(op.Result(0), llvm.Symbol(llvm.Ptr, f.linkName(f.named(op))))
}

func (f *body) call(op *ir.Op) {
	var callee *llvm.Callee
	first, declarer := 0, op
	if op.Def() == function.Call {
		declarer = f.named(op)
		callee = f.callee(declarer)
	} else {
		callee, first = llvm.NewCallee(f.scalar(op, 0), f.signature(op.Operand(0).Type().(*ir.FunctionType))), 1
	}
	switch call := f.cCall(declarer); {
	case call != nil:
		f.shareOut(op.Results(), f.callC(call, callee.Value, f.flatten(op.Operands()[first:])))
	case cabi.Of(f.c, declarer) != nil && !isDefined(declarer):
		f.refuse(op, "the C ABI of this machine is not known; name a target")
	default:
		f.callWith(op, callee, first)
	}
}

// callWith passes op's operands from the first on, and gives op its results.
func (f *body) callWith(op *ir.Op, callee *llvm.Callee, first int) {
	args := make([]llvm.Value, 0, len(callee.Signature().Params))
	for i := first; i < op.NumOperands(); i++ {
		args = f.appendArguments(args, op.Operand(i))
	}
	packed := f.Call(callee, args...)
	for i := range op.NumResults() {
		result := op.Result(i)
		f.setEach(result, func(_ int, p *part) llvm.Value { return f.unpack(packed, p, i, op.NumResults()) })
		if isUnranked(result.Type()) {
			f.adopt(result)
		}
	}
}

// resultPath locates a part of the i-th of n results in what a function returns.
func resultPath(p *part, i, n int) []uint64 {
	if n == 1 {
		return p.path
	}
	return slices.Concat([]uint64{uint64(i)}, p.path)
}

func (f *body) unpack(packed llvm.Value, p *part, i, n int) llvm.Value {
	if path := resultPath(p, i, n); len(path) > 0 {
		packed = f.Extract(packed, path...)
	}
	return f.Bitcast(packed, p.typ)
}

func (f *body) ret(op *ir.Op) {
	if f.calledAs != nil {
		f.returnToC(f.flatten(op.Operands()))
		return
	}
	var packed llvm.Value
	if op.NumOperands() > 0 {
		packed = llvm.Poison(f.packedType(function.Type(op.Parent()).Results()))
	}
	for i := range op.NumOperands() {
		packed = f.pack(packed, f.layoutOf(op.Operand(i).Type()), f.lasting(op.Operand(i)), i, op.NumOperands())
	}
	f.Ret(packed)
}

// pack puts in the parts of the i-th of n values.
func (f *body) pack(packed llvm.Value, l *layout, parts []llvm.Value, i, n int) llvm.Value {
	for j, x := range parts {
		x = f.Bitcast(x, l.parts[j].passed)
		if path := resultPath(&l.parts[j], i, n); len(path) > 0 {
			x = f.Insert(packed, x, path...)
		}
		packed = x
	}
	return packed
}
