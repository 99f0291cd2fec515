// CRC-32 by table lookup. The table is built at compile time, so the program
// holds only its 256 entries and not the code that made them.
// expect: 3421780262
// fold-keeps: memref.global
// fold-removes: comptime.eval comptime.assert memref.alloc memref.store arith.select
memref.global "private" constant @message : memref<9xi8> = dense<[49, 50, 51, 52, 53, 54, 55, 56, 57]>

// The remainder of one byte, a bit at a time.
func.func private @remainder(%byte: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %eight = arith.constant 8 : i32
  %polynomial = arith.constant 0xEDB88320 : i32
  %result = scf.for %bit = %zero to %eight step %one iter_args(%rest = %byte) -> (i32) : i32 {
    %odd = arith.trunci %rest : i32 to i1
    %shifted = arith.shrui %rest, %one : i32
    %reduced = arith.xori %shifted, %polynomial : i32
    %next = arith.select %odd, %reduced, %shifted : i32
    scf.yield %next : i32
  }
  return %result : i32
}

func.func @crc32(%bytes: memref<?xi8>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = comptime.eval -> (memref<256xi32>) {
    %c256 = arith.constant 256 : index
    %entries = memref.alloc() : memref<256xi32>
    scf.for %i = %c0 to %c256 step %c1 {
      %byte = arith.index_cast %i : index to i32
      %entry = func.call @remainder(%byte) : (i32) -> i32
      memref.store %entry, %entries[%i] : memref<256xi32>
    }
    comptime.yield %entries : memref<256xi32>
  }
  %second = memref.load %table[%c1] : memref<256xi32>
  %published = arith.constant 0x77073096 : i32
  %agrees = arith.cmpi eq, %second, %published : i32
  comptime.assert %agrees, "the table is not that of IEEE 802.3"

  %eight = arith.constant 8 : i32
  %ones = arith.constant -1 : i32
  %length = memref.dim %bytes, %c0 : memref<?xi8>
  %crc = scf.for %i = %c0 to %length step %c1 iter_args(%so_far = %ones) -> (i32) {
    %byte = memref.load %bytes[%i] : memref<?xi8>
    %low = arith.trunci %so_far : i32 to i8
    %mixed = arith.xori %low, %byte : i8
    %slot = arith.index_castui %mixed : i8 to index
    %entry = memref.load %table[%slot] : memref<256xi32>
    %high = arith.shrui %so_far, %eight : i32
    %next = arith.xori %entry, %high : i32
    scf.yield %next : i32
  }
  %inverted = arith.xori %crc, %ones : i32
  return %inverted : i32
}

// The checksum of "123456789", which the standard gives as 0xCBF43926.
func.func @main() -> i64 {
  %message = memref.get_global @message : memref<9xi8>
  %bytes = memref.cast %message : memref<9xi8> to memref<?xi8>
  %crc = call @crc32(%bytes) : (memref<?xi8>) -> i32
  %unsigned = arith.extui %crc : i32 to i64
  return %unsigned : i64
}
