// An address is the same on every run, and an element costs a step.
func.func private @printMemrefI32(memref<*xi32>)
memref.global @g : memref<2x2xi32> = dense<[[1, 2], [3, -4]]>
func.func @main() {
  %m = memref.get_global @g : memref<2x2xi32>
  %u = memref.cast %m : memref<2x2xi32> to memref<*xi32>
  call @printMemrefI32(%u) : (memref<*xi32>) -> ()
  return
}
// gives: Unranked, Memref, base@, =, 0x1000, rank, =, 2, offset, =, 0, sizes, =, [2,, 2], strides, =, [2,, 1], data, =, [[1,, 2],, [3,, -4]]
// spends: {Steps:8 Branches:0 Iterations:0 Depth:1 Memory:32}
// -----
// An empty dimension has no element to read.
func.func private @printMemref2dF32(memref<2x0xf32>) attributes {llvm.emit_c_interface}
func.func @main() {
  %m = memref.alloca() : memref<2x0xf32>
  %f = constant @printMemref2dF32 : (memref<2x0xf32>) -> ()
  call_indirect %f(%m) : (memref<2x0xf32>) -> ()
  return
}
// gives: Memref, base@, =, 0x1000, rank, =, 2, offset, =, 0, sizes, =, [2,, 0], strides, =, [0,, 1], data, =, [[],, []]
// -----
func.func private @printMemref1dF32(memref<2xf32>)
func.func @main() {
  %m = memref.alloca() : memref<2xf32>
  call @printMemref1dF32(%m) : (memref<2xf32>) -> () // fault: uninitialized is printed
  return
}
// -----
func.func private @printMemref1dF32(memref<2xf32>)
func.func @main() {
  %m = memref.alloc() : memref<2xf32>
  memref.dealloc %m : memref<2xf32>
  call @printMemref1dF32(%m) : (memref<2xf32>) -> () // fault: use-after-free
  return
}
// -----
// Strides of zero make much output from little memory, which is paid for first.
func.func private @printMemref1dF32(memref<1000000000000xf32, strided<[0]>>)
memref.global @g : memref<f32> = dense<1.0>
func.func @main() {
  %m = memref.get_global @g : memref<f32>
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [1000000000000], strides: [0] : memref<f32> to memref<1000000000000xf32, strided<[0]>>
  call @printMemref1dF32(%v) : (memref<1000000000000xf32, strided<[0]>>) -> () // fault: step-quota
  return
}
// -----
func.func private @printString(index)
memref.global @g : memref<2xi8> = dense<65>
func.func @main() {
  %m = memref.get_global @g : memref<2xi8>
  %p = memref.extract_aligned_pointer_as_index %m : memref<2xi8> -> index
  call @printString(%p) : (index) -> () // fault: out-of-bounds no zero byte
  return
}
// -----
func.func private @printString(i64)
func.func @main() {
  %p = arith.constant 4096 : i64
  call @printString(%p) : (i64) -> () // fault: out-of-bounds no live memory
  return
}
// -----
func.func private @printI64(i32)
func.func @main() {
  %x = arith.constant 1 : i32
  call @printI64(%x) : (i32) -> () // fault: unknown-effect
  return
}
