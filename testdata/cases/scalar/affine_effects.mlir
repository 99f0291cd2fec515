// Memory that stays in a function is no effect of it, but the caller's memory that a loop carries is.
func.func @local() -> i32 attributes {assay.effects = []} {
  %m = memref.alloca() : memref<4xi32>
  %x = arith.constant 1 : i32
  %same = affine.for %i = 0 to 4 iter_args(%view = %m) -> memref<4xi32> {
    affine.store %x, %view[%i] : memref<4xi32>
    affine.yield %view : memref<4xi32>
  }
  %v = affine.load %same[2] : memref<4xi32>
  return %v : i32
}

func.func @shared(%theirs: memref<4xi32>, %x: i32) attributes {assay.effects = []} {
  %m = memref.alloca() : memref<4xi32>
  %last = affine.for %i = 0 to 4 iter_args(%view = %m) -> memref<4xi32> {
    affine.store %x, %view[%i] : memref<4xi32> // error: effect-violation
    affine.yield %theirs : memref<4xi32>
  }
  return
}
