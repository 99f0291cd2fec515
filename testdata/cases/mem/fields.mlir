// expect: 7 2.5 42 9
!pair = !data.tuple<i8, f64>
!record = !data.struct<"Record", flag: i1, nothing: !data.tuple<>, pair: !pair, count: i32>

func.func private @sum(%pair: !pair, %n: i32) -> i32 {
  %small = data.field %pair[0] : !pair
  %wide = arith.extsi %small : i8 to i32
  %sum = arith.addi %wide, %n : i32
  return %sum : i32
}

func.func @main() -> (i8, f64, i32, i32) {
  %static = data.constant([true, [], [7 : i8, 2.5], 0 : i32]) : !own.ref<!record>
  %record = own.copy %static : !own.ref<!record>
  %p = mem.slot !record
  mem.store %record, %p : !record
  %count = data.field_address %p[count] : !record
  %answer = arith.constant 42 : i32
  mem.store %answer, %count : i32
  %pair = data.field_address %p[pair] : !record
  %first = data.field_address %pair[0] : !pair
  %second = data.field_address %pair[1] : !pair
  %a = mem.load %first : i8
  %b = mem.load %second : f64
  %changed = mem.load %p : !record
  %c = data.field %changed[count] : !record

  %address = mem.address_of @sum
  %function = mem.cast %address : !mem.ptr to (!pair, i32) -> i32
  %both = mem.load %pair : !pair
  %two = arith.constant 2 : i32
  %d = call_indirect %function(%both, %two) : (!pair, i32) -> i32
  return %a, %b, %c, %d : i8, f64, i32, i32
}
