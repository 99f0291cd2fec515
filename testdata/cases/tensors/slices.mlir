// Slices may stride, run backwards, leave out dimensions, and be written in parallel.
// expect: 1346 654 654456 654321 456123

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
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>
  %d = tensor.cast %m : tensor<2x3xi64> to tensor<?x?xi64>
  %ends = tensor.extract_slice %d[0, 0] [%c2, 2] [1, %c2] : tensor<?x?xi64> to tensor<?x2xi64>
  %back = tensor.extract_slice %d[%c1, 2] [1, 3] [1, -1] : tensor<?x?xi64> to tensor<3xi64>
  %pasted = tensor.insert_slice %back into %d[0, 0] [1, 3] [1, 1] : tensor<3xi64> into tensor<?x?xi64>
  %mirrored = tensor.insert_slice %m into %m[1, 2] [2, 3] [-1, -1] : tensor<2x3xi64> into tensor<2x3xi64>
  %swapped = scf.forall (%i) in (2) shared_outs(%out = %m) -> tensor<2x3xi64> {
    %other = arith.subi %c1, %i : index
    %row = tensor.extract_slice %m[%other, 0] [1, %c3] [1, 1] : tensor<2x3xi64> to tensor<?xi64>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, %c3] [1, 1] : tensor<?xi64> into tensor<2x3xi64>
    }
  }
  %any_ends = tensor.cast %ends : tensor<?x2xi64> to tensor<*xi64>
  %of_ends = call @digits(%any_ends, %c4) : (tensor<*xi64>, index) -> i64
  %any_back = tensor.cast %back : tensor<3xi64> to tensor<*xi64>
  %of_back = call @digits(%any_back, %c3) : (tensor<*xi64>, index) -> i64
  %any_pasted = tensor.cast %pasted : tensor<?x?xi64> to tensor<*xi64>
  %of_pasted = call @digits(%any_pasted, %c6) : (tensor<*xi64>, index) -> i64
  %any_mirrored = tensor.cast %mirrored : tensor<2x3xi64> to tensor<*xi64>
  %of_mirrored = call @digits(%any_mirrored, %c6) : (tensor<*xi64>, index) -> i64
  %any_swapped = tensor.cast %swapped : tensor<2x3xi64> to tensor<*xi64>
  %of_swapped = call @digits(%any_swapped, %c6) : (tensor<*xi64>, index) -> i64
  return %of_ends, %of_back, %of_pasted, %of_mirrored, %of_swapped : i64, i64, i64, i64, i64
}
