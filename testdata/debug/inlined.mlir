// A debugger shows all three functions, whether or not they are inlined.
memref.global @input : memref<i32> = dense<7>

func.func private @ratio(%a: i32, %b: i32) -> i32 {
  %q = arith.divsi %a, %b : i32
  return %q : i32
}
func.func private @scaled(%x: i32) -> i32 {
  %k = arith.constant 700 : i32
  %r = func.call @ratio(%k, %x) : (i32, i32) -> i32
  return %r : i32
}

func.func @main() -> i32 {
  %input = memref.get_global @input : memref<i32>
  %x = memref.load %input[] : memref<i32>
  %r = func.call @scaled(%x) : (i32) -> i32
  return %r : i32
}
