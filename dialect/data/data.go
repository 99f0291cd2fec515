// Package data defines structured values: structs, tuples and enums, what lives on the
// heap, and variables. Package own has the rules by which they are moved and borrowed.
//
// Types are structural and iso-recursive. The accessors of this package unfold a
// recursive type as they go, so that their callers never meet a !data.self.
package data

import (
	"slices"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Dialect is the data dialect.
var Dialect = &ir.Dialect{
	Name: "data",
	Ops: slices.Concat(
		[]*ir.OpDef{Pack, Unpack, Field, FieldAddress, With, Invoke, Variant, Tag, Payload, Match, Yield},
		[]*ir.OpDef{Box, Unbox, Share, Deref, Unshare, Claim, Same, Cast},
		[]*ir.OpDef{Cell, CellGet, CellSet, Equal, Publish},
		[]*ir.OpDef{StringLiteral, StringFromInt, StringLength, StringByte, StringSlice, StringConcat, StringCompare, StringAppend, StringPush, StringPrint},
		[]*ir.OpDef{IntegerLiteral, IntegerFromInt, IntegerFromFloat, IntegerWrap, IntegerClamp, IntegerToFloat, IntegerToString, IntegerCompare},
		[]*ir.OpDef{IntegerAdd, IntegerSub, IntegerMul, IntegerDiv, IntegerRem, IntegerFloorDiv, IntegerMod},
		[]*ir.OpDef{IntegerAnd, IntegerOr, IntegerXor, IntegerShl, IntegerShr},
		[]*ir.OpDef{List, ListLength, ListAt, ListGet, ListSet, ListPush, ListPop, ListInsert, ListRemove},
		[]*ir.OpDef{Map, MapLength, MapLookup, MapAt, MapInsert, MapEntry, MapRemove},
		[]*ir.OpDef{Var, Get, Set, Take, Static, StaticSet, StaticGet},
		[]*ir.OpDef{Constant, Node},
	),
	Types: []*ir.TypeDef{
		StructType, TupleType, EnumType, OptionalType, ResultType,
		BoxType, ListType, MapType, StringType, RcType, CellType, IntegerType, VarType, SelfType,
	},
	Traits: []*ir.Trait{InExpansion},
}

// InExpansion is for an op whose expansion works on data, though it neither takes nor gives any.
var InExpansion = &ir.Trait{Name: "data-in-expansion", Check: func(c *ir.Context, _ *ir.Op) error {
	String(c) // from now on the context is InUse
	return nil
}}

// InUse is false if no IR of the context can hold data, or a borrow of anything but an array.
func InUse(c *ir.Context) bool { return own.BeyondArrays(c) }
