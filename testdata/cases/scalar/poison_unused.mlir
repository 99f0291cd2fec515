// Poison may be returned and stored, and a block that is never reached may say so.
// expect: 3
func.func @give() -> (memref<*xf32>, f8E5M2, memref<?xi8>) {
  %m = ub.poison : memref<*xf32>
  %x = ub.poison : f8E5M2
  %y = arith.addf %x, %x : f8E5M2
  %ranked = ub.poison : memref<?xi8>
  return %m, %y, %ranked : memref<*xf32>, f8E5M2, memref<?xi8>
}
func.func @check(%n: i32) -> i32 {
  cf.switch %n : i32, [default: ^never, 3: ^fine]
^never:
  ub.unreachable
^fine:
  return %n : i32
}
func.func @main() -> i32 {
  %three = arith.constant 3 : i32
  %m, %x, %ranked = call @give() : () -> (memref<*xf32>, f8E5M2, memref<?xi8>)
  %slot = memref.alloca() : memref<f8E5M2>
  memref.store %x, %slot[] : memref<f8E5M2>
  %n = call @check(%three) : (i32) -> i32
  return %n : i32
}
