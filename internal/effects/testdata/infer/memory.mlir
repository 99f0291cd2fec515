memref.global @counter : memref<i32> = dense<0>
memref.global constant @limit : memref<i32> = dense<9>

func.func @mutable() -> i32 { // effects: read:host
  %g = memref.get_global @counter : memref<i32>
  %v = memref.load %g[] : memref<i32>
  return %v : i32
}
func.func @limit_of() -> memref<i32> { // effects: none
  %g = memref.get_global @limit : memref<i32>
  return %g : memref<i32>
}
func.func @get(%m: memref<i32>) -> i32 { // effects: read:host
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
func.func @constant() -> i32 { // effects: none
  %g = call @limit_of() : () -> memref<i32>
  %v = call @get(%g) : (memref<i32>) -> i32
  return %v : i32
}
func.func @table() -> i32 { // effects: none
  %t = comptime.eval -> (memref<i32>) {
    %g = memref.get_global @counter : memref<i32>
    %v = memref.load %g[] : memref<i32>
    %m = memref.alloc() : memref<i32>
    vector.print %v : i32
    %again = func.call @table() : () -> i32
    comptime.yield %m : memref<i32>
  }
  %v = call @get(%t) : (memref<i32>) -> i32
  return %v : i32
}
// -----
func.func @places(%a: memref<4xi8, "device">, %b: memref<4xi8, "unified">, %c: memref<4xi8, 3>, %d: memref<4xi8, 0>) { // effects: read:device, write:unified, free:host, free:device
  memref.copy %a, %b : memref<4xi8, "device"> to memref<4xi8, "unified">
  memref.dealloc %c : memref<4xi8, 3>
  memref.dealloc %d : memref<4xi8, 0>
  return
}
func.func @shape_only(%m: memref<?xi8>, %i: index) -> (index, index) { // effects: none
  %n = memref.dim %m, %i : memref<?xi8>
  %q = arith.divui %n, %i : index
  return %n, %q : index, index
}
func.func @grow(%m: memref<4xi8>) -> memref<8xi8> { // effects: read:host, alloc:host, free:host
  %r = memref.realloc %m : memref<4xi8> to memref<8xi8>
  return %r : memref<8xi8>
}
func.func @grow_own() { // effects: none
  %m = memref.alloc() : memref<4xi8>
  %r = call @grow(%m) : (memref<4xi8>) -> memref<8xi8>
  memref.dealloc %r : memref<8xi8>
  return
}
func.func @atomic(%m: memref<i32>, %x: i32, %c: i1) { // effects: read:host, write:host, io, trap
  %old = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
  vector.print %old : i32
  cf.assert %c, "no"
  return
}
func.func @address() -> index { // effects: alloc:host
  %m = memref.alloc() : memref<i32>
  %p = memref.extract_aligned_pointer_as_index %m : memref<i32> -> index
  return %p : index
}
// -----
// Each argument and each result has its own summary.
func.func @move(%from: memref<i32>, %to: memref<i32>) { // effects: read:host, write:host
  memref.copy %from, %to : memref<i32> to memref<i32>
  return
}
func.func @make(%m: memref<i32>) -> (memref<i32>, memref<i32>) { // effects: read:host, alloc:host
  %new = memref.alloc() : memref<i32>
  call @move(%m, %new) : (memref<i32>, memref<i32>) -> ()
  return %m, %new : memref<i32>, memref<i32>
}
func.func @writes_the_copy(%m: memref<i32>, %x: i32) { // effects: read:host
  %same, %new = call @make(%m) : (memref<i32>) -> (memref<i32>, memref<i32>)
  memref.store %x, %new[] : memref<i32>
  memref.dealloc %new : memref<i32>
  return
}
func.func @writes_the_same(%m: memref<i32>, %x: i32) { // effects: read:host, write:host
  %same, %new = call @make(%m) : (memref<i32>) -> (memref<i32>, memref<i32>)
  memref.store %x, %same[] : memref<i32>
  return
}
// -----
// A choice between two memrefs does not make them one.
func.func @select(%m: memref<i32>, %c: i1, %x: i32) -> i32 { // effects: read:host
  %own = memref.alloca() : memref<i32>
  memref.store %x, %own[] : memref<i32>
  %either = arith.select %c, %m, %own : memref<i32>
  %v = memref.load %either[] : memref<i32>
  return %v : i32
}
func.func @carried(%m: memref<i32>, %n: index, %x: i32) { // effects: write:host
  %own = memref.alloca() : memref<i32>
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %own, %b = %m) -> (memref<i32>, memref<i32>) {
    memref.store %x, %a[] : memref<i32>
    scf.yield %b, %a : memref<i32>, memref<i32>
  }
  return
}
func.func @carried_apart(%m: memref<i32>, %n: index, %x: i32) { // effects: none
  %own = memref.alloca() : memref<i32>
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %own, %b = %m) -> (memref<i32>, memref<i32>) {
    memref.store %x, %a[] : memref<i32>
    scf.yield %a, %b : memref<i32>, memref<i32>
  }
  return
}
func.func @while(%m: memref<i32>, %c: i1) { // effects: free:host, may-not-return
  %own = memref.alloc() : memref<i32>
  %r = scf.while (%a = %own) : (memref<i32>) -> memref<i32> {
    scf.condition(%c) %a : memref<i32>
  } do {
  ^next(%b: memref<i32>):
    scf.yield %m : memref<i32>
  }
  memref.dealloc %r : memref<i32>
  return
}
func.func @jumps(%m: memref<i32>, %c: i1, %x: i32) { // effects: read:host
  %own = memref.alloca() : memref<i32>
  cf.cond_br %c, ^late, ^join(%own, %m : memref<i32>, memref<i32>)
^join(%a: memref<i32>, %b: memref<i32>):
  memref.copy %b, %a : memref<i32> to memref<i32>
  return
^late:
  cf.br ^join(%own, %own : memref<i32>, memref<i32>)
}
func.func @spins() { // effects: may-not-return
  cf.br ^again
^again:
  cf.br ^again
}
func.func @reduced(%m: memref<i32>, %n: index, %x: i32) { // effects: write:host
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%m) -> memref<i32> {
    scf.reduce(%m : memref<i32>) {
    ^combine(%a: memref<i32>, %b: memref<i32>):
      scf.reduce.return %a : memref<i32>
    }
  }
  memref.store %x, %r[] : memref<i32>
  return
}
// -----
// Memrefs in memory.
func.func @boxed_own(%x: i32) { // effects: none
  %own = memref.alloc() : memref<i32>
  %box = memref.alloca() : memref<memref<i32>>
  memref.store %own, %box[] : memref<memref<i32>>
  %back = memref.load %box[] : memref<memref<i32>>
  memref.store %x, %back[] : memref<i32>
  memref.dealloc %back : memref<i32>
  return
}
func.func @boxed_argument(%m: memref<i32>) { // effects: free:host
  %box = memref.alloca() : memref<memref<i32>>
  memref.store %m, %box[] : memref<memref<i32>>
  %back = memref.load %box[] : memref<memref<i32>>
  memref.dealloc %back : memref<i32>
  return
}
func.func @publishes(%box: memref<memref<i32>>) { // effects: write:host, alloc:host
  %own = memref.alloc() : memref<i32>
  memref.store %own, %box[] : memref<memref<i32>>
  return
}
func.func @frees_inner(%box: memref<memref<i32>>) { // effects: read:host, free:host
  %inner = memref.load %box[] : memref<memref<i32>>
  memref.dealloc %inner : memref<i32>
  return
}
func.func @through_own_box(%m: memref<i32>) { // effects: free:host
  %box = memref.alloca() : memref<memref<i32>>
  memref.store %m, %box[] : memref<memref<i32>>
  call @frees_inner(%box) : (memref<memref<i32>>) -> ()
  return
}
func.func @copied_box(%outer: memref<memref<i32>>) { // effects: read:host, free:host
  %box = memref.alloca() : memref<memref<i32>>
  memref.copy %outer, %box : memref<memref<i32>> to memref<memref<i32>>
  %inner = memref.load %box[] : memref<memref<i32>>
  memref.dealloc %inner : memref<i32>
  return
}
func.func @disguised(%m: memref<i32>, %x: i32) { // effects: write:host
  %number = builtin.unrealized_conversion_cast %m : memref<i32> to i64
  %back = builtin.unrealized_conversion_cast %number : i64 to memref<i32>
  memref.store %x, %back[] : memref<i32>
  return
}
