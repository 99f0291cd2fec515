// The slot that the variable gets must not break either promise.
// expect: 2
func.func @chosen(%sets: i1) -> i32 attributes {assay.effects = [], no_inline} {
  %text = data.var : !data.var<!data.string>
  scf.if %sets {
    %ab = data.string "ab"
    data.set %ab, %text : !data.var<!data.string>
  }
  %two = arith.constant 2 : i32
  return %two : i32
}
func.func @main() -> i32 attributes {assay.effects = []} {
  %yes = arith.constant true
  %n = call @chosen(%yes) : (i1) -> i32
  return %n : i32
}
