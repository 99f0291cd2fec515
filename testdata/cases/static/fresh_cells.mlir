// What a program can tell from a constant is never folded to one: each call makes a cell of its own.
// expect: false 1 2
// fold-keeps: data.cell
!cell = !data.cell<i32>

func.func @counter() -> !cell {
  %one = arith.constant 1 : i32
  %cell = data.cell %one : !cell
  return %cell : !cell
}

func.func @main() -> (i32, i32) {
  %a = func.call @counter() : () -> !cell
  %b = func.call @counter() : () -> !cell
  %same = data.same %a, %b : !cell, !cell
  vector.print %same : i1
  %two = arith.constant 2 : i32
  %old = data.cell_set %b, %two : !cell
  %x = data.cell_get %a : !cell
  %y = data.cell_get %b : !cell
  return %x, %y : i32, i32
}
