// Globals point to one another and to functions, and a pointer survives as bits.
// expect: hi 42 3 256 2 1 9
mem.global "private" constant @text = ["oh, hi\0A"]
mem.global "private" constant @table = [@twice, #mem.address<@text, 4>, #mem.sentinel<3>, @table, array<i16: 1, 2>, #mem.zeros<100>]
mem.global "private" thread_local @count = [8 : i32]

func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

func.func @main() -> (i32, i32, i32, i16, i1, i32) {
  %word = mem.size_of !mem.ptr
  %c3 = arith.constant 3 : index
  %table = mem.address_of @table
  %at1 = mem.offset %table, %word
  %at2 = mem.offset %at1, %word
  %at3 = mem.offset %at2, %word
  %at4 = mem.offset %at3, %word
  %code = mem.load %table : !mem.ptr
  %f = mem.cast %code : !mem.ptr to (i32) -> i32
  %x = arith.constant 21 : i32
  %y = func.call_indirect %f(%x) : (i32) -> i32
  %bits = mem.load %at1 : index
  %text = mem.cast %bits : index to !mem.ptr
  mem.write stdout %text, %c3
  %nothing = mem.load %at2 : !mem.ptr
  %which = mem.sentinel_of %nothing
  %itself = mem.load %at3 : !mem.ptr
  %real = mem.sentinel_of %itself
  %two = mem.load %at4[2] : i16
  %same = mem.equal %itself, %table
  %count = mem.address_of @count
  %old = mem.load %count : i32
  %one = arith.constant 1 : i32
  %new = arith.addi %old, %one : i32
  mem.store %new, %count : i32
  %again = mem.address_of @count
  %now = mem.load %again : i32
  return %y, %which, %real, %two, %same, %now : i32, i32, i32, i16, i1, i32
}
