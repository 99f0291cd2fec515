// Compile-time regions give tensors, of a dynamic shape too, and vectors.
// expect: 4 2 7
// fold-removes: comptime.eval tensor.generate
func.func @main() -> (index, index, i8) {
  %squares, %lanes = comptime.eval -> (tensor<?xindex>, vector<2xi8>) {
    %n = arith.constant 3 : index
    %t = tensor.generate %n {
    ^element(%i: index):
      %square = arith.muli %i, %i : index
      tensor.yield %square : index
    } : tensor<?xindex>
    %v = arith.constant dense<[3, 7]> : vector<2xi8>
    comptime.yield %t, %v : tensor<?xindex>, vector<2xi8>
  }
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %twice = arith.addi %squares, %squares : tensor<?xindex>
  %last = tensor.extract %squares[%c2] : tensor<?xindex>
  %middle = tensor.extract %twice[%c1] : tensor<?xindex>
  %lane = vector.extract %lanes[1] : i8 from vector<2xi8>
  return %last, %middle, %lane : index, index, i8
}
