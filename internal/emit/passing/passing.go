// Package passing says how each target's C ABI passes the arguments and the result of a signature, in LLVM's terms.
package passing

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Mode is a way to pass a value.
type Mode uint8

// The modes.
const (
	// Packed values are cut into pieces, each of which is some of their bytes. One that takes no room has none.
	Packed Mode = iota
	// Scalar values have one part, which is converted to their one piece.
	Scalar
	// InMemory values have one piece, which is their address.
	InMemory
)

// Value is how one argument or result is passed.
type Value struct {
	*layout.Layout
	Mode   Mode
	Pieces []Piece
	// Signed says how an integer is widened.
	Signed bool
	// Attrs go on each piece of an argument, or of a result that is in memory. Extension is for any other result.
	Attrs     []llir.ParamAttribute
	Extension []llir.ReturnAttribute
}

// Piece is one argument of LLVM's, or one field of its result.
type Piece struct {
	Type   llvm.Type
	Offset int64
}

// Call is how a function is called. A result in memory comes ahead of the arguments.
type Call struct {
	Arguments []Value
	Result    Value
	// Type lists only the parameters ahead of any "...", and Attrs has those of every parameter.
	Type  *types.FuncType
	Attrs [][]llir.ParamAttribute
}

// An abi is the rules of one target, for one call. It is given the result, and then each argument in order.
type abi interface {
	result(shape ir.Type) Value
	argument(shape ir.Type) Value
}

// Of returns how to call a signature in shapes, or nil if the target's C ABI is not known.
func Of(c *ir.Context, signature *ir.FunctionType, declared cabi.Declaration) *Call {
	m := machine{c, c.Target()}
	var rules abi
	switch m.Arch {
	case ir.AMD64:
		rules = newAMD64(m)
	case ir.ARM64:
		rules = arm64{m}
	case ir.I386:
		rules = i386{m}
	case ir.Wasm32:
		rules = wasm32{m}
	case ir.OtherArch:
		return nil
	}
	call := &Call{Result: Value{Layout: layout.Record(c, nil)}, Type: types.NewFunc(types.Void)}
	if results := signature.Results(); len(results) > 0 && layout.Of(c, results[0]).Size > 0 {
		call.returns(rules.result(results[0]))
	}
	for i, input := range signature.Inputs() {
		shapes, spare := []ir.Type{input}, declared.Variadic && i >= declared.Fixed
		if l := layout.Of(c, input); ir.IsMemRef(input) || l.Size == 0 {
			shapes = l.Types()
		}
		for _, shape := range shapes {
			argument := rules.argument(shape)
			if spare && m.isScalar(shape) {
				argument.promote()
			}
			call.Arguments = append(call.Arguments, argument)
			call.pass(argument, !spare)
		}
	}
	call.Type.Variadic = declared.Variadic
	return call
}

func (call *Call) returns(v Value) {
	switch call.Result = v; {
	case v.Mode == InMemory:
		call.pass(v, true)
	case len(v.Pieces) == 1:
		call.Type.RetType = v.Pieces[0].Type
	default:
		fields := types.NewStruct()
		for _, piece := range v.Pieces {
			fields.Fields = append(fields.Fields, piece.Type)
		}
		call.Type.RetType = fields
	}
}

func (call *Call) pass(v Value, named bool) {
	for _, piece := range v.Pieces {
		if call.Attrs = append(call.Attrs, v.Attrs); named {
			call.Type.Params = append(call.Type.Params, piece.Type)
		}
	}
}

// promote applies C's default promotions to a scalar.
func (v *Value) promote() {
	if piece := &v.Pieces[0]; piece.Type.Equal(types.Float) {
		piece.Type = types.Double
	} else if types.IsInt(piece.Type) && llvm.Width(piece.Type) < 32 {
		piece.Type, v.Attrs = types.I32, nil
	}
}

// machine has what the rules of all targets are made of.
type machine struct {
	c *ir.Context
	ir.Target
}

func (m machine) layoutOf(shape ir.Type) *layout.Layout { return layout.Of(m.c, shape) }

func (m machine) isScalar(shape ir.Type) bool {
	_, isNumber := ir.NumType(shape)
	return isNumber && !cabi.IsWide(m.Target, shape) || mem.IsPtr(shape)
}

func (m machine) isFloat(scalar ir.Type) bool { return cabi.IsFloat(m.Target, scalar) }

func formatOf(t ir.Type) *num.Format {
	number, _ := ir.NumType(t)
	return number.Format
}

func (m machine) typeOf(scalar ir.Type) llvm.Type {
	if mem.IsPtr(scalar) {
		return llvm.Ptr
	}
	if number, _ := ir.NumType(scalar); number.Width == 1 {
		return types.I1
	}
	if !m.isFloat(scalar) {
		return integer(m.layoutOf(scalar).Size)
	}
	if format := formatOf(scalar); format != num.BF16 {
		return llvm.NumberType(format.Type())
	}
	return types.Half // a bfloat travels as one
}

func integer(bytes int64) llvm.Type { return llvm.IntType(int(8 * bytes)) }

func (m machine) scalar(t ir.Type) Value {
	return Value{Layout: m.layoutOf(t), Mode: Scalar, Pieces: []Piece{{Type: m.typeOf(t)}}, Signed: cabi.IsSigned(t)}
}

// extended is a scalar that fills at least 32 bits of its register.
func (m machine) extended(t ir.Type) Value {
	v := m.scalar(t)
	switch {
	case v.Size >= 4 || m.isFloat(t):
	case v.Signed:
		v.Attrs, v.Extension = []llir.ParamAttribute{enum.ParamAttrSignExt}, []llir.ReturnAttribute{enum.ReturnAttrSignExt}
	default:
		v.Attrs, v.Extension = []llir.ParamAttribute{enum.ParamAttrZeroExt}, []llir.ReturnAttribute{enum.ReturnAttrZeroExt}
	}
	return v
}

// packed passes a value as one piece.
func (m machine) packed(shape ir.Type, as llvm.Type, attrs ...llir.ParamAttribute) Value {
	return Value{Layout: m.layoutOf(shape), Pieces: []Piece{{Type: as}}, Attrs: attrs}
}

// floats passes a value as a piece for each of its parts.
func (m machine) floats(shape ir.Type) Value {
	v := Value{Layout: m.layoutOf(shape)}
	for _, part := range v.Parts {
		v.Pieces = append(v.Pieces, Piece{m.typeOf(part.Type), part.Offset})
	}
	return v
}

// byAddress passes the address of a copy that the caller makes.
func (m machine) byAddress(shape ir.Type, attrs ...llir.ParamAttribute) Value {
	return Value{Layout: m.layoutOf(shape), Mode: InMemory, Pieces: []Piece{{Type: llvm.Ptr}}, Attrs: attrs}
}

// onStack has LLVM copy the value among the arguments.
func (m machine) onStack(shape ir.Type, alignment int64) Value {
	return m.byAddress(shape, llir.Byval{Typ: m.bytesOf(shape)}, llir.Align(alignment))
}

// throughPointer returns a value in memory that the caller provides.
func (m machine) throughPointer(shape ir.Type) Value {
	return m.byAddress(shape, llir.SRet{Typ: m.bytesOf(shape)}, llir.Align(m.layoutOf(shape).Alignment))
}

func (m machine) bytesOf(shape ir.Type) llvm.Type {
	return types.NewArray(uint64(m.layoutOf(shape).Size), types.I8)
}

// sole returns the one scalar that fills a struct, or nil.
func (m machine) sole(shape ir.Type) ir.Type {
	for len(data.Fields(shape)) == 1 {
		shape = data.Fields(shape)[0]
	}
	if m.isScalar(shape) {
		return shape
	}
	return nil
}
