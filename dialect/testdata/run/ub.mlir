// Poison may be computed with, passed, stored and passed over.
// expect: 7 : i32
func.func @pick(%c: i1, %x: i32, %m: memref<i32>, %f: () -> ()) -> i32 {
  %seven = arith.constant 7 : i32
  %sum = arith.addi %x, %seven : i32
  %r = arith.select %c, %seven, %sum : i32
  return %r : i32
}
func.func @main() -> i32 {
  %true = arith.constant true
  %p = ub.poison : i32
  %m = ub.poison : memref<i32>
  %f = ub.poison : () -> ()
  %slot = memref.alloca() : memref<i32>
  memref.store %p, %slot[] : memref<i32>
  %q = memref.load %slot[] : memref<i32>
  %r = call @pick(%true, %q, %m, %f) : (i1, i32, memref<i32>, () -> ()) -> i32
  return %r : i32
}
// -----
// The folder takes poison for no number.
// fold-keeps: ub.poison arith.addi scf.if
func.func @main() {
  %p = ub.poison : i1
  %true = arith.constant true
  %c = arith.addi %p, %true : i1
  scf.if %c { // fault: poison decides a branch
    vector.print %true : i1
  }
  return
}
// -----
func.func @main() -> i200 {
  %p = ub.poison : i200
  return %p : i200 // fault: poison as a result
}
// -----
func.func @main() -> i32 {
  %m = ub.poison : memref<i32>
  %x = memref.load %m[] : memref<i32> // fault: poison used as a memref
  return %x : i32
}
// -----
func.func @main() {
  %f = ub.poison : () -> ()
  call_indirect %f() : () -> () // fault: poison is called
  return
}
// -----
// args: 1
// fuel: 4 steps, 1 branches, 0 iterations
func.func @main(%n: index) -> index {
  %zero = arith.constant 0 : index
  %c = arith.cmpi eq, %n, %zero : index
  cf.cond_br %c, ^fine, ^never
^fine:
  return %n : index
^never:
  ub.unreachable // fault: unreachable
}
// -----
func.func @main() -> i32 {
  %x = scf.execute_region -> i32 {
    ub.unreachable // fault: unreachable
  }
  return %x : i32
}
