package object

import (
	"encoding/binary"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/ir"
)

// The runtime's templates hash keys in the same way as this file.
const (
	// Multiplier spreads the bits of each word that is hashed, and is the first state too.
	Multiplier uint64 = 0x9E3779B97F4A7C15
	// Levels is how many boxes, rcs and lists deep a hash looks into a key.
	Levels = 16

	fewestSlots = 8
)

// Slots returns the table of a constant map of type t, whose entries are written as for data.constant.
// The map's mask is one less than their number. node gives the value of a data.node.
func Slots(t ir.Type, entries []ir.Attr, node func(*ir.SymbolRefAttr) ir.Attr) []uint64 {
	size := fewestSlots
	for size < 2*len(entries) {
		size *= 2
	}
	slots, mask := make([]uint64, size), uint64(size-1)
	key, _ := data.Entry(t)
	for number, entry := range entries {
		h := hasher{Multiplier, node}
		h.value(key, partsOf(entry)[0], Levels)
		hash := h.state * Multiplier >> 32
		i := hash & mask
		for slots[i] != 0 {
			i = (i + 1) & mask
		}
		slots[i] = uint64(number+1)<<32 | hash
	}
	return slots
}

type hasher struct {
	state uint64
	node  func(*ir.SymbolRefAttr) ir.Attr
}

func (h *hasher) mix(word uint64) {
	spread := (h.state ^ word) * Multiplier
	h.state = spread ^ spread>>32
}

func (h *hasher) value(t ir.Type, value ir.Attr, levels int) {
	if name, isNode := value.(*ir.SymbolRefAttr); isNode {
		value = h.node(name)
	}
	switch form := data.FormOf(t); form {
	case data.NotData:
		h.integer(value.(*ir.IntegerAttr))
	case data.StringForm:
		h.text(value.(*ir.StringAttr).Text())
	case data.IntegerForm:
		h.words(Limbs(data.IntegerValue(value)))
	case data.StructForm, data.TupleForm:
		h.each(data.Fields(t), partsOf(value), levels)
	case data.EnumForm:
		arm, _ := data.Place(t, partsOf(value)[0].(*ir.StringAttr).Text())
		h.mix(uint64(arm))
		h.each(data.Arms(t)[arm].Payload, partsOf(value)[1:], levels)
	default:
		if levels == 0 {
			return
		}
		if form == data.ListForm {
			h.mix(uint64(len(partsOf(value))))
		}
		for _, held := range partsOf(value) {
			h.value(data.Pointee(t), held, levels-1)
		}
	}
}

func (h *hasher) each(types []ir.Type, values []ir.Attr, levels int) {
	for i, t := range types {
		h.value(t, values[i], levels)
	}
}

func (h *hasher) integer(n *ir.IntegerAttr) {
	number, _ := ir.NumType(n.Type())
	bytes := make([]byte, (number.Width+63)/64*8)
	n.Value().PutBytes(bytes)
	h.words(bytes)
}

func (h *hasher) text(text string) {
	h.mix(uint64(len(text)))
	var tail uint64
	for _, b := range h.words([]byte(text)) {
		tail = tail<<8 | uint64(b)
	}
	h.mix(tail)
}

// words mixes in all the whole words, and returns the rest.
func (h *hasher) words(bytes []byte) []byte {
	for ; len(bytes) >= 8; bytes = bytes[8:] {
		h.mix(binary.LittleEndian.Uint64(bytes))
	}
	return bytes
}

func partsOf(value ir.Attr) []ir.Attr { return value.(*ir.ArrayAttr).Elems() }
