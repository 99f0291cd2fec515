// A write never shows through another name for the same tensor.
// expect: 1 9 1 7 9 2 5 1
func.func private @set(%t: tensor<?xi32>, %i: index, %v: i32) -> tensor<?xi32> attributes {no_inline} {
  %u = tensor.insert %v into %t[%i] : tensor<?xi32>
  return %u : tensor<?xi32>
}

func.func private @twice(%t: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  return %t, %t : tensor<?xi32>, tensor<?xi32>
}

func.func @main() -> (i32, i32, i32, i32, i32, i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %five = arith.constant 5 : i32
  %seven = arith.constant 7 : i32
  %nine = arith.constant 9 : i32
  %true = arith.constant true
  %table = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %t = tensor.cast %table : tensor<3xi32> to tensor<?xi32>
  %u = call @set(%t, %c0, %nine) : (tensor<?xi32>, index, i32) -> tensor<?xi32>
  %left, %right = call @twice(%u) : (tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>)
  %changed = tensor.insert %seven into %left[%c0] : tensor<?xi32>
  %picked = arith.select %true, %right, %t : tensor<?xi32>
  %indirect = func.constant @set : (tensor<?xi32>, index, i32) -> tensor<?xi32>
  %w = func.call_indirect %indirect(%picked, %c1, %five) : (tensor<?xi32>, index, i32) -> tensor<?xi32>
  %x, %y = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %t, %q = %w) -> (tensor<?xi32>, tensor<?xi32>) {
    scf.yield %q, %p : tensor<?xi32>, tensor<?xi32>
  }
  %a = tensor.extract %t[%c0] : tensor<?xi32>
  %b = tensor.extract %u[%c0] : tensor<?xi32>
  %c = tensor.extract %table[%c0] : tensor<3xi32>
  %d = tensor.extract %changed[%c0] : tensor<?xi32>
  %e = tensor.extract %right[%c0] : tensor<?xi32>
  %f = tensor.extract %picked[%c1] : tensor<?xi32>
  %g = tensor.extract %x[%c1] : tensor<?xi32>
  %h = tensor.extract %y[%c0] : tensor<?xi32>
  return %a, %b, %c, %d, %e, %f, %g, %h : i32, i32, i32, i32, i32, i32, i32, i32
}
