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
