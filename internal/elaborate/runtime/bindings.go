package runtime

import (
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/object"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// bindings says what the aliases of a template stand for in one routine.
type bindings struct {
	c *ir.Context
	routine
}

func (s bindings) find(alias string) (ir.Type, ir.Attr) {
	if alias[0] == '!' {
		return s.typ(alias), nil
	}
	return nil, s.attr(alias)
}

func (s bindings) typ(alias string) ir.Type {
	switch alias {
	case "!ptr":
		return mem.Ptr(s.c)
	case "!Self":
		return s.self
	case "!Ref":
		return own.RefOf(s.c, s.self)
	case "!Mut":
		return own.MutOf(s.c, s.self)
	case "!T", "!Entry":
		return s.held()
	case "!K":
		return data.Parts(s.self)[0]
	case "!V":
		return data.Parts(s.self)[1]
	}
	return nil
}

// attr gives the offsets of loads and stores as an i64, and other sizes as an index.
func (s bindings) attr(alias string) ir.Attr {
	word := s.c.Target().PointerSize()
	offset := func(n int64) ir.Attr { return s.c.IntAttr(ir.I64, n) }
	index := func(n int64) ir.Attr { return s.c.IntAttr(s.c.Index(), n) }
	switch alias {
	case "#word":
		return offset(word)
	case "#signBit":
		return index(8*word - 1)
	case "#length":
		if data.FormOf(s.self) == data.IntegerForm {
			return offset(object.IntegerLength * word)
		}
		return offset(object.StringLength * word)
	case "#capacity":
		if s.group() == "string" {
			return offset(object.StringCapacity * word)
		}
		return offset(object.ListCapacity * word)
	case "#mask":
		return offset(object.MapMask * word)
	case "#value":
		return offset(s.valueOffset())
	case "#inside":
		return index(s.valueOffset())
	case "#start":
		return index(object.Start(s.c, s.self))
	case "#stride":
		return index(s.stride())
	case "#size": // malloc may answer a request for nothing with null
		return index(max(1, s.valueOffset()+s.stride()))
	case "#longest":
		return index(s.longest())
	case "#multiplier":
		return s.c.IntegerAttr(ir.I64, num.Word(object.Multiplier))
	case "#levels":
		return s.c.IntAttr(ir.I32, object.Levels)
	}
	return nil
}

// held returns the type of the one value in an object, or of each element or entry.
func (s bindings) held() ir.Type {
	switch s.group() {
	case "value":
		return s.self
	case "array":
		return own.Element(s.self)
	case "map":
		return data.Pointee(object.Entries(s.c, s.self))
	}
	return data.Pointee(s.self)
}

func (s bindings) stride() int64 { return layout.Of(s.c, s.held()).Size }

// valueOffset is where the value lies in an object, in the root that keeps it published, or in a map's entry.
func (s bindings) valueOffset() int64 {
	switch s.group() {
	case "value":
		return layout.Record(s.c, []ir.Type{mem.Ptr(s.c), s.self}).Fields[1].Offset
	case "map":
		return layout.Of(s.c, s.held()).Fields[1].Offset
	}
	return object.Start(s.c, s.self)
}

// longest is the most bytes of a string or an integer, or elements of a list, or the most slots of a map that may still double.
func (s bindings) longest() int64 {
	room := s.c.Target().MaxIndex() - object.Start(s.c, s.self)
	switch s.group() {
	case "list":
		return room / max(1, s.stride())
	case "large":
		return min(room/4, 1<<56) // so that neither its digits nor its bits overflow a count
	case "map":
		return min(room/object.SlotSize, 1<<32) / 2 // a slot has 32 bits of the hash
	}
	return room
}
