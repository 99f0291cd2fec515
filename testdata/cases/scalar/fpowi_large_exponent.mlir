// A power is rounded as one function, not product by product, and an exponent keeps the digits that an f64 would lose.
// expect: 5226056595072658337 6270167893801221783 -4616189618054758400
func.func @subject(%x: f64, %n: i64) -> i64 {
  %p = math.fpowi %x, %n : f64, i64
  %r = arith.bitcast %p : f64 to i64
  return %r : i64
}

func.func @main() -> (i64, i64, i64) {
  %x0 = arith.constant 1.1 : f64
  %n0 = arith.constant 1000 : i64
  %r0 = func.call @subject(%x0, %n0) : (f64, i64) -> i64
  %x1 = arith.constant 0x3FF0000000000001 : f64
  %n1 = arith.constant 1152921504606847076 : i64
  %r1 = func.call @subject(%x1, %n1) : (f64, i64) -> i64
  %x2 = arith.constant -1.0 : f64
  %n2 = arith.constant -36028797018963969 : i64
  %r2 = func.call @subject(%x2, %n2) : (f64, i64) -> i64
  return %r0, %r1, %r2 : i64, i64, i64
}
