// A loop over constants becomes its result beside unknown code, also through a function value.
func.func private @square(%n: i32) -> i32 attributes {no_inline} {
  %r = arith.muli %n, %n : i32
  return %r : i32
}
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %g = func.constant @square : (i32) -> i32
  %sum:2 = scf.for %i = %c0 to %c10 step %c1 iter_args(%a = %c0, %h = %g) -> (i32, (i32) -> i32) : i32 {
    %s = func.call_indirect %h(%i) : (i32) -> i32
    %b = arith.addi %a, %s : i32
    scf.yield %b, %g : i32, (i32) -> i32
  }
  %r = arith.addi %x, %sum#0 : i32
  return %r : i32
}
// folds to
func.func @f(%x: i32) -> i32 {
  %c285_i32 = arith.constant 285 : i32
  %r = arith.addi %x, %c285_i32 : i32
  return %r : i32
}
// -----
// Only the effects of the path that is taken count.
func.func private @checked(%n: i32) -> i32 attributes {no_inline} {
  %c0 = arith.constant 0 : i32
  %bad = arith.cmpi slt, %n, %c0 : i32
  scf.if %bad {
    vector.print %n : i32
  }
  return %n : i32
}
func.func @f() -> (i32, i32) {
  %good = arith.constant 4 : i32
  %bad = arith.constant -4 : i32
  %a = call @checked(%good) : (i32) -> i32
  %b = call @checked(%bad) : (i32) -> i32
  return %a, %b : i32, i32
}
// folds to
func.func private @checked(%n: i32) -> i32 attributes {no_inline} {
  %c-4_i32 = arith.constant -4 : i32
  vector.print %c-4_i32 : i32
  return %c-4_i32 : i32
}
func.func @f() -> (i32, i32) {
  %good = arith.constant 4 : i32
  %bad = arith.constant -4 : i32
  %b = call @checked(%bad) : (i32) -> i32
  return %good, %bad : i32, i32
}
// -----
// A loop of jumps with two ways out.
func.func @f(%x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c50 = arith.constant 50 : i32
  %c1000 = arith.constant 1000 : i32
  cf.br ^head(%c1, %c1 : i32, i32)
^head(%i: i32, %p: i32):
  %more = arith.cmpi slt, %i, %c50 : i32
  cf.cond_br %more, ^body, ^done(%i : i32)
^body:
  %q = arith.muli %p, %i : i32
  %j = arith.addi %i, %c1 : i32
  %big = arith.cmpi sgt, %q, %c1000 : i32
  cf.cond_br %big, ^done(%q : i32), ^head(%j, %q : i32, i32)
^done(%k: i32):
  %r = arith.addi %x, %k : i32
  return %r : i32
}
// folds to
func.func @f(%x: i32) -> i32 {
  %k = arith.constant 5040 : i32
  %r = arith.addi %x, %k : i32
  return %r : i32
}
// -----
// A fault, a poison result and a failed assertion each leave the loop as it is.
func.func @f() -> (i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c9 = arith.constant 9 : i8
  %a = scf.for %i = %c0 to %c9 step %c1 iter_args(%p = %c9) -> (i8) : i8 {
    %q = arith.divui %p, %i : i8
    scf.yield %q : i8
  }
  %b = scf.for %i = %c0 to %c9 step %c1 iter_args(%p = %c9) -> (i8) : i8 {
    %q = arith.muli %p, %p overflow<nsw> : i8
    scf.yield %q : i8
  }
  scf.for %i = %c0 to %c9 step %c1 : i8 {
    %odd = arith.trunci %i : i8 to i1
    cf.assert %odd, "is odd"
  }
  return %a, %b : i8, i8
}
// -----
// This needs far more than the fuel that every attempt has, and gets it from the pool.
func.func private @fib(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %small = arith.cmpi slt, %n, %c2 : i32
  %r = scf.if %small -> (i32) {
    scf.yield %n : i32
  } else {
    %n1 = arith.subi %n, %c1 : i32
    %n2 = arith.subi %n, %c2 : i32
    %a = func.call @fib(%n1) : (i32) -> i32
    %b = func.call @fib(%n2) : (i32) -> i32
    %s = arith.addi %a, %b : i32
    scf.yield %s : i32
  }
  return %r : i32
}
func.func @f() -> i32 {
  %n = arith.constant 25 : i32
  %r = call @fib(%n) : (i32) -> i32
  return %r : i32
}
// folds to
func.func @f() -> i32 {
  %r = arith.constant 75025 : i32
  return %r : i32
}
// -----
// Jumps go past empty blocks, and a choice between numbers needs none.
func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  cf.cond_br %not, ^left, ^right
^left:
  cf.br ^join(%x : i8)
^right:
  cf.br ^join(%y : i8)
^join(%r: i8):
  return %r : i8
}
// folds to
func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {
  %_0 = arith.select %c, %y, %x : i8
  return %_0 : i8
}
// -----
// Choices in a row on one condition become one.
func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {
  %a = scf.if %c -> (i8) {
    vector.print %x : i8
    scf.yield %x : i8
  } else {
    scf.yield %y : i8
  }
  scf.if %c {
    vector.print %a : i8
  }
  return %a : i8
}
// folds to
func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {
  %a = scf.if %c -> (i8) {
    vector.print %x : i8
    vector.print %x : i8
    scf.yield %x : i8
  } else {
    scf.yield %y : i8
  }
  return %a : i8
}
// -----
// A loop of jumps is evaluated behind an unknown branch, with several ways out, and beside unknown values.
func.func @f(%c: i1, %x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c9 = arith.constant 9 : i32
  %c500 = arith.constant 500 : i32
  cf.cond_br %c, ^search(%c1, %c1 : i32, i32), ^done(%x : i32)
^search(%i: i32, %power: i32):
  %large = arith.cmpi ugt, %power, %c500 : i32
  cf.cond_br %large, ^found, ^next
^next:
  %j = arith.addi %i, %c1 : i32
  %more = arith.muli %power, %c3 : i32
  cf.switch %j : i32, [default: ^search(%j, %more : i32, i32), 20: ^done(%x : i32)]
^found:
  vector.print %i : i32
  cf.br ^done(%power : i32)
^done(%r: i32):
  return %r : i32
}
// folds to
func.func @f(%c: i1, %x: i32) -> i32 {
  %i = arith.constant 7 : i32
  %power = arith.constant 729 : i32
  cf.cond_br %c, ^search, ^done(%x : i32)
^search:
  vector.print %i : i32
  cf.br ^done(%power : i32)
^done(%r: i32):
  return %r : i32
}
// -----
// It stays if there are two ways in,
func.func @f(%c: i1) -> i32 {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c500 = arith.constant 500 : i32
  cf.cond_br %c, ^grow(%c1 : i32), ^late
^late:
  vector.print %c : i1
  cf.br ^grow(%c500 : i32)
^grow(%v: i32):
  %w = arith.muli %v, %c3 : i32
  %small = arith.cmpi ult, %w, %c500 : i32
  cf.cond_br %small, ^grow(%w : i32), ^done
^done:
  return %w : i32
}
// or if any trip has an effect.
func.func @g(%c: i1) {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c500 = arith.constant 500 : i32
  cf.cond_br %c, ^grow(%c1 : i32), ^done
^grow(%v: i32):
  vector.print %v : i32
  %w = arith.muli %v, %c3 : i32
  %small = arith.cmpi ult, %w, %c500 : i32
  cf.cond_br %small, ^grow(%w : i32), ^done
^done:
  return
}
// -----
// Poison is a known input, as long as it reaches no result.
func.func @f() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %none = ub.poison : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%last = %none) -> index {
    %square = arith.muli %i, %i : index
    scf.yield %square : index
  }
  return %r : index
}
// folds to
func.func @f() -> index {
  %r = arith.constant 9 : index
  return %r : index
}
