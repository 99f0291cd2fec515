// The interpreter takes @fail along with the type, so that is folded ahead of @main, though nothing runs it.
// expect: 3
// fold-removes: data.pack
!pair = !data.struct<"Pair", n: i32, text: !data.string, failing destructor @fail>
func.func @nothing() {
  return
}
func.func @fail(%n: i32, %text: !data.string) {
  call @nothing() : () -> ()
  return
}
func.func @count(%n: !own.ref<i32>, %again: i1) -> i32 {
  %x = scf.if %again -> i32 {
    %no = arith.constant false
    %y = func.call @count(%n, %no) : (!own.ref<i32>, i1) -> i32
    scf.yield %y : i32
  } else {
    %y = own.copy %n : !own.ref<i32>
    scf.yield %y : i32
  }
  return %x : i32
}
func.func @main() -> i32 {
  %yes = arith.constant true
  %three = arith.constant 3 : i32
  %text = data.string ""
  %pair = data.pack(%three, %text) : !pair
  %whole = own.borrow %pair : !pair
  %n, %rest = data.unpack %whole : !own.ref<!pair>
  %x = call @count(%n, %yes) : (!own.ref<i32>, i1) -> i32
  return %x : i32
}
