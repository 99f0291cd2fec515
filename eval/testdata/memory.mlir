// Every rank and element size, in loops so that the instructions run.
// gives: 276 : i64, 276 : i64, 2 : index
func.func @main() -> (i64, i64, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i64
  %cube = memref.alloc(%c2) : memref<?x3x4xi16>
  %count = memref.alloca() : memref<i64>
  %sum = memref.alloca() : memref<i64>
  memref.store %zero, %count[] : memref<i64>
  memref.store %zero, %sum[] : memref<i64>
  scf.parallel (%i, %j, %k) = (%c0, %c0, %c0) to (%c2, %c3, %c4) step (%c1, %c1, %c1) {
    %one = arith.constant 1 : i64
    %n = memref.atomic_rmw addi %one, %count[] : (i64, memref<i64>) -> i64
    %short = arith.trunci %n : i64 to i16
    memref.store %short, %cube[%i, %j, %k] : memref<?x3x4xi16>
    %back = memref.load %cube[%i, %j, %k] : memref<?x3x4xi16>
    %long = arith.extui %back : i16 to i64
    %old = memref.atomic_rmw addi %long, %sum[] : (i64, memref<i64>) -> i64
  }
  %plane = memref.collapse_shape %cube [[0], [1, 2]] : memref<?x3x4xi16> into memref<?x12xi16>
  %rows = memref.dim %plane, %c0 : memref<?x12xi16>
  %columns = memref.dim %plane, %c1 : memref<?x12xi16>
  %total = scf.for %i = %c0 to %rows step %c1 iter_args(%outer = %zero) -> i64 {
    %row = scf.for %j = %c0 to %columns step %c1 iter_args(%inner = %outer) -> i64 {
      %x = memref.load %plane[%i, %j] : memref<?x12xi16>
      memref.store %x, %plane[%c0, %c0] : memref<?x12xi16>
      %long = arith.extsi %x : i16 to i64
      %next = arith.addi %inner, %long : i64
      scf.yield %next : i64
    }
    scf.yield %row : i64
  }
  %first = memref.load %sum[] : memref<i64>
  return %first, %total, %rows : i64, i64, index
}

// -----

// Each dimension is checked, although the address lies in the buffer.
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloc() : memref<2x2x2xi8> // note: allocated here
  %x = memref.load %m[%c0, %c0, %c2] : memref<2x2x2xi8> // fault: out-of-bounds index 2 is out of bounds for dimension 2
  return %x : i8
}

// -----

func.func @main() {
  %c1 = arith.constant 1 : index
  %back = arith.constant -1 : index
  %x = arith.constant 1.0 : f32
  %m = memref.alloc() : memref<2x2xf32>
  memref.store %x, %m[%c1, %back] : memref<2x2xf32> // fault: out-of-bounds index -1
  return
}

// -----

// A view may claim more than its buffer has.
func.func @main() {
  %c2 = arith.constant 2 : index
  %x = arith.constant 1 : i32
  %m = memref.alloc() : memref<4xi32>
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [2] : memref<4xi32> to memref<3xi32, strided<[2]>>
  memref.store %x, %v[%c2] : memref<3xi32, strided<[2]>> // fault: out-of-bounds outside its buffer of 16 bytes
  return
}

// -----

// An address that wraps around to the buffer's start is still outside it.
func.func @main() {
  %c1 = arith.constant 1 : index
  %far = arith.constant 4611686018427387904 : index
  %x = arith.constant 1 : i32
  %m = memref.alloc() : memref<4xi32>
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [%far] : memref<4xi32> to memref<2xi32, strided<[?]>>
  memref.store %x, %v[%c1] : memref<2xi32, strided<[?]>> // fault: out-of-bounds
  return
}

// -----

// Negative and zero strides, and a strided copy.
// gives: dense<[[4, 3, 2, 1], [4, 3, 2, 1]]> : tensor<2x4xi32>
memref.global "private" constant @data : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @main() -> memref<2x4xi32> {
  %c0 = arith.constant 0 : index
  %back = arith.constant -1 : index
  %m = memref.get_global @data : memref<4xi32>
  %v = memref.reinterpret_cast %m to offset: [3], sizes: [2, 4], strides: [%c0, %back] : memref<4xi32> to memref<2x4xi32, strided<[?, ?], offset: 3>>
  %r = memref.alloc() : memref<2x4xi32>
  memref.copy %v, %r : memref<2x4xi32, strided<[?, ?], offset: 3>> to memref<2x4xi32>
  return %r : memref<2x4xi32>
}

// -----

// Bytes are little-endian, at any alignment.
// gives: 84148994 : i32, 1027 : i16
memref.global "private" @bytes : memref<6xi8> = dense<[1, 2, 3, 4, 5, 6]>
func.func @main() -> (i32, i16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.get_global @bytes : memref<6xi8>
  %odd = memref.view %m[%c1][] : memref<6xi8> to memref<i32>
  %pairs = memref.view %m[%c0][] : memref<6xi8> to memref<3xi16>
  %x = memref.load %odd[] : memref<i32>
  %y = memref.load %pairs[%c1] : memref<3xi16>
  return %x, %y : i32, i16
}

// -----

// An element is defined only if all of its bytes are.
func.func @main() -> i16 {
  %c0 = arith.constant 0 : index
  %x = arith.constant 1 : i8
  %m = memref.alloc() : memref<2xi8> // note: allocated here
  memref.store %x, %m[%c0] : memref<2xi8>
  %v = memref.view %m[%c0][] : memref<2xi8> to memref<i16>
  %r = memref.load %v[] : memref<i16> // note: read here
  return %r : i16 // fault: uninitialized leaves the evaluation
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %m = memref.alloc() : memref<5xi8>
  %v = memref.view %m[%c2][] : memref<5xi8> to memref<i32> // fault: out-of-bounds does not fit in 5 bytes
  return
}

// -----

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %x = arith.constant 1 : i32
  %m = memref.alloc() : memref<1xi32> // note: allocated here
  memref.store %x, %m[%c0] : memref<1xi32>
  memref.dealloc %m : memref<1xi32> // note: freed here
  %r = memref.load %m[%c0] : memref<1xi32> // fault: use-after-free
  return %r : i32
}

// -----

func.func @main() {
  %x = arith.constant 1 : i32
  %m = memref.alloca_scope -> memref<i32> {
    %inner = memref.alloca() : memref<i32>
    memref.alloca_scope.return %inner : memref<i32>
  }
  memref.store %x, %m[] : memref<i32> // fault: use-after-free
  return
}

// -----

func.func @main() {
  %m = memref.alloca() : memref<i32>
  memref.dealloc %m : memref<i32> // fault: invalid-free
  return
}

// -----

memref.global "private" constant @one : memref<i32> = dense<1>
func.func @main() {
  %x = arith.constant 2 : i32
  %m = memref.get_global @one : memref<i32>
  memref.store %x, %m[] : memref<i32> // fault: constant-write @one
  return
}

// -----

memref.global "private" @elsewhere : memref<i32> // note: declared here
func.func @main() {
  %m = memref.get_global @elsewhere : memref<i32>
  %x = memref.load %m[] : memref<i32> // fault: needs-runtime-value
  return
}

// -----

memref.global "private" @blank : memref<2xi32> = uninitialized // note: allocated here
func.func @main() -> memref<2xi32> {
  %m = memref.get_global @blank : memref<2xi32>
  return %m : memref<2xi32> // fault: uninitialized
}

// -----

// A splat, and elements that are stored wider than they are packed.
// gives: dense<7> : tensor<5xi64>, dense<[1, -2]> : tensor<2xi100>
memref.global "private" @sevens : memref<5xi64> = dense<7>
memref.global "private" @wide : memref<2xi100> = dense<[1, -2]>
func.func @main() -> (memref<5xi64>, memref<2xi100>) {
  %a = memref.get_global @sevens : memref<5xi64>
  %b = memref.get_global @wide : memref<2xi100>
  return %a, %b : memref<5xi64>, memref<2xi100>
}

// -----

func.func @main() {
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3) : memref<?xi32>
  %v = memref.cast %m : memref<?xi32> to memref<4xi32> // fault: shape-mismatch
  return
}

// -----

func.func @main() {
  %c3 = arith.constant 3 : index
  %a = memref.alloc(%c3) : memref<?xi32>
  %b = memref.alloc() : memref<4xi32>
  memref.copy %a, %b : memref<?xi32> to memref<4xi32> // fault: shape-mismatch
  return
}

// -----

// Unranked memrefs, and memrefs held in memory.
// gives: 2 : index, 3 : index, true
memref.global "private" constant @shape : memref<2xi32> = dense<[2, 3]>
func.func @main() -> (index, index, i1) {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<6xf32>
  %static = memref.get_global @shape : memref<2xi32>
  %shape = memref.cast %static : memref<2xi32> to memref<?xi32>
  %any = memref.reshape %m(%shape) : (memref<6xf32>, memref<?xi32>) -> memref<*xf32>
  %box = memref.alloca() : memref<memref<*xf32>>
  memref.store %any, %box[] : memref<memref<*xf32>>
  %back = memref.load %box[] : memref<memref<*xf32>>
  %rank = memref.rank %back : memref<*xf32>
  %size = memref.dim %back, %c1 : memref<*xf32>
  %p = memref.extract_aligned_pointer_as_index %m : memref<6xf32> -> index
  %q = memref.extract_aligned_pointer_as_index %back : memref<*xf32> -> index
  %same = arith.cmpi eq, %p, %q : index
  return %rank, %size, %same : index, index, i1
}

// -----

func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<6xf32>
  %size = memref.dim %m, %c1 : memref<6xf32> // fault: out-of-bounds no dimension 1
  return %size : index
}

// -----

func.func @main() {
  %box = memref.alloca() : memref<memref<f32>>
  %m = memref.load %box[] : memref<memref<f32>>
  memref.dealloc %m : memref<f32> // fault: uninitialized is used as a memref
  return
}

// -----

// gives: dense<[1, 2]> : tensor<2xi16>
memref.global "private" constant @weights : memref<2xi16> = dense_resource<blob>
func.func @main() -> memref<2xi16> {
  %m = memref.get_global @weights : memref<2xi16>
  return %m : memref<2xi16>
}
{-# dialect_resources: { builtin: { blob: "0x0200000001000200" } } #-}

// -----

// An i24 takes four bytes, but its loads and stores touch only three.
// gives: 7 : i8, 197121 : i24
func.func @main() -> (i8, i24) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %seven = arith.constant 7 : i8
  %x = arith.constant 0x030201 : i24
  %bytes = memref.alloca() : memref<8xi8>
  %v = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xi24>
  memref.store %seven, %bytes[%c3] : memref<8xi8>
  memref.store %x, %v[%c0] : memref<2xi24>
  memref.store %x, %v[%c1] : memref<2xi24>
  %kept = memref.load %bytes[%c3] : memref<8xi8>
  %y = memref.load %v[%c1] : memref<2xi24>
  return %kept, %y : i8, i24
}

// -----

// A stride that the type states is the one that is read, as in compiled code.
// gives: 2 : index
func.func @main() -> index {
  %m = memref.alloca() : memref<1x2xi32, strided<[8, 1]>>
  %loose = memref.cast %m : memref<1x2xi32, strided<[8, 1]>> to memref<1x2xi32, strided<[?, 1]>>
  %dense = memref.cast %loose : memref<1x2xi32, strided<[?, 1]>> to memref<1x2xi32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %dense : memref<1x2xi32> -> memref<i32>, index, index, index, index, index
  return %strides#0 : index
}

// -----

// The symbols of an allocation give its offset, then its strides.
// gives: 5 : index, 3 : index
// spends: {Steps:9 Branches:0 Iterations:0 Depth:1 Memory:89}
func.func @main() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %m = memref.alloc(%c2)[%c5, %c3] : memref<?xi1, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xi1, strided<[?], offset: ?>> -> memref<i1>, index, index, index
  memref.load %m[%c1] : memref<?xi1, strided<[?], offset: ?>>
  memref.dealloc %m : memref<?xi1, strided<[?], offset: ?>>
  return %offset, %stride : index, index
}

// -----

// The elements of a source with no rank are counted too.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %m = memref.alloca() : memref<4xi32>
  %any = memref.cast %m : memref<4xi32> to memref<*xi32>
  %shape = memref.alloca() : memref<1xindex>
  memref.store %c9, %shape[%c0] : memref<1xindex>
  %r = memref.reshape %any(%shape) : (memref<*xi32>, memref<1xindex>) -> memref<?xi32> // fault: shape-mismatch numbers of elements
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloca() : memref<4xi32, strided<[2]>>
  %any = memref.cast %m : memref<4xi32, strided<[2]>> to memref<*xi32>
  %shape = memref.alloca() : memref<1xindex>
  memref.store %c4, %shape[%c0] : memref<1xindex>
  %r = memref.reshape %any(%shape) : (memref<*xi32>, memref<1xindex>) -> memref<4xi32> // fault: shape-mismatch contiguous
  return
}
