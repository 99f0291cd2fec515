// Compile-time code fails and catches as other code does, and a caught failure is no effect.
func.func private @halve(%n: i32) -> i32 attributes {assay.fails = #fail.panic<i32>, assay.effects = []} {
  %one = arith.constant 1 : i32
  %is_odd = arith.trunci %n : i32 to i1
  scf.if %is_odd {
    fail.panic %n : i32
  }
  %half = arith.shrui %n, %one : i32
  return %half : i32
}

func.func private @odd_part(%n: i32) -> i32 attributes {assay.effects = []} {
  %odd = fail.try -> (i32) {
    %half = func.call @halve(%n) : (i32) -> i32
    %rest = func.call @odd_part(%half) : (i32) -> i32
    fail.yield %rest : i32
  } catch (%odd: i32) {
    fail.yield %odd : i32
  }
  return %odd : i32
}

// expect: 5 3
// fold-removes: func.call fail.try
func.func @main() -> (i32, i32) {
  %forty = arith.constant 40 : i32
  %required = comptime.eval -> (i32) {
    %odd = func.call @odd_part(%forty) : (i32) -> i32
    comptime.yield %odd : i32
  }
  %twelve = arith.constant 12 : i32
  %folded = call @odd_part(%twelve) : (i32) -> i32
  return %required, %folded : i32, i32
}
