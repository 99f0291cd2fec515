// Arithmetic on integers. What is not here is done on reals.

// for name set in add +, sub -, mul *
dyn.overload "$set" = @numeric.$name.integer
func.func private @numeric.$name.integer(%a: !int, %b: !int) -> !int {
  %result = data.integer_$name %a, %b : !int, !int
  return %result : !int
}
// end
dyn.overload ".*" = @numeric.mul.integer

// for set op in div floordiv, mod mod, rem rem
dyn.overload "$set" = @numeric.$set.integer
func.func private @numeric.$set.integer(%a: !int, %b: !int) -> !int attributes {assay.fails = #fail.panic<!string>} {
  %divides = call @numeric.truth.integer(%b) : (!int) -> i1
  scf.if %divides {
  } else {
    %message = data.string "division by zero"
    fail.panic %message : !string
  }
  %result = data.integer_$op %a, %b : !int, !int
  return %result : !int
}
// end

// for set keeps in min le, max ge
dyn.overload "$set" = @numeric.$set.integer
func.func private @numeric.$set.integer(%a: !int, %b: !int) -> !int {
  %first = call @numeric.$keeps.integer(%a, %b) : (!int, !int) -> i1
  cf.cond_br %first, ^done(%a : !int), ^done(%b : !int)
^done(%result: !int):
  return %result : !int
}
// end

dyn.overload "-" = @numeric.neg.integer
func.func private @numeric.neg.integer(%n: !int) -> !int {
  %zero = data.integer "0"
  %result = data.integer_sub %zero, %n : !int, !int
  return %result : !int
}

dyn.overload "abs" = @numeric.abs.integer
func.func private @numeric.abs.integer(%n: !int) -> !int {
  %opposite = call @numeric.neg.integer(%n) : (!int) -> !int
  %result = call @numeric.max.integer(%n, %opposite) : (!int, !int) -> !int
  return %result : !int
}

// for set in integer, floor, ceil, round, trunc, real, conj
dyn.overload "$set" = @numeric.same.integer
// end
func.func private @numeric.same.integer(%n: !int) -> !int {
  return %n : !int
}

dyn.overload "integer" = @numeric.integer.real
func.func private @numeric.integer.real(%x: f64) -> !int attributes {assay.fails = #fail.panic<!string>} {
  %finite = math.isfinite %x : f64
  scf.if %finite {
  } else {
    %message = data.string "a real that is not finite cannot become an integer"
    fail.panic %message : !string
  }
  %n = data.integer_from_float %x
  return %n : !int
}

dyn.overload "^" = @numeric.pow.integer
dyn.overload ".^" = @numeric.pow.integer
func.func private @numeric.pow.integer(%base: !int, %exponent: !int) -> !int attributes {assay.fails = #fail.panic<!string>} {
  %one = data.integer "1"
  %result = dyn.call @numeric.power(%base, %exponent, %one) : (!int, !int, !int) -> !int
  return %result : !int
}

// Raises anything that has a "*" by repeated squaring.
func.func private @numeric.power(%base: !dyn.param<"T">, %exponent: !int, %unit: !dyn.param<"T">) -> !dyn.param<"T">
    attributes {assay.fails = #fail.panic<!string>} {
  %zero = data.integer "0"
  %one = arith.constant 1 : index
  %negative = call @numeric.lt.integer(%exponent, %zero) : (!int, !int) -> i1
  scf.if %negative {
    %message = data.string "an integer or a matrix cannot be raised to a negative integer"
    fail.panic %message : !string
  }
  cf.br ^bit(%base, %exponent, %unit : !dyn.param<"T">, !int, !dyn.param<"T">)
^bit(%square: !dyn.param<"T">, %bits: !int, %product: !dyn.param<"T">):
  %low = data.integer_wrap %bits : !int
  %odd = arith.trunci %low : i64 to i1
  %next = scf.if %odd -> !dyn.param<"T"> {
    %more = dyn.call "*"(%product, %square) : (!dyn.param<"T">, !dyn.param<"T">) -> !dyn.param<"T">
    scf.yield %more : !dyn.param<"T">
  } else {
    scf.yield %product : !dyn.param<"T">
  }
  %rest = data.integer_shr %bits, %one : !int
  %goes_on = call @numeric.truth.integer(%rest) : (!int) -> i1
  cf.cond_br %goes_on, ^square, ^done
^square:
  %higher = dyn.call "*"(%square, %square) : (!dyn.param<"T">, !dyn.param<"T">) -> !dyn.param<"T">
  cf.br ^bit(%higher, %rest, %next : !dyn.param<"T">, !int, !dyn.param<"T">)
^done:
  return %next : !dyn.param<"T">
}
