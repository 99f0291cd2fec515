// A grown allocation keeps its elements, and so does a shrunk one.
// args: 5
// expect: dense<[1, 2]> : tensor<2xi8>, 5 : index
memref.global "private" constant @start : memref<3xi8> = dense<[1, 2, 3]>
func.func @main(%n: index) -> (memref<2xi8>, index) {
  %c0 = arith.constant 0 : index
  %start = memref.get_global @start : memref<3xi8>
  %m = memref.alloc() : memref<3xi8>
  memref.copy %start, %m : memref<3xi8> to memref<3xi8>
  %grown = memref.realloc %m(%n) {alignment = 16} : memref<3xi8> to memref<?xi8>
  %size = memref.dim %grown, %c0 : memref<?xi8>
  %shrunk = memref.realloc %grown : memref<?xi8> to memref<2xi8>
  return %shrunk, %size : memref<2xi8>, index
}
// -----
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<3xi8>
  %shrunk = memref.realloc %m : memref<3xi8> to memref<2xi8>
  %x = memref.load %m[%c0] : memref<3xi8> // fault: use-after-free
  return %x : i8
}
// -----
// Each atomic gives what the element was.
// expect: 5 : i8, -3 : i8, 2 : i8, 4 : i8, 7 : i8
// fuel: 15 steps, 0 branches, 0 iterations
memref.global "private" @cell : memref<i8> = dense<5>
func.func @main() -> (i8, i8, i8, i8, i8) {
  %m = memref.get_global @cell : memref<i8>
  %minus = arith.constant -3 : i8
  %two = arith.constant 2 : i8
  %seven = arith.constant 7 : i8
  %a = memref.atomic_rmw maxu %minus, %m[] : (i8, memref<i8>) -> i8
  %b = memref.atomic_rmw maxs %two, %m[] : (i8, memref<i8>) -> i8
  %c = memref.generic_atomic_rmw %m[] : memref<i8> {
  ^bb0(%old: i8):
    %new = arith.muli %old, %old : i8
    memref.atomic_yield %new : i8
  }
  %d = memref.atomic_rmw assign %seven, %m[] : (i8, memref<i8>) -> i8
  %aligned = memref.assume_alignment %m, 1 : memref<i8>
  %alone = memref.distinct_objects %aligned : memref<i8>
  memref.prefetch %alone[], read, locality<0>, data : memref<i8>
  %e = memref.load %alone[] : memref<i8>
  return %a, %b, %c, %d, %e : i8, i8, i8, i8, i8
}
// -----
func.func @main() -> i8 {
  %x = arith.constant 1 : i8
  %m = memref.alloca_scope -> (memref<i8>) {
    %inner = memref.alloca() : memref<i8>
    memref.store %x, %inner[] : memref<i8>
    memref.alloca_scope.return %inner : memref<i8>
  }
  %y = memref.load %m[] : memref<i8> // fault: use-after-free
  return %y : i8
}
// -----
// Static views, one after another. The stride of the dimension of size 1 means nothing.
// expect: dense<[[6, 10], [7, 11]]> : tensor<2x2xi8>, dense<[1, 5, 9]> : tensor<3xi8>, dense<[[0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]]> : tensor<2x6xi8>
memref.global "private" constant @numbers : memref<12xi8> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>
memref.global "private" constant @shape : memref<2xi16> = dense<[2, 6]>
func.func @main() -> (memref<2x2xi8, strided<[1, 4], offset: 6>>, memref<3xi8, strided<[4], offset: 1>>, memref<?x6xi8>) {
  %flat = memref.get_global @numbers : memref<12xi8>
  %shape = memref.get_global @shape : memref<2xi16>
  %m = memref.expand_shape %flat [[0, 1]] output_shape [3, 4] : memref<12xi8> into memref<3x4xi8>
  %corner = memref.subview %m[1, 2] [2, 2] [1, 1] : memref<3x4xi8> to memref<2x2xi8, strided<[4, 1], offset: 6>>
  %turned = memref.transpose %corner (i, j) -> (j, i) : memref<2x2xi8, strided<[4, 1], offset: 6>> to memref<2x2xi8, strided<[1, 4], offset: 6>>
  %column = memref.subview %m[0, 1] [3, 1] [1, 1] : memref<3x4xi8> to memref<3x1xi8, strided<[4, 1], offset: 1>>
  %line = memref.collapse_shape %column [[0, 1]] : memref<3x1xi8, strided<[4, 1], offset: 1>> into memref<3xi8, strided<[4], offset: 1>>
  %wide = memref.reshape %m(%shape) : (memref<3x4xi8>, memref<2xi16>) -> memref<?x6xi8>
  return %turned, %line, %wide : memref<2x2xi8, strided<[1, 4], offset: 6>>, memref<3xi8, strided<[4], offset: 1>>, memref<?x6xi8>
}
// -----
memref.global "private" constant @shape : memref<1xindex> = dense<5>
func.func @main() {
  %m = memref.alloca() : memref<2x3xi8>
  %shape = memref.get_global @shape : memref<1xindex>
  %r = memref.reshape %m(%shape) : (memref<2x3xi8>, memref<1xindex>) -> memref<?xi8> // fault: shape-mismatch multiply to 5, but must cover 6
  return
}
// -----
// The type keeps the sizes of the last two dimensions but the strides of the first two.
func.func @main() {
  %m = memref.alloca() : memref<1x4x1xi8>
  %r = memref.subview %m[0, 0, 0] [1, 4, 1] [1, 1, 1] : memref<1x4x1xi8> to memref<4x1xi8, strided<[4, 1]>> // fault: unsupported-op
  return
}
// -----
// The layout strided<[1]> counts as the identity. A reshape may change the memory space.
// expect: dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>, dense<[1, 2, 3, 4]> : tensor<4xi8>
memref.global "private" constant @numbers : memref<4xi8> = dense<[1, 2, 3, 4]>
memref.global "private" constant @shape : memref<1xindex> = dense<4>
func.func @main() -> (memref<2x2xi8>, memref<?xi8, 1>) {
  %flat = memref.get_global @numbers : memref<4xi8>
  %shape = memref.get_global @shape : memref<1xindex>
  %m = memref.cast %flat : memref<4xi8> to memref<4xi8, strided<[1]>>
  %square = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xi8, strided<[1]>> into memref<2x2xi8>
  %far = memref.reshape %m(%shape) : (memref<4xi8, strided<[1]>>, memref<1xindex>) -> memref<?xi8, 1>
  return %square, %far : memref<2x2xi8>, memref<?xi8, 1>
}
