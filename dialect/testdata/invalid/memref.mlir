func.func @f() {
  %r = memref.alloc() : memref<?xf32> // error: invalid-op needs 1
  return
}
// -----
func.func @f() {
  %r = memref.alloc() : memref<2xf32, strided<[?], offset: ?>> // error: invalid-op needs 2
  return
}
// -----
func.func @f() {
  %r = memref.alloc() {alignment = 3} : memref<f32> // error: invalid-attribute power of two
  return
}
// -----
%r = memref.alloca() : memref<f32> // error: invalid-op no scope
// -----
func.func @f(%m: memref<2xf32>) {
  %r = memref.realloc %m : memref<2xf32> to memref<2xi8> // error: type-mismatch element type
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  %r = memref.realloc %m : memref<2xf32> to memref<2xf32, 1> // error: type-mismatch memory space
  return
}
// -----
func.func @f(%i: index) {
  %r = memref.alloca_scope -> (i8) { // error: type-mismatch returns (index)
    memref.alloca_scope.return %i : index
  }
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.load %m[%i] : memref<4x6xf32> // error: invalid-op needs 2
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index, %t: memref<4x5xf32>) {
  memref.copy %m, %t : memref<4x6xf32> to memref<4x5xf32> // error: type-mismatch same shape
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  "memref.dma_start"(%m, %i, %i, %i) : (memref<4x6xf32>, index, index, index) -> () // error: invalid-op its target
  return
}
// -----
func.func @f(%m: memref<f32>, %i: index) {
  "memref.dma_start"(%m, %m, %i, %m, %i) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> () // error: invalid-op call for 4
  return
}
// -----
func.func @f(%m: memref<f32>) {
  "memref.dma_start"(%m, %m, %m, %m) : (memref<f32>, memref<f32>, memref<f32>, memref<f32>) -> () // error: type-mismatch operand 2
  return
}
// -----
func.func @f(%m: memref<f32>, %x: f32) {
  %r = memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32 // error: type-mismatch arith.addi
  return
}
// -----
func.func @f(%m: memref<f32>) {
  %r = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^body(%old: f32):
    %again = memref.load %m[] : memref<f32> // error: invalid-op effects
    memref.atomic_yield %again : f32
  }
  return
}
// -----
func.func @f(%m: memref<f32>, %i: index) {
  %r = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^body(%old: f32):
    memref.atomic_yield %i : index // error: type-mismatch is f32
  }
  return
}
// -----
"memref.global"() <{sym_name = "g", type = memref<2xi8>, initial_value = dense<0> : tensor<3xi8>}> : () -> () // error: type-mismatch shape and element type
// -----
memref.global @g : memref<2xi8> = "text" // error: invalid-attribute uninitialized
// -----
memref.global @g : memref<2xi8>
%r = memref.get_global @g : memref<3xi8> // error: type-mismatch is a memref<2xi8>
// -----
func.func @f() {
  %r = memref.get_global @f : memref<i8> // error: invalid-symbol func.func
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.cast %m : memref<4x6xf32> to memref<?x5xf32> // error: type-mismatch sizes must agree
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.cast %m : memref<4x6xf32> to memref<4x6xf32, strided<[?, 1], offset: 2>> // error: type-mismatch offsets must agree
  return
}
// -----
func.func @f(%m: memref<*xf32>) {
  %r = memref.cast %m : memref<*xf32> to memref<*xf32> // error: type-mismatch must be ranked
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.memory_space_cast %m : memref<4x6xf32> to memref<?x6xf32, 1> // error: type-mismatch only in memory space
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r:4 = memref.extract_strided_metadata %m : memref<4x6xf32> -> memref<f32>, index, index, index // error: invalid-op calls for 6
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.reinterpret_cast %m to offset: [%i], sizes: [4], strides: [1] : memref<4x6xf32> to memref<4xf32> // error: type-mismatch offset: ?
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [-2], strides: [1] : memref<4x6xf32> to memref<?xf32> // error: invalid-op negative
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.subview %m[0] [4] [1] : memref<4x6xf32> to memref<4xf32> // error: invalid-op needs 2
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.subview %m[1, 0] [2, 3] [1, 1] : memref<4x6xf32> to memref<2x3xf32> // error: type-mismatch strided<[6, 1], offset: 6>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.subview %m[0, 0] [2, 6] [1, 1] : memref<4x6xf32> to memref<6xf32> // error: type-mismatch size 1
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.subview %m[0, 0] [3, 6] [2, 1] : memref<4x6xf32> to memref<3x6xf32, strided<[12, 1]>> // error: invalid-op index 4 in dimension 0
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.transpose %m (i, j) -> (i, i) : memref<4x6xf32> to memref<4x4xf32> // error: invalid-attribute reorder
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32> // error: type-mismatch strided<[1, 6]>
  return
}
// -----
func.func @f(%m: memref<8xi8>, %i: index) {
  %r = memref.view %m[%i][] : memref<8xi8> to memref<2xf32, strided<[2]>> // error: type-mismatch identity layout
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index, %s: memref<?xi8>) {
  %r = memref.reshape %m(%s) : (memref<4x6xf32>, memref<?xi8>) -> memref<24xf32> // error: type-mismatch static size 1
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.collapse_shape %m [[1, 0]] : memref<4x6xf32> into memref<24xf32> // error: invalid-attribute in order
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<?xf32> // error: type-mismatch both be dynamic
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %r = memref.collapse_shape %m [] : memref<4x6xf32> into memref<f32> // error: type-mismatch rank 0
  return
}
// -----
func.func @f(%m: memref<4x6xf32, strided<[8, 1]>>) {
  %r = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32, strided<[1]>> // error: type-mismatch not contiguous
  return
}
// -----
func.func @f(%m: memref<6xf32>) {
  %r = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<6xf32> into memref<2x2xf32> // error: type-mismatch multiply to 4, not 6
  return
}
// -----
func.func @f(%m: memref<6xf32>) {
  %r = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32> // error: type-mismatch output_shape
  return
}
// -----
func.func @f(%m: memref<6xf32, strided<[2]>>) {
  %r = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32> // error: type-mismatch strided<[6, 2]>
  return
}
