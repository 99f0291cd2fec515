// Package llvm builds LLVM functions from llir's types and prints them. It adds
// what llir lacks (opaque pointers, bit-exact constants, names that are always
// quoted correctly) and prints the common instructions many times faster.
package llvm

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/assay/assay/num"
)

type (
	// Value is an operand.
	Value = value.Value
	// Type is an LLVM type.
	Type = types.Type
)

// MaxIntWidth is the widest integer type that LLVM has.
const MaxIntWidth = 1 << 23

// IntType returns the integer type of a width from 1 to MaxIntWidth.
func IntType(width int) Type { return types.NewInt(uint64(width)) }

// NumberType gives an integer for a float that LLVM cannot compute in, and for i0 an i1 that is never read.
func NumberType(scalar num.Type) Type {
	switch scalar.Format {
	case num.F16:
		return types.Half
	case num.F32:
		return types.Float
	case num.F64:
		return types.Double
	case num.F80:
		return types.X86_FP80
	case num.F128:
		return types.FP128
	default:
		return IntType(max(scalar.Width, 1))
	}
}

// Width returns the number of bits in an integer type, or in each lane of a vector of one.
func Width(t Type) int { return int(Lane(t).(*types.IntType).BitSize) }

// Pointer is the opaque pointer type of an address space.
type Pointer types.AddrSpace

// Ptr is the pointer type of the default address space.
const Ptr Pointer = 0

func (p Pointer) String() string {
	if p == Ptr {
		return "ptr"
	}
	return "ptr " + types.AddrSpace(p).String()
}

// LLString implements Type.
func (p Pointer) LLString() string { return p.String() }

// Name implements Type. A pointer type has none.
func (Pointer) Name() string { return "" }

// SetName implements Type, and does nothing.
func (Pointer) SetName(string) {}

// Equal implements Type.
func (p Pointer) Equal(other Type) bool { return other == Type(p) }

// Number is an integer or float constant, kept as its bits.
type Number struct {
	Of   Type
	Bits num.Value
}

// Int returns x, wrapped to the integer type t, or in each lane of a vector of one.
func Int(t Type, x int64) Value {
	bits := num.FromInt64(x, Width(t))
	if Lanes(t) > 0 {
		return Splat(t, bits)
	}
	return &Number{t, bits}
}

// I64 returns x as an i64.
func I64(x int64) Value { return Int(types.I64, x) }

// Known returns the value of an integer constant of at most 64 bits, read as signed.
func Known(v Value) (int64, bool) {
	if n, ok := v.(*Number); ok && Width(n.Of) <= 64 {
		return n.Bits.Int64(Width(n.Of)), true
	}
	return 0, false
}

// Type implements Value.
func (n *Number) Type() Type { return n.Of }

// Ident implements Value.
func (n *Number) Ident() string { return string(n.appendIdent(nil)) }

// IsConstant makes a number one of llir's constants.
func (*Number) IsConstant() {}

func (n *Number) String() string { return typed(n) }

// widestDecimal is in bits. Longer numbers are slow to write, and to read, in decimal.
const widestDecimal = 1 << 16

func (n *Number) appendIdent(dst []byte) []byte {
	float, ok := n.Of.(*types.FloatType)
	if !ok {
		if wide := n.Bits.Wide(); wide != nil && wide.BitLen() > widestDecimal {
			return fmt.Appendf(dst, "u0x%X", wide)
		}
		if width := Width(n.Of); width > 1 {
			return n.Bits.AppendDecimal(dst, width, true)
		}
		return strconv.AppendBool(dst, !n.Bits.IsZero())
	}
	low := n.Bits.Bits()
	switch float.Kind {
	case types.FloatKindHalf:
		return appendHex(append(dst, "0xH"...), low, 4)
	case types.FloatKindFloat:
		return appendHex(append(dst, "0x"...), singleAsDouble(uint32(low)), 16)
	case types.FloatKindX86_FP80:
		return appendHex(appendHex(append(dst, "0xK"...), highWord(n.Bits), 4), low, 16)
	case types.FloatKindFP128:
		return appendHex(appendHex(append(dst, "0xL"...), low, 16), highWord(n.Bits), 16)
	default:
		return appendHex(append(dst, "0x"...), low, 16)
	}
}

// singleAsDouble gives the bits that LLVM writes a float with. The host's own
// conversion would quieten a signalling NaN.
func singleAsDouble(bits uint32) uint64 {
	if x := math.Float32frombits(bits); !math.IsNaN(float64(x)) {
		return math.Float64bits(float64(x))
	}
	return uint64(bits>>31)<<63 | 0x7FF<<52 | uint64(bits&(1<<23-1))<<29
}

func highWord(v num.Value) uint64 {
	x := v.Unsigned()
	return x.Rsh(x, 64).Uint64()
}

func appendHex(dst []byte, x uint64, digits int) []byte {
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		dst = append(dst, "0123456789ABCDEF"[x>>shift&15])
	}
	return dst
}

// Literal is a constant that is kept as its text.
type Literal struct {
	of   Type
	text string
}

// Type implements Value.
func (l *Literal) Type() Type { return l.of }

// Ident implements Value.
func (l *Literal) Ident() string { return l.text }

// IsConstant makes a literal one of llir's constants.
func (*Literal) IsConstant() {}

func (l *Literal) String() string { return typed(l) }

func typed(v Value) string { return v.Type().String() + " " + v.Ident() }

// Poison returns the poison of type t.
func Poison(t Type) *Literal { return &Literal{t, "poison"} }

// Zero returns the value of type t that has no bit set.
func Zero(t Type) *Literal { return &Literal{t, "zeroinitializer"} }

// Address returns the pointer with a fixed address.
func Address(t Pointer, address uint64) *Literal {
	return &Literal{t, fmt.Sprintf("inttoptr (i64 %d to %v)", address, t)}
}

// Displaced returns the address some bytes on from a symbol.
func Displaced(symbol *Literal, bytes int64) *Literal {
	if bytes == 0 {
		return symbol
	}
	return &Literal{symbol.of, fmt.Sprintf("getelementptr (i8, %v, i32 %d)", symbol, bytes)}
}

// Symbol returns the address of the function or global of that name, which is
// not empty and holds no zero byte.
func Symbol(t Pointer, name string) *Literal {
	needsQuotes := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '.'
	}
	if '0' <= name[0] && name[0] <= '9' || strings.ContainsFunc(name, needsQuotes) {
		return &Literal{t, string(appendQuoted([]byte("@"), name))}
	}
	return &Literal{t, "@" + name}
}

// Bytes returns an array of i8.
func Bytes(data string) *Literal {
	return &Literal{types.NewArray(uint64(len(data)), types.I8), string(appendQuoted(append(make([]byte, 0, 3+3*len(data)), 'c'), data))}
}

func appendQuoted(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			dst = appendHex(append(dst, '\\'), uint64(b), 2)
		} else {
			dst = append(dst, b)
		}
	}
	return append(dst, '"')
}

// Array returns the array of n numbers of type elem, which at gives one by one.
func Array(elem Type, n int, at func(i int) num.Value) *Literal {
	text, prefix := []byte("["), elem.String()+" "
	for i := range n {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = (&Number{elem, at(i)}).appendIdent(append(text, prefix...))
	}
	return &Literal{types.NewArray(uint64(n), elem), string(append(text, ']'))}
}

// MaxRepeat is the greatest count that Repeat takes.
const MaxRepeat = math.MaxUint32

// Repeat returns a constant that is laid out as an array of n copies of x, an
// integer of whole bytes, but whose text is short. LLVM has splats only for
// vectors, and pads those unless their length is a power of two.
func Repeat(x *Number, n uint64) *Literal {
	var runs []*Literal
	for length := uint64(1); length <= n; length *= 2 {
		if n&length != 0 {
			runs = append(runs, Splat(types.NewVector(length, x.Of), x.Bits))
		}
	}
	return Packed(runs)
}

// Packed returns the fields one after another, with no padding.
func Packed(fields []*Literal) *Literal {
	t, texts := &types.StructType{Packed: true}, make([]string, len(fields))
	for i, field := range fields {
		t.Fields, texts[i] = append(t.Fields, field.of), field.String()
	}
	return &Literal{t, "<{ " + strings.Join(texts, ", ") + " }>"}
}

// Callee is an address together with the signature to call it with.
type Callee struct {
	Value
	typ *types.PointerType
}

// NewCallee returns address as a function of that signature.
func NewCallee(address Value, signature *types.FuncType) *Callee {
	return &Callee{address, types.NewPointer(signature)}
}

// Type returns the typed pointer in which llir's calls look for the signature.
func (c *Callee) Type() Type { return c.typ }

// Signature returns the function's type.
func (c *Callee) Signature() *types.FuncType { return c.typ.ElemType.(*types.FuncType) }
