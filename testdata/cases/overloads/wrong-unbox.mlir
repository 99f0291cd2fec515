func.func @main() -> f32 {
  %n = arith.constant 1 : i32
  %box = dyn.box %n : i32
  %x = dyn.unbox %box : f32 // fault: precondition
  return %x : f32
}
