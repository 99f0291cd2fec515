data.static "private" @limit : i32

func.func @main() -> i32 {
  %one = arith.constant 1 : i32
  data.static_set %one, @limit : i32
  %n = comptime.eval -> (i32) {
    %got = data.static_get @limit : i32 // error: needs-runtime-value
    comptime.yield %got : i32
  }
  return %n : i32
}
