// Comparisons of numbers, and truth.

// for name set signed ordered in eq == eq oeq, ne != ne une, lt < slt olt, le <= sle ole, gt > sgt ogt, ge >= sge oge
dyn.overload "$set" = @numeric.$name.integer
func.func private @numeric.$name.integer(%a: !int, %b: !int) -> i1 {
  %zero = arith.constant 0 : i32
  %order = data.integer_compare %a, %b : !int, !int
  %result = arith.cmpi $signed, %order, %zero : i32
  return %result : i1
}

dyn.overload "$set" = @numeric.$name.real
func.func private @numeric.$name.real(%a: f64, %b: f64) -> i1 {
  %result = arith.cmpf $ordered, %a, %b : f64
  return %result : i1
}

dyn.overload "$set" = @numeric.$name.integer_real
func.func private @numeric.$name.integer_real(%n: !int, %x: f64) -> i1 {
  %a, %b = call @numeric.stand_ins(%n, %x) : (!int, f64) -> (f64, f64)
  %result = arith.cmpf $ordered, %a, %b : f64
  return %result : i1
}

dyn.overload "$set" = @numeric.$name.real_integer
func.func private @numeric.$name.real_integer(%x: f64, %n: !int) -> i1 {
  %b, %a = call @numeric.stand_ins(%n, %x) : (!int, f64) -> (f64, f64)
  %result = arith.cmpf $ordered, %a, %b : f64
  return %result : i1
}
// end

// Gives two reals that compare as %n and %x do. Rounding %n can only hide a difference, and only from 2^53 on.
func.func private @numeric.stand_ins(%n: !int, %x: f64) -> (f64, f64) {
  %zero = arith.constant 0.0 : f64
  %exact = arith.constant 9007199254740992.0 : f64
  %rounded = data.integer_to_float %n : !int
  %size = math.absf %x : f64
  %large = arith.cmpf oge, %size, %exact : f64
  %tied = arith.cmpf oeq, %rounded, %x : f64
  %unsure = arith.andi %large, %tied : i1
  cf.cond_br %unsure, ^tied, ^done(%rounded, %x : f64, f64)
^tied:
  %finite = math.isfinite %x : f64
  cf.cond_br %finite, ^finite, ^done(%zero, %x : f64, f64)
^finite:
  %whole = data.integer_from_float %x
  %order = data.integer_compare %n, %whole : !int, !int
  %sign = arith.sitofp %order : i32 to f64
  cf.br ^done(%sign, %zero : f64, f64)
^done(%a: f64, %b: f64):
  return %a, %b : f64, f64
}

// for name set in eq ==, neq !=
dyn.overload "$set" = @numeric.$name.complex
func.func private @numeric.$name.complex(%a: !complex, %b: !complex) -> i1 {
  %result = complex.$name %a, %b : !complex
  return %result : i1
}
// end

dyn.overload "truth" = @numeric.truth.boolean
func.func private @numeric.truth.boolean(%x: i1) -> i1 {
  return %x : i1
}

dyn.overload "truth" = @numeric.truth.integer
func.func private @numeric.truth.integer(%n: !int) -> i1 {
  %zero = data.integer "0"
  %result = call @numeric.ne.integer(%n, %zero) : (!int, !int) -> i1
  return %result : i1
}

dyn.overload "truth" = @numeric.truth.real
func.func private @numeric.truth.real(%x: f64) -> i1 {
  %zero = arith.constant 0.0 : f64
  %result = arith.cmpf une, %x, %zero : f64
  return %result : i1
}

dyn.overload "truth" = @numeric.truth.complex
func.func private @numeric.truth.complex(%z: !complex) -> i1 {
  %zero = complex.constant [0.0, 0.0] : !complex
  %result = complex.neq %z, %zero : !complex
  return %result : i1
}

dyn.overload "truth" = @numeric.truth.matrix
func.func private @numeric.truth.matrix(%m: !matrix) -> i1 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = call @numeric.count.matrix(%m) : (!matrix) -> index
  %some = arith.cmpi ne, %count, %zero : index
  %result = scf.for %i = %zero to %count step %one iter_args(%all = %some) -> i1 {
    %x = func.call @numeric.item.matrix(%m, %i) : (!matrix, index) -> f64
    %holds = func.call @numeric.truth.real(%x) : (f64) -> i1
    %still = arith.andi %all, %holds : i1
    scf.yield %still : i1
  }
  return %result : i1
}

dyn.overload "not" = @numeric.not
func.func private @numeric.not(%x: !dyn.param<"T">) -> i1 attributes {assay.fails = #fail.panic<!string>} {
  %true = arith.constant true
  %holds = dyn.call "truth"(%x) : (!dyn.param<"T">) -> i1
  %result = arith.xori %holds, %true : i1
  return %result : i1
}

// for set in and, or, xor
dyn.overload "$set" = @numeric.$set.boolean
func.func private @numeric.$set.boolean(%a: i1, %b: i1) -> i1 {
  %result = arith.${set}i %a, %b : i1
  return %result : i1
}
// end
