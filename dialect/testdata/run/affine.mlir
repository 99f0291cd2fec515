// A map costs one step, however long it is.
// args: -7 3
// expect: -3 : index, -2 : index, 2 : index, -2 : index, -1 : index, 1 : index
// fuel: 7 steps, 0 branches, 0 iterations
func.func @main(%x: index, %n: index) -> (index, index, index, index, index, index) {
  %a = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%x)[%n]
  %b = affine.apply affine_map<(d0)[s0] -> (d0 ceildiv s0)>(%x)[%n]
  %c = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%x)[%n]
  %d = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%x)
  %e = affine.apply affine_map<(d0) -> (d0 ceildiv 4)>(%x)
  %f = affine.apply affine_map<(d0) -> (d0 mod 4)>(%x)
  return %a, %b, %c, %d, %e, %f : index, index, index, index, index, index
}
// -----
// args: 0
func.func @main(%n: index) -> index {
  %a = affine.apply affine_map<()[s0] -> (5 mod s0)>()[%n] // fault: division-by-zero
  return %a : index
}
// -----
// fold-keeps: affine.apply
func.func @main() -> index {
  %n = arith.constant -2 : index
  %a = affine.apply affine_map<()[s0] -> (7 ceildiv s0)>()[%n] // fault: negative-divisor the divisor is -2
  return %a : index
}
// -----
// args: 5
// expect: 18 : index
// fuel: 9 steps, 0 branches, 3 iterations
func.func @main(%n: index) -> index {
  %zero = arith.constant 0 : index
  %sum = affine.for %i = max affine_map<(d0) -> (d0 - 2, 1)>(%n) to min affine_map<()[s0] -> (s0 * 2, 12)>()[%n] step 3 iter_args(%s = %zero) -> index {
    %next = arith.addi %s, %i : index
    affine.yield %next : index
  }
  return %sum : index
}
// -----
// The counter does not wrap.
// prints: 9223372036854775805
// fold-removes: affine.for
func.func @main() {
  affine.for %i = 9223372036854775805 to 9223372036854775807 step 5 {
    vector.print %i : index
  }
  affine.for %i = 3 to 3 step 0 {
    vector.print %i : index
  }
  return
}
// -----
func.func @main() {
  affine.for %i = 0 to 1 step 0 { // fault: invalid-step
  }
  return
}
// -----
// prints: 2 4
// fuel: 17 steps, 5 branches, 5 iterations
func.func @main() {
  %unused = arith.constant 0 : index
  affine.for %i = 0 to 5 {
    affine.if affine_set<(d0) : (d0 mod 2 == 0, d0 - 1 >= 0)>(%i) {
      vector.print %i : index
    }
  }
  return
}
// -----
// The grid runs in order, and only its points are iterations.
// args: 3
// prints: 0 2 11 21
// expect: 34 : i64, 0 : i64, 21 : index
// fuel: 18 steps, 0 branches, 4 iterations
func.func @main(%n: index) -> (i64, i64, index) {
  %r:3 = affine.parallel (%i, %j) = (0, 0) to (2, min(symbol(%n), 9)) step (1, 2) reduce ("addi", "muli", "assign") -> (i64, i64, index) {
    %v = affine.apply affine_map<(d0, d1) -> (d0 * 11 + d1 + ((d0 + d1) floordiv 3) * 8)>(%i, %j)
    vector.print %v : index
    %w = arith.index_cast %v : index to i64
    affine.yield %w, %w, %v : i64, i64, index
  }
  return %r#0, %r#1, %r#2 : i64, i64, index
}
// -----
// An empty grid gives the identities.
// expect: 0.000000e+00 : f32, 1.000000e+00 : f32, 0xFF800000 : f32, 0x7F800000 : f32, -1 : i8, 0 : i8, 1 : i8
// fold-removes: affine.parallel
func.func @main() -> (f32, f32, f32, f32, i8, i8, i8) {
  %x = arith.constant 5.0 : f32
  %k = arith.constant 5 : i8
  %r:7 = affine.parallel (%i, %j) = (0, 4) to (100, 4) reduce ("addf", "mulf", "maximumf", "minimumf", "andi", "ori", "muli") -> (f32, f32, f32, f32, i8, i8, i8) {
    affine.yield %x, %x, %x, %x, %k, %k, %k : f32, f32, f32, f32, i8, i8, i8
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6 : f32, f32, f32, f32, i8, i8, i8
}
// -----
// prints: 7
// fuel: 5 steps, 0 branches, 1 iterations
// fold-removes: affine.parallel
func.func @main() {
  %seven = arith.constant 7 : index
  affine.parallel () = () to () {
    vector.print %seven : index
  }
  return
}
// -----
// args: -1 5
// expect: -1 : index, 4 : index, 2 : index, -1 : index
func.func @main(%x: index, %n: index) -> (index, index, index, index) {
  %p:3 = affine.delinearize_index %x into (%n, 3) : index, index, index
  %back = affine.linearize_index [%p#0, %p#1, %p#2] by (9, %n, 3) : index
  return %p#0, %p#1, %p#2, %back : index, index, index, index
}
// -----
// args: -4
func.func @main(%n: index) -> index {
  %p:2 = affine.delinearize_index %n into (%n, 3) : index, index // fault: negative-divisor
  return %p#1 : index
}
// -----
// args: 4294967296
func.func @main(%n: index) -> index {
  %place = affine.linearize_index [%n, %n] by (%n) : index
  return %place : index // fault: poison
}
// -----
// args: 3
func.func @main(%i: index) {
  %m = memref.alloca() : memref<4x4xindex>
  affine.prefetch %m[%i * 9, 0], write, locality<3>, data : memref<4x4xindex>
  affine.store %i, %m[%i, %i + 1] : memref<4x4xindex> // fault: out-of-bounds
  return
}
// -----
func.func @main() {
  %m = memref.alloca() : memref<4xf32>
  %v = affine.vector_load %m[0] : memref<4xf32>, vector<5xf32> // fault: out-of-bounds
  return
}
// -----
func.func @main() {
  %m = memref.alloca() : memref<4xf32>
  %n = arith.constant 4 : index
  affine.dma_wait %m[0], %n : memref<4xf32> // fault: unsupported-op affine.dma_wait
  return
}
// -----
func.func @main() {
  %m = memref.alloca() : memref<8xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>> // fault: unsupported-op
  return
}
// -----
// Constants, applies and casts go into the access.
// args: 1
// expect: 5 : index
// fold-removes: affine.apply memref.cast
// fold-keeps: [%i*2+3]
func.func @main(%i: index) -> index {
  %two = arith.constant 2 : index
  %five = arith.constant 5 : index
  %m = memref.alloca() : memref<8xindex>
  affine.for %j = 0 to 8 {
    affine.store %j, %m[%j] : memref<8xindex>
  }
  %any = memref.cast %m : memref<8xindex> to memref<?xindex>
  %a = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%two]
  %b = affine.apply affine_map<(d0) -> (d0 + 1)>(%a)
  %v = affine.load %any[%b + symbol(%two)] : memref<?xindex>
  return %v : index
}
// -----
// To compose these would suppose that the product does not wrap.
// args: 4611686018427387905
// expect: 1 : index
func.func @main(%x: index) -> index {
  %a = affine.apply affine_map<(d0) -> (d0 * 4)>(%x)
  %b = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%a)
  return %b : index
}
// -----
// args: 9
// expect: 4 : index, 9 : index, 4 : index
// fold-keeps: (d0)->(4,d0)
// fold-removes: affine.max affine.linearize_index affine.if
func.func @main(%x: index) -> (index, index, index) {
  %four = arith.constant 4 : index
  %least = affine.min affine_map<(d0, d1, d2) -> (7, d0, d1, d2)>(%x, %x, %four)
  %most = affine.max affine_map<(d0, d1) -> (d0, d1)>(%x, %x)
  %same = affine.linearize_index [%most] by (100) : index
  %r = affine.if affine_set<(d0, d1) : (d0 >= 0, d1 - 5 >= 0)>(%x, %four) -> index {
    affine.yield %x : index
  } else {
    affine.yield %four : index
  }
  return %least, %same, %r : index, index, index
}
// -----
// args: 3
// prints: 3 3 3
// fold-removes: iter_args ->index
func.func @main(%n: index) {
  %r:2 = affine.for %i = 0 to %n iter_args(%fixed = %n, %unread = %n) -> (index, index) {
    %s = affine.if affine_set<(d0) : (d0 - 9 >= 0)>(%i) -> index {
      affine.yield %i : index
    } else {
      vector.print %fixed : index
      affine.yield %n : index
    }
    affine.yield %fixed, %i : index, index
  }
  return
}
// -----
// Folding turns what was no dimension into one, which an affine.apply may not take as a symbol.
// prints: 0 1 0
// fold-removes: affine.apply
func.func @main() {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 3 {
    %same = arith.addi %i, %zero : index
    %odd = affine.apply affine_map<()[s0] -> (s0 mod 2)>()[%same]
    vector.print %odd : index
  }
  return
}
// -----
// MLIR takes the result of a pure loop for a symbol, even where it is the counter of the loop around.
// prints: 0 0 1
// fold-keeps: scf.for
func.func @main() {
  %zero = arith.constant 0 : index
  %m = memref.alloca() : memref<4xindex>
  affine.for %i = 1 to 3 {
    %end = affine.for %once = 0 to 1 iter_args(%unread = %zero) -> index {
      affine.yield %i : index
    }
    affine.for %j = 0 to %end {
      affine.store %j, %m[%j] : memref<4xindex>
      %v = affine.load %m[%j] : memref<4xindex>
      vector.print %v : index
    }
  }
  return
}
// -----
// args: 3
// prints: 0 1 2
// expect: 0.000000e+00 : f32, 8 : i8
// fold-keeps: reduce("muli")
// fold-removes: "addf"
func.func @main(%n: index) -> (f32, i8) {
  %x = arith.constant -0.0 : f32
  %two = arith.constant 2 : i8
  %sum = affine.parallel (%i) = (4) to (6) step (2) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  %unused, %power = affine.parallel (%i) = (0) to (symbol(%n)) reduce ("addf", "muli") -> (f32, i8) {
    vector.print %i : index
    affine.yield %x, %two : f32, i8
  }
  return %sum, %power : f32, i8
}
// -----
// Reductions of integers that have a signedness.
// args: 2
// expect: 1 : index, -2 : index, 255 : index, 0 : index, 2 : index
func.func @main(%n: index) -> (index, index, index, index, index) {
  %r:5 = affine.parallel (%i) = (-2) to (symbol(%n)) reduce ("maxs", "mins", "maxu", "minu", "addi") -> (si8, si8, ui8, ui8, ui2) {
    %s = index.casts %i : index to si8
    %u = index.casts %i : index to ui8
    %small = index.casts %i : index to ui2
    affine.yield %s, %s, %u, %u, %small : si8, si8, ui8, ui8, ui2
  }
  %a = index.casts %r#0 : si8 to index
  %b = index.casts %r#1 : si8 to index
  %c = index.castu %r#2 : ui8 to index
  %d = index.castu %r#3 : ui8 to index
  %e = index.castu %r#4 : ui2 to index
  return %a, %b, %c, %d, %e : index, index, index, index, index
}
// -----
// args: -2
// expect: -128 : index, 127 : index, 0 : index, 255 : index, 0 : index
func.func @main(%n: index) -> (index, index, index, index, index) {
  %r:5 = affine.parallel (%i) = (-2) to (symbol(%n)) reduce ("maxs", "mins", "maxu", "minu", "addi") -> (si8, si8, ui8, ui8, ui2) {
    %s = index.casts %i : index to si8
    %u = index.casts %i : index to ui8
    %small = index.casts %i : index to ui2
    affine.yield %s, %s, %u, %u, %small : si8, si8, ui8, ui8, ui2
  }
  %a = index.casts %r#0 : si8 to index
  %b = index.casts %r#1 : si8 to index
  %c = index.castu %r#2 : ui8 to index
  %d = index.castu %r#3 : ui8 to index
  %e = index.castu %r#4 : ui2 to index
  return %a, %b, %c, %d, %e : index, index, index, index, index
}
// -----
// args: 0
// fold-removes: affine.parallel
// expect: -2 : index, -2 : index, 254 : index, 254 : index, 2 : index
func.func @main(%n: index) -> (index, index, index, index, index) {
  %r:5 = affine.parallel (%i) = (-2) to (-1) reduce ("maxs", "mins", "maxu", "minu", "addi") -> (si8, si8, ui8, ui8, ui2) {
    %s = index.casts %i : index to si8
    %u = index.casts %i : index to ui8
    %small = index.casts %i : index to ui2
    affine.yield %s, %s, %u, %u, %small : si8, si8, ui8, ui8, ui2
  }
  %a = index.casts %r#0 : si8 to index
  %b = index.casts %r#1 : si8 to index
  %c = index.castu %r#2 : ui8 to index
  %d = index.castu %r#3 : ui8 to index
  %e = index.castu %r#4 : ui2 to index
  return %a, %b, %c, %d, %e : index, index, index, index, index
}
