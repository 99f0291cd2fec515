// The bitwise ops see a negative integer as ones without end. A remainder has the dividend's sign.
!int = !data.integer

// expect: 1048476 -1048577 -2097053 -93132257462 -4
func.func @main() -> (i64, i64, i64, i64, i64) {
  %places = arith.constant 30 : index
  %real = arith.constant -1.0e20 : f64
  %mask = data.integer "99999999999999999999"
  %hundred = data.integer "100"
  %seven = data.integer "7"
  %big = data.integer_from_float %real
  %n = data.integer_sub %big, %hundred : !int, !int
  %both = data.integer_and %n, %mask : !int, !int
  %either = data.integer_or %n, %mask : !int, !int
  %one = data.integer_xor %n, %mask : !int, !int
  %top = data.integer_shr %n, %places : !int
  %rest = data.integer_rem %n, %seven : !int, !int
  %a = data.integer_wrap %both : !int
  %b = data.integer_wrap %either : !int
  %c = data.integer_wrap %one : !int
  %d = data.integer_wrap %top : !int
  %e = data.integer_wrap %rest : !int
  return %a, %b, %c, %d, %e : i64, i64, i64, i64, i64
}
