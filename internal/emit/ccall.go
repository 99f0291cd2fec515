package emit

import (
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/internal/emit/passing"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// This file turns the parts of values into what the C ABI passes, and back. It goes through
// slots in the frame, as clang does, which LLVM's optimiser then keeps in registers.

// A convention is what decides how C calls a function.
type convention struct {
	signature *ir.FunctionType
	declared  cabi.Declaration
}

// cCall returns how a function or an indirect call follows the C ABI, or nil if it has MLIR's convention.
func (w *worker) cCall(op *ir.Op) *passing.Call {
	signature := cabi.Of(w.c, op)
	if signature == nil {
		return nil
	}
	declared, _ := cabi.Declared(op)
	key := convention{signature, declared}
	if w.cCalls[key] == nil {
		w.cCalls[key] = passing.Of(w.c, signature, declared)
	}
	return w.cCalls[key]
}

// callC calls an address with the parts of the arguments, and returns those of the results.
func (f *body) callC(call *passing.Call, address llvm.Value, parts []llvm.Value) []llvm.Value {
	var args []llvm.Value
	if call.Result.Mode == passing.InMemory {
		args = append(args, f.slotFor(call.Result))
	}
	for _, argument := range call.Arguments {
		args, parts = append(args, f.toPieces(argument, parts)...), parts[len(argument.Parts):]
	}
	result := f.CallWith(llvm.NewCallee(address, call.Type), call.Result.Extension, call.Attrs, args)
	pieces := []llvm.Value{result}
	if call.Result.Mode == passing.InMemory {
		pieces = args
	} else if len(call.Result.Pieces) > 1 {
		pieces = []llvm.Value{}
		for i := range call.Result.Pieces {
			pieces = append(pieces, f.Extract(result, uint64(i)))
		}
	}
	return f.fromPieces(call.Result, pieces)
}

// receiveFromC returns the parts of all the function's arguments.
func (f *body) receiveFromC() (parts []llvm.Value) {
	params := f.Params()
	if f.calledAs.Result.Mode == passing.InMemory {
		params = params[1:]
	}
	for _, argument := range f.calledAs.Arguments {
		parts, params = append(parts, f.fromPieces(argument, params)...), params[len(argument.Pieces):]
	}
	return parts
}

func (f *body) returnToC(parts []llvm.Value) {
	switch result := f.calledAs.Result; {
	case result.Mode == passing.InMemory:
		f.storeParts(result, parts, f.Params()[0])
		f.Ret(nil)
	case len(result.Pieces) == 0:
		f.Ret(nil)
	case len(result.Pieces) == 1:
		f.Ret(f.toPieces(result, parts)[0])
	default:
		var packed llvm.Value = llvm.Poison(f.calledAs.Type.RetType)
		for i, piece := range f.toPieces(result, parts) {
			packed = f.Insert(packed, piece, uint64(i))
		}
		f.Ret(packed)
	}
}

// flatten returns the parts of some values, one after another, as plain numbers and pointers.
func (f *body) flatten(values []*ir.Value) (parts []llvm.Value) {
	for _, v := range values {
		for _, x := range f.parts(v) {
			if _, isPointer := x.Type().(llvm.Pointer); isPointer {
				x = f.InSpace(x, llvm.Ptr)
			}
			parts = append(parts, x)
		}
	}
	return parts
}

// shareOut undoes flatten.
func (f *body) shareOut(values []*ir.Value, parts []llvm.Value) {
	for _, v := range values {
		f.setEach(v, func(i int, p *part) llvm.Value {
			if space, isPointer := p.typ.(llvm.Pointer); isPointer {
				return f.InSpace(parts[i], space)
			}
			return parts[i]
		})
		parts = parts[len(f.parts(v)):]
	}
}

// toPieces converts a value, whose parts are the first of those given.
func (f *body) toPieces(v passing.Value, parts []llvm.Value) (pieces []llvm.Value) {
	if v.Mode == passing.Scalar {
		if number, isNumber := ir.NumType(v.Parts[0].Type); isNumber && number.Width == 0 {
			return []llvm.Value{llvm.Int(v.Pieces[0].Type, 0)}
		}
		return []llvm.Value{f.convertScalar(parts[0], v.Pieces[0].Type, v.Signed)}
	}
	slot := f.slotFor(v)
	if v.Mode == passing.InMemory {
		f.storeParts(v, parts, slot)
		return []llvm.Value{slot}
	}
	frozen := make([]llvm.Value, len(v.Parts))
	for i := range frozen {
		frozen[i] = f.Freeze(parts[i]) // or poison in one field would spread to all in its register
	}
	f.storeParts(v, frozen, slot)
	for _, piece := range v.Pieces {
		pieces = append(pieces, f.Load(piece.Type, f.byteAt(slot, piece.Offset), 1))
	}
	return pieces
}

// fromPieces undoes toPieces.
func (f *body) fromPieces(v passing.Value, pieces []llvm.Value) (parts []llvm.Value) {
	if len(v.Parts) == 0 {
		return nil
	}
	if v.Mode == passing.Scalar {
		return []llvm.Value{f.convertScalar(pieces[0], f.layoutOf(v.Parts[0].Type).parts[0].typ, v.Signed)}
	}
	address := pieces[0]
	if v.Mode == passing.Packed {
		address = f.slotFor(v)
		for i, piece := range v.Pieces {
			f.Store(pieces[i], f.byteAt(address, piece.Offset), 1)
		}
	}
	for _, p := range v.Parts {
		parts = append(parts, f.loadScalar(p.Type, f.byteAt(address, p.Offset)))
	}
	return parts
}

func (f *body) convertScalar(x llvm.Value, to llvm.Type, signed bool) llvm.Value {
	switch from := x.Type(); {
	case from.Equal(types.Float) && to.Equal(types.Double):
		return f.Cast(num.ExtF, 0, x, to)
	case !types.IsInt(to):
		return f.Bitcast(x, to)
	case from.Equal(types.Half):
		return f.Resize(num.ExtU, f.Bitcast(x, types.I16), to)
	case signed:
		return f.Resize(num.ExtS, x, to)
	default:
		return f.Resize(num.ExtU, x, to)
	}
}

// slotFor has room for the last piece to be a whole word.
func (f *body) slotFor(v passing.Value) llvm.Value {
	return f.Slot(types.NewArray(uint64(v.Size+f.wordSize-1)/uint64(f.wordSize), f.indexType), 1, max(v.Alignment, f.wordSize))
}

func (f *body) storeParts(v passing.Value, parts []llvm.Value, address llvm.Value) {
	for i, p := range v.Parts {
		f.storeScalar(p.Type, parts[i], f.byteAt(address, p.Offset))
	}
}

func (f *body) byteAt(address llvm.Value, offset int64) llvm.Value {
	return f.Displace(address, f.index(offset))
}
