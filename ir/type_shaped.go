package ir

import (
	"math"
	"slices"
)

// Dynamic stands for a size, stride or offset that is known only at run time.
const Dynamic = math.MinInt64

// A ShapedType is a vector, tensor or memref type.
type ShapedType interface {
	Type
	// Elem returns the type of the elements.
	Elem() Type
	// Shape returns the size of each dimension, or nil if the type is unranked.
	Shape() []int64
	// Ranked reports whether the number of dimensions is known.
	Ranked() bool
	// Rank returns the number of dimensions, or 0 if the type is unranked.
	Rank() int
	// NumDynamic returns the number of dimensions whose size is Dynamic.
	NumDynamic() int
	// Static reports whether the type is ranked and has no Dynamic size.
	Static() bool
	// NumElements returns the product of the sizes. It reports false
	// if the type is not static or the product overflows.
	NumElements() (int64, bool)
}

// shaped is what all shaped types have in common.
type shaped struct {
	elem   Type
	shape  []int64
	ranked bool
}

func (s shaped) key(k internKey) internKey { return k.ref(s.elem).ints(s.shape).flag(s.ranked) }
func (s shaped) clone() shaped             { return shaped{s.elem, slices.Clip(slices.Clone(s.shape)), s.ranked} }

func (s *shaped) Elem() Type     { return s.elem }
func (s *shaped) Shape() []int64 { return s.shape }
func (s *shaped) Ranked() bool   { return s.ranked }
func (s *shaped) Rank() int      { return len(s.shape) }
func (s *shaped) Static() bool   { return s.ranked && !slices.Contains(s.shape, Dynamic) }

func (s *shaped) NumDynamic() int {
	n := 0
	for _, size := range s.shape {
		if size == Dynamic {
			n++
		}
	}
	return n
}

func (s *shaped) NumElements() (int64, bool) {
	if !s.Static() {
		return 0, false
	}
	if slices.Contains(s.shape, 0) {
		return 0, true
	}
	n := int64(1)
	for _, size := range s.shape {
		if n = mulOrDynamic(n, size); n == Dynamic {
			return 0, false
		}
	}
	return n, true
}

// A VectorType is vector<4x[8]xf32> or the like.
type VectorType struct {
	shaped
	scalable []bool
}

// VectorType returns a vector type. scalable is nil, or tells for each
// dimension whether the hardware multiplies its size.
func (c *Context) VectorType(shape []int64, elem Type, scalable []bool) *VectorType {
	if !slices.Contains(scalable, true) {
		scalable = nil
	}
	s := shaped{elem, shape, true}
	return intern(c, s.key(internVectorType.key()).flags(scalable), func() *VectorType {
		return &VectorType{s.clone(), slices.Clone(scalable)}
	})
}

// Scalable tells for each dimension whether it is scalable. It is nil if none is.
func (t *VectorType) Scalable() []bool { return t.scalable }

// A TensorType is tensor<4x?xf32>, tensor<*xf32> or the like.
type TensorType struct {
	shaped
	encoding Attr
}

// TensorType returns a ranked tensor type. encoding may be nil.
func (c *Context) TensorType(shape []int64, elem Type, encoding Attr) *TensorType {
	return c.tensorType(shaped{elem, shape, true}, encoding)
}

// UnrankedTensorType returns tensor<*xelem>.
func (c *Context) UnrankedTensorType(elem Type) *TensorType {
	return c.tensorType(shaped{elem: elem}, nil)
}

func (c *Context) tensorType(s shaped, encoding Attr) *TensorType {
	return intern(c, s.key(internTensorType.key()).ref(encoding), func() *TensorType {
		c.hasTensors.Store(true)
		return &TensorType{s.clone(), encoding}
	})
}

// HasTensors reports whether any tensor type has been made in c. If not, a pass about tensors has nothing to do.
func (c *Context) HasTensors() bool { return c.hasTensors.Load() }

// Encoding returns the attribute after the element type, or nil.
func (t *TensorType) Encoding() Attr { return t.encoding }

// A MemRefType is memref<4x?xf32, layout, space>, memref<*xf32> or the like.
type MemRefType struct {
	shaped
	layout, space Attr

	strides []int64
	offset  int64
	strided bool
}

// MemRefType returns a ranked memref type. layout is nil, a *StridedLayoutAttr or an
// *AffineMapAttr. As in MLIR, an identity map and memory space 0 are the same as nil.
func (c *Context) MemRefType(shape []int64, elem Type, layout, space Attr) *MemRefType {
	if m, ok := layout.(*AffineMapAttr); ok && m.IsIdentity() {
		layout = nil
	}
	return c.memRefType(shaped{elem, shape, true}, layout, space)
}

// UnrankedMemRefType returns memref<*xelem, space>. space may be nil.
func (c *Context) UnrankedMemRefType(elem Type, space Attr) *MemRefType {
	return c.memRefType(shaped{elem: elem}, nil, space)
}

func (c *Context) memRefType(s shaped, layout, space Attr) *MemRefType {
	if n, ok := space.(*IntegerAttr); ok && n.value.IsZero() {
		space = nil
	}
	return intern(c, s.key(internMemRefType.key()).ref(layout).ref(space), func() *MemRefType {
		t := &MemRefType{shaped: s.clone(), layout: layout, space: space}
		t.strides, t.offset, t.strided = t.computeStrides()
		return t
	})
}

// Layout returns the layout, or nil for the identity layout.
func (t *MemRefType) Layout() Attr { return t.layout }

// MemorySpace returns the memory space, or nil for the default one.
func (t *MemRefType) MemorySpace() Attr { return t.space }

// ElementType returns the type of t's elements, or t itself if it is not shaped.
func ElementType(t Type) Type {
	switch t := t.(type) {
	case *VectorType:
		return t.elem
	case *TensorType:
		return t.elem
	case *MemRefType:
		return t.elem
	}
	return t
}

// WithElement returns t with elem as its element type, or elem if t is not shaped.
func (c *Context) WithElement(t, elem Type) Type {
	switch t := t.(type) {
	case *VectorType:
		return c.VectorType(t.shape, elem, t.scalable)
	case *TensorType:
		return c.tensorType(shaped{elem, t.shape, t.ranked}, t.encoding)
	case *MemRefType:
		return c.memRefType(shaped{elem, t.shape, t.ranked}, t.layout, t.space)
	}
	return elem
}

// IsShapedValue reports whether t is a tensor or a vector: a shaped type whose values, unlike memrefs, hold their elements.
func IsShapedValue(t Type) bool {
	switch t.(type) {
	case *TensorType, *VectorType:
		return true
	}
	return false
}

// IsScalable reports whether t is a vector with a scalable dimension.
func IsScalable(t Type) bool {
	vector, ok := t.(*VectorType)
	return ok && vector.Scalable() != nil
}

// IsMemRef reports whether t is a memref, ranked or not.
func IsMemRef(t Type) bool {
	_, ok := t.(*MemRefType)
	return ok
}
