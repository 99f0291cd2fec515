// A scale is first rounded to a power of two.
// expect: 1.200000e+01 : f16, 1.500000e+00 : f4E2M1FN
// fold-removes: scaling
func.func @main() -> (f16, f4E2M1FN) {
  %small = arith.constant 3.0 : f4E2M1FN
  %large = arith.constant 7.0 : f16
  %scale = arith.constant 4.5 : f32
  %up = arith.scaling_extf %small, %scale : f4E2M1FN, f32 to f16
  %down = arith.scaling_truncf %large, %scale toward_zero : f16, f32 to f4E2M1FN
  return %up, %down : f16, f4E2M1FN
}
