// The sum of n numbers below a bound, from a generator with 128 bits of state.
// Exercises i128 arithmetic, as state and for the high half of a product.

func.func private @advance(%state: i128) -> i128 {
  %multiplier = arith.constant 0x2360ED051FC65DA44385DF649FCCF645 : i128
  %increment = arith.constant 0x5851F42D4C957F2D14057B7EF767814F : i128
  %product = arith.muli %state, %multiplier : i128
  %next = arith.addi %product, %increment : i128
  return %next : i128
}

func.func @run(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %seed = arith.constant 42 : i128
  %half = arith.constant 64 : i128
  %bound = arith.constant 1000000000039 : i128
  %end:2 = scf.for %i = %zero to %n step %one iter_args(%state = %seed, %sum = %zero) -> (i128, i64) : i64 {
    %next = func.call @advance(%state) : (i128) -> i128
    %high = arith.shrui %next, %half : i128
    %folded = arith.xori %high, %next : i128
    %random = arith.trunci %folded : i128 to i64
    %wide = arith.extui %random : i64 to i128
    %scaled = arith.muli %wide, %bound : i128
    %top = arith.shrui %scaled, %half : i128
    %drawn = arith.trunci %top : i128 to i64
    %more = arith.addi %sum, %drawn : i64
    scf.yield %next, %more : i128, i64
  }
  return %end#1 : i64
}
