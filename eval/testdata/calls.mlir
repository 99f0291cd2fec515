// The trace has the arguments as they were passed, although the loop has counted one down.
func.func @count_down(%from: i32, %m: memref<?xf32>, %x: f64) -> i32 {
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%from : i32)
^loop(%n: i32):
  %q = arith.divsi %c1, %n : i32 // fault: division-by-zero
  %next = arith.subi %n, %c1 : i32
  cf.br ^loop(%next : i32)
}
func.func @outer(%flag: i1) -> i32 {
  %c3 = arith.constant 3 : i32
  %n = arith.constant 5 : index
  %x = arith.constant 0.5 : f64
  %m = memref.alloc(%n) : memref<?xf32>
  %r = call @count_down(%c3, %m, %x) : (i32, memref<?xf32>, f64) -> i32 // note: called from @outer as @count_down(3, memref<5xf32>, 0.5)
  return %r : i32
}
func.func @main() -> i32 {
  %yes = arith.constant true
  %r = call @outer(%yes) : (i1) -> i32 // note: called from @main as @outer(true)
  return %r : i32
}

// -----

// Function values, and objects passed both ways, often enough for the instructions to do it.
// gives: 33 : i32, @double
func.func @double(%m: memref<i32>) -> (i32, memref<i32>) {
  %x = memref.load %m[] : memref<i32>
  %r = arith.addi %x, %x : i32
  return %r, %m : i32, memref<i32>
}
func.func @decrement(%m: memref<i32>) -> (i32, memref<i32>) {
  %c1 = arith.constant 1 : i32
  %x = memref.load %m[] : memref<i32>
  %r = arith.subi %x, %c1 : i32
  return %r, %m : i32, memref<i32>
}
memref.global "private" @cell : memref<i32> = dense<2>
!step = (memref<i32>) -> (i32, memref<i32>)
func.func @main() -> (i32, !step) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = arith.constant 10 : i32
  %double = func.constant @double : !step
  %decrement = func.constant @decrement : !step
  %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%last = %c0, %f = %double, %g = %decrement) -> (i32, !step, !step) : i32 {
    %m = memref.get_global @cell : memref<i32>
    %x, %same = func.call_indirect %f(%m) : !step
    memref.store %x, %same[] : memref<i32>
    scf.yield %x, %g, %f : i32, !step, !step
  }
  return %r#0, %r#1 : i32, !step
}

// -----

func.func private @outside() // note: declared here
func.func @main() {
  call @outside() : () -> () // fault: unknown-effect
  return
}

// -----

// What cannot be evaluated matters only once it is reached.
func.func @main() {
  %no = arith.constant false
  scf.if %no {
    "other.skipped"() : () -> ()
  }
  "other.reached"() : () -> () // fault: unsupported-op other.reached
  return
}

// -----

func.func @main() {
  %v = arith.constant dense<1> : vector<[2]xi8> // fault: unsupported-op length of a scalable vector
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c1 step %c0 { // fault: invalid-step is 0
  }
  return
}

// -----

// gives: 1, -1, 255, 18446744073709551615, 0.5, -170141183460469231731687303715884105728, text
func.func @main() {
  %yes = arith.constant true
  %byte = arith.constant -1 : i8
  %wider = arith.extui %byte : i8 to i9
  %index = arith.constant -1 : index
  %half = arith.constant 0.5 : bf16
  %wide = arith.constant -170141183460469231731687303715884105728 : i128
  vector.print %yes : i1
  vector.print %byte : i8
  vector.print %wider : i9
  vector.print %index : index
  vector.print %half : bf16
  vector.print %wide : i128
  vector.print str "text"
  return
}
