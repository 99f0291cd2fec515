// Arithmetic goes element by element, on any rank, and leaves its operands as they were.
// expect: 246456 123233 111444 444888 123456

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
  %c6 = arith.constant 6 : index
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>
  %d = tensor.cast %m : tensor<2x3xi64> to tensor<?x?xi64>
  %fours = arith.constant dense<4> : tensor<2x3xi64>
  %small = arith.cmpi slt, %m, %fours : tensor<2x3xi64>
  %doubled = arith.addi %m, %m : tensor<2x3xi64>
  %chosen = arith.select %small, %doubled, %m : tensor<2x3xi1>, tensor<2x3xi64>
  %real = arith.sitofp %d : tensor<?x?xi64> to tensor<?x?xf64>
  %root = math.sqrt %real : tensor<?x?xf64>
  %bits = tensor.bitcast %root : tensor<?x?xf64> to tensor<2x3xui64>
  %same = tensor.bitcast %bits : tensor<2x3xui64> to tensor<2x3xf64>
  %floor = arith.fptosi %same : tensor<2x3xf64> to tensor<2x3xi64>
  %divisor = tensor.cast %floor : tensor<2x3xi64> to tensor<?x?xi64>
  %halved = arith.ceildivsi %d, %divisor : tensor<?x?xi64>
  %any = tensor.cast %floor : tensor<2x3xi64> to tensor<*xi64>
  %squared = arith.muli %any, %any : tensor<*xi64>
  %low, %high = arith.mului_extended %floor, %fours : tensor<2x3xi64>
  %sum = arith.addi %low, %high : tensor<2x3xi64>
  %any_chosen = tensor.cast %chosen : tensor<2x3xi64> to tensor<*xi64>
  %of_chosen = call @digits(%any_chosen, %c6) : (tensor<*xi64>, index) -> i64
  %any_halved = tensor.cast %halved : tensor<?x?xi64> to tensor<*xi64>
  %of_halved = call @digits(%any_halved, %c6) : (tensor<*xi64>, index) -> i64
  %any_squared = tensor.cast %squared : tensor<*xi64> to tensor<*xi64>
  %of_squared = call @digits(%any_squared, %c6) : (tensor<*xi64>, index) -> i64
  %any_sum = tensor.cast %sum : tensor<2x3xi64> to tensor<*xi64>
  %of_sum = call @digits(%any_sum, %c6) : (tensor<*xi64>, index) -> i64
  %any_d = tensor.cast %d : tensor<?x?xi64> to tensor<*xi64>
  %of_d = call @digits(%any_d, %c6) : (tensor<*xi64>, index) -> i64
  return %of_chosen, %of_halved, %of_squared, %of_sum, %of_d : i64, i64, i64, i64, i64
}
