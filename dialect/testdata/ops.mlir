// Uses of the ops that the op reference finds in no other test, and cannot make up.
func.func @carry(%x: i32) -> (i32, i1) {
  %sum, %carry = arith.addui_extended %x, %x : i32, i1
  return %sum, %carry : i32, i1
}
func.func @descriptor(%m: memref<4xf32>) -> (index, index) {
  %address = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index, index, index
  return %address, %size : index, index
}
func.func @indices(%x: index) -> (index, i1, i1) {
  %one = index.constant 1
  %yes = index.bool.constant true
  %same = index.cmp eq(%x, %one)
  return %one, %yes, %same : index, i1, i1
}
func.func @power(%x: f32, %n: i32) -> f32 {
  %y = math.fpowi %x, %n : f32, i32
  return %y : f32
}
func.func @length(%r: !own.ref<!own.array<i32>>) -> index {
  %n = own.length %r : !own.ref<!own.array<i32>>
  return %n : index
}
// -----
func.func @checks() {
  %yes = arith.constant true
  comptime.assert %yes, "holds"
  comptime.eval {
    %no = arith.constant false
    scf.if %no {
      comptime.warning "never"
      comptime.error "never"
    }
    comptime.yield
  }
  return
}
// -----
func.func @maybe(%n: index, %owned: i1) {
  %a = own.alloc %n : !own.array<i32>
  own.drop_if_owned %a : !own.array<i32>
  return
}
