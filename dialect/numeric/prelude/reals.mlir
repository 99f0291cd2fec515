// Arithmetic and functions on reals. They follow IEEE 754, and none fails.

// for name set op in add + arith.addf, sub - arith.subf, mul * arith.mulf, divide / arith.divf, pow ^ math.powf, rem rem arith.remf, min min arith.minimumf, max max arith.maximumf, atan2 atan2 math.atan2
dyn.overload "$set" = @numeric.$name.real
func.func private @numeric.$name.real(%a: f64, %b: f64) -> f64 {
  %result = $op %a, %b : f64
  return %result : f64
}
// end
dyn.overload ".*" = @numeric.mul.real
dyn.overload "./" = @numeric.divide.real
dyn.overload ".^" = @numeric.pow.real

// Without this, the overloads for two reals and for a complex number and an integer would both be best.
dyn.overload "^" = @numeric.pow.real_integer
dyn.overload ".^" = @numeric.pow.real_integer
func.func private @numeric.pow.real_integer(%base: f64, %exponent: !int) -> f64 {
  %one = arith.constant 1.0 : f64
  %rounded = data.integer_to_float %exponent : !int
  %low = data.integer_wrap %exponent : !int
  %odd = arith.trunci %low : i64 to i1
  %sign = arith.select %odd, %base, %one : f64
  %power = math.powf %base, %rounded : f64
  %result = math.copysign %power, %sign : f64
  return %result : f64
}

dyn.overload "mod" = @numeric.mod.real
func.func private @numeric.mod.real(%a: f64, %b: f64) -> f64 {
  %rest = arith.remf %a, %b : f64
  %signed = math.copysign %rest, %b : f64
  %unlike = arith.cmpf one, %rest, %signed : f64
  %wrapped = arith.addf %rest, %b : f64
  %result = arith.select %unlike, %wrapped, %signed : f64
  return %result : f64
}

// Agrees with "mod", which the floor of a rounded quotient would not.
dyn.overload "div" = @numeric.div.real
func.func private @numeric.div.real(%a: f64, %b: f64) -> f64 {
  %one = arith.constant 1.0 : f64
  %rest = arith.remf %a, %b : f64
  %signed = math.copysign %rest, %b : f64
  %unlike = arith.cmpf one, %rest, %signed : f64
  %multiple = arith.subf %a, %rest : f64
  %quotient = arith.divf %multiple, %b : f64
  %whole = math.roundeven %quotient : f64
  %lower = arith.subf %whole, %one : f64
  %result = arith.select %unlike, %lower, %whole : f64
  return %result : f64
}

// for name set op in neg - arith.negf, abs abs math.absf
dyn.overload "$set" = @numeric.$name.real
func.func private @numeric.$name.real(%x: f64) -> f64 {
  %result = $op %x : f64
  return %result : f64
}
// end

// for set in sqrt, exp, exp2, log, log2, log10, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, floor, ceil, round, trunc
dyn.overload "$set" = @numeric.$set.real
func.func private @numeric.$set.real(%x: f64) -> f64 {
  %result = math.$set %x : f64
  return %result : f64
}
// end

dyn.overload "conj" = @numeric.same.real
func.func private @numeric.same.real(%x: f64) -> f64 {
  return %x : f64
}
