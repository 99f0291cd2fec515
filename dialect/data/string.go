package data

import (
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

var (
	anyString = ir.OnlyInstance(StringType)
	newString = []ir.Slot{{Name: "result", Type: anyString}}
	anyWord   = ir.Either(ir.TypeOf("a signless integer of up to 64 bits", func(t *ir.IntegerType) bool {
		return t.Signedness() == ir.Signless && t.Width() <= 64
	}), ir.OnlyIndex)
)

// StringLiteral is data.string.
var StringLiteral = ir.Define(&ir.OpDef{
	Name:       "data.string",
	Doc:        "Gives a string of static bytes.",
	Results:    newString,
	Properties: []ir.Property{{Name: "text", Kind: ir.AnyString}},
	Effects:    ir.Allocates,
	Trace:      ir.Gives(ir.ConstantMemory), // an append makes a copy, and no owner counts as constant
	Interfaces: own.Reading(),
	Format:     "$text attr-dict",
})

// BuildString builds a data.string.
func BuildString(b *ir.Builder, text string) *ir.Value {
	c := b.Context()
	return b.Build(StringLiteral, &ir.Spec{Results: []ir.Type{String(c)}, Properties: []ir.Attr{c.StringAttr(text)}}).Result(0)
}

// StringFromInt is data.string_from_int.
var StringFromInt = ir.Define(&ir.OpDef{
	Name:       "data.string_from_int",
	Doc:        "Gives an integer's decimal digits. It is signed unless stated.",
	Operands:   []ir.Slot{{Name: "value", Type: anyWord}},
	Results:    newString,
	Properties: []ir.Property{{Name: "unsigned", Kind: ir.AnyUnit, Optional: true}},
	Effects:    ir.Allocates,
	Trace:      ir.Gives(ir.FreshMemory),
	Interfaces: own.Reading(),
	Format:     "(`unsigned` $unsigned^)? $value attr-dict `:` type($value)",
})

// StringLength is data.string_length.
var StringLength = lengthOf("data.string_length", "Counts the bytes of a string.", "string", anyString)

// StringByte is data.string_byte.
var StringByte = ir.Define(&ir.OpDef{
	Name:       "data.string_byte",
	Doc:        "Gives one byte of a string. Aborts if the index is out of bounds.",
	Operands:   []ir.Slot{read("string", anyString), indexSlot},
	Results:    []ir.Slot{{Name: "byte", Type: ir.Only(ir.I8)}},
	Effects:    ir.Reads | ir.Traps,
	Interfaces: own.Reading("string"),
	Format:     "$string `[` $index `]` attr-dict `:` type($string)",
})

// StringSlice is data.string_slice.
var StringSlice = ir.Define(&ir.OpDef{
	Name:       "data.string_slice",
	Doc:        "Gives a string of the bytes from one index up to another. Aborts unless they are in order and in bounds.",
	Operands:   []ir.Slot{read("string", anyString), {Name: "from", Type: ir.OnlyIndex}, {Name: "to", Type: ir.OnlyIndex}},
	Results:    newString,
	Effects:    ir.Reads | ir.Allocates | ir.Traps,
	Trace:      ir.Gives(ir.FreshMemory),
	Interfaces: own.Reading("string"),
	Format:     "$string `[` $from `to` $to `]` attr-dict `:` type($string)",
})

// StringConcat is data.string_concat.
var StringConcat = ir.Define(&ir.OpDef{
	Name:       "data.string_concat",
	Doc:        "Gives the bytes of one string and then those of another.",
	Operands:   []ir.Slot{read("lhs", anyString), read("rhs", anyString)},
	Results:    newString,
	Effects:    ir.Reads | ir.Allocates,
	Trace:      ir.Gives(ir.FreshMemory),
	Interfaces: own.Reading("lhs", "rhs"),
	Format:     "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)",
})

// StringCompare is data.string_compare.
var StringCompare = ir.Define(&ir.OpDef{
	Name:       "data.string_compare",
	Doc:        "Gives -1, 0 or 1 as one string sorts before, with or after another, by unsigned bytes.",
	Operands:   []ir.Slot{read("lhs", anyString), read("rhs", anyString)},
	Results:    []ir.Slot{{Name: "order", Type: ir.Only(ir.I32)}},
	Effects:    ir.Reads,
	Interfaces: own.Reading("lhs", "rhs"),
	Format:     "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)",
})

// StringAppend is data.string_append.
var StringAppend = ir.Define(&ir.OpDef{
	Name:       "data.string_append",
	Doc:        "Replaces a string by itself and another: in place, unless it is shared.",
	Operands:   []ir.Slot{changed("string", anyString), read("suffix", anyString)},
	Effects:    changes,
	Interfaces: own.Reading("suffix"),
	Format:     "$string `,` $suffix attr-dict `:` type($string) `,` type($suffix)",
})

// StringPush is data.string_push.
var StringPush = ir.Define(&ir.OpDef{
	Name:       "data.string_push",
	Doc:        "Appends one byte, as data.string_append does a string.",
	Operands:   []ir.Slot{changed("string", anyString), {Name: "byte", Type: ir.Only(ir.I8)}},
	Effects:    changes,
	Interfaces: own.Reading(),
	Format:     "$string `,` $byte attr-dict `:` type($string)",
})

// StringPrint is data.string_print.
var StringPrint = ir.Define(&ir.OpDef{
	Name:       "data.string_print",
	Doc:        "Writes the bytes of a string, and no more, to standard output.",
	Operands:   []ir.Slot{read("string", anyString)},
	Effects:    ir.Reads | ir.IO,
	Interfaces: own.Reading("string"),
	Format:     "$string attr-dict `:` type($string)",
})
