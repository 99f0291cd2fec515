// Poison keeps its origin through memory, a copy and calls.
func.func @pass(%x: i8) -> i8 {
  return %x : i8
}
func.func @main() {
  %x = arith.constant 100 : i8
  %bad = arith.addi %x, %x overflow<nsw> : i8 // note: arith.addi
  %a = memref.alloca() : memref<i8>
  %b = memref.alloca() : memref<i8>
  memref.store %bad, %a[] : memref<i8>
  memref.copy %a, %b : memref<i8> to memref<i8>
  %y = memref.load %b[] : memref<i8>
  %z = call @pass(%y) : (i8) -> i8
  vector.print %z : i8 // fault: poison is printed
  return
}

// -----

// Poison that waits in a caller, while a loop runs on instructions in the callee.
func.func @busy() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100000 : index
  scf.for %i = %c0 to %n step %c1 {
  }
  return
}
func.func @main() -> i8 {
  %x = arith.constant 9 : i8
  %bad = arith.shli %x, %x : i8
  call @busy() : () -> ()
  call @busy() : () -> ()
  %q = arith.divui %x, %bad : i8 // fault: poison is the divisor
  return %q : i8
}

// -----

// A loop may start from poison that it never looks at, and memory may be written over poison.
// gives: 4 : i8, 9 : i8
func.func @main() -> (i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c5 = arith.constant 5 : i8
  %x = arith.constant 9 : i8
  %bad = arith.shli %x, %x : i8
  %last = scf.for %i = %c0 to %c5 step %c1 iter_args(%previous = %bad) -> i8 : i8 {
    scf.yield %i : i8
  }
  %m = memref.alloca() : memref<i8>
  memref.store %bad, %m[] : memref<i8>
  memref.store %x, %m[] : memref<i8>
  %y = memref.load %m[] : memref<i8>
  return %last, %y : i8, i8
}

// -----

func.func @main() {
  %x = arith.constant true
  %bad = arith.shli %x, %x : i1
  %a = memref.alloca() : memref<i8>
  %m = arith.select %bad, %a, %a : memref<i8>
  %y = memref.load %m[] : memref<i8> // fault: poison is used as a memref
  return
}

// -----

func.func @main() {
  %x = arith.constant 64 : index
  %bad = arith.shli %x, %x : index
  %m = memref.alloc(%bad) : memref<?xi8> // fault: poison is a size
  return
}

// -----

func.func @main() -> f32 {
  %x = arith.constant 3.0e38 : f32
  %bad = arith.addf %x, %x fastmath<ninf> : f32
  return %bad : f32 // fault: poison leaves the evaluation
}

// -----

// Arithmetic gives the positive quiet NaN.
// gives: 0x7FF8000000000000 : f64, 0x7FC00000 : f32
func.func @main() -> (f64, f32) {
  %zero = arith.constant 0.0 : f64
  %odd = arith.constant 0xFFC00123 : f32
  %a = arith.divf %zero, %zero : f64
  %b = arith.addf %odd, %odd : f32
  return %a, %b : f64, f32
}

// -----

// A product is rounded before it is added: fused, this would not be zero.
// gives: 0.000000e+00 : f64
func.func @main() -> f64 {
  %tenth = arith.constant 0.1 : f64
  %ten = arith.constant 10.0 : f64
  %minus = arith.constant -1.0 : f64
  %one = arith.mulf %tenth, %ten : f64
  %r = arith.addf %one, %minus : f64
  return %r : f64
}

// -----

// Poison from before a loop is still there when the loop comes round to use it.
func.func @main() -> i8 {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %x = arith.constant 9 : i8
  %bad = arith.shli %x, %x : i8
  %r = scf.for %i = %c0 to %x step %c1 iter_args(%previous = %c0) -> i8 : i8 {
    %first = arith.cmpi eq, %i, %c0 : i8
    %picked = arith.select %first, %c1, %bad : i8
    scf.yield %picked : i8
  }
  return %r : i8 // fault: poison
}

// -----

// Both results of an op see an operand that could have been fused into the first.
// gives: 44 : i8, true
func.func @main() -> (i8, i1) {
  %x = arith.constant 10 : i8
  %y = arith.constant 200 : i8
  %square = arith.muli %x, %x : i8
  %sum, %carry = arith.addui_extended %square, %y : i8, i1
  return %sum, %carry : i8, i1
}

// -----

// An undefined memref may be cast and asked about. Only the use of the answer faults.
func.func @main() {
  %c0 = arith.constant 0 : index
  %box = memref.alloca() : memref<memref<?xi8>>
  %m = memref.load %box[] : memref<memref<?xi8>> // note: it was read here
  %any = memref.cast %m : memref<?xi8> to memref<*xi8>
  %rank = memref.rank %any : memref<*xi8>
  %address = memref.extract_aligned_pointer_as_index %any : memref<*xi8> -> index
  %turned = memref.transpose %m (i) -> (i) : memref<?xi8> to memref<?xi8>
  %n = memref.dim %turned, %c0 : memref<?xi8>
  %other = memref.alloca(%n) : memref<?xi8> // fault: uninitialized is a size
  return
}

// -----

// However much poison a buffer holds, what was never written is told apart from it.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 9000 : index
  %x = arith.constant 64 : i64
  %bad = arith.shli %x, %x : i64
  %m = memref.alloc() : memref<9001xi64>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %bad, %m[%i] : memref<9001xi64>
  }
  %copy = memref.alloc() : memref<9001xi64>
  memref.copy %m, %copy : memref<9001xi64> to memref<9001xi64>
  %last = memref.load %copy[%n] : memref<9001xi64>
  return %last : i64 // fault: uninitialized
}

// -----

// And poison stays poison, though unwritten values were stored after it.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %late = arith.constant 8999 : index
  %n = arith.constant 9000 : index
  %x = arith.constant 64 : i64
  %bad = arith.shli %x, %x : i64
  %m = memref.alloc() : memref<9001xi64>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %bad, %m[%i] : memref<9001xi64>
  }
  %unwritten = memref.load %m[%n] : memref<9001xi64>
  memref.store %unwritten, %m[%n] : memref<9001xi64>
  %y = memref.load %m[%late] : memref<9001xi64>
  return %y : i64 // fault: poison
}
