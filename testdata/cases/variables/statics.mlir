// A static gives copies and borrows of any value. One that is never read or set costs nothing.
!Pair = !data.tuple<i8, !data.list<i64>>
data.static "private" @pair : !Pair
data.static "private" @unit : !data.tuple<>
data.static "private" @unused : i32

func.func private @sum() -> i64 {
  %pair = data.static_get @pair : !Pair
  %small, %list = data.unpack %pair : !Pair
  %end = own.borrow_mut %list : !data.list<i64>
  %last = data.list_pop %end : !own.mut<!data.list<i64>>
  %n = fail.unwrap %last : !data.optional<i64>
  %wide = arith.extsi %small : i8 to i64
  %sum = arith.addi %n, %wide : i64
  return %sum : i64
}

// expect: 42 42
func.func @main() -> (i64, i64) {
  %two = arith.constant 2 : i8
  %forty = arith.constant 40 : i64
  %list = data.list(%forty) : !data.list<i64>
  %pair = data.pack(%two, %list) : !Pair
  data.static_set %pair, @pair : !Pair
  %unit = data.pack() : !data.tuple<>
  data.static_set %unit, @unit : !data.tuple<>
  %again = data.static_get @unit : !data.tuple<>
  %first = call @sum() : () -> i64
  %second = call @sum() : () -> i64
  return %first, %second : i64, i64
}
