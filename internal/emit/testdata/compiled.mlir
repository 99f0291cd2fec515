// What only a compiled program can do: see addresses, call the C library, and take a layout from symbols.
memref.global @aligned : memref<3xi8> = dense<1> {alignment = 256}
func.func private @putchar(i32) -> i32
func.func private @labs(i64) -> i64
func.func @misalignment(%m: memref<3xi8>) attributes {no_inline} {
  %address = memref.extract_aligned_pointer_as_index %m : memref<3xi8> -> index
  %alignment = arith.constant 256 : index
  %r = arith.remui %address, %alignment : index
  vector.print %r : index
  return
}
func.func @main() -> (i64, index, index, i64) {
  %global = memref.get_global @aligned : memref<3xi8>
  %heap = memref.alloc() {alignment = 256} : memref<3xi8>
  %stack = memref.alloca() {alignment = 256} : memref<3xi8>
  call @misalignment(%global) : (memref<3xi8>) -> () // prints: 0
  call @misalignment(%heap) : (memref<3xi8>) -> () // prints: 0
  call @misalignment(%stack) : (memref<3xi8>) -> () // prints: 0
  memref.dealloc %heap : memref<3xi8>
  %letter = arith.constant 65 : i32
  %written = call @putchar(%letter) : (i32) -> i32
  vector.print punctuation <newline> // prints: A
  %minus = arith.constant -8 : i64
  %0 = call @labs(%minus) : (i64) -> i64 // prints: 8
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c50 = arith.constant 50 : index
  %m = memref.alloc(%c3)[%c2, %c50] : memref<?xi64, strided<[?], offset: ?>>
  // prints: 2
  // prints: 50
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
      : memref<?xi64, strided<[?], offset: ?>> -> memref<i64>, index, index, index
  memref.store %0, %m[%c2] : memref<?xi64, strided<[?], offset: ?>>
  %last = memref.reinterpret_cast %base to offset: [102], sizes: [], strides: [] : memref<i64> to memref<i64, strided<[], offset: 102>>
  %1 = memref.load %last[] : memref<i64, strided<[], offset: 102>> // prints: 8
  memref.dealloc %base : memref<i64>
  return %0, %offset, %stride, %1 : i64, index, index, i64
}
