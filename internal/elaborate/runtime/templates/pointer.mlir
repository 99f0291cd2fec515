// !Self is a box or an rc of !T. What they point to decides whether two are equal.

func.func private @pointer.equal(%self: !Ref, %other: !Ref) -> i1 attributes {guarded} {
  %a = func.call @read(%self) : (!Ref) -> !own.ref<!T>
  %b = func.call @read(%other) : (!Ref) -> !own.ref<!T>
  %equal = data.equal %a, %b : !own.ref<!T>, !own.ref<!T>
  return %equal : i1
}

func.func private @pointer.hash(%self: !Ref, %state: i64, %levels: i32) -> i64 {
  %none = arith.constant 0 : i32
  %deep = arith.cmpi eq, %levels, %none : i32
  cf.cond_br %deep, ^ignore, ^enter
^ignore:
  return %state : i64
^enter:
  %one = arith.constant 1 : i32
  %below = arith.subi %levels, %one : i32
  %value = func.call @read(%self) : (!Ref) -> !own.ref<!T>
  %next = func.call @hash(%value, %state, %below) : (!own.ref<!T>, i64, i32) -> i64
  return %next : i64
}
