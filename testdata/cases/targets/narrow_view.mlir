// Four bytes hold an index, and a stride may be negative.
// flags: --target i686-linux-gnu
// expect: 7 -1
func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %back = arith.constant -1 : index
  %seven = arith.constant 7 : index
  %bytes = memref.alloca() : memref<8xi8>
  %indices = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xindex>
  %words = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xi32>
  memref.store %seven, %indices[%c1] : memref<2xindex>
  %reversed = memref.reinterpret_cast %words to offset: [1], sizes: [2], strides: [%back] : memref<2xi32> to memref<2xi32, strided<[?], offset: 1>>
  %x = memref.load %reversed[%c0] : memref<2xi32, strided<[?], offset: 1>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %reversed : memref<2xi32, strided<[?], offset: 1>> -> memref<i32>, index, index, index
  %y = arith.index_cast %stride : index to i32
  return %x, %y : i32, i32
}
