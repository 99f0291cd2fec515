// The loop has a result but no operand, and the function has an owner whose paths are followed.
// expect: 5
func.func @main() -> index attributes {assay.effects = ["read", "free"]} {
  %text = data.string "ab"
  %sum = affine.parallel (%i) = (0) to (3) reduce ("addi") -> (index) {
    affine.yield %i : index
  }
  %length = data.string_length %text : !data.string
  %both = arith.addi %sum, %length : index
  return %both : index
}
