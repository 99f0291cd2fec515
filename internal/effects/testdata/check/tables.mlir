func.func @fill(%m: memref<4xi32>, %i: index, %x: i32) {
  memref.store %x, %m[%i] : memref<4xi32> // error: effect-violation writes to a table
  return
}
func.func @table() -> memref<4xi32> {
  %t = comptime.eval -> (memref<4xi32>) {
    %m = memref.alloc() : memref<4xi32>
    comptime.yield %m : memref<4xi32>
  }
  return %t : memref<4xi32>
}
func.func private @copy_of(memref<4xi32>) -> memref<4xi32> attributes {assay.effects = ["read", "write", "alloc"]}
func.func @f(%i: index, %x: i32, %c: i1) {
  %t = call @table() : () -> memref<4xi32>
  %view = memref.cast %t : memref<4xi32> to memref<?xi32>
  memref.store %x, %view[%i] : memref<?xi32> // error: effect-violation writes to a table
  memref.store %x, %view[%i] : memref<?xi32> // error: effect-violation writes to a table
  memref.dealloc %t : memref<4xi32> // error: effect-violation frees a table
  call @fill(%t, %i, %x) : (memref<4xi32>, index, i32) -> ()
  call @fill(%t, %i, %x) : (memref<4xi32>, index, i32) -> ()
  comptime.eval {
    memref.store %x, %t[%i] : memref<4xi32> // error: effect-violation writes to a table
    comptime.yield
  }

  %own = memref.alloca() : memref<4xi32>
  %either = arith.select %c, %t, %own : memref<4xi32>
  memref.copy %either, %own : memref<4xi32> to memref<4xi32>
  memref.prefetch %t[%i], read, locality<3>, data : memref<4xi32>
  %copy = call @copy_of(%t) : (memref<4xi32>) -> memref<4xi32>
  memref.store %x, %copy[%i] : memref<4xi32>

  %box = memref.alloca() : memref<memref<4xi32>>
  memref.store %t, %box[] : memref<memref<4xi32>>
  %back = memref.load %box[] : memref<memref<4xi32>>
  memref.store %x, %back[%i] : memref<4xi32> // error: effect-violation writes to a table
  return
}
// -----
// That some function of the same type frees its argument proves nothing.
func.func private @frees(%m: memref<i32>) {
  memref.dealloc %m : memref<i32>
  return
}
func.func private @looks(%m: memref<i32>) {
  return
}
func.func private @apply(%f: (memref<i32>) -> (), %m: memref<i32>) {
  call_indirect %f(%m) : (memref<i32>) -> ()
  return
}
func.func @f() {
  %t = comptime.eval -> (memref<i32>) {
    %m = memref.alloc() : memref<i32>
    comptime.yield %m : memref<i32>
  }
  %frees = constant @frees : (memref<i32>) -> ()
  %looks = constant @looks : (memref<i32>) -> ()
  call @apply(%looks, %t) : ((memref<i32>) -> (), memref<i32>) -> ()
  return
}
