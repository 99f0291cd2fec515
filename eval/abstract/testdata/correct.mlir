// None of these draws a warning.
func.func @freed_once(%m: memref<i32>, %p: i1) {
  %true = arith.constant true
  %not = arith.xori %p, %true : i1
  scf.if %p {
    memref.dealloc %m : memref<i32>
  }
  scf.if %not {
    %v = memref.load %m[] : memref<i32>
    memref.dealloc %m : memref<i32>
  }
  return
}

func.func @fresh_each_trip(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %first = memref.alloc() : memref<i32>
  %second = scf.for %i = %c0 to %n step %c1 iter_args(%old = %first) -> memref<i32> {
    %new = memref.alloc() : memref<i32>
    memref.copy %old, %new : memref<i32> to memref<i32>
    memref.dealloc %old : memref<i32>
    scf.yield %new : memref<i32>
  }
  %last = scf.for %i = %c0 to %c9 step %c1 iter_args(%old = %second) -> memref<i32> {
    memref.dealloc %old : memref<i32>
    %new = memref.alloc() : memref<i32>
    scf.yield %new : memref<i32>
  }
  memref.dealloc %last : memref<i32>
  return
}

func.func @at_most_one_trip(%m: memref<i32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.dealloc %m : memref<i32>
  }
  return
}

// -----
func.func @guards_that_never_pass(%x: i32, %y: i32) {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %square = arith.muli %x, %x : i32
  %never = arith.cmpi eq, %square, %two : i32
  scf.if %never {
    %q = arith.divsi %x, %zero : i32
  }
  %less = arith.cmpi slt, %x, %y : i32
  %more = arith.cmpi sgt, %x, %y : i32
  scf.if %less {
    scf.if %more {
      %q = arith.divsi %x, %zero : i32
    }
  }
  %both = arith.andi %less, %more : i1
  cf.cond_br %both, ^fault, ^next
^fault:
  %q = arith.divsi %x, %zero : i32
  cf.br ^next
^next:
  cf.cond_br %less, ^done, ^rest
^rest:
  %again = arith.cmpi sgt, %y, %x : i32
  cf.cond_br %again, ^other, ^done
^other:
  %r = arith.divsi %x, %zero : i32
  cf.br ^done
^done:
  return
}

func.func @every_case_is_named(%x: i2, %v: i32) {
  %zero = arith.constant 0 : i32
  cf.switch %x : i2, [default: ^fault, 1: ^done, -2: ^done, 0: ^done, -1: ^done]
^fault:
  %q = arith.divsi %v, %zero : i32
  cf.br ^done
^done:
  return
}

// -----
func.func @last_trip_is_guarded(%m: memref<8xi32>, %flags: memref<9xi1>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c1 {
    %wanted = memref.load %flags[%i] : memref<9xi1>
    scf.if %wanted {
      memref.store %v, %m[%i] : memref<8xi32>
    }
  }
  scf.for %i = %c0 to %c9 step %c3 {
    memref.store %v, %m[%i] : memref<8xi32>
  }
  scf.for %i = %c9 to %c9 step %c1 {
    memref.store %v, %m[%c9] : memref<8xi32>
  }
  return
}

// -----
// The module's own calls keep clear of both faults.
func.func private @broken() -> i32 {
  %zero = arith.constant 0 : i32
  %q = arith.divsi %zero, %zero : i32
  return %q : i32
}

func.func @guarded(%p: i1) {
  scf.if %p {
    %zero = arith.constant 0 : i32
    %q = arith.remsi %zero, %zero : i32
    %r = func.call @broken() : () -> i32
  }
  return
}

func.func @main() {
  %false = arith.constant false
  func.call @guarded(%false) : (i1) -> ()
  return
}

// -----
memref.global @divisor : memref<i32> = dense<0>

// Another function may have set the global.
func.func @later() -> i32 {
  %global = memref.get_global @divisor : memref<i32>
  %d = memref.load %global[] : memref<i32>
  %q = arith.divsi %d, %d : i32
  return %q : i32
}

func.func private @same(%m: memref<i32>) -> memref<i32> {
  return %m : memref<i32>
}

func.func @lends_its_stack(%v: i32) {
  %m = memref.alloca() : memref<i32>
  %back = func.call @same(%m) : (memref<i32>) -> memref<i32>
  memref.store %v, %back[] : memref<i32>
  return
}

// -----

// Stack memory is lent through other memory while it lasts.
func.func private @use()

func.func @lent(%slot: memref<memref<i32>>) {
  %a = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<memref<i32>>
  func.call @use() : () -> ()
  return
}

func.func @read_back(%slot: memref<memref<i32>>, %v: i32) {
  %a = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<memref<i32>>
  %b = memref.load %slot[] : memref<memref<i32>>
  memref.store %v, %b[] : memref<i32>
  return
}

func.func @replaced(%slot: memref<memref<i32>>, %other: memref<i32>) {
  %a = memref.alloca() : memref<i32>
  %local = memref.alloca() : memref<memref<i32>>
  memref.store %a, %slot[] : memref<memref<i32>>
  memref.store %other, %slot[] : memref<memref<i32>>
  memref.store %a, %local[] : memref<memref<i32>>
  return
}

// Each trip frees the buffer of the one before.
func.func @swapped(%n: index, %c: i1) {
  %first = memref.alloc() : memref<i32>
  %last = affine.for %i = 0 to %n iter_args(%old = %first) -> memref<i32> {
    %new = memref.alloc() : memref<i32>
    memref.copy %old, %new : memref<i32> to memref<i32>
    %kept = arith.select %c, %old, %new : memref<i32>
    %dropped = arith.select %c, %new, %old : memref<i32>
    memref.dealloc %dropped : memref<i32>
    affine.yield %kept : memref<i32>
  }
  memref.dealloc %last : memref<i32>
  return
}

func.func @stops_early(%m: memref<?xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %end = arith.subi %n, %c1 : index
  scf.for %i = %c0 to %end step %c1 {
    %next = arith.addi %i, %c1 : index
    memref.store %v, %m[%next] : memref<?xi32>
  }
  return
}

func.func @looks_first(%m: memref<?xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    %p = arith.cmpi ult, %next, %n : index
    scf.if %p {
      memref.store %v, %m[%next] : memref<?xi32>
    }
  }
  return
}

func.func @first_trip_only(%m: memref<?xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    %p = arith.cmpi eq, %i, %c0 : index
    scf.if %p {
      memref.store %v, %m[%next] : memref<?xi32>
    }
  }
  return
}
// -----
// MLIR accepts too few indices here.
func.func @unindexed(%m: memref<8xf32>) {
  %old = memref.generic_atomic_rmw %m[] : memref<8xf32> {
  ^body(%x: f32):
    memref.atomic_yield %x : f32
  }
  return
}
// -----
// Slices that just fit, and a tensor that grows in a loop.
func.func @tensors(%t: tensor<8xf32>, %n: index, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %a = tensor.extract_slice %t[%c8] [0] [1] : tensor<8xf32> to tensor<0xf32>
  %b = tensor.extract_slice %t[%c1] [3] [3] : tensor<8xf32> to tensor<3xf32>
  %c = tensor.extract_slice %t[%c4] [3] [-2] : tensor<8xf32> to tensor<3xf32>
  %d = tensor.extract_slice %t[7] [9] [%c0] : tensor<8xf32> to tensor<9xf32>
  %one = tensor.splat %v[%c1] : tensor<?xf32>
  %long = scf.for %i = %c0 to %n step %c1 iter_args(%s = %one) -> tensor<?xf32> {
    %more = tensor.concat dim(0) %s, %one : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %more : tensor<?xf32>
  }
  %x = tensor.extract %long[%c8] : tensor<?xf32>
  return %x : f32
}
