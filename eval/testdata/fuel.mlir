// Three constants, the loop, ten times an addition and a yield, and the return. Seven values.
// gives: 45 : i32
// spends: {Steps:25 Branches:0 Iterations:10 Depth:1 Memory:56}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = arith.constant 10 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> i32 : i32 {
    %next = arith.addi %sum, %i : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// The condition is tested once more than the body runs.
// gives: 3 : i32
// spends: {Steps:19 Branches:4 Iterations:3 Depth:1 Memory:64}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = arith.constant 3 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// An op that expands to many still costs one step, and makes no choice.
// gives: -3 : i32
// spends: {Steps:4 Branches:0 Iterations:0 Depth:1 Memory:24}
func.func @main() -> i32 {
  %a = arith.constant -5 : i32
  %b = arith.constant 2 : i32
  %q = arith.floordivsi %a, %b : i32
  return %q : i32
}

// -----

// Each allocation and the copy cost 10 more for their 640 bytes. Freed memory is used again.
// gives: true
// spends: {Steps:48 Branches:0 Iterations:0 Depth:1 Memory:1312}
func.func @main() -> i1 {
  %a = memref.alloc() : memref<160xi32>
  %b = memref.alloc() : memref<160xi32>
  memref.copy %a, %b : memref<160xi32> to memref<160xi32>
  memref.dealloc %a : memref<160xi32>
  %c = memref.alloca() : memref<80xf64>
  memref.dealloc %b : memref<160xi32>
  %done = arith.constant true
  return %done : i1
}

// -----

// A loop's stack buffer lasts for one iteration, and a function's for one call.
// gives: true
// memory: 2100
func.func @scratch() {
  %m = memref.alloca() : memref<1000xi8>
  return
}
func.func @main() -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 50 : index
  scf.for %i = %c0 to %n step %c1 {
    %m = memref.alloca() : memref<1000xi8>
    func.call @scratch() : () -> ()
  }
  %done = arith.constant true
  return %done : i1
}

// -----

// Frames count as memory: 16 bytes each here.
// memory: 800
// spends: {Steps:50 Branches:0 Iterations:0 Depth:50 Memory:800}
func.func @main() -> (i8, i8) {
  %r:2 = call @main() : () -> (i8, i8) // fault: memory-quota --max-memory
  // note: calls left out here: 37
  return %r#0, %r#1 : i8, i8
}

// -----

// Even empty stack buffers cannot pile up without bound.
// memory: 1000
func.func @main() {
  cf.br ^again
^again:
  %m = memref.alloca() : memref<0xi8> // fault: memory-quota
  cf.br ^again
}

// -----

func.func @main() {
  %n = arith.constant 4611686018427387904 : index
  %m = memref.alloc(%n, %n) : memref<?x?xi32> // fault: memory-quota
  return
}

// -----

// Wide arithmetic is charged before it is done.
func.func @main() -> i1 {
  %small = arith.constant -1 : i8
  %x = arith.extsi %small : i8 to i16000000
  %y = arith.muli %x, %x : i16000000 // fault: step-quota --max-steps
  %r = arith.trunci %y : i16000000 to i1
  return %r : i1
}

// -----

// Nor can memrefs that are held in memory, although their descriptors would fit.
// memory: 10000000
func.func @main() {
  %a = memref.alloc() : memref<200000xmemref<i8>>
  memref.dealloc %a : memref<200000xmemref<i8>>
  %b = memref.alloc() : memref<200000xmemref<i8>>
  %c = memref.alloc() : memref<100000xmemref<i8>> // fault: memory-quota
  // note: that allows 262144 memrefs in memory, and this needs 300000
  return
}

// -----

// Nor can those in frames.
// memory: 10000000
func.func @deeper(%a: memref<i8>, %b: memref<i8>, %c: memref<i8>, %d: memref<i8>) {
  call @deeper(%a, %b, %c, %d) : (memref<i8>, memref<i8>, memref<i8>, memref<i8>) -> () // fault: memory-quota
  // note: objects in frames
  return
}
func.func @main() {
  %m = memref.alloc() : memref<i8>
  call @deeper(%m, %m, %m, %m) : (memref<i8>, memref<i8>, memref<i8>, memref<i8>) -> ()
  return
}
