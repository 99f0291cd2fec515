func.func @weights(%c: i1) {
  cf.cond_br %c weights([1]), ^a, ^a // error: invalid-attribute but has 1
^a:
  cf.cond_br %c weights([0, 0]), ^a, ^a // error: invalid-attribute both weights
}
// -----
func.func @cases(%a: i32) {
  "cf.switch"(%a)[^a, ^a] <{case_values = dense<1> : vector<1xi64>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> () // error: type-mismatch are i64
^a:
  "cf.switch"(%a)[^a, ^a] <{case_values = dense<1> : vector<2xi32>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> () // error: invalid-op a value for each case
^b:
  cf.switch %a : i32, [default: ^a, 1: ^c(%a : i32), 2: ^c] // error: type-mismatch successor 2
^c(%x: i32):
  return
}
// -----
func.func @no_default(%a: i32) {
  cf.switch %a : i32, [1: ^a] // error: syntax default
^a:
  return
}
// -----
func.func @no_case_value(%a: i32) {
  cf.switch %a : i32, [default: ^a,
    "one": ^a] // error: syntax integer of a case
^a:
  return
}
// -----
func.func @index_flag(%a: index) {
  cf.switch %a : index, [default: ^a] // error: syntax arith.index_cast
^a:
  return
}
