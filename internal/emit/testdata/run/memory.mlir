// Copies between layouts, ranked and unranked.
memref.global "private" constant @digits : memref<3x4xi24> = dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>
func.func @show(%u: memref<*xi24>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.cast %u : memref<*xi24> to memref<?x?xi24, strided<[?, ?], offset: ?>>
  %rows = memref.dim %u, %c0 : memref<*xi24>
  %columns = memref.dim %m, %c1 : memref<?x?xi24, strided<[?, ?], offset: ?>>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = memref.load %m[%i, %j] : memref<?x?xi24, strided<[?, ?], offset: ?>>
      vector.print %x : i24 punctuation <no_punctuation>
      vector.print str ";"
    }
  }
  vector.print punctuation <newline>
  return
}
func.func @main() {
  %g = memref.get_global @digits : memref<3x4xi24>
  %two = arith.constant 2 : index
  %m = memref.alloc(%two) : memref<?x2xi24>
  %u = memref.cast %m : memref<?x2xi24> to memref<*xi24>

  %rows = memref.subview %g[1, 1] [2, 2] [1, 1] : memref<3x4xi24> to memref<2x2xi24, strided<[4, 1], offset: 5>>
  memref.copy %rows, %m : memref<2x2xi24, strided<[4, 1], offset: 5>> to memref<?x2xi24>
  call @show(%u) : (memref<*xi24>) -> () // prints: 6;7;10;11;

  %back = memref.reinterpret_cast %g to offset: [11], sizes: [2, 2], strides: [-1, -4]
      : memref<3x4xi24> to memref<2x2xi24, strided<[-1, -4], offset: 11>>
  memref.copy %back, %m : memref<2x2xi24, strided<[-1, -4], offset: 11>> to memref<?x2xi24>
  call @show(%u) : (memref<*xi24>) -> () // prints: 12;8;11;7;

  %any = memref.cast %rows : memref<2x2xi24, strided<[4, 1], offset: 5>> to memref<*xi24>
  %spaced = memref.alloc() : memref<2x2xi24, strided<[1, 7], offset: 3>>
  memref.copy %any, %spaced : memref<*xi24> to memref<2x2xi24, strided<[1, 7], offset: 3>>
  memref.copy %spaced, %u : memref<2x2xi24, strided<[1, 7], offset: 3>> to memref<*xi24>
  call @show(%u) : (memref<*xi24>) -> () // prints: 6;7;10;11;
  memref.dealloc %spaced : memref<2x2xi24, strided<[1, 7], offset: 3>>
  memref.dealloc %u : memref<*xi24>
  return
}

// -----

// An unranked memref outlives the function that made it, returned or stored.
func.func @reshaped(%m: memref<6xi64>, %shape: memref<?xi32>, %box: memref<memref<*xi64>>) -> (i1, memref<*xi64>) {
  %u = memref.reshape %m(%shape) : (memref<6xi64>, memref<?xi32>) -> memref<*xi64>
  %flat = memref.cast %m : memref<6xi64> to memref<*xi64>
  memref.store %flat, %box[] : memref<memref<*xi64>>
  %t = arith.constant true
  return %t, %u : i1, memref<*xi64>
}
memref.global @shape : memref<2xi32> = dense<[2, 3]>
memref.global @data : memref<6xi64> = dense<[0, 10, 20, 30, 40, 50]>
func.func @main() -> (index, index, index, i64) {
  %c1 = arith.constant 1 : index
  %m = memref.get_global @data : memref<6xi64>
  %s = memref.get_global @shape : memref<2xi32>
  %shape = memref.cast %s : memref<2xi32> to memref<?xi32>
  %box = memref.alloca() : memref<memref<*xi64>>
  %r:2 = call @reshaped(%m, %shape, %box) : (memref<6xi64>, memref<?xi32>, memref<memref<*xi64>>) -> (i1, memref<*xi64>)
  vector.print str "over the callee's frame\n" // prints: over the callee's frame
  %flat = memref.load %box[] : memref<memref<*xi64>>
  %0 = memref.rank %flat : memref<*xi64> // prints: 1
  %1 = memref.rank %r#1 : memref<*xi64> // prints: 2
  %grid = memref.cast %r#1 : memref<*xi64> to memref<?x?xi64>
  %which = arith.subi %1, %0 : index
  %2 = memref.dim %grid, %which : memref<?x?xi64> // prints: 3
  %3 = memref.load %grid[%c1, %c1] : memref<?x?xi64> // prints: 40
  return %0, %1, %2, %3 : index, index, index, i64
}

// -----

// What one round of a loop puts on the stack is not what the next one does.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %first = memref.alloca() : memref<index>
  memref.store %c0, %first[] : memref<index>
  %none = memref.alloca(%c0) : memref<?xi8>
  %start = memref.cast %none : memref<?xi8> to memref<*xi8>
  cf.br ^round(%c1, %first, %start : index, memref<index>, memref<*xi8>)
^round(%i: index, %last: memref<index>, %lastRow: memref<*xi8>):
  %cell = memref.alloca() : memref<index>
  memref.store %i, %cell[] : memref<index>
  %sized = memref.alloca(%i) : memref<?xi8>
  %row = memref.cast %sized : memref<?xi8> to memref<*xi8>
  %x = memref.load %last[] : memref<index>
  %n = memref.dim %lastRow, %c0 : memref<*xi8>
  vector.print %x : index punctuation <comma>
  vector.print %n : index
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %i, %c3 : index
  cf.cond_br %more, ^round(%next, %cell, %row : index, memref<index>, memref<*xi8>), ^done
^done:
  return
}
// prints: 0, 0
// prints: 1, 1
// prints: 2, 2

// -----

// Neither loop may pile up its 64 MB.
func.func @touch(%m: memref<?xi64>, %x: i64) -> i64 attributes {no_inline} {
  %c0 = arith.constant 0 : index
  memref.store %x, %m[%c0] : memref<?xi64>
  %r = memref.load %m[%c0] : memref<?xi64>
  return %r : i64
}
func.func @scoped(%n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i64
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %one) -> i64 {
    %x = memref.alloca_scope -> i64 {
      %m = memref.alloca(%n) : memref<?xi64>
      %y = func.call @touch(%m, %sum) : (memref<?xi64>, i64) -> i64
      memref.alloca_scope.return %y : i64
    }
    %next = arith.addi %x, %one : i64
    scf.yield %next : i64
  }
  return %r : i64
}
func.func @main() -> (i64, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 2900 : index
  %0 = call @scoped(%n) : (index) -> i64 // prints: 2901
  cf.br ^round(%c0 : index)
^round(%i: index):
  %m = memref.alloca() : memref<2900xindex>
  memref.store %i, %m[%i] : memref<2900xindex>
  %x = memref.load %m[%i] : memref<2900xindex>
  %next = arith.addi %x, %c1 : index
  %more = arith.cmpi ult, %next, %n : index
  cf.cond_br %more, ^round(%next : index), ^done
^done:
  return %0, %next : i64, index // prints: 2900
}

// -----

// Memory spaces, views of bytes, memrefs of memrefs, and reallocation.
func.func @second(%m: memref<?xf32, 3>) -> memref<f32, strided<[], offset: 1>, 3> {
  %v = memref.subview %m[1] [1] [1] : memref<?xf32, 3> to memref<f32, strided<[], offset: 1>, 3>
  return %v : memref<f32, strided<[], offset: 1>, 3>
}
func.func @main() -> (f32, f32, i128) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant 2.5 : f32
  %small = memref.alloc(%c2) : memref<?xf32, 3>
  memref.store %x, %small[%c1] : memref<?xf32, 3>
  %n = arith.constant 1000 : index
  %large = memref.realloc %small(%n) : memref<?xf32, 3> to memref<?xf32, 3>
  %table = memref.alloca() : memref<2xmemref<?xf32, 3>, "device">
  memref.store %large, %table[%c1] : memref<2xmemref<?xf32, 3>, "device">
  %held = memref.load %table[%c1] : memref<2xmemref<?xf32, 3>, "device">
  %v = call @second(%held) : (memref<?xf32, 3>) -> memref<f32, strided<[], offset: 1>, 3>
  %0 = memref.load %v[] : memref<f32, strided<[], offset: 1>, 3> // prints: 2.5
  %plain = memref.memory_space_cast %held : memref<?xf32, 3> to memref<?xf32>
  %1 = memref.load %plain[%c1] : memref<?xf32> // prints: 2.5
  memref.dealloc %held : memref<?xf32, 3>
  %bytes = memref.alloca() : memref<40xi8>
  %odd = memref.view %bytes[%c1][%c2] : memref<40xi8> to memref<?xi128>
  %wide = arith.constant -3 : i128
  memref.store %wide, %odd[%c1] : memref<?xi128>
  %2 = memref.load %odd[%c1] : memref<?xi128> // prints: -3
  return %0, %1, %2 : f32, f32, i128
}

// -----

memref.global "private" @zeros : memref<1000000xi8> = dense<0>
memref.global "private" constant @sevens : memref<100003xi24> = dense<-7>
memref.global "private" constant @halves : memref<100xf16, 1> = dense<0.5>
memref.global "private" constant @flags : memref<100xi1> = dense<true>
memref.global "private" constant @wide : memref<100xi130> = dense<-2>
memref.global "private" constant @stored : memref<2xi16> = dense_resource<blob>
memref.global "private" @blank : memref<memref<2xi16>> = uninitialized
memref.global "private" @empty : memref<0xf32> = dense<>
func.func @last(%c1: index, %c99: index, %far: index) -> (i8, i24, f16, i1, i130, i16) attributes {no_inline} {
  %zeros = memref.get_global @zeros : memref<1000000xi8>
  %sevens = memref.get_global @sevens : memref<100003xi24>
  %halves = memref.get_global @halves : memref<100xf16, 1>
  %flags = memref.get_global @flags : memref<100xi1>
  %wide = memref.get_global @wide : memref<100xi130>
  %stored = memref.get_global @stored : memref<2xi16>
  %blank = memref.get_global @blank : memref<memref<2xi16>>
  memref.store %stored, %blank[] : memref<memref<2xi16>>
  %again = memref.load %blank[] : memref<memref<2xi16>>
  %0 = memref.load %zeros[%far] : memref<1000000xi8> // prints: 0
  %1 = memref.load %sevens[%far] : memref<100003xi24> // prints: -7
  %2 = memref.load %halves[%c99] : memref<100xf16, 1> // prints: 0.5
  %3 = memref.load %flags[%c99] : memref<100xi1> // prints: 1
  %4 = memref.load %wide[%c99] : memref<100xi130> // prints: -2
  %5 = memref.load %again[%c1] : memref<2xi16> // prints: 258
  return %0, %1, %2, %3, %4, %5 : i8, i24, f16, i1, i130, i16
}
func.func @main() -> (i8, i24, f16, i1, i130, i16) {
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  %far = arith.constant 100002 : index
  %r:6 = call @last(%c1, %c99, %far) : (index, index, index) -> (i8, i24, f16, i1, i130, i16)
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5 : i8, i24, f16, i1, i130, i16
}
{-# dialect_resources: { builtin: { blob: "0x0200000005000201" } } #-}

// -----

// Atomics give the old value.
memref.global @whole : memref<i32> = dense<6>
memref.global @odd : memref<2xi24> = dense<[1, -4]>
memref.global @real : memref<bf16> = dense<1.5>
func.func @main() -> (i32, i32, i32, i32, i32, i24, i24, bf16, bf16, bf16) {
  %c1 = arith.constant 1 : index
  %whole = memref.get_global @whole : memref<i32>
  %odd = memref.get_global @odd : memref<2xi24>
  %real = memref.get_global @real : memref<bf16>
  %four = arith.constant 4 : i32
  %0 = memref.atomic_rmw addi %four, %whole[] : (i32, memref<i32>) -> i32 // prints: 6
  %1 = memref.atomic_rmw muli %four, %whole[] : (i32, memref<i32>) -> i32 // prints: 10
  %2 = memref.generic_atomic_rmw %whole[] : memref<i32> { // prints: 40
  ^bb0(%old: i32):
    %q = arith.ceildivsi %old, %0 : i32
    memref.atomic_yield %q : i32
  }
  %3 = memref.atomic_rmw assign %four, %whole[] : (i32, memref<i32>) -> i32 // prints: 7
  %4 = memref.load %whole[] : memref<i32> // prints: 4
  %three = arith.constant 3 : i24
  %5 = memref.atomic_rmw maxs %three, %odd[%c1] : (i24, memref<2xi24>) -> i24 // prints: -4
  %6 = memref.load %odd[%c1] : memref<2xi24> // prints: 3
  %two = arith.constant 2.0 : bf16
  %7 = memref.atomic_rmw addf %two, %real[] : (bf16, memref<bf16>) -> bf16 // prints: 1.5
  %8 = memref.atomic_rmw minnumf %two, %real[] : (bf16, memref<bf16>) -> bf16 // prints: 3.5
  %9 = memref.load %real[] : memref<bf16> // prints: 2
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i32, i32, i32, i32, i32, i24, i24, bf16, bf16, bf16
}
