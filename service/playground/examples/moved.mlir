// Passing an owner moves it. To mend this, make the call last.
!buffer = !own.array<i32>

func.func private @consume(%b: !buffer) {
  return
}

func.func @main() -> index {
  %four = arith.constant 4 : index
  %b = own.alloc %four : !buffer
  func.call @consume(%b) : (!buffer) -> ()
  %view = own.borrow %b : !buffer
  %length = own.length %view : !own.ref<!buffer>
  return %length : index
}
