func.func @roles(%m: memref<?xf32>, %n: index, %k: i32, %p: i1, %tag: memref<1xi32>) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %square = arith.muli %i, %i : index
    %a = affine.load %m[%square] : memref<?xf32> // error: invalid-op operand 1 of affine.load is used as a dimension
    affine.store %a, %m[symbol(%i)] : memref<?xf32> // error: invalid-op varies with an affine loop
    %b = affine.apply affine_map<()[s0] -> (s0)>()[%i] // error: invalid-op varies with an affine loop
    %c = affine.apply affine_map<(d0) -> (d0)>(%square)
    affine.prefetch %m[%c], read, locality<0>, data : memref<?xf32> // error: invalid-op used as a dimension
    affine.dma_wait %tag[%c], %n : memref<1xi32> // error: invalid-op used as a dimension
    %least = affine.min affine_map<(d0) -> (d0, 3)>(%i)
    affine.parallel (%j) = (0) to (%least) {} // error: invalid-op used as a dimension
    %cast = arith.index_cast %k : i32 to index
    affine.for %j = 0 to %cast {} // error: invalid-op not known to be fixed
    %quotient = arith.divsi %n, %n : index
    affine.if affine_set<()[s0] : (s0 >= 0)>()[%quotient] {} // error: invalid-op not known to be fixed
    %new = memref.alloc(%i) : memref<?xf32>
    %size = memref.dim %new, %zero : memref<?xf32>
    affine.for %j = 0 to %size {} // error: invalid-op not known to be fixed
    %r = affine.for %j = 0 to %n step 2 iter_args(%carried = %n) -> index {
      %d = affine.load %m[%carried] : memref<?xf32> // error: invalid-op used as a dimension
      affine.yield %j : index
    }
  }
  scf.for %i = %n to %n step %n {
    %a = affine.load %m[%i] : memref<?xf32> // error: invalid-op used as a dimension
  }
  return
}
// -----
// Values that feed each other are no symbols.
func.func @cycle(%m: memref<?xf32>) {
  "my.graph"() ({
    %a = arith.addi %b, %b : index
    %b = arith.addi %a, %a : index
    %x = affine.load %m[%a] : memref<?xf32> // error: invalid-op used as a dimension
  }) : () -> ()
  return
}
// -----
func.func @counts(%m: memref<?xf32>, %n: index, %x: f32, %k: i32) {
  %a = affine.apply affine_map<(d0) -> (d0, d0)>(%n) // error: invalid-op has 2 results
  %b = affine.min affine_map<(d0) -> ()>(%n) // error: invalid-op has no result
  %c = affine.max affine_map<(d0) -> (d0)>(%n, %n) // error: invalid-op which takes 1
  %d = affine.load %m[%n, 0] : memref<?xf32> // error: invalid-op the number of indices
  %e = affine.vector_load %m[0] : memref<?xf32>, vector<4xi32> // error: type-mismatch the elements of
  "affine.store"(%k, %m) <{map = affine_map<() -> (0)>}> : (i32, memref<?xf32>) -> () // error: type-mismatch the elements of
  %f:3 = affine.delinearize_index %n into (4) : index, index, index // error: invalid-op 3 indices and 1 sizes
  %g:2 = affine.delinearize_index %n into (0) : index, index // error: invalid-op must be positive
  %h = affine.linearize_index [%n] by (2, 3) : index // error: invalid-op 1 indices and 2 sizes
  affine.dma_start %m[0], %m[0], %m[0], %n, %n : memref<?xf32>, memref<?xf32>, memref<?xf32> // error: invalid-op 2 operands after its tag
  affine.dma_wait %x[], %n : f32 // error: invalid-op needs a ranked memref
  "affine.dma_wait"(%m, %n) : (memref<?xf32>, index) -> () // error: invalid-attribute "tag_map"
  return
}
// -----
func.func @regions(%n: index, %x: f32, %k: i32) {
  affine.for %i = affine_map<() -> ()>() to 4 {} // error: invalid-op has no result
  %a = affine.for %i = 0 to 4 iter_args(%b = %x) -> f32 {
    affine.yield %k : i32 // error: type-mismatch passes on (i32)
  }
  %c = affine.if affine_set<() : ()>() -> f32 { // error: invalid-op no else region
    affine.yield %x : f32
  }
  affine.parallel (%i, %j) = (0) to (4, 4) {} // error: invalid-op as many of each
  affine.parallel (%i) = (max()) to (4) {} // error: invalid-op no result for dimension 0
  %d = affine.parallel (%i) = (0) to (4) -> f32 { // error: invalid-op a reduction for each result
    affine.yield %x : f32
  }
  %e = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> i32 { // error: type-mismatch a signed integer
    affine.yield %k : i32
  }
  affine.yield // error: invalid-op belongs directly in
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to affine_map<(d0) -> (d0, 4)>(%n) {} // error: syntax needs 'min'
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 4 step -1 {} // error: syntax must be a positive integer
  return
}
// -----
func.func @f(%n: index) {
  affine.if affine_set<(d0) : (d0 >= 0)>()[%n] {} // error: syntax takes 1 and 0
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  %a = affine.load %m[%n * %n] : memref<?xf32> // error: invalid-attribute not affine
  return
}
// -----
func.func @f(%m: memref<?x?xf32>, %n: index) {
  %p:2 = affine.delinearize_index %n into (4) : index, index
  %a = affine.load %m[%p#0, %p#1] : memref<?x?xf32> // error: syntax a name of its own
  return
}
// -----
func.func @f(%n: index) {
  affine.parallel (%i) = (0) to (4) step (%n) {} // error: syntax must be an integer
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {} {step = 2 : index} // error: syntax already gives that
  return
}
