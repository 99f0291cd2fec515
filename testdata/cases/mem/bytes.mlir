// Memory is plain bytes, little-endian, at any alignment.
// expect: 120 13398 1 1.5 -1 0 1 22 7 1
func.func @main() -> (i8, i16, i1, f64, i32, i32, i32, i8, i32, i1) {
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %c1 = arith.constant 1 : index
  %first = mem.alloc %c8
  %word = arith.constant 0x12345678 : i32
  mem.store %word, %first[3] : i32
  %p = mem.realloc %first, %c32
  %low = mem.load %p[3] : i8
  %middle = mem.load %p[4] : i16
  %true = arith.constant true
  mem.store %true, %p[7] : i1
  %flag = mem.load %p[7] : i1
  %bits = arith.constant 0x3FF8000000000000 : i64
  mem.store %bits, %p[9] : i64
  %float = mem.load %p[9] : f64

  %q = mem.slot !mem.bytes<8, 1>
  %byte = arith.constant 22 : i8
  mem.fill %q, %byte, %c8
  %text = mem.offset %p, %c3
  %less = mem.compare %q, %text, %c3
  %more = mem.compare %text, %q, %c3
  %second = mem.offset %q, %c1
  %same = mem.compare %q, %second, %c3
  // The ranges overlap, and part of what is copied was never written.
  mem.store %byte, %p : i8
  %onward = mem.offset %p, %c1
  mem.copy %p to %onward, %c8
  %moved = mem.load %p[1] : i8

  // A number of odd width takes whole bytes.
  %odd = arith.constant 7 : i20
  mem.store %odd, %q : i20
  %whole = mem.load %q : i32
  %back = arith.constant -1 : index
  %again = mem.offset %onward, %back
  %equal = mem.equal %again, %p
  mem.free %again
  return %low, %middle, %flag, %float, %less, %same, %more, %moved, %whole, %equal : i8, i16, i1, f64, i32, i32, i32, i8, i32, i1
}
