package emit

import (
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// memRule is ruleFor for the ops on pointers.
func memRule(def *ir.OpDef) func(*body, *ir.Op) {
	switch def {
	case mem.Sentinel, mem.SentinelOf, mem.Equal, mem.Offset, mem.Cast, mem.AddressOf, mem.Alloc, mem.Realloc, mem.Compare:
		return func(f *body, op *ir.Op) { f.set(op.Result(0), f.pointerValue(op)) }
	case mem.Free, mem.Copy, mem.Fill, mem.Write, mem.Abort:
		return (*body).pointerEffect
	case mem.Slot:
		return (*body).slot
	case mem.Load:
		return (*body).loadBytes
	case mem.Store:
		return (*body).storeBytes
	case mem.FromMemRef:
		return (*body).fromMemRef
	case mem.ToMemRef:
		return (*body).toMemRef
	}
	return nil
}

func (f *body) pointerValue(op *ir.Op) llvm.Value {
	bits := func(i int) llvm.Value { return f.AddressOf(f.indexType, f.scalar(op, i)) }
	switch op.Def() {
	case mem.Sentinel:
		return llvm.Address(llvm.Ptr, uint64(mem.Number(op)))
	case mem.SentinelOf:
		x := bits(0)
		return f.Resize(num.ExtU, f.Select(f.Is(x, num.ULT, mem.Sentinels), x, f.index(mem.Sentinels)), types.I32)
	case mem.Equal:
		return f.ICmp(num.EQ, bits(0), bits(1))
	case mem.Offset:
		return f.Displace(f.scalar(op, 0), f.scalar(op, 1))
	case mem.AddressOf:
		return f.globalAddress(f.symbols.In(f.table, mem.GlobalName(op).Root()))
	case mem.Alloc:
		return f.orAbort(f.malloc(f.atLeastOne(f.scalar(op, 0))))
	case mem.Realloc:
		return f.orAbort(f.invoke("realloc", llvm.Ptr, f.scalar(op, 0), f.atLeastOne(f.scalar(op, 1))))
	case mem.Compare:
		order := f.invoke("memcmp", types.I32, f.scalar(op, 0), f.scalar(op, 1), f.scalar(op, 2))
		is := func(p num.IntPredicate) llvm.Value { return f.Resize(num.ExtU, f.Is(order, p, 0), types.I32) }
		return f.Binary(num.Sub, is(num.SGT), is(num.SLT))
	}
	switch { // a cast
	case ir.IsIndex(op.Result(0).Type()):
		return bits(0)
	case ir.IsIndex(op.Operand(0).Type()):
		return f.PointerTo(f.scalar(op, 0))
	}
	return f.scalar(op, 0)
}

// atLeastOne keeps the C library from answering a request for nothing with null.
func (f *body) atLeastOne(size llvm.Value) llvm.Value {
	if n, known := llvm.Known(size); known && n != 0 {
		return size
	}
	return f.Select(f.Is(size, num.EQ, 0), f.index(1), size)
}

func (f *body) orAbort(allocated llvm.Value) llvm.Value {
	const message = "out of memory\n"
	f.If(f.Is(f.AddressOf(f.indexType, allocated), num.EQ, 0), func() {
		f.Call(f.failure(), f.cString(message), f.index(int64(len(message))))
		f.Unreachable()
	})
	return allocated
}

func (f *body) pointerEffect(op *ir.Op) {
	switch pointer := f.scalar(op, 0); op.Def() {
	case mem.Free:
		f.free(pointer)
	case mem.Copy:
		f.move(f.scalar(op, 1), pointer, f.scalar(op, 2))
	case mem.Fill:
		f.invoke("llvm.memset.p0."+f.indexType.String(), types.Void, pointer, f.scalar(op, 1), f.scalar(op, 2), llvm.Int(types.I1, 0))
	case mem.Write:
		f.Call(f.writer(mem.StreamOf(op)), pointer, f.scalar(op, 1))
	case mem.Abort:
		f.Call(f.writer(mem.Stderr), pointer, f.scalar(op, 1))
		f.Call(f.failure(), f.cString("\n"), f.index(1))
	}
}

// writer returns the helper that writes bytes to a stream, in order with what printf has been given.
func (w *worker) writer(stream mem.Stream) *llvm.Callee {
	signature := types.NewFunc(types.Void, llvm.Ptr, w.indexType)
	if stream == mem.Stderr {
		return w.helper("complain", signature, func(f *body, _ *llvm.Callee, args []llvm.Value) {
			f.complain(args[0], args[1])
			f.Ret(nil)
		})
	}
	return w.helper("print", signature, func(f *body, _ *llvm.Callee, args []llvm.Value) {
		f.Times(args[1], func(i llvm.Value) {
			f.invoke("putchar", types.I32, f.Resize(num.ExtU, f.Load(types.I8, f.Element(types.I8, args[0], i), 1), types.I32))
		})
		f.Ret(nil)
	})
}

// extent refuses a type that representation should have broken down.
func (f *body) extent(op *ir.Op, t ir.Type) (size, alignment int64, ok bool) {
	if size, alignment, ok = mem.ExtentOf(f.c, t); !ok {
		f.refuse(op, "%v has no place in memory", t)
	}
	return size, alignment, ok
}

func (f *body) slot(op *ir.Op) {
	if size, alignment, ok := f.extent(op, mem.TypeOf(op)); ok {
		f.set(op.Result(0), f.Slot(types.NewArray(uint64(max(size, 1)), types.I8), 1, alignment))
	}
}

func (f *body) accessed(op *ir.Op) llvm.Value {
	pointer, offset := mem.Accessed(op)
	if offset == 0 {
		return f.parts(pointer)[0]
	}
	return f.Displace(f.parts(pointer)[0], f.index(offset))
}

// padded returns the integer types of a number and of all its bytes, or nil if it has no bit to spare.
// Memory is plain bytes, which LLVM's own loads and stores of such a number would not treat it as.
func padded(t ir.Type, size int64) (bits, bytes llvm.Type) {
	if number, ok := ir.NumType(t); ok && int64(number.Width) != 8*size {
		return llvm.IntType(max(number.Width, 1)), llvm.IntType(int(8 * size))
	}
	return nil, nil
}

func (f *body) loadBytes(op *ir.Op) {
	result := op.Result(0)
	if _, _, ok := f.extent(op, result.Type()); ok {
		f.set(result, f.loadScalar(result.Type(), f.accessed(op)))
	}
}

func (f *body) loadScalar(t ir.Type, address llvm.Value) llvm.Value {
	size, _, _ := mem.ExtentOf(f.c, t)
	held := f.layoutOf(t).parts[0].typ
	if bits, bytes := padded(t, size); bits != nil {
		return f.Bitcast(f.Resize(num.ExtU, f.Load(bytes, address, 1), bits), held)
	}
	return f.Load(held, address, 1)
}

func (f *body) storeBytes(op *ir.Op) {
	t := op.Operand(0).Type()
	if _, _, ok := f.extent(op, t); ok {
		f.storeScalar(t, f.scalar(op, 0), f.accessed(op))
	}
}

func (f *body) storeScalar(t ir.Type, x, address llvm.Value) {
	size, _, _ := mem.ExtentOf(f.c, t)
	if number, isNumber := ir.NumType(t); isNumber && number.Width == 0 {
		x = llvm.Int(types.I8, 0)
	} else if bits, bytes := padded(t, size); bits != nil {
		x = f.Resize(num.ExtU, f.Bitcast(x, bits), bytes)
	}
	f.Store(x, address, 1)
}

func (f *body) fromMemRef(op *ir.Op) {
	for i, result := range op.Results() {
		f.set(result, f.InSpace(f.operand(op, 0)[allocatedPart+i], llvm.Ptr))
	}
}

func (f *body) toMemRef(op *ir.Op) {
	space := f.spaceOf(memRefType(op.Result(0)))
	f.set(op.Result(0), newDescriptor(f.InSpace(f.scalar(op, 0), space), f.InSpace(f.scalar(op, 1), space), f.index(0), nil, nil)...)
}

func (f *body) globalAddress(global *ir.Op) llvm.Value {
	symbol := llvm.Symbol(llvm.Ptr, f.linkName(global))
	if global.Def() == mem.Global && mem.GlobalOf(global).ThreadLocal {
		return f.invoke("llvm.threadlocal.address.p0", llvm.Ptr, symbol)
	}
	return symbol
}

// bytesGlobal defines or declares a mem.global.
func (w *worker) bytesGlobal(op *ir.Op) {
	info := mem.GlobalOf(op)
	var fields []*llvm.Literal
	var run []byte
	add := func(field *llvm.Literal) {
		if len(run) > 0 {
			fields, run = append(fields, llvm.Bytes(string(run))), run[:0]
		}
		if field != nil {
			fields = append(fields, field)
		}
	}
	for _, piece := range info.Contents {
		size, _ := mem.PieceSize(w.c, piece)
		zeros, _ := piece.(*ir.DialectAttr)
		if symbol, offset := mem.Relocation(piece); symbol != nil {
			add(llvm.Displaced(llvm.Symbol(llvm.Ptr, w.linkName(w.symbols.In(w.table, symbol.Root()))), offset))
		} else if zeros != nil && size >= shortestRepeat {
			add(llvm.Zero(types.NewArray(uint64(size), types.I8)))
		} else {
			run = append(run, make([]byte, size)...)
			mem.PutPiece(run[len(run)-int(size):], piece)
		}
	}
	if len(run)+len(fields) == 0 {
		run = []byte{0} // so that it has an address of its own
	}
	add(nil)
	contents := llvm.Packed(fields)
	g := &llvm.Global{ContentType: contents.Type(), Init: contents, Immutable: info.Constant, Linkage: linkage(op)}
	if info.ThreadLocal {
		g.TLSModel = enum.TLSModelGeneric
	}
	name := w.linkName(op)
	if info.External {
		g.ContentType, g.Init, g.Linkage = types.NewArray(0, types.I8), nil, enum.LinkageExternal
		w.declared[name] = llvm.AppendGlobal(nil, llvm.Symbol(llvm.Ptr, name), g, 0)
		return
	}
	w.text = append(llvm.AppendGlobal(w.text, llvm.Symbol(llvm.Ptr, name), g, ir.MaxAlignment), '\n')
}
