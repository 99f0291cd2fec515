// Tensors that are put together from parts, with sizes that only a run gives.
// expect: 12374567 172733 456 5612 561256

// The elements in row-major order, as the digits of a number.
func.func private @digits(%t: tensor<*xi64>, %n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %ten = arith.constant 10 : i64
  %shape = tensor.from_elements %n : tensor<1xindex>
  %row = tensor.reshape %t(%shape) : (tensor<*xi64>, tensor<1xindex>) -> tensor<?xi64>
  %number = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> i64 {
    %digit = tensor.extract %row[%i] : tensor<?xi64>
    %shifted = arith.muli %sum, %ten : i64
    %next = arith.addi %shifted, %digit : i64
    scf.yield %next : i64
  }
  return %number : i64
}

func.func @main() -> (i64, i64, i64, i64, i64) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c8 = arith.constant 8 : index
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>
  %d = tensor.cast %m : tensor<2x3xi64> to tensor<?x?xi64>
  %seven = arith.constant 7 : i64
  %column = tensor.splat %seven[%c2] : tensor<?x1xi64>
  %joined = tensor.concat dim(1) %d, %column : (tensor<?x?xi64>, tensor<?x1xi64>) -> tensor<?x?xi64>
  %framed = tensor.pad %column low[0, %c1] high[%c1, 0] {
  ^bb0(%i: index, %j: index):
    %k = arith.addi %i, %c1 : index
    %v = arith.index_cast %k : index to i64
    tensor.yield %v : i64
  } : tensor<?x1xi64> to tensor<?x?xi64>
  %counted = tensor.generate %c3 {
  ^bb0(%i: index):
    %v = tensor.extract %d[%c1, %i] : tensor<?x?xi64>
    tensor.yield %v : i64
  } : tensor<?xi64>
  %flat = tensor.collapse_shape %d [[0, 1]] : tensor<?x?xi64> into tensor<?xi64>
  %tall = tensor.expand_shape %flat [[0, 1]] output_shape [%c3, 2] : tensor<?xi64> into tensor<?x2xi64>
  %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %rows = tensor.gather %tall[%at] gather_dims([0]) : (tensor<?x2xi64>, tensor<2x1xi32>) -> tensor<2x2xi64>
  %to = arith.constant dense<[[0], [1]]> : tensor<2x1xi32>
  %spread = tensor.scatter %rows into %tall[%to] scatter_dims([0]) unique : (tensor<2x2xi64>, tensor<?x2xi64>, tensor<2x1xi32>) -> tensor<?x2xi64>
  %any_joined = tensor.cast %joined : tensor<?x?xi64> to tensor<*xi64>
  %of_joined = call @digits(%any_joined, %c8) : (tensor<*xi64>, index) -> i64
  %any_framed = tensor.cast %framed : tensor<?x?xi64> to tensor<*xi64>
  %of_framed = call @digits(%any_framed, %c6) : (tensor<*xi64>, index) -> i64
  %any_counted = tensor.cast %counted : tensor<?xi64> to tensor<*xi64>
  %of_counted = call @digits(%any_counted, %c3) : (tensor<*xi64>, index) -> i64
  %any_rows = tensor.cast %rows : tensor<2x2xi64> to tensor<*xi64>
  %of_rows = call @digits(%any_rows, %c4) : (tensor<*xi64>, index) -> i64
  %any_spread = tensor.cast %spread : tensor<?x2xi64> to tensor<*xi64>
  %of_spread = call @digits(%any_spread, %c6) : (tensor<*xi64>, index) -> i64
  return %of_joined, %of_framed, %of_counted, %of_rows, %of_spread : i64, i64, i64, i64, i64
}
