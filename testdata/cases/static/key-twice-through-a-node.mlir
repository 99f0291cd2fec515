// Keys are compared by their contents, so a node is the same key as its value.
!key = !data.tuple<!data.rc<i32>, i8>
data.node "private" @one([1 : i32]) : !data.rc<i32>
data.node "private" @two([2 : i32]) : !data.rc<i32>
func.func @tables() {
  %sound = data.constant([[[@one, 0 : i8], 1 : i32], [[@two, 0 : i8], 2 : i32]]) : !own.ref<!data.map<!key, i32>>
  %twice = data.constant([[[@one, 0 : i8], 1 : i32], [[[1 : i32], 0 : i8], 2 : i32]]) : !own.ref<!data.map<!key, i32>> // error: type-mismatch
  return
}
