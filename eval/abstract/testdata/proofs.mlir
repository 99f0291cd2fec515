// Each assertion is proved, unless it has a mark.
func.func @branches(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c9 = arith.constant 9 : i32
  %c10 = arith.constant 10 : i32
  %digit = arith.cmpi ult, %x, %c10 : i32
  %r = scf.if %digit -> i32 {
    %positive = arith.cmpi sge, %x, %c0 : i32
    comptime.assert %positive, "learned from the condition"
    scf.yield %x : i32
  } else {
    comptime.assert %digit, "the other way" // verdict: refuted
    scf.yield %c9 : i32
  }
  %joined = arith.cmpi ule, %r, %c9 : i32
  comptime.assert %joined, "joined"
  comptime.assert %digit, "forgotten after the merge" // verdict: undecided
  %clamped = arith.select %digit, %x, %c9 : i32
  %small = arith.cmpi ult, %clamped, %c10 : i32
  comptime.assert %small, "a clamp"
  %checked = arith.cmpi ult, %y, %c9 : i32
  cf.assert %checked, "at run time"
  %follows = arith.cmpi slt, %y, %c10 : i32
  comptime.assert %follows, "learned from a check"
  cf.cond_br %digit, ^yes, ^no
^yes:
  cf.br ^merge
^no:
  comptime.assert %digit, "the other edge" // verdict: refuted
  cf.br ^merge
^merge:
  comptime.assert %digit, "forgotten after the merge" // verdict: undecided
  cf.cond_br %digit, ^rest, ^done
^rest:
  comptime.assert %digit, "after an early return"
  return
^done:
  return
}

// -----
func.func @loops(%n: index, %p: memref<i1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %limit = arith.constant 100000 : index
  %sum = scf.for %i = %c0 to %n step %c2 iter_args(%s = %c0) -> index {
    %next = arith.addi %s, %i : index
    %first = arith.cmpi eq, %s, %c0 : index
    comptime.assert %first, "only at first" // verdict: undecided
    scf.yield %next : index
  }
  %low = arith.andi %sum, %c1 : index
  %even = arith.cmpi eq, %low, %c0 : index
  comptime.assert %even, "a sum of even numbers"
  %end = scf.while (%i = %c0) : (index) -> index {
    %more = arith.cmpi slt, %i, %limit : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  %exact = arith.cmpi eq, %end, %limit : index
  comptime.assert %exact, "widened, then narrowed"
  // Two ways into one loop.
  %c = memref.load %p[] : memref<i1>
  cf.cond_br %c, ^ping(%c0 : index), ^pong(%c2 : index)
^ping(%a: index):
  %twice = arith.muli %a, %c2 : index
  cf.br ^pong(%twice : index)
^pong(%b: index):
  %bit = arith.andi %b, %c1 : index
  %clear = arith.cmpi eq, %bit, %c0 : index
  comptime.assert %clear, "even by either way"
  %tiny = arith.cmpi ule, %b, %c2 : index
  comptime.assert %tiny, "it grows" // verdict: undecided
  %again = memref.load %p[] : memref<i1>
  cf.cond_br %again, ^ping(%b : index), ^done
^done:
  return
}

// -----
memref.global constant @table : memref<3xi32> = dense<[1, 5, 7]>

func.func private @digit(%x: i32) -> i32 {
  %c10 = arith.constant 10 : i32
  %d = arith.remui %x, %c10 : i32
  return %d : i32
}

func.func private @closed(%x: i32) {
  %c10 = arith.constant 10 : i32
  %ok = arith.cmpi ne, %x, %c10 : i32
  comptime.assert %ok, "holds for each call"
  return
}

func.func private @escapes(%x: i32) {
  %c10 = arith.constant 10 : i32
  %ok = arith.cmpi ult, %x, %c10 : i32
  comptime.assert %ok, "its address is taken" // verdict: undecided
  return
}

func.func @public(%x: i32) {
  %c10 = arith.constant 10 : i32
  %ok = arith.cmpi ult, %x, %c10 : i32
  comptime.assert %ok, "anyone may call it" // verdict: undecided
  return
}

func.func private @recursive(%x: i32) {
  %c10 = arith.constant 10 : i32
  %ok = arith.cmpi ult, %x, %c10 : i32
  comptime.assert %ok, "it calls itself with more" // verdict: undecided
  %more = arith.addi %x, %x : i32
  func.call @recursive(%more) : (i32) -> ()
  return
}

func.func @calls(%x: i32, %i: index) -> ((i32) -> ()) {
  %c20 = arith.constant 20 : i32
  %d = func.call @digit(%x) : (i32) -> i32
  %table = memref.get_global @table : memref<3xi32>
  %entry = memref.load %table[%i] : memref<3xi32>
  %sum = arith.addi %d, %entry : i32
  %rounded = arith.ceildivui %sum, %entry : i32
  %ok = arith.cmpi ult, %rounded, %c20 : i32
  comptime.assert %ok, "through a call, a table and an expansion"
  func.call @closed(%d) : (i32) -> ()
  func.call @closed(%c20) : (i32) -> ()
  func.call @escapes(%d) : (i32) -> ()
  func.call @public(%d) : (i32) -> ()
  func.call @recursive(%d) : (i32) -> ()
  %f = func.constant @escapes : (i32) -> ()
  return %f : (i32) -> ()
}

// -----
func.func @poison_proves_nothing(%x: i8) {
  %c0 = arith.constant 0 : i8
  %c8 = arith.constant 8 : i8
  %gone = arith.shli %x, %c8 : i8
  %zero = arith.cmpi eq, %gone, %c0 : i8
  comptime.assert %zero, "a shift by the width" // verdict: undecided
  return
}

// -----
func.func @affine(%n: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  affine.for %i = 0 to min affine_map<()[n] -> (n, 32)>()[%n] {
    %inside = arith.cmpi ult, %i, %c32 : index
    comptime.assert %inside, "below the least bound"
    affine.if affine_set<(i) : (i - 8 >= 0)>(%i) {
    } else {
      %first = arith.cmpi ult, %i, %c8 : index
      comptime.assert %first, "outside the set"
    }
  }
  %lane = affine.apply affine_map<()[n] -> (n mod 8)>()[%n]
  %small = arith.cmpi ult, %lane, %c8 : index
  comptime.assert %small, "mod is never negative"
  return
}
