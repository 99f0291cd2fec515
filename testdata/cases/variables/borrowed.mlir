// A variable is changed through a mutable borrow, and a handler finds it as the failure left it.
func.func private @bump(%place: !own.mut<i32>) {
  %old = own.copy %place : !own.mut<i32>
  %new = arith.addi %old, %old : i32
  own.assign %new, %place : !own.mut<i32>
  return
}

// expect: xxx 8 2
func.func @main() -> (i32, index) {
  %one = arith.constant 1 : i32
  %x = arith.constant 120 : i8
  %two = arith.constant 2 : index
  %n = data.var : !data.var<i32>
  %trip = data.var : !data.var<index>
  %text = data.var : !data.var<!data.string>
  %empty = data.string ""
  %none = arith.constant -1 : index
  data.set %one, %n : !data.var<i32>
  data.set %none, %trip : !data.var<index>
  data.set %empty, %text : !data.var<!data.string>
  fail.try {
    affine.for %i = 0 to 10 {
      data.set %i, %trip : !data.var<index>
      %place = own.borrow_mut %n : !data.var<i32>
      func.call @bump(%place) : (!own.mut<i32>) -> ()
      %end = own.borrow_mut %text : !data.var<!data.string>
      data.string_push %end, %x : !own.mut<!data.string>
      %enough = arith.cmpi eq, %i, %two {assay.fails = #fail.value<true>} : index
    }
  } catch {
    %seen = own.borrow %text : !data.var<!data.string>
    data.string_print %seen : !own.ref<!data.string>
    vector.print str "\n"
  }
  %doubled = data.get %n : !data.var<i32>
  %last = data.get %trip : !data.var<index>
  return %doubled, %last : i32, index
}
