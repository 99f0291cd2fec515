// A call that keeps its variables and its heap to itself is known at compile time.
// expect: 3 true
func.func private @measure() -> index {
  %v = data.var : !data.var<!data.string>
  %text = data.string "ab"
  data.set %text, %v : !data.var<!data.string>
  %byte = arith.constant 99 : i8
  %m = own.borrow_mut %v : !data.var<!data.string>
  data.string_push %m, %byte : !own.mut<!data.string>
  %all = data.get %v : !data.var<!data.string>
  %boxed = data.box %all : !data.box<!data.string>
  %inside = data.deref %boxed : !data.box<!data.string>
  %n = data.string_length %inside : !own.ref<!data.string>
  return %n : index
}
func.func @main() -> (index, i1) {
  %n = call @measure() : () -> index
  %name = data.string "abc"
  %same = comptime.eval -> (i1) {
    %length = data.string_length %name : !data.string
    %equal = arith.cmpi eq, %n, %length : index
    comptime.yield %equal : i1
  }
  return %n, %same : index, i1
}
