// A handler runs where a check has not passed, so it knows nothing that the body has learned.
func.func @f(%n: i32) {
  %ten = arith.constant 10 : i32
  %small = arith.cmpi ult, %n, %ten : i32
  %large = arith.cmpi uge, %n, %ten : i32
  fail.try {
    scf.if %large {
      fail.panic %n : i32
    }
  } catch {
  }
  comptime.assert %small, "the failure was caught" // error: needs-runtime-value
  return
}
