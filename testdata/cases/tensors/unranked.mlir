// Tensors of unknown ranks change places in a loop, which must not pile their sizes up on the stack.
// expect: 2 1 300000
func.func private @swap(%a: tensor<*xi32>, %b: tensor<*xi32>, %n: index) -> (tensor<*xi32>, tensor<*xi32>) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x, %y, %dx, %dy = scf.for %i = %c0 to %n step %c1 iter_args(%p = %a, %q = %b, %dp = %a, %dq = %b) -> (tensor<*xi32>, tensor<*xi32>, tensor<*xi32>, tensor<*xi32>) {
    %sum = arith.addi %p, %dp : tensor<*xi32>
    scf.yield %q, %sum, %dq, %dp : tensor<*xi32>, tensor<*xi32>, tensor<*xi32>, tensor<*xi32>
  }
  return %x, %y : tensor<*xi32>, tensor<*xi32>
}

func.func @main() -> (index, index, i32) {
  %c0 = arith.constant 0 : index
  %n = arith.constant 199999 : index
  %row = arith.constant dense<[1, 2]> : tensor<2xi32>
  %square = arith.constant dense<[[3, 4], [5, 6]]> : tensor<2x2xi32>
  %a = tensor.cast %row : tensor<2xi32> to tensor<*xi32>
  %b = tensor.cast %square : tensor<2x2xi32> to tensor<*xi32>
  %x, %y = call @swap(%a, %b, %n) : (tensor<*xi32>, tensor<*xi32>, index) -> (tensor<*xi32>, tensor<*xi32>)
  %first = tensor.rank %x : tensor<*xi32>
  %second = tensor.rank %y : tensor<*xi32>
  %ranked = tensor.cast %x : tensor<*xi32> to tensor<2x2xi32>
  %corner = tensor.extract %ranked[%c0, %c0] : tensor<2x2xi32>
  return %first, %second, %corner : index, index, i32
}
