// Every mistake is reported once, where it is made.
func.func @ops(%c: i1, %m: memref<4xi32>, %w: memref<i128>, %i: index, %x: i128) -> i32 {
  %0 = "other.op"() : () -> i32 // error: unsupported-op its dialect is unknown
  %v = arith.constant dense<1> : vector<[4]xi32> // error: unsupported-op length of a scalable vector
  %sum = arith.addi %v, %v : vector<[4]xi32>
  vector.print %sum : vector<[4]xi32>
  %1 = builtin.unrealized_conversion_cast %0 : i32 to f32 // error: unsupported-op no translation
  vector.print %1 : f32
  %2 = arith.bitcast %m : memref<4xi32> to memref<4xf32> // error: unsupported-op memref<4xf32>
  %3 = memref.atomic_rmw addi %x, %w[] : (i128, memref<i128>) -> i128 // error: unsupported-op too wide
  %4 = memref.alloc() : memref<4xi32, affine_map<(i) -> (i mod 2)>> // error: unsupported-op has no form
  %5 = memref.alloc()[%i] : memref<4xi32, affine_map<(i)[s] -> (i + s)>> // error: unsupported-op with symbols
  %6 = memref.generic_atomic_rmw %m[%i] : memref<4xi32> {
  ^bb0(%old: i32):
    %r = scf.if %c -> i32 { // error: unsupported-op no control flow
      scf.yield %old : i32
    } else {
      scf.yield %0 : i32
    }
    memref.atomic_yield %r : i32
  }
  %7 = memref.generic_atomic_rmw %m[%i, %i] : memref<4xi32> { // error: unsupported-op 2 indices
  ^bb0(%old: i32):
    memref.atomic_yield %old : i32
  }
  cf.cond_br %c, ^join(%v, %0 : vector<[4]xi32>, i32), ^join(%sum, %6 : vector<[4]xi32>, i32)
^join(%lanes: vector<[4]xi32>, %r: i32):
  %8 = arith.constant 0 : i9000000 // error: unsupported-op i9000000 has no form
  return %r : i32
}

func.func @signature(%t: tuple<i8>, %x: i32) -> i32 { // error: unsupported-op tuple<i8> has no form
  "other.op"(%t) : (tuple<i8>) -> () // error: unsupported-op other.op
  return %x : i32
}

func.func private @unused(tuple<i8>)
func.func private @used() -> tuple<f32>
func.func @caller() {
  %0 = call @used() : () -> tuple<f32> // error: unsupported-op tuple<f32> has no form
  %1 = func.constant @unused : (tuple<i8>) -> () // error: unsupported-op has no form
  return
}

func.func @outer() { return }
module @inner {
  func.func private @outer() // error: unsupported-op declared in a nested module
}
%stray = arith.constant 1 : i32 // error: unsupported-op only functions and globals

memref.global @missing : memref<2xi32> = dense_resource<absent> // error: unsupported-op does not hold its resource
memref.global @spaced : memref<2xi32, strided<[2]>> = dense<1> // error: unsupported-op contiguous
memref.global @vast : memref<9999999999x9999999999xi32> = uninitialized // error: unsupported-op larger than memory
memref.global @full : memref<9999999999xi8> = dense<1> // error: unsupported-op not zero

func.func @f() attributes {llvm.emit_c_interface} { return }
func.func @_mlir_ciface_f() { return } // error: redefinition C interface of @f

// -----

// entry: main
func.func @main(%x: i32) { return } // error: invalid-entry takes arguments

// -----

// entry: main
func.func @main() -> memref<i32> { // error: invalid-entry returns memref<i32>
  %m = memref.alloc() : memref<i32>
  return %m : memref<i32>
}

// -----

// entry: main
func.func private @main() // error: invalid-entry no body
