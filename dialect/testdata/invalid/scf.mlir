func.func @choices(%c: i1, %n: index) {
  scf.if %c -> i1 { // error: invalid-op no else region
    scf.yield %c : i1
  }
  scf.if %c -> i1 { // error: type-mismatch passes on nothing, but its results are (i1)
    scf.yield %c : i1
  } else {
  }
  scf.index_switch %n // error: invalid-op two cases for 2
  case 2 { scf.yield }
  case 1 { scf.yield }
  case 2 { scf.yield }
  default {}
  scf.index_switch %n // error: type-mismatch passes on (i1)
  case 1 { scf.yield %c : i1 }
  default {}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({scf.yield}) : (index) -> () // error: invalid-op a region for each case
  scf.execute_region {} // error: invalid-op is empty
  scf.execute_region -> i1 { // error: type-mismatch passes on (index)
    cf.br ^next
  ^next:
    scf.yield %n : index
  }
  return
}
// -----
func.func @for(%n: index, %a: i32) {
  "scf.for"(%n, %a, %n) ({^a(%i: index): scf.yield}) : (index, i32, index) -> () // error: type-mismatch like operand 0
  "scf.for"(%n, %n, %n, %a) ({^a(%i: index): scf.yield}) : (index, index, index, i32) -> () // error: type-mismatch starts with (i32)
  "scf.for"(%n, %n, %n) ({^a(%i: i32): scf.yield}) : (index, index, index) -> () // error: type-mismatch takes (i32)
  "scf.for"(%n, %n, %n) ({scf.yield}) : (index, index, index) -> () // error: type-mismatch takes nothing
  scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 { // error: type-mismatch passes on (index)
    scf.yield %i : index
  }
  return
}
// -----
func.func @carried_without_type(%n: index) {
  scf.for %i = %n to %n step %n iter_args(%x = %n, %y = %n) -> index { // error: syntax a type for each
  }
  return
}
// -----
func.func @while(%c: i1) {
  "scf.while"(%c) ({scf.condition(%c)}, {scf.yield}) : (i1) -> () // error: type-mismatch starts with (i1)
  scf.while : () -> i1 { scf.condition(%c) } do { scf.yield } // error: type-mismatch its results are (i1)
  scf.while : () -> i1 { scf.condition(%c) %c : i1 } do { scf.yield } // error: type-mismatch second region takes nothing
  scf.while : () -> () { scf.condition(%c) } do { scf.yield %c : i1 } // error: type-mismatch first region takes nothing
  scf.while : () -> () { scf.yield } do { scf.yield } // error: terminator must end in scf.condition
  return
}
// -----
func.func @parallel(%n: index, %f: f32) {
  %zero = arith.constant 0 : index
  scf.parallel () = () to () step () {} // error: invalid-op no dimension
  scf.parallel (%i) = (%n) to (%n) step (%zero) {} // error: invalid-op must be positive
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {} // error: type-mismatch passes on nothing
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
    scf.reduce(%f : f32) // error: invalid-op a region for each operand
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
    scf.reduce(%n : index) { // error: type-mismatch combines (index)
    ^a(%x: index, %y: index):
      scf.reduce.return %x : index
    }
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
    scf.reduce(%f : f32) { // error: type-mismatch two of f32
    ^a(%x: f32):
      scf.reduce.return %x : f32
    }
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
    scf.reduce(%f : f32) {
    ^a(%x: f32, %y: f32):
      scf.reduce.return %n : index // error: type-mismatch gives index
    }
  }
  return
}
// -----
func.func @bound_count(%n: index) {
  scf.parallel (%i) = (%n) to (%n, %n) step (%n) {} // error: syntax has length 2, but needs 1
  return
}
// -----
func.func @forall(%n: index) {
  scf.forall (%i, %j) in (1, 2) {} {mapping = [#gpu.thread<x>]} // error: invalid-attribute processors: 1, dimensions: 2
  scf.forall (%i) in (1) {} {mapping = [#gpu.block<x>, #gpu.block<y>]} // error: invalid-attribute processors: 2, dimensions: 1
  scf.forall (%i) in (1) {} {mapping = [#gpu.mask<3>]} // error: invalid-attribute processors: 0
  scf.forall (%i) in (1) {} {mapping = [#gpu.warp<x>, #gpu.mask<3>, #gpu.mask<1>]} // error: invalid-attribute 2 masks
  scf.forall (%i) in (1) {} {mapping = [#gpu.address_space<global>]} // error: invalid-attribute device
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64>, staticUpperBound = array<i64: 4>, staticStep = array<i64>}> ({scf.forall.in_parallel {}}) : () -> () // error: invalid-op as many of each
  scf.forall (%i) in (1) {} {mapping = [1]} // error: invalid-attribute device
  scf.forall (%i) in (1) {
    scf.forall.in_parallel { // error: invalid-op holds vector.print
      vector.print %i : index
    }
  }
  "scf.forall"(%n) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({ // error: invalid-op "staticUpperBound"
  ^a(%i: index):
    scf.forall.in_parallel {}
  }) : (index) -> ()
  return
}
// -----
func.func @too_early(%n: index) {
  %twice = arith.addi %i, %i : index
  scf.for %i = %n to %n step %n { // error: dominance is used ahead
  }
  return
}
// -----
func.func @leaves(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    func.return // error: terminator cannot end a region of scf.for
  }
  scf.while : () -> () { // error: terminator must end in scf.condition
    %not = arith.xori %c, %c : i1
  } do {
    scf.yield
  }
  return
}
// -----
func.func @blames_the_initial_value(%n: i32, %go: i1) {
  scf.while (%carried = %n) : (i64) -> () { // error: type-mismatch %n has type i32
    %twice = arith.addi %carried, %carried : i32
    scf.condition(%go)
  } do {
    scf.yield
  }
  return
}
