// The variable makes the loop a graph of blocks, whose last branch takes the value only if it goes round again.
// expect: 11
memref.global "private" @ended : memref<i32> = dense<0>
!counted = !data.struct<"Counted", worth: i32, destructor @end>
func.func private @end(%worth: i32) {
  %ended = memref.get_global @ended : memref<i32>
  %old = memref.load %ended[] : memref<i32>
  %new = arith.addi %old, %worth : i32
  memref.store %new, %ended[] : memref<i32>
  return
}
func.func @f(%takes: i1) {
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %v = data.var : !data.var<i32>
  %first = data.pack(%one) : !counted
  %last = affine.for %i = 0 to 2 iter_args(%previous = %first) -> !counted {
    data.set %one, %v : !data.var<i32>
    %next = data.pack(%five) : !counted
    affine.yield %next : !counted
  }
  scf.if %takes {
    own.drop %last : !counted
  }
  return
}
func.func @main() -> i32 {
  %no = arith.constant false
  call @f(%no) : (i1) -> ()
  %ended = memref.get_global @ended : memref<i32>
  %n = memref.load %ended[] : memref<i32>
  return %n : i32
}
