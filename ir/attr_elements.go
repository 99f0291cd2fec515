package ir

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/assay/assay/num"
)

// PackedSize returns the number of bytes that a dense attribute spends on an element
// of type t: whole bytes for a number (one for i1), and twice that for a complex number.
func PackedSize(t Type) int {
	if t, ok := t.(*ComplexType); ok {
		return 2 * PackedSize(t.elem)
	}
	return (bitWidth(t) + 7) / 8
}

// WrittenIndexWidth is the bits that an index has in MLIR's text. A narrower target keeps the low ones.
const WrittenIndexWidth = 64

// WrittenSize is [PackedSize] for the bytes that MLIR's text has in hexadecimal.
func WrittenSize(t Type) int {
	if IsIndex(t) {
		return WrittenIndexWidth / 8
	}
	return PackedSize(t)
}

// PackWritten turns elements of [WrittenSize] into those of [PackedSize].
func PackWritten(t Type, written []byte) (packed []byte) {
	if WrittenSize(t) == PackedSize(t) {
		return written
	}
	for element := range slices.Chunk(written, WrittenSize(t)) {
		packed = append(packed, element[:PackedSize(t)]...)
	}
	return packed
}

// AppendPacked appends the little-endian bytes of a number of type t.
func AppendPacked(dst []byte, t Type, value num.Value) []byte {
	size := PackedSize(t)
	dst = append(dst, make([]byte, size)...)
	value.PutBytes(dst[len(dst)-size:])
	return dst
}

// packed is a run of numbers of one type.
type packed struct {
	number Type
	data   []byte
}

func (p *packed) at(i int) num.Value {
	width := bitWidth(p.number)
	size := (width + 7) / 8
	return num.FromBytes(p.data[i*size:(i+1)*size], width)
}

// A DenseArrayAttr is array<i32: 1, 2> or the like.
type DenseArrayAttr struct {
	packed
	count int
	ints  []int64
}

// DenseArrayAttr returns the array of values, whose type elem is an integer or float type.
func (c *Context) DenseArrayAttr(elem Type, values []num.Value) *DenseArrayAttr {
	key := internDenseArray.key().ref(elem).int(int64(len(values)))
	header := len(key)
	for _, value := range values {
		key = AppendPacked(key, elem, value)
	}
	return intern(c, key, func() *DenseArrayAttr {
		a := &DenseArrayAttr{packed: packed{elem, make([]byte, len(key)-header)}, count: len(values)}
		copy(a.data, key[header:])
		if integer, ok := elem.(*IntegerType); ok {
			a.ints = make([]int64, len(values))
			for i, value := range values {
				a.ints[i] = value.Int64(integer.width)
			}
		}
		return a
	})
}

// DenseIntArray returns the array of values, each wrapped to the integer type elem.
func (c *Context) DenseIntArray(elem Type, values ...int64) *DenseArrayAttr {
	numbers := make([]num.Value, 0, 8)
	for _, x := range values {
		numbers = append(numbers, num.FromInt64(x, bitWidth(elem)))
	}
	return c.DenseArrayAttr(elem, numbers)
}

// DenseI64Array returns array<i64: values>.
func (c *Context) DenseI64Array(values ...int64) *DenseArrayAttr {
	return c.DenseIntArray(I64, values...)
}

// DenseI32Array returns array<i32: values>.
func (c *Context) DenseI32Array(values ...int64) *DenseArrayAttr {
	return c.DenseIntArray(I32, values...)
}

// Elem returns the type of the elements.
func (a *DenseArrayAttr) Elem() Type { return a.number }

// Len returns the number of elements.
func (a *DenseArrayAttr) Len() int { return a.count }

// At returns the bits of element i.
func (a *DenseArrayAttr) At(i int) num.Value { return a.at(i) }

// Int64s returns the elements of an array of integers, sign-extended. A nil array is empty.
func (a *DenseArrayAttr) Int64s() []int64 {
	if a == nil {
		return nil
	}
	return a.ints
}

// An ElementsAttr gives a value to each element of a shaped type. It is a
// *DenseElementsAttr, *DenseStringsAttr, *SparseElementsAttr or *DenseResourceAttr.
type ElementsAttr interface {
	TypedAttr
	// Shaped returns the same as Type.
	Shaped() ShapedType
	// Len returns the number of elements.
	Len() int
}

type elements struct{ typ ShapedType }

func (e *elements) Type() Type         { return e.typ }
func (e *elements) Shaped() ShapedType { return e.typ }

func (e *elements) Len() int {
	n, _ := e.typ.NumElements()
	return int(n)
}

// A DenseElementsAttr is dense<[1, 2]> : tensor<2xi32> or the like.
// If all its elements are equal it is a splat, and stores only one.
type DenseElementsAttr struct {
	elements
	packed
}

// DenseElementsAttr returns the elements of static type t in row-major order. data holds
// all of them, or one that all are equal to, as [AppendPacked] writes them. The attribute
// takes data over, and clears any bits of a number that are past its width.
func (c *Context) DenseElementsAttr(t ShapedType, data []byte) *DenseElementsAttr {
	size, number := PackedSize(t.Elem()), numberType(t)
	if width := bitWidth(number); width%8 != 0 {
		for i := width / 8; i < len(data); i += width/8 + 1 {
			data[i] &= byte(num.Mask(width % 8))
		}
	}
	if n, _ := t.NumElements(); n == 0 && len(data) != size {
		data = nil
	} else if len(data) > size && bytes.Equal(data[size:], data[:len(data)-size]) {
		data = bytes.Clone(data[:size])
	}
	// The key holds a hash, so that large constants are not stored twice.
	for hash := maphash.Bytes(internSeed, data); ; hash++ {
		a := intern(c, internDenseElements.key().ref(t).word(hash), func() *DenseElementsAttr {
			return &DenseElementsAttr{elements{t}, packed{number, data}}
		})
		if bytes.Equal(a.data, data) {
			return a
		}
	}
}

// numberType returns the type of t's elements, or of their parts if they are complex.
func numberType(t ShapedType) Type {
	if pair, ok := t.Elem().(*ComplexType); ok {
		return pair.elem
	}
	return t.Elem()
}

// DenseElementsOf is like [Context.DenseElementsAttr], but takes the numbers unpacked.
// A complex element is two of them.
func (c *Context) DenseElementsOf(t ShapedType, values ...num.Value) *DenseElementsAttr {
	number := numberType(t)
	data := make([]byte, 0, len(values)*PackedSize(number))
	for _, value := range values {
		data = AppendPacked(data, number, value)
	}
	return c.DenseElementsAttr(t, data)
}

// Splat reports whether one stored element stands for all, even if the shape has none.
func (a *DenseElementsAttr) Splat() bool {
	return len(a.data) == PackedSize(a.typ.Elem()) && (a.Len() > 0 || len(a.data) > 0)
}

// Bytes returns the stored elements, [PackedSize] bytes each: all of them, or one for a splat.
func (a *DenseElementsAttr) Bytes() []byte { return a.data }

// At returns the bits of number i. A complex element is two of them.
func (a *DenseElementsAttr) At(i int) num.Value {
	switch size := PackedSize(a.number); len(a.data) {
	case size:
		i = 0
	case 2 * size:
		i %= 2
	}
	return a.at(i)
}

// ComplexAt returns the parts of the complex element i.
func (a *DenseElementsAttr) ComplexAt(i int) (re, im num.Value) {
	return a.At(2 * i), a.At(2*i + 1)
}

// A DenseStringsAttr is dense<["a", "b"]> : tensor<2x!some.string> or the like.
type DenseStringsAttr struct {
	elements
	texts []string
}

// DenseStringsAttr returns the elements of static type t: all of texts, or one for a splat.
func (c *Context) DenseStringsAttr(t ShapedType, texts []string) *DenseStringsAttr {
	if len(texts) > 1 && slices.Equal(texts[1:], texts[:len(texts)-1]) {
		texts = texts[:1]
	}
	key := internDenseStrings.key().ref(t)
	for _, text := range texts {
		key = key.text(text)
	}
	return intern(c, key, func() *DenseStringsAttr { return &DenseStringsAttr{elements{t}, slices.Clone(texts)} })
}

// Texts returns every element, or the one of a splat.
func (a *DenseStringsAttr) Texts() []string { return a.texts }

// At returns element i.
func (a *DenseStringsAttr) At(i int) string { return a.texts[min(i, len(a.texts)-1)] }

// A SparseElementsAttr is sparse<[[0, 1]], [5]> : tensor<2x2xi32> or the like.
// Elements that it does not list are zero.
type SparseElementsAttr struct {
	elements
	indices *DenseElementsAttr
	values  ElementsAttr
}

// SparseElementsAttr returns the elements of type t that have values at indices.
func (c *Context) SparseElementsAttr(t ShapedType, indices *DenseElementsAttr, values ElementsAttr) *SparseElementsAttr {
	return intern(c, internSparseElements.key().ref(t).ref(indices).ref(values), func() *SparseElementsAttr {
		return &SparseElementsAttr{elements{t}, indices, values}
	})
}

// Indices returns the coordinates of each listed element, as i64.
func (a *SparseElementsAttr) Indices() *DenseElementsAttr { return a.indices }

// Values returns the listed elements: a *DenseElementsAttr or a *DenseStringsAttr.
func (a *SparseElementsAttr) Values() ElementsAttr { return a.values }

// A SparseEntry is one listed element.
type SparseEntry struct {
	// Place counts the elements before it in row-major order.
	Place int
	// Value is its place among the Values.
	Value int
}

// Entries returns the listed elements in row-major order. Where one is listed twice, the first counts.
func (a *SparseElementsAttr) Entries() []SparseEntry {
	entries, shape := make([]SparseEntry, a.values.Len()), a.typ.Shape()
	for i := range entries {
		entries[i].Value = i
		for dim, size := range shape {
			entries[i].Place = entries[i].Place*int(size) + int(a.indices.At(i*len(shape)+dim).Bits())
		}
	}
	slices.SortStableFunc(entries, func(x, y SparseEntry) int { return cmp.Compare(x.Place, y.Place) })
	return slices.CompactFunc(entries, func(x, y SparseEntry) bool { return x.Place == y.Place })
}

// A DenseResourceAttr is dense_resource<name> : tensor<2xi32> or the like.
// Its bytes, if there are any, are in the metadata of its file.
type DenseResourceAttr struct {
	elements
	name string
}

// DenseResourceAttr returns the elements of type t that are stored under name.
func (c *Context) DenseResourceAttr(t ShapedType, name string) *DenseResourceAttr {
	return intern(c, internDenseResource.key().ref(t).text(name), func() *DenseResourceAttr {
		return &DenseResourceAttr{elements{t}, name}
	})
}

// Name returns the key of the resource.
func (a *DenseResourceAttr) Name() string { return a.name }

// Elements returns the resource's contents from the file that user was read from.
// It reports false if that file has no such resource, or one of another size.
func (a *DenseResourceAttr) Elements(c *Context, user *Op) (*DenseElementsAttr, bool) {
	data, found := c.Extras(user).Resources[a.name]
	count, static := a.typ.NumElements()
	size := int64(WrittenSize(a.typ.Elem()))
	if !found || !static || size == 0 || mulOrDynamic(count, size) != int64(len(data)) {
		return nil, false
	}
	if bitWidth(numberType(a.typ))%8 != 0 {
		data = bytes.Clone(data) // its spare bits are about to be cleared
	}
	return c.DenseElementsAttr(a.typ, PackWritten(a.typ.Elem(), data)), true
}
