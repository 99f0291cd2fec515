// Publishing reaches a cell that another holder still has.

func.func @main() {
  %one = arith.constant 1 : i32
  %cell = data.cell %one : !data.cell<i32>
  %list = data.list(%cell) : !data.list<!data.cell<i32>>
  %frozen = data.publish %list : !data.list<!data.cell<i32>>
  %old = data.cell_set %cell, %one : !data.cell<i32> // fault: constant-write
  return
}
