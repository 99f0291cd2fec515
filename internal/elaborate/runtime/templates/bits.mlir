// The steps of the hash function. Package object has the same for constants.

func.func private @bits.mix(%state: i64, %word: i64) -> i64 attributes {inline} {
  %multiplier = arith.constant #multiplier
  %half = arith.constant 32 : i64
  %joined = arith.xori %state, %word : i64
  %spread = arith.muli %joined, %multiplier : i64
  %high = arith.shrui %spread, %half : i64
  %next = arith.xori %spread, %high : i64
  return %next : i64
}

func.func private @bits.count(%state: i64, %count: index) -> i64 attributes {inline} {
  %word = arith.index_castui %count : index to i64
  %next = func.call @bits.mix(%state, %word) : (i64, i64) -> i64
  return %next : i64
}

// Feeds %size bytes, which are whole words.
func.func private @bits.words(%state: i64, %bytes: !ptr, %size: index) -> i64 {
  %zero = arith.constant 0 : index
  %eight = arith.constant 8 : index
  %all = scf.for %i = %zero to %size step %eight iter_args(%sofar = %state) -> i64 {
    %place = mem.offset %bytes, %i
    %word = mem.load %place : i64
    %next = func.call @bits.mix(%sofar, %word) : (i64, i64) -> i64
    scf.yield %next : i64
  }
  return %all : i64
}
