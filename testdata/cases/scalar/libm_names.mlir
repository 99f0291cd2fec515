// Functions named like libm's routines keep their meaning, and so do the ops that are compiled to calls of those.
// expect: 3 -1 1 -1
func.func @roundf(%x: f32) -> f32 {
  %r = math.round %x : f32
  return %r : f32
}

func.func @erfc(%x: f64) -> f64 {
  %r = arith.constant -1.0 : f64
  return %r : f64
}

func.func @cos(%x: f64) -> f64 {
  %c = math.cos %x : f64
  %r = arith.negf %c : f64
  return %r : f64
}

func.func @main() -> (f32, f64, f64, f64) {
  %half = arith.constant 2.5 : f32
  %zero = arith.constant 0.0 : f64
  %r0 = func.call @roundf(%half) : (f32) -> f32
  %r1 = func.call @erfc(%zero) : (f64) -> f64
  %r2 = math.erfc %zero : f64
  %r3 = func.call @cos(%zero) : (f64) -> f64
  return %r0, %r1, %r2, %r3 : f32, f64, f64, f64
}
