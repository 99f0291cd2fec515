func.func @select(%a: !buf, %b: !buf, %p: i1) {
  %c = arith.select %p, %a, %b : !buf // error: invalid-handle cannot choose between owners
  own.drop %c : !buf
  return
}
// -----
func.func @casts(%r: !ref, %n: i64) {
  %address = builtin.unrealized_conversion_cast %r : !ref to i64 // error: invalid-handle is given the handle %r
  %a = builtin.unrealized_conversion_cast %n : i64 to !buf // error: invalid-handle gives the handle %a
  return
}
// -----
func.func @inside_a_type(%t: tuple<i32, tuple<!ref>>) { // error: invalid-handle cannot be kept inside another type
  return
}
// -----
func.func @in_a_signature(%f: (!buf) -> !ref) {
  return
}
// -----
func.func @unregistered(%a: !buf, %b: !buf, %n: index) {
  "some.op"(%a) : (!buf) -> () // error: invalid-handle some.op is given
  "some.loop"() ({
    own.drop %b : !buf // error: invalid-handle from outside some.loop
    %c = own.alloc %n : !buf // error: invalid-handle inside some.loop
    own.drop %c : !buf
  }) : () -> ()
  "some.jump"()[^next] : () -> () // error: invalid-handle some.jump passes
^next(%d: !buf):
  return
}
// -----
func.func @unregistered_but_without_handles(%a: !buf) {
  "some.loop"() ({ "some.op"() : () -> () }) : () -> ()
  own.drop %a : !buf
  "some.jump"()[^next, ^end] : () -> ()
^next:
  own.drop %a : !buf // error: double-drop
  "some.exit"() : () -> ()
^end:
  return
}
// -----
func.func @unregistered_yield() {
  %a = scf.execute_region -> !buf {
    "some.yield"() : () -> () // error: invalid-handle some.yield yields
  }
  return
}
// -----
%n = arith.constant 1 : index
%a = own.alloc %n : !buf // error: invalid-handle inside builtin.module
// -----
func.func @compile_time(%r: !ref) {
  %n = comptime.eval -> (index) {
    %k = own.length %r : !ref // error: needs-runtime-value
    comptime.yield %k : index
  }
  return
}
// -----
func.func @reduction(%r: !ref, %n: index) {
  %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^combine(%x: index, %y: index):
      %k = own.length %r : !ref // error: invalid-handle from outside scf.reduce
      scf.reduce.return %k : index
    }
  }
  return
}
// -----
func.func @reduction_of_handles(%r: !ref, %n: index) {
  %s = scf.parallel (%i) = (%n) to (%n) step (%n) init (%r) -> !ref { // error: invalid-handle
    scf.reduce(%r : !ref) {
    ^combine(%x: !ref, %y: !ref):
      scf.reduce.return %x : !ref // error: invalid-handle
    }
  }
  return
}
