// expect: 1 2 2 3 4 3 12 8
!counter = !data.enum<"Counter", Stopped, Running(i32, !data.string)>
func.func @classify(%n: i8) -> i32 {
  %class = data.match %n : i8 -> i32
  case 0 {
    %one = arith.constant 1 : i32
    data.yield %one : i32
  }
  case -3 to -1, 1 to 3 {
    %two = arith.constant 2 : i32
    data.yield %two : i32
  }
  case -128 to -4, 127 {
    %three = arith.constant 3 : i32
    data.yield %three : i32
  }
  case 4 to 126 {
    %four = arith.constant 4 : i32
    data.yield %four : i32
  }
  return %class : i32
}
// The arms of a mutable borrow bind mutable borrows.
func.func @advance(%counter: !own.mut<!counter>, %by: i32) {
  data.match %counter : !own.mut<!counter>
  case Running(%count, %label) {
    %old = own.copy %count : !own.mut<i32>
    %new = arith.addi %old, %by : i32
    own.assign %new, %count : !own.mut<i32>
  }
  case Stopped {
  }
  return
}
func.func private @count(%counter: !counter) -> i32 {
  %count, %label = data.payload %counter[Running] : !counter
  return %count : i32
}
func.func @main() -> (i32, i32, i32, i32, i32, i32, i32, i32) {
  %zero = arith.constant 0 : i8
  %minus_three = arith.constant -3 : i8
  %three = arith.constant 3 : i8
  %lowest = arith.constant -128 : i8
  %four = arith.constant 4 : i8
  %highest = arith.constant 127 : i8
  %a = call @classify(%zero) : (i8) -> i32
  %b = call @classify(%minus_three) : (i8) -> i32
  %c = call @classify(%three) : (i8) -> i32
  %d = call @classify(%lowest) : (i8) -> i32
  %e = call @classify(%four) : (i8) -> i32
  %f = call @classify(%highest) : (i8) -> i32

  %eight = arith.constant 8 : i32
  %label = data.string "laps"
  %counter = data.variant Running(%eight, %label) : !counter
  %earlier = own.copy %counter : !counter
  %m = own.borrow_mut %counter : !counter
  call @advance(%m, %e) : (!own.mut<!counter>, i32) -> ()
  %g = call @count(%counter) : (!counter) -> i32
  %h = call @count(%earlier) : (!counter) -> i32
  return %a, %b, %c, %d, %e, %f, %g, %h : i32, i32, i32, i32, i32, i32, i32, i32
}
