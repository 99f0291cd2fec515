func.func @main() -> index {
  %list = data.list() : !data.list<i32>
  %growing = own.borrow_mut %list : !data.list<i32>
  %one = arith.constant 1 : i32
  data.list_push %growing, %one : !own.mut<!data.list<i32>>
  %n = comptime.eval -> (index) {
    %length = data.list_length %list : !data.list<i32> // error: needs-runtime-value
    comptime.yield %length : index
  }
  return %n : index
}
