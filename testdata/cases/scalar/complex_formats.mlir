// Arithmetic works in the widest and in the narrowest formats.
// expect: 5 1 -1 5 1 -1 5 1 -1
func.func @in_f128(%n: i4) -> (f128, f128, f128) {
  %z = complex.constant [3.0 : f128, 4.0 : f128] : complex<f128>
  %size = complex.abs %z : complex<f128>
  %root = complex.sqrt %z : complex<f128>
  %square = complex.powi %root, %n : complex<f128>, i4
  %product = complex.mul %square, %root : complex<f128>
  %quotient = complex.div %product, %z : complex<f128>
  %zero = complex.sub %z, %z : complex<f128>
  %below = complex.conj %quotient : complex<f128>
  %same = complex.add %below, %zero : complex<f128>
  %up = complex.im %quotient : complex<f128>
  %down = complex.im %same : complex<f128>
  return %size, %up, %down : f128, f128, f128
}
func.func @in_f80(%n: i4) -> (f80, f80, f80) {
  %z = complex.constant [3.0 : f80, 4.0 : f80] : complex<f80>
  %size = complex.abs %z : complex<f80>
  %root = complex.sqrt %z : complex<f80>
  %square = complex.powi %root, %n : complex<f80>, i4
  %product = complex.mul %square, %root : complex<f80>
  %quotient = complex.div %product, %z : complex<f80>
  %zero = complex.sub %z, %z : complex<f80>
  %below = complex.conj %quotient : complex<f80>
  %same = complex.add %below, %zero : complex<f80>
  %up = complex.im %quotient : complex<f80>
  %down = complex.im %same : complex<f80>
  return %size, %up, %down : f80, f80, f80
}
func.func @in_f8E4M3FN(%n: i4) -> (f8E4M3FN, f8E4M3FN, f8E4M3FN) {
  %z = complex.constant [3.0 : f8E4M3FN, 4.0 : f8E4M3FN] : complex<f8E4M3FN>
  %size = complex.abs %z : complex<f8E4M3FN>
  %root = complex.sqrt %z : complex<f8E4M3FN>
  %square = complex.powi %root, %n : complex<f8E4M3FN>, i4
  %product = complex.mul %square, %root : complex<f8E4M3FN>
  %quotient = complex.div %product, %z : complex<f8E4M3FN>
  %zero = complex.sub %z, %z : complex<f8E4M3FN>
  %below = complex.conj %quotient : complex<f8E4M3FN>
  %same = complex.add %below, %zero : complex<f8E4M3FN>
  %up = complex.im %quotient : complex<f8E4M3FN>
  %down = complex.im %same : complex<f8E4M3FN>
  return %size, %up, %down : f8E4M3FN, f8E4M3FN, f8E4M3FN
}
func.func @main() -> (f128, f128, f128, f80, f80, f80, f8E4M3FN, f8E4M3FN, f8E4M3FN) {
  %two = arith.constant 2 : i4
  %0:3 = call @in_f128(%two) : (i4) -> (f128, f128, f128)
  %1:3 = call @in_f80(%two) : (i4) -> (f80, f80, f80)
  %2:3 = call @in_f8E4M3FN(%two) : (i4) -> (f8E4M3FN, f8E4M3FN, f8E4M3FN)
  return %0#0, %0#1, %0#2, %1#0, %1#1, %1#2, %2#0, %2#1, %2#2 : f128, f128, f128, f80, f80, f80, f8E4M3FN, f8E4M3FN, f8E4M3FN
}
