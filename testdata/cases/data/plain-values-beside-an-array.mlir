// Ops of own on plain values are not taken for ops on the function's array.
// expect: 3 4 2 7
func.func private @length(%r: !own.ref<!own.array<i64>>) -> index {
  %n = own.length %r : !own.ref<!own.array<i64>>
  return %n : index
}

// Inference takes the box away, and leaves a copy and a drop of the number.
func.func private @unboxed(%size: index) -> i32 {
  %n = arith.constant 7 : i32
  %box = dyn.box %n : i32
  own.drop %box : !dyn.any
  %array = own.alloc %size : !own.array<i64>
  return %n : i32
}

func.func @main() -> (i32, i32, index, i32) {
  %size = arith.constant 2 : index
  %array = own.alloc %size : !own.array<i64>

  %three = arith.constant 3 : i32
  %copy = own.copy %three : i32
  %moved = own.move %copy : i32
  own.keep_alive %moved : i32
  own.drop %three : i32
  own.drop_if_owned %copy : i32

  %c0 = arith.constant 0 : index
  %four = arith.constant 4 : i32
  %cell = memref.alloca() : memref<1xi32>
  memref.store %four, %cell[%c0] : memref<1xi32>
  own.drop %cell : memref<1xi32>
  %kept = memref.load %cell[%c0] : memref<1xi32>

  %f = func.constant @length : (!own.ref<!own.array<i64>>) -> index
  %g = own.copy %f : (!own.ref<!own.array<i64>>) -> index
  %r = own.borrow %array : !own.array<i64>
  %length = func.call_indirect %g(%r) : (!own.ref<!own.array<i64>>) -> index

  %seven = func.call @unboxed(%size) : (index) -> i32
  return %moved, %kept, %length, %seven : i32, i32, index, i32
}
