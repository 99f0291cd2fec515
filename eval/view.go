package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// view is a memref, a tensor or a vector: MLIR's descriptor, over a buffer. Only that of a handle ever changes.
type view struct {
	buffer *buffer
	// What the instructions use, worked out from the rest: the first two
	// dimensions, with strides in bytes. A view of rank 0 has one element there.
	origin         uint64
	size0, stride0 uint64
	size1, stride1 uint64
	// An instruction may load, or store, at byte offsets below these.
	loadLimit, storeLimit uint64

	// shift is the distance in bytes from the buffer's start to the descriptor's aligned pointer.
	shift          uint64
	offset         int64
	sizes, strides []int64
	elem           element
	// splat is set for a tensor or a vector whose lanes are all the one in its buffer.
	splat bool
	// handle is set if the value is one, and not a memref.
	handle *handle
	// parcel is the one that the view is part of, if any.
	parcel *parcel
}

// reach bounds each term of an address, so that their sum cannot wrap around into a buffer.
const reach = 1 << 48

func (v *view) tooFar(count, stride int64) bool {
	return product(product(magnitude(count), magnitude(stride)), v.elem.size) > reach
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

// derive returns a view of the same memory with another layout.
func (v *view) derive(offset int64, sizes, strides []int64) *view {
	return v.deriveInto(new(view), offset, sizes, strides)
}

// deriveInto is derive, into a view that is blank.
func (v *view) deriveInto(w *view, offset int64, sizes, strides []int64) *view {
	w.buffer, w.shift, w.elem, w.offset, w.sizes, w.strides = v.buffer, v.shift, v.elem, offset, sizes, strides
	return w.prepare()
}

func (v *view) prepare() *view {
	size := v.elem.size
	v.origin, v.size0 = v.shift+uint64(v.offset)*size, 1
	if len(v.sizes) > 0 {
		v.size0, v.stride0 = uint64(v.sizes[0]), uint64(v.strides[0])*size
	}
	if len(v.sizes) > 1 {
		v.size1, v.stride1 = uint64(v.sizes[1]), uint64(v.strides[1])*size
	}
	usual := v.origin%size == 0 && !v.elem.padded && v.buffer.size >= size && !v.tooFar(1, v.offset)
	for i := range v.sizes {
		usual = usual && !v.tooFar(v.sizes[i], v.strides[i])
	}
	if usual {
		v.loadLimit = v.buffer.size - size + 1
		if v.buffer.storage != inConstant {
			v.storeLimit = v.loadLimit
		}
	}
	return v
}

func (v *view) show(t ir.Type) string {
	if v.handle != nil {
		return v.handle.show(t)
	}
	switch t.(type) {
	case *ir.VectorType:
		return t.String()
	case *ir.TensorType:
		return fmt.Sprintf("tensor<%s%v>", dimensions(v.sizes), ir.ElementType(t))
	}
	return fmt.Sprintf("memref<%s%v>", dimensions(v.sizes), ir.ElementType(t))
}

// dimensions writes sizes as a type does: "2x3x".
func dimensions(sizes []int64) string {
	var text strings.Builder
	for _, size := range sizes {
		fmt.Fprintf(&text, "%dx", size)
	}
	return text.String()
}

// count multiplies sizes that are not negative.
func count(sizes []int64) uint64 {
	n := uint64(1)
	for _, size := range sizes {
		n = product(n, uint64(size))
	}
	return n
}

func (v *view) bytes() uint64 { return product(count(v.sizes), v.elem.size) }

// rowMajor returns the strides of a dense layout.
func rowMajor(sizes []int64) []int64 { return appendRowMajor(nil, sizes) }

// appendRowMajor is rowMajor, into an empty slice that may have room.
func appendRowMajor(strides, sizes []int64) []int64 {
	strides, stride := append(strides, sizes...), int64(1)
	for i, size := range slices.Backward(sizes) {
		strides[i] = stride
		stride *= size
	}
	return strides
}

// denseFrom returns the first dimension from which on the elements are adjacent, in row-major order.
func (v *view) denseFrom() int {
	run := int64(1)
	for i, size := range slices.Backward(v.sizes) {
		if size != 1 && v.strides[i] != run {
			return i + 1
		}
		run *= size
	}
	return 0
}

const indexOutside = "index %d is out of bounds for dimension %d, which has size %d"

// locate returns the byte offset of the n bytes at indices, which may stop short of the rank.
func (v *view) locate(op *ir.Op, indices []int64, n uint64) (uint64, error) {
	at, lost := v.origin, v.tooFar(1, v.offset)
	for i, index := range indices {
		if index < 0 || index >= v.sizes[i] {
			return 0, v.buffer.fault(op, diag.OutOfBounds, indexOutside, index, i, v.sizes[i])
		}
		at += uint64(index*v.strides[i]) * v.elem.size
		lost = lost || v.tooFar(index, v.strides[i])
	}
	if size := v.buffer.size; lost || at > size || n > size-at {
		return 0, v.buffer.fault(op, diag.OutOfBounds, "the view's offset and strides lead outside its buffer of %d bytes", size)
	}
	return at, nil
}

// fault makes an error that tells where the buffer came from and where it went.
func (b *buffer) fault(op *ir.Op, code diag.Code, format string, args ...any) *diag.Diagnostic {
	d := op.Errorf(code, format, args...)
	if b.storage == inArgument {
		d.Notef(b.allocated.Pos(), "the memory is an argument of %s", b.allocated.Describe())
	} else if b.allocated != op && b.allocated != nil {
		d.Notef(b.allocated.Pos(), "the memory was allocated here")
	}
	switch {
	case b.freed != nil && b.storage == onStack:
		d.Notef(b.freed.Pos(), "it was on the stack, and its scope ended here")
	case b.freed != nil:
		d.Notef(b.freed.Pos(), "it was freed here")
	}
	return d
}
