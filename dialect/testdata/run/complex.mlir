// An op costs what is written, however long its expansion. One that is transcendental costs what math.exp does.
// expect: [1.000000e+00, 0.000000e+00], 5.000000e+00 : f64
// fuel: 50 steps, 0 branches, 0 iterations
// fold-removes: complex.div complex.pow complex.abs complex.create
func.func @main() -> (complex<f64>, f64) {
  %three = arith.constant 3.0 : f64
  %four = arith.constant 4.0 : f64
  %n = arith.constant -1000 : i32
  %z = complex.create %three, %four : complex<f64>
  %w = complex.constant [3.0, 4.0] : complex<f64>
  %one = complex.div %z, %w : complex<f64>
  %still = complex.powi %one, %n : complex<f64>, i32
  %again = complex.pow %still, %z : complex<f64>
  %size = complex.abs %z : complex<f64>
  return %again, %size : complex<f64>, f64
}
// -----
// Each part is poison on its own, and no expansion faults on poison.
// expect: 2.000000e+00 : f32
func.func @main() -> f32 {
  %p = ub.poison : f32
  %n = ub.poison : i128
  %one = arith.constant 1.0 : f32
  %z = complex.create %p, %one : complex<f32>
  %product = complex.mul %z, %z : complex<f32>
  %quotient = complex.div %z, %z : complex<f32>
  %power = complex.powi %z, %n : complex<f32>, i128
  %tangent = complex.tan %z : complex<f32>
  %m = memref.alloca() : memref<complex<f32>>
  memref.store %z, %m[] : memref<complex<f32>>
  %w = memref.load %m[] : memref<complex<f32>>
  %sum = complex.add %w, %z : complex<f32>
  %im = complex.im %sum : complex<f32>
  return %im : f32
}
// -----
func.func @main() -> complex<f64> {
  %n = ub.poison : i8
  %z = complex.constant [1.0, 1.0] : complex<f64>
  %power = complex.powi %z, %n : complex<f64>, i8
  return %power : complex<f64> // fault: poison as a result
}
// -----
// expect: 0 : i8
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  %bytes = memref.alloca() : memref<2xi8>
  memref.store %zero, %bytes[%c0] : memref<2xi8>
  %pairs = memref.view %bytes[%c0][] : memref<2xi8> to memref<complex<f8E5M2>>
  %z = memref.load %pairs[] : memref<complex<f8E5M2>>
  %re = complex.re %z : complex<f8E5M2>
  %bits = arith.bitcast %re : f8E5M2 to i8
  return %bits : i8
}
// -----
func.func @main() -> complex<f64> {
  %m = memref.alloca() : memref<complex<f64>>
  %z = memref.load %m[] : memref<complex<f64>>
  return %z : complex<f64> // fault: uninitialized as a result
}
// -----
// ninf is about operands and results, not about the squares in between.
// expect: 1.000000e+300 : f64
func.func @main() -> f64 {
  %z = complex.constant [1.0e300, 1.0] : complex<f64>
  %size = complex.abs %z fastmath<fast> : complex<f64>
  return %size : f64
}
// -----
// fold-keeps: complex.log
func.func @main() -> complex<f32> {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %log = complex.log %zero fastmath<ninf> : complex<f32>
  return %log : complex<f32> // fault: poison as a result
}
// -----
func.func @main() -> f64 {
  %z = complex.constant [0x7FF8000000000000 : f64, 1.0] : complex<f64>
  %re = complex.re %z fastmath<nnan> : complex<f64>
  return %re : f64 // fault: poison as a result
}
// -----
// These identities hold for every value.
// args: 3
// expect: [3.000000e+00, 3.000000e+00]
// fold-removes: complex.neg complex.conj complex.add complex.sub complex.bitcast complex.re complex.im
func.func @same(%z: complex<f64>) -> complex<f64> {
  %plus = complex.constant [0.0, 0.0] : complex<f64>
  %minus = complex.constant [-0.0, -0.0] : complex<f64>
  %0 = complex.neg %z : complex<f64>
  %1 = complex.neg %0 : complex<f64>
  %2 = complex.conj %1 : complex<f64>
  %3 = complex.conj %2 : complex<f64>
  %4 = complex.add %minus, %3 fastmath<nnan> : complex<f64>
  %5 = complex.sub %4, %plus fastmath<nnan> : complex<f64>
  %7 = complex.bitcast %5 : complex<f64> to i128
  %8 = complex.bitcast %7 : i128 to complex<f64>
  %re = complex.re %8 : complex<f64>
  %im = complex.im %8 : complex<f64>
  %9 = complex.create %re, %im : complex<f64>
  return %9 : complex<f64>
}
func.func @main(%n: index) -> complex<f64> {
  %i = arith.index_cast %n : index to i32
  %x = arith.sitofp %i : i32 to f64
  %z = complex.create %x, %x : complex<f64>
  %w = call @same(%z) : (complex<f64>) -> complex<f64>
  return %w : complex<f64>
}
// -----
// These do not.
// fold-keeps: complex.add complex.sub complex.mul complex.div complex.exp complex.log complex.eq
func.func @differ(%z: complex<f64>, %w: complex<f64>) -> (complex<f64>, i1) {
  %plus = complex.constant [0.0, 0.0] : complex<f64>
  %minus = complex.constant [-0.0, -0.0] : complex<f64>
  %one = complex.constant [1.0, 0.0] : complex<f64>
  %0 = complex.add %z, %plus : complex<f64>
  %1 = complex.sub %0, %minus : complex<f64>
  %2 = complex.mul %1, %one : complex<f64>
  %3 = complex.div %2, %one : complex<f64>
  %4 = complex.exp %3 : complex<f64>
  %5 = complex.log %4 : complex<f64>
  %6 = complex.eq %w, %w : complex<f64>
  return %5, %6 : complex<f64>, i1
}
func.func @main() {
  return
}
// -----
func.func @main() -> complex<f32> {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %w = "my.op"(%z) : (complex<f32>) -> complex<f32> // fault: unsupported-op my.op
  %sum = complex.add %w, %z : complex<f32>
  return %sum : complex<f32>
}
// -----
func.func @main() -> complex<f128> {
  %z = complex.constant [1.0 : f128, 2.0 : f128] : complex<f128>
  %w = complex.exp %z : complex<f128> // fault: unsupported-op complex.exp on complex<f128>
  return %w : complex<f128>
}
// -----
// expect: 0 : i0
func.func @main() -> i0 {
  %none = arith.constant 0 : i0
  %z = complex.bitcast %none : i0 to complex<i0>
  %back = complex.bitcast %z : complex<i0> to i0
  return %back : i0
}
// -----
// Adding a zero still gives the usual NaN, and nsz does not keep a negative zero.
// args: -4194303
// expect: 2143289344 : i64, 2143289344 : i64, 2143289344 : i64
func.func @main(%bits: index) -> (i64, i64, i64) {
  %plus = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %minus = complex.constant [-0.0 : f32, -0.0 : f32] : complex<f32>
  %word = arith.index_cast %bits : index to i32
  %nan = arith.bitcast %word : i32 to f32
  %zero = complex.re %plus : complex<f32>
  %negative = complex.re %minus : complex<f32>
  %z = complex.create %nan, %zero : complex<f32>
  %w = complex.create %nan, %negative : complex<f32>
  %sum = complex.add %z, %minus : complex<f32>
  %difference = complex.sub %z, %plus : complex<f32>
  %loose = complex.add %w, %plus fastmath<nsz> : complex<f32>
  %a = complex.bitcast %sum : complex<f32> to i64
  %b = complex.bitcast %difference : complex<f32> to i64
  %c = complex.bitcast %loose : complex<f32> to i64
  return %a, %b, %c : i64, i64, i64
}
