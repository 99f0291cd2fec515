// The CRC-32 of "123456789", which is the standard's check value, 0xCBF43926.
// expect: 3421780262
memref.global "private" constant @message : memref<9xi8> = dense<[49, 50, 51, 52, 53, 54, 55, 56, 57]>

// Divides one more byte by the polynomial, a bit at a time.
func.func private @update(%crc: i32, %byte: i8) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %eight = arith.constant 8 : i32
  %polynomial = arith.constant 0xEDB88320 : i32
  %widened = arith.extui %byte : i8 to i32
  %start = arith.xori %crc, %widened : i32
  %result = scf.for %bit = %zero to %eight step %one iter_args(%rest = %start) -> (i32) : i32 {
    %odd = arith.trunci %rest : i32 to i1
    %shifted = arith.shrui %rest, %one : i32
    %reduced = arith.xori %shifted, %polynomial : i32
    %next = arith.select %odd, %reduced, %shifted : i32
    scf.yield %next : i32
  }
  return %result : i32
}

func.func @checksum(%length: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ones = arith.constant -1 : i32
  %bytes = memref.get_global @message : memref<9xi8>
  %crc = scf.for %i = %c0 to %length step %c1 iter_args(%so_far = %ones) -> (i32) {
    %byte = memref.load %bytes[%i] : memref<9xi8>
    %next = func.call @update(%so_far, %byte) : (i32, i8) -> i32
    scf.yield %next : i32
  }
  %inverted = arith.xori %crc, %ones : i32
  %unsigned = arith.extui %inverted : i32 to i64
  return %unsigned : i64
}

func.func @main() -> i64 {
  %length = arith.constant 9 : index
  %crc = call @checksum(%length) : (index) -> i64
  return %crc : i64
}
