func.func @main() -> i32 {
  %n = arith.constant 1 : i32
  %cell = comptime.eval -> (!data.cell<i32>) {
    %made = data.cell %n : !data.cell<i32>
    comptime.yield %made : !data.cell<i32>
  }
  %old = data.cell_set %cell, %n : !data.cell<i32> // fault: constant-write
  return %old : i32
}
