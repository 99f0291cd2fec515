func.func @f() {
  %r = arith.constant 1 : ui8 // error: invalid-attribute signless
  return
}
// -----
func.func @f() {
  %r = arith.constant "text" : i8 // error: invalid-attribute an integer, a float or
  return
}
// -----
func.func @f() {
  %r = arith.constant dense<[1, 2]> : vector<[2]xi8> // error: invalid-attribute scalable
  return
}
// -----
func.func @f(%a: i8) {
  %r = arith.extsi %a : i8 to i8 // error: type-mismatch wider
  return
}
// -----
func.func @f(%a: f16) {
  %r = arith.truncf %a : f16 to bf16 // error: type-mismatch narrower
  return
}
// -----
func.func @f(%a: i8) {
  %r = arith.bitcast %a : i8 to f16 // error: type-mismatch same width
  return
}
// -----
func.func @f(%a: i8) {
  %r = arith.index_cast %a : i8 to i16 // error: type-mismatch exactly one
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %r = arith.sitofp %a : vector<2xi8> to tensor<2xf32> // error: type-mismatch element by element
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %r = arith.extui %a : vector<2xi8> to vector<[2]xi16> // error: type-mismatch element by element
  return
}
// -----
func.func @f(%a: tensor<2xi8>) {
  %r = arith.extui %a : tensor<2xi8> to tensor<?xi16> // error: type-mismatch same sizes
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %r:2 = arith.addui_extended %a, %a : vector<2xi8>, i1 // error: type-mismatch element by element
  return
}
// -----
func.func @f(%a: vector<2xf16>, %s: vector<3xf32>) {
  %r = arith.scaling_extf %a, %s : vector<2xf16>, vector<3xf32> to vector<2xf32> // error: type-mismatch its operand
  return
}
// -----
func.func @f(%c: vector<2xi1>, %a: i8) {
  %r = arith.select %c, %a, %a : vector<2xi1>, i8 // error: type-mismatch must be i1 to choose
  return
}
// -----
func.func @f(%c: vector<2xi1>, %a: vector<3xi8>) {
  %r = arith.select %c, %a, %a : vector<2xi1>, vector<3xi8> // error: type-mismatch i1 or vector<3xi1>
  return
}
