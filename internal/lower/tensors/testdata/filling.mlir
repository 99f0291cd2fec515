// Through a branch and a call, starting from a constant that others see.
func.func private @set(%t: tensor<?xindex>, %i: index) -> tensor<?xindex> {
  %u = tensor.insert %i into %t[%i] : tensor<?xindex>
  return %u : tensor<?xindex>
}

func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000 : index
  %zeros = arith.constant dense<0> : tensor<1000xindex>
  %start = tensor.cast %zeros : tensor<1000xindex> to tensor<?xindex>
  %full = scf.for %i = %c0 to %n step %c1 iter_args(%t = %start) -> tensor<?xindex> {
    %old = tensor.extract %t[%i] : tensor<?xindex>
    %odd = arith.index_cast %i : index to i1
    %u = scf.if %odd -> tensor<?xindex> {
      %v = func.call @set(%t, %i) : (tensor<?xindex>, index) -> tensor<?xindex>
      scf.yield %v : tensor<?xindex>
    } else {
      scf.yield %t : tensor<?xindex>
    }
    scf.yield %u : tensor<?xindex>
  }
  %a = tensor.extract %full[%c1] : tensor<?xindex>
  %b = tensor.extract %start[%c1] : tensor<?xindex>
  %r = arith.addi %a, %b : index
  return %r : index
}
// -----
// Row by row, each from the one before, and through a reshape.
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000 : index
  %ones = arith.constant dense<1> : tensor<1000x4xi64>
  %full = scf.for %i = %c1 to %n step %c1 iter_args(%t = %ones) -> tensor<1000x4xi64> {
    %before = arith.subi %i, %c1 : index
    %row = tensor.extract_slice %t[%before, 0] [1, 4] [1, 1] : tensor<1000x4xi64> to tensor<4xi64>
    %twice = arith.addi %row, %row : tensor<4xi64>
    %cube = tensor.expand_shape %t [[0], [1, 2]] output_shape [1000, 1, 4] : tensor<1000x4xi64> into tensor<1000x1x4xi64>
    %u = tensor.insert_slice %twice into %cube[%i, 0, 0] [1, 1, 4] [1, 1, 1] : tensor<4xi64> into tensor<1000x1x4xi64>
    %v = tensor.collapse_shape %u [[0], [1, 2]] : tensor<1000x1x4xi64> into tensor<1000x4xi64>
    scf.yield %v : tensor<1000x4xi64>
  }
  %r = tensor.extract %full[%c1, %c1] : tensor<1000x4xi64>
  return %r : i64
}
// -----
// In parallel.
func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : tensor<1000xindex>
  %full = scf.forall (%i) in (1000) shared_outs(%t = %empty) -> tensor<1000xindex> {
    %one = tensor.splat %i : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %t[%i] [1] [1] : tensor<1xindex> into tensor<1000xindex>
    }
  }
  %r = tensor.extract %full[%c1] : tensor<1000xindex>
  return %r : index
}
