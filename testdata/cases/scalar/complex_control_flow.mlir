// Complex numbers go through loops, switches, selects and calls.
// expect: -4 -4 7 3 4 -4 -4
func.func private @pick(%k: i32, %z: complex<f32>, %n: i8, %w: complex<f32>) -> (complex<f32>, i8, complex<f32>) {
  cf.switch %k : i32, [
    default: ^join(%z, %n, %w : complex<f32>, i8, complex<f32>),
    1: ^one(%w : complex<f32>),
    2: ^join(%w, %n, %z : complex<f32>, i8, complex<f32>)
  ]
^one(%only: complex<f32>):
  cf.br ^join(%only, %n, %only : complex<f32>, i8, complex<f32>)
^join(%a: complex<f32>, %b: i8, %c: complex<f32>):
  return %a, %b, %c : complex<f32>, i8, complex<f32>
}
func.func @main() -> (f32, f32, i8, f32, f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %two = arith.constant 2 : i32
  %seven = arith.constant 7 : i8
  %z = complex.constant [1.0 : f32, 1.0 : f32] : complex<f32>
  %w = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %unset = ub.poison : complex<f32>
  %fifth, %fourth = scf.for %i = %c0 to %c4 step %c1 iter_args(%power = %z, %last = %unset) -> (complex<f32>, complex<f32>) {
    %next = complex.mul %power, %z : complex<f32>
    scf.yield %next, %power : complex<f32>, complex<f32>
  }
  %f = func.constant @pick : (i32, complex<f32>, i8, complex<f32>) -> (complex<f32>, i8, complex<f32>)
  %a, %b, %c = call_indirect %f(%two, %w, %seven, %fifth) : (i32, complex<f32>, i8, complex<f32>) -> (complex<f32>, i8, complex<f32>)
  %differ = complex.neq %fourth, %fifth : complex<f32>
  %d = arith.select %differ, %a, %unset : complex<f32>
  %0 = complex.re %a : complex<f32>
  %1 = complex.im %a : complex<f32>
  %2 = complex.re %c : complex<f32>
  %3 = complex.im %c : complex<f32>
  %4 = complex.re %d : complex<f32>
  %5 = complex.im %d : complex<f32>
  return %0, %1, %b, %2, %3, %4, %5 : f32, f32, i8, f32, f32, f32, f32
}
