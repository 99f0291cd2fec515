// A block that is never left yields nothing, so it needs no rule for the owner that the others yield.
// expect: 2
func.func @measure(%never: i1) -> index {
  %text = scf.execute_region -> !data.string {
    cf.cond_br %never, ^dead, ^live
  ^dead:
    ub.unreachable
  ^live:
    %made = data.string "ab"
    scf.yield %made : !data.string
  }
  %n = data.string_length %text : !data.string
  return %n : index
}
func.func @main() -> index {
  %no = arith.constant false
  %n = call @measure(%no) : (i1) -> index
  return %n : index
}
