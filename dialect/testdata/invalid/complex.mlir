func.func @constants() {
  %0 = complex.constant [1.0 : f32] : complex<f32> // error: type-mismatch array of two numbers
  %1 = complex.constant [1.0, 2.0] : complex<f32> // error: type-mismatch of type f32
  %2 = complex.constant ["a" : f32, "b" : f32] : complex<f32> // error: type-mismatch array of two numbers
  %3 = complex.constant [1.0, 2.0] : f64 // error: type-mismatch a complex type
  return
}
// -----
func.func @casts(%z: complex<f32>, %n: i64) {
  %0 = complex.bitcast %n : i64 to f64 // error: type-mismatch one must be complex
  %1 = complex.bitcast %z : complex<f32> to complex<i32> // error: type-mismatch one must be complex
  %2 = complex.bitcast %z : complex<f32> to index // error: type-mismatch an integer or a float
  %3 = complex.bitcast %n : i64 to complex<f16> // error: type-mismatch has 32 bits
  return
}
// -----
func.func @types(%z: complex<f32>, %w: complex<i32>, %x: f64, %i: index, %t: tensor<2xcomplex<f32>>) {
  %0 = complex.add %w, %w : complex<i32> // error: type-mismatch a complex type of floats
  %1 = "complex.abs"(%z) : (complex<f32>) -> f64 // error: type-mismatch parts
  %2 = "complex.create"(%x, %x) : (f64, f64) -> complex<f32> // error: type-mismatch parts
  %3 = complex.powi %z, %i : complex<f32>, index // error: type-mismatch signless integer
  %4 = complex.neg %t : tensor<2xcomplex<f32>> // error: type-mismatch a complex type of floats
  return
}
// -----
func.func private @f() attributes {a = #complex.number<:i32 1.0, 2.0>} // error: syntax must be floats
// -----
func.func private @f() attributes {a = #complex.number<:f32 1.0>} // error: syntax imag
// -----
func.func private @f() attributes {a = #complex.number<1.0, 2.0>} // error: syntax ':'
