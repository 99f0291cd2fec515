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

// -----

func.func @abs(%b: i8, %x: i32) {
  %z = arith.constant 0 : i32
  %k = arith.constant 128 : i32
  %e = arith.extsi %b : i8 to i32
  %a = math.absi %e : i32
  %p = arith.cmpi ule, %a, %k : i32
  comptime.assert %p, "absi"
  %pc = math.ctpop %x : i32
  %p2 = arith.cmpi ule, %pc, %k : i32
  comptime.assert %p2, "ctpop"
  %neg = arith.cmpi slt, %e, %z : i32
  %n = arith.subi %z, %e : i32
  %s = arith.select %neg, %n, %e : i32
  %p3 = arith.cmpi ule, %s, %k : i32
  comptime.assert %p3, "abs by select"
  return
}

func.func @ceil(%b: i8) {
  %k = arith.constant 32 : i32
  %d = arith.constant 8 : i32
  %m = arith.constant 16 : i32
  %e = arith.extui %b : i8 to i32
  %s = arith.extsi %b : i8 to i32
  %a = arith.ceildivui %e, %d : i32
  %p = arith.cmpi ule, %a, %k : i32
  comptime.assert %p, "ceildivui"
  %c = arith.ceildivsi %e, %d : i32
  %p2 = arith.cmpi ule, %c, %k : i32
  comptime.assert %p2, "ceildivsi"
  %c2 = arith.ceildivsi %s, %d : i32
  %p3 = arith.cmpi sle, %c2, %m : i32
  comptime.assert %p3, "ceildivsi signed"
  %f = arith.floordivsi %e, %d : i32
  %p4 = arith.cmpi ult, %f, %k : i32
  comptime.assert %p4, "floordivsi"
  %f2 = arith.floordivsi %s, %d : i32
  %mm = arith.constant -16 : i32
  %p5 = arith.cmpi sge, %f2, %mm : i32
  comptime.assert %p5, "floordivsi signed"
  return
}

func.func @mask(%x: i32, %y: i32, %c: i1) {
  %z = arith.constant 0 : i32
  %k7 = arith.constant 7 : i32
  %k3 = arith.constant 3 : i32
  %k4 = arith.constant 4 : i32
  %k8 = arith.constant 8 : i32
  %low = arith.andi %x, %k7 : i32
  %al = arith.cmpi eq, %low, %z : i32
  scf.if %al {
    %l = arith.andi %x, %k3 : i32
    %p = arith.cmpi eq, %l, %z : i32
    comptime.assert %p, "mask test"
    %r = arith.remsi %x, %k4 : i32
    %p2 = arith.cmpi eq, %r, %z : i32
    comptime.assert %p2, "mask then remsi"
  }
  %rem = arith.remui %y, %k8 : i32
  %al2 = arith.cmpi eq, %rem, %z : i32
  scf.if %al2 {
    %l = arith.andi %y, %k3 : i32
    %p = arith.cmpi eq, %l, %z : i32
    comptime.assert %p, "rem test"
  }
  %lt = arith.cmpi slt, %x, %y : i32
  scf.if %lt {
    %p = arith.cmpi slt, %x, %y : i32
    comptime.assert %p, "repeated"
    %q = arith.cmpi sge, %y, %x : i32
    comptime.assert %q, "swapped, weaker"
    %u = arith.cmpi ult, %x, %y : i32
    comptime.assert %u, "signs may differ" // verdict: undecided
  }
  %later = arith.cmpi slt, %x, %y : i32
  comptime.assert %later, "past the branch" // verdict: undecided
  %same = arith.cmpi eq, %x, %x : i32
  comptime.assert %same, "x == x"
  %d = arith.subi %x, %x : i32
  %dz = arith.cmpi eq, %d, %z : i32
  comptime.assert %dz, "x - x"
  %r = arith.remui %x, %y : i32
  %rl = arith.cmpi ult, %r, %y : i32
  comptime.assert %rl, "rem < y"
  %mn = arith.minsi %x, %y : i32
  %ml = arith.cmpi sle, %mn, %y : i32
  comptime.assert %ml, "min <= y"
  %b = arith.trunci %x : i32 to i8
  %e = arith.extsi %b : i8 to i32
  %sq = arith.muli %e, %e : i32
  %sp = arith.cmpi sge, %sq, %z : i32
  comptime.assert %sp, "square"
  return
}

func.func @loops(%n: index, %m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant 1000 : index
  %z = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %top = arith.constant 255000 : i32
  %th = arith.constant 1000 : i32
  scf.for %i = %c0 to %n step %c1 {
    %p = arith.cmpi slt, %i, %n : index
    comptime.assert %p, "i < n"
    %q = arith.cmpi ult, %i, %n : index
    comptime.assert %q, "i <u n"
  }
  affine.for %i = 0 to %n {
    %p = arith.cmpi slt, %i, %n : index
    comptime.assert %p, "affine i < n"
  }
  %s = scf.for %i = %c0 to %k step %c1 iter_args(%a = %z) -> i32 {
    %v = memref.load %m[%i] : memref<?xi8>
    %e = arith.extui %v : i8 to i32
    %t = arith.addi %a, %e : i32
    scf.yield %t : i32
  }
  %p = arith.cmpi ule, %s, %top : i32
  comptime.assert %p, "sum"
  %nn = arith.minui %n, %k : index
  %cnt = scf.for %i = %c0 to %nn step %c1 iter_args(%a = %z) -> i32 {
    %v = memref.load %m[%i] : memref<?xi8>
    %e = arith.trunci %v : i8 to i1
    %u = scf.if %e -> i32 {
      %t = arith.addi %a, %one : i32
      scf.yield %t : i32
    } else { scf.yield %a : i32 }
    scf.yield %u : i32
  }
  %q = arith.cmpi ule, %cnt, %th : i32
  comptime.assert %q, "count"
  %fewer = arith.cmpi ult, %cnt, %th : i32
  comptime.assert %fewer, "every trip may count" // verdict: undecided
  %ten = arith.constant 10 : i32
  %nine = arith.constant 9 : i32
  %w = scf.for %i = %c0 to %n step %c1 iter_args(%a = %z) -> i32 {
    %t = arith.addi %a, %one : i32
    %e = arith.cmpi slt, %a, %nine : i32
    %u = arith.select %e, %t, %z : i32
    scf.yield %u : i32
  }
  %wq = arith.cmpi ult, %w, %ten : i32
  comptime.assert %wq, "a count that starts again"
  %w2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %z) -> i32 {
    %t = arith.addi %a, %one : i32
    %u = arith.minsi %t, %ten : i32
    scf.yield %u : i32
  }
  %wq2 = arith.cmpi ule, %w2, %ten : i32
  comptime.assert %wq2, "saturating counter"
  return
}

func.func @cases_too_wide_to_tell_apart(%x: i8192) {
  %yes = arith.constant true
  %no = arith.constant false
  cf.switch %x : i8192, [default: ^end(%yes : i1), 1: ^end(%yes : i1), 2: ^end(%no : i1)]
^end(%p: i1):
  comptime.assert %p, "the second case" // verdict: undecided
  return
}

func.func @sum_that_wraps(%m: memref<200xi1>) {
  %z = arith.constant 0 : i8
  %s = affine.for %i = 0 to 200 iter_args(%a = %z) -> i8 {
    %v = affine.load %m[%i] : memref<200xi1>
    %e = arith.extui %v : i1 to i8
    %t = arith.addi %a, %e : i8
    affine.yield %t : i8
  }
  %p = arith.cmpi sge, %s, %z : i8
  comptime.assert %p, "200 is negative" // verdict: undecided
  return
}
