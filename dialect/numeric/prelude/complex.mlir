// Arithmetic and functions on complex numbers.

dyn.overload "complex" = @numeric.complex
func.func private @numeric.complex(%re: f64, %im: f64) -> !complex {
  %z = complex.create %re, %im : !complex
  return %z : !complex
}

// for name set in add +, sub -, mul *, div /, pow ^
dyn.overload "$set" = @numeric.$name.complex
func.func private @numeric.$name.complex(%a: !complex, %b: !complex) -> !complex {
  %result = complex.$name %a, %b : !complex
  return %result : !complex
}
// end
dyn.overload ".*" = @numeric.mul.complex
dyn.overload "./" = @numeric.div.complex
dyn.overload ".^" = @numeric.pow.complex

// Multiplying keeps i^2 exactly -1, which a logarithm would not.
dyn.overload "^" = @numeric.pow.complex_integer
dyn.overload ".^" = @numeric.pow.complex_integer
func.func private @numeric.pow.complex_integer(%base: !complex, %exponent: !int) -> !complex attributes {assay.fails = #fail.panic<!string>} {
  %zero = data.integer "0"
  %one = complex.constant [1.0, 0.0] : !complex
  %times = call @numeric.abs.integer(%exponent) : (!int) -> !int
  %power = dyn.call @numeric.power(%base, %times, %one) : (!complex, !int, !complex) -> !complex
  %negative = call @numeric.lt.integer(%exponent, %zero) : (!int, !int) -> i1
  cf.cond_br %negative, ^invert, ^done(%power : !complex)
^invert:
  %inverse = complex.div %one, %power : !complex
  cf.br ^done(%inverse : !complex)
^done(%result: !complex):
  return %result : !complex
}

// for name set in neg -, conj conj, sqrt sqrt, exp exp, log log, sin sin, cos cos, tan tan, tanh tanh
dyn.overload "$set" = @numeric.$name.complex
func.func private @numeric.$name.complex(%z: !complex) -> !complex {
  %result = complex.$name %z : !complex
  return %result : !complex
}
// end

// for set op in real re, imag im, abs abs, arg angle
dyn.overload "$set" = @numeric.$set.complex
func.func private @numeric.$set.complex(%z: !complex) -> f64 {
  %result = complex.$op %z : !complex
  return %result : f64
}
// end
