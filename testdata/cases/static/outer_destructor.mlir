// The region would run the destructor of a value that belongs to the running program.
!file = !data.struct<"File", descriptor: i32, destructor @close>

func.func private @close(%descriptor: i32) {
  return
}

func.func @main() -> i32 {
  %three = arith.constant 3 : i32
  %file = data.pack(%three) : !file
  %n = comptime.eval -> (i32) {
    %descriptor = data.field %file[descriptor] : !file // error: needs-runtime-value
    comptime.yield %descriptor : i32
  }
  return %n : i32
}
