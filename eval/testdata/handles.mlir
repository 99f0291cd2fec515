// No case here goes through the ownership checker.

// Arrays start as zeros, and an owner leaves as a tensor.
// gives: dense<[0, 7, 0]> : tensor<3xi32>, 3 : index
!buf = !own.array<i32>
func.func @main() -> (!buf, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %k7 = arith.constant 7 : i32
  %a = own.alloc %c3 : !buf
  %m = own.borrow_mut %a : !buf
  own.store %k7, %m[%c1] : !own.mut<!buf>
  %n = own.length %m : !own.mut<!buf>
  return %a, %n : !buf, index
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %n = arith.constant -1 : index
  %a = own.alloc %n : !buf // fault: negative-size
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %n = arith.constant 0x4000000000000001 : index
  %a = own.alloc %n : !buf // fault: memory-quota
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %a = own.alloc %c0 : !buf // note: allocated here
  %m = own.borrow_mut %a : !buf
  own.store %k1, %m[%c0] : !own.mut<!buf> // fault: out-of-bounds
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c2 = arith.constant 2 : index
  %a = own.alloc %c2 : !buf
  %i = arith.constant -1 : index
  %r = own.borrow %a : !buf
  %v = own.load %r[%i] : !own.ref<!buf> // fault: out-of-bounds
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  %b = own.move %a : !buf // note: moved here
  %r = own.borrow %a : !buf // fault: use-after-move
  return
}

// -----
!buf = !own.array<i32>
func.func private @take(%a: !buf) {
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = own.alloc %c1 : !buf
  scf.for %i = %c0 to %c2 step %c1 {
    func.call @take(%a) : (!buf) -> () // fault: use-after-move
  }
  return
}

// -----
// A yield consumes, even if nothing uses the result.
!buf = !own.array<i32>
func.func @main() {
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  %b = scf.execute_region -> !buf {
    scf.yield %a : !buf // note: moved here
  }
  own.drop %a : !buf // fault: use-after-move
  return
}

// -----
// A choice consumes only on the edge that is taken.
!buf = !own.array<i32>
func.func @main() {
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false
  %a = own.alloc %c1 : !buf
  cf.cond_br %false, ^taken(%a : !buf), ^kept
^kept:
  %r = own.borrow %a : !buf
  cf.cond_br %true, ^taken(%a : !buf), ^kept // note: moved here
^taken(%b: !buf):
  %c = own.move %a : !buf // fault: use-after-move
  return
}

// -----
!buf = !own.array<i32>
func.func @main() -> (!buf, !buf) {
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  return %a, %a : !buf, !buf // fault: use-after-move
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  own.drop %a : !buf // note: dropped here
  %b = own.move %a : !buf // fault: use-after-drop
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  own.drop_if_owned %a : !buf // note: first dropped here
  own.drop_if_owned %a : !buf
  own.drop %a : !buf // fault: double-drop
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  %r = own.borrow %a : !buf // note: began here
  %m = own.borrow_mut %a : !buf // note: borrowed mutably here
  %v = own.load %r[%c0] : !own.ref<!buf> // fault: borrow-conflict
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  %m = own.borrow_mut %a : !buf
  %inner = own.borrow_mut %m : !own.mut<!buf>
  %r = own.borrow %inner : !own.mut<!buf>
  %s = own.borrow %a : !buf // note: borrowed again here
  %n = own.length %r : !own.ref<!buf> // fault: borrow-conflict
  return
}

// -----
// A read through a mutable borrow spares its shared reborrows, but a write does not.
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  %m = own.borrow_mut %a : !buf
  %r = own.borrow %m : !own.mut<!buf>
  %x = own.load %m[%c0] : !own.mut<!buf>
  %y = own.load %r[%c0] : !own.ref<!buf>
  own.store %y, %m[%c0] : !own.mut<!buf> // note: written here
  %z = own.load %r[%c0] : !own.ref<!buf> // fault: borrow-conflict
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %a = own.alloc %c1 : !buf
  %m = own.borrow_mut %a : !buf
  %passed = scf.if %true -> !own.mut<!buf> {
    scf.yield %m : !own.mut<!buf> // note: began here
  } else {
    scf.yield %m : !own.mut<!buf>
  }
  %x = own.load %m[%c0] : !own.mut<!buf> // note: read here
  own.store %x, %passed[%c0] : !own.mut<!buf> // fault: borrow-conflict
  return
}

// -----
!buf = !own.array<i32>
func.func private @both(%x: !own.mut<!buf>, %y: !own.mut<!buf>) {
  return
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  %m = own.borrow_mut %a : !buf
  func.call @both(%m, %m) : (!own.mut<!buf>, !own.mut<!buf>) -> () // fault: borrow-conflict
  return
}

// -----
!buf = !own.array<i32>
func.func private @both(%r: !own.ref<!buf>, %a: !buf) {
  return
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  %r = own.borrow %a : !buf
  func.call @both(%r, %a) : (!own.ref<!buf>, !buf) -> () // fault: borrow-conflict was moved
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %a = own.alloc %c1 : !buf
  %m = own.borrow_mut %a : !buf
  own.drop %a : !buf // note: dropped here
  own.store %k1, %m[%c0] : !own.mut<!buf> // fault: borrow-conflict
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.execute_region -> !own.ref<!buf> {
    %a = own.alloc %c1 : !buf
    %r = own.borrow %a : !buf // note: began here
    scf.yield %r : !own.ref<!buf> // note: scope of its owner ended
  }
  %v = own.load %r[%c0] : !own.ref<!buf> // fault: dangling-borrow
  return
}

// -----
!buf = !own.array<i32>
func.func private @lend(%a: !buf) -> !own.ref<!buf> {
  %r = own.borrow %a : !buf
  return %r : !own.ref<!buf> // fault: dangling-borrow
}
func.func @main() {
  %c2 = arith.constant 2 : index
  %a = own.alloc %c2 : !buf
  %r = func.call @lend(%a) : (!buf) -> !own.ref<!buf> // note: @lend(own.array<2xi32>)
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %a = own.alloc %c1 : !buf
  %b = arith.select %true, %a, %a : !buf // fault: invalid-handle
  return
}

// -----
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %a = builtin.unrealized_conversion_cast %c0 : index to !buf // fault: invalid-handle
  return
}

// -----
// Poison may be stored, as in a memref.
!buf = !own.array<i32>
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k1 = arith.constant 1 : i32
  %k40 = arith.constant 40 : i32
  %a = own.alloc %c2 : !buf
  %m = own.borrow_mut %a : !buf
  %bad = arith.shli %k1, %k40 : i32
  own.store %bad, %m[%c0] : !own.mut<!buf>
  %fine = own.load %m[%c1] : !own.mut<!buf>
  vector.print %fine : i32
  %v = own.load %m[%c0] : !own.mut<!buf>
  return %v : i32 // fault: poison
}

// -----
// Each array is given back, and its drop is free: an iteration costs 2 steps, and 10 for 640 bytes.
// gives:
// spends: {Steps:1206 Branches:0 Iterations:100 Depth:1 Memory:688}
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %c160 = arith.constant 160 : index
  scf.for %i = %c0 to %c100 step %c1 {
    %a = own.alloc %c160 : !buf
  }
  return
}

// -----
// A backward edge that drops still pays for one iteration, and for nothing more.
// gives:
// spends: {Steps:17 Branches:3 Iterations:2 Depth:1 Memory:60}
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %a = own.alloc %c1 : !buf
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %next, %c3 : index
  cf.cond_br %more, ^loop(%next : index), ^done
^done:
  return
}

// -----
// A mutable borrow that goes round a loop takes no more memory each time.
// gives: 100000 : i32
// memory: 1000
!buf = !own.array<i32>
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100000 = arith.constant 100000 : index
  %k1 = arith.constant 1 : i32
  %a = own.alloc %c1 : !buf
  %first = own.borrow_mut %a : !buf
  %last = scf.for %i = %c0 to %c100000 step %c1 iter_args(%m = %first) -> !own.mut<!buf> {
    %v = own.load %m[%c0] : !own.mut<!buf>
    %more = arith.addi %v, %k1 : i32
    own.store %more, %m[%c0] : !own.mut<!buf>
    scf.yield %m : !own.mut<!buf>
  }
  %v = own.load %last[%c0] : !own.mut<!buf>
  return %v : i32
}

// -----
// Unless each one of the chain might yet be used.
// memory: 1000
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %true = arith.constant true
  %a = own.alloc %c1 : !buf
  %first = own.borrow_mut %a : !buf
  cf.br ^loop(%first : !own.mut<!buf>)
^loop(%m: !own.mut<!buf>):
  %inner = own.borrow_mut %m : !own.mut<!buf> // fault: memory-quota
  cf.cond_br %true, ^loop(%inner : !own.mut<!buf>), ^done
^done:
  own.store %k1, %m[%c0] : !own.mut<!buf>
  return
}
