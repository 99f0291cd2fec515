!loud = !data.struct<"Loud", n: i32, destructor @announce>
func.func private @announce(%n: i32) {
  vector.print %n : i32 // error: effect-violation
  return
}
func.func @main() -> i32 {
  %n = comptime.eval -> (i32) {
    %one = arith.constant 1 : i32
    %loud = data.pack(%one) : !loud
    comptime.yield %one : i32
  }
  return %n : i32
}
