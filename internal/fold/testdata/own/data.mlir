// Plain fields are found through updates, borrows and nesting.
!pair = !data.tuple<i32, i32>
!outer = !data.tuple<!pair, f32>
func.func @f(%x: i32, %y: i32, %z: f32) -> (i32, i32, f32) {
  %pair = data.pack(%x, %x) : !pair
  %changed = data.with %pair[1], %y : !pair
  %outer = data.pack(%changed, %z) : !outer
  %inner, %float = data.unpack %outer : !outer
  %first = data.field %inner[0] : !pair
  %seen = own.borrow %inner : !pair
  %part = data.field %seen[1] : !own.ref<!pair>
  %second = own.copy %part : !own.ref<i32>
  return %first, %second, %float : i32, i32, f32
}
// folds to
!pair = !data.tuple<i32, i32>
!outer = !data.tuple<!pair, f32>
func.func @f(%x: i32, %y: i32, %z: f32) -> (i32, i32, f32) {
  return %x, %y, %z : i32, i32, f32
}
// -----
// A match on a known arm or value is its region, and a box that is opened at once is never made.
!option = !data.optional<!data.box<i32>>
func.func @f(%x: i32) -> (i32, i32) {
  %box = data.box %x : !data.box<i32>
  %some = data.variant Some(%box) : !option
  %tag = data.tag %some : !option
  %r = data.match %some : !option -> i32
  case Some(%held) {
    %value = data.unbox %held : !data.box<i32>
    data.yield %value : i32
  }
  case None {
    data.yield %tag : i32
  }
  %s = data.match %tag : i32 -> i32
  case 1 to 5 {
    data.yield %tag : i32
  }
  default {
    data.yield %x : i32
  }
  return %r, %s : i32, i32
}
// folds to
!option = !data.optional<!data.box<i32>>
func.func @f(%x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  return %x, %one : i32, i32
}
// -----
// Constants are read through boxes, and a method of one is called directly.
!class = !data.struct<"Class", size: !data.box<!data.optional<i32>>, run: (i32) -> i32>
func.func private @run(i32) -> i32
func.func @f() -> i32 {
  %class = data.constant([[["Some", 7 : i32]], @run]) : !own.ref<!class>
  %box, %method = data.unpack %class : !own.ref<!class>
  %option = data.deref %box : !own.ref<!data.box<!data.optional<i32>>>
  %size = data.payload %option[Some] : !own.ref<!data.optional<i32>>
  %n = own.copy %size : !own.ref<i32>
  %f = own.copy %method : !own.ref<(i32) -> i32>
  %r = func.call_indirect %f(%n) : (i32) -> i32
  return %r : i32
}
// folds to
!class = !data.struct<"Class", size: !data.box<!data.optional<i32>>, run: (i32) -> i32>
func.func private @run(i32) -> i32
func.func @f() -> i32 {
  %n = arith.constant 7 : i32
  %r = func.call @run(%n) : (i32) -> i32
  return %r : i32
}
// -----
// The payload of another arm is left for evaluation to report.
func.func @f(%x: i32) -> f32 {
  %ok = data.variant Ok(%x) : !data.result<i32, f32>
  %error = data.payload %ok[Err] : !data.result<i32, f32>
  return %error : f32
}
// -----
// What is borrowed mutably may have changed.
!option = !data.optional<!data.string>
func.func private @change(!own.mut<!option>)
func.func @f() -> (i32, i32, i32) {
  %none = data.variant None : !option
  %m = own.borrow_mut %none : !option
  func.call @change(%m) : (!own.mut<!option>) -> ()
  %before = data.tag %m : !own.mut<!option>
  func.call @change(%m) : (!own.mut<!option>) -> ()
  %after = data.tag %m : !own.mut<!option>
  %last = data.tag %none : !option
  own.drop %none : !option
  return %before, %after, %last : i32, i32, i32
}
// -----
// To take a value apart is to spare it its destructor, even if no part is used.
!file = !data.struct<"File", descriptor: i32, destructor @close>
func.func private @close(i32)
func.func @f(%file: !file) {
  %descriptor = data.unpack %file : !file
  return
}
// -----
// A declaration that still verifies stays.
func.func @f(%n: i32) -> !data.box<i32> attributes {assay.effects = ["alloc"]} {
  %box = data.box %n : !data.box<i32>
  return %box : !data.box<i32>
}
// -----
// A destructor is folded ahead of code that only makes its type, so that code can be evaluated at once.
!pair = !data.struct<"Pair", a: !data.string, b: !data.string, nodrop, failing destructor @abandon>
func.func @idle() {
  return
}
func.func @abandon(%a: !data.string, %b: !data.string) {
  call @idle() : () -> ()
  return
}
func.func @f() {
  %text = data.string "more than sixteen bytes"
  %pair = data.pack(%text, %text) : !pair
  %a, %b = data.unpack %pair : !pair
  return
}
// folds to
!pair = !data.struct<"Pair", a: !data.string, b: !data.string, nodrop, failing destructor @abandon>
func.func @idle() {
  return
}
func.func @abandon(%a: !data.string, %b: !data.string) {
  own.drop %b : !data.string
  own.drop %a : !data.string
  return
}
func.func @f() {
  return
}
