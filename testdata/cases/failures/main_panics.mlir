// fault: uncaught-failure
func.func @main() -> i32 attributes {assay.fails = #fail.panic<i32>} {
  %seven = arith.constant 7 : i32
  fail.panic %seven : i32
  return %seven : i32
}
