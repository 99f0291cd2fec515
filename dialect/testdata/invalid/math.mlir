func.func @f(%a: i32) {
  %r = math.sqrt %a : i32 // error: type-mismatch a float
  return
}
// -----
func.func @f(%a: si32) {
  %r = math.ctpop %a : si32 // error: type-mismatch signless
  return
}
// -----
func.func @f(%a: tensor<?xf32>) {
  %r = "math.sin"(%a) : (tensor<?xf32>) -> tensor<2xf32> // error: type-mismatch tensor<2xf32>
  return
}
// -----
func.func @f(%a: vector<2xf32>) {
  %r = "math.isnan"(%a) : (vector<2xf32>) -> i1 // error: type-mismatch shape of the operand
  return
}
// -----
func.func @f(%a: vector<2xf32>, %n: i32) {
  %r = math.fpowi %a, %n : vector<2xf32>, i32 // error: type-mismatch shape of the base
  return
}
// -----
func.func @f(%a: vector<2xf32>, %n: tensor<2xi32>) {
  %r = math.fpowi %a, %n : vector<2xf32>, tensor<2xi32> // error: type-mismatch element by element
  return
}
