!buf = !own.array<i32>
func.func @takes(%a: !buf) { // effects: free:host
  return
}
func.func @gives_back(%a: !buf) -> !buf { // effects: none
  %b = own.move %a : !buf
  return %b : !buf
}
func.func @one_of(%a: !buf, %b: !buf, %c: i1) -> !buf { // effects: free:host
  cf.cond_br %c, ^first, ^second
^first:
  return %a : !buf
^second:
  return %b : !buf
}
func.func @both(%a: !buf, %b: !buf, %c: i1) -> (!buf, !buf) { // effects: none
  cf.cond_br %c, ^first, ^second
^first:
  return %a, %b : !buf, !buf
^second:
  return %b, %a : !buf, !buf
}
func.func @replaces(%a: !buf, %n: index, %c: i1) -> !buf { // effects: alloc:host, free:host, trap
  cf.cond_br %c, ^first, ^second
^first:
  return %a : !buf
^second:
  %b = own.alloc %n : !buf
  return %b : !buf
}
func.func @set(%m: !own.mut<!buf>, %i: index, %x: i32) { // effects: write:host, trap
  own.store %x, %m[%i] : !own.mut<!buf>
  return
}
func.func @private(%n: index, %x: i32) { // effects: trap
  %a = own.alloc %n : !buf
  %m = own.borrow_mut %a : !buf
  call @set(%m, %n, %x) : (!own.mut<!buf>, index, i32) -> ()
  call @takes(%a) : (!buf) -> ()
  return
}
func.func @length(%r: !own.ref<!buf>) -> index { // effects: none
  %n = own.length %r : !own.ref<!buf>
  return %n : index
}
func.func @even(%a: !buf, %c: i1) -> !buf { // effects: may-not-return
  cf.cond_br %c, ^done, ^more
^done:
  return %a : !buf
^more:
  %b = call @odd(%a, %c) : (!buf, i1) -> !buf
  return %b : !buf
}
func.func @odd(%a: !buf, %c: i1) -> !buf { // effects: may-not-return
  %b = call @even(%a, %c) : (!buf, i1) -> !buf
  return %b : !buf
}

// -----

// Constants may show that a check passes.
!buf = !own.array<i32>
func.func @within(%x: i32) -> i32 { // effects: none
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %a = own.alloc %c4 : !buf
  %b = own.move %a : !buf
  %m = own.borrow_mut %b : !buf
  own.store %x, %m[%c3] : !own.mut<!buf>
  %r = own.borrow %m : !own.mut<!buf>
  %v = own.load %r[%c3] : !own.ref<!buf>
  return %v : i32
}
func.func @at_the_end(%x: i32) { // effects: trap
  %c4 = arith.constant 4 : index
  %a = own.alloc %c4 : !buf
  %m = own.borrow_mut %a : !buf
  own.store %x, %m[%c4] : !own.mut<!buf>
  return
}
func.func @before_the_start() { // effects: trap
  %minus = arith.constant -1 : index
  %c4 = arith.constant 4 : index
  %a = own.alloc %c4 : !buf
  %r = own.borrow %a : !buf
  %v = own.load %r[%minus] : !own.ref<!buf>
  return
}
func.func @negative_size() { // effects: trap
  %minus = arith.constant -1 : index
  %a = own.alloc %minus : !buf
  return
}
func.func @any_length(%r: !own.ref<!buf>) { // effects: read:host, trap
  %c0 = arith.constant 0 : index
  %v = own.load %r[%c0] : !own.ref<!buf>
  return
}
