func.func @f(%n: index, %m: memref<4x?xf32>) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %fresh = memref.alloc(%n) : memref<2x?xf32>
  %any = memref.cast %m : memref<4x?xf32> to memref<*xf32>
  %row = memref.subview %m[1, 0] [1, %n] [1, 1] : memref<4x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %a = memref.dim %fresh, %c1 : memref<2x?xf32>
  %b = memref.dim %any, %c0 : memref<*xf32>
  %c = memref.rank %any : memref<*xf32>
  %d = memref.dim %row, %c0 : memref<?xf32, strided<[1], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  return %a, %b, %c, %d, %sizes#0 : index, index, index, index, index
}
// folds to
func.func @f(%n: index, %m: memref<4x?xf32>) -> (index, index, index, index, index) {
  %four = arith.constant 4 : index
  %two = arith.constant 2 : index
  return %n, %four, %two, %n, %four : index, index, index, index, index
}
// -----
// Views that change nothing.
func.func @f(%m: memref<2x3xf32>) -> memref<2x3xf32> {
  %any = memref.cast %m : memref<2x3xf32> to memref<*xf32>
  %a = memref.cast %any : memref<*xf32> to memref<2x3xf32>
  %b = memref.subview %a[0, 0] [2, 3] [1, 1] : memref<2x3xf32> to memref<2x3xf32>
  %c = memref.transpose %b (i, j) -> (i, j) : memref<2x3xf32> to memref<2x3xf32>
  %d = memref.reinterpret_cast %c to offset: [0], sizes: [2, 3], strides: [3, 1] : memref<2x3xf32> to memref<2x3xf32>
  %e = memref.expand_shape %d [[0, 1], [2]] output_shape [2, 1, 3] : memref<2x3xf32> into memref<2x1x3xf32>
  %f = memref.collapse_shape %e [[0, 1], [2]] : memref<2x1x3xf32> into memref<2x3xf32>
  memref.copy %m, %f : memref<2x3xf32> to memref<2x3xf32>
  return %f : memref<2x3xf32>
}
// folds to
func.func @f(%m: memref<2x3xf32>) -> memref<2x3xf32> {
  return %m : memref<2x3xf32>
}
// -----
// Views that keep their type but not their elements.
func.func @f(%m: memref<?xf32>, %n: index, %s: memref<2x2xf32, strided<[?, ?]>>) -> (memref<?xf32>, memref<?xf32>, memref<2x2xf32, strided<[?, ?]>>) {
  %a = memref.subview %m[0] [%n] [1] : memref<?xf32> to memref<?xf32>
  %b = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<?xf32> to memref<?xf32>
  %c = memref.transpose %s (i, j) -> (j, i) : memref<2x2xf32, strided<[?, ?]>> to memref<2x2xf32, strided<[?, ?]>>
  return %a, %b, %c : memref<?xf32>, memref<?xf32>, memref<2x2xf32, strided<[?, ?]>>
}
// -----
// Memory that nothing reads goes, and so does a load that nothing uses.
func.func @f(%x: f32, %from: memref<f32>) {
  %m = memref.alloc() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  memref.copy %from, %m : memref<f32> to memref<f32>
  %unused = memref.load %m[] : memref<f32>
  memref.dealloc %m : memref<f32>
  return
}
// folds to
func.func @f(%x: f32, %from: memref<f32>) {
  return
}
// -----
// Memory that is stored or copied from stays, and neither loads nor allocations are merged.
func.func @f(%x: f32, %holder: memref<memref<f32>>, %to: memref<f32>) -> (f32, f32) {
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  memref.store %a, %holder[] : memref<memref<f32>>
  %before = memref.load %to[] : memref<f32>
  memref.copy %b, %to : memref<f32> to memref<f32>
  %after = memref.load %to[] : memref<f32>
  return %before, %after : f32, f32
}
// -----
// Dropping both casts would leave a copy that does not verify.
func.func @f(%a: memref<2xf32>, %b: memref<3xf32>) {
  %x = memref.cast %a : memref<2xf32> to memref<?xf32>
  %y = memref.cast %b : memref<3xf32> to memref<?xf32>
  memref.copy %x, %y : memref<?xf32> to memref<?xf32>
  return
}
// folds to
func.func @f(%a: memref<2xf32>, %b: memref<3xf32>) {
  %y = memref.cast %b : memref<3xf32> to memref<?xf32>
  memref.copy %a, %y : memref<2xf32> to memref<?xf32>
  return
}
// -----
// Each size is the operand that gave it.
func.func @f(%a: index, %b: index, %bytes: memref<?xi8>) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %view = memref.view %bytes[%c0][%a, %b] : memref<?xi8> to memref<?x?xf32>
  %cast = memref.reinterpret_cast %bytes to offset: [%b], sizes: [%a], strides: [1] : memref<?xi8> to memref<?xi8, strided<[1], offset: ?>>
  %split = memref.expand_shape %bytes [[0, 1]] output_shape [%a, %b] : memref<?xi8> into memref<?x?xi8>
  %moved = memref.realloc %bytes(%a) : memref<?xi8> to memref<?xi8>
  %w = memref.dim %view, %c1 : memref<?x?xf32>
  %x = memref.dim %cast, %c0 : memref<?xi8, strided<[1], offset: ?>>
  %y = memref.dim %split, %c1 : memref<?x?xi8>
  %z = memref.dim %moved, %c0 : memref<?xi8>
  return %w, %x, %y, %z : index, index, index, index
}
// folds to
func.func @f(%a: index, %b: index, %bytes: memref<?xi8>) -> (index, index, index, index) {
  %moved = memref.realloc %bytes(%a) : memref<?xi8> to memref<?xi8>
  return %b, %a, %b, %a : index, index, index, index
}
