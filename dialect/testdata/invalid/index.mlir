func.func @f(%a: index) {
  %r = index.casts %a : index to index // error: type-mismatch exactly one
  return
}
// -----
func.func @f(%a: i32) {
  %r = index.castu %a : i32 to i64 // error: type-mismatch exactly one
  return
}
// -----
func.func @f(%a: vector<2xi32>) {
  %r = index.casts %a : vector<2xi32> to vector<2xindex> // error: type-mismatch an integer or index
  return
}
// -----
func.func @f(%a: index) {
  %r = index.cmp lt(%a, %a) // error: syntax slt
  return
}
// -----
func.func @f() {
  %r = "index.constant"() {value = 1 : i64} : () -> index // error: invalid-attribute an index
  return
}
