// A value that cannot be copied can still be lent for ever. Its destructor never runs.
// expect: 3
!file = !data.struct<"File", descriptor: i32, destructor @close>

func.func private @close(%descriptor: i32) {
  vector.print %descriptor : i32
  return
}

func.func @main() -> i32 {
  %file = comptime.eval -> (!own.ref<!file>) {
    %three = arith.constant 3 : i32
    %made = data.pack(%three) : !file
    comptime.yield %made : !file
  }
  %field = data.field %file[descriptor] : !own.ref<!file>
  %descriptor = own.copy %field : !own.ref<i32>
  return %descriptor : i32
}
