// The loop has a result but no operand, and the function has an owner whose paths are followed.
// expect: 6 2
func.func @main() -> (i64, index) attributes {assay.effects = ["read", "free"]} {
  %text = data.string "ab"
  %sum = affine.parallel (%i) = (0) to (3) reduce ("addi") -> (i64) {
    %two = arith.constant 2 : i64
    affine.yield %two : i64
  }
  %length = data.string_length %text : !data.string
  return %sum, %length : i64, index
}
