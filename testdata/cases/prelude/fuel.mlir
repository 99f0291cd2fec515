// The prelude's loops spend fuel like the program's own.
// flags: --max-steps 10000
numeric.prelude

func.func @main() -> f64 {
  %one = arith.constant 1 : i64
  %n = arith.constant 100000 : i64
  %range = dyn.call "range"(%one, %n) : (i64, i64) -> !dyn.any
  %sum = dyn.call "sum"(%range) : (!dyn.any) -> f64 // fault: step-quota
  return %sum : f64
}
