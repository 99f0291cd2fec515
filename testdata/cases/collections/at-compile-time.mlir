// A map that is built and published at compile time is searched, copied and changed at run time.
// expect: 42 -21 false 1

!table = !data.map<!data.tuple<!data.string, i8>, (i32) -> i32>
!key = !data.tuple<!data.string, i8>
!found = !data.optional<(i32) -> i32>

func.func private @double(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

func.func private @negate(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %y = arith.subi %zero, %x : i32
  return %y : i32
}

func.func private @key(%n: i8) -> !key {
  %name = data.string_from_int %n : i8
  %key = data.pack(%name, %n) : !key
  return %key : !key
}

func.func @main() -> (i32, i32, i1, index) {
  %table = comptime.eval -> !own.ref<!table> {
    %map = data.map : !table
    %m = own.borrow_mut %map : !table
    %one = arith.constant 1 : i8
    %two = arith.constant 2 : i8
    %a = func.call @key(%one) : (i8) -> !key
    %b = func.call @key(%two) : (i8) -> !key
    %double = func.constant @double : (i32) -> i32
    %negate = func.constant @negate : (i32) -> i32
    %x = data.map_insert %m[%a], %double : !own.mut<!table>
    %y = data.map_insert %m[%b], %negate : !own.mut<!table>
    %frozen = data.publish %map : !table
    comptime.yield %frozen : !own.ref<!table>
  }
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %n = arith.constant 21 : i32
  %a = func.call @key(%one) : (i8) -> !key
  %b = func.call @key(%two) : (i8) -> !key
  %borrowed = data.map_lookup %table[%a] : !own.ref<!table>, !key
  %found = own.copy %borrowed : !own.ref<!found>
  %f = fail.unwrap %found, "no first" : !found
  %doubled = func.call_indirect %f(%n) : (i32) -> i32

  %copy = own.copy %table : !own.ref<!table>
  %m = own.borrow_mut %copy : !table
  %removed = data.map_remove %m[%b] : !own.mut<!table>, !key
  %g = fail.unwrap %removed, "no second" : !found
  %negated = func.call_indirect %g(%n) : (i32) -> i32
  %left = data.map_length %copy : !table
  %all = data.map_length %table : !own.ref<!table>
  %alike = arith.cmpi eq, %left, %all : index
  return %doubled, %negated, %alike, %left : i32, i32, i1, index
}
