func.func @dropped_while_borrowed(%a: !buf) -> index {
  %r = own.borrow %a : !buf // note: %a is borrowed here
  own.drop_if_owned %a : !buf // error: borrow-conflict cannot drop %a, because a shared borrow
  %n = own.length %r : !ref // note: that borrow is used later here, through %r
  return %n : index
}
// -----
func.func @one_error_for_one_borrow(%a: !buf) -> index {
  %r = own.borrow %a : !buf
  %s = own.borrow %a : !buf
  %m = own.borrow_mut %a : !buf // error: borrow-conflict
  %again = own.borrow_mut %a : !buf
  %k = own.length %s : !ref
  %n = own.length %r : !ref
  return %n : index
}
// -----
func.func @reading_beside_a_shared_reborrow(%m: !mut, %i: index) {
  %r = own.borrow %m : !mut
  %x = own.load %m[%i] : !mut
  %y = own.load %r[%i] : !ref
  own.store %y, %m[%i] : !mut
  %inner = own.borrow_mut %m : !mut // note: %m is reborrowed mutably here
  %z = own.load %m[%i] : !mut // error: borrow-conflict cannot read through %m, because a mutable borrow
  own.store %y, %inner[%i] : !mut
  return
}
// -----
func.func private @swap(!mut, !mut)
func.func private @absorb(!buf, !ref)
func.func @operands_of_one_call(%m: !mut, %a: !buf) {
  call @swap(%m, %m) : (!mut, !mut) -> () // error: borrow-conflict cannot pass %m on
  %r = own.borrow %a : !buf
  call @absorb(%a, %r) : (!buf, !ref) -> () // error: borrow-conflict cannot pass %a on
  return
}
// -----
func.func @returned_borrow_keeps_every_argument(%f: (!ref, !mut) -> !ref, %a: !buf, %m: !mut) {
  %r = own.borrow %a : !buf
  %s = call_indirect %f(%r, %m) : (!ref, !mut) -> !ref // note: %m is reborrowed mutably here, by passing it to func.call_indirect
  %n = own.length %m : !mut // error: borrow-conflict
  own.drop %a : !buf // error: borrow-conflict
  %k = own.length %s : !ref
  return
}
// -----
func.func @used_in_the_next_iteration(%a: !buf, %n: index) {
  %r = own.borrow %a : !buf
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    %x = own.load %r[%i] : !ref // note: that borrow is used here, in a later iteration, through %r
    %m = own.borrow_mut %a : !buf // error: borrow-conflict
  }
  return
}
// -----
func.func @made_in_the_last_iteration(%a: !buf, %first: !ref, %n: index) {
  %last = scf.for %i = %n to %n step %n iter_args(%r = %first) -> !ref {
    %m = own.borrow_mut %a : !buf // error: borrow-conflict
    %x = own.load %r[%i] : !ref
    %next = own.borrow %a : !buf // note: %a is borrowed here, in a previous iteration
    scf.yield %next : !ref
  }
  return
}
// -----
func.func @carrying_a_mutable_borrow(%m: !mut, %v: i32, %p: i1, %i: index) {
  cf.br ^loop(%m : !mut)
^loop(%cursor: !mut):
  own.store %v, %cursor[%i] : !mut
  %next = own.borrow_mut %cursor : !mut
  cf.cond_br %p, ^loop(%next : !mut), ^end
^end:
  own.store %v, %m[%i] : !mut
  return
}
// -----
// Rust refuses this too, although %next is not used on the way out.
func.func @cursor_used_on_the_way_out(%m: !mut, %v: i32, %p: i1, %i: index) {
  cf.br ^loop(%m : !mut)
^loop(%cursor: !mut):
  %next = own.borrow_mut %cursor : !mut
  cf.cond_br %p, ^loop(%next : !mut), ^end
^end:
  own.store %v, %cursor[%i] : !mut // error: borrow-conflict
  return
}
// -----
// Rust refuses this too, although the write is on a path that does not return %r.
func.func @returned_on_one_path(%m: !mut, %other: !ref, %v: i32, %p: i1, %i: index) -> !ref {
  %r = own.borrow %m : !mut
  cf.cond_br %p, ^found, ^missing
^found:
  return %r : !ref // note: that borrow is returned here, so it lasts to the end of the function on every path
^missing:
  own.store %v, %m[%i] : !mut // error: borrow-conflict
  return %other : !ref
}
// -----
func.func @select_reborrows_the_chosen_one(%m: !mut, %other: !mut, %p: i1) {
  %same = arith.select %p, %m, %m : !mut
  %either = arith.select %p, %same, %other : !mut
  %n = own.length %other : !mut // error: borrow-conflict
  %k = own.length %either : !mut
  return
}
// -----
func.func @block_arguments_alias(%m: !mut) {
  cf.br ^next(%m, %m : !mut, !mut) // error: borrow-conflict
^next(%x: !mut, %y: !mut):
  return
}
