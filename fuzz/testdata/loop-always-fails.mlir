// The call never succeeds, so no jump leads back to the body.
func.func @refuse() attributes {assay.fails = #fail.always} {
  return
}
func.func @main() {
  fail.try {
    %zero = arith.constant 0 : i64
    %one = arith.constant 1 : i64
    scf.for %i = %zero to %one step %one : i64 {
      func.call @refuse() : () -> ()
    }
  } catch (%error: !data.string) {
  }
  return
}
