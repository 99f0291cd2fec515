func.func private @step(%state: i32, %word: i32) -> i32 {
  %factor = arith.constant 31 : i32
  %mixed = arith.xori %state, %word : i32
  %thirteen = arith.constant 13 : i32
  %turned = bits.rotl %mixed by %thirteen : i32
  %next = arith.muli %turned, %factor : i32
  return %next : i32
}

func.func @hash(%words: memref<4xi32>) -> i32 attributes {app.no_heap} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %seed = arith.constant 1 : i32
  %hash = scf.for %i = %c0 to %c4 step %c1 iter_args(%state = %seed) -> (i32) {
    %word = memref.load %words[%i] : memref<4xi32>
    %next = func.call @step(%state, %word) : (i32, i32) -> i32
    scf.yield %next : i32
  }
  return %hash : i32
}
