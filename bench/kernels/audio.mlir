// Fletcher's checksum of n samples of noise that are filtered, clipped and cut to bytes.
// Exercises i8 and i16, widened and narrowed with the flags that a C front end gives.

func.func @run(%n: i64) -> i64 {
  %from = arith.constant 0 : i64
  %by = arith.constant 1 : i64
  %silence = arith.constant 0 : i16
  %seed = arith.constant 1 : i16
  %multiplier = arith.constant 25173 : i32
  %increment = arith.constant 13849 : i32
  %gain = arith.constant 5 : i32
  %feedback = arith.constant 13 : i32
  %four = arith.constant 4 : i32
  %eight = arith.constant 8 : i32
  %lowest = arith.constant -32768 : i32
  %highest = arith.constant 32767 : i32
  %modulus = arith.constant 255 : i32
  %empty = arith.constant 0 : i8
  %end:4 = scf.for %i = %from to %n step %by iter_args(%noise = %seed, %level = %silence, %a = %empty, %b = %empty) -> (i16, i16, i8, i8) : i64 {
    %state = arith.extui %noise : i16 to i32
    %product = arith.muli %state, %multiplier overflow<nsw> : i32
    %stepped = arith.addi %product, %increment overflow<nsw> : i32
    %sample = arith.trunci %stepped : i32 to i16
    %in = arith.extsi %sample : i16 to i32
    %old = arith.extsi %level : i16 to i32
    %loud = arith.muli %in, %gain overflow<nsw> : i32
    %echo = arith.muli %old, %feedback overflow<nsw> : i32
    %mixed = arith.addi %loud, %echo overflow<nsw> : i32
    %scaled = arith.shrsi %mixed, %four : i32
    %above = arith.maxsi %scaled, %lowest : i32
    %clipped = arith.minsi %above, %highest : i32
    %out = arith.trunci %clipped : i32 to i16
    %top = arith.shrsi %clipped, %eight : i32
    %byte = arith.trunci %top : i32 to i8
    %term = arith.extui %byte : i8 to i32
    %a0 = arith.extui %a : i8 to i32
    %a1 = arith.addi %a0, %term overflow<nsw> : i32
    %a2 = arith.remsi %a1, %modulus : i32
    %next_a = arith.trunci %a2 : i32 to i8
    %b0 = arith.extui %b : i8 to i32
    %b1 = arith.addi %b0, %a2 overflow<nsw> : i32
    %b2 = arith.remsi %b1, %modulus : i32
    %next_b = arith.trunci %b2 : i32 to i8
    scf.yield %sample, %out, %next_a, %next_b : i16, i16, i8, i8
  }
  %low = arith.extui %end#2 : i8 to i32
  %high = arith.extui %end#3 : i8 to i32
  %shifted = arith.shli %high, %eight overflow<nsw> : i32
  %both = arith.ori %shifted, %low : i32
  %sum = arith.extui %both : i32 to i64
  return %sum : i64
}
