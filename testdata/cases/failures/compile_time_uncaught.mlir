// A handler around a compile-time region is for run time, so it cannot catch what fails in there.
func.func @main() {
  fail.try {
    %n = comptime.eval -> (i32) {
      %code = arith.constant 3 : i32
      fail.panic %code : i32 // error: uncaught-failure
      comptime.yield %code : i32
    }
  } catch {
  }
  return
}
