func.func @main() -> f32 {
  %n = arith.constant 1 : i32
  %box = dyn.box %n : i32
  %x = dyn.cast %box : !dyn.any to f32 // fault: uncaught-failure
  return %x : f32
}
