// The table is computed by go generate, and only its entries are embedded.
// fold-removes: comptime.eval affine.for
func.func @square(%i: index) -> i32 {
  %table = comptime.eval -> (memref<16xi32>) {
    %entries = memref.alloc() : memref<16xi32>
    affine.for %n = 0 to 16 {
      %narrow = arith.index_cast %n : index to i32
      %square = arith.muli %narrow, %narrow : i32
      affine.store %square, %entries[%n] : memref<16xi32>
    }
    comptime.yield %entries : memref<16xi32>
  }
  %entry = memref.load %table[%i] : memref<16xi32>
  return %entry : i32
}
