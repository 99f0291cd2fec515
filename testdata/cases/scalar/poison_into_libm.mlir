// LLVM tests the argument of a libm routine whose result is unused, and that must not be a branch on poison.
// expect: 7
memref.global @seven : memref<i32> = dense<7>

func.func @main() -> i32 {
  %x = ub.poison : f64
  %a = math.log1p %x : f64
  %b = math.expm1 %x : f64
  %c = math.acosh %x : f64
  %d = math.atanh %x : f64
  %global = memref.get_global @seven : memref<i32>
  %n = memref.load %global[] : memref<i32>
  return %n : i32
}
