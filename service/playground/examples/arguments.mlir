// Integers may have any width, and stay exact.
// Arguments: 30
func.func @main(%n: i128) -> i128 {
  %one = arith.constant 1 : i128
  %end = arith.addi %n, %one : i128
  %factorial = scf.for %i = %one to %end step %one
      iter_args(%product = %one) -> (i128) : i128 {
    %next = arith.muli %product, %i : i128
    scf.yield %next : i128
  }
  return %factorial : i128
}
