// A lane is read back from where it was put.
func.func @f(%a: i8, %b: i8, %v: vector<2xi8>, %i: index) -> (i8, i8, i8, i8) {
  %first = vector.insert %a, %v[0] : i8 into vector<2xi8>
  %both = vector.insert %b, %first[1] : i8 into vector<2xi8>
  %x = vector.extract %both[0] : i8 from vector<2xi8>
  %all = vector.broadcast %b : i8 to vector<2x2xi8>
  %y = vector.extract %all[%i, 1] : i8 from vector<2x2xi8>
  %listed = vector.from_elements %a, %a, %b, %a : vector<2x2xi8>
  %z = vector.extract %listed[1, 0] : i8 from vector<2x2xi8>
  %lanes:4 = vector.to_elements %listed : vector<2x2xi8>
  return %x, %y, %z, %lanes#3 : i8, i8, i8, i8
}
// folds to
func.func @f(%a: i8, %b: i8, %v: vector<2xi8>, %i: index) -> (i8, i8, i8, i8) {
  return %a, %b, %b, %a : i8, i8, i8, i8
}

// -----

// An unknown position may be any.
func.func @f(%a: i8, %b: i8, %i: index) -> i8 {
  %all = vector.broadcast %a : i8 to vector<2xi8>
  %one = vector.insert %b, %all[%i] : i8 into vector<2xi8>
  %x = vector.extract %one[0] : i8 from vector<2xi8>
  return %x : i8
}
// folds to
func.func @f(%a: i8, %b: i8, %i: index) -> i8 {
  %all = vector.broadcast %a : i8 to vector<2xi8>
  %one = vector.insert %b, %all [%i] : i8 into vector<2xi8>
  %x = vector.extract %one[0] : i8 from vector<2xi8>
  return %x : i8
}

// -----

// Rearrangements that undo each other go, but one transposition of a square stays.
func.func @f(%v: vector<2x2xi8>) -> (vector<2x2xi8>, vector<2x2xi8>) {
  %flat = vector.shape_cast %v : vector<2x2xi8> to vector<4xi8>
  %square = vector.shape_cast %flat : vector<4xi8> to vector<2x2xi8>
  %lanes:4 = vector.to_elements %square : vector<2x2xi8>
  %again = vector.from_elements %lanes#0, %lanes#1, %lanes#2, %lanes#3 : vector<2x2xi8>
  %once = vector.transpose %again, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %twice = vector.transpose %once, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %once, %twice : vector<2x2xi8>, vector<2x2xi8>
}
// folds to
func.func @f(%v: vector<2x2xi8>) -> (vector<2x2xi8>, vector<2x2xi8>) {
  %once = vector.transpose %v, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %once, %v : vector<2x2xi8>, vector<2x2xi8>
}

// -----

// A splat stays one at any size, and a full mask goes.
func.func @f(%v: vector<4xi8>) -> (vector<90000x70000xi8>, i8) {
  %ones = arith.constant dense<1> : vector<70000x90000xi8>
  %turned = vector.transpose %ones, [1, 0] : vector<70000x90000xi8> to vector<90000x70000xi8>
  %all = vector.constant_mask [4] : vector<4xi1>
  %sum = vector.mask %all { vector.reduction <add>, %v : vector<4xi8> into i8 } : vector<4xi1> -> i8
  return %turned, %sum : vector<90000x70000xi8>, i8
}
// folds to
func.func @f(%v: vector<4xi8>) -> (vector<90000x70000xi8>, i8) {
  %turned = arith.constant dense<1> : vector<90000x70000xi8>
  %sum = vector.reduction <add>, %v : vector<4xi8> into i8
  return %turned, %sum : vector<90000x70000xi8>, i8
}
