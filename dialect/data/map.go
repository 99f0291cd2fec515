package data

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

var (
	anyMap    = Only("a !data.map", MapForm)
	soughtKey = read("key", own.AnyValue)
	givenKey  = follows("map", "key", "the map's key type", func(_ *ir.Context, t ir.Type) ir.Type { return Parts(t)[0] })
)

// ofValues is the rule that a type follows from that of the map's values.
func ofValues(to, doc string, wrappers ...func(*ir.Context, ir.Type) ir.Type) ir.TypeRule {
	return follows("map", to, doc, func(c *ir.Context, t ir.Type) ir.Type {
		_, value := Entry(t)
		for _, wrap := range wrappers {
			value = wrap(c, value)
		}
		return value
	})
}

// Map is data.map.
var Map = ir.Define(&ir.OpDef{
	Name:       "data.map",
	Doc:        "Makes an empty map.",
	Results:    []ir.Slot{{Name: "result", Type: anyMap}},
	Effects:    ir.Allocates,
	Trace:      ir.Gives(ir.FreshMemory),
	Interfaces: own.Reading(),
	Format:     "attr-dict `:` type($result)",
})

// MapLength is data.map_length.
var MapLength = lengthOf("data.map_length", "Counts the entries of a map.", "map", anyMap)

// MapLookup is data.map_lookup.
var MapLookup = ir.Define(&ir.OpDef{
	Name:       "data.map_lookup",
	Doc:        "Borrows the value that a map has for a key, if any.",
	Operands:   []ir.Slot{read("map", anyMap), soughtKey},
	Results:    derivedSlot,
	TypeRules:  []ir.TypeRule{ofValues("result", "an !own.ref of an optional value", OptionalOf, own.RefOf)},
	Effects:    ir.Reads,
	Trace:      holdsFound,
	Interfaces: []ir.Implementation{own.Uses.With(own.Usage{Reads: []string{"map", "key"}, Briefly: []string{"key"}})},
	Format:     "$map `[` $key `]` attr-dict `:` type($map) `,` type($key)",
	Verify:     verifySoughtKey,
})

// MapAt is data.map_at.
var MapAt = ir.Define(&ir.OpDef{
	Name:     "data.map_at",
	Doc:      "Borrows the key and the value of a map's entry, by its position. Aborts if that is out of bounds.",
	Operands: []ir.Slot{read("map", anyMap), indexSlot},
	Results:  []ir.Slot{{Name: "key"}, {Name: "value"}},
	TypeRules: []ir.TypeRule{
		follows("map", "key", "an !own.ref of a key", func(c *ir.Context, t ir.Type) ir.Type { return own.RefOf(c, Parts(t)[0]) }),
		ofValues("value", "an !own.ref of a value", own.RefOf),
	},
	Effects:    ir.Reads | ir.Traps,
	Trace:      holdsElements,
	Interfaces: own.Reading("map"),
	Format:     "$map `[` $index `]` attr-dict `:` type($map)",
})

// MapInsert is data.map_insert.
var MapInsert = ir.Define(&ir.OpDef{
	Name:       "data.map_insert",
	Doc:        "Moves a key and a value into a map, and gives the value that the key had, if any.",
	Operands:   []ir.Slot{changed("map", anyMap), {Name: "key"}, valueSlot},
	Results:    derivedSlot,
	TypeRules:  []ir.TypeRule{givenKey, ofValues("value", "the map's value type"), ofValues("result", "an optional value", OptionalOf)},
	Effects:    changes,
	Trace:      holdsElements,
	Interfaces: own.Reading(),
	Format:     "$map `[` $key `]` `,` $value attr-dict `:` type($map)",
})

// MapEntry is data.map_entry.
var MapEntry = ir.Define(&ir.OpDef{
	Name:       "data.map_entry",
	Doc:        "Borrows the value that a map has for a key, mutably. If it has none, it first gets the given one.",
	Operands:   []ir.Slot{changed("map", anyMap), {Name: "key"}, valueSlot},
	Results:    derivedSlot,
	TypeRules:  []ir.TypeRule{givenKey, ofValues("value", "the map's value type"), ofValues("result", "an !own.mut of a value", own.MutOf)},
	Effects:    changes,
	Trace:      holdsElements,
	Interfaces: own.Reading(),
	Format:     "$map `[` $key `]` `or` $value attr-dict `:` type($map)",
	Verify: func(_ *ir.Context, op *ir.Op) error {
		if value := op.Operand(2).Type(); own.CapabilitiesOf(value).End == own.Destructed {
			return op.Errorf(diag.TypeMismatch, "data.map_entry may drop its value, so cannot take %v, which runs a destructor; use data.map_insert", value)
		}
		return nil
	},
})

// MapRemove is data.map_remove.
var MapRemove = ir.Define(&ir.OpDef{
	Name:       "data.map_remove",
	Doc:        "Moves the value for a key out of a map, if it has one. The last entry takes its position.",
	Operands:   []ir.Slot{changed("map", anyMap), soughtKey},
	Results:    derivedSlot,
	TypeRules:  []ir.TypeRule{ofValues("result", "an optional value", OptionalOf)},
	Effects:    ir.Reads | ir.Writes,
	Trace:      holdsFound,
	Interfaces: own.Reading("key"),
	Format:     "$map `[` $key `]` attr-dict `:` type($map) `,` type($key)",
	Verify:     verifySoughtKey,
})

func verifySoughtKey(_ *ir.Context, op *ir.Op) error {
	if want, _ := Entry(own.OwnerOf(op.Operand(0).Type())); own.OwnerOf(op.Operand(1).Type()) != want {
		return op.Errorf(diag.TypeMismatch, "the key of %s is %v, but must be %v or a borrow of one", op.Name(), op.Operand(1).Type(), want)
	}
	return nil
}

var unhashable = search{refusal: func(t ir.Type) string {
	switch form := FormOf(t); {
	case OptionsOf(t).Destructor != "" || OptionsOf(t).FailingDestructor != "":
		return "has a destructor"
	case form == CellForm:
		return "may change"
	case form == MapForm || form == NotData && !ir.AnySignlessOrIndex.Allows(t):
		return "has no hash"
	}
	return ""
}}

// checkKey refuses what cannot be the key of a map.
func checkKey(key ir.Type) error {
	if name, found := Unbound(key); found {
		return invalid("%q holds this !data.map, which has no hash, so it cannot be part of the key", name)
	}
	if found, refused := unhashable.in(key); refused {
		return invalid("%v cannot be the key of a !data.map: %v; make keys of signless integers, strings, and aggregates, boxes, rcs and lists of those", key, found)
	}
	return nil
}
