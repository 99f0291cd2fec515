// Tensors are values. Lowering gives them buffers and loops.
// This takes the second difference of a signal.
// Arguments: dense<[0, 1, 8, 27, 64, 125]>
!signal = tensor<6xi32>
!inner = tensor<4xi32>

func.func @main(%signal: !signal) -> !inner {
  %left = tensor.extract_slice %signal[0] [4] [1] : !signal to !inner
  %here = tensor.extract_slice %signal[1] [4] [1] : !signal to !inner
  %right = tensor.extract_slice %signal[2] [4] [1] : !signal to !inner
  %twos = arith.constant dense<2> : !inner
  %twice = arith.muli %here, %twos : !inner
  %sides = arith.addi %left, %right : !inner
  %bend = arith.subi %sides, %twice : !inner
  return %bend : !inner
}
