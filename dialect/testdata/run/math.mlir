// A transcendental op pays for its work, and an expanded one only for itself.
// expect: 1.000000e+00 : f64, 0.000000e+00 : f64, false
// fuel: 101 steps, 0 branches, 0 iterations
// fold-removes: math.
func.func @main() -> (f64, f64, i1) {
  %zero = arith.constant 0.0 : f64
  %one = math.exp %zero : f64
  %erf = math.erf %zero : f64
  %normal = math.isnormal %zero : f64
  return %one, %erf, %normal : f64, f64, i1
}
// -----
// fold-keeps: math.sin
func.func @main() -> f128 {
  %one = arith.constant 1.0 : f128
  %r = math.sin %one : f128 // fault: unsupported-op f128
  return %r : f128
}
// -----
// fold-keeps: math.fpowi
func.func @main() -> f80 {
  %one = arith.constant 1.0 : f80
  %two = arith.constant 2 : i32
  %r = math.fpowi %one, %two : f80, i32 // fault: unsupported-op f80
  return %r : f80
}
// -----
func.func @main() {
  %zero = arith.constant 0 : i32
  %minus = arith.constant -1 : i32
  %r = math.ipowi %zero, %minus : i32
  vector.print %r : i32 // fault: poison
  return
}
// -----
// Poison in the third operand reaches the result.
func.func @main() {
  %one = arith.constant 1.0 : f32
  %minus = arith.constant -1.0 : f32
  %root = math.sqrt %minus fastmath<nnan> : f32
  %r = math.fma %one, %one, %root : f32
  vector.print %r : f32 // fault: poison
  return
}
// -----
func.func @main() {
  %infinity = arith.constant 0x7F800000 : f32
  %r = math.absf %infinity fastmath<ninf> : f32
  vector.print %r : f32 // fault: poison
  return
}
// -----
// args: 7
// expect: 3.000000e+00 : f32
// fold-removes: math.round
func.func @main(%n: index) -> f32 {
  %i = index.casts %n : index to i32
  %x = arith.sitofp %i : i32 to f32
  %root = math.sqrt %x : f32
  %up = math.ceil %root : f32
  %r = math.round %up : f32
  return %r : f32
}
// -----
// The bounds have the roles that MLIR 22 gives them: the first is the upper one.
// expect: 2.000000e+00 : f32, 3.000000e+00 : f32
func.func @main() -> (f32, f32) {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %three = arith.constant 3.0 : f32
  %within = math.clampf %two to [%three, %one] : f32
  %crossed = math.clampf %two to [%one, %three] : f32
  return %within, %crossed : f32, f32
}
