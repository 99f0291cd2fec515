// Variables and statics hold arrays, buffers and functions too.
!buf = !own.array<i32>
data.static "private" @table : !buf
data.static "private" @operation : (i32) -> i32

func.func private @double(%n: i32) -> i32 {
  %twice = arith.addi %n, %n : i32
  return %twice : i32
}

// expect: 3 14 7
func.func @main() -> (index, i32, i32) {
  %zero = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %v = data.var : !data.var<!buf>
  %none = own.alloc %zero : !buf
  data.set %none, %v : !data.var<!buf>
  affine.for %size = 1 to 4 {
    %larger = own.alloc %size : !buf
    data.set %larger, %v : !data.var<!buf>
    %m = own.borrow_mut %v : !data.var<!buf>
    own.store %seven, %m[%zero] : !own.mut<!buf>
  }
  %last = data.take %v : !data.var<!buf>
  data.static_set %last, @table : !buf
  %double = constant @double : (i32) -> i32
  data.static_set %double, @operation : (i32) -> i32

  %table = data.static_get @table : !own.ref<!buf>
  %length = own.length %table : !own.ref<!buf>
  %first = own.load %table[%zero] : !own.ref<!buf>
  %operation = data.static_get @operation : (i32) -> i32
  %result = call_indirect %operation(%first) : (i32) -> i32

  %buffer = memref.alloca() : memref<i32>
  %view = data.var : !data.var<memref<i32>>
  data.set %buffer, %view : !data.var<memref<i32>>
  memref.store %first, %buffer[] : memref<i32>
  %same = data.get %view : !data.var<memref<i32>>
  %stored = memref.load %same[] : memref<i32>
  return %length, %result, %stored : index, i32, i32
}
