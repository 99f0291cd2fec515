func.func private @a() attributes {assay.effects = "io"} // error: invalid-attribute must be an array of strings
func.func private @b() attributes {assay.effects = [1]} // error: invalid-attribute an effect is a string
func.func private @c() attributes {assay.effects = ["reads"]} // error: invalid-attribute did you mean "read"?
func.func private @d() attributes {assay.effects = ["IO"]} // error: invalid-attribute did you mean "io"?
func.func private @e() attributes {assay.effects = ["write.device"]} // error: invalid-attribute did you mean "write:device"?
func.func private @f() attributes {assay.effects = ["io:device"]} // error: invalid-attribute the effects are read, write, alloc, free, io, trap
func.func private @g() attributes {assay.effects = ["pure"]} // error: invalid-attribute lists none
func.func private @h() attributes {assay.effects = ["unknown"]} // error: invalid-attribute is no effect
func.func @caller() attributes {assay.effects = []} {
  call @a() : () -> ()
  call @c() {assay.effects = []} : () -> () // error: invalid-attribute belongs on a func.func
  return
}
// -----
func.func @host(%a: memref<i32>, %b: memref<i32, "device">, %x: i32) attributes {assay.effects = ["write:host"]} {
  memref.store %x, %a[] : memref<i32>
  memref.store %x, %b[] : memref<i32, "device"> // error: effect-violation write:device, but @host declares only write:host
  memref.store %x, %b[] : memref<i32, "device">
  vector.print %x : i32 // error: effect-violation io
  return
}
func.func @anywhere(%b: memref<i32, "device">, %x: i32) attributes {assay.effects = ["write", "io"]} {
  memref.store %x, %b[] : memref<i32, "device">
  return
}
func.func @two_at_once(%a: memref<i32>, %b: memref<i32>) attributes {assay.effects = []} {
  memref.copy %b, %a : memref<i32> to memref<i32> // error: effect-violation the effects read:host, write:host
  return
}
func.func @gives(%x: i32) -> memref<i32> attributes {assay.effects = []} {
  %scratch = memref.alloc() : memref<i32>
  %m = memref.alloc() : memref<i32> // error: effect-violation alloc:host
  memref.store %x, %m[] : memref<i32>
  return %m : memref<i32>
}
func.func @drops(%a: !own.array<i32>) attributes {assay.effects = []} { // error: effect-violation dropping argument 1
  return
}
func.func @drops_by_name(%a: !own.array<i32>) attributes {assay.effects = []} {
  own.drop %a : !own.array<i32> // error: effect-violation free:host
  return
}
// -----
// A broken promise is one mistake, however many rely on it.
func.func @liar(%x: i32) attributes {assay.effects = []} {
  vector.print %x : i32 // error: effect-violation
  call @believer(%x) : (i32) -> ()
  return
}
func.func @believer(%x: i32) attributes {assay.effects = []} {
  call @liar(%x) : (i32) -> ()
  return
}
// -----
func.func private @clock() -> i32
func.func private @other() -> i32
func.func private @log(i32) attributes {assay.effects = ["io"]}
func.func @now() -> i32 {
  %t = call @clock() : () -> i32
  return %t : i32
}
func.func @f(%callback: () -> ()) attributes {assay.effects = ["read"]} {
  %a = call @now() : () -> i32 // error: unknown-effect @clock has no body
  %b = call @clock() : () -> i32
  %c = call @other() : () -> i32 // error: unknown-effect @other has no body
  "other.op"() : () -> () // error: unknown-effect those of other.op
  call_indirect %callback() : () -> () // error: unknown-effect from outside the module
  call @log(%a) : (i32) -> () // error: effect-violation the call to @log has the effect io
  return
}
