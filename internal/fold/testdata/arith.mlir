// Constants are computed, made unique and hoisted, in the order that they are met.
func.func @f(%c: i1) -> (i32, f32) {
  %six = arith.constant 6 : i32
  %seven = arith.constant 7 : i32
  %r = arith.muli %six, %seven : i32
  scf.if %c {
    %again = arith.constant 42 : i32
    %one = arith.constant 1 : i32
    vector.print %again : i32
    vector.print %one : i32
  }
  %f = arith.sitofp %r : i32 to f32
  return %r, %f : i32, f32
}
// folds to
func.func @f(%c: i1) -> (i32, f32) {
  %r = arith.constant 42 : i32
  %one = arith.constant 1 : i32
  %f = arith.constant 42.0 : f32
  scf.if %c {
    vector.print %r : i32
    vector.print %one : i32
  }
  return %r, %f : i32, f32
}
// -----
// Poison and faults stay for evaluation to report, and so does what costs too much.
func.func @f() -> (i8, i8, i8, i8, i8, i4096) {
  %zero = arith.constant 0 : i8
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %wide = arith.constant 3 : i4096
  %a = arith.divui %zero, %zero : i8
  %b = arith.addi %least, %minus overflow<nsw> : i8
  %c = arith.shli %zero, %least : i8
  %d = arith.ceildivsi %least, %minus : i8
  %e = arith.floordivsi %least, %zero : i8
  %f = arith.muli %wide, %wide : i4096
  return %a, %b, %c, %d, %e, %f : i8, i8, i8, i8, i8, i4096
}
// -----
// An op that only has an expansion folds through it.
func.func @f() -> (i8, i8, f32) {
  %least = arith.constant -128 : i8
  %five = arith.constant 5 : i8
  %x = arith.constant 1.5 : f4E2M1FN
  %scale = arith.constant 4.0 : f8E8M0FNU
  %a = arith.ceildivsi %least, %five : i8
  %b = arith.floordivsi %least, %five : i8
  %c = arith.scaling_extf %x, %scale : f4E2M1FN, f8E8M0FNU to f32
  return %a, %b, %c : i8, i8, f32
}
// folds to
func.func @f() -> (i8, i8, f32) {
  %a = arith.constant -25 : i8
  %b = arith.constant -26 : i8
  %c = arith.constant 6.0 : f32
  return %a, %b, %c : i8, i8, f32
}
// -----
// Vectors and tensors fold element by element. No constant has a dynamic shape.
func.func @f(%v: vector<[4]xi8>, %t: tensor<?xi8>) -> (tensor<2xi1>, vector<[4]xi8>, tensor<?xi8>, tensor<0xi8>) {
  %list = arith.constant dense<[1, 5]> : tensor<2xi8>
  %threes = arith.constant dense<3> : tensor<2xi8>
  %empty = arith.constant dense<> : tensor<0xi16>
  %a = arith.cmpi slt, %list, %threes : tensor<2xi8>
  %b = arith.subi %v, %v : vector<[4]xi8>
  %c = arith.subi %t, %t : tensor<?xi8>
  %d = arith.trunci %empty : tensor<0xi16> to tensor<0xi8>
  return %a, %b, %c, %d : tensor<2xi1>, vector<[4]xi8>, tensor<?xi8>, tensor<0xi8>
}
// folds to
func.func @f(%v: vector<[4]xi8>, %t: tensor<?xi8>) -> (tensor<2xi1>, vector<[4]xi8>, tensor<?xi8>, tensor<0xi8>) {
  %a = arith.constant dense<[true, false]> : tensor<2xi1>
  %b = arith.constant dense<0> : vector<[4]xi8>
  %d = arith.constant dense<> : tensor<0xi8>
  %c = arith.subi %t, %t : tensor<?xi8>
  return %a, %b, %c, %d : tensor<2xi1>, vector<[4]xi8>, tensor<?xi8>, tensor<0xi8>
}
// -----
// 90 + 80 wraps as a signed i8 but not as an unsigned one, so only nuw survives.
func.func @f(%x: i8) -> i8 {
  %c90 = arith.constant 90 : i8
  %c80 = arith.constant 80 : i8
  %t = arith.addi %c90, %x overflow<nsw, nuw> : i8
  %r = arith.addi %t, %c80 overflow<nsw, nuw> : i8
  return %r : i8
}
// folds to
func.func @f(%x: i8) -> i8 {
  %sum = arith.constant -86 : i8
  %r = arith.addi %x, %sum overflow<nuw> : i8
  return %r : i8
}
// -----
// Each of these would change a NaN's bits, a zero's sign, or the high bits.
func.func @f(%x: f32, %i: index) -> (f32, f32, f32, index) {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant 0.0 : f32
  %a = arith.mulf %x, %one : f32
  %b = arith.addf %x, %zero fastmath<fast> : f32
  %wide = arith.extf %x : f32 to f64
  %c = arith.truncf %wide : f64 to f32
  %short = arith.index_cast %i : index to i16
  %d = arith.index_cast %short : i16 to index
  return %a, %b, %c, %d : f32, f32, f32, index
}
// -----
func.func @f(%x: f32, %c: i1) -> (f32, f32, f32, i1) {
  %one = arith.constant 1.0 : f32
  %minusZero = arith.constant -0.0 : f32
  %true = arith.constant true
  %false = arith.constant false
  %a = arith.mulf %one, %x fastmath<nnan> : f32
  %square = arith.mulf %x, %x : f32
  %b = arith.addf %square, %minusZero : f32
  %negated = arith.negf %x : f32
  %twice = arith.negf %negated : f32
  %same = arith.select %c, %twice, %x : f32
  %d = arith.select %c, %true, %false : i1
  return %a, %b, %same, %d : f32, f32, f32, i1
}
// folds to
func.func @f(%x: f32, %c: i1) -> (f32, f32, f32, i1) {
  %square = arith.mulf %x, %x : f32
  return %x, %square, %x, %c : f32, f32, f32, i1
}
// -----
// The extremes of a wide type, and a splat.
func.func @f(%x: i128, %v: vector<2xi8>) -> (i128, i128, i1, vector<2xi8>) {
  %least = arith.constant -170141183460469231731687303715884105728 : i128
  %word = arith.constant 18446744073709551615 : i128
  %ones = arith.constant dense<1> : vector<2xi8>
  %a = arith.maxsi %x, %least : i128
  %b = arith.andi %x, %word : i128
  %c = arith.cmpi slt, %x, %least : i128
  %d = arith.muli %ones, %v : vector<2xi8>
  return %a, %b, %c, %d : i128, i128, i1, vector<2xi8>
}
// folds to
func.func @f(%x: i128, %v: vector<2xi8>) -> (i128, i128, i1, vector<2xi8>) {
  %word = arith.constant 18446744073709551615 : i128
  %c = arith.constant false
  %b = arith.andi %x, %word : i128
  return %x, %b, %c, %v : i128, i128, i1, vector<2xi8>
}
