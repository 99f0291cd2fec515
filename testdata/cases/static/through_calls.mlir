// One region reaches another through a call, and reads its map. A lookup of a known key folds away.
// expect: 25 49
// fold-removes: data.map_lookup func.call
!squares = !data.map<i32, i32>

func.func private @square(%key: i32) -> i32 {
  %squares = comptime.eval -> (!own.ref<!squares>) {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %n = arith.constant 100 : i32
    %map = data.map : !squares
    %filling = own.borrow_mut %map : !squares
    scf.for %i = %zero to %n step %one : i32 {
      %square = arith.muli %i, %i : i32
      %old = data.map_insert %filling[%i], %square : !own.mut<!squares>
    }
    comptime.yield %map : !squares
  }
  %found = data.map_lookup %squares[%key] : !own.ref<!squares>, i32
  %borrowed = data.payload %found[Some] : !own.ref<!data.optional<i32>>
  %square = own.copy %borrowed : !own.ref<i32>
  return %square : i32
}

func.func @main() -> (i32, i32) {
  %early = comptime.eval -> (i32) {
    %five = arith.constant 5 : i32
    %square = func.call @square(%five) : (i32) -> i32
    comptime.yield %square : i32
  }
  %seven = arith.constant 7 : i32
  %late = func.call @square(%seven) : (i32) -> i32
  return %early, %late : i32, i32
}
