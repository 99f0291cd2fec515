func.func private @take(!buf)
func.func @passed(%a: !buf) { // note: %a is defined here
  call @take(%a) : (!buf) -> () // note: %a is moved here, by passing it to @take
  %r = own.borrow %a : !buf // error: use-after-move cannot borrow %a, because it is already moved
  %again = own.borrow %a : !buf
  return
}
// -----
func.func private @take(!buf, !buf)
func.func @passed_twice(%a: !buf) {
  call @take(%a, %a) : (!buf, !buf) -> () // error: use-after-move
  return
}
// -----
func.func @independent_mistakes(%a: !buf, %b: !buf, %p: i1) {
  scf.if %p {
    own.drop %a : !buf // note: %a is dropped here
  }
  own.drop %a : !buf // error: double-drop may already be dropped
  own.drop %b : !buf
  %c = own.move %b : !buf // error: use-after-drop
  return
}
// -----
func.func @other_arm_in_a_loop(%a: !buf, %p: i1, %n: index) {
  scf.for %i = %n to %n step %n {
    scf.if %p {
      own.drop %a : !buf // error: double-drop
    }
  }
  %r = own.borrow %a : !buf
  return
}
// -----
func.func @previous_iteration(%a: !buf, %n: index) {
  scf.forall (%i) in (%n) {
    %r = own.borrow %a : !buf // error: use-after-move
    %b = own.move %a : !buf // note: %a is moved here, in a previous iteration
  }
  return
}
// -----
func.func @yielded_each_time(%a: !buf, %b: !buf, %n: index) {
  %last = scf.for %i = %n to %n step %n iter_args(%old = %a) -> !buf {
    scf.yield %b : !buf // error: use-after-move
  }
  return
}
// -----
func.func private @pair() -> (!buf, !buf)
func.func @one_of_several_results() {
  %x:2 = call @pair() : () -> (!buf, !buf)
  own.drop %x#1 : !buf
  own.drop %x#0 : !buf
  own.drop %x#1 : !buf // error: double-drop cannot drop %x#1
  return
}
// -----
func.func @consumed_on_its_own_edge(%a: !buf, %b: !buf, %p: i1) {
  cf.cond_br %p, ^one(%a : !buf), ^two(%a, %b : !buf, !buf)
^one(%x: !buf):
  own.drop %b : !buf
  return
^two(%y: !buf, %z: !buf):
  own.drop %b : !buf // error: use-after-move
  return
}
// -----
func.func @irreducible(%a: !buf, %p: i1) {
  cf.cond_br %p, ^one, ^two
^one:
  %r = own.borrow %a : !buf // error: use-after-drop
  cf.br ^two
^two:
  own.drop_if_owned %a : !buf
  cf.cond_br %p, ^one, ^end
^end:
  return
}
// -----
func.func @defined_anew_each_time(%p: i1, %n: index) {
  cf.br ^loop
^loop:
  %a = own.alloc %n : !buf
  own.drop %a : !buf
  cf.cond_br %p, ^loop, ^end
^end:
  own.drop_if_owned %a : !buf
  return
^unreachable:
  own.drop %a : !buf
  own.drop %a : !buf
  return
}
// -----
module {
  func.func @in_a_module_and_a_compile_time_region() {
    comptime.eval {
      %n = arith.constant 1 : index
      %a = own.alloc %n : !buf
      own.drop %a : !buf
      own.drop %a : !buf // error: double-drop
      comptime.yield
    }
    return
  }
}
