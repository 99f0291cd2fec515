func.func @argument_is_owned(%a: !buf) -> !ref {
  %m = own.borrow_mut %a : !buf // note: %a is borrowed mutably here
  %r = own.borrow %m : !mut
  return %r : !ref // error: dangling-borrow cannot return a borrow of %a
}
// -----
func.func @lent_by_the_caller(%m: !mut) -> !ref {
  %r = own.borrow %m : !mut
  return %r : !ref
}
// -----
func.func @dropped_and_returned_is_one_mistake(%a: !buf) -> !ref {
  %r = own.borrow %a : !buf
  own.drop %a : !buf // error: borrow-conflict
  return %r : !ref
}
// -----
func.func private @longer(!ref, !ref) -> !ref
func.func @out_of_a_region(%outer: !ref, %n: index) -> !ref {
  %r = scf.execute_region -> !ref {
    %a = own.alloc %n : !buf // note: %a is defined here
    %inner = own.borrow %a : !buf
    %either = func.call @longer(%outer, %inner) : (!ref, !ref) -> !ref
    scf.yield %either : !ref // error: dangling-borrow a borrow of %a is passed out of its scope
  }
  return %r : !ref // note: that borrow is used later here, through %r
}
// -----
func.func @round_a_loop(%first: !ref, %n: index) {
  %last = scf.for %i = %n to %n step %n iter_args(%r = %first) -> !ref {
    %a = own.alloc %n : !buf
    %next = own.borrow %a : !buf
    scf.yield %next : !ref // error: dangling-borrow
  }
  return
}
// -----
func.func @from_the_test_to_the_body(%p: i1, %n: index) {
  %last = scf.while : () -> !ref {
    %a = own.alloc %n : !buf
    %r = own.borrow %a : !buf
    scf.condition(%p) %r : !ref // error: dangling-borrow
  } do {
  ^body(%s: !ref):
    scf.yield
  }
  return
}
// -----
func.func @beyond_the_dominated_blocks(%other: !ref, %p: i1, %n: index) {
  cf.cond_br %p, ^make, ^join(%other : !ref)
^make:
  %a = own.alloc %n : !buf
  %r = own.borrow %a : !buf
  cf.br ^within(%r : !ref)
^within(%s: !ref):
  cf.br ^join(%s : !ref) // error: dangling-borrow
^join(%t: !ref):
  %k = own.length %t : !ref
  return
}
// -----
func.func @round_to_the_definition(%first: !ref, %p: i1, %n: index) {
  cf.br ^loop(%first : !ref)
^loop(%r: !ref):
  %a = own.alloc %n : !buf
  %m = own.borrow_mut %a : !buf
  %k = own.length %r : !ref
  %next = own.borrow %a : !buf
  cf.cond_br %p, ^loop(%next : !ref), ^end // error: dangling-borrow
^end:
  return
}
// -----
func.func @out_of_a_loop_that_dominates(%p: i1, %n: index) -> index {
  cf.br ^loop
^loop:
  %a = own.alloc %n : !buf
  %r = own.borrow %a : !buf
  cf.cond_br %p, ^loop, ^end(%r : !ref)
^end(%s: !ref):
  %k = own.length %s : !ref
  return %k : index
}
