// Elementwise ops of every kind.
func.func @f() -> (tensor<3xi32>, vector<2xf32>, tensor<3xi1>) {
  %a = arith.constant dense<[1, -2, 3]> : tensor<3xi32>
  %two = arith.constant dense<2> : tensor<3xi32>
  %less = arith.cmpi slt, %a, %two : tensor<3xi32>
  %half = arith.ceildivsi %a, %two : tensor<3xi32>
  %chosen = arith.select %less, %half, %a : tensor<3xi1>, tensor<3xi32>
  %v = arith.constant dense<[4.0, 9.0]> : vector<2xf32>
  %roots = math.sqrt %v : vector<2xf32>
  return %chosen, %roots, %less : tensor<3xi32>, vector<2xf32>, tensor<3xi1>
}
// folds to
func.func @f() -> (tensor<3xi32>, vector<2xf32>, tensor<3xi1>) {
  %cst = arith.constant dense<[true, true, false]> : tensor<3xi1>
  %cst_0 = arith.constant dense<[1, -1, 3]> : tensor<3xi32>
  %cst_1 = arith.constant dense<[2.000000e+00, 3.000000e+00]> : vector<2xf32>
  return %cst_0, %cst_1, %cst : tensor<3xi32>, vector<2xf32>, tensor<3xi1>
}
// -----
// A splat of any size stays a splat, and is not spelt out for one changed element.
func.func @f() -> (tensor<1000000000xi32>, tensor<100000xi32>, i32) {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %huge = tensor.splat %seven : tensor<1000000000xi32>
  %squares = arith.muli %huge, %huge : tensor<1000000000xi32>
  %zeros = arith.constant dense<0> : tensor<100000xi32>
  %changed = tensor.insert %seven into %zeros[%c0] : tensor<100000xi32>
  %read = tensor.extract %changed[%c0] : tensor<100000xi32>
  return %squares, %changed, %read : tensor<1000000000xi32>, tensor<100000xi32>, i32
}
// folds to
func.func @f() -> (tensor<1000000000xi32>, tensor<100000xi32>, i32) {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %cst = arith.constant dense<49> : tensor<1000000000xi32>
  %zeros = arith.constant dense<0> : tensor<100000xi32>
  %changed = tensor.insert %seven into %zeros[%c0] : tensor<100000xi32>
  return %cst, %changed, %seven : tensor<1000000000xi32>, tensor<100000xi32>, i32
}
// -----
// A loop that fills a tensor of a dynamic size becomes a constant.
func.func @f(%at: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %empty = tensor.empty(%c4) : tensor<?xindex>
  %squares = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %empty) -> tensor<?xindex> {
    %square = arith.muli %i, %i : index
    %next = tensor.insert %square into %t[%i] : tensor<?xindex>
    scf.yield %next : tensor<?xindex>
  }
  %x = tensor.extract %squares[%at] : tensor<?xindex>
  return %x : index
}
// folds to
func.func @f(%at: index) -> index {
  %cst = arith.constant dense<[0, 1, 4, 9]> : tensor<4xindex>
  %x = tensor.extract %cst[%at] : tensor<4xindex>
  return %x : index
}
// -----
// No constant has a poison lane, but the other lanes are known.
func.func @f() -> (vector<2xi8>, i8) {
  %v = arith.constant dense<[1, 127]> : vector<2xi8>
  %sum = arith.addi %v, %v overflow<nsw> : vector<2xi8>
  %first = vector.extract %sum[0] : i8 from vector<2xi8>
  return %sum, %first : vector<2xi8>, i8
}
// folds to
func.func @f() -> (vector<2xi8>, i8) {
  %v = arith.constant dense<[1, 127]> : vector<2xi8>
  %first = arith.constant 2 : i8
  %sum = arith.addi %v, %v overflow<nsw> : vector<2xi8>
  return %sum, %first : vector<2xi8>, i8
}
// -----
// A fault in one lane stays, for evaluation to report.
func.func @f() -> tensor<2xi8> {
  %v = arith.constant dense<[1, 0]> : tensor<2xi8>
  %q = arith.divui %v, %v : tensor<2xi8>
  return %q : tensor<2xi8>
}
// -----
// Arithmetic on splats does not depend on the length of a scalable vector.
func.func @f() -> vector<[2]xi8> {
  %v = arith.constant dense<1> : vector<[2]xi8>
  %sum = arith.addi %v, %v : vector<[2]xi8>
  return %sum : vector<[2]xi8>
}
// folds to
func.func @f() -> vector<[2]xi8> {
  %cst = arith.constant dense<2> : vector<[2]xi8>
  return %cst : vector<[2]xi8>
}
// -----
// A look into a table folds, unless it is out of bounds.
func.func @f() -> (i24, i24) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi24>
  %in = tensor.extract %t[%c1, %c2] : tensor<2x3xi24>
  %out = tensor.extract %t[%c2, %c1] : tensor<2x3xi24>
  return %in, %out : i24, i24
}
// folds to
func.func @f() -> (i24, i24) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi24>
  %c6_i24 = arith.constant 6 : i24
  %out = tensor.extract %t[%c2, %c1] : tensor<2x3xi24>
  return %c6_i24, %out : i24, i24
}
// -----
// Known ops after an unknown one still fold.
func.func @f(%x: tensor<2xi8>) -> tensor<2xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i8
  %empty = tensor.empty() : tensor<2xi8>
  %half = tensor.insert %one into %empty[%c0] : tensor<2xi8>
  %ones = tensor.insert %one into %half[%c1] : tensor<2xi8>
  %same = arith.muli %x, %ones : tensor<2xi8>
  %zeros = arith.subi %same, %x : tensor<2xi8>
  %sum = arith.addi %zeros, %ones : tensor<2xi8>
  return %sum : tensor<2xi8>
}
// folds to
func.func @f(%x: tensor<2xi8>) -> tensor<2xi8> {
  %ones = arith.constant dense<1> : tensor<2xi8>
  return %ones : tensor<2xi8>
}
// -----
// What a masked op gives depends on the mask, even if its own operands are known.
func.func @f(%mask: vector<2xi1>) -> i8 {
  %v = arith.constant dense<[1, 2]> : vector<2xi8>
  %sum = vector.mask %mask { vector.reduction <add>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  return %sum : i8
}
// -----
// Nor does the analysis replace what a masked op gives.
func.func @f(%mask: vector<1xi1>, %v: vector<1xi1>) -> i1 {
  %true = arith.constant true
  %any = vector.mask %mask { vector.reduction <or>, %v, %true : vector<1xi1> into i1 } : vector<1xi1> -> i1
  return %any : i1
}
