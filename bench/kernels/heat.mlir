// The heat in a rod of 66 cells after n steps, with a source that moves along it.
// Exercises small tensors: slices, arithmetic on all lanes, and single lanes.

func.func @run(%n: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %inner = arith.constant 64 : index
  %zero = arith.constant 0 : i64
  %pulse = arith.constant 100000 : i32
  %two = arith.constant dense<2> : tensor<64xi32>
  %steps = arith.index_cast %n : i64 to index
  %cold = arith.constant dense<0> : tensor<66xi32>
  %end:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%rod = %cold, %sum = %zero) -> (tensor<66xi32>, i64) {
    %turn = arith.remui %t, %inner : index
    %source = arith.addi %turn, %c1 : index
    %old = tensor.extract %rod[%source] : tensor<66xi32>
    %hot = arith.addi %old, %pulse : i32
    %heated = tensor.insert %hot into %rod[%source] : tensor<66xi32>
    %left = tensor.extract_slice %heated[0] [64] [1] : tensor<66xi32> to tensor<64xi32>
    %middle = tensor.extract_slice %heated[1] [64] [1] : tensor<66xi32> to tensor<64xi32>
    %right = tensor.extract_slice %heated[2] [64] [1] : tensor<66xi32> to tensor<64xi32>
    %sides = arith.addi %left, %right : tensor<64xi32>
    %twice = arith.muli %middle, %two : tensor<64xi32>
    %all = arith.addi %sides, %twice : tensor<64xi32>
    %mean = arith.shrui %all, %two : tensor<64xi32>
    %next = tensor.insert_slice %mean into %heated[1] [64] [1] : tensor<64xi32> into tensor<66xi32>
    %term = arith.extui %old : i32 to i64
    %more = arith.addi %sum, %term : i64
    scf.yield %next, %more : tensor<66xi32>, i64
  }
  return %end#1 : i64
}
