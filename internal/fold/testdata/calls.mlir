// A call that only fills memory of its own goes, and equal ones become one.
func.func private @fill(%m: memref<i32>, %x: i32) {
  memref.store %x, %m[] : memref<i32>
  return
}
func.func private @through(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  call @fill(%m, %x) : (memref<i32>, i32) -> ()
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
func.func @f(%x: i32, %c: i1) -> i32 {
  %unused = call @through(%x) : (i32) -> i32
  %a = call @through(%x) : (i32) -> i32
  %b = call @through(%x) : (i32) -> i32
  scf.if %c {
    %m = memref.alloc() : memref<i32>
    func.call @fill(%m, %a) : (memref<i32>, i32) -> ()
    memref.dealloc %m : memref<i32>
  }
  %zero = arith.subi %a, %b : i32
  return %zero : i32
}
// folds to
func.func @f(%x: i32, %c: i1) -> i32 {
  %zero = arith.constant 0 : i32
  return %zero : i32
}
// -----
// Each function loses its effect only once the one that it calls has.
func.func @top(%x: i32) {
  %r = call @middle(%x) : (i32) -> i32
  return
}
func.func private @middle(%x: i32) -> i32 {
  %a = call @leaf(%x) : (i32) -> i32
  %b = call @leaf(%x) : (i32) -> i32
  %differ = arith.cmpi ne, %a, %b : i32
  scf.if %differ {
    vector.print %a : i32
  }
  return %a : i32
}
func.func private @leaf(%x: i32) -> i32 {
  %never = arith.constant false
  scf.if %never {
    vector.print %x : i32
  }
  return %x : i32
}
// folds to
func.func @top(%x: i32) {
  return
}
// -----
// Merging calls shows that a recursion is none.
func.func private @same(%x: i32) -> i32 {
  return %x : i32
}
func.func private @ping(%x: i32) {
  %a = call @same(%x) : (i32) -> i32
  %b = call @same(%x) : (i32) -> i32
  %differ = arith.cmpi ne, %a, %b : i32
  scf.if %differ {
    func.call @ping(%x) : (i32) -> ()
  }
  return
}
func.func @f(%x: i32) {
  call @ping(%x) : (i32) -> ()
  return
}
// folds to
func.func @f(%x: i32) {
  return
}
// -----
// Calls that may not return, or may trap, are merged but never erased.
func.func private @sine(f32) -> f32 attributes {assay.effects = ["trap"]}
func.func private @pure() attributes {assay.effects = []}
func.func private @forever() {
  call @forever() : () -> ()
  return
}
func.func @f(%x: f32) {
  %a = call @sine(%x) : (f32) -> f32
  %b = call @sine(%x) : (f32) -> f32
  call @pure() : () -> ()
  call @forever() : () -> ()
  return
}
// folds to
func.func private @sine(f32) -> f32 attributes {assay.effects = ["trap"]}
func.func private @pure() attributes {assay.effects = []}
func.func private @forever() {
  call @forever() : () -> ()
  return
}
func.func @f(%x: f32) {
  %a = call @sine(%x) : (f32) -> f32
  call @pure() : () -> ()
  call @forever() : () -> ()
  return
}
// -----
// These calls read, allocate, write or loop, and all stay.
func.func private @get(%m: memref<i32>) -> i32 attributes {no_inline} {
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
func.func private @set(%m: memref<i32>, %x: i32) attributes {no_inline} {
  memref.store %x, %m[] : memref<i32>
  return
}
func.func private @make() -> memref<i32> attributes {no_inline} {
  %m = memref.alloc() : memref<i32>
  return %m : memref<i32>
}
func.func private @spin(%c: i1) attributes {no_inline} {
  cf.br ^again
^again:
  cf.cond_br %c, ^again, ^done
^done:
  return
}
func.func @f(%x: i32, %c: i1) -> (i32, i32, memref<i32>, memref<i32>) {
  %m = call @make() : () -> memref<i32>
  %n = call @make() : () -> memref<i32>
  %a = call @get(%m) : (memref<i32>) -> i32
  call @set(%m, %x) : (memref<i32>, i32) -> ()
  %b = call @get(%m) : (memref<i32>) -> i32
  call @spin(%c) : (i1) -> ()
  return %a, %b, %m, %n : i32, i32, memref<i32>, memref<i32>
}
// -----
// Only loads from constant memory are merged across a write.
memref.global constant @fixed : memref<2xi32> = dense<[1, 2]>
memref.global @state : memref<2xi32> = dense<[1, 2]>
func.func private @any()
func.func @f(%i: index) -> (i32, i32, i32, i32) {
  %k = memref.get_global @fixed : memref<2xi32>
  %g = memref.get_global @state : memref<2xi32>
  %a = memref.load %k[%i] : memref<2xi32>
  %b = memref.load %g[%i] : memref<2xi32>
  func.call @any() : () -> ()
  %c = memref.load %k[%i] : memref<2xi32>
  %d = memref.load %g[%i] : memref<2xi32>
  return %a, %b, %c, %d : i32, i32, i32, i32
}
// folds to
memref.global constant @fixed : memref<2xi32> = dense<[1, 2]>
memref.global @state : memref<2xi32> = dense<[1, 2]>
func.func private @any()
func.func @f(%i: index) -> (i32, i32, i32, i32) {
  %k = memref.get_global @fixed : memref<2xi32>
  %g = memref.get_global @state : memref<2xi32>
  %a = memref.load %k[%i] : memref<2xi32>
  %b = memref.load %g[%i] : memref<2xi32>
  func.call @any() : () -> ()
  %d = memref.load %g[%i] : memref<2xi32>
  return %a, %b, %a, %d : i32, i32, i32, i32
}
// -----
// The indirect call can only run @quiet once the last mention of @loud is gone.
func.func private @loud() {
  vector.print str "loud"
  return
}
func.func private @quiet() {
  return
}
func.func private @apply(%f: () -> ()) {
  call_indirect %f() : () -> ()
  return
}
func.func private @ignore(%f: () -> ()) {
  return
}
func.func @f() {
  %loud = constant @loud : () -> ()
  %quiet = constant @quiet : () -> ()
  call @ignore(%loud) : (() -> ()) -> ()
  call @apply(%quiet) : (() -> ()) -> ()
  return
}
// folds to
func.func @f() {
  return
}
// -----
// A call whose result only goes round a loop.
func.func private @next(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func @f(%x: i32, %c: i1) {
  cf.br ^again(%x : i32)
^again(%y: i32):
  %z = call @next(%y) : (i32) -> i32
  cf.cond_br %c, ^again(%z : i32), ^done
^done:
  return
}
// folds to
func.func @f(%x: i32, %c: i1) {
  cf.br ^again
^again:
  cf.cond_br %c, ^again, ^done
^done:
  return
}
