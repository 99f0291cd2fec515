// A mark "drops" lists what is inserted ahead of the terminator on its line, or on its edges
// in turn. An owner is named by its allocation, argument or result; "?" is own.drop_if_owned.
// Each @main runs with every pair of arguments.

// Latest first, arguments last.
!buf = !own.array<i32>
func.func private @take(%x: !buf, %y: !buf) -> !buf {
  %c1 = arith.constant 1 : index
  %z = own.alloc %c1 : !buf
  %w = own.alloc %c1 : !buf
  return %z : !buf // drops: w y x
}
func.func @main(%p: i1, %q: i1) {
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  %b = own.alloc %c1 : !buf
  %c = own.alloc %c1 : !buf
  %unused = func.call @take(%a, %c) : (!buf, !buf) -> !buf
  return // drops: unused b
}

// -----
// A flag only where paths differ.
!buf = !own.array<i32>
func.func @main(%p: i1, %q: i1) {
  %c1 = arith.constant 1 : index
  %both = own.alloc %c1 : !buf
  %one = own.alloc %c1 : !buf
  %chosen = scf.if %p -> !buf {
    scf.if %q {
      own.drop %both : !buf
    } else {
      %moved = own.move %both : !buf
      scf.yield // drops: moved
    }
    scf.yield %one : !buf
  } else {
    %local = own.alloc %c1 : !buf
    scf.yield %both : !buf // drops: local
  }
  return // drops: chosen one?
}

// -----
// Once the choice is folded away, its result must not become an owner that is dropped ahead of its use.
!buf = !own.array<i32>
func.func private @pick(%a: !buf, %b: !buf) -> !buf {
  %true = arith.constant true
  %chosen = scf.if %true -> !buf {
    scf.yield %a : !buf
  } else {
    scf.yield %b : !buf
  }
  return %chosen : !buf // drops: b? a?
}
func.func @main(%p: i1, %q: i1) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = own.alloc %c1 : !buf
  %y = own.alloc %c2 : !buf
  %f = func.constant @pick : (!buf, !buf) -> !buf
  %z = func.call_indirect %f(%x, %y) : (!buf, !buf) -> !buf
  %r = own.borrow %z : !buf
  %n = own.length %r : !own.ref<!buf>
  return %n : index // drops: z
}

// -----
// Loops.
!buf = !own.array<i32>
func.func @main(%p: i1, %q: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %first = own.alloc %c1 : !buf
  %kept = own.alloc %c1 : !buf
  %last, %same = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %first, %k = %kept) -> (!buf, !buf) {
    %new = own.alloc %i : !buf
    scf.yield %new, %k : !buf, !buf // drops: old
  }
  %out, %count = scf.while (%in = %last, %i = %c0) : (!buf, index) -> (!buf, index) {
    %scratch = own.alloc %c1 : !buf
    %more = arith.cmpi ult, %i, %c2 : index
    scf.condition(%more) %in, %i : !buf, index // drops: scratch
  } do {
  ^bb0(%through: !buf, %j: index):
    %next = arith.addi %j, %c1 : index
    scf.yield %through, %next : !buf, index
  }
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %each = own.alloc %c1 : !buf
    scf.reduce // drops: each
  }
  %r = own.borrow %out : !buf
  %n = own.length %r : !own.ref<!buf>
  return %n : index // drops: out same
}

// -----
// Each way out knows its own state, and a scope ends where dominance does.
!buf = !own.array<i32>
func.func @main(%p: i1, %q: i1) {
  %c1 = arith.constant 1 : index
  %a = own.alloc %c1 : !buf
  cf.cond_br %p, ^left, ^join
^left:
  %b = own.alloc %c1 : !buf
  cf.cond_br %q, ^take(%a : !buf), ^join // drops: b
^take(%c: !buf):
  return // drops: c b
^join:
  return // drops: a
}

// -----
// Two loops that can each be entered from the other.
!buf = !own.array<i32>
func.func @main(%p: i1, %q: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = own.alloc %c1 : !buf
  %spare = own.alloc %c2 : !buf
  cf.cond_br %p, ^left(%a, %c0 : !buf, index), ^right(%spare, %c0 : !buf, index)
^left(%x: !buf, %i: index):
  %fresh = own.alloc %i : !buf
  %next = arith.addi %i, %c1 : index
  cf.br ^right(%fresh, %next : !buf, index) // drops: x
^right(%y: !buf, %j: index):
  %extra = own.alloc %c1 : !buf
  %flag = arith.index_cast %j : index to i32
  cf.switch %flag : i32, [default: ^left(%y, %j : !buf, index), 3: ^done] // drops: extra
^done:
  %r = own.borrow %y : !buf
  %n = own.length %r : !own.ref<!buf>
  return %n : index // drops: extra y spare? a?
}

// -----
// A graph inside a region consumes an outer owner on every path, and another on one.
!buf = !own.array<i32>
func.func @main(%p: i1, %q: i1) {
  %c1 = arith.constant 1 : index
  %always = own.alloc %c1 : !buf
  %sometimes = own.alloc %c1 : !buf
  %result = scf.execute_region -> !buf {
    cf.cond_br %p, ^pass(%sometimes : !buf), ^keep
  ^pass(%passed: !buf):
    own.drop %always : !buf
    scf.yield %passed : !buf
  ^keep:
    %local = own.alloc %c1 : !buf
    scf.yield %always : !buf // drops: local
  }
  return // drops: result sometimes?
}

// -----
// An own.drop_if_owned that is written counts as consuming. Dead blocks are left alone.
!buf = !own.array<i32>
func.func @main(%p: i1, %q: i1) -> index {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = own.alloc %c3 : !buf
  %b = memref.alloca_scope -> !buf {
    memref.alloca_scope.return %a : !buf
  }
  own.drop_if_owned %a : !buf
  %r = own.borrow %b : !buf
  %n = own.length %r : !own.ref<!buf>
  return %n : index // drops: b
^dead:
  %never = own.alloc %c1 : !buf
  cf.br ^dead
}
