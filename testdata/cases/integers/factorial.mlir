!int = !data.integer

// expect: 265252859812191058636308480000000! -37893265687455865519472640000000! 870 2.65253e+32
func.func @main() -> (i64, f64) {
  %one = arith.constant 1 : i32
  %end = arith.constant 31 : i32
  %unit = data.integer "1"
  %product, %before = scf.for %i = %one to %end step %one iter_args(%sofar = %unit, %older = %unit) -> (!int, !int) : i32 {
    %factor = data.integer_from_int %i : i32
    %next = data.integer_mul %sofar, %factor : !int, !int
    scf.yield %next, %sofar : !int, !int
  }
  %seven = data.integer "-7"
  %seventh = data.integer_floordiv %product, %seven : !int, !int
  call @show(%product) : (!int) -> ()
  call @show(%seventh) : (!int) -> ()
  %twenty_nine = data.integer "29"
  %smaller = data.integer_div %before, %twenty_nine : !int, !int
  %ratio = data.integer_div %product, %smaller : !int, !int
  %low = data.integer_clamp %ratio : !int
  %near = data.integer_to_float %product : !int
  return %low, %near : i64, f64
}

func.func private @show(%n: !int) {
  %digits = data.integer_to_string %n : !int
  data.string_print %digits : !data.string
  vector.print str "!\n"
  return
}
