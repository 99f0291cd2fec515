// A memref and a pointer see the same bytes, and either may free them.
// expect: 5 6
func.func @main() -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %five = arith.constant 5 : i32
  %six = arith.constant 6 : i32
  %m = memref.alloc() {alignment = 128} : memref<2xi32>
  memref.store %five, %m[%c1] : memref<2xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<2xi32> -> memref<i32>, index, index, index
  %allocated, %aligned = mem.from_memref %base : memref<i32>
  %x = mem.load %aligned[4] : i32
  mem.store %six, %aligned : i32
  %again = mem.to_memref %allocated, %aligned : memref<i32>
  %y = memref.load %again[] : memref<i32>
  memref.dealloc %again : memref<i32>
  return %x, %y : i32, i32
}
