// An expression is reused only where it dominates, and only with the same flags.
func.func @f(%x: i8, %y: i8, %c: i1) -> (i8, i8, i8) {
  %sum = arith.addi %x, %y : i8
  cf.cond_br %c, ^side, ^join
^side:
  %swapped = arith.addi %y, %x : i8
  %early = arith.subi %x, %y : i8
  vector.print %swapped : i8
  vector.print %early : i8
  cf.br ^join
^join:
  %late = arith.subi %x, %y : i8
  %flagged = arith.addi %x, %y overflow<nsw> : i8
  return %sum, %late, %flagged : i8, i8, i8
}
// folds to
func.func @f(%x: i8, %y: i8, %c: i1) -> (i8, i8, i8) {
  %sum = arith.addi %x, %y : i8
  cf.cond_br %c, ^side, ^join
^side:
  %early = arith.subi %x, %y : i8
  vector.print %sum : i8
  vector.print %early : i8
  cf.br ^join
^join:
  %late = arith.subi %x, %y : i8
  %flagged = arith.addi %x, %y overflow<nsw> : i8
  return %sum, %late, %flagged : i8, i8, i8
}
// -----
// Inlining the body makes its first op equal to a later one, which must not stand in for it.
func.func @f(%x: index) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c3 to %x step %c4 iter_args(%k = %c4) -> index {
    %first = arith.muli %x, %k : index
    vector.print %first : index
    %second = arith.muli %x, %c4 : index
    vector.print %second : index
    %same = arith.maxui %k, %k : index
    scf.yield %same : index
  }
  return
}
// folds to
func.func @f(%x: index) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c3 to %x step %c4 {
    %first = arith.muli %x, %c4 : index
    vector.print %first : index
    vector.print %first : index
  }
  return
}
// -----
// One argument never changes, and one only feeds itself.
func.func @f(%x: i8) -> i8 {
  cf.br ^loop(%x, %x, %x : i8, i8, i8)
^loop(%fixed: i8, %idle: i8, %i: i8):
  %next = arith.addi %i, %fixed : i8
  %square = arith.muli %idle, %idle : i8
  cf.switch %next : i8, [
    default: ^loop(%fixed, %square, %next : i8, i8, i8),
    0: ^exit(%idle, %i : i8, i8),
    1: ^loop(%x, %x, %i : i8, i8, i8),
    2: ^exit(%square, %next : i8, i8)
  ]
^exit(%unused: i8, %r: i8):
  return %r : i8
}
// folds to
func.func @f(%x: i8) -> i8 {
  cf.br ^loop(%x : i8)
^loop(%i: i8):
  %next = arith.addi %i, %x : i8
  cf.switch %next : i8, [
    default: ^loop(%next : i8),
    0: ^exit(%i : i8),
    1: ^loop(%i : i8),
    2: ^exit(%next : i8)
  ]
^exit(%r: i8):
  return %r : i8
}
// -----
// A loop with two entries is cut off, and a block was never reachable.
func.func @f(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  cf.switch %one : i8, [default: ^a(%x : i8), 0: ^b(%x : i8), 1: ^exit]
^a(%i: i8):
  %j = arith.addi %i, %one : i8
  cf.br ^b(%j : i8)
^b(%k: i8):
  vector.print %k : i8
  cf.br ^a(%k : i8)
^never:
  cf.br ^never
^exit:
  return %x : i8
}
// folds to
func.func @f(%x: i8) -> i8 {
  return %x : i8
}
// -----
// What may trap, call or never end stays, however deep it is.
func.func private @g() -> i8
func.func @f(%c: i1, %d: i1) {
  %unused = func.call @g() : () -> i8
  scf.if %c {
    scf.execute_region no_inline {
      cf.assert %d, "holds"
      scf.yield
    }
  }
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  cf.br ^forever
^forever:
  cf.br ^forever
}
// -----
// Nothing is known of what an unknown op does with its regions or passes to its successors.
func.func @f(%x: i8) -> i8 {
  %unused = "other.op"() ({
    %zero = arith.constant 0 : i8
    %cycle = arith.addi %cycle, %zero : i8
  }) : () -> i8
  "other.jump"(%x, %x)[^next] : (i8, i8) -> ()
^next(%a: i8, %b: i8):
  return %a : i8
}
// -----
// A function is folded wherever it is, and its constants stay inside it.
func.func @outer() {
  builtin.module {
    func.func @inner() -> i8 {
      %one = arith.constant 1 : i8
      %two = arith.addi %one, %one : i8
      return %two : i8
    }
  }
  return
}
// folds to
func.func @outer() {
  builtin.module {
    func.func @inner() -> i8 {
      %two = arith.constant 2 : i8
      return %two : i8
    }
  }
  return
}
// -----
// A dead op with regions goes together with the dead memref that it uses.
func.func @f(%m: memref<?xi32>, %n: index, %more: i1) {
  cf.br ^loop(%n : index)
^loop(%i: index):
  %view = memref.cast %m : memref<?xi32> to memref<*xi32>
  %next = scf.if %more -> index {
    %size = memref.dim %view, %i : memref<*xi32>
    scf.yield %size : index
  } else {
    scf.yield %n : index
  }
  cf.cond_br %more, ^loop(%next : index), ^done
^done:
  return
}
// folds to
func.func @f(%m: memref<?xi32>, %n: index, %more: i1) {
  cf.br ^loop
^loop:
  cf.cond_br %more, ^loop, ^done
^done:
  return
}
