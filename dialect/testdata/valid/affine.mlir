module {
  func.func @maps(%n: index, %i: index) {
    %a = affine.apply affine_map<(d0)[s0] -> ((d0 + s0) floordiv 4 - d0 mod 3)>(%i)[%n] {my.flag}
    %b = affine.apply affine_map<() -> (-7)>()
    %c = affine.min affine_map<(d0)[s0] -> (d0 ceildiv s0, 8)>(%a)[%b]
    %d = affine.max affine_map<()[s0] -> (s0, 0)>()[%c]
    %e = affine.linearize_index disjoint [%a, %b, %c] by (2, %n, 5) {my.flag} : index
    %f = affine.linearize_index [%a, %b] by (%n) : index
    %g:3 = affine.delinearize_index %e into (%n, 5) {my.flag} : index, index, index
    %h = affine.delinearize_index %f into () : index
    return
  }
  func.func @loops(%n: index, %x: f32, %k: si8) {
    affine.for %i = -4 to %n step 3 {
      affine.for %j = max affine_map<(d0) -> (d0, 0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%i)[%n] {
      } {my.flag}
      %r:2 = affine.for %j = affine_map<(d0) -> (d0)>(%i) to 9 iter_args(%a = %x, %b = %n) -> (f32, index) {
        affine.yield %a, %j : f32, index
      }
      affine.parallel (%u, %v) = (%i, max(%i - 2, symbol(%n))) to (min(%i + 4, symbol(%n)), %i * 2) step (2, 1) {
        affine.yield {my.flag}
      } {my.flag}
    }
    affine.parallel () = () to () {
    }
    %s:3 = affine.parallel (%u) = (0) to (symbol(%n)) reduce ("addf", "maxs", "assign") -> (f32, si8, index) {
      affine.yield %x, %k, %u : f32, si8, index
    }
    return
  }
  func.func @choices(%n: index) {
    affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>(%n)[%n] {
    } else {
    } {my.flag}
    %r = affine.if affine_set<() : (0 == 0)>() -> index {
      affine.yield %n : index
    } else {
      affine.yield %n : index
    }
    return
  }
  func.func @accesses(%m: memref<?x?xf32>, %cell: memref<f32>, %tag: memref<1xi32>, %n: index, %i: index) {
    %a = affine.load %m[%i * 2 - symbol(%n), (%i + 1) mod 4] {my.flag} : memref<?x?xf32>
    affine.store %a, %cell[] : memref<f32>
    %v = affine.vector_load %m[0, %i * symbol(%n)] : memref<?x?xf32>, vector<2x4xf32>
    affine.vector_store %v, %m[%i, %i] : memref<?x?xf32>, vector<2x4xf32>
    affine.prefetch %m[%i, %n + 5], write, locality<2>, instr {my.flag} : memref<?x?xf32>
    affine.dma_start %m[%i, symbol(%n)], %m[%n, 0], %tag[0], %n : memref<?x?xf32>, memref<?x?xf32>, memref<1xi32>
    affine.dma_start %cell[], %m[%i, %i], %tag[%i], %n, %i, %n : memref<f32>, memref<?x?xf32>, memref<1xi32>
    affine.dma_wait %tag[%i], %n : memref<1xi32>
    return
  }
  func.func @unspellable(%m: memref<?x?xf32>, %n: index, %i: index) {
    %p:2 = affine.delinearize_index %i into (4) : index, index
    %swapped = "affine.load"(%m, %n, %i) <{map = affine_map<(d0, d1) -> (d1, d0)>}> : (memref<?x?xf32>, index, index) -> f32
    %unused = "affine.load"(%m, %n) <{map = affine_map<(d0) -> (0, 0)>}> : (memref<?x?xf32>, index) -> f32
    %twice = "affine.load"(%m, %n, %n) <{map = affine_map<(d0, d1) -> (d0, d1)>}> : (memref<?x?xf32>, index, index) -> f32
    %both = "affine.load"(%m, %n, %n) <{map = affine_map<(d0)[s0] -> (d0, s0)>}> : (memref<?x?xf32>, index, index) -> f32
    %pack = "affine.load"(%m, %p#0, %p#1) <{map = affine_map<(d0, d1) -> (d0, d1)>}> : (memref<?x?xf32>, index, index) -> f32
    %once = affine.load %m[%p#1, 0] : memref<?x?xf32>
    return
  }
  func.func @symbols(%m: memref<?xf32>, %n: index) {
    affine.for %i = 0 to 4 {
      %two = arith.constant 2 : index
      %zero = arith.constant 0 : index
      %half = arith.divsi %n, %two : index
      %least = affine.min affine_map<(d0) -> (d0, 3)>(%half)
      %size = memref.dim %m, %i : memref<?xf32>
      %new = memref.alloc(%least) : memref<?xf32>
      %cast = memref.cast %new : memref<?xf32> to memref<?xf32, strided<[?]>>
      %made = memref.dim %cast, %zero : memref<?xf32, strided<[?]>>
      %total = affine.for %j = %size to %made iter_args(%sum = %n) -> (index) {
        affine.yield %j : index
      }
      %p:2 = affine.delinearize_index %i into (%total) : index, index
      %a = affine.load %m[%p#1 + symbol(%total)] : memref<?xf32>
      %other = arith.muli %i, %i : index
      %any = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%other]
    }
    return
  }
}
