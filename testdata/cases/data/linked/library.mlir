!guard = !data.struct<"Guard", place: memref<i32>, destructor @finish>
func.func private @finish(%place: memref<i32>) {
  %mark = arith.constant 20 : i32
  memref.store %mark, %place[] : memref<i32>
  return
}
func.func @guard_elsewhere(%place: memref<i32>) {
  %guard = data.pack(%place) : !guard
  %boxed = data.box %guard : !data.box<!guard>
  return
}
