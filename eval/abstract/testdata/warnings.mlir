func.func @lifetimes(%given: memref<4xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi32>
  %any = memref.cast %m : memref<4xi32> to memref<?xi32>
  %tail = memref.subview %m[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  memref.dealloc %any : memref<?xi32>
  memref.store %v, %tail[%c0] : memref<2xi32, strided<[1], offset: 1>> // warning: use-after-free
  memref.copy %m, %given : memref<4xi32> to memref<4xi32> // warning: use-after-free
  memref.dealloc %m : memref<4xi32> // warning: double-free
  memref.dealloc %given : memref<4xi32>
  %x = memref.load %given[%c0] : memref<4xi32> // warning: use-after-free
  return
}

func.func @moved(%m: memref<4xi32>, %i: index) -> i32 {
  %larger = memref.realloc %m : memref<4xi32> to memref<8xi32>
  %x = memref.load %m[%i] : memref<4xi32> // warning: use-after-free
  %y = memref.load %larger[%i] : memref<8xi32>
  return %y : i32
}

func.func @freed_either_way(%m: memref<i32>, %p: memref<i1>) {
  %c = memref.load %p[] : memref<i1>
  scf.if %c {
    memref.dealloc %m : memref<i32>
  } else {
    memref.dealloc %m : memref<i32>
  }
  memref.dealloc %m : memref<i32> // warning: double-free
  return
}

func.func @freed_on_both_edges(%m: memref<i32>, %p: memref<i1>) {
  %c = memref.load %p[] : memref<i1>
  cf.cond_br %c, ^left, ^right
^left:
  memref.dealloc %m : memref<i32>
  cf.br ^merge(%m : memref<i32>)
^right:
  memref.dealloc %m : memref<i32>
  cf.br ^merge(%m : memref<i32>)
^merge(%same: memref<i32>):
  memref.dealloc %same : memref<i32> // warning: double-free
  return
}

func.func @freed_each_trip(%m: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    memref.dealloc %m : memref<i32> // warning: double-free
  }
  return
}

// -----
memref.global constant @table : memref<2xi32> = dense<[3, 0]>

func.func @kinds_of_memory(%v: i32) -> memref<?xi32> {
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2xi32>
  %zero = memref.load %table[%c1] : memref<2xi32>
  %q = arith.remsi %v, %zero : i32 // warning: division-by-zero
  memref.store %v, %table[%c1] : memref<2xi32> // warning: constant-write
  %stack = memref.alloca() : memref<2xi32>
  memref.dealloc %stack : memref<2xi32> // warning: invalid-free
  %any = memref.cast %stack : memref<2xi32> to memref<?xi32>
  %wrong = memref.cast %any : memref<?xi32> to memref<3xi32> // warning: shape-mismatch
  return %any : memref<?xi32> // warning: use-after-free returned from the scope
}

func.func @scope() -> i32 {
  %m = memref.alloca_scope -> memref<i32> {
    %inner = memref.alloca() : memref<i32>
    memref.alloca_scope.return %inner : memref<i32> // warning: use-after-free returned from the scope
  }
  %x = memref.load %m[] : memref<i32> // warning: use-after-free its scope has ended
  return %x : i32
}

// -----
func.func @bounds(%m: memref<8xi32>, %any: memref<?xi32>, %x: index, %v: i32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %minus = arith.constant -1 : index
  %high = arith.ori %x, %c8 : index
  memref.store %v, %m[%high] : memref<8xi32> // warning: out-of-bounds
  memref.store %v, %any[%minus] : memref<?xi32> // warning: out-of-bounds
  %size = memref.dim %any, %c0 : memref<?xi32>
  memref.store %v, %any[%size] : memref<?xi32> // warning: out-of-bounds one past its end
  %sized = memref.alloc(%x) : memref<?xi32>
  memref.store %v, %sized[%x] : memref<?xi32> // warning: out-of-bounds one past its end
  %few = arith.andi %x, %c3 : index
  %small = memref.alloc(%few) : memref<?xi32>
  memref.store %v, %small[%c3] : memref<?xi32> // warning: out-of-bounds size 0 to 3
  %slice = memref.subview %m[0] [%c3] [1] : memref<8xi32> to memref<?xi32, strided<[1]>>
  memref.store %v, %slice[%c3] : memref<?xi32, strided<[1]>> // warning: out-of-bounds has size 3
  %past = memref.subview %m[%c8] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>> // warning: out-of-bounds a slice
  %old = memref.atomic_rmw addi %v, %m[%c8] : (i32, memref<8xi32>) -> i32 // warning: out-of-bounds
  %none = memref.alloc(%minus) : memref<?xi32> // warning: negative-size
  return
}

// -----
// Loops that go one too far.
func.func @counted(%m: memref<100000xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100001 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[%i] : memref<100000xi32> // warning: out-of-bounds is 100000
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %v, %m[%i] : memref<100000xi32> // warning: out-of-bounds is 100000
  }
  return
}

func.func @first_trip(%m: memref<?xi32>, %n: index, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %before = arith.subi %i, %c1 : index
    memref.store %v, %m[%before] : memref<?xi32> // warning: out-of-bounds is -1
  }
  return
}

func.func @tested(%m: memref<8xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %end = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi sle, %i, %c8 : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    memref.store %v, %m[%i] : memref<8xi32> // warning: out-of-bounds is 8
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  cf.br ^head(%c8 : index)
^head(%j: index):
  %q = arith.divui %end, %j : index // warning: division-by-zero
  %less = arith.subi %j, %c1 : index
  %again = arith.cmpi sge, %less, %c0 : index
  cf.cond_br %again, ^head(%less : index), ^done
^done:
  return
}

func.func @after_a_loop(%p: memref<i1>, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  cf.br ^head
^head:
  cf.br ^latch
^latch:
  %again = memref.load %p[] : memref<i1>
  cf.cond_br %again, ^head, ^done
^done:
  %q = arith.ceildivsi %x, %zero : i32 // warning: division-by-zero
  return %q : i32
}

// -----
// A caller can choose arguments that lead to these.
func.func @inverted_guard(%x: i32, %y: i32, %p: i1) {
  %zero = arith.constant 0 : i32
  %none = arith.cmpi eq, %y, %zero : i32
  %both = arith.andi %none, %p : i1
  scf.if %both {
    %q = arith.divsi %x, %y : i32 // warning: division-by-zero
  }
  cf.switch %y : i32, [default: ^done, 0: ^zero]
^zero:
  %r = arith.remui %x, %y : i32 // warning: division-by-zero
  cf.br ^done
^done:
  return
}

// -----
func.func private @release(%m: memref<i32>) {
  memref.dealloc %m : memref<i32>
  return
}

func.func private @ratio(%x: i32, %y: i32) -> i32 {
  %q = arith.divui %x, %y : i32 // warning: division-by-zero
  return %q : i32
}

func.func private @nine() -> index {
  %n = arith.constant 9 : index
  return %n : index
}

func.func @calls(%m: memref<i32>, %row: memref<9xi32>, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  func.call @release(%m) : (memref<i32>) -> ()
  %v = memref.load %m[] : memref<i32> // warning: use-after-free
  %q = func.call @ratio(%x, %zero) : (i32, i32) -> i32
  %n = func.call @nine() : () -> index
  %w = memref.load %row[%n] : memref<9xi32> // warning: out-of-bounds
  return %w : i32
}

// -----
// Only a run shows what passes through memory.
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %cell = memref.alloca() : memref<i32>
  memref.store %zero, %cell[] : memref<i32>
  %divisor = memref.load %cell[] : memref<i32>
  %q = arith.divsi %zero, %divisor : i32 // warning: division-by-zero
  return %q : i32
}

// -----
func.func @affine(%m: memref<1000x8xi32>, %v: i32, %n: index) {
  affine.for %i = 0 to 1000 {
    affine.for %j = 0 to 8 {
      affine.store %v, %m[%i + 1, %j] : memref<1000x8xi32> // warning: out-of-bounds is 1000
      affine.store %v, %m[%i, (%j - 1) mod 8] : memref<1000x8xi32>
      affine.if affine_set<(i) : (i - 1 >= 0)>(%i) {
        affine.store %v, %m[%i - 1, %j] : memref<1000x8xi32>
      }
    }
  }
  affine.parallel (%i) = (0) to (16) {
    %x = affine.load %m[0, %i ceildiv 2] : memref<1000x8xi32> // warning: out-of-bounds is 8
  }
  affine.if affine_set<()[n] : (n - 8 >= 0)>()[%n] {
    %x = affine.load %m[0, symbol(%n)] : memref<1000x8xi32> // warning: out-of-bounds
  }
  return
}

// -----

memref.global "private" @slot : memref<memref<4xi32>>

func.func @stored_in_a_global() {
  %a = memref.alloca() : memref<4xi32>
  %g = memref.get_global @slot : memref<memref<4xi32>>
  memref.store %a, %g[] : memref<memref<4xi32>> // warning: use-after-free
  return
}

func.func @stored_for_the_caller(%g: memref<memref<4xi32>>) {
  %a = memref.alloca() : memref<4xi32>
  memref.store %a, %g[] : memref<memref<4xi32>> // warning: use-after-free
  return
}

func.func @either_is_on_the_stack(%c: i1) -> memref<4xi32> {
  %a = memref.alloca() : memref<4xi32>
  %b = memref.alloca() : memref<4xi32>
  %s = arith.select %c, %a, %b : memref<4xi32>
  return %s : memref<4xi32> // warning: use-after-free
}

func.func @on_the_stack_by_both_edges(%c: i1) -> memref<4xi32> {
  %a = memref.alloca() : memref<4xi32>
  %b = memref.alloca() : memref<4xi32>
  cf.cond_br %c, ^x(%a : memref<4xi32>), ^x(%b : memref<4xi32>)
^x(%s: memref<4xi32>):
  return %s : memref<4xi32> // warning: use-after-free
}

func.func @either_is_freed(%c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  %s = arith.select %c, %a, %b : memref<4xi32>
  memref.dealloc %a : memref<4xi32>
  memref.dealloc %b : memref<4xi32>
  %v = memref.load %s[%c0] : memref<4xi32> // warning: use-after-free
  return %v : i32
}

func.func @selected(%c: i1, %a: memref<4xi32>, %b: memref<4xi32>) {
  %s = arith.select %c, %a, %b : memref<4xi32>
  memref.dealloc %s : memref<4xi32>
  memref.dealloc %s : memref<4xi32> // warning: double-free
  return
}

func.func private @make() -> memref<4xi32>

func.func @returned() {
  %s = func.call @make() : () -> memref<4xi32>
  memref.dealloc %s : memref<4xi32>
  memref.dealloc %s : memref<4xi32> // warning: double-free
  return
}

func.func @loaded(%g: memref<memref<4xi32>>) {
  %s = memref.load %g[] : memref<memref<4xi32>>
  memref.dealloc %s : memref<4xi32>
  memref.dealloc %s : memref<4xi32> // warning: double-free
  return
}

func.func @from_either_arm(%c: i1) -> i32 {
  %j = arith.constant 3 : index
  %s = scf.if %c -> memref<4xi32> {
    %a = memref.alloc() : memref<4xi32>
    scf.yield %a : memref<4xi32>
  } else {
    %a = memref.alloc() : memref<4xi32>
    scf.yield %a : memref<4xi32>
  }
  memref.dealloc %s : memref<4xi32>
  %v = memref.load %s[%j] : memref<4xi32> // warning: use-after-free
  return %v : i32
}

func.func @atomic(%m: memref<4xi32>, %v: i32) {
  %c4 = arith.constant 4 : index
  %q = memref.generic_atomic_rmw %m[%c4] : memref<4xi32> { // warning: out-of-bounds
  ^bb0(%x: i32):
    memref.atomic_yield %x : i32
  }
  return
}

func.func @difference(%x: i32) -> i32 {
  %z = arith.subi %x, %x : i32
  %q = arith.divsi %x, %z : i32 // warning: division-by-zero
  return %q : i32
}

func.func @square(%m: memref<4xf32>, %f: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %j = arith.constant 4 : index
  scf.for %a = %c0 to %n step %c1 {
   scf.for %b = %c0 to %n step %c1 {
    memref.store %f, %m[%j] : memref<4xf32> // warning: out-of-bounds
  } }
  return
}

func.func @up_to_and_with_the_size(%m: memref<?xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %end = arith.addi %n, %c1 : index
  scf.for %i = %c0 to %end step %c1 {
    memref.store %v, %m[%i] : memref<?xi32> // warning: out-of-bounds
  }
  return
}

func.func @one_ahead(%m: memref<?xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    memref.store %v, %m[%next] : memref<?xi32> // warning: out-of-bounds
  }
  return
}
// -----
func.func @tensor_indices(%t: tensor<?xf32>, %v: f32) -> (f32, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %x = tensor.extract %t[%n] : tensor<?xf32> // warning: out-of-bounds
  %e = tensor.empty(%c4) : tensor<?xf32>
  %r = tensor.insert %v into %e[%c4] : tensor<?xf32> // warning: out-of-bounds
  %d = tensor.dim %t, %c4 : tensor<?xf32> // warning: out-of-bounds
  return %x, %r : f32, tensor<?xf32>
}

func.func @tensor_slices(%t: tensor<8xf32>, %u: tensor<?xf32>, %any: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %n = tensor.dim %u, %c0 : tensor<?xf32>
  %a = tensor.extract_slice %t[%c6] [3] [1] : tensor<8xf32> to tensor<3xf32> // warning: out-of-bounds
  %b = tensor.extract_slice %t[2] [3] [%c3] : tensor<8xf32> to tensor<3xf32> // warning: out-of-bounds
  %c = tensor.extract_slice %t[%c3] [3] [-2] : tensor<8xf32> to tensor<3xf32> // warning: out-of-bounds
  %d = tensor.extract_slice %t[%any] [9] [1] : tensor<8xf32> to tensor<9xf32> // warning: out-of-bounds
  %e = tensor.extract_slice %u[1] [%n] [1] : tensor<?xf32> to tensor<?xf32> // warning: out-of-bounds
  %whole = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %f = tensor.insert_slice %whole into %u[0] [%c3] [1] : tensor<?xf32> into tensor<?xf32> // warning: shape-mismatch
  return
}

func.func @tensor_shapes(%t: tensor<2x3xf32>, %u: tensor<4x3xf32>, %v: f32) {
  %c4 = arith.constant 4 : index
  %minus = arith.constant -1 : index
  %p = tensor.cast %t : tensor<2x3xf32> to tensor<?x?xf32>
  %q = tensor.cast %u : tensor<4x3xf32> to tensor<?x?xf32>
  %any = tensor.cast %t : tensor<2x3xf32> to tensor<*xf32>
  %a = arith.addf %p, %q : tensor<?x?xf32> // warning: shape-mismatch
  %b = tensor.cast %p : tensor<?x?xf32> to tensor<3x3xf32> // warning: shape-mismatch
  %c = tensor.cast %any : tensor<*xf32> to tensor<?xf32> // warning: shape-mismatch
  %d = tensor.concat dim(1) %p, %q : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32> // warning: shape-mismatch
  %e = tensor.concat dim(0) %p, %q : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<7x3xf32> // warning: shape-mismatch
  %flat = tensor.collapse_shape %p [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %f = tensor.expand_shape %flat [[0, 1]] output_shape [%c4, 2] : tensor<?xf32> into tensor<?x2xf32> // warning: shape-mismatch
  %shape = tensor.from_elements %c4 : tensor<1xindex>
  %g = tensor.reshape %t(%shape) : (tensor<2x3xf32>, tensor<1xindex>) -> tensor<?xf32> // warning: shape-mismatch
  %at = arith.constant dense<[[0], [1], [2]]> : tensor<3x1xindex>
  %some = tensor.cast %at : tensor<3x1xindex> to tensor<?x1xindex>
  %rows = tensor.gather %q[%some] gather_dims([0]) : (tensor<?x?xf32>, tensor<?x1xindex>) -> tensor<?x?xf32>
  %two = tensor.cast %rows : tensor<?x?xf32> to tensor<2x3xf32> // warning: shape-mismatch
  %s = tensor.scatter %p into %q[%some] scatter_dims([0]) unique : (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x1xindex>) -> tensor<?x?xf32> // warning: shape-mismatch
  %h = tensor.empty(%minus) : tensor<?xf32> // warning: negative-size
  %i = tensor.pad %flat low[1] high[%c4] { // warning: shape-mismatch
  ^bb0(%place: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<10xf32>
  return
}

func.func @tensor_in_a_loop(%v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000 : index
  %end = arith.constant 1001 : index
  %e = tensor.empty(%n) : tensor<?xf32>
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%t = %e) -> tensor<?xf32> {
    %u = tensor.insert %v into %t[%i] : tensor<?xf32> // warning: out-of-bounds
    scf.yield %u : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
