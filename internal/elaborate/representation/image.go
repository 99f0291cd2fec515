package representation

import (
	"bytes"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/object"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// An image is the contents of one mem.global, written in the order of their offsets.
type image struct {
	*statics
	table, source *ir.Op

	pieces []ir.Attr
	size   int64
	// unplaced is the type of a value that no piece can spell.
	unplaced ir.Type
}

func (m *image) padTo(offset int64) {
	if offset > m.size {
		m.pieces, m.size = append(m.pieces, mem.ZerosPiece(m.c, offset-m.size)), offset
	}
}

func (m *image) put(piece ir.Attr, at int64) {
	m.padTo(at)
	size, _ := mem.PieceSize(m.c, piece)
	m.pieces, m.size = append(m.pieces, piece), m.size+size
}

func (m *image) word(n, at int64) { m.put(m.c.IntAttr(m.c.Index(), n), at) }

func (m *image) pointTo(t ir.Type, value ir.Attr, at int64) {
	m.put(mem.AddressPiece(m.c, m.add(static{m.table, t, value}, m.source), 0), at)
}

// value writes what an attribute of data.constant spells.
func (m *image) value(t ir.Type, value ir.Attr, at int64) {
	_, isNumber := ir.NumType(t)
	switch l := layout.Of(m.c, t); {
	case l.Size == 0:
	case isNumber || ir.AnyFunction.Allows(t):
		m.put(value, at)
	case ir.IsMemRef(t):
		m.unplaced = t
	case mem.IsPtr(t):
		m.put(mem.SentinelPiece(m.c, 0), at)
	case own.IsArray(t):
		m.pointTo(t, value, at)
		m.word(lengthOf(value), at+l.Parts[1].Offset)
	case data.FormOf(t).OnHeap():
		m.pointTo(t, value, at)
	case data.FormOf(t) == data.IntegerForm:
		if word, small := object.TaggedConstant(m.c.Target(), value); small {
			m.word(word, at)
		} else {
			m.pointTo(t, value, at)
		}
	case l.Enum != nil:
		m.enum(t, l, value, at)
	default:
		m.fields(l, elems(value), at)
	}
}

func (m *image) fields(record *layout.Layout, values []ir.Attr, at int64) {
	for i, field := range record.Fields {
		m.value(field.Type, values[i], at+field.Offset)
	}
}

func (m *image) enum(t ir.Type, l *layout.Layout, value ir.Attr, at int64) {
	arm, payload := data.ConstantArm(t, value)
	if l.Enum.Encoding == layout.Tagged {
		m.put(m.c.IntAttr(l.Parts[0].Type, int64(arm)), at)
	} else if arm != l.Enum.Full {
		m.put(mem.SentinelPiece(m.c, l.Enum.Sentinel(arm)), at)
	}
	m.fields(l.Enum.Arms[arm], payload, at+l.Enum.Union)
}

// object writes what a value of type t points to, in the format of package object.
func (m *image) object(t ir.Type, value ir.Attr) {
	if own.IsArray(t) {
		m.elements(value.(*ir.DenseElementsAttr))
		return
	}
	word, start := m.c.Target().PointerSize(), object.Start(m.c, t)
	if data.FormOf(t).IsCounted() {
		m.word(object.Published, object.Count*word)
	}
	switch data.FormOf(t) {
	case data.StringForm:
		text := value.(*ir.StringAttr).Text()
		m.word(int64(len(text)), object.StringLength*word)
		m.word(int64(len(text)), object.StringCapacity*word)
		m.put(m.c.StringAttr(text), start)
	case data.IntegerForm:
		limbs := object.Limbs(data.IntegerValue(value))
		m.word(int64(len(limbs)), object.IntegerLength*word)
		m.put(m.c.StringAttr(string(limbs)), start)
	case data.MapForm:
		slots := object.Slots(t, elems(value), m.nodeValue)
		m.pointTo(object.Entries(m.c, t), value, object.MapEntries*word)
		m.word(int64(len(slots)-1), object.MapMask*word)
		words := make([]int64, len(slots))
		for i, slot := range slots {
			words[i] = int64(slot)
		}
		m.put(m.c.DenseI64Array(words...), start)
	case data.ListForm:
		m.word(int64(len(elems(value))), object.ListLength*word)
		m.word(int64(len(elems(value))), object.ListCapacity*word)
		fallthrough
	default:
		held := data.Pointee(t)
		for _, element := range elems(value) {
			m.value(held, element, start)
			start += layout.Of(m.c, held).Size
		}
		m.padTo(start)
	}
}

func (m *image) nodeValue(name *ir.SymbolRefAttr) ir.Attr {
	return data.NodeValue(m.symbols.In(m.table, name.Root()))
}

// elements writes those of an array. It only measures one that is too large.
func (m *image) elements(array *ir.DenseElementsAttr) {
	count, each := lengthOf(array), layout.Of(m.c, array.Shaped().Elem()).Size
	if count > mem.MaxSize/each {
		m.size = mem.MaxSize + 1
		return
	}
	distinct := count
	if array.Splat() {
		distinct = min(count, 1)
	}
	bits := make([]byte, distinct*each)
	for i := range distinct {
		array.At(int(i)).PutBytes(bits[i*each:][:each])
	}
	if slices.ContainsFunc(bits, func(b byte) bool { return b != 0 }) {
		if m.splatBytes += (count - distinct) * each; m.splatBytes > splatAllowance {
			return
		}
		m.put(m.c.StringAttr(string(bytes.Repeat(bits, int(count/distinct)))), 0)
	}
	m.padTo(count * each)
}
