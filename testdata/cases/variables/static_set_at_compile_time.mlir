data.static "private" @limit : i32

func.func @main() -> i32 {
  %n = comptime.eval -> (i32) {
    %one = arith.constant 1 : i32
    data.static_set %one, @limit : i32 // error: effect-violation
    comptime.yield %one : i32
  }
  return %n : i32
}
