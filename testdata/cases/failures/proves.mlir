// What a check lets pass is known after it, and what a handler yields joins what the body does.
func.func private @index(%n: i32) -> i32 attributes {assay.fails = #fail.panic<i32>} {
  %ten = arith.constant 10 : i32
  %large = arith.cmpi uge, %n, %ten : i32
  scf.if %large {
    fail.panic %n : i32
  }
  %small = arith.cmpi ult, %n, %ten : i32
  comptime.assert %small, "the check has passed"
  return %n : i32
}

func.func @clamp(%n: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %kept = fail.try -> (i32) {
    %checked = func.call @index(%n) : (i32) -> i32
    %low = arith.andi %checked, %seven : i32
    fail.yield %low : i32
  } catch {
    fail.yield %seven : i32
  }
  %small = arith.cmpi ule, %kept, %seven : i32
  comptime.assert %small, "both sides are small"
  return %kept : i32
}

// expect: 7
func.func @main() -> i32 {
  %n = arith.constant 99 : i32
  %clamped = call @clamp(%n) : (i32) -> i32
  return %clamped : i32
}
