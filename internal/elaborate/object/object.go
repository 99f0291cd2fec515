// Package object has the format of what structured data keeps on the heap. The runtime
// makes such objects, constants are laid out as them, and compile-time results are read from them.
//
// Each value is one pointer, never null, to a header of index-sized words and then its contents:
//
//	box<T>             T
//	rc<T>, cell<T>     count, T
//	string             count, length, capacity, bytes
//	list<T>            length, capacity, elements
//	map<K, V>          a list<tuple<K, V>> of its entries, a mask, and mask + 1 slots of type i64
//	integer            count, length in bytes, limbs
//
// An integer that is small has no object: see [Tagged].
package object

import (
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// The places of the words in a header.
const (
	Count = 0

	StringLength   = 1
	StringCapacity = 2

	IntegerLength = 1

	ListLength   = 0
	ListCapacity = 1

	MapEntries = 0
	MapMask    = 1
)

// Published is the count of an object that lives for ever. Such a count is never written.
const Published = 0

// SlotSize is the bytes in one slot of a map.
const SlotSize = 8

// headerWords returns how many words the header of a form has.
func headerWords(form data.Form) int64 {
	switch form {
	case data.RcForm, data.CellForm:
		return 1
	case data.ListForm, data.MapForm, data.IntegerForm:
		return 2
	case data.StringForm:
		return 3
	default:
		return 0
	}
}

// Start returns the offset of the contents of an object of type t.
func Start(c *ir.Context, t ir.Type) int64 {
	header := headerWords(data.FormOf(t)) * c.Target().PointerSize()
	if held := data.Pointee(t); held != nil {
		return layout.RoundUp(header, layout.Of(c, held).Alignment)
	}
	return header
}

// Entries returns the type of the list in which a map keeps its entries, in their order.
func Entries(c *ir.Context, t ir.Type) ir.Type {
	return data.ListOf(c, data.TupleOf(c, data.Parts(t)...))
}
