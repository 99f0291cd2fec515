package mem

import (
	"fmt"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

// The pieces of a global that no built-in attribute stands for.
var (
	ZerosAttr    = bounded("mem.zeros", "So many bytes of zero.", "size", MaxSize)
	SentinelAttr = bounded("mem.sentinel", "A pointer to nothing.", "number", Sentinels-1)
	AddressAttr  = &ir.AttrDef{
		Name:   "mem.address",
		Doc:    "A pointer to a byte of a global.",
		Params: []ir.Param{{Name: "global"}, {Name: "offset", Kind: ir.ParamInt}},
		Check: func(params []ir.Attr) error {
			if !ir.AnyFlatSymbol.Allows(params[0]) || !isSize(integer(params[1])) {
				return fmt.Errorf("#mem.address needs the name of a global, and an offset from 0 to %d", MaxSize)
			}
			return nil
		},
	}
)

func bounded(name, doc, param string, most int64) *ir.AttrDef {
	return &ir.AttrDef{Name: name, Doc: doc, Params: []ir.Param{{Name: param, Kind: ir.ParamInt}}, Check: func(params []ir.Attr) error {
		if n := integer(params[0]); n < 0 || n > most {
			return fmt.Errorf("the %s of #%s is %d, but must be from 0 to %d", param, name, n, most)
		}
		return nil
	}}
}

// The places of mem.global's properties.
const (
	globalContents = 2 + iota
	globalConstant
	globalThreadLocal
)

// Global is mem.global.
var Global = ir.Define(&ir.OpDef{
	Name: "mem.global",
	Doc:  "Defines named bytes that last as long as the program, or as each thread. Its pieces lie end to end. Without them, it is defined elsewhere.",
	Properties: []ir.Property{
		{Name: ir.SymbolNameAttr, Kind: ir.AnySymbolName},
		{Name: ir.SymbolVisibilityAttr, Kind: ir.AnyString, Optional: true},
		globalContents:    {Name: "contents", Kind: ir.ArrayOf(ir.AnyAttr), Optional: true},
		globalConstant:    {Name: "constant", Kind: ir.AnyUnit, Optional: true},
		globalThreadLocal: {Name: "thread_local", Kind: ir.AnyUnit, Optional: true},
	},
	Traits:        []*ir.Trait{ir.Symbol},
	Format:        "($sym_visibility^)? (`constant` $constant^)? (`thread_local` $thread_local^)? $sym_name (`=` $contents^)? attr-dict",
	Verify:        verifyGlobal,
	VerifySymbols: verifyRelocations,
})

// AddressOf is mem.address_of.
var AddressOf = ir.Define(&ir.OpDef{
	Name:          "mem.address_of",
	Doc:           "Gives a pointer to the first byte of a mem.global, or to a function.",
	Results:       address,
	Properties:    []ir.Property{{Name: "name", Kind: ir.AnyFlatSymbol}},
	Effects:       ir.Pure,
	Trace:         traceGlobal,
	Format:        "$name attr-dict",
	VerifySymbols: verifyAddressOf,
})

// GlobalName returns the symbol that a mem.address_of names.
func GlobalName(op *ir.Op) *ir.SymbolRefAttr { return op.Property(0).(*ir.SymbolRefAttr) }

// GlobalInfo is what a mem.global states.
type GlobalInfo struct {
	// Contents holds numbers, strings, dense arrays, the names of functions and globals, and this dialect's attributes.
	Contents              []ir.Attr
	Constant, ThreadLocal bool
	// External says that the contents are defined elsewhere.
	External bool
}

// GlobalOf reads a mem.global.
func GlobalOf(op *ir.Op) GlobalInfo {
	info := GlobalInfo{Constant: op.Property(globalConstant) != nil, ThreadLocal: op.Property(globalThreadLocal) != nil}
	contents, defined := op.Property(globalContents).(*ir.ArrayAttr)
	info.Contents, info.External = contents.Elems(), !defined
	return info
}

// Size returns the bytes of all the pieces.
func (g GlobalInfo) Size(c *ir.Context) (size int64) {
	for _, piece := range g.Contents {
		n, _ := PieceSize(c, piece)
		size += n
	}
	return size
}

// PieceSize returns the bytes that a piece of a global takes, or false if the attribute is no piece.
func PieceSize(c *ir.Context, piece ir.Attr) (int64, bool) {
	switch piece := piece.(type) {
	case *ir.IntegerAttr, *ir.FloatAttr:
		size, _, ok := ExtentOf(c, piece.(ir.TypedAttr).Type())
		return size, ok
	case *ir.StringAttr:
		return int64(len(piece.Text())), true
	case *ir.DenseArrayAttr:
		size, _, ok := ExtentOf(c, piece.Elem())
		return size * int64(piece.Len()), ok
	case *ir.SymbolRefAttr:
		return c.Target().PointerSize(), piece.Flat()
	case *ir.DialectAttr:
		switch piece.Def() {
		case ZerosAttr:
			return integer(piece.Params()[0]), true
		case SentinelAttr, AddressAttr:
			return c.Target().PointerSize(), true
		}
	}
	return 0, false
}

// Relocation returns the symbol that a piece points to and how far into it, or nil if the piece is only bits.
func Relocation(piece ir.Attr) (symbol *ir.SymbolRefAttr, offset int64) {
	if address, ok := piece.(*ir.DialectAttr); ok && address.Def() == AddressAttr {
		return address.Params()[0].(*ir.SymbolRefAttr), integer(address.Params()[1])
	}
	symbol, _ = piece.(*ir.SymbolRefAttr)
	return symbol, 0
}

// PutPiece writes the bits of a piece into zeros of its size. It leaves a relocation as zeros.
func PutPiece(zeros []byte, piece ir.Attr) {
	switch piece := piece.(type) {
	case *ir.IntegerAttr, *ir.FloatAttr:
		value, _ := ir.NumberOf(piece)
		value.PutBytes(zeros)
	case *ir.StringAttr:
		copy(zeros, piece.Text())
	case *ir.DenseArrayAttr:
		for i := range piece.Len() {
			each := len(zeros) / piece.Len()
			piece.At(i).PutBytes(zeros[i*each:][:each])
		}
	case *ir.DialectAttr:
		if piece.Def() == SentinelAttr {
			zeros[0] = byte(integer(piece.Params()[0]))
		}
	}
}

// isGlobal goes by name, because the definition is made from its callers.
func isGlobal(op *ir.Op) bool { return op != nil && op.Def().Name == "mem.global" }

func traceGlobal(v *ir.Value, symbols *ir.Symbols, _ func(*ir.Value)) ir.Origin {
	if global := symbols.Resolve(v.Op(), GlobalName(v.Op())); isGlobal(global) && GlobalOf(global).Constant {
		return ir.ConstantMemory
	}
	return ir.AnyMemory
}

func verifyGlobal(c *ir.Context, op *ir.Op) error {
	global := GlobalOf(op)
	for i, piece := range global.Contents {
		if _, ok := PieceSize(c, piece); !ok {
			return op.Errorf(diag.InvalidAttribute, "piece %d of %s is %v, but must be a number, a string, an array<...>, a symbol, #mem.zeros, #mem.sentinel or #mem.address",
				i, op.Describe(), piece)
		}
	}
	if size := global.Size(c); size > MaxSize {
		return op.Errorf(diag.InputLimit, "%s has %d bytes, but a global can have at most %d", op.Describe(), size, MaxSize)
	}
	if global.Constant && global.ThreadLocal {
		return op.Errorf(diag.InvalidOp, "%s is constant, so it cannot also be thread_local", op.Describe())
	}
	return nil
}

func verifyRelocations(_ *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
	for _, piece := range GlobalOf(op).Contents {
		name, _ := Relocation(piece)
		if name == nil {
			continue
		}
		switch target := symbols.Resolve(op, name); {
		case target == nil:
			return op.Errorf(diag.UndefinedName, "%s points to %v, but nothing has that name here", op.Describe(), name)
		case target.Def() == function.Func && piece == ir.Attr(name):
		case !isGlobal(target):
			return op.Errorf(diag.InvalidSymbol, "%s points into %v, which is a %s and not a mem.global", op.Describe(), name, target.Name())
		case GlobalOf(target).ThreadLocal:
			return op.Errorf(diag.InvalidSymbol, "%s points to %v, which is thread_local and so has no one address", op.Describe(), name)
		}
	}
	return nil
}

func verifyAddressOf(_ *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
	name := GlobalName(op)
	switch global := symbols.Resolve(op, name); {
	case global == nil:
		return op.Errorf(diag.UndefinedName, "mem.address_of names %v, but no mem.global or function has that name here", name)
	case !isGlobal(global) && global.Def() != function.Func:
		return op.Errorf(diag.InvalidSymbol, "mem.address_of names %v, which is a %s and not a mem.global or a function", name, global.Name())
	}
	return nil
}
