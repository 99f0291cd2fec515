// A table may be a view: with gaps, with an offset, transposed, repeating or empty.
// gives: 6 : i24 7 : i24 5 : i24 2 : i24 0 : index
memref.global "private" constant @all : memref<2x4xi24> = dense<[[1, 2, 3, 4], [5, 6, 7, 8]]>
func.func @main() -> (i24, i24, i24, i24, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %all = memref.get_global @all : memref<2x4xi24>
  %t:5 = comptime.eval -> (
      memref<2xi24, strided<[4], offset: 1>>, memref<?x2xi24, strided<[?, 1], offset: ?>>, memref<4x2xi24, strided<[1, 4]>>,
      memref<2x2xi24, strided<[0, 1]>>, memref<?xi24, strided<[4], offset: 1>>) {
    %column = memref.subview %all[0, 1] [2, 1] [1, 1] : memref<2x4xi24> to memref<2xi24, strided<[4], offset: 1>>
    %middle = memref.subview %all[0, 1] [2, 2] [1, 1] : memref<2x4xi24> to memref<2x2xi24, strided<[4, 1], offset: 1>>
    %loose = memref.cast %middle : memref<2x2xi24, strided<[4, 1], offset: 1>> to memref<?x2xi24, strided<[?, 1], offset: ?>>
    %turned = memref.transpose %all (i, j) -> (j, i) : memref<2x4xi24> to memref<4x2xi24, strided<[1, 4]>>
    %twice = memref.reinterpret_cast %all to offset: [0], sizes: [2, 2], strides: [0, 1] : memref<2x4xi24> to memref<2x2xi24, strided<[0, 1]>>
    %none = memref.subview %column[0] [%c0] [1] : memref<2xi24, strided<[4], offset: 1>> to memref<?xi24, strided<[4], offset: 1>>
    comptime.yield %column, %loose, %turned, %twice, %none :
      memref<2xi24, strided<[4], offset: 1>>, memref<?x2xi24, strided<[?, 1], offset: ?>>, memref<4x2xi24, strided<[1, 4]>>,
      memref<2x2xi24, strided<[0, 1]>>, memref<?xi24, strided<[4], offset: 1>>
  }
  %a = memref.load %t#0[%c1] : memref<2xi24, strided<[4], offset: 1>>
  %b = memref.load %t#1[%c1, %c1] : memref<?x2xi24, strided<[?, 1], offset: ?>>
  %c = memref.load %t#2[%c0, %c1] : memref<4x2xi24, strided<[1, 4]>>
  %d = memref.load %t#3[%c1, %c1] : memref<2x2xi24, strided<[0, 1]>>
  %n = memref.dim %t#4, %c0 : memref<?xi24, strided<[4], offset: 1>>
  return %a, %b, %c, %d, %n : i24, i24, i24, i24, index
}

// -----

// A table in other memory is refused where it is made.
%table = comptime.eval -> (memref<4xi32, "device">) {
  %m = memref.alloc() : memref<4xi32, "device"> // error: device-location
  comptime.yield %m : memref<4xi32, "device">
}

// -----

// No global may be written or freed, constant or not.
memref.global "private" constant @fixed : memref<i32> = dense<1>
memref.global "private" @counter : memref<i32> = dense<1>
func.func @main() {
  %two = arith.constant 2 : i32
  %fixed = memref.get_global @fixed : memref<i32>
  %counter = memref.get_global @counter : memref<i32>
  comptime.eval {
    memref.store %two, %fixed[] : memref<i32> // error: effect-violation @fixed
    comptime.yield
  }
  comptime.eval {
    memref.dealloc %fixed : memref<i32> // error: effect-violation free
    comptime.yield
  }
  comptime.eval {
    memref.dealloc %counter : memref<i32> // error: effect-violation free
    comptime.yield
  }
  return
}
