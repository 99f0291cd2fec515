!guard = !data.struct<"Guard", place: memref<i32>, destructor @finish>
func.func private @guard_elsewhere(memref<i32>)
func.func private @finish(%place: memref<i32>) {
  %mark = arith.constant 1 : i32
  memref.store %mark, %place[] : memref<i32>
  return
}
func.func @main() -> (i32, i32) {
  %place = memref.alloca() : memref<i32>
  %guard = data.pack(%place) : !guard
  own.drop %guard : !guard
  %here = memref.load %place[] : memref<i32>
  call @guard_elsewhere(%place) : (memref<i32>) -> ()
  %there = memref.load %place[] : memref<i32>
  return %here, %there : i32, i32
}
