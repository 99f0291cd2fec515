func.func private @square(i32) -> i32

func.func @main() -> i32 {
  %twelve = arith.constant 12 : i32
  %square = call @square(%twelve) : (i32) -> i32
  return %square : i32
}
