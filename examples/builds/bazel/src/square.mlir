func.func @square(%n: i32) -> i32 {
  %square = arith.muli %n, %n : i32
  return %square : i32
}
