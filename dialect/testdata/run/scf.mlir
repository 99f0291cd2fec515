// expect: 20 : i32
// fuel: 6 steps, 1 branches, 0 iterations
// fold-removes: scf.if
func.func @main() -> i32 {
  %no = arith.constant false
  %unused, %r = scf.if %no -> (i1, i32) {
    %a = arith.constant 10 : i32
    scf.yield %no, %a : i1, i32
  } else {
    %b = arith.constant 10 : i32
    %c = arith.addi %b, %b : i32
    scf.yield %no, %c : i1, i32
  }
  return %r : i32
}
// -----
// Cases differ only above their low 32 bits.
// expect: 2 : index
// fuel: 5 steps, 1 branches, 0 iterations
// fold-removes: scf.index_switch
func.func @main() -> index {
  %n = arith.constant 4294967297 : index
  %r = scf.index_switch %n -> index
  case 1 {
    scf.yield %n : index
  }
  case 4294967297 {
    %two = arith.constant 2 : index
    scf.yield %two : index
  }
  default {
    scf.yield %n : index
  }
  return %r : index
}
// -----
// The loop swaps its values, and returns both old and new ones.
// expect: 3 : i32, 2 : i32, 1 : i32
// fuel: 20 steps, 4 branches, 3 iterations
func.func @main() -> (i32, i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %r:3 = scf.while (%i = %c0, %a = %c1, %b = %c2) : (i32, i32, i32) -> (i32, i32, i32) {
    %more = arith.cmpi slt, %i, %c3 : i32
    scf.condition(%more) %i, %a, %b : i32, i32, i32
  } do {
  ^body(%j: i32, %x: i32, %y: i32):
    %next = arith.addi %j, %c1 : i32
    scf.yield %next, %y, %x : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}
// -----
// expect: 5 : i32
// fuel: 8 steps, 1 branches, 0 iterations
// fold-removes: scf.execute_region
func.func @main() -> i32 {
  %yes = arith.constant true
  %r = scf.execute_region -> i32 {
    cf.cond_br %yes, ^left, ^right
  ^left:
    %a = arith.constant 5 : i32
    scf.yield %a : i32
  ^right:
    %b = arith.constant 6 : i32
    scf.yield %b : i32
  }
  scf.execute_region { scf.yield }
  return %r : i32
}
// -----
// Two reductions, one of which shows that the points are visited in order.
// expect: 6 : index, 12012 : index
// fuel: 43 steps, 0 branches, 6 iterations
func.func @main() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %r:2 = scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c3) step (%c1, %c1) init (%c0, %c0) -> (index, index) {
    scf.reduce(%c1, %j : index, index) {
    ^count(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }, {
    ^digits(%a: index, %b: index):
      %shifted = arith.muli %a, %c10 : index
      %sum = arith.addi %shifted, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %r#0, %r#1 : index, index
}
// -----
// An empty inner dimension ends the loop at once, however long the outer one is.
// args: 0
// fuel: 2 steps, 0 branches, 0 iterations
func.func @main(%none: index) {
  scf.forall (%i, %j, %k) in (9223372036854775807, 9223372036854775807, %none) {
    vector.print %i : index
  }
  return
}
// -----
// args: 3
// prints: 1 0 1 2 2 0 2 2 3
// fuel: 17 steps, 0 branches, 5 iterations
func.func @main(%n: index) {
  scf.forall (%i, %j) = (1, 0) to (%n, %n) step (1, 2) {
    vector.print %i : index
    vector.print %j : index
  }
  scf.forall () in () {
    vector.print %n : index
  }
  return
}
// -----
// A bad step is harmless in a loop that never runs.
// args: 0
func.func @main(%zero: index) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %zero step %zero {
  }
  scf.for %i = %zero to %one step %zero { // fault: invalid-step
  }
  return
}
// -----
// args: -1
func.func @main(%step: index) {
  scf.forall (%i, %j) = (0, 0) to (2, 2) step (1, %step) { // fault: invalid-step
  }
  return
}
// -----
// Each iteration frees its stack, even what a nested scf.if put there.
// args: 1
func.func @main(%one: index) {
  %zero = arith.constant 0 : index
  %yes = arith.constant true
  %outer = memref.alloca() : memref<index>
  %m = scf.for %i = %zero to %one step %one iter_args(%old = %outer) -> memref<index> {
    %new = scf.if %yes -> memref<index> {
      %inner = memref.alloca() : memref<index>
      scf.yield %inner : memref<index>
    } else {
      scf.yield %old : memref<index>
    }
    scf.yield %new : memref<index>
  }
  memref.store %one, %outer[] : memref<index>
  memref.store %one, %m[] : memref<index> // fault: use-after-free
  return
}
