func.func private @log(i32) attributes {assay.effects = ["io", "write:device"]} // effects: write:device, io, may-not-return
func.func private @clock() -> i32 // effects: unknown, may-not-return
func.func @logs(%x: i32) { // effects: write:device, io, may-not-return
  call @log(%x) : (i32) -> ()
  return
}
func.func @unregistered() { // effects: unknown, may-not-return
  "other.op"() : () -> ()
  return
}
func.func private @same(memref<i32>) -> memref<i32> attributes {assay.effects = []} // effects: may-not-return
func.func @fresh_through_external() -> memref<i32> { // effects: alloc:host, may-not-return
  %m = memref.alloc() : memref<i32>
  %r = call @same(%m) : (memref<i32>) -> memref<i32>
  return %r : memref<i32>
}
// -----
// The arguments swap places at each turn of the recursion.
func.func @ping(%a: memref<i32>, %b: memref<i32>, %x: i32) { // effects: write:host, may-not-return
  call @pong(%b, %a, %x) : (memref<i32>, memref<i32>, i32) -> ()
  return
}
func.func @pong(%a: memref<i32>, %b: memref<i32>, %x: i32) { // effects: write:host, may-not-return
  memref.store %x, %a[] : memref<i32>
  call @ping(%a, %b, %x) : (memref<i32>, memref<i32>, i32) -> ()
  return
}
func.func @first(%m: memref<i32>, %x: i32) { // effects: write:host, may-not-return
  %own = memref.alloca() : memref<i32>
  call @ping(%m, %own, %x) : (memref<i32>, memref<i32>, i32) -> ()
  return
}
func.func @neither(%x: i32) { // effects: may-not-return
  %own = memref.alloca() : memref<i32>
  call @ping(%own, %own, %x) : (memref<i32>, memref<i32>, i32) -> ()
  return
}
// -----
func.func private @prints(%x: i32) { // effects: io
  vector.print %x : i32
  return
}
func.func private @quiet(%x: i32) { // effects: none
  return
}
func.func private @never_taken(%x: i32) { // effects: trap
  %no = arith.constant false
  cf.assert %no, "no"
  return
}
func.func private @apply(%f: (i32) -> (), %x: i32) { // effects: io
  call_indirect %f(%x) : (i32) -> ()
  return
}
func.func @named(%x: i32) { // effects: none
  %p = constant @prints : (i32) -> ()
  %q = constant @quiet : (i32) -> ()
  call_indirect %q(%x) : (i32) -> ()
  return
}
func.func private @narrow(%x: i8) { // effects: none
  return
}
func.func @callback(%f: (i8) -> (), %x: i8) { // effects: unknown, may-not-return
  %g = constant @narrow : (i8) -> ()
  call_indirect %f(%x) : (i8) -> ()
  return
}
// -----
// A function value may come from a function without a body, or be passed to one whose address is given away.
func.func private @find() -> (() -> ()) attributes {assay.effects = []} // effects: may-not-return
func.func private @quiet() { // effects: none
  return
}
func.func @found() { // effects: unknown, may-not-return
  %q = constant @quiet : () -> ()
  %f = call @find() : () -> (() -> ())
  call_indirect %f() : () -> ()
  return
}
// -----
func.func private @quiet() { // effects: none
  return
}
func.func private @apply(%f: () -> ()) { // effects: unknown, may-not-return
  call_indirect %f() : () -> ()
  return
}
func.func @gives() -> ((() -> ()) -> ()) { // effects: none
  %q = constant @quiet : () -> ()
  %f = constant @apply : (() -> ()) -> ()
  return %f : (() -> ()) -> ()
}
// -----
func.func @work() { // effects: none
  builtin.module {
    func.func @inner() { // effects: io
      vector.print str "inner"
      return
    }
  }
  return
}
module @lib {
  func.func @work() { // effects: io
    vector.print str "lib"
    return
  }
  func.func @user() { // effects: io
    call @work() : () -> ()
    return
  }
}
